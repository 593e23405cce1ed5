"""The canvas on screen: clicks, drags and the wheel."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import foot, round_step, snap
from perceptron_core.geometry.plane import line_in_plane
from perceptron_core.teaching.questions.table import Asked
from perceptron_core.teaching.steering import can_drag_start, can_pick, with_line_through

from ...graphics.items import Symbol
from ...graphics.room import at_edges
from ...graphics.scene_items import Rank, SceneItems
from ...graphics.scene_view import position
from ...state.editor import Editor
from ...state.quiz import Quiz
from ...state.session import Session
from .readout import readout
from .scene import CanvasScene, Grips, fitted_box, flat_points, is_projected

HINT = "Click to add a +1 point. Right-click to add a −1 point. Then press Space."
_WOBBLE = 8
_REACH = 11
_BRUSH_RADIUS = 26
_BRUSH_PITCH = 12
_HINTS = {
    "tip": "Drag w's tip to set the start.",
    "line": "Drag the line to set the start.",
    "guess": "Drag to where the new w's tip will be.",
}


@dataclass
class _Gesture:
    button: Qt.MouseButton
    start: Floats
    last: Floats
    label: int
    point: int | None
    grips: Grips | None
    has_moved: bool = False


class Canvas(CanvasScene):
    def __init__(self, session: Session, editor: Editor, quiz: Quiz) -> None:
        super().__init__()
        self.session, self._editor, self._quiz = session, editor, quiz
        self.setAccessibleName("Canvas")
        self.setAccessibleDescription(HINT + " The Points panel does the same by keyboard.")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(300, 90)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        # Nearly every frame moves the half-planes, so finding what has changed would not pay.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)
        self._fitted_for: object = ()
        self._gesture: _Gesture | None = None
        self._pointer: Floats | None = None
        self._grip = ""
        session.document.opened.connect(self._refit)
        session.document.changed.connect(self._drop_ended_gesture)
        for signal in (session.document.changed, session.playback.moved):
            signal.connect(self._release_scale)
        session.point_typed.connect(self._bring_into_view)
        session.frame_changed.connect(self.redraw)
        session.view_changed.connect(self.redraw)

    def fit(self) -> None:
        self.session.box = None
        self._refit()

    def _refit(self) -> None:
        self._fitted_for = ()
        self.redraw()

    def on_moved(self) -> None:
        self.session.box = self.box

    def _bring_into_view(self, index: int) -> None:
        place = flat_points(self.session.frame.shown, self.session.view)[index]
        if not self.parts.rect.contains(*self.parts.to_screen(place)):
            self.fit()

    def redraw(self) -> None:
        """The view is fitted again when its axes come to mean something else, never on an edit."""
        frame, options = self.session.frame, self.session.view
        if not self.isVisible():
            return
        lab, projected = frame.shown.lab, is_projected(frame.shown, options)
        meaning: object = (
            options.axes,
            lab.data.features,
            lab.settings.scale,
            lab.settings.standardize,
        )
        if projected:
            meaning = frame.results and frame.results.geometry
        if meaning != self._fitted_for:
            if self._fitted_for not in ((), None):  # else a saved box is waiting to be shown
                self.session.box = None
            self._fitted_for = meaning
            self.show_box(self.session.box or fitted_box(frame, options), same_scale=not projected)
        self.show_frame(frame, options)

    def _drop_ended_gesture(self) -> None:
        if not self._editor.is_in_gesture:
            self._gesture = None

    def add_to_frame(self, parts: SceneItems) -> None:
        shown, options, rect = self.session.frame.shown, self.session.view, parts.rect
        if not len(shown.points):
            centre = (rect.center().x(), 0.2 * rect.height())
            parts.label("hint", centre, HINT, 15, inside=rect, backing="card")
        if options.selected is not None and not is_projected(shown, options):
            place = flat_points(shown, options)[options.selected : options.selected + 1]
            parts.marks("selected", place, Symbol(14, "", "ink", 1.5, is_dashed=True))
        if grips := self._usable_grips():
            is_in_reach = self._grip == "tip" or not (grips.line.slope or self.session.t)
            if is_in_reach or options.asks is Asked.WEIGHTS:
                parts.marks("grip", grips.tip[None], Symbol(7, "ink", "ink", 1.2, opacity=0.12))
        if text := self.readout():
            parts.floating("readout", text, at_edges(self.inner, True), 11.5, "card", Rank.NOTE)

    def readout(self) -> str:
        frame, gesture, pointer = self.session.frame, self._gesture, self._pointer
        data, asks = frame.shown.lab.data, self.session.view.asks
        if pointer is None or data.features > 2:
            return ""
        index = gesture.point if gesture else self._editor.pointed_at
        if index is None or index >= len(data):
            index, raw = None, self._editor.raw_point(self.parts.to_plane(pointer), self._step())
        else:
            raw = data.points[index]
        text, hint = readout(frame, raw, index, tells_scores=asks is not Asked.ROW), ""
        if self._grip in _HINTS and not gesture:
            hint = _HINTS[self._grip]
        elif index is not None and frame.snapshot and can_pick(frame.snapshot, index):
            hint = "Click to make it the next update." * (not (asks or gesture))
        return text + f"\n«quiet|{hint}»" * bool(hint)

    def _usable_grips(self) -> Grips | None:
        results, is_asked = self.session.results, self.session.view.asks is Asked.WEIGHTS
        return self.grips if results and (is_asked or can_drag_start(results.run)) else None

    def _grip_at(self, pixel: Floats) -> str:
        """What a drag from here would move, where there is no point."""
        if not (grips := self._usable_grips()):
            return ""
        if self.session.view.asks is Asked.WEIGHTS:
            return "guess"
        parts, reach = self.parts, _REACH * self.session.view.theme.scale
        if np.hypot(*(parts.to_screen(grips.tip) - pixel)) <= reach:
            return "tip"
        if not grips.line.slope:
            return ""
        nearest = foot(line_in_plane(grips.line), parts.to_plane(pixel))
        return "line" if np.hypot(*(parts.to_screen(nearest) - pixel)) <= reach / 2 else ""

    def _pull(self, grips: Grips, pixel: Floats) -> None:
        place, lab = self.parts.to_plane(pixel), self.session.document.lab
        features, weights = lab.data.features, grips.line.weights
        normal = snap((place - grips.anchor) / grips.scale, round_step(self._step() / grips.scale))
        if self._grip == "guess":
            self.session.set_view(guess=tuple(normal.tolist()))
            return
        self.session.set_view(arrow_scale=grips.scale)
        if self._grip == "tip":
            self._editor.drag_start(np.append(weights[0], normal[:features]))
        else:
            step = self._step()
            self._editor.drag_start(
                with_line_through(weights, place[:features], step, grips.line.conventions)
            )

    def _step(self) -> float:
        return self.grid_step if self._editor.snaps else self.click_step

    def _point_at(self, pixel: Floats) -> int | None:
        frame, options = self.session.frame, self.session.view
        if is_projected(frame.shown, options):
            return None
        view, points = self.parts, flat_points(frame.shown, options)
        reach, (x, _) = _REACH * options.theme.scale, view.to_plane(pixel)
        half = reach / view.zoom[0]
        near = np.flatnonzero((points[:, 0] > x - half) & (points[:, 0] < x + half))[::-1]
        distances = np.hypot(*(view.to_screen(points[near]) - pixel).T)
        return int(near[distances.argmin()]) if len(near) and distances.min() <= reach else None

    def _target_at(self, pixel: Floats) -> tuple[int | None, str]:
        """The point there, or else the grip. A guess may be dragged from anywhere."""
        point, grip = self._point_at(pixel), self._grip_at(pixel)
        return (None, grip) if point is None or grip == "guess" else (point, "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (
            self._gesture
            and event.buttons() & self._gesture.button
            and event.button() != self._gesture.button
        ):
            return
        self._editor.finish("Edit points")
        is_negative = event.button() == Qt.MouseButton.RightButton or bool(
            event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        )
        at = position(event)
        picks = event.button() == Qt.MouseButton.LeftButton and not (
            is_negative or self._editor.brushes
        )
        label = -1 if is_negative else self._editor.label
        point, self._grip = self._target_at(at) if picks else (None, "")
        self._gesture = _Gesture(event.button(), at, at, label, point, self.grips)
        self._editor.begin()
        self.session.set_view(selected=point)
        if self._is_brushing(self._gesture):
            self._spray(self._gesture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._pointer = position(event)
        gesture = self._gesture
        if not gesture:
            self._editor.pointed_at, self._grip = self._target_at(at)
            can_hold = self._editor.pointed_at is not None or self._grip in ("tip", "line")
            self.viewport().setCursor(
                Qt.CursorShape.OpenHandCursor if can_hold else Qt.CursorShape.CrossCursor
            )
            self.redraw()
            return
        gesture.has_moved |= bool(np.hypot(*(at - gesture.start)) > _WOBBLE)
        if self._is_brushing(gesture):
            if np.hypot(*(at - gesture.last)) > _BRUSH_PITCH:
                gesture.last = at
                self._spray(gesture)
        elif gesture.has_moved and self._grip and gesture.grips:
            self._pull(gesture.grips, at)
        elif gesture.has_moved and gesture.point is not None:
            self._editor.drag(gesture.point, self.parts.to_plane(at), self._step())
        elif gesture.has_moved:
            moved, gesture.last = at - gesture.last, at
            self.pan(moved)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture = self._gesture
        if not gesture or event.button() != gesture.button:
            return
        self._gesture = None
        is_click = not (gesture.has_moved or gesture.button == Qt.MouseButton.MiddleButton)
        if self._grip == "guess" and gesture.grips:
            self._pull(gesture.grips, position(event))
            features = self.session.document.lab.data.features
            self._quiz.answer_with_arrow(np.array(self.session.view.guess)[:features])
        elif is_click and gesture.point is None and self.session.view.asks is Asked.ROW:
            self.session.noted.emit("Click on a point to answer. To add points, press H first.")
        elif is_click and gesture.point is None and not self._is_brushing(gesture):
            self._editor.add(self.parts.to_plane(gesture.start[None]), self._step(), gesture.label)
        if gesture.has_moved:
            self.session.set_view(selected=None)
        deed = "Add points" if is_click or not self._grip else "Set the start"
        held = self.session.view.arrow_scale if deed == "Set the start" else None
        self._editor.finish(deed if gesture.point is None else "Move point")
        self.session.set_view(arrow_scale=held)
        if is_click and gesture.point is not None:
            self._click_point(gesture.point)
        self._editor.pointed_at, self._grip = self._target_at(position(event))

    def _release_scale(self) -> None:
        """A dropped arrow stays where the hand left it, until the run moves on."""
        if self.session.view.arrow_scale and not self._gesture:
            self.session.set_view(arrow_scale=None)

    def _click_point(self, index: int) -> None:
        if self.session.view.asks is Asked.ROW:
            self._quiz.answer(str(self.session.document.lab.data.row_number(index)))
        else:
            self._editor.pick(index)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            QGraphicsView.wheelEvent(self, event)  # the view box zooms about the pointer

    def viewportEvent(self, event: QEvent) -> bool:
        """A pinch on a trackpad."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if not (isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch):
            return bool(super().viewportEvent(event))
        if not self._gesture:
            self.zoom(math.exp(event.value()), position(event))
        return True

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = self._editor.pointed_at = None
        self._grip = self._grip if self._gesture else ""
        self.redraw()

    def _is_brushing(self, gesture: _Gesture) -> bool:
        return self._editor.brushes and gesture.button != Qt.MouseButton.MiddleButton

    def _spray(self, gesture: _Gesture) -> None:
        view = self.parts
        centre, radius = view.to_plane(gesture.last), _BRUSH_RADIUS / view.zoom[0]
        step = self._step() / (1 if self._editor.snaps else 10)
        self._editor.spray(centre, radius, step, gesture.label)
