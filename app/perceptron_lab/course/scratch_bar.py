"""The bar that offers to undo temporary changes to a lesson page, as in a presentation."""

from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import _

from ..widgets import button, row, text_label
from .course import LessonTools


class ScratchBar(QWidget):
    """A label and a Reset button, which appear once the points or settings have been changed."""

    def __init__(self, course: LessonTools) -> None:
        super().__init__()
        self._session = course.session
        self._workspace = course.workspace
        self.mark = text_label(_("Page changed:"), wrap=False)
        self.reset = button(
            _("Reset"), course.editor.reset, _("Restore the original page (Ctrl+R)")
        )
        self.setLayout(row(None, self.mark, self.reset, None))
        for signal in (course.workspace.changed, course.session.view_changed):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        theme = self._session.theme
        scratch = self._workspace.scratch
        is_changed = bool(scratch and scratch.page and scratch.is_changed(scratch.page))
        if is_changed:
            style = f"QLabel {{ color: {theme.hex('unfinished')} }}"
            if style != self.styleSheet():
                self.setStyleSheet(style)
            for part in (self.mark, self.reset):
                part.setFont(theme.font(13 if part is self.mark else 12))
                part.setFixedHeight(round(22 * theme.scale))
        self.setVisible(is_changed)
