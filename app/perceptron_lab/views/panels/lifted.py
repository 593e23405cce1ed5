"""The bias trick in 3-D. It is projected with numpy, because OpenGL is blank off screen."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_core.numerics.arrays import Floats
from perceptron_core.numerics.geometry import angle_between, with_length
from perceptron_core.numerics.writing import short_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.scene.lifted import Lift, arc, camera, lifted

from ...graphics.sketch import Sketch
from ...graphics.theme import class_role
from ...state.session import Session
from ..widgets import RunPicture

_CAPTION = 92
_KEY_TURNS = {
    int(Qt.Key.Key_A): (-12, 0),
    int(Qt.Key.Key_D): (12, 0),
    int(Qt.Key.Key_Up): (0, -12),
    int(Qt.Key.Key_Down): (0, 12),
}


class LiftedPanel(RunPicture):
    def __init__(self, session: Session) -> None:
        name = "Lifted view. Drag to turn it, or press A, D, Up and Down"
        super().__init__(
            session, name, "Use a straight line", kernel="linear", polynomial=1, threshold=0
        )
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.turn, self.tilt = -0.45, 0.42
        self._grabbed = QPointF()

    def obstacle(self, run: Run) -> tuple[str, bool]:
        if run.data.features > 2:
            return "The lifted view has room for two features and x₀.", False
        if not run.space.is_binary:
            return "The lifted view shows one w, for two classes.", False
        if run.settings.threshold:
            return "With a fixed threshold the plane does not pass through the origin.", True
        return "" if run.is_straight else "A curve's space has too many dimensions to draw.", True

    def draw_snapshot(self, sketch: Sketch, rect: QRectF, snapshot: Snapshot) -> None:
        run, theme, frame = snapshot.run, sketch.theme, self.session.frame
        lift, now = Lift(run), snapshot.part_way(frame.sweep)
        assert now
        room = rect.adjusted(0, 0, 0, -_CAPTION)
        zoom = min(room.width() / 2.8, room.height() / 2.9) / lift.reach
        lens = camera(self.turn, self.tilt) * [zoom, -zoom]
        origin = np.array([room.center().x(), room.center().y()])

        named: list[Floats] = []

        def seen(vectors: Floats) -> Floats:
            pixels: Floats = origin + vectors @ lens
            return pixels

        def arrow(vector: Floats, role: str, name: str, width: float = 2.5) -> None:
            if vector.any():
                tip = seen(vector)
                sketch.arrow(origin, tip, role, width)
                place = tip + with_length(tip - origin, 15)
                while any((abs(place - other) < (28, 17)).all() for other in named):
                    place = place + np.array([6 if tip[0] >= origin[0] else -6, 0])
                named.append(place)
                sketch.label(place, f"«{role}|{name}»", 14, inside=room, backed=True)

        w = lifted(now.weights)
        for axis, name in zip(np.eye(3), ("x₀", "x₁", "x₂"), strict=True):
            ends = seen(
                np.outer([-0.5 if axis[0] else -1, 1], axis)
                * lift.reach
                * (0.9 if axis[0] else 1.15)
            )
            sketch.line(ends, theme.pen("axis"))
            sketch.label(
                ends[1] + with_length(ends[1] - origin, 10), f"«quiet|{name}»", 12, inside=room
            )
        sketch.area(seen(lift.sheet), "axis", 0.08, theme.pen("axis"))
        if w.any():
            for label in (1, -1):
                sketch.area(seen(lift.side(w, label)), class_role(label), 0.14)
            sketch.area(seen(lift.hyperplane(w)), "before", 0.18, theme.pen("before"))
            sketch.line(seen(lift.cut(w)), theme.pen("after", 2.4))
        sketch.markers(
            seen(lift.points), run.data.labels[lift.rows], 5 if len(lift.rows) < 60 else 3
        )
        sketch.circle(origin, 2.5, None, "ink")

        length, signed = 0.85 * lift.reach, snapshot.signed_point
        if snapshot.step and snapshot.step.weights_before is not None and signed is not None:
            z, before = lifted(signed), lifted(snapshot.step.weights_before)
            sketch.line(
                seen(np.array([z, z * (snapshot.step.label or 1)])), theme.pen("step", 1, 0.6, True)
            )
            arrow(with_length(before, 0.8 * length), "before", f"w_{{{snapshot.t - 1}}}", 1.6)
            arrow(z, "step", "y·x", 2)
            if w.any():
                sketch.line(seen(arc(w, z, 0.2 * length)), theme.pen("step", 1.5))
        if run.w_f is not None:
            arrow(with_length(lifted(run.w_f), length), "margin", "w_f")
            if w.any():
                sketch.line(seen(arc(w, lifted(run.w_f), 0.45 * length)), theme.pen("margin", 1.5))
        arrow(with_length(w, length), "after", f"w_{{{snapshot.t}}}", 3)
        inside = rect.adjusted(8, 0, -8, -6)
        sketch.label(
            (rect.left(), rect.bottom()), "\n".join(_caption(snapshot)), 12, (0, 1), inside
        )

    def _turn_by(self, right: float, down: float) -> None:
        self.turn -= right / 120
        self.tilt = max(-math.pi / 2, min(math.pi / 2, self.tilt + down / 120))
        self.update()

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


def _caption(snapshot: Snapshot) -> list[str]:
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
        "origin cuts it in the line. Each w shows its direction only. Drag to turn.»"
    )
    return lines
