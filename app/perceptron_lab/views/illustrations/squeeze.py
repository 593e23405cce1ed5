"""The proof as one picture: w between a wall that advances like t, and a circle of radius √t."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.writing import short_text
from perceptron_core.geometry.squeeze import Trap, arc, corners, path_of, squeezed, trap_at
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.claims import bound_name, circle_name, length_name, wall_name
from perceptron_core.teaching.live_proof import why_no_bound

from ...graphics.room import Room, around, beside
from ...graphics.sketch import Layer, Sketch
from ...state.frame import Frame
from ...state.playback import horizon
from ...state.view_options import ViewOptions
from .base import Illustration

_SLICES = (0.04, 0.12, 0.24, 0.38, 0.52, 0.66, 0.78, 0.88, 0.95)  # as shares of the bound
_SHORTEST_W = 80
_MOST_DOTS = 60
_SHORT_NAME = 8


@dataclass(frozen=True)
class _Lens:
    origin: Floats
    zoom: float

    @classmethod
    def onto(cls, rect: QRectF, points: Floats) -> "_Lens":
        """One scale for both axes, or circles and angles would lie."""
        left, (right, top) = min(0, points[:, 0].min()), points.max(axis=0).clip(0)
        width = (right - left) or 1.0
        zoom = min(rect.width() / width, rect.height() / (top or width / 2))
        bottom = min(rect.bottom(), rect.center().y() + 0.55 * max(top, width / 2) * zoom)
        return cls(np.array([rect.center().x() - (left + right) / 2 * zoom, bottom]), zoom)

    def __call__(self, points: Floats) -> Floats:
        return np.asarray(self.origin + points * [self.zoom, -self.zoom])


class Squeeze(Illustration):
    name = "The squeeze: w between the wall and the circle"

    def __init__(self) -> None:
        self._layer = Layer()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        return why_no_bound(run) or "The bound is too large to draw." * (run.bound is None), False

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        run, scale = snapshot.run, sketch.scale
        assert run.proof and run.bound is not None and frame.results
        (trap, w), curves = squeezed(snapshot, frame.sweep), frame.results.curves
        path = path_of(curves)
        walked = np.vstack([path[curves["t"] < snapshot.t], w])
        caption = _caption(snapshot)
        if is_wide := rect.width() > 720 * scale:
            caption = caption.replace("\n", ", ", 1)
        area = sketch.footnote(rect, caption, 3 - is_wide)
        top = sketch.label((rect.left() + 10, rect.top() + 6), "«title|The squeeze»", 14, (0, 0))
        area.setTop(top.top() if is_wide else top.bottom())
        inner = area.adjusted(18 * scale, 14 * scale, -44 * scale, -26 * scale)
        if inner.width() < 40 or inner.height() < 30:
            return

        last = Trap(float(curves["wf_dot_w_min"][-1]), float(curves["norm_w_max"][-1]))
        if options.hides_future:
            path, last = walked, trap
            if run.proof.depends_on_t_alone:
                last = trap_at(run.proof, min(run.bound, horizon(snapshot.t)))
        near = np.vstack([path, last.room, [[trap.wall, 0], [-run.proof.start_norm, 0]]])
        room, lens = Room(area), _Lens.onto(inner, near)
        room.take(top)
        reach = near
        if run.proof.depends_on_t_alone and run.bound >= 1:
            far = corners(run.proof, run.bound)
            whole = _Lens.onto(inner, np.vstack([near, far]))
            if (
                whole.zoom * abs(path).max() >= max(_SHORTEST_W * scale, inner.height() / 5)
                or whole.zoom > 0.7 * lens.zoom
            ):
                lens, reach = whole, far
                _draw_to_the_end(sketch, self._layer, lens, run, room, 1)
            else:
                lens = _with_inset(
                    sketch, self._layer, inner.adjusted(0, 0, 36 * scale, 0), run, room, trap, near
                )
        _draw_axis(sketch, lens, room, np.vstack([near, reach]))
        _draw_trap(sketch, lens, trap, 1)
        _draw_w(sketch, lens, room, walked, "w_t" if frame.standing is snapshot else "w_{t−1}")
        _name_trap(sketch, lens, room, trap, (wall_name(run), circle_name(run)))


def _with_inset(
    sketch: Sketch, layer: Layer, area: QRectF, run: Run, room: Room, trap: Trap, near: Floats
) -> _Lens:
    """A run far below its bound is seen close up, and the way to the end in small beside it."""
    assert run.proof and run.bound
    inset, main, scale = QRectF(area), QRectF(area), sketch.scale
    if area.width() > 1.25 * area.height():
        main.setWidth(min(1.1 * area.height(), 0.5 * area.width()))
        inset.setLeft(main.right() + 60 * scale)
    else:
        inset.setHeight(min(0.42 * area.width(), 0.36 * area.height()))
        main.setTop(inset.bottom() + 22 * scale)
        main.setRight(main.right() - 36 * scale)
    inset.adjust(0, 0, -8 * scale, -16 * scale)
    small = _Lens.onto(inset, np.vstack([near, corners(run.proof, run.bound)]))
    _draw_to_the_end(sketch, layer, small, run, room, 0.7)
    _draw_trap(sketch, small, trap, 0.6)
    return _Lens.onto(main, near)


def _draw_to_the_end(
    sketch: Sketch, layer: Layer, lens: _Lens, run: Run, room: Room, weight: float
) -> None:
    """Where the trap would be if the run went on, until it closes."""
    proof, bound, theme = run.proof, run.bound, sketch.theme
    assert proof and bound
    end = lens(np.array([trap_at(proof, bound).wall, 0]))

    def draw(sketch: Sketch) -> None:
        for share in _SLICES:
            outline = lens(trap_at(proof, share * bound).room)
            sketch.area(outline, "margin", 0.06)
            sketch.line(outline[:-1], theme.pen("radius", weight, 0.4))
            sketch.line(outline[-2:], theme.pen("margin", weight, 0.4))
        sketch.line(lens(corners(proof, bound)), theme.pen("axis", weight, dashed=True))
        sketch.line(np.array([lens.origin, end]), theme.pen("axis", weight))
        sketch.circle(end, 4.5 * sketch.scale * weight, theme.pen("paper"), "bad")

    layer.paint(sketch, QRectF(room.rect.toRect()), (proof, lens.zoom, *lens.origin, weight), draw)
    name = f"{bound_name(run)} = " if len(bound_name(run)) <= _SHORT_NAME else ""
    text = f"«bad|no room left at t = {name}{short_text(bound, 4)}»"
    below = (end[0] + 8 * sketch.scale, end[1] + 5 * sketch.scale)
    sketch.floating(room, text, [(*below, -1, 1), (room.rect.left() + 8, below[1], 1, 1)], 12)


def _draw_axis(sketch: Sketch, lens: _Lens, room: Room, reach: Floats) -> None:
    ends = lens(np.array([[min(0, reach[:, 0].min()), 0], [reach[:, 0].max(), 0]]))
    end = ends[1] + [18 * sketch.scale, 0]
    sketch.line(ends, sketch.theme.pen("axis"))
    sketch.arrow(lens.origin, end, "margin", 1.3)
    sketch.floating(room, "«margin|w_f»", around(end, 2, np.array([1.0, 0])), 15)


def _draw_trap(sketch: Sketch, lens: _Lens, trap: Trap, weight: float) -> None:
    if not trap.radius:
        return
    theme, outline = sketch.theme, lens(trap.room)
    beyond = min(math.pi, trap.opening + 0.22)
    sketch.area(outline, "margin", 0.22)
    sketch.line(lens(arc(trap.radius, 0, beyond)), theme.pen("radius", 3 * weight))
    overshoot = np.array([0, -min(10 * sketch.scale, 0.2 * trap.radius * lens.zoom)])
    sketch.line(np.array([outline[-1], outline[-2] + overshoot]), theme.pen("margin", 3 * weight))


def _draw_w(sketch: Sketch, lens: _Lens, room: Room, walked: Floats, name: str) -> None:
    theme, scale, pixels = sketch.theme, sketch.scale, lens(walked)
    tip, is_short = pixels[-1], len(pixels) <= _MOST_DOTS
    sketch.line(pixels, theme.pen("step", 1.3 if is_short else 1 / scale, 0.8))
    for place in pixels[:-1] if is_short else ():
        sketch.circle(place, 2.2 * scale, None, "step")
    sketch.arrow(lens.origin, tip, "after", 2.8)
    room.avoid(pixels[-_MOST_DOTS:], 4 * scale)
    room.spare(lens.origin, tip)
    if (length := math.hypot(*(tip - lens.origin))) < 1:
        return
    sketch.floating(room, name, around(tip, 6 * scale, tip - lens.origin, 3), 15)
    angle, radius = math.atan2(*walked[-1, ::-1]), min(0.45 * length, 40 * scale)
    if angle * radius > 12 * scale:
        bow = lens(arc(radius / lens.zoom, 0, angle))
        sketch.line(bow, theme.pen("after", 1))
        middle = bow[len(bow) // 2]
        sketch.floating(room, "θ_{t}", [(*middle.tolist(), *(middle - lens.origin).tolist())], 12)


def _name_trap(sketch: Sketch, lens: _Lens, room: Room, trap: Trap, names: tuple[str, ...]) -> None:
    if not trap.radius:
        return
    outline, gap = lens(trap.room), 5 * sketch.scale
    foot = outline[-1]
    spots = [(foot[0], foot[1] + gap, 0, 1), *beside(foot, outline[-2], gap, outline[0])]
    sketch.floating(room, f"«margin|wall {names[0]}»", spots, 13)
    on_circle = [
        outline[k] + (outline[k] - lens.origin) * gap / trap.radius / lens.zoom
        for k in (36, 26, 46, 14)
    ]
    spots = [(*at.tolist(), *(at - lens.origin).tolist()) for at in on_circle]
    sketch.floating(room, f"«radius|circle {names[1]}»", spots, 13)


def _caption(snapshot: Snapshot) -> str:
    value = {name: short_text(each, 4) for name, each in snapshot.values.items()}
    outlook = "The wall is the quicker, so it catches up in the end."
    if snapshot.run.space.visits_single_rows:
        outlook = "t outgrows √t, so the wall catches up in the end."
    return (
        f"w_t stays right of the «margin|wall»: w_f·w_t = {value['wf_dot_w']} ≥ "
        f"«margin|{value['wf_dot_w_min']}»\n"
        f"and inside the «radius|circle»: {length_name(snapshot.run)} = {value['norm_w']} ≤ "
        f"«radius|{value['norm_w_max']}»\n"
        f"«quiet|{outlook}»"
    )
