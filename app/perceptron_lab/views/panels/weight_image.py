"""The row and each w as images, for features that are pixels."""

import math
from typing import cast

import numpy as np
from PySide6.QtCore import QRectF, Qt

from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.scene.images import Tile, image_side, row_tile, weight_tiles

from ...graphics.sketch import Sketch, image_of
from ...state.session import Session
from ..widgets import RunPicture

_LEVELS = 24
_CAPTION = 22


class WeightImagePanel(RunPicture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "Weights as a picture")

    def obstacle(self, run: Run) -> tuple[str, bool]:
        needs = "This needs the pixels of a square image as features, as in the digits example."
        return "" if image_side(run) else needs, False

    def draw_snapshot(self, sketch: Sketch, rect: QRectF, snapshot: Snapshot) -> None:
        run, side = snapshot.run, cast(int, image_side(snapshot.run))
        tiles, shown = weight_tiles(snapshot, side), row_tile(snapshot, side)
        note = "«positive|Blue» pixels count for a class, and «negative|orange» ones against it."
        room = rect.adjusted(8, 6, -8, -6)
        room.setBottom(
            sketch.label((room.left(), room.bottom()), note, 11.5, (0, 1), room).top() - 4
        )
        count, caption = len(tiles) + 1, _CAPTION * sketch.scale
        size, columns = max(
            (min(room.width() / k, room.height() / math.ceil(count / k) - caption), k)
            for k in range(1, count + 1)
        )

        def draw(place: int, tile: Tile, text: str, roles: tuple[str, str]) -> None:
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
            sketch.text(box.left(), box.top() - caption / 2, text, role, 13, most=size - 4)

        name = run.data.classes.name
        if shown and snapshot.visit:
            draw(
                0, shown, f"row {snapshot.visit.row:,}: {name(shown.label or 0)}", ("before", "ink")
            )
        for place, tile in enumerate(tiles, 1):
            whose = f"w, for {name(1)}" if tile.label is None else name(tile.label)
            change = {1: ": row added", -1: ": row taken away", 0: ""}[tile.change]
            short = {1: "  + row", -1: "  − row", 0: ""}[tile.change]
            draw(place, tile, whose + (change if size > 190 else short), ("negative", "positive"))
