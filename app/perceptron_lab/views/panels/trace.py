"""The trace as a table, in step with the cursor. Its numbers are those of the CSV."""

from typing import Any

import numpy as np
from PySide6.QtCore import QModelIndex, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTableView, QWidget

from perceptron_core.exact.writing import exact_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import errors_are_quick
from perceptron_core.runs.trace_table import TraceColumns, has_vectors, trace_columns

from ...state.session import Session
from ..widgets import Index, column, table_view
from .paged_model import BLOCK, PagedModel

_FOLLOW_MS = 120


class TraceModel(PagedModel[TraceColumns]):
    def _count(self, run: Run) -> int:
        return run.updates + 1

    def _column_names(self, run: Run) -> list[str]:
        return list(self._block_at(0)[0])

    def _new_block(self, run: Run, start: int) -> TraceColumns:
        steps = np.arange(start, min(start + BLOCK, self._count(run)))
        return trace_columns(run.trace, steps, has_vectors(run.trace), errors_are_quick(run))

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        block, offset = self._block_at(index.row())
        value = block[self.names[index.column()]][offset]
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
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._on_frame)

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
        run, names = results.run if results else None, model.names
        self._is_following = True
        model.show(run, t, t + 1 if self._session.view.hides_future else None)
        if model.names != names:
            metrics = self.table.fontMetrics()
            for section, name in enumerate(model.names):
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
