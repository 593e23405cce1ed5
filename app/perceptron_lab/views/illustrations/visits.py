"""The table of visits as a picture: the rows around the cursor, in type for a projector."""

from itertools import islice

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFontMetricsF

from perceptron_core.base.language import _
from perceptron_core.learning.engine.passes import updates_so_far
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import sheet_names, sheet_row, why_no_sheet

from ...graphics.sketch import RIGHT, Layer, Sketch
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .base import Illustration

_ROW = 22
_MOST_PASSES = 14
_LEADING = 3  # pass, row and y


class VisitTable(Illustration):
    name = "Table of visits"

    def __init__(self) -> None:
        self._layer = Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        return why_no_sheet(run), False

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        hides = options.hides_future
        self._layer.paint(
            sketch, rect, (snapshot, hides), lambda s: _draw(s, rect, snapshot, hides)
        )


def _draw(sketch: Sketch, rect: QRectF, snapshot: Snapshot, hides_future: bool) -> None:
    run, now, scale = snapshot.run, snapshot.visits_made, sketch.scale
    known = now if hides_future and not snapshot.is_at_end else run.trace.visit_total
    counts = updates_so_far(run.trace, known, _MOST_PASSES + 1).tolist()
    listed = ", ".join([*map(str, counts[:_MOST_PASSES]), *"…" * (len(counts) > _MOST_PASSES)])
    area = sketch.footnote(rect, f"«title|Updates per pass:» «step|{listed or 'none yet'}»")
    area.adjust(8, 6, -8, 0)
    count = max(1, int(area.height() / (_ROW * scale)) - 1)
    first = max(0, now - 1) // count * count  # a page at a time, so that rows stay where they are
    visits = list(islice(run.trace.visits(first), max(0, min(count, known - first))))
    table = [sheet_names(run), *(sheet_row(visit) for visit in visits)]
    size, widths = _fitted(sketch, table, area.width(), run.space.points.shape[1])
    left = area.center().x() - sum(widths.values()) / 2

    for place, (visit, cells) in enumerate(zip([None, *visits], table, strict=True)):
        line = QRectF(left, area.top() + place * _ROW * scale, sum(widths.values()), _ROW * scale)
        is_new_pass = place < 2 or cells[0] != table[place - 1][0]
        if visit and visit.number == now:
            sketch.background(line, "step", 0.16)
        if visit and is_new_pass:
            sketch.background(QRectF(line.left(), line.top(), line.width(), scale), "axis")
        right = left
        for column, width in widths.items():
            right += width
            text = "" if column == 0 and not is_new_pass else cells[column]
            role = "step" if text == _("yes") else "ink"
            role = role if visit and visit.number <= now else "before" if visit else "quiet"
            sketch.text(right - 5 * scale, line.center().y(), text, role, size, RIGHT)


def _fitted(
    sketch: Sketch, table: list[list[str]], room: float, features: int
) -> tuple[int, dict[int, float]]:
    """The size of type, and the columns' widths. The points' own give way first, then the last."""
    for size in (15, 13, 12):
        metrics = QFontMetricsF(sketch.theme.font(size))
        widths = {
            column: max(map(metrics.horizontalAdvance, cells)) + 0.9 * size * sketch.scale
            for column, cells in enumerate(zip(*table, strict=True))
        }
        if (needed := sum(widths.values())) <= room:
            return size, {column: each * min(1.5, room / needed) for column, each in widths.items()}
    widths = {k: width for k, width in widths.items() if not 0 <= k - _LEADING < features}
    while len(widths) > _LEADING and sum(widths.values()) > room:
        widths.popitem()
    return size, widths
