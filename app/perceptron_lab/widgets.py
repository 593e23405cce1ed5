"""Small widgets and layout functions shared by the bars, panels and dialogs."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QAction,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSlider,
    QStyle,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from perceptron_core.base.language import _

from .graphics.text import spoken
from .graphics.theme import Theme

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
Part = QWidget | QLayout | None

_KEY = Qt.Key


class Tool(QWidget):
    """Base class for the contents of a panel."""

    def take_keyboard(self) -> None:
        raise NotImplementedError


class Field(QLineEdit):
    """A line edit that leaves the keys it does not need to the window's shortcuts.

    It may receive keyboard focus without the user asking for that.
    """

    passed_while_empty: tuple[Qt.Key, ...] = (
        _KEY.Key_Space,
        _KEY.Key_Left,
        _KEY.Key_Right,
        _KEY.Key_Home,
        _KEY.Key_End,
    )

    def event(self, event: QEvent) -> bool:
        is_offered = event.type() == QEvent.Type.ShortcutOverride
        if is_offered and isinstance(event, QKeyEvent) and self._has_no_use_for(event):
            event.ignore()
            return True
        return super().event(event)

    def _has_no_use_for(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Undo):
            return not self.isUndoAvailable()
        if event.matches(QKeySequence.StandardKey.Redo):
            return not self.isRedoAvailable()
        return not self.text() and event.key() in self.passed_while_empty


class NamedLabel(QLabel):
    """A label with an accessible name for screen readers.

    The name would replace the text, so the text is also set as the accessible description.
    """

    def __init__(self, name: str, text_format: Qt.TextFormat = Qt.TextFormat.PlainText) -> None:
        super().__init__(wordWrap=True)
        self.setTextFormat(text_format)
        self.setAccessibleName(name)

    def setText(self, text: str) -> None:
        super().setText(text)
        is_html = self.textFormat() == Qt.TextFormat.RichText
        self.setAccessibleDescription(spoken(text) if is_html else text)

    def announce(self) -> None:
        """Make a screen reader read the text now, although the label does not have focus."""
        event = QAccessibleAnnouncementEvent(self, self.accessibleDescription())
        QAccessible.updateAccessibility(event)


class ErrorLabel(NamedLabel):
    """An error message below a field, which explains how to correct the invalid input."""

    def __init__(self) -> None:
        super().__init__(_("Error message"))
        self.hide()

    def say(self, text: str, theme: Theme) -> None:
        """Show the message, or hide it if `text` is empty."""
        self.setStyleSheet(f"color: {theme.hex('bad')}")
        self.setText(text)
        self.setVisible(bool(text))
        self._make_room()

    def _make_room(self) -> None:
        """Set the minimum height to fit the wrapped text.

        A form inside a scroll area does not ask a wrapped label for the height it needs.
        """
        self.setMinimumHeight(0)
        self.setMinimumHeight(max(0, self.heightForWidth(self.width())))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._make_room()


class JumpSlider(QSlider):
    """A slider that jumps to the clicked position instead of moving one page toward it."""

    let_go = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.is_held = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_held = True
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        x = round(event.position().x()) - handle // 2
        span = self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.is_held = False
        self.let_go.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change a setting


def text_label(text: str = "", wrap: bool = True) -> QLabel:
    """Return a plain-text label, which is safe for user input because it never renders HTML."""
    label = QLabel(text, wordWrap=wrap)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def without_mnemonic(text: str) -> str:
    """Escape & in user text, so that a menu or button does not underline the next letter."""
    return text.replace("&", "&&")


def button(text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: commit_typing(made.window()))
    made.clicked.connect(lambda: clicked())
    return made


def check_box_for(action: QAction) -> QCheckBox:
    """Return a check box that shows and triggers a checkable action."""
    box = QCheckBox(action.iconText())
    box.setToolTip(action.toolTip())

    def follow() -> None:
        box.setChecked(action.isChecked())
        box.setEnabled(action.isEnabled())

    box.clicked.connect(action.trigger)
    box.clicked.connect(follow)  # the action may not have changed state
    action.changed.connect(follow)
    follow()
    return box


def arrow_button(arrow: str, clicked: Callable[[], object], name: str) -> QPushButton:
    made = button(arrow, clicked, name)
    made.setAccessibleName(name)
    made.setFixedWidth(34)
    return made


def field_of(widget: QWidget | None) -> QLineEdit | None:
    """Return the line edit that a widget is or contains, if any."""
    field = widget.lineEdit() if isinstance(widget, QComboBox) else widget
    return field if isinstance(field, QLineEdit) else None


def commit_typing(window: QWidget) -> None:
    """Apply the text in the focused field as if Enter had been pressed."""
    if field := field_of(window.focusWidget()):
        window.setFocus()
        field.editingFinished.emit()


def table_view(name: str) -> QTableView:
    view = QTableView()
    view.setAccessibleName(name)
    view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
    view.setTabKeyNavigation(False)
    view.setWordWrap(False)
    view.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
    view.verticalHeader().setDefaultSectionSize(view.fontMetrics().height() + 7)
    return view


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Return a horizontal layout of the parts. None adds a stretch."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holding(layout: QLayout) -> QWidget:
    """Return a widget with this layout, so that its parts can be shown or hidden together."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget
