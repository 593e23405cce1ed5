"""Marks a page that has been changed, and offers to keep or to reset that."""

from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import _

from ..state.model import Model
from ..widgets import button, row, text_label


class PageChanges(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._session = model.session
        self._lessons = model.lessons
        self.mark = text_label(wrap=False)
        self.keep = button(
            _("Keep"), model.lessons.keep_changes, _("Make what is on show the page itself")
        )
        self.reset = button(_("Reset"), model.lessons.reset_page, _("Bring the page back (Ctrl+R)"))
        self.setLayout(row(self.mark, self.keep, self.reset))
        document = self._session.document
        for signal in (document.changed, document.unsaved_changed, self._session.view_changed):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        frame = self._session.frame
        is_changed = self._lessons.is_changed
        if is_changed:
            style = f"QLabel {{ color: {frame.theme.hex('unfinished')} }}"
            if style != self.styleSheet():
                self.setStyleSheet(style)
            self.mark.setText(_("Experiment:") if frame.is_presenting else _("Page changed:"))
            for part in (self.mark, self.keep, self.reset):
                part.setFont(frame.theme.font(13 if part is self.mark else 12))
                part.setFixedHeight(round(22 * frame.theme.scale))
        self.setVisible(is_changed)
