"""Routing of key presses to the focused control or to the window's single-key shortcuts."""

import sys
from typing import Protocol

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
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
    """Return the shortcuts for presentation mode. The first is shown in the menu.

    On a Mac, F5 starts dictation, so it is listed last.
    """
    keys = ["F5", "Ctrl+Shift+Return"]
    return keys[::-1] if sys.platform == "darwin" else keys


def accepts_text(widget: QWidget) -> bool:
    """Return whether the widget uses typed characters.

    Qt enables input methods for every text field, and for a table whose current cell is editable. A
    combo box also uses letters, to select the entry that starts with them.
    """
    is_marked = widget.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
    return is_marked or isinstance(widget, QComboBox)


def _is_character(event: QKeyEvent) -> bool:
    """Return whether the key event types a printable character.

    Windows reports AltGr as Ctrl+Alt, and a Mac types characters with Option alone.
    """
    typing = [_MODIFIER.NoModifier, _MODIFIER.ControlModifier | _MODIFIER.AltModifier]
    if sys.platform == "darwin":
        typing.append(_MODIFIER.AltModifier)
    is_printable = bool(event.text()) and event.text().isprintable()
    return is_printable and event.modifiers() & _COMMAND in typing


class OpenQuestion(Protocol):
    """A question that receives some typed characters before the shortcuts do."""

    def wants(self, text: str) -> bool: ...

    def take(self, text: str) -> None: ...


def _missed_by_qt(widget: QWidget, event: QKeyEvent | QInputMethodEvent) -> QKeySequence | None:
    """Return the shortcut for an event that Qt would fail to match, or None.

    Qt does not match shortcuts on other keyboard layouts, or in text from an input method.
    """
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
    """An event filter that decides whether a key goes to a control or to a shortcut.

    It is installed on whichever control gets focus, so no control can be missed.
    """

    def __init__(self, window: QWidget, question: OpenQuestion) -> None:
        super().__init__(window)
        self._window = window
        self._question = question
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    def _watch(self, old: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused.window() is self._window:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(watched, QWidget) and isinstance(event, QKeyEvent | QInputMethodEvent)):
            return False
        if isinstance(event, QKeyEvent) and self._goes_to_question(watched, event):
            return True
        key = _missed_by_qt(watched, event)
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and (key or _belongs_to(watched, event)):
            event.accept()  # so that Qt sends it on as a key press
            return bool(key)  # otherwise the canvas would mark the event as ignored
        is_press = event.type() in (QEvent.Type.KeyPress, QEvent.Type.InputMethod)
        return bool(key and is_press and self._trigger_shortcut(key))

    def _goes_to_question(self, watched: QWidget, event: QKeyEvent) -> bool:
        is_stray = _is_character(event) and not accepts_text(watched)
        if not (is_stray and self._question.wants(event.text())):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._question.take(event.text())
        return True

    def _trigger_shortcut(self, key: QKeySequence) -> bool:
        for action in self._window.actions():
            if key in action.shortcuts() and action.isEnabled():
                action.trigger()
                return True
        return False


def focus_by_tab_only(parent: QWidget) -> None:
    """Stop clicks from focusing controls, so that Space and the arrows control playback."""
    for kind in (QAbstractButton, QComboBox, QSlider):
        for control in parent.findChildren(kind):
            if not (isinstance(control, QComboBox) and control.isEditable()):
                control.setFocusPolicy(Qt.FocusPolicy.TabFocus)
