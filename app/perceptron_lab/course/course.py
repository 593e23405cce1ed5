"""The state of lessons, which is built on top of the state of the lab."""

from PySide6.QtWidgets import QWidget

from ..state.model import Model
from ..workspace.workspace import Workspace
from .lessons import Guard, Lessons
from .page_editor import PageEditor
from .quiz import Quiz


class LessonTools:
    """The objects shared by the lesson pane, the Pages panel and the menus."""

    def __init__(self, window: QWidget, model: Model, workspace: Workspace, guard: Guard) -> None:
        self.session = model.session
        self.workspace = workspace
        self.quiz = Quiz(model, workspace)
        self.lessons = Lessons(model.session, workspace, self.quiz, guard)
        self.editor = PageEditor(window, model.session, workspace)
