"""The Gram matrix as a heat map, with α beside it."""

import math

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import joined
from perceptron_core.exact.arrays import Floats, Ints, largest_size
from perceptron_core.exact.writing import short_text, vector_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import CENTRE, LEFT, RIGHT, diagonal_of, outline_of
from ..graphics.text import text_width
from ..graphics.theme import class_role
from ..state.frame import Frame
from .view import Obstacle, Sample, View

_MOST_ROWS = 120
_MOST_READ_OUT = 12
_ROOM_FOR_NUMBERS = 44  # left of the matrix
_ROOM_FOR_ALPHAS = 104  # right of it
_LARGEST_CELL = 90
_STRONGEST_SHADE = 0.62
_DIGITS_AND_SIZES = ((5, 16), (5, 13), (3, 11), (2, 11))


class Gram(View):
    """A view of the Gram matrix of the dual form, with α and b before and after the update."""

    title = N_("Gram matrix")
    about = N_("The dual form's dot products, with α and b before and after the update.")
    sample = Sample("and", {"algorithm": "dual"}, step=5)

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if run.alpha is not None:
            return None
        reason = _("The Gram matrix is used only in the dual form.")
        if run.space.is_binary and not run.problem.rule:
            return Obstacle(reason, _("Use the dual form"), {"algorithm": "dual"})
        return Obstacle(reason)

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        rows = np.arange(min(len(snapshot.run.data), _MOST_READ_OUT))
        alphas = snapshot.alpha_of(rows)
        assert alphas is not None
        sentence = _("Point {row:,} has the dot products {products}, and α = {alpha}.")
        return [
            sentence.format(
                row=snapshot.run.data.row_number(row),
                products=vector_text(products, _MOST_READ_OUT),
                alpha=short_text(alphas[row]),
            )
            for row, products in enumerate(snapshot.run.space.gram(rows, rows))
        ]

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        assert frame.results
        run = snapshot.run
        board = self.board
        active = int(snapshot.chosen[0]) if len(snapshot.chosen) else None
        first = max(0, min((active or 0) // _MOST_ROWS * _MOST_ROWS, len(run.data) - _MOST_ROWS))
        rows = np.arange(first, min(len(run.data), first + _MOST_ROWS))
        area = self.caption(_caption(snapshot, len(rows)), lines=2)
        square = _square_in(area, len(rows), self.theme.scale)
        with board.still("matrix", (run, first, square)) as is_needed:
            if is_needed:
                _show_matrix(board, square, run, rows)
        _show_alphas(board, square, snapshot, rows, frame.results.geometry.greatest_alpha)
        if active is not None:
            cell = square.width() / len(rows)
            left = square.left() + (active - first) * cell
            column = QRectF(left, square.top(), cell, square.height())
            board.stroke("column", outline_of(column), self.theme.pen("step", 2), Z.LINE)


def _square_in(area: QRectF, count: int, scale: float) -> QRectF:
    beside = (_ROOM_FOR_NUMBERS + _ROOM_FOR_ALPHAS) * scale
    side = min(area.width() - beside, area.height() - 74 * scale, _LARGEST_CELL * scale * count)
    side = max(20, side)
    left = area.center().x() - (side + beside) / 2 + _ROOM_FOR_NUMBERS * scale
    return QRectF(left, area.top() + 52 * scale, side, side)


def _caption(snapshot: Snapshot, shown: int) -> str:
    text = _("«margin|Green» entries are positive, and «kept|violet» ones are negative.")
    if snapshot.step:
        sentence = _(
            "The score of point {row:,} uses «step|its column» and the old α and b. Changes "
            "are shown as old → new."
        )
        text = sentence.format(row=snapshot.step.row)
    count = len(snapshot.run.data)
    if shown < count:
        sentence = _("Only {shown} of the {count:,} points are shown.")
        text = joined(text, sentence.format(shown=shown, count=count))
    return text


def _change(before: float, after: float) -> str:
    if after == before:
        return short_text(before, 4)
    return f"{short_text(before, 4)} → {short_text(after, 4)}"


def _show_alphas(
    board: SceneItems, square: QRectF, snapshot: Snapshot, rows: Ints, greatest: float
) -> None:
    """Draw α and b before and after the update.

    The old values are shown because the sum under the canvas is computed from them.
    """
    before = snapshot.previous.alpha_of(rows)
    after = snapshot.alpha_of(rows)
    assert before is not None and after is not None
    scale = board.theme.scale
    cell = square.width() / len(rows)
    left = square.right() + 8
    longest = _ROOM_FOR_ALPHAS * scale - 16
    tops = square.top() + np.arange(len(rows)) * cell
    has_numbers = cell >= 15 * scale

    used = after > 0
    sides = (left, tops + 0.15 * cell, longest * after / greatest, max(1, 0.7 * cell))
    boxes = np.column_stack(np.broadcast_arrays(*sides))[used]
    roles = map(class_role, snapshot.run.data.labels[rows[used]].tolist())
    colours = [board.theme.colour(role, 0.3 if has_numbers else 0.9) for role in roles]
    board.bars("alphas", boxes, colours)
    if has_numbers:
        for place, top in enumerate(tops.tolist()):
            text = _change(before[place], after[place])
            board.text(f"alpha {place}", (left + 4, top + cell / 2), text, "ink", 12, most=longest)
    bias = _change(snapshot.before.bias, snapshot.after.bias)
    board.text("b", (left + longest, square.bottom() + 11 * scale), f"b = {bias}", "ink", 12, RIGHT)


def _show_matrix(board: SceneItems, square: QRectF, run: Run, rows: Ints) -> None:
    gram = run.space.gram(rows, rows)
    scale = board.theme.scale
    cell = square.width() / len(rows)
    title = "G_{ji} = x_{j}·x_{i}" if run.linear else "K_{ji} = K(x_{j}, x_{i})"
    board.label("title", (square.left(), square.top() - 35 * scale), f"«title|{title}»", 14, LEFT)
    board.label("α", (square.right() + 12, square.top() - 11 * scale), "«title|α_{j}»", 14, LEFT)

    shares = gram / (largest_size(gram) or 1.0)
    shades = board.theme.shades(shares, "kept", "margin", _STRONGEST_SHADE)
    board.image("matrix", shades, diagonal_of(square), is_smooth=False)
    every = math.ceil(26 * scale / cell)
    for place in range(0, len(rows), every):
        middle = (place + 0.5) * cell
        number = str(run.data.row_number(rows[place]))
        role = class_role(run.data.labels[rows[place]])
        beside = (square.left() - 6, square.top() + middle)
        board.text(f"row {place}", beside, number, role, 11, RIGHT, z=Z.POINTS)
        if len(number) < 4 or place % (2 * every) == 0:
            above = (square.left() + middle, square.top() - 10 * scale)
            board.text(f"column {place}", above, number, role, 11, CENTRE, z=Z.POINTS)
    if cell >= 24 * scale:
        _show_values(board, square, gram)


def _show_values(board: SceneItems, square: QRectF, gram: Floats) -> None:
    """Draw the entries as precisely and as large as the cells allow, or omit them."""
    cell = square.width() / len(gram)
    for digits, size in _DIGITS_AND_SIZES:
        texts = [short_text(value, digits) for value in gram.ravel().tolist()]
        if max(text_width(text, size, board.theme) for text in texts) < cell - 4:
            for place, text in enumerate(texts):
                down, across = divmod(place, len(gram))
                at = square.left() + (across + 0.5) * cell, square.top() + (down + 0.5) * cell
                board.text(f"value {place}", at, text, "ink", size, CENTRE, z=Z.POINTS)
            return
