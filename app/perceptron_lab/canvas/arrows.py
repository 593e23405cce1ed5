"""w, and each update as the vector sum that it is."""

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.geometry import foot
from perceptron_core.hypothesis import Linear
from perceptron_core.showing.scenery import in_plane

from ..drawing import Sketch
from ..state.frame import Frame
from .viewport import Viewport

_SHORTEST_NAMED = 26


def anchor_and_room(view: Viewport) -> tuple[Floats, Floats]:
    """Where the arrows start (the origin, if it is in view), and their room on each side."""
    inner = view.rect.adjusted(20, 20, -20, -20)
    anchor = np.zeros(2) if inner.contains(*view.to_screen(np.zeros(2))) else view.centre
    side = min(view.pixels[2:]) / view.zoom[0]
    to_edges = np.append(anchor - view.corners[0], view.corners[2] - anchor)
    return anchor, (to_edges - 0.07 * side).clip(0.15 * side, 0.6 * side)


def draw_right_angle(sketch: Sketch, view: Viewport, line: Floats, anchor: Floats) -> None:
    """Joins the arrow to the line, and marks the right angle at which they meet."""
    start, meeting = view.to_screen(anchor), view.to_screen(foot(line, anchor))
    if not view.rect.contains(*meeting):
        return
    normal = line[1:] * [1, -1] / np.hypot(*line[1:]) * 9 * sketch.scale
    along = normal[::-1] * [1, -1]
    pen = sketch.theme.pen("after", 1, 0.7)
    sketch.line(meeting + np.array([along, along + normal, normal]), pen)
    sketch.line(np.array([start, meeting + normal]), sketch.theme.pen("after", 1, 0.5, dashed=True))


def draw_sum(
    sketch: Sketch, view: Viewport, frame: Frame, now: Linear, anchor: Floats, scale: float
) -> None:
    moment = frame.moment
    assert moment and isinstance(moment.before, Linear)

    def tip(weights: Floats) -> Floats:
        return view.to_screen(anchor + scale * in_plane(weights[1:]))

    tail, before, current = view.to_screen(anchor), tip(moment.before.weights), tip(now.weights)
    if moment.added is None:
        arrows = [(tail, current, "after", 3.0, "w_{0}")]
    else:
        reached = tip(moment.before.weights + moment.added * frame.growth)
        step_name = "η·Σ y·x" if moment.run.settings.form.is_batch else "η·y·x"
        arrows = [
            (tail, before, "before", 2.0, f"w_{{{moment.t - 1}}}"),
            (tail, current, "after", 3.0, (f"w_{{{moment.t}}}" if frame.sweep > 0.6 else "")),
            (before, reached, "step", 2.2, step_name * (frame.growth > 0.5)),
        ]
    middle = np.mean([end for arrow in arrows for end in arrow[:2]], axis=0)
    taken: list[Floats] = []
    for start, end, role, width, _ in arrows:
        sketch.arrow(start, end, role, width)
    for start, end, role, _, name in sorted(arrows, key=lambda arrow: arrow[2] != "after"):
        length = float(np.hypot(*(end - start)))
        if not name or length < _SHORTEST_NAMED:
            continue
        # A name goes beside its arrow, away from the other two, and clear of the other names.
        side = (end - start)[::-1] * [1, -1] / length
        centre = 0.4 * start + 0.6 * end
        side *= 1 if side @ (centre - middle) >= 0 else -1
        reach = (
            np.array([6 + 4 * len(name) if role == "step" else 15 + 2 * len(str(moment.t)), 14])
            * sketch.scale
        )
        for place in (centre + side * reach, centre - side * reach):
            is_clear = all((abs(place - other) > reach * [2, 1.3]).any() for other in taken)
            if is_clear and view.rect.contains(*place):
                sketch.label(place, f"«{role}|{name}»", 15, backed=True)
                taken.append(place)
                break
