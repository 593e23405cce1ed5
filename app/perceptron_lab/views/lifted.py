"""A 3-D view of the constant coordinate x₀, or of an extra feature of a kernel.

The projection is done with numpy, because OpenGL draws nothing off screen.
"""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_core.base.language import N_, _
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import angle_between, with_length
from perceptron_core.exact.writing import short_text
from perceptron_core.explain.beats import Beat
from perceptron_core.explain.narration import name_of_w
from perceptron_core.geometry.lifted import Lift, arc, camera, lifted
from perceptron_core.runs.moment import Overlay
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.items import Symbol
from ..graphics.room import around
from ..graphics.scene_items import SceneItems, Z
from ..graphics.shapes import closed, fitted
from ..graphics.theme import class_role
from ..state.frame import Frame
from ..state.model import Model
from .markers import show_markers
from .rise import show_rise
from .view import Obstacle, View

_PIXELS_PER_RADIAN = 120
_RIM = 14
_CHOSEN = Symbol(12, "step", "step", 1.5, opacity=0.22)
_WIDE = 600  # pixels. In a wider view, the caption needs one line fewer
_KEY_TURNS = {
    int(Qt.Key.Key_A): (-12, 0),
    int(Qt.Key.Key_D): (12, 0),
    int(Qt.Key.Key_Up): (0, -12),
    int(Qt.Key.Key_Down): (0, 12),
}


