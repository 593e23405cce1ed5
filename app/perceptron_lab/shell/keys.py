"""Who gets a key: the control that has the keyboard, or one of the window's one-key shortcuts."""

import sys
from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QSlider,
    QWidget,
)

from perceptron_core.base.numerals import in_ascii

from .layouts import shortcut_key

_KEY = Qt.Key
_MODIFIER = Qt.KeyboardModifier
_MOVES = (_KEY.Key_Left, _KEY.Key_Right, _KEY.Key_Home, _KEY.Key_End)
_ERASERS = (_KEY.Key_Backspace, _KEY.Key_Delete)
_COMMAND = _MODIFIER.ControlModifier | _MODIFIER.AltModifier | _MODIFIER.MetaModifier


def presentation_keys() -> list[str]:
    """The first is shown in the menu. A Mac's F5 starts dictation."""
    keys = ["F5", "Ctrl+Shift+Return"]
    return keys[::-1] if sys.platform == "darwin" else keys


def accepts_text(widget: QWidget) -> bool:
    """Qt marks every field, and a table while its current cell can be edited.

    A combo box takes letters too, which choose the entry that starts with them.
    """
    is_marked = widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    return is_marked or isinstance(widget, QComboBox)


def _is_character(event: QKeyEvent) -> bool:
    """Windows reports AltGr as Ctrl+Alt, and a Mac types characters with Option alone."""
    typing = [_MODIFIER.NoModifier, _MODIFIER.ControlModifier | _MODIFIER.AltModifier]
    if sys.platform == "darwin":
        typing.append(_MODIFIER.AltModifier)
    is_printable = bool(event.text()) and event.text().isprintable()
    return is_printable and event.modifiers() & _COMMAND in typing


def _starts_a_number(event: QKeyEvent) -> bool:
    return _is_character(event) and event.text() in "0123456789-("


def _missed_by_qt(widget: QWidget, event: QKeyEvent | QInputMethodEvent) -> QKeySequence | None:
    """Qt matches a shortcut neither on another keyboard layout, nor with an input method's text."""
    if isinstance(event, QInputMethodEvent):
        typed = in_ascii(event.commitString())
        is_one_key = len(typed) == 1 and typed.isascii() and not accepts_text(widget)
        return QKeySequence(typed.upper()) if is_one_key else None
    modifiers = event.modifiers() & ~_MODIFIER.GroupSwitchModifier
    key = (
        "" if _belongs_to(widget, event) else shortcut_key(event, modifiers == _MODIFIER.NoModifier)
    )
    return QKeySequence(QKeyCombination(modifiers, _KEY(ord(key)))) if key else None


def _belongs_to(widget: QWidget, event: QKeyEvent) -> bool:
    if accepts_text(widget):
        # With Ctrl, these move over or erase a whole word.
        return _is_character(event) or event.key() in (*_MOVES, *_ERASERS)
    if event.modifiers() & _COMMAND:
        return False
    if isinstance(widget, QSlider):
        return event.key() in _MOVES
    return isinstance(widget, QAbstractButton) and event.key() == _KEY.Key_Space


class OwnKeys(QObject):
    """Watches whichever control of a window has the keyboard, so that none can be forgotten."""

    def __init__(self, window: QWidget, waiting_field: Callable[[], QLineEdit | None]) -> None:
        """While `waiting_field` gives one, a number that is typed anywhere goes there."""
        super().__init__(window)
        self._window = window
        self._waiting_field = waiting_field
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused.window() is self._window:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(watched, QWidget) and isinstance(event, QKeyEvent | QInputMethodEvent)):
            return False
        if isinstance(event, QKeyEvent) and self._goes_to_waiting_field(watched, event):
            return True
        key = _missed_by_qt(watched, event)
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and (key or _belongs_to(watched, event)):
            event.accept()  # so that Qt sends it on as a key press
            return bool(key)  # the canvas would take back the acceptance
        is_press = event.type() in (QEvent.Type.KeyPress, QEvent.Type.InputMethod)
        return bool(key and is_press and self._trigger_shortcut(key))

    def _goes_to_waiting_field(self, watched: QWidget, event: QKeyEvent) -> bool:
        is_stray_number = _starts_a_number(event) and not accepts_text(watched)
        field = self._waiting_field() if is_stray_number else None
        if field and event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        if field and event.type() == QEvent.Type.KeyPress:
            field.setFocus()
            field.insert(event.text())
        return field is not None

    def _trigger_shortcut(self, key: QKeySequence) -> bool:
        for action in self._window.actions():
            if key in action.shortcuts() and action.isEnabled():
                action.trigger()
                return True
        return False


def focus_by_tab_only(parent: QWidget) -> None:
    """A click on a button or slider leaves Space and the arrows to playback."""
    for kind in (QAbstractButton, QComboBox, QSlider):
        for control in parent.findChildren(kind):
            if not (isinstance(control, QComboBox) and control.isEditable()):
                control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
