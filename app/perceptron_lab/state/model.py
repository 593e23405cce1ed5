"""The window's whole state, with no widget in it."""

from PySide6.QtCore import QObject

from .editor import Editor
from .lessons import Lessons
from .pinning import Pinning
from .quiz import Quiz
from .repeating import Repeating
from .session import Session


class Model:
    def __init__(self, parent: QObject) -> None:
        self.session = Session(parent)
        self.editor = Editor(self.session)
        self.quiz = Quiz(self.session)
        self.lessons = Lessons(self.session, self.quiz)
        self.pinning = Pinning(self.session)
        self.repeating = Repeating(self.session)