class Lifted(View):
    """A 3-D view of the points with one more coordinate, which the user can rotate."""

    title = N_("Lifted view")
    about = N_(
        "The points with one more coordinate, and the boundary as a plane. Drag to rotate the "
        "view, or press A, D, Up and Down."
    )

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if run.data.features > 2:
            return Obstacle(_("The lifted view needs data with at most two features."))
        if not run.space.is_binary:
            return Obstacle(_("The lifted view can be shown only for two classes."))
        if run.space.conventions.threshold and run.is_straight:
            reason = _("With a fixed threshold, the plane does not pass through the origin.")
            return Obstacle(reason, _("Learn the bias"), {"threshold": 0})
        return None

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        if snapshot.run.is_straight:
            return [_caption(snapshot, frame)]
        return super().in_words(snapshot, frame)

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        more_lines = 0 if self.width() > _WIDE * self.theme.scale else 1
        if snapshot.run.is_straight:
            area = self.caption(_caption(snapshot, frame), 3 + more_lines)
            _Sheet(self.board, area, snapshot, frame).show()
        else:
            show_rise(self, snapshot, frame, 2 + more_lines)

    # In the window.

    def follow(self, model: Model) -> None:
        super().follow(model)
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._grabbed = QPointF()

    def _turn_by(self, right: float, down: float) -> None:
        turn, tilt = self.session.shown.camera
        tilt = max(-math.pi / 2, min(math.pi / 2, tilt + down / _PIXELS_PER_RADIAN))
        self.session.show(camera=(turn - right / _PIXELS_PER_RADIAN, tilt))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grabbed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            moved = event.position() - self._grabbed
            self._grabbed = event.position()
            self._turn_by(moved.x(), moved.y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _KEY_TURNS:
            self._turn_by(*_KEY_TURNS[event.key()])
        else:
            super().keyPressEvent(event)


class _Sheet:
    """The drawing of one frame: the points in the plane of constant x₀, and the hyperplane."""

    def __init__(self, board: SceneItems, area: QRectF, snapshot: Snapshot, frame: Frame) -> None:
        self._board = board
        self._snapshot = snapshot
        self._frame = frame
        self._lift = Lift(snapshot.run)
        self._length = 0.85 * self._lift.reach
        """The length at which each w is drawn."""
        lens = camera(*frame.shown.camera)
        # Fit everything that any step may draw, so that the picture does not move.
        ends = np.vstack([self._lift.sheet, self._lift.points, -self._lift.points]) @ lens
        ends = np.vstack([ends, [[-self._length] * 2, [self._length] * 2]])
        self._origin, zoom = fitted(ends, area, _RIM * board.theme.scale)
        self._lens = lens * [zoom, -zoom]
        self._names: list[tuple[str, Floats]] = []

    def _seen(self, vectors: Floats) -> Floats:
        return np.asarray(self._origin + vectors @ self._lens)

    def show(self) -> None:
        now = self._snapshot.part_way(self._frame.sweep)
        assert now
        w = lifted(now.weights)
        self._show_points()
        if w.any():
            self._show_plane(w)
        self._show_w_f(w)
        self._show_step(w)
        name = name_of_w(self._snapshot.run) if self._frame.sweep == 1 else ""
        self._arrow(with_length(w, self._length), "after", name, 3)
        gap = 5 * self._board.theme.scale
        for name, tip in reversed(self._names):  # the last one drawn is labelled first
            self._board.floating(name, name, around(tip, gap, tip - self._origin, 4), 14)

    def _arrow(self, vector: Floats, role: str, name: str, width: float) -> None:
        if vector.any():
            tip = self._seen(vector)
            self._board.arrow(f"arrow {role}", self._origin, tip, role, width, lift=width / 10)
            if name:
                self._names.append((f"«{role}|{name}»", tip))

    def _show_points(self) -> None:
        board = self._board
        lift = self._lift
        run = self._snapshot.run
        pen = board.theme.pen("axis")
        axes = {
            name: self._seen(np.outer([-0.5, 0.9] if axis[0] else [-1.15, 1.15], axis) * lift.reach)
            for name, axis in zip(("x₀", "x₁", "x₂"), np.eye(3), strict=True)
        }
        points = self._seen(lift.points)
        size = 5 if len(points) < 60 else 3
        with board.still("sheet", (run, self._lens.tobytes(), *self._origin)) as is_needed:
            if is_needed:
                for name, ends in axes.items():
                    board.curve(f"axis {name}", ends, pen, Z.GUIDE)
                board.area("sheet", self._seen(lift.sheet), "axis", 0.08, Z.GUIDE)
                board.curve("sheet's edge", closed(self._seen(lift.sheet)), pen, Z.GUIDE)
                show_markers(board, "points", points, run.data.labels[lift.rows], size, z=Z.LINE)
        board.room.avoid(points, (size + 1) * board.theme.scale)
        board.dot("origin", self._origin, 2.5, "ink")
        self._names += [(f"«quiet|{name}»", ends[1]) for name, ends in axes.items()]

    def _show_plane(self, w: Floats) -> None:
        board = self._board
        for label in (1, -1):
            side = self._seen(self._lift.side(w, label))
            board.area(f"side {label:+}", side, class_role(label), 0.14)
        plane = self._seen(self._lift.hyperplane(w))
        board.area("plane", plane, "before", 0.18, Z.POINTS)
        board.stroke("plane's edge", closed(plane), board.theme.pen("before"), Z.POINTS)
        board.stroke("cut", self._seen(self._lift.cut(w)), board.theme.pen("after", 2.4), Z.OVERLAY)

    def _show_w_f(self, w: Floats) -> None:
        w_f = self._snapshot.run.w_f
        if w_f is None or Overlay.MARGIN not in self._frame.shown.overlays:
            return
        self._arrow(with_length(lifted(w_f), self._length), "margin", "w_f", 2.5)
        if w.any():
            bow = self._seen(arc(w, lifted(w_f), 0.45 * self._length))
            self._board.stroke("θ", bow, self._board.theme.pen("margin", 1.5), Z.ARROW)

    def _show_step(self, w: Floats) -> None:
        step = self._snapshot.step
        if not step or step.weights_before is None or step.x is None:
            return
        board = self._board
        x = lifted(step.x) * self._frame.progress(Beat.POINT)
        flip = self._frame.progress(Beat.FLIP)
        signed = x * (1 - flip + flip * (step.label or 1))
        dashed = board.theme.pen("step", 1, 0.6, dashed=True)
        board.stroke("flip", self._seen(np.array([signed, x])), dashed, Z.ARROW)
        board.marks("chosen", self._seen(lifted(step.x)[None]), _CHOSEN)
        before = with_length(lifted(step.weights_before), 0.8 * self._length)
        self._arrow(before, "before", "w_{t−1}", 1.6)
        self._arrow(signed, "step", "y·x" if flip > 0.5 else "x", 2)
        if w.any() and signed.any() and self._frame.progress(Beat.CHECK):
            bow = self._seen(arc(w, signed, 0.2 * self._length))
            board.stroke("angle", bow, board.theme.pen("step", 1.5), Z.ARROW)


def _degrees(first: Floats | None, second: Floats | None) -> str:
    angle = None if first is None or second is None else angle_between(first, second)
    return _("none") if angle is None else f"{angle:.1f}°"


def _caption(snapshot: Snapshot, frame: Frame) -> str:
    run = snapshot.run
    step = snapshot.step
    lines = []
    if step and snapshot.signed_point is not None:
        before = _degrees(step.weights_before, snapshot.signed_point)
        after = _degrees(step.weights_after, snapshot.signed_point)
        sentence = _("«step|Angle between w and y·x:» {before} before, {after} after")
        lines.append(sentence.format(before=before, after=after))
    if step and run.w_f is not None and Overlay.MARGIN in frame.shown.overlays:
        sentence = _("«margin|Angle θ between w and w_f:» {angle}")
        lines.append(sentence.format(angle=_degrees(step.weights_after, run.w_f)))
    sentence = _(
        "The points lie in the plane x₀ = {x0}. The grey plane through the origin meets "
        "it at the boundary. Only the direction of w is shown."
    )
    lines.append(f"«quiet|{sentence.format(x0=short_text(run.settings.x0))}»")
    return "\n".join(lines)
