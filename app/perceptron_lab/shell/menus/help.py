"""The Help menu."""

from functools import partial

from PySide6.QtGui import QAction

from perceptron_core.base.language import _

from ...dialogs.help import show_about, show_glossary, show_keys
from ...state.session import Session
from ..actions import Actions


class HelpMenu:
    """The Help menu, with the shortcuts, the glossary, the manual and About."""

    def __init__(self, actions: Actions, session: Session) -> None:
        self._window = actions.window
        command = actions.command
        self.keys = command(_("Mouse and &keys"), partial(show_keys, self._window), "F1", "Ctrl+?")
        self.glossary = command(
            _("&Glossary of symbols"), lambda: show_glossary(self._window, session.theme)
        )
        self.manual = command(_("&Manual"), self._show_manual)
        self.about = command(_("&About Perceptron Lab"), partial(show_about, self._window))
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.menu = actions.menu(_("&Help"), [self.keys, self.glossary, self.manual], [self.about])

    def _show_manual(self) -> None:
        from ...dialogs.manual import Manual

        manual = self._window.findChild(Manual) or Manual(self._window)
        manual.show()
        manual.raise_()
