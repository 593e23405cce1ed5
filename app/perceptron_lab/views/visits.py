"""The table of visits as a picture: the rows near the cursor, large enough for a projector."""

import math
from itertools import islice

from PySide6.QtCore import QRectF, QSize

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import listing, with_commas
from perceptron_core.learning.engine.passes import updates_so_far
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.visit_table import sheet_names, sheet_row, why_no_sheet

from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import RIGHT
from ..graphics.text import text_width
from ..graphics.theme import Theme
from ..state.frame import Frame
from .view import Obstacle, Sample, View

_ROW_HEIGHT = 22
_MOST_PASSES = 14
_MOST_READ_OUT = 12
_BLOCK_WIDTH = 440
_LEADING = 3  # pass, row and y
_TYPE_SIZES = (15, 13, 12)
_MOST_STRETCH = 1.5
_VEIL = 0.4  # opacity of the cover that dims future visits


class VisitTable(View):
    """A view that lists the visits of a run, one per table row."""

    title = N_("Table of visits")
    about = N_("One row for each visit to a point, as in a calculation by hand.")
    sample = Sample("li-hang", step=3)
    roomy_size = QSize(900, 420)

    def __init__(self) -> None:
        super().__init__()
        self._headings: dict[int, QRectF] = {}
        """The heading rectangle of each block. A wide view has two blocks side by side."""

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        reason = why_no_sheet(run)
        return Obstacle(reason) if reason else None

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        run = snapshot.run
        first = max(0, snapshot.visits_made - _MOST_READ_OUT)
        visits = islice(run.trace.visits(first), snapshot.visits_made - first)
        rows = (zip(sheet_names(run), sheet_row(visit), strict=True) for visit in visits)
        return [with_commas(map(" ".join, row)) for row in rows]

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        run = snapshot.run
        now = snapshot.visits_made
        assert frame.results
        known = frame.results.visits
        counts = updates_so_far(run.trace, known, _MOST_PASSES + 1).tolist()
        listed = listing(list(map(str, counts)), _MOST_PASSES) or _("none yet")
        sentence = _("«title|Updates per pass:» «step|{counts}»")
        area = self.caption(sentence.format(counts=listed)).adjusted(8, 6, -8, 0)

        height = _ROW_HEIGHT * self.theme.scale
        room = max(1, int(area.height() / height) - 1)
        is_wide = area.width() >= 2 * _BLOCK_WIDTH * self.theme.scale and run.data.features <= 2
        blocks = 2 if is_wide and known > room else 1
        # Scroll by whole pages, so that rows do not move. The last page is also full.
        first = max(0, now - 1) // (blocks * room) * blocks * room
        first = max(0, min(first, known - blocks * room))
        room = min(room, math.ceil((known - first) / blocks))
        width = area.width() / blocks
        for block in range(blocks):
            place = QRectF(area.left() + block * width, area.top(), width, area.height())
            start = first + block * room
            self._show_block(block, place, snapshot, range(start, min(known, start + room)))

    def _show_block(self, block: int, area: QRectF, snapshot: Snapshot, visits: range) -> None:
        board = self.board
        run = snapshot.run
        with board.still(f"table {block}", (run, visits, area)) as is_needed:
            if is_needed:
                self._headings[block] = _show_table(board, block, area, run, visits)
        heading = self._headings[block]
        done = snapshot.visits_made - visits.start
        if 0 < done <= len(visits):
            board.block("now", heading.translated(0, done * heading.height()), "step", 0.16)
        if done < len(visits):
            to_come = heading.translated(0, (max(0, done) + 1) * heading.height() + 1)
            to_come.setHeight((len(visits) - max(0, done)) * heading.height())
            board.block(f"veil {block}", to_come, "paper", _VEIL)


def _show_table(board: SceneItems, block: int, area: QRectF, run: Run, visits: range) -> QRectF:
    """Draw one block of the table, and return the rectangle of its heading."""
    scale = board.theme.scale
    rows = [sheet_row(visit) for visit in islice(run.trace.visits(visits.start), len(visits))]
    table = [sheet_names(run), *rows]
    size, widths = _fitted(table, area.width() - 12 * scale, run.space.points.shape[1], board.theme)
    width = sum(widths.values())
    heading = QRectF(area.center().x() - width / 2, area.top(), width, _ROW_HEIGHT * scale)

    for place, cells in enumerate(table):
        line = heading.translated(0, place * heading.height())
        is_new_pass = place < 2 or cells[0] != table[place - 1][0]
        if place and is_new_pass:
            rule = QRectF(line.left(), line.top(), width, scale)
            board.block(f"rule {block} {place}", rule, "axis", z=Z.GRID)
        right = line.left()
        for column, each in widths.items():
            right += each
            if column or is_new_pass:
                at = (right - 5 * scale, line.center().y())
                text = cells[column]
                role = _role_of(text) if place else "quiet"
                board.text(
                    f"cell {block} {place} {column}", at, text, role, size, RIGHT, z=Z.POINTS
                )
    return heading


def _role_of(cell: str) -> str:
    return "step" if cell == _("yes") else "ink"


def _fitted(
    table: list[list[str]], room: float, features: int, theme: Theme
) -> tuple[int, dict[int, float]]:
    """Return the font size and the column widths.

    If the table is too wide, the feature columns are dropped first, and then the last columns.
    """
    for size in _TYPE_SIZES:
        widths = {
            column: max(text_width(cell, size, theme) for cell in cells) + 0.9 * size * theme.scale
            for column, cells in enumerate(zip(*table, strict=True))
        }
        needed = sum(widths.values())
        if needed <= room:
            stretch = min(_MOST_STRETCH, room / needed)
            return size, {column: each * stretch for column, each in widths.items()}
    widths = {k: width for k, width in widths.items() if not 0 <= k - _LEADING < features}
    while len(widths) > _LEADING and sum(widths.values()) > room:
        widths.popitem()
    return size, widths
