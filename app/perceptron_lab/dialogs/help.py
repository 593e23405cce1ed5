"""The Help menu's short pages: the mouse and the keys, the glossary, and About."""

import html
import re
from collections.abc import Iterable

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QTextBrowser, QWidget

from perceptron_assets import EXAMPLES
from perceptron_core.base.language import N_, _, from_the_translator
from perceptron_core.explain.glossary import GLOSSARY

from ..graphics.text import rich
from ..graphics.theme import Theme
from ..widgets import column
from .basic import present

_INPUTS = {
    N_("Click; right-click"): N_(
        "add a point of the selected class (+1 by default); add a −1 point"
    ),
    N_("Click a point; drag it"): N_("select it; move it"),
    "F, [Backspace]": N_(
        "flip the label of, or delete, the point that is selected or under the mouse"
    ),
    "1, 2, 3 … 9": N_("choose the class that a click adds"),
    "B; G": N_("add many points with the brush; snap to the grid"),
    "S": N_(
        "steer: drag w or the boundary to set the initial weights; click a mistake to update on it"
    ),
    N_("Drag the background; wheel, + or −; 0"): N_("pan; zoom; fit the points"),
    N_("Space"): N_("play or pause"),
    # not translated: keys
    "→ ←; Home, End": N_("step forward and back; go to the first and the last step"),
    "V; U": N_("visit every point; explain each update"),
    "] [": N_("faster, slower"),
    "Page Down, Page Up": N_(  # not translated: keys
        "step forward or back; in a lesson, continue or go back"
    ),
    "W": N_("choose the views"),
    "C; X": N_("change the second view; swap it with the main view"),
    "M, R, T, E": N_("show the margin, the circle of radius R, past boundaries, the error plot"),
    "H; P": N_("hide future steps and predict them; pin this run for comparison"),
    "[Ctrl+Shift+A]; [Ctrl+R]": N_("add a page to a lesson; reset the page"),
    "[Ctrl+1] … [Ctrl+5], [Ctrl+K]": N_("open or close a panel"),  # not translated: keys
    "F5, [Ctrl+Shift+Return]": N_("start or end the presentation"),
    "Esc": N_("cancel a long task, leave a text field, or leave the presentation"),
}


def _native(keys: str) -> str:
    """Convert bracketed shortcuts to the platform's notation: [Ctrl+K] is ⌘K on a Mac."""
    native = QKeySequence.SequenceFormat.NativeText
    return re.sub(r"\[(\S+?)\]", lambda key: QKeySequence(key[1]).toString(native), keys)


def _table(rows: Iterable[tuple[str, str]]) -> str:
    lines = (f"<tr><td><nobr><b>{name}</b></nobr></td><td>{text}</td></tr>" for name, text in rows)
    return f'<table cellpadding="3">{"".join(lines)}</table>'


_MOST_HEIGHT = 720  # a longer page scrolls


class HelpPage(QDialog):
    """A dialog that shows one page of HTML help."""

    def __init__(self, parent: QWidget, title: str, html_text: str, width: int) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.text = QTextBrowser()
        self.text.setAccessibleName(title)
        self.text.setHtml(html_text)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.rejected.connect(self.reject)
        self.setLayout(column(self.text, close, margin=8))
        self.text.document().setTextWidth(width - 24)
        height = round(self.text.document().size().height()) + 70
        self.resize(width, min(height, _MOST_HEIGHT, self.screen().availableSize().height() - 80))


def show_keys(parent: QWidget) -> None:
    rows = ((_native(_(keys)), _(effect)) for keys, effect in _INPUTS.items())
    present(HelpPage(parent, _("Mouse and keys"), _table(rows), 740))


def show_glossary(parent: QWidget, theme: Theme) -> None:
    rows = ((rich(_(term.symbol), theme), rich(term.meaning, theme)) for term in GLOSSARY)
    present(HelpPage(parent, _("Glossary"), _table(rows), 700))


def show_about(parent: QWidget) -> None:
    from importlib.metadata import version  # imported here to keep startup fast

    libraries = _("It is built on Qt {qt}, through PySide6, and on pyqtgraph, numpy and numba.")
    paragraphs = [
        _("Watch the perceptron learn, and see its convergence proof hold at every step."),
        _("It is free software, under the MIT licence."),
        libraries.format(qt=qVersion()),
        from_the_translator(N_("translator-credits")),
        *(_(example.credit) for example in EXAMPLES.values() if example.credit),
    ]
    text = "".join(f"<p>{html.escape(each)}</p>" for each in paragraphs if each)
    heading = f"<h2>Perceptron Lab {version('perceptron-lab')}</h2>"
    present(HelpPage(parent, _("About Perceptron Lab"), heading + text, 520))
