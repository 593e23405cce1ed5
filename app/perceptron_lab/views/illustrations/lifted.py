"""The bias trick in 3-D, or a kernel's rise. numpy projects it: OpenGL is blank off screen."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import angle_between, with_length
from perceptron_core.exact.writing import short_text
from perceptron_core.geometry.lifted import Lift, arc, camera, lifted
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.beats import Beat

from ...graphics.room import Room, around
from ...graphics.sketch import Sketch
from ...graphics.theme import class_role
from ...state.frame import Frame
from ...state.session import Session
from ...state.view_options import ViewOptions
from .base import Illustration, IllustrationView
from .rise import draw_rise

_KEY_TURNS = {
    int(Qt.Key.Key_A): (-12, 0),
    int(Qt.Key.Key_D): (12, 0),
    int(Qt.Key.Key_Up): (0, -12),
    int(Qt.Key.Key_Down): (0, 12),
}


class Lifted(Illustration):
    name = "Lifted view. Drag to turn it, or press A, D, Up and Down"
    remedy = "Learn the bias", {"threshold": 0}

    def obstacle(self, run: Run) -> tuple[str, bool]:
        if run.data.features > 2:
            return "The lifted view has room for two features and one more coordinate.", False
        if not run.space.is_binary:
            return "The lifted view shows one w, for two classes.", False
        if run.space.conventions.threshold and run.is_straight:
            return "With a fixed threshold the plane misses the origin.", True
        return "", False

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        draw = _draw_on_sheet if snapshot.run.is_straight else draw_rise
        draw(sketch, rect, snapshot, frame, options)


def _draw_on_sheet(
    sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
) -> None:
    run, theme, step = snapshot.run, sketch.theme, snapshot.step
    lift, now = Lift(run), snapshot.part_way(frame.sweep)
    assert now
    area = sketch.footnote(rect, _caption(snapshot), 3 if rect.width() > 600 * sketch.scale else 4)
    zoom = min(area.width() / 2.9, area.height() / 2.1) / lift.reach
    lens, room = camera(*options.camera) * [zoom, -zoom], Room(area)
    origin, names = np.array([area.center().x(), area.center().y()]), list[tuple[str, Floats]]()

    def seen(vectors: Floats) -> Floats:
        return np.asarray(origin + vectors @ lens)

    def arrow(vector: Floats, role: str, name: str, width: float) -> None:
        if vector.any():
            sketch.arrow(origin, seen(vector), role, width)
            room.spare(origin, seen(vector))
            names.insert(0, (f"«{role}|{name}»", seen(vector)))

    w, length = lifted(now.weights), 0.85 * lift.reach
    with sketch.clipped(area):
        for axis, name in zip(np.eye(3), ("x₀", "x₁", "x₂"), strict=True):
            ends = seen(np.outer([-0.5, 0.9] if axis[0] else [-1.15, 1.15], axis) * lift.reach)
            sketch.line(ends, theme.pen("axis"))
            names.append((f"«quiet|{name}»", ends[1]))
        sketch.area(seen(lift.sheet), "axis", 0.08, theme.pen("axis"))
        if w.any():
            for label in (1, -1):
                sketch.area(seen(lift.side(w, label)), class_role(label), 0.14)
            sketch.area(seen(lift.hyperplane(w)), "before", 0.18, theme.pen("before"))
            sketch.line(seen(lift.cut(w)), theme.pen("after", 2.4))
        size = 5 if len(lift.rows) < 60 else 3
        sketch.markers(seen(lift.points), run.data.labels[lift.rows], size)
        room.avoid(seen(lift.points), (size + 1) * sketch.scale)
        sketch.circle(origin, 2.5, None, "ink")
        if run.w_f is not None:
            arrow(with_length(lifted(run.w_f), length), "margin", "w_f", 2.5)
            if w.any():
                sketch.line(seen(arc(w, lifted(run.w_f), 0.45 * length)), theme.pen("margin", 1.5))
        if step and step.weights_before is not None and step.x is not None:
            x, flip = lifted(step.x) * frame.progress(Beat.POINT), frame.progress(Beat.FLIP)
            z = x * (1 - flip + flip * (step.label or 1))
            sketch.line(seen(np.array([z, x])), theme.pen("step", 1, 0.6, True))
            arrow(with_length(lifted(step.weights_before), 0.8 * length), "before", "w_{t−1}", 1.6)
            arrow(z, "step", "y·x" if flip > 0.5 else "x", 2)
            if w.any() and z.any() and frame.progress(Beat.ANGLE):
                sketch.line(seen(arc(w, z, 0.2 * length)), theme.pen("step", 1.5))
        arrow(with_length(w, length), "after", "w_t" * (frame.sweep > 0.6), 3)
    for name, tip in names:
        sketch.floating(room, name, around(tip, 5 * sketch.scale, tip - origin, 4), 14)


class LiftedView(IllustrationView):
    def __init__(self, session: Session) -> None:
        super().__init__(session, Lifted())
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._grabbed = QPointF()

    def _turn_by(self, right: float, down: float) -> None:
        turn, tilt = self.session.view.camera
        tilt = max(-math.pi / 2, min(math.pi / 2, tilt + down / 120))
        self.session.set_view(camera=(turn - right / 120, tilt))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._grabbed = event.position() - self._grabbed, event.position()
        self._turn_by(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_TURNS:
            self._turn_by(*_KEY_TURNS[event.key()])
        else:
            super().keyPressEvent(event)


def _degrees(first: Floats | None, second: Floats | None) -> str:
    angle = None if first is None or second is None else angle_between(first, second)
    return "none" if angle is None else f"{angle:.1f}°"


def _caption(snapshot: Snapshot) -> str:
    run, step, lines = snapshot.run, snapshot.step, []
    if step and snapshot.signed_point is not None:
        before, after = (
            _degrees(w, snapshot.signed_point) for w in (step.weights_before, step.weights_after)
        )
        lines.append(f"«step|Angle of w to y·x:» {before} before, {after} after")
    if step and run.w_f is not None:
        lines.append(f"«margin|Angle θ of w to w_f:» {_degrees(step.weights_after, run.w_f)}")
    lines.append(
        f"«quiet|The points lie on x₀ = {short_text(run.settings.x0)}. The grey plane through the "
        "origin cuts it in the line. Each w shows its direction only.»"
    )
    return "\n".join(lines)
