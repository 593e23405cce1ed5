"""w, and each update as the vector sum that it is."""

import math

import numpy as np

from perceptron_core.numerics.arrays import Floats
from perceptron_core.numerics.geometry import foot, with_length
from perceptron_core.scene.plane import in_plane
from perceptron_core.spaces.hypothesis import Linear

from ...graphics.scene_items import SceneItems
from ...state.frame import Frame

_SHORTEST_NAMED = 26
_LIFTS = {"before": 0.0, "after": 0.3, "step": 0.6}


def anchor_and_room(parts: SceneItems) -> tuple[Floats, Floats]:
    """Where the arrows start (the origin, if it is in view), and their room on each side."""
    inner = parts.rect.adjusted(20, 20, -20, -20)
    anchor = np.zeros(2) if inner.contains(*parts.to_screen(np.zeros(2))) else parts.centre
    side = min(parts.rect.width(), parts.rect.height()) / parts.zoom[0]
    to_edges = np.append(anchor - parts.corners[0], parts.corners[2] - anchor)
    return anchor, (to_edges - 0.07 * side).clip(0.15 * side, 0.6 * side)


def show_right_angle(parts: SceneItems, line: Floats, anchor: Floats) -> None:
    """Joins the arrow to the line, and marks the right angle at which they meet."""
    meeting, theme = foot(line, anchor), parts.theme
    if not parts.rect.contains(*parts.to_screen(meeting)):
        return
    normal = with_length(line[1:], 9 * theme.scale / parts.zoom[0])
    along = normal[::-1] * [-1, 1]
    corner = meeting + np.array([along, along + normal, normal])
    parts.stroke("right angle", corner, theme.pen("after", 1, 0.7))
    parts.stroke(
        "join", np.array([anchor, meeting + normal]), theme.pen("after", 1, 0.5, dashed=True)
    )


def show_sum(parts: SceneItems, frame: Frame, now: Linear, anchor: Floats, scale: float) -> None:
    snapshot = frame.snapshot
    assert snapshot and isinstance(snapshot.before, Linear) and isinstance(snapshot.after, Linear)

    def tip(line: Linear) -> Floats:
        return anchor + scale * in_plane(line.weights[1:])

    arrows = [(anchor, tip(now), "after", 3.0, f"w_{{{snapshot.t}}}" * (frame.sweep > 0.6))]
    if snapshot.step:
        before, reached = (
            tip(snapshot.before),
            tip(snapshot.before.toward(snapshot.after, frame.growth)),
        )
        arrows += [
            (anchor, before, "before", 2.0, f"w_{{{snapshot.t - 1}}}"),
            (before, reached, "step", 2.2, snapshot.run.step_name * (frame.growth > 0.5)),
        ]
    middle = parts.to_screen(np.mean([end for arrow in arrows for end in arrow[:2]], axis=0))
    taken: list[Floats] = []
    for tail, head, role, width, name in arrows:
        parts.arrow(f"arrow {role}", tail, head, role, width, lift=_LIFTS[role])
        start, end = parts.to_screen(np.array([tail, head]))
        length = math.hypot(*(end - start))
        if not name or length < _SHORTEST_NAMED:
            continue
        # A name goes beside its arrow, away from the other two, and clear of the other names.
        side = (end - start)[::-1] * [1, -1] / length
        centre = 0.4 * start + 0.6 * end
        side *= 1 if side @ (centre - middle) >= 0 else -1
        across = 6 + 4 * len(name) if role == "step" else 15 + 2 * len(str(snapshot.t))
        reach = np.array([across, 14]) * parts.theme.scale
        for place in (centre + side * reach, centre - side * reach):
            is_clear = all((abs(place - other) > reach * [2, 1.3]).any() for other in taken)
            if is_clear and parts.rect.contains(*place):
                parts.label(f"name {role}", place, f"«{role}|{name}»", 15, backing="halo")
                taken.append(place)
                break
