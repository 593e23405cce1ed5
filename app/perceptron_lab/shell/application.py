"""The application object, through which macOS passes files opened in the Finder."""

import sys

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """A QApplication that emits a signal when the system asks it to open a file."""

    file_opened = Signal(str)

    def __init__(self, arguments: list[str]) -> None:
        # At startup, macOS also sends the command-line arguments as files to open.
        self._from_launch = set(sys.orig_argv)
        super().__init__(arguments)

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file() in self._from_launch:
            self._from_launch.remove(event.file())
        elif event.file():
            self.file_opened.emit(event.file())
        return True
