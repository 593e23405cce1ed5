"""Commits typed text to the field that it was typed for, before a click does anything else."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from ..widgets import commit_typing, field_of


class TypingGuard(QObject):
    """Most controls leave the keyboard where it is, so a field would not notice such a click."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._application = application
        application.focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Seeing every event slows the frames down, so that is done only during typing."""
        if focused and focused.window() is self._window and field_of(focused):
            self._application.installEventFilter(self)
        else:
            self._application.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_click = event.type() == QEvent.Type.MouseButtonPress
        turns_a_choice = event.type() == QEvent.Type.Wheel and isinstance(watched, QComboBox)
        if (is_click or turns_a_choice) and self._is_elsewhere(watched):
            commit_typing(self._window)
        return False

    def _is_elsewhere(self, watched: QObject) -> bool:
        field = self._window.focusWidget()
        if not (field and isinstance(watched, QWidget) and watched.window() is self._window):
            return False
        return not (watched is field or field.isAncestorOf(watched))
