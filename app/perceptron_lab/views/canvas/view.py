"""The canvas: the points, the decision boundary and w."""

import math
from contextlib import suppress

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QNativeGestureEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QGraphicsView

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _, ngettext
from perceptron_core.base.phrases import as_sentences, listing
from perceptron_core.exact.writing import number_text, vector_text
from perceptron_core.geometry.plane import widened_for
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.learning.spaces.classes import ClassRule
from perceptron_core.learning.spaces.hypothesis import Linear
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.plane import Plane
from ...graphics.scene_view import position
from ...graphics.shapes import within
from ...state.frame import Frame
from ...state.model import Model
from ..view import View
from .drawing import PlaneDrawing
from .legend import class_text, show_strip, strip_height
from .marks import shows_rings
from .mouse import MouseHandler
from .projection import show_projection

_ZOOM_PER_WHEEL_UNIT = 0.0015  # one notch is 120 units
_MOST_READ_OUT = 12
_POINT_MARGIN = 24  # pixels


class Canvas(View):
    """The points in the plane, with the boundary and w."""

    title = N_("Canvas")
    about = N_(
        "The points, the boundary and w. Click to add a point, or type it in the Points panel."
    )
    figure_size = QSize(800, 620)
    roomy_size = None
    height_on_a_phone = 320

    def __init__(self) -> None:
        super().__init__()
        self.plane = Plane()
        self.add_layer(self.plane)
        self.parts = self.plane.parts
        self.plane_drawing = PlaneDrawing(self.parts)
        self.notes: list[str] = []

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        data = frame.lab.data
        lines = [
            ngettext("{count:,} point.", "{count:,} points.", len(data)).format(count=len(data))
        ]
        if len(data) <= _MOST_READ_OUT and data.features <= 2:
            sentence = _("Point {row:,} is at {x}, with label {y}.")
            lines += [
                sentence.format(
                    row=data.row_number(k),
                    x=vector_text(data.points[k], 2, number_text),
                    y=class_text(data.classes, int(data.labels[k])),
                )
                for k in range(len(data))
            ]
        if isinstance(snapshot.after, Linear) and not frame.hides(Detail.LINE):
            lines.append(
                as_sentences(Notation.of(snapshot.after.conventions).text(snapshot.after.weights))
            )
        if shows_rings(frame) and snapshot.mistakes is not None:
            rows = data.row_numbers(snapshot.mistakes.nonzero()[0][: _MOST_READ_OUT + 1]).tolist()
            listed = listing(list(map(str, rows)), _MOST_READ_OUT) or _("none")
            lines.append(_("Misclassified points: {rows}.").format(rows=listed))
        return lines

    def draw(self, frame: Frame) -> None:
        names = _axis_names(frame)
        above_strip = self.bounds.adjusted(0, 0, 0, -strip_height(self.bounds, self.theme))
        self.plane.place(above_strip, frame.box, has_one_scale=not frame.is_projected)
        parts = self.use(self.plane)
        self.plane.show_axes(names)
        self.plane_drawing.grips = None
        self.plane_drawing.w_f_arrow = None
        if frame.is_projected:
            notes = show_projection(parts, frame)
        else:
            notes = self.plane_drawing.show(frame)
        if done := frame.seen.transform.describe():
            notes.insert(0, _("The points are {transformed}.").format(transformed=done))
        self.notes = notes
        readout = ""
        if self.is_in_window:
            self.mouse.show(frame)
            readout = self.mouse.readout()
        show_strip(self.board, frame, notes, readout)

    # In the window.

    def follow(self, model: Model) -> None:
        self.mouse = MouseHandler(model, self.plane, self.plane_drawing)
        super().follow(model)
        self.setMinimumSize(220, 140)  # in a lower canvas, an axis has no room for a number
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        # Nearly every frame moves the half-planes, so finding what has changed would not save time.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.BoundingRectViewportUpdate)

    def tip_at(self, place: QPointF) -> list[str]:
        """Return the tooltip. Over the strip it has all the notes, as some may not fit there."""
        is_on_strip = place.y() > self.parts.rect.bottom()
        return self.notes if is_on_strip else super().tip_at(place)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event and self.is_in_window and self.isVisible():
            self._keep_points_in_view()
        super().resizeEvent(event)

    def _keep_points_in_view(self) -> None:
        """Widen the saved axis ranges, so that visible points stay visible when a panel opens.

        A wide canvas shows more than those ranges, and a panel takes that extra room away.
        """
        frame = self.session.frame
        if not frame.shown.box or frame.is_projected:
            return
        points = frame.flat_points
        visible = points[within(self.parts.rect, self.parts.to_screen(points), room=0)]
        box = np.reshape(frame.box, (2, 2))
        if ((visible < box[0]) | (visible > box[1])).any():
            margin = _POINT_MARGIN / self.parts.zoom[0]
            with suppress(InputError):  # a box that floats could not draw
                self.session.show_for_now(box=widened_for(frame.box, visible, margin))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().y() <= self.parts.rect.bottom():
            self.mouse.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.position().y() > self.parts.rect.bottom() and not self.mouse.is_busy:
            self.leaveEvent(event)
            return
        self.mouse.move(position(event))
        if not self.mouse.is_busy:
            self.viewport().setCursor(self.mouse.cursor_shape)
            self.redraw()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouse.release(event)

    def leaveEvent(self, event: QEvent) -> None:
        if self.is_in_window:
            self.mouse.leave()
            self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.mouse.zoom(math.exp(_ZOOM_PER_WHEEL_UNIT * event.angleDelta().y()), position(event))

    def viewportEvent(self, event: QEvent) -> bool:
        """Zoom on a trackpad pinch, and pass other events on."""
        pinch = Qt.NativeGestureType.ZoomNativeGesture
        if not (isinstance(event, QNativeGestureEvent) and event.gestureType() == pinch):
            return super().viewportEvent(event)
        self.mouse.zoom(math.exp(event.value()), position(event))
        return True


def _axis_names(frame: Frame) -> tuple[str, str]:
    data = frame.lab.data
    if not frame.is_projected:
        first, second = frame.axes
        return data.name(first), data.name(second) if data.features > 1 else ""
    if frame.lab.settings.multiclass is ClassRule.OFF:
        return _("widest spread at 90° to w"), _("distance from the hyperplane")
    return _("first principal component"), _("second principal component")
