"""The Gram matrix as a heat map, with α beside it."""

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from perceptron_core.exact.arrays import Floats, Ints, largest_size
from perceptron_core.exact.writing import short_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.sketch import CENTRE, LEFT, RIGHT, Layer, Sketch, image_of
from ...graphics.theme import class_role
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .base import Illustration

_MOST_ROWS = 120
_NUMBERS, _ALPHAS = 44, 104  # the room left and right of the matrix


class Gram(Illustration):
    name = "Gram matrix"
    remedy = "Use the dual form", {"algorithm": "dual"}

    def __init__(self) -> None:
        self._layer = Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        reason = "The Gram matrix belongs to the dual form." if run.alpha is None else ""
        return reason, run.space.is_binary and not run.problem.rule

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        run, scale = snapshot.run, sketch.scale
        active = int(snapshot.chosen[0]) if len(snapshot.chosen) else None
        first = max(0, min((active or 0) // _MOST_ROWS * _MOST_ROWS, len(run.data) - _MOST_ROWS))
        rows = np.arange(first, min(len(run.data), first + _MOST_ROWS))
        area = sketch.footnote(rect, _caption(snapshot, len(rows)), 2)
        beside = (_NUMBERS + _ALPHAS) * scale
        side = max(
            20, min(area.width() - beside, area.height() - 74 * scale, 90 * scale * len(rows))
        )
        left = area.center().x() - (side + beside) / 2 + _NUMBERS * scale
        square = QRectF(left, area.top() + 52 * scale, side, side)
        self._layer.paint(
            sketch,
            rect,
            (run, first, square.getRect()),
            lambda s: _draw_matrix(s, square, run, rows),
        )

        # The sum under the canvas is made with α and b as they were before the update.
        before, after = (each.alpha_of(rows) for each in (snapshot.previous, snapshot))
        assert before is not None and after is not None and frame.results
        cell, left, longest = side / len(rows), square.right() + 8, _ALPHAS * scale - 16
        for place, index in enumerate(rows.tolist()):
            top, has_room = square.top() + place * cell, cell >= 15 * scale
            length = longest * after[place] / frame.results.geometry.greatest_alpha
            bar = QRectF(left, top + 0.15 * cell, length, max(1, 0.7 * cell))
            sketch.background(bar, class_role(run.data.labels[index]), 0.3 if has_room else 0.9)
            if has_room:
                text = _change(before[place], after[place])
                sketch.text(left + 4, top + cell / 2, text, "ink", 12, most=longest)
        bias = _change(snapshot.before.bias, snapshot.after.bias)
        sketch.text(left + longest, square.bottom() + 11 * scale, f"b = {bias}", "ink", 12, RIGHT)
        if active is not None:
            sketch.painter.setPen(sketch.theme.pen("step", 2))
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            column = square.left() + (active - first) * cell
            sketch.painter.drawRect(QRectF(column, square.top(), cell, side))


def _change(before: float, after: float) -> str:
    return short_text(before, 4) + f" → {short_text(after, 4)}" * bool(after != before)


def _caption(snapshot: Snapshot, shown: int) -> str:
    text = "«margin|Green» is above 0, «kept|violet» below."
    if snapshot.step:
        text = f"Row {snapshot.step.row:,} is scored by «step|its column», with α and b left of →."
    count = len(snapshot.run.data)
    return text + f" These are {shown} of the {count:,} rows." * (shown < count)


def _draw_matrix(sketch: Sketch, square: QRectF, run: Run, rows: Ints) -> None:
    gram, scale, cell = run.space.gram(rows, rows), sketch.scale, square.width() / len(rows)
    title = "G_{ji} = x_{j}·x_{i}" if run.linear else "K_{ji} = K(x_{j}, x_{i})"
    sketch.label((square.left(), square.top() - 35 * scale), f"«title|{title}»", 14, LEFT)
    sketch.label((square.right() + 12, square.top() - 11 * scale), "«title|α_{j}»", 14, LEFT)

    largest = largest_size(gram) or 1.0
    shades = [
        sketch.premultiplied("margin" if s > 0 else "kept", abs(s) / 26) for s in range(-16, 17)
    ]
    levels = np.rint(gram / largest * 16).astype(int) + 16
    sketch.painter.drawImage(square, image_of(np.array(shades, np.uint32)[levels]))
    every = int(np.ceil(26 * scale / cell))
    for place, index in enumerate(rows.tolist()):
        middle = (place + 0.5) * cell
        if place % every == 0:
            number, role = str(run.data.row_number(index)), class_role(run.data.labels[index])
            sketch.text(square.left() - 6, square.top() + middle, number, role, 11, RIGHT)
            if len(number) < 4 or place % (2 * every) == 0:
                sketch.text(
                    square.left() + middle, square.top() - 10 * scale, number, role, 11, CENTRE
                )
    if cell >= 24 * scale:
        _draw_values(sketch, square, gram)


def _draw_values(sketch: Sketch, square: QRectF, gram: Floats) -> None:
    """With as many digits and as large as the cells allow, or not at all."""
    cell = square.width() / len(gram)
    for digits, size in ((5, 16), (5, 13), (3, 11), (2, 11)):
        texts = [short_text(value, digits) for value in gram.ravel().tolist()]
        if max(map(QFontMetricsF(sketch.theme.font(size)).horizontalAdvance, texts)) < cell - 4:
            for (down, across), text in zip(np.ndindex(gram.shape), texts, strict=True):
                at = square.left() + (across + 0.5) * cell, square.top() + (down + 0.5) * cell
                sketch.text(*at, text, "ink", size, CENTRE)
            return
