"""The calculation for the current step, shown below the main view."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsView

from perceptron_core.base.language import _
from perceptron_core.base.marks import plain, shortened
from perceptron_core.explain.beats import Beat, narrate_beat
from perceptron_core.explain.narration import narrate, narrate_end
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.shapes import TOP_LEFT
from ..state.frame import Frame, Pace
from ..state.model import Model
from ..views.picture import Picture
from .verdict import trouble_text

_TYPES = (16, 14, 13, 12)
_SENTENCE_TYPE = 15
_EDGE = 20
_GAP = 7
_WIDE = 560
_TWO_LINES = 2.1  # times the font size. One line is shorter than this, even with subscripts
Lines = tuple[str, ...]


def step_height(frame: Frame) -> int:
    return round((88 if frame.is_presenting else 100) * frame.theme.scale)


@lru_cache(4)  # each animation frame needs the text of its beat and of the whole update
def _narration(snapshot: Snapshot, beat: Beat | None, explains: bool, hides_loss: bool) -> Lines:
    if beat:
        return tuple(narrate_beat(snapshot, beat, explains))
    return tuple(narrate(snapshot, hides_loss))


def step_lines(frame: Frame) -> Lines:
    """Return the text for a frame, up to the stage that the animation has reached."""
    snapshot = frame.snapshot
    hides_loss = frame.hides(Detail.LOSS)
    if frame.trouble:
        return (trouble_text(frame),)
    if not (snapshot and frame.results):
        is_empty = not len(frame.lab.data)
        return (
            (f"«quiet|{_('The calculation for each update will appear here.')}»",)
            if is_empty
            else ()
        )
    if frame.is_finished:
        return tuple(narrate_end(snapshot, frame.results.verdict.detail, hides_loss))
    explains = frame.pace is Pace.SLOW and len(frame.beats) > 1
    beat = frame.beat if explains or frame.sweep < 1 else None
    lines = _narration(snapshot, beat, explains, hides_loss)
    if frame.has_arrived and (detail := frame.results.verdict.detail):
        return (*lines, f"⟦«quiet|{detail}»⟧")
    return lines


def unbreakable(line: str) -> str:
    """Use non-breaking spaces inside vectors, so that a line never wraps within one."""
    return re.sub(r"\([^()]*\)", lambda vector: vector[0].replace(" ", "\xa0"), line)


class _Way(NamedTuple):
    """One way of laying out the lines so that they fit."""

    size: int
    shown: int
    """Number of lines that are shown."""
    shortened: int
    """Number of lines, from the first, whose intermediate steps are omitted."""
    may_wrap_first: bool = True

    def applied_to(self, line: str, number: int) -> tuple[str, int]:
        """Return a line's text and font size. The first line is a sentence and can be smaller."""
        text = shortened(line) if number < self.shortened else line
        return text, self.size if number else min(self.size, _SENTENCE_TYPE)


def _ways(count: int) -> list[_Way]:
    """Return the layouts to try: prefer a large font, then full calculations, then all lines."""
    ways = [_Way(size, count, short, False) for size in _TYPES[:2] for short in (0, 1)]
    ways += [_Way(size, count, short) for short in (0, 1, count) for size in _TYPES]
    return ways + [_Way(_TYPES[-1], fewer, count) for fewer in range(count - 1, 0, -1)]


class StepBar(Picture):
    """The bar below the main view that shows the calculation for the current step."""

    def __init__(self) -> None:
        super().__init__()
        self._fitted: object = None
        self._way = _Way(_TYPES[0], 0, 0)
        self._gap = 0.0

    def draw(self, frame: Frame) -> None:
        board = self.board
        scale = self.theme.scale
        lines = tuple(map(unbreakable, step_lines(frame)))
        board.block("rule", QRectF(0, 0, self.width(), 1), "border")
        edge = (_EDGE if self.width() > _WIDE * scale else _EDGE / 2) * scale
        room = self.bounds.adjusted(edge, 7 * scale, -edge / 2, -2)
        if not lines:
            return
        # Fit the font to the whole update, so that its size does not change as lines appear.
        whole = lines
        if frame.beat:
            whole = tuple(map(unbreakable, step_lines(replace(frame, phase=1.0))))
        if (whole, room, self.theme) != self._fitted:
            self._fitted = whole, room, self.theme
            self._fit_type(whole, room)
        top = room.top()
        for number, line in enumerate(lines[: self._way.shown]):
            place = self._show_line(line, number, self._way, room, top)
            if place.bottom() > self.height():
                board.withdraw(f"line {number}")
            top = place.bottom() + self._gap

    def _show_line(self, line: str, number: int, way: _Way, room: QRectF, top: float) -> QRectF:
        text, size = way.applied_to(line, number)
        inside = room.adjusted(-2, -1, 2, 1e4)
        return self.board.label(f"line {number}", (room.left(), top), text, size, TOP_LEFT, inside)

    def _fit_type(self, lines: Lines, room: QRectF) -> None:
        """Choose the first layout that fits.

        The labels themselves are measured, so that the text is laid out only once.
        """
        for way in _ways(len(lines)):
            heights = [
                self._show_line(line, number, way, room, room.top()).height()
                for number, line in enumerate(lines[: way.shown])
            ]
            wraps_first = heights[0] > _TWO_LINES * way.size * self.theme.scale
            spare = room.height() - sum(heights)
            if spare >= 0 and (way.may_wrap_first or not wraps_first):
                break
        self._way = way
        self._gap = max(0, min(_GAP * self.theme.scale, spare / way.shown))
        for number in range(len(lines)):
            self.board.withdraw(f"line {number}")

    # In the window.

    def follow(self, model: Model) -> None:
        model.session.view_changed.connect(self._fit)
        super().follow(model)
        # All of its text changes with each step, so repainting only parts would save nothing.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setAccessibleName(_("Calculation for this step"))
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(step_height(self.session.frame))

    def text(self) -> str:
        return "\n".join(map(plain, step_lines(self.session.frame.visible)))

    def redraw(self) -> None:
        super().redraw()
        if self.is_in_window and not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
