"""The current point and each w as images, for features that are pixels."""

import math

from PySide6.QtCore import QRectF

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import with_colon
from perceptron_core.geometry.images import Tile, image_side, row_tile, weight_tiles
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.scene_items import Z
from ..graphics.shapes import diagonal_of, outline_of
from ..graphics.text import text_width
from ..state.frame import Frame
from .view import Obstacle, Sample, View

_TITLE_HEIGHT = 22
_TITLE_TYPE = 13
_GAP = 4


class WeightImage(View):
    """A view of the current point and of each weight vector as square images."""

    title = N_("Weights as a picture")
    about = N_(
        "The current point and each w as images, when the features are the pixels of a "
        "square image."
    )
    sample = Sample("digits", step=20)

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if image_side(run):
            return None
        return Obstacle(
            _("This needs the pixels of a square image as features, as in the digits example.")
        )

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        side = image_side(snapshot.run)
        assert side
        snapshot = frame.standing or snapshot  # images change only after the animation
        tiles = weight_tiles(snapshot, side)
        note = _("«positive|Blue» pixels count for a class, and «negative|orange» ones against it.")
        area = self.caption(note).adjusted(8, 6, -8, 0)
        boxes = _boxes(area, 1 + len(tiles), _TITLE_HEIGHT * self.theme.scale)
        name = snapshot.run.data.classes.name

        looked_at = row_tile(snapshot, side)
        if looked_at and snapshot.visit:
            row = _("point {row:,}").format(row=snapshot.visit.row)
            titles = [with_colon(row, name(looked_at.label or 0)), row, "x"]
            self._show_tile(0, looked_at, boxes[0], titles, ("before", "ink"))
        for place, tile in enumerate(tiles, 1):
            whose = (
                _("w, for {name}").format(name=name(1)) if tile.label is None else name(tile.label)
            )
            titles = [each.format(whose=whose) for each in _titles(tile.change)]
            self._show_tile(place, tile, boxes[place], titles, ("negative", "positive"))

    def _show_tile(
        self, place: int, tile: Tile, box: QRectF, titles: list[str], roles: tuple[str, str]
    ) -> None:
        """Draw one image, with the first of the titles that fits.

        `roles` gives the colours of negative and of positive values.
        """
        board = self.board
        theme = self.theme
        pixels = theme.shades(tile.pixels, *roles)
        board.image(f"tile {place}", pixels, diagonal_of(box), is_smooth=False)
        pen = theme.pen("step", 2.5) if tile.change else theme.pen("border")
        board.stroke(f"edge {place}", outline_of(box), pen, Z.LINE)
        room = box.width() + _GAP
        fitting = (each for each in titles if text_width(each, _TITLE_TYPE, theme) <= room)
        at = (box.left(), box.top() - _TITLE_HEIGHT * theme.scale / 2)
        role = "step" if tile.change else "ink"
        board.text(f"title {place}", at, next(fitting, titles[-1]), role, _TITLE_TYPE, most=room)


def _titles(change: int) -> list[str]:
    """Return titles that say how the update changed a w, from longest to shortest."""
    if change > 0:
        return [_("{whose}: point added"), _("{whose} + point"), "{whose} +"]
    if change < 0:
        return [_("{whose}: point subtracted"), _("{whose} − point"), "{whose} −"]
    return ["{whose}"]


def _boxes(area: QRectF, count: int, title_height: float) -> list[QRectF]:
    """Lay out squares, each under a title, in as many columns as makes them largest."""

    def size_in(columns: int) -> float:
        rows = math.ceil(count / columns)
        return min(area.width() / columns, area.height() / rows - title_height)

    columns = max(range(count, 0, -1), key=size_in)
    size = max(3 * _GAP, size_in(columns))
    boxes = []
    for place in range(count):
        down, across = divmod(place, columns)
        left = area.center().x() + (across - columns / 2) * size
        top = area.top() + down * (size + title_height) + title_height
        boxes.append(QRectF(left + _GAP, top, size - 2 * _GAP, size - 2 * _GAP))
    return boxes
