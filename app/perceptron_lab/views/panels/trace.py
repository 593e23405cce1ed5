"""The trace as a table, in step with the cursor. Its numbers are those of the CSV."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTableView, QWidget

from perceptron_core.numerics.writing import exact_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import errors_are_quick
from perceptron_core.runs.trace_table import TraceColumns, has_vectors, trace_columns

from ...state.session import Session
from ..widgets import ROOT, Index, column, table_view

_PAGE = 100_000  # Qt's header spends time and memory on every row that it is told of
_BLOCK = 16
_FOLLOW_MS = 120


class TraceModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.first = 0
        self._names: list[str] = []
        self._blocks: dict[int, TraceColumns] = {}

    def show(self, run: Run | None, t: int) -> None:
        if run is self.run and 0 <= t - self.first < _PAGE:
            return
        self.beginResetModel()
        self.run, self.first, self._blocks = run, max(0, t - _PAGE // 2), {}
        self._names = list(self._block(t // _BLOCK)) if run else []
        self.endResetModel()

    def _block(self, number: int) -> TraceColumns:
        run = self.run
        assert run
        if number not in self._blocks:
            if len(self._blocks) > 20:
                self._blocks.clear()
            steps = np.arange(number * _BLOCK, min((number + 1) * _BLOCK, run.updates + 1))
            self._blocks[number] = trace_columns(
                run, steps, has_vectors(run), errors_are_quick(run)
            )
        return self._blocks[number]

    def rowCount(self, parent: Index = ROOT) -> int:
        return min(_PAGE, self.run.updates + 1 - self.first) if self.run else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self._names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_name = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._names[section] if is_name else None

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        number, offset = divmod(self.first + index.row(), _BLOCK)
        value = self._block(number)[self._names[index.column()]][offset]
        text = exact_text(value)
        return f"{value:.6g}" if len(text) > 11 and role == Qt.ItemDataRole.DisplayRole else text


class TracePanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self.model = session, TraceModel(self)
        self.table = table_view("Trace")
        self.table.setModel(self.model)
        self.table.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setResizeContentsPrecision(4)
        self.setLayout(column(self.table))
        self._is_following = False
        self.table.selectionModel().currentRowChanged.connect(self._seek)
        # Scrolling costs as much as a whole frame, so during playback the table lags a little.
        self._timer = QTimer(self, singleShot=True, interval=_FOLLOW_MS)
        self._timer.timeout.connect(self._follow)
        session.frame_changed.connect(self._on_frame)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.table.scrollTo(self.table.currentIndex())

    def _on_frame(self) -> None:
        results = self._session.results
        if not self.isVisible():
            self.model.show(None, 0)
        elif not (self._session.playback.is_playing and results and results.run is self.model.run):
            self._follow()
        elif not self._timer.isActive():
            self._timer.start()

    def _follow(self) -> None:
        results, t, model = self._session.results, self._session.t, self.model
        run, columns = results.run if results else None, model.columnCount()
        self._is_following = True
        model.show(run, t)
        if model.columnCount() != columns:
            metrics = self.table.fontMetrics()
            for section in range(model.columnCount()):
                name = model.headerData(section, Qt.Orientation.Horizontal)
                digits = "0" * (5 if name in ("row", "label", "errors") else 8)
                self.table.setColumnWidth(
                    section, max(map(metrics.horizontalAdvance, (name, digits))) + 14
                )
        if run:
            current = model.index(t - model.first, max(0, self.table.columnAt(20)))
            if self.table.currentIndex().row() != current.row():
                self.table.setCurrentIndex(current)
        self._is_following = False

    def _seek(self, current: QModelIndex) -> None:
        if current.isValid() and not self._is_following:
            self._session.seek_update(self.model.first + current.row())
