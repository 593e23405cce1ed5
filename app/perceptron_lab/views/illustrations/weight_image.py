"""The row and each w as images, for features that are pixels."""

import math
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from perceptron_core.geometry.images import Tile, image_side, row_tile, weight_tiles
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.sketch import Sketch, image_of
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .base import Illustration

_LEVELS = 24
_CAPTION = 22
_CHANGES = {
    1: (": row added", " + row", " +"),
    -1: (": row taken away", " − row", " −"),
    0: ("",),
}


class WeightImage(Illustration):
    name = "Weights as a picture"

    def obstacle(self, run: Run) -> tuple[str, bool]:
        needs = "This needs the pixels of a square image as features, as in the digits example."
        return "" if image_side(run) else needs, False

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        run, side = snapshot.run, cast(int, image_side(snapshot.run))
        tiles, shown = weight_tiles(snapshot, side), row_tile(snapshot, side)
        note = "«positive|Blue» pixels count for a class, and «negative|orange» ones against it."
        room = sketch.footnote(rect, note).adjusted(8, 6, -8, 0)
        count, caption = len(tiles) + 1, _CAPTION * sketch.scale
        size, columns = max(
            (min(room.width() / k, room.height() / math.ceil(count / k) - caption), k)
            for k in range(1, count + 1)
        )

        def draw(place: int, tile: Tile, texts: list[str], roles: tuple[str, str]) -> None:
            down, across = divmod(place, columns)
            left = room.center().x() + (across - columns / 2) * size
            box = QRectF(
                left + 4, room.top() + down * (size + caption) + caption, size - 8, size - 8
            )
            levels = range(-_LEVELS, _LEVELS + 1)
            shades = [
                sketch.premultiplied(roles[level > 0], abs(level) / _LEVELS) for level in levels
            ]
            pixels = np.array(shades, np.uint32)[
                np.rint(tile.pixels * _LEVELS).astype(int) + _LEVELS
            ]
            sketch.painter.drawImage(box, image_of(pixels))
            sketch.painter.setPen(
                sketch.theme.pen("step", 2.5) if tile.change else sketch.theme.pen("border")
            )
            sketch.painter.setBrush(Qt.BrushStyle.NoBrush)
            sketch.painter.drawRect(box)
            role = "step" if tile.change else "ink"
            width = QFontMetricsF(sketch.theme.font(13)).horizontalAdvance
            text = next((each for each in texts if width(each) <= size - 4), texts[-1])
            sketch.text(box.left(), box.top() - caption / 2, text, role, 13, most=size - 4)

        name = run.data.classes.name
        if shown and snapshot.visit:
            row = f"row {snapshot.visit.row:,}"
            draw(0, shown, [f"{row}: {name(shown.label or 0)}", row, "row"], ("before", "ink"))
        for place, tile in enumerate(tiles, 1):
            whose = f"w, for {name(1)}" if tile.label is None else name(tile.label)
            texts = [whose + change for change in _CHANGES[tile.change]]
            draw(place, tile, texts, ("negative", "positive"))
