"""The lab's state, with no widget in it."""

from PySide6.QtCore import QObject

from .document import SceneStore
from .editor import Editor
from .pinning import Pinning
from .repeating import Repeating
from .session import Session


class Model:
    """The parts of the state that the views follow and act on."""

    def __init__(self, parent: QObject, store: SceneStore) -> None:
        self.session = Session(parent, store)
        self.editor = Editor(self.session)
        self.pinning = Pinning(self.session)
        self.repeating = Repeating(self.session)
