"""A 3-D picture of why a kernel works.

The points rise along a third axis during the first update, and a plane then separates them.
"""

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats, Ints
from perceptron_core.geometry.lifted import camera
from perceptron_core.geometry.rise import HEIGHT, Coordinate, Rise
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.items import Symbol
from ..graphics.room import around
from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import closed, fitted
from ..graphics.theme import class_role
from ..state.frame import Frame
from .markers import show_markers
from .view import View

_MOST_STEMS = 150
_LOWER_TILT = 0.12
_RIM = 14
_GAP = np.full((1, 2), np.nan)  # makes a gap in a curve


def show_rise(view: View, snapshot: Snapshot, frame: Frame, caption_lines: int) -> None:
    assert frame.results
    board = view.board
    theme = view.theme
    run = snapshot.run
    product = frame.results.geometry.separating_product
    coordinate = product or Coordinate.of_score(snapshot.after, run.data.features)
    rise = Rise(run, coordinate)
    risen = min(1, snapshot.t - 1 + frame.sweep) if snapshot.t else 0
    area = view.caption(_caption(product, risen), caption_lines)
    turn, tilt = frame.shown.camera
    lens = camera(turn, tilt - _LOWER_TILT)
    box = np.vstack([rise.floor, rise.floor + np.array([HEIGHT, 0, 0])])
    origin, zoom = fitted(box @ lens, area, _RIM * theme.scale)
    lens *= [zoom, -zoom]

    def seen(vectors: Floats, height: float = risen) -> Floats:
        return np.asarray(origin + vectors * [height, 1, 1] @ lens)

    board.area("floor", seen(rise.floor), "axis", 0.1, Z.GRID)
    board.curve("floor's edge", closed(seen(rise.floor)), theme.pen("axis"), Z.GRID)
    wires = [piece for line in rise.mesh() for piece in (seen(line), _GAP)]
    board.curve("mesh", np.vstack([_GAP, *wires]), theme.pen("axis", 1, 0.55), Z.GUIDE)
    if risen == 1:
        cut = seen(rise.boundary().reshape(-1, 3))
        board.curve("boundary", cut, theme.pen("margin", 2), Z.OVERLAY, connect="pairs")
        plane = seen(rise.plane())
        board.area("plane", plane, "margin", 0.22, Z.OVERLAY)
        board.curve("rim of the plane", closed(plane), theme.pen("margin", 1.5), Z.OVERLAY)

    labels = run.data.labels[rise.rows]
    size = 7 if len(labels) < 20 else 4
    tips = seen(rise.points)
    feet = seen(rise.points, height=0)
    is_above = rise.sides(rise.points) > 0
    for name, chosen, z in (("below", ~is_above, Z.POINTS), ("above", is_above, Z.MARK)):
        if len(labels) <= _MOST_STEMS:
            _show_stems(board, name, feet[chosen], tips[chosen], labels[chosen], Z(z - 1))
        show_markers(board, name, tips[chosen], labels[chosen], size, z=z)
    board.room.avoid(tips, (size + 1) * theme.scale)

    foot, top = seen(np.array([[0, -1, 1], [HEIGHT, -1, 1]]), height=1)
    board.arrow("post", foot, top, "quiet", 1.2)
    board.floating("height", f"«title|{coordinate.name}»", around(top, 4, top - foot, 3), 15)
    for name, edge in (("x₁", [0.0, 0, -1]), ("x₂", [0.0, 1, 0])):
        at = seen(np.array(edge))
        board.floating(name, f"«quiet|{name}»", around(at, 6, at - seen(np.zeros(3)), 3), 14)


def _show_stems(
    board: SceneItems, name: str, feet: Floats, tips: Floats, labels: Ints, z: Z
) -> None:
    for label in np.unique(labels).tolist():
        role = class_role(label)
        chosen = labels == label
        ends = np.stack([feet[chosen], tips[chosen]], axis=1).reshape(-1, 2)
        board.curve(f"stems {name} {label}", ends, board.theme.pen(role, 1, 0.45), z, "pairs")
        board.marks(f"feet {name} {label}", feet[chosen], Symbol(1.6, role, opacity=0.5), Z.TINT)


def _caption(product: Coordinate | None, risen: float) -> str:
    if risen < 1:
        sentence = _(
            "All points start at the same height. Step forward to raise each by «title|{height}»."
        )
        return sentence.format(height=product.name if product else _("its score"))
    if not product:
        return _(
            "No single extra feature was found that separates the classes, so the height of "
            "each point is «title|its score». The «margin|plane» at height 0 meets this "
            "surface at the decision boundary."
        )
    return _(
        "With «title|{height}» as a third feature, a «margin|plane» separates the "
        "classes. Its decision boundary is drawn below it. The run uses more features, so "
        "it may find a different boundary."
    ).format(height=product.name)
