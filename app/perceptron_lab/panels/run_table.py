"""A table of a run that may have millions of rows, and that follows the cursor."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTableView, QWidget

from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..state.session import Session
from ..widgets import ROOT, Index, table_view

_PAGE = 100_000  # Qt's header spends time and memory on every row that the model reports
_KEPT_BLOCKS = 20
_FOLLOW_MS = 120
BLOCK = 16
RIGHT_ALIGNED = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
Block = TypeVar("Block")


class PagedModel(QAbstractTableModel, Generic[Block]):
    """A table model that holds one page of rows and computes them one block at a time."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.run: Run | None = None
        self.first = 0
        self._known: int | None = None
        self.names: list[str] = []
        self._blocks: dict[int, Block] = {}

    def row_at(self, snapshot: Snapshot) -> int:
        """Return the zero-based row at the cursor, or −1 before the first row."""
        raise NotImplementedError

    def seek(self, row: int) -> None:
        raise NotImplementedError

    def suits(self, run: Run) -> bool:
        return True

    def heading(self, name: str) -> str:
        return name

    def _count(self, run: Run) -> int:
        raise NotImplementedError

    def _column_names(self, run: Run) -> list[str]:
        raise NotImplementedError

    def _new_block(self, run: Run, start: int) -> Block:
        raise NotImplementedError

    def show(self, run: Run | None, row: int, known: int | None = None) -> None:
        """Show the page of `run` that contains `row`.

        While future steps are hidden, the table has only the first `known` rows.
        """
        if (run, known) != (self.run, self._known) or not 0 <= row - self.first < _PAGE:
            self.beginResetModel()
            self.run = run
            self.first = max(0, row - _PAGE // 2)
            self._known = known
            self._blocks = {}
            self.names = self._column_names(run) if run else []
            self.endResetModel()

    def _block_at(self, row: int) -> tuple[Block, int]:
        """Return the block that contains a row of the page, and the row's offset in it."""
        assert self.run
        number, offset = divmod(self.first + row, BLOCK)
        if number not in self._blocks:
            if len(self._blocks) > _KEPT_BLOCKS:
                self._blocks.clear()
            self._blocks[number] = self._new_block(self.run, number * BLOCK)
        return self._blocks[number], offset

    def rowCount(self, parent: Index = ROOT) -> int:
        if not self.run:
            return 0
        count = self._count(self.run) if self._known is None else self._known
        return min(_PAGE, count - self.first)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_name = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.heading(self.names[section]) if is_name else None


class RunTable(QWidget):
    """Base class for a table of a run, in which clicking a row moves the cursor there.

    Subclasses must add `table` to their layout.
    """

    def __init__(self, session: Session, name: str, model: PagedModel[Any]) -> None:
        super().__init__()
        self._session = session
        self.model = model
        model.setParent(self)
        self.table = table_view(name)
        self.table.setModel(model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self._is_following = False
        self.table.selectionModel().currentRowChanged.connect(self._seek)
        # Scrolling costs as much as a whole frame, so during playback the table lags a little.
        self._timer = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._timer.timeout.connect(self.follow)
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._on_frame)

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def _on_frame(self) -> None:
        results = self._session.results
        has_same_run = results and results.run is self.model.run
        if not self.isVisible():
            self.model.show(None, 0)
        elif not (self._session.playback.is_playing and has_same_run):
            self.follow()
        elif not self._timer.isActive():
            self._timer.start()

    def follow(self) -> None:
        frame = self._session.frame.visible
        snapshot = frame.snapshot
        model = self.model
        if not (snapshot and model.suits(snapshot.run)):
            model.show(None, 0)
            return
        row = model.row_at(snapshot)
        is_new = snapshot.run is not model.run
        self._is_following = True
        model.show(snapshot.run, max(0, row), row + 1 if frame.is_cut_short else None)
        if self.table.currentIndex().row() != row - model.first:
            if is_new:  # the scroll bar still has the old run's range
                self.table.doItemsLayout()
            first_in_sight = max(0, self.table.columnAt(20))
            self.table.setCurrentIndex(model.index(row - model.first, first_in_sight))
        self._is_following = False

    def _seek(self, current: QModelIndex) -> None:
        if current.isValid() and not self._is_following:
            self.model.seek(self.model.first + current.row())
