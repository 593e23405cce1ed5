"""The trace as a table, with the same numbers as the exported CSV."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from perceptron_core.base.language import NP_, _, pgettext
from perceptron_core.exact.writing import exact_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot, errors_are_quick
from perceptron_core.runs.trace_table import TraceColumns, has_vectors, trace_columns

from ..state.session import Session
from ..widgets import Index, column
from .run_table import BLOCK, RIGHT_ALIGNED, PagedModel, RunTable

_LONGEST_NUMBER = 11  # characters. The tooltip shows a longer number in full
_TRANSLATED = (
    NP_("a column of the trace", "row"),
    NP_("a column of the trace", "label"),
    NP_("a column of the trace", "score_before"),
    NP_("a column of the trace", "errors"),
    NP_("a column of the trace", "loss"),
    NP_("a column of the trace", "wf_dot_w"),
    NP_("a column of the trace", "wf_dot_w_min"),
    NP_("a column of the trace", "norm_w"),
    NP_("a column of the trace", "norm_w_max"),
    NP_("a column of the trace", "cosine"),
    NP_("a column of the trace", "cosine_min"),
    NP_("a column of the trace", "bound"),
    NP_("a column of the trace", "alpha"),
    NP_("a column of the trace", "mistakes"),
    NP_("a column of the trace", "result_errors"),
    NP_("a column of the trace", "test_errors"),
    NP_("a column of the trace", "result_test_errors"),
)
"""Column headings that are translated. In English they match the CSV headers."""
_NARROW = ("row", "label", "errors")


class TraceModel(PagedModel[TraceColumns]):
    """A table model with one row for the start and one for each update."""

    def row_at(self, snapshot: Snapshot) -> int:
        return snapshot.t

    def seek(self, row: int) -> None:
        self._session.seek_update(row)

    def _count(self, run: Run) -> int:
        return run.updates + 1

    def _column_names(self, run: Run) -> list[str]:
        return list(self._block_at(0)[0])

    def heading(self, name: str) -> str:
        return pgettext("a column of the trace", name) if name in _TRANSLATED else name

    def _new_block(self, run: Run, start: int) -> TraceColumns:
        steps = np.arange(start, min(start + BLOCK, self._count(run)))
        return trace_columns(run.trace, steps, has_vectors(run.trace), errors_are_quick(run))

    def data(self, index: Index, role: int = 0) -> Any:
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return RIGHT_ALIGNED
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole):
            return None
        block, offset = self._block_at(index.row())
        value = block[self.names[index.column()]][offset]
        text = exact_text(value)
        is_cut = len(text) > _LONGEST_NUMBER and role == Qt.ItemDataRole.DisplayRole
        return f"{value:.6g}" if is_cut else text


class TraceTable(RunTable):
    """The table of updates, with columns sized to fit their headings."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, _("Trace"), TraceModel(session))
        self.setLayout(column(self.table))
        self._sized_for: list[str] = []

    def follow(self) -> None:
        super().follow()
        if self.model.names != self._sized_for:
            self._sized_for = self.model.names
            width_of = self.table.fontMetrics().horizontalAdvance
            for section, name in enumerate(self.model.names):
                digits = "0" * (5 if name in _NARROW else 8)
                width = max(width_of(self.model.heading(name)), width_of(digits))
                self.table.setColumnWidth(section, width + 14)
