"""Small parts that several views are built from."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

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


class RunPicture(Picture):
    """A view of one snapshot that suits only some runs. It offers the setting that it needs."""

    def __init__(self, session: Session, name: str, remedy: str = "", **settings: object) -> None:
        super().__init__(session, name)
        self.setMinimumSize(300, 260)
        self.remedy = button(remedy, lambda: session.change_settings(**settings))
        self.setLayout(column(None, row(None, self.remedy, None), margin=40))
        session.results_changed.connect(self._offer)
        self._offer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        """Why this run cannot be shown, and whether the remedy would help."""
        raise NotImplementedError

    def draw_snapshot(self, sketch: Sketch, rect: QRectF, snapshot: Snapshot) -> None:
        raise NotImplementedError

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        sketch.background(rect)
        snapshot = self.session.frame.snapshot
        if not snapshot:
            sketch.message(rect, "There is no run to show.")
        elif reason := self.obstacle(snapshot.run)[0]:
            sketch.message(rect, reason)
        else:
            self.draw_snapshot(sketch, rect, snapshot)

    def _offer(self) -> None:
        results = self.session.results
        self.remedy.setVisible(bool(results and all(self.obstacle(results.run))))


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


def commit_typing(window: QWidget) -> None:
    """What stands in a field counts, although Enter was not pressed."""
    focused = window.focusWidget()
    field = focused.lineEdit() if isinstance(focused, QComboBox) else focused
    if isinstance(field, QLineEdit):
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
