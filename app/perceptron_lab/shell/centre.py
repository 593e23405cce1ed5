"""What stands between the panels: a lesson's words, the stage, and the notes over it."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtWidgets import QWidget

from ..bars.banner import Banner
from ..bars.lesson import LessonBar
from ..bars.question import QuestionBar
from ..state.model import Model
from ..widgets import column
from .stage import Stage


class Centre(QWidget):
    def __init__(self, model: Model) -> None:
        super().__init__()
        self._session = model.session
        self.stage = Stage(model)
        self.lesson = LessonBar(model)
        self.question = QuestionBar(model)
        self.banner = Banner(model.session, self, self._room_for_notes)
        layout = column(self.lesson, self.question, self.stage, spacing=0)
        layout.setStretchFactor(self.stage, 1)
        self.setLayout(layout)
        self.question.asking.connect(self.stage.verdict.setHidden)

    def _room_for_notes(self) -> QRect:
        """Notes lie over a view, so as to be clear of the step; and not the canvas, if they can."""
        names = self._session.shown.stage
        view = self.stage.view(names[0] if names[-1] == "canvas" else names[-1])
        return QRect(view.mapTo(self, QPoint()), view.size())
