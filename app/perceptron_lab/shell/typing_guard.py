"""Applying typed text before a click elsewhere takes effect."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from ..widgets import commit_typing, field_of


class TypingGuard(QObject):
    """An event filter that applies the focused field's text when the user clicks elsewhere.

    Most controls do not take focus, so the field would not otherwise notice the click.
    """

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._application = application
        application.focusChanged.connect(self._watch)

    def _watch(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Install the filter only while a field has focus, because it slows down drawing."""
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
