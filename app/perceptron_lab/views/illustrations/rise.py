"""Why a kernel works. The points rise during the first update, and a flat plane parts them."""

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.exact.arrays import Bools, Floats
from perceptron_core.geometry.lifted import camera
from perceptron_core.geometry.rise import HEIGHT, Coordinate, Rise
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.room import Room, around
from ...graphics.sketch import Sketch
from ...graphics.theme import class_role
from ...state.frame import Frame
from ...state.view_options import ViewOptions

_MOST_STEMS = 150


def draw_rise(
    sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
) -> None:
    assert frame.results
    run, theme, product = snapshot.run, sketch.theme, frame.results.geometry.parting_product
    coordinate = product or Coordinate.of_score(snapshot.after, run.data.features)
    rise, risen = Rise(run, coordinate), min(1, snapshot.t - 1 + frame.sweep) if snapshot.t else 0
    area = sketch.footnote(
        rect, _caption(product, risen), 2 if rect.width() > 600 * sketch.scale else 3
    )
    turn, tilt = options.camera
    middle = np.array([HEIGHT / 2, 0, 0])
    zoom = min(area.width() / 2.9, area.height() / (HEIGHT + 0.95))
    lens = camera(turn, tilt - 0.12) * [zoom, -zoom]
    centre = np.array([area.center().x(), area.center().y()])

    def seen(vectors: Floats) -> Floats:
        return np.asarray(centre + (vectors * [risen, 1, 1] - middle) @ lens)

    labels, room = run.data.labels[rise.rows], Room(area)
    size, is_above = 7 if len(labels) < 20 else 4, rise.sides(rise.points) > 0

    def draw_points(chosen: Bools) -> None:
        tips, feet = seen(rise.points[chosen]), seen(rise.points[chosen] * [0, 1, 1])
        for tip, foot, label in zip(tips, feet, labels[chosen], strict=True) if has_stems else ():
            sketch.line(np.array([foot, tip]), theme.pen(class_role(label), 1, 0.45))
            sketch.circle(foot, 1.6 * sketch.scale, None, class_role(label), 0.5)
        sketch.markers(tips, labels[chosen], size)

    has_stems = len(labels) <= _MOST_STEMS
    with sketch.clipped(area):
        sketch.area(seen(rise.floor), "axis", 0.1, theme.pen("axis"))
        for line in rise.mesh():
            sketch.line(seen(line), theme.pen("axis", 1, 0.55))
        draw_points(~is_above)
        if risen == 1:
            for segment in rise.boundary():
                sketch.line(seen(segment), theme.pen("margin", 2))
            sketch.area(seen(rise.plane()), "margin", 0.22, theme.pen("margin", 1.5))
        draw_points(is_above)
    room.avoid(seen(rise.points), (size + 1) * sketch.scale)
    post = centre + (np.array([[each, -1, 1] for each in (0, HEIGHT)]) - middle) @ lens
    sketch.arrow(post[0], post[1], "quiet", 1.2)
    sketch.floating(
        room, f"«title|{coordinate.name}»", around(post[1], 4, post[1] - post[0], 3), 15
    )
    for name, edge in (("x₁", [0.0, 0, -1]), ("x₂", [0.0, 1, 0])):
        at = seen(np.array(edge))
        sketch.floating(room, f"«quiet|{name}»", around(at, 6, at - seen(np.zeros(3)), 3), 14)


def _caption(product: Coordinate | None, risen: float) -> str:
    height = product.name if product else "its score"
    if risen < 1:
        return f"The points lie flat. Step forward to raise each by «title|{height}»."
    if not product:
        return (
            "No one product was found to part them, so each point is raised by «title|its score». "
            "The «margin|plane» at height 0 cuts that surface in the boundary."
        )
    return (
        f"With «title|{height}» as a third coordinate, a «margin|flat plane» parts the points. "
        "Seen from above, its cut is a boundary. The run, with more coordinates, finds its own."
    )
