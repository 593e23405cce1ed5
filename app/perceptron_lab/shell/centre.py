"""The central area of the window: the lesson text, the views, and the messages over them."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from ..bars.banner import Banner
from ..course.course import LessonTools
from ..course.lesson_pane import LessonPane
from ..state.model import Model
from ..widgets import row
from .stage import Stage


class Centre(QWidget):
    """The lesson pane on the left, and the views beside it."""

    def __init__(self, model: Model, course: LessonTools, welcome: QWidget) -> None:
        super().__init__()
        self._session = model.session
        self._workspace = course.workspace
        self.stage = Stage(model, welcome)
        self.lesson = LessonPane(course, self)
        self.question = self.lesson.question
        self.banner = Banner(model.session, self, self._room_for_notes)
        self.setLayout(row(self.lesson, self.stage, spacing=0))
        self.question.asking.connect(self.stage.make_room_for_a_question)
        model.session.document.changed.connect(self._show_stage)
        self._show_stage()

    def _show_stage(self) -> None:
        document = self._session.document
        page = self._workspace.page
        has_a_stage = not page or page.has_a_stage or bool(len(document.lab.data))
        if not has_a_stage and self.stage.isAncestorOf(self.window().focusWidget() or self):
            self.window().setFocus()  # or Qt would pass the focus on to the first choice
        self.stage.setVisible(has_a_stage)

    def _room_for_notes(self) -> QRect:
        """Return the area for messages: the step bar if visible, so that no plot is covered."""
        if self.stage.isHidden():
            return self.rect()
        step = self.stage.step
        part = step if step.isVisible() else self.stage.main
        return QRect(part.mapTo(self, QPoint()), part.size())
