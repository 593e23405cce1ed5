"""The Gram matrix as a heat map, with α beside it."""

import numpy as np
from PySide6.QtCore import QRectF, Qt

from perceptron_core.numerics.arrays import Ints, largest_size
from perceptron_core.numerics.writing import short_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.sketch import CENTRE, LEFT, RIGHT, Layer, Sketch, image_of
from ...graphics.theme import class_role
from ...state.session import Session
from ..widgets import RunPicture

_MOST_ROWS = 120


class GramPanel(RunPicture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Gram matrix", "Use the dual form", algorithm="dual")
        self._layer = Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        reason = "The Gram matrix belongs to the dual form." if run.alpha is None else ""
        return reason, run.space.is_binary and not run.problem.rule

    def draw_snapshot(self, sketch: Sketch, rect: QRectF, snapshot: Snapshot) -> None:
        run, scale = snapshot.run, sketch.scale
        active = int(snapshot.chosen[0]) if len(snapshot.chosen) else None
        first = max(0, min((active or 0) // _MOST_ROWS * _MOST_ROWS, len(run.data) - _MOST_ROWS))
        rows = np.arange(first, min(len(run.data), first + _MOST_ROWS))
        side = max(20, min(rect.width() - 125 * scale, rect.height() - 120 * scale, 80 * len(rows)))
        square = QRectF(rect.left() + 42 * scale, rect.top() + 56 * scale, side, side)
        self._layer.paint(
            sketch, rect, (run, first), lambda s: _draw_matrix(s, rect, square, run, rows)
        )

        alphas, results = snapshot.alpha_of(rows), self.session.results
        assert alphas is not None and results
        cell, left = side / len(rows), square.right() + 10
        for place, index in enumerate(rows.tolist()):
            alpha, top = alphas[place], square.top() + place * cell
            length = (rect.right() - 8 - left) * alpha / results.geometry.greatest_alpha
            bar = QRectF(left, top + 0.15 * cell, length, max(1, 0.7 * cell))
            sketch.background(bar, class_role(run.data.labels[index]), 0.4 if cell > 13 else 0.9)
            if cell > 13:
                sketch.text(left + 4, top + cell / 2, short_text(alpha), "ink", 12)
        if active is not None:
            band = QRectF(square.left(), square.top() + (active - first) * cell, side, cell)
            band.setRight(rect.right() - 5)
            sketch.painter.setPen(sketch.theme.pen("step", 2))
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            sketch.painter.drawRect(band)
        sketch.text(
            left, square.bottom() + 16 * scale, f"b = {short_text(snapshot.after.bias)}", "ink", 12
        )


def _draw_matrix(sketch: Sketch, rect: QRectF, square: QRectF, run: Run, rows: Ints) -> None:
    gram, scale, cell = run.space.gram(rows, rows), sketch.scale, square.width() / len(rows)
    sketch.background(rect)
    title = "G_{ij} = x_{i}·x_{j}" if run.linear else "K_{ij} = K(x_{i}, x_{j})"
    sketch.label((square.left(), rect.top() + 18 * scale), f"«title|{title}»", 14, LEFT)
    sketch.label((square.right() + 14, square.top() - 12 * scale), "«title|α»", 14, LEFT)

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
        if cell >= 27 * scale:
            for other, value in enumerate(gram[place].tolist()):
                at = (square.left() + (other + 0.5) * cell, square.top() + middle)
                roomy = cell > 52 * scale
                text = short_text(value, 5 if roomy else 3)
                sketch.text(*at, text, "ink", 14 if roomy else 9, CENTRE, cell)
    notes = [f"«margin|Green» is above 0, «kept|violet» below; up to {short_text(largest, 4)}."]
    if len(rows) < len(run.data):
        notes.append(f"These are {len(rows)} of the {len(run.data):,} rows, with the active one.")
    below = (rect.left(), square.bottom() + 32 * scale)
    sketch.label(below, "\n".join(notes), 11.5, (0, 0), rect.adjusted(8, 0, -8, 0))
