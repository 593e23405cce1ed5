"""What stands between the panels: a lesson's words, the stage, and the notes over it."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from ..bars.banner import Banner
from ..course.course import Course
from ..course.lesson_bar import LessonBar
from ..course.question_bar import QuestionBar
from ..state.model import Model
from ..widgets import column
from .stage import Stage


class Centre(QWidget):
    def __init__(self, model: Model, course: Course, welcome: QWidget) -> None:
        super().__init__()
        self._session = model.session
        self._workspace = course.workspace
        self.stage = Stage(model, welcome)
        self.lesson = LessonBar(course)
        self.question = QuestionBar(course)
        self.banner = Banner(model.session, self, self._room_for_notes)
        self._blank = QWidget()
        """This is the room under a page of text."""
        layout = column(self.lesson, self.question, self.stage, self._blank, spacing=0)
        layout.setStretchFactor(self._blank, 1)
        layout.setStretchFactor(self.stage, 1)
        self.setLayout(layout)
        self.question.asking.connect(self.stage.make_room_for_a_question)
        model.session.document.changed.connect(self._show_stage)
        self._show_stage()

    def _show_stage(self) -> None:
        document = self._session.document
        page = self._workspace.page
        has_a_stage = not page or page.has_a_stage or bool(len(document.lab.data))
        self.stage.setVisible(has_a_stage)
        self._blank.setVisible(not has_a_stage)

    def _room_for_notes(self) -> QRect:
        """Messages lie over the step's text where there is one, and so cover no point or plot."""
        if self.stage.isHidden():
            return self.rect()
        step = self.stage.step
        part = step if step.isVisible() else self.stage.main
        return QRect(part.mapTo(self, QPoint()), part.size())
