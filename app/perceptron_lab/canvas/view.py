"""The canvas on screen: clicks, drags and the wheel."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent

from perceptron_core.arrays import Floats
from perceptron_core.decimals import short_text, vector_text
from perceptron_core.showing.moment import errors_are_quick
from perceptron_core.showing.scenery import Box, probe

from ..drawing import Sketch
from ..state.editor import Editor
from ..state.session import Session
from ..widgets import Picture
from .painter import CanvasPainter, fitted_box, flat_points, is_projected, viewport
from .viewport import Viewport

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
    view: Viewport
    label: int
    point: int | None
    has_moved: bool = False


def _position(event: QMouseEvent | QWheelEvent) -> Floats:
    return np.array([event.position().x(), event.position().y()])


class Canvas(Picture):
    def __init__(self, session: Session, editor: Editor) -> None:
        super().__init__(session, "Canvas")
        self.setAccessibleDescription(HINT + " The Points panel does the same by keyboard.")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(300, 90)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self._editor, self._painter = editor, CanvasPainter()
        self._box: Box | None = None
        self._fitted_for: object = None
        self._gesture: _Gesture | None = None
        self._pointer: Floats | None = None
        session.document.opened.connect(self.fit)
        session.document.changed.connect(self._drop_ended_gesture)

    @property
    def box(self) -> Box:
        """The view is fitted again when its axes come to mean something else, never on an edit."""
        frame, look = self.session.frame, self.session.look
        settings = frame.stage.lab.settings
        meaning: object = (
            look.axes,
            frame.stage.lab.data.features,
            settings.scale,
            settings.standardize,
        )
        if is_projected(frame.stage, look):
            meaning = frame.results and frame.results.scenery
        if self._box is None or meaning != self._fitted_for:
            self._box, self._fitted_for = fitted_box(frame, look), meaning
        return self._box

    @property
    def viewport(self) -> Viewport:
        return viewport(self.session.frame.stage, self.session.look, self.box, QRectF(self.rect()))

    def fit(self) -> None:
        self.show_box(None)

    def _drop_ended_gesture(self) -> None:
        if not self._editor.is_in_gesture:
            self._gesture = None

    def zoom(self, factor: float, at: Floats | None = None) -> None:
        self.show_box(self.viewport.zoomed(factor, at))

    def show_box(self, box: Box | None) -> None:
        self._box = box
        self.update()

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        frame, look, view = self.session.frame, self.session.look, self.viewport
        self._painter.paint(sketch, view, frame, look)
        if not len(frame.stage.points):
            centre = (rect.center().x(), rect.top() + 0.2 * rect.height())
            sketch.label(centre, HINT, 15, inside=rect, boxed=True)
        if look.selected is not None and not is_projected(frame.stage, look):
            place = view.to_screen(flat_points(frame.stage, look)[look.selected])
            sketch.circle(place, 14 * sketch.scale, sketch.theme.pen("ink", 1.5, dashed=True))
        if text := self.readout():
            corner = (rect.left(), rect.top() + 26 * sketch.scale)
            sketch.label(corner, text, 11.5, (0, 0), rect.adjusted(30, 0, 0, 0), boxed=True)

    def readout(self) -> str:
        """What the current w makes of the place under the pointer."""
        frame, gesture, view, pointer = (
            self.session.frame,
            self._gesture,
            self.viewport,
            self._pointer,
        )
        data = frame.stage.lab.data
        if pointer is None or data.features > 2:
            return ""
        index = gesture.point if gesture else self._editor.pointed_at
        if index is None or index >= len(data):
            raw, name = self._editor.raw_point(view.to_plane(pointer), self._step(view)), ""
        else:
            raw, name = data.points[index], f"row {data.row_number(index):,}: "
        text = name + vector_text(raw, write=lambda value: short_text(value, 10))
        if frame.moment and (frame.moment.run.linear or errors_are_quick(frame.moment.run)):
            point = frame.stage.transform.apply(raw)
            score, label, distance = probe(
                frame.moment.after, point, frame.stage.lab.settings.sign_of_zero
            )
            sign = "+1" if label > 0 else "−1"
            text += f"«quiet|  score» {short_text(score)}«quiet|  predicted» {sign}"
            if distance is not None:
                text += f"«quiet|  distance» {short_text(distance, 3)}"
        return text

    def _step(self, view: Viewport) -> float:
        return view.grid()[0] if self._editor.snaps else view.click_step

    def _point_at(self, pixel: Floats) -> int | None:
        frame, look = self.session.frame, self.session.look
        if is_projected(frame.stage, look):
            return None
        view, points = self.viewport, flat_points(frame.stage, look)
        reach, (x, _) = _REACH * look.theme.scale, view.to_plane(pixel)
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
        at = _position(event)
        picks = event.button() == Qt.MouseButton.LeftButton and not (
            is_negative or self._editor.brushes
        )
        label = -1 if is_negative else self._editor.label
        point = self._point_at(at) if picks else None
        self._gesture = _Gesture(event.button(), at, at, self.viewport, label, point)
        self._editor.begin()
        self.session.set_look(selected=point)
        if self._is_brushing(self._gesture):
            self._spray(self._gesture)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._pointer = _position(event)
        gesture = self._gesture
        self.update()
        if not gesture:
            self._editor.pointed_at = self._point_at(at)
            is_on_point = self._editor.pointed_at is not None
            self.setCursor(
                Qt.CursorShape.OpenHandCursor if is_on_point else Qt.CursorShape.CrossCursor
            )
            return
        gesture.has_moved |= bool(np.hypot(*(at - gesture.start)) > _WOBBLE)
        if self._is_brushing(gesture):
            if np.hypot(*(at - gesture.last)) > _BRUSH_PITCH:
                gesture.last = at
                self._spray(gesture)
        elif gesture.has_moved and gesture.point is not None:
            self._editor.drag(gesture.point, gesture.view.to_plane(at), self._step(gesture.view))
        elif gesture.has_moved:
            self.show_box(gesture.view.panned(at - gesture.start))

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
            self._editor.add(
                gesture.view.to_plane(gesture.start[None]), self._step(gesture.view), gesture.label
            )
        if gesture.has_moved:
            self.session.set_look(selected=None)
        self._editor.finish("Add points" if gesture.point is None else "Move point")
        self._editor.pointed_at = self._point_at(_position(event))

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._gesture:
            self.zoom(1.0015 ** max(-600, min(600, event.angleDelta().y())), _position(event))

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = self._editor.pointed_at = None
        self.update()

    def _is_brushing(self, gesture: _Gesture) -> bool:
        return self._editor.brushes and gesture.button != Qt.MouseButton.MiddleButton

    def _spray(self, gesture: _Gesture) -> None:
        view = gesture.view
        centre, radius = view.to_plane(gesture.last), _BRUSH_RADIUS / view.zoom[0]
        step = self._step(view) / (1 if self._editor.snaps else 10)
        self._editor.spray(centre, radius, step, gesture.label)
