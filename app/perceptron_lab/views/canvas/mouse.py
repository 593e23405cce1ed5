"""Mouse handling for the canvas. A plain click adds or selects, and never steers the run."""

from dataclasses import dataclass
from enum import Enum, auto

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import foot, round_step, snap
from perceptron_core.geometry.plane import line_in_plane, shifted, zoomed
from perceptron_core.runs.moment import Asked, Detail
from perceptron_core.runs.run import Run
from perceptron_core.runs.steering import (
    can_drag_separator,
    can_drag_start,
    can_pick,
    with_line_through,
)

from ...graphics.items import Symbol
from ...graphics.plane import Plane
from ...graphics.scene_view import position
from ...graphics.text import Backing
from ...state.editor import HOW_TO_STEER
from ...state.frame import Frame
from ...state.model import Model
from .drawing import Grips, PlaneDrawing
from .readout import readout

_WOBBLE = 8  # pixels that a click may move
_REACH = 11
_BRUSH_RADIUS = 26
_BRUSH_PITCH = 12
_BUTTON = Qt.MouseButton


class DragTarget(Enum):
    """The object under the pointer, which a drag would move."""

    PAPER = auto()
    POINT = auto()
    TIP = auto()
    LINE = auto()
    W_F_TIP = auto()
    W_F_LINE = auto()
    GUESS = auto()
    """The guess for the new w. During that question, a drag may start anywhere."""


@dataclass
class _Gesture:
    button: Qt.MouseButton
    target: DragTarget
    point: int | None
    label: int
    grips: Grips | None
    start: Floats
    last: Floats
    has_moved: bool = False
    separator: "_Separator | None" = None


@dataclass(frozen=True, eq=False)
class _Separator:
    """The arrow of w_f as it was drawn, and the run that it belongs to."""

    run: Run
    tail: Floats
    tip: Floats

    @property
    def line(self) -> Floats:
        normal = self.tip - self.tail
        return np.append(-normal @ self.tail, normal)


