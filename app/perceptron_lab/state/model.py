"""The state of the window, separate from its widgets."""

from PySide6.QtCore import QObject

from .document import SceneStore
from .editor import Editor
from .pinning import Pinning
from .session import Session
from .trials import TrialsController


class Model:
    """The parts of the state that the views follow and act on."""

    def __init__(self, parent: QObject, store: SceneStore) -> None:
        self.session = Session(parent, store)
        self.editor = Editor(self.session)
        self.pinning = Pinning(self.session)
        self.trials = TrialsController(self.session)
