"""The canvas on screen: clicks, drags and the wheel."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from perceptron_core.base.marks import unmarked
from perceptron_core.numerics.arrays import Floats
from perceptron_core.numerics.writing import short_text, vector_text
from perceptron_core.runs.snapshot import errors_are_quick
from perceptron_core.scene.plane import probe
from perceptron_core.spaces.hypothesis import Several

from ...graphics.items import Symbol
from ...graphics.scene_items import SceneItems, Z
from ...graphics.scene_view import position
from ...state.editor import Editor
from ...state.session import Session
from .scene import CanvasScene, fitted_box, flat_points, is_projected

HINT = "Click to add a +1 point. Right-click to add a −1 point. Then press Space."
_WOBBLE = 8
_REACH = 11
_BRUSH_RADIUS = 26
_BRUSH_PITCH = 12


@dataclass
class _Gesture:
    button: Qt.MouseButton
    start: Floats
    last: Floats
    label: int
    point: int | None
    has_moved: bool = False


class Canvas(CanvasScene):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__()
        self.session, self._editor = session, editor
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
        session.document.opened.connect(self.fit)
        session.document.changed.connect(self._drop_ended_gesture)
        session.point_typed.connect(self._bring_into_view)
        session.frame_changed.connect(self.redraw)
        session.view_changed.connect(self.redraw)

    def fit(self) -> None:
        self._fitted_for = ()
        self.redraw()

    def _bring_into_view(self, index: int) -> None:
        place = flat_points(self.session.frame.shown, self.session.view)[index]
        if not self.parts.rect.contains(*self.parts.to_screen(place)):
            self.fit()

    def redraw(self) -> None:
        """The view is fitted again when its axes come to mean something else, never on an edit."""
        frame, options = self.session.frame, self.session.view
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
            self._fitted_for = meaning
            self.show_box(fitted_box(frame, options), same_scale=not projected)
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
        if text := self.readout():
            corner, inside = (0, 26 * parts.theme.scale), rect.adjusted(30, 0, 0, 0)
            parts.label("readout", corner, text, 11.5, (0, 0), inside, "card", Z.NOTE)

    def readout(self) -> str:
        """What the current w makes of the place under the pointer."""
        frame, gesture, pointer = self.session.frame, self._gesture, self._pointer
        data = frame.shown.lab.data
        if pointer is None or data.features > 2:
            return ""
        index = gesture.point if gesture else self._editor.pointed_at
        if index is None or index >= len(data):
            raw, name = self._editor.raw_point(self.parts.to_plane(pointer), self._step()), ""
        else:
            raw, name = data.points[index], f"row {data.row_number(index):,}: "
        text = name + vector_text(raw, write=lambda value: short_text(value, 10))
        if frame.snapshot and isinstance(several := frame.snapshot.after, Several):
            space, point = frame.snapshot.run.space, frame.shown.transform.apply(raw)[None]
            text += (
                f"«quiet|  scores» {vector_text(several.scores(point)[0], 10)}«quiet|  predicted» "
            )
            text += unmarked(space.label_text(int(space.predictions(several, point)[0])))
        elif frame.snapshot and (frame.snapshot.run.linear or errors_are_quick(frame.snapshot.run)):
            point = frame.shown.transform.apply(raw)
            score, label, distance = probe(
                frame.snapshot.after, point, frame.snapshot.run.space.conventions.sign_of_zero
            )
            sign = "+1" if label > 0 else "−1"
            text += f"«quiet|  score» {short_text(score)}«quiet|  predicted» {sign}"
            if distance is not None:
                text += f"«quiet|  distance» {short_text(distance, 3)}"
        return text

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
        point = self._point_at(at) if picks else None
        self._gesture = _Gesture(event.button(), at, at, label, point)
        self._editor.begin()
        self.session.set_view(selected=point)
        if self._is_brushing(self._gesture):
            self._spray(self._gesture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._pointer = position(event)
        gesture = self._gesture
        if not gesture:
            self._editor.pointed_at = self._point_at(at)
            is_on_point = self._editor.pointed_at is not None
            self.viewport().setCursor(
                Qt.CursorShape.OpenHandCursor if is_on_point else Qt.CursorShape.CrossCursor
            )
            self.redraw()
            return
        gesture.has_moved |= bool(np.hypot(*(at - gesture.start)) > _WOBBLE)
        if self._is_brushing(gesture):
            if np.hypot(*(at - gesture.last)) > _BRUSH_PITCH:
                gesture.last = at
                self._spray(gesture)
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
        is_click = not gesture.has_moved and gesture.point is None
        if (
            is_click
            and gesture.button != Qt.MouseButton.MiddleButton
            and not self._is_brushing(gesture)
        ):
            self._editor.add(self.parts.to_plane(gesture.start[None]), self._step(), gesture.label)
        if gesture.has_moved:
            self.session.set_view(selected=None)
        self._editor.finish("Add points" if gesture.point is None else "Move point")
        self._editor.pointed_at = self._point_at(position(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            QGraphicsView.wheelEvent(self, event)  # the view box zooms about the pointer

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = self._editor.pointed_at = None
        self.redraw()

    def _is_brushing(self, gesture: _Gesture) -> bool:
        return self._editor.brushes and gesture.button != Qt.MouseButton.MiddleButton

    def _spray(self, gesture: _Gesture) -> None:
        view = self.parts
        centre, radius = view.to_plane(gesture.last), _BRUSH_RADIUS / view.zoom[0]
        step = self._step() / (1 if self._editor.snaps else 10)
        self._editor.spray(centre, radius, step, gesture.label)
