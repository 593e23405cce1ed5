"""Collapsible groups of settings."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFormLayout, QLabel, QToolButton, QWidget

from perceptron_core.base.language import _
from perceptron_core.learning.settings.declared import SPECS
from perceptron_core.learning.settings.settings import Settings

from ..graphics.text import rich
from ..graphics.theme import Theme
from ..widgets import column, row


class Group(QWidget):
    """A group of settings under a collapsible heading that counts the changed ones."""

    def __init__(
        self,
        title: str,
        fields: Mapping[str, QWidget],
        sliders: Mapping[str, QWidget],
        error_labels: Mapping[str, QWidget],
        theme: Theme,
    ) -> None:
        super().__init__()
        self._title = title
        self._fields = fields
        self._set = 0
        self._rows: dict[str, int] = {}
        self.heading = QToolButton(autoRaise=True)
        self.heading.setCheckable(True)
        self.heading.setObjectName("heading")
        self._body = QWidget()
        self._form = QFormLayout(self._body)
        self._form.setContentsMargins(12, 0, 0, 6)
        self._form.setVerticalSpacing(3)
        for name, field in fields.items():
            label = QLabel(f"<span>{rich(SPECS[name].title, theme)}</span>")
            label.setMinimumWidth(112)
            field.setAccessibleName(SPECS[name].title)
            for widget in (label, field):
                widget.setToolTip(f"<p>{SPECS[name].help}</p>")
            self._rows[name] = self._form.rowCount()
            if name in sliders:
                field.setFixedWidth(76)
                self._form.addRow(label, row(field, sliders[name]))
            else:
                self._form.addRow(label, field)
            self._form.addRow(error_labels[name])
        self.setLayout(column(self.heading, self._body, spacing=0))
        self.heading.toggled.connect(self._fold)
        self._fold()

    def show_what_applies(self, settings: Settings) -> None:
        for name, field in self._fields.items():
            field.setEnabled(not settings.ruled_out(name))
            self._form.setRowVisible(self._rows[name], field.isEnabled())
        self._set = len(self._fields.keys() & settings.unusual().keys())
        self._fold()

    def _fold(self) -> None:
        is_open = self.heading.isChecked()
        self.heading.setText(f"{'▾' if is_open else '▸'} {with_count(self._title, self._set)}")
        self._body.setVisible(is_open)


def with_count(title: str, count: int) -> str:
    """Return the title with the number of non-default settings, if there are any."""
    return _("{title} ({count} changed)").format(title=title, count=count) if count else title