class MouseHandler:
    """The handler for clicks, drags, hovering and zooming on the canvas."""

    def __init__(self, model: Model, plane: Plane, drawing: PlaneDrawing) -> None:
        self._session = model.session
        self._editor = model.editor
        self._plane = plane
        self._parts = plane.parts
        self._drawing = drawing
        self._gesture: _Gesture | None = None
        self._pointer: Floats | None = None
        self._target = DragTarget.PAPER
        document = self._session.document
        document.changed.connect(self._drop_ended_gesture)
        document.changed.connect(self._release_scale)
        self._session.playback.moved.connect(self._release_scale)

    @property
    def is_busy(self) -> bool:
        return self._gesture is not None

    @property
    def cursor_shape(self) -> Qt.CursorShape:
        if self._target not in (DragTarget.PAPER, DragTarget.GUESS):
            return Qt.CursorShape.OpenHandCursor
        return Qt.CursorShape.ArrowCursor if self._editor.steers else Qt.CursorShape.CrossCursor

    # Items that are shown in the window, but not in figures.

    def show(self, frame: Frame) -> None:
        parts = self._parts
        if hint := self._first_hint(frame):
            centre = (parts.rect.center().x(), 0.27 * parts.rect.height())
            parts.room.take(
                parts.label("hint", centre, hint, 18, inside=parts.rect, backing=Backing.PAPER)
            )
        if frame.selected is not None and not frame.is_projected:
            place = frame.flat_points[frame.selected : frame.selected + 1]
            parts.marks("selected", place, Symbol(14, "", "ink", 1.5, is_dashed=True))
        if (grips := self._usable_grips()) and not frame.hides(Detail.ARROWS):
            parts.marks("grip", grips.tip[None], Symbol(7, "ink", "ink", 1.2, opacity=0.12))
        if separator := self._usable_separator():
            parts.marks("w_f grip", separator.tip[None], Symbol(7, "margin", "margin", 1.2, 0.12))

    @staticmethod
    def _first_hint(frame: Frame) -> str:
        if len(frame.lab.data):
            return ""
        return _("Click to add a +1 point. Right-click to add a −1 point.")

    def readout(self) -> str:
        frame = self._session.frame
        data = frame.lab.data
        if self._pointer is None or data.features > 2:
            return ""
        index = self._gesture.point if self._gesture else self._editor.pointed_at
        if index is not None and index < len(data):
            raw = data.points[index]
        else:
            index = None
            raw = self._editor.raw_point(self._parts.to_plane(self._pointer), self._step())
        text = readout(frame, raw, index, shows_scores=frame.asks is not Asked.ROW)
        hint = "" if self._gesture else self._hint(frame, index)
        return f"{text}\n«quiet|{hint}»" if hint else text

    def _hint(self, frame: Frame, index: int | None) -> str:
        match self._target:
            case DragTarget.TIP:
                return _("Drag the tip of w to set the initial weights.")
            case DragTarget.LINE:
                return _("Drag the boundary to set the initial weights.")
            case DragTarget.W_F_TIP:
                return _("Drag to rotate w_f.")
            case DragTarget.W_F_LINE:
                return _("Drag to move the boundary of w_f.")
            case DragTarget.GUESS:
                return _("Drag to where the tip of the new w will be.")
        if index is None or frame.asks or not (frame.snapshot and can_pick(frame.snapshot, index)):
            return ""
        if self._editor.steers:
            return _("Click to use this point for the next update.")
        return _("With Steer (S), click a point to use it for the next update.")

    # What is under the pointer.

    def _step(self) -> float:
        return self._plane.grid_step if self._editor.snaps else self._plane.click_step

    def _usable_grips(self) -> Grips | None:
        frame = self._session.frame
        can_steer = self._editor.steers and frame.results and can_drag_start(frame.results.run)
        return self._drawing.grips if can_steer or frame.asks is Asked.WEIGHTS else None

    def _usable_separator(self) -> _Separator | None:
        results = self._session.results
        arrow = self._drawing.w_f_arrow
        if (
            self._editor.steers
            and results
            and arrow is not None
            and can_drag_separator(results.run)
        ):
            return _Separator(results.run, *arrow)
        return None

    def _point_at(self, pixel: Floats) -> int | None:
        frame = self._session.frame
        if frame.is_projected:
            return None
        points = frame.flat_points
        reach = _REACH * frame.theme.scale
        x = self._parts.to_plane(pixel)[0]
        half = reach / self._parts.zoom[0]
        near = np.flatnonzero((points[:, 0] > x - half) & (points[:, 0] < x + half))[::-1]
        distances = np.hypot(*(self._parts.to_screen(points[near]) - pixel).T)
        return int(near[distances.argmin()]) if len(near) and distances.min() <= reach else None

    def _target_at(self, pixel: Floats) -> tuple[DragTarget, int | None]:
        parts = self._parts
        frame = self._session.frame
        grips = self._usable_grips()
        if grips and frame.asks is Asked.WEIGHTS:
            return DragTarget.GUESS, None
        point = self._point_at(pixel)
        if point is not None:
            return DragTarget.POINT, point
        place = parts.to_plane(pixel)
        separator = self._usable_separator()
        handles = {}
        if grips and not frame.hides(Detail.ARROWS):
            handles[DragTarget.TIP] = grips.tip
        if separator:
            handles[DragTarget.W_F_TIP] = separator.tip
        if separator and separator.run.space.x0:
            handles[DragTarget.W_F_LINE] = foot(separator.line, place)
        if grips and grips.line.slope and not frame.hides(Detail.LINE):
            handles[DragTarget.LINE] = foot(line_in_plane(grips.line), place)
        for target, handle in handles.items():
            if np.hypot(*(parts.to_screen(handle) - pixel)) <= _REACH * frame.theme.scale:
                return target, None
        return DragTarget.PAPER, None

    # Gestures.

    def press(self, event: QMouseEvent) -> None:
        held = self._gesture
        if held and event.buttons() & held.button and event.button() != held.button:
            return
        self._editor.finish()
        at = position(event)
        has_shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        is_negative = event.button() == _BUTTON.RightButton or has_shift
        target, point = DragTarget.PAPER, None
        if event.button() == _BUTTON.LeftButton and not (is_negative or self._editor.brushes):
            target, point = self._target_at(at)
        label = -1 if is_negative else self._editor.label
        gesture = _Gesture(event.button(), target, point, label, self._drawing.grips, at, at)
        gesture.separator = self._usable_separator()
        self._gesture = gesture
        self._editor.begin()
        self._session.adjust(selected=point)
        if self._is_brushing(gesture):
            self._spray(gesture)

    def move(self, at: Floats) -> None:
        self._pointer = at
        gesture = self._gesture
        if not gesture:
            self._target, self._editor.pointed_at = self._target_at(at)
            return
        gesture.has_moved |= bool(np.hypot(*(at - gesture.start)) > _WOBBLE)
        if self._is_brushing(gesture):
            if np.hypot(*(at - gesture.last)) > _BRUSH_PITCH:
                gesture.last = at
                self._spray(gesture)
        elif gesture.has_moved:
            self._drag(gesture, at)

    def _drag(self, gesture: _Gesture, at: Floats) -> None:
        if gesture.point is not None:
            self._editor.drag(gesture.point, self._parts.to_plane(at), self._step())
        elif gesture.separator and gesture.target in (DragTarget.W_F_TIP, DragTarget.W_F_LINE):
            self._pull_separator(gesture.target, gesture.separator, self._parts.to_plane(at))
        elif gesture.grips and gesture.target is not DragTarget.PAPER:
            self._pull(gesture.target, gesture.grips, at)
        else:
            moved = (at - gesture.last) / self._parts.zoom
            gesture.last = at
            self._session.show_box(shifted(self._session.frame.box, -moved))

    def _pull_separator(self, target: DragTarget, held: _Separator, place: Floats) -> None:
        if target is DragTarget.W_F_TIP:
            self._editor.drag_separator(held.run, held.tail, place - held.tail)
        else:
            self._editor.drag_separator(held.run, place, held.tip - held.tail)

    def _pull(self, target: DragTarget, grips: Grips, pixel: Floats) -> None:
        place = self._parts.to_plane(pixel)
        features = self._session.document.lab.data.features
        weights = grips.line.weights
        normal = snap((place - grips.anchor) / grips.scale, round_step(self._step() / grips.scale))
        if target is DragTarget.GUESS:
            self._session.adjust(guess=tuple(normal.tolist()))
            return
        self._session.adjust(arrow_scale=grips.scale)
        if target is DragTarget.TIP:
            start = np.append(weights[0], normal[:features])
        else:
            conventions = grips.line.conventions
            start = with_line_through(weights, place[:features], self._step(), conventions)
        self._editor.drag_start(start)

    def release(self, event: QMouseEvent) -> None:
        gesture = self._gesture
        if not gesture or event.button() != gesture.button:
            return
        session = self._session
        at = position(event)
        self._gesture = None
        if gesture.target is DragTarget.GUESS and gesture.grips:
            self._pull(gesture.target, gesture.grips, at)
            features = session.document.lab.data.features
            self._editor.weights_guessed.emit(np.array(session.frame.guess)[:features])
        elif gesture.has_moved:
            session.adjust(selected=None)
        elif gesture.button != _BUTTON.MiddleButton and not self._is_brushing(gesture):
            self._click(gesture)
        held = (
            session.frame.arrow_scale
            if gesture.target in (DragTarget.TIP, DragTarget.LINE)
            else None
        )
        self._editor.finish()
        session.adjust(arrow_scale=held)
        self._target, self._editor.pointed_at = self._target_at(at)

    def _click(self, gesture: _Gesture) -> None:
        session = self._session
        index = gesture.point
        if session.frame.asks is Asked.ROW:
            if index is None:
                session.noted.emit(_("Click on a point to answer. To add points, press H first."))
            else:
                self._editor.row_guessed.emit(session.document.lab.data.row_number(index))
        elif self._editor.steers:
            if index is None:
                session.noted.emit(_(HOW_TO_STEER))
            else:
                self._editor.pick(index)
        elif index is None:
            place = self._parts.to_plane(gesture.start[None])
            self._editor.add(place, self._step(), gesture.label)

    def leave(self) -> None:
        self._pointer = None
        self._editor.pointed_at = None
        self._target = DragTarget.PAPER

    def zoom(self, factor: float, pixel: Floats) -> None:
        if not self._gesture:
            about = self._parts.to_plane(pixel)
            self._session.show_box(zoomed(self._session.frame.box, factor, about))

    def _is_brushing(self, gesture: _Gesture) -> bool:
        return self._editor.brushes and gesture.button != _BUTTON.MiddleButton

    def _spray(self, gesture: _Gesture) -> None:
        centre = self._parts.to_plane(gesture.last)
        step = self._step() / (1 if self._editor.snaps else 10)
        self._editor.spray(centre, _BRUSH_RADIUS / self._parts.zoom[0], step, gesture.label)

    def _drop_ended_gesture(self) -> None:
        if not self._editor.is_in_gesture:
            self._gesture = None

    def _release_scale(self) -> None:
        """Let the scale of the arrows change again, unless a drag is in progress.

        The fixed scale keeps a dragged arrow where the user left it, until the run moves on.
        """
        if not self._gesture:
            self._session.adjust(arrow_scale=None)
