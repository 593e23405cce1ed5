"""Small parts that several views are built from."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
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

from ..graphics.sketch import Sketch
from ..state.session import Session

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()


class Picture(QWidget):
    """A view that draws the session's frame."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self.session = session
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.frame_changed.connect(self.update)
        session.view_changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.draw(Sketch(painter, self.session.view.theme), QRectF(self.rect()))

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        raise NotImplementedError


class JumpSlider(QSlider):
    """A click goes straight to its place, instead of a page toward it."""

    let_go = Signal()

    def __init__(self, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setAccessibleName(name)
        self.setToolTip(name)
        self.is_held = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.is_held = True
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self)
        x, span = round(event.position().x()) - handle // 2, self.width() - handle
        self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.is_held = False
        self.let_go.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling past it must not change a setting


class Prose(QLabel):
    """Wrapped text. It does not shrink again by itself, so the stage under it holds still."""

    def __init__(self, name: str) -> None:
        super().__init__(wordWrap=True, alignment=Qt.AlignmentFlag.AlignTop)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setAccessibleName(name)
        self.setMinimumWidth(200)
        self._topic: object = None

    def say(self, html_text: str, font: QFont, topic: object, lines: int = 1) -> None:
        """With each new `topic` it starts afresh, with room for so many `lines`."""
        if (topic, font, lines) != self._topic:
            self._topic = topic, font, lines
            self.setFont(font)
            self.setMinimumHeight(lines * self.fontMetrics().lineSpacing() + 4)
        elif html_text != self.text() and self.isVisible():
            self.setMinimumHeight(max(self.minimumHeight(), self.heightForWidth(self.width())))
        self.setText(html_text)


def text_label(text: str = "", wrap: bool = True) -> QLabel:
    """Never taken for HTML, so it is safe for the user's own text."""
    label = QLabel(text, wordWrap=wrap)
    label.setTextFormat(Qt.TextFormat.PlainText)
    return label


def button(text: str, clicked: Callable[[], object], tip: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setToolTip(tip)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: commit_typing(made.window()))
    made.clicked.connect(lambda: clicked())
    return made


def field_of(widget: QWidget | None) -> QLineEdit | None:
    """The line of text that a control is, or holds."""
    field = widget.lineEdit() if isinstance(widget, QComboBox) else widget
    return field if isinstance(field, QLineEdit) else None


def commit_typing(window: QWidget) -> None:
    """What stands in a field counts, although Enter was not pressed."""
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


Part = QWidget | QLayout | None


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
    """None stands for the spare room."""
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)
