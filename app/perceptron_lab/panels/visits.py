"""A table of all visits, as in an exam answer, and a plot of the updates in each pass."""

from itertools import islice
from typing import Any

import numpy as np
from PySide6.QtCore import Qt

from perceptron_core.base.language import _, ngettext
from perceptron_core.learning.engine.passes import updates_so_far
from perceptron_core.runs.cursor import Stride
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import sheet_names, sheet_row, why_no_sheet

from ..graphics.plot import PlainPlot
from ..graphics.shapes import LEFT
from ..state.frame import Frame
from ..state.model import Model
from ..views.picture import Picture
from ..widgets import Index, column, row, text_label
from .run_table import BLOCK, RIGHT_ALIGNED, PagedModel, RunTable

_MOST_BARS = 200
_BAR_WIDTH = 0.8


class VisitsModel(PagedModel[list[list[str]]]):
    """A table model with one row for each visit. Every second pass is shaded."""

    def row_at(self, snapshot: Snapshot) -> int:
        return snapshot.visit.number - 1 if snapshot.visit else -1

    def seek(self, row: int) -> None:
        beats = self._session.cursor.stride.stops_at_beats
        self._session.set_stride(Stride.of(visits=True, beats=beats))
        self._session.playback.seek(row + 1)

    def suits(self, run: Run) -> bool:
        return not why_no_sheet(run)

    def _count(self, run: Run) -> int:
        return run.trace.visit_total

    def _column_names(self, run: Run) -> list[str]:
        return sheet_names(run)

    def _new_block(self, run: Run, start: int) -> list[list[str]]:
        return [sheet_row(visit) for visit in islice(run.trace.visits(start), BLOCK)]

    def _cells(self, row: int) -> list[str]:
        block, offset = self._block_at(row)
        return block[offset]

    def data(self, index: Index, role: int = 0) -> Any:
        roles = Qt.ItemDataRole
        theme = self._session.theme
        if role == roles.TextAlignmentRole:
            return RIGHT_ALIGNED
        if role == roles.DisplayRole:
            return self._cells(index.row())[index.column()]
        if role == roles.BackgroundRole and int(self._cells(index.row())[0]) % 2 == 0:
            return theme.colour("positive", 0.09)
        if role == roles.ForegroundRole and self._cells(index.row())[index.column()] == _("yes"):
            return theme.colour("step")
        return None


class PassesPlot(Picture):
    """A bar chart of the number of updates in each pass."""

    def __init__(self) -> None:
        super().__init__()
        self.plot = PlainPlot()
        self.plot.across.is_whole = True
        self.plot.up.is_whole = True
        self.add_layer(self.plot)
        self.setAccessibleName(_("Updates per pass"))
        self.setFixedWidth(290)
        self.setMinimumHeight(70)

    def draw(self, frame: Frame) -> None:
        now = frame.snapshot
        if not (now and frame.results):
            return
        counts = updates_so_far(now.run.trace, frame.results.visits, _MOST_BARS)
        self.plot.place(self.bounds, 28, self.theme)
        self.plot.show_ranges((0.4, max(1, len(counts)) + 0.6), (0, 1.1 * counts.max(initial=1)))
        parts = self.use(self.plot)
        with parts.still("bars", counts.tobytes()) as is_needed:
            if is_needed:
                lefts = np.arange(len(counts)) + 1 - _BAR_WIDTH / 2
                boxes = np.column_stack(np.broadcast_arrays(lefts, 0, _BAR_WIDTH, counts))
                parts.bars("bars", boxes, [self.theme.colour("step", 0.75)] * len(counts))
        count = _("so far") if frame.is_cut_short else _passes_text(now.run.passes)
        title = f"«title|{_('Updates per pass')}»  «quiet|{count}»"
        self.board.label("title", (8, 12 * self.theme.scale), title, 12, LEFT)


def _passes_text(passes: int) -> str:
    if passes > _MOST_BARS:
        return _("first {shown} of {count:,}").format(shown=_MOST_BARS, count=passes)
    return ngettext("{count:,} pass", "{count:,} passes", passes).format(count=passes)


class VisitsTable(RunTable):
    """The table of visits, with the chart of updates per pass beside it."""

    def __init__(self, model: Model) -> None:
        super().__init__(model.session, _("Visits"), VisitsModel(model.session))
        self.table.horizontalHeader().setDefaultSectionSize(68)
        self.passes = PassesPlot()
        self.passes.follow(model)
        self.note = text_label()
        self.setLayout(row(column(self.note, self.table), self.passes))

    def follow(self) -> None:
        results = self._session.results
        self.note.setText(why_no_sheet(results.run) if results else "")
        self.note.setVisible(bool(self.note.text()))
        super().follow()
