"""The step in numbers, under the main view."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.base.marks import plain, shortened
from perceptron_core.explain.beats import Beat, narrate_beat
from perceptron_core.explain.narration import narrate, narrate_end
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.shapes import TOP_LEFT
from ..graphics.text import label_size
from ..graphics.theme import Theme
from ..state.frame import Frame, Pace
from ..state.model import Model
from ..views.picture import Picture
from .verdict import trouble_text

_TYPES = (16, 14, 13, 12)
_SENTENCE_TYPE = 15
_EDGE = 20
_GAP = 7
_WIDE = 560
Lines = tuple[str, ...]


def step_height(frame: Frame) -> int:
    return round((88 if frame.is_presenting else 100) * frame.theme.scale)


@lru_cache(1)  # for the picture, and again for screen readers
def _told(snapshot: Snapshot, beat: Beat | None, explains: bool, hides_loss: bool) -> Lines:
    if beat:
        return tuple(narrate_beat(snapshot, beat, explains))
    return tuple(narrate(snapshot, hides_loss))


def step_lines(frame: Frame) -> Lines:
    """Return the text for a frame. It goes no further than the picture has got."""
    snapshot = frame.snapshot
    hides_loss = frame.hides(Detail.LOSS)
    if frame.trouble:
        return (trouble_text(frame),)
    if not (snapshot and frame.results):
        is_empty = not len(frame.lab.data)
        return (f"«quiet|{_('Each update will be worked out here.')}»",) if is_empty else ()
    if frame.is_finished:
        return tuple(narrate_end(snapshot, frame.results.verdict.detail, hides_loss))
    explains = frame.pace is Pace.SLOW and len(frame.beats) > 1
    beat = frame.beat if explains or frame.sweep < 1 else None
    lines = _told(snapshot, beat, explains, hides_loss)
    if frame.has_arrived and (detail := frame.results.verdict.detail):
        return (*lines, f"⟦«quiet|{detail}»⟧")
    return lines


def unbreakable(line: str) -> str:
    """A line breaks between vectors, never inside one."""
    return re.sub(r"\([^()]*\)", lambda vector: vector[0].replace(" ", "\xa0"), line)


class _Way(NamedTuple):
    """How to set the lines so that they fit."""

    size: int
    shown: int
    """Number of lines that are shown."""
    shortened: int
    """Number of lines, from the first, that lose their working."""
    gap: float = 0.0

    def applied_to(self, line: str, number: int) -> tuple[str, int]:
        """Return a line's text and its size. The first is a sentence, and needs less."""
        text = shortened(line) if number < self.shortened else line
        return text, self.size if number else min(self.size, _SENTENCE_TYPE)


def _first_line_fits(way: _Way, line: str, width: float, theme: Theme) -> bool:
    return label_size(*way.applied_to(line, 0), theme).width() <= width


@lru_cache(2)
def _way_to_set(lines: Lines, width: float, height: float, theme: Theme) -> _Way:
    """Prefer large type, then the whole working, and then all the lines."""
    count = len(lines)
    largest = [_Way(size, count, short) for size in _TYPES[:2] for short in (0, 1)]
    ways = [way for way in largest if _first_line_fits(way, lines[0], width, theme)]
    ways += [_Way(size, count, short) for short in (0, 1, count) for size in _TYPES]
    ways += [_Way(_TYPES[-1], fewer, count) for fewer in range(count - 1, 0, -1)]
    for way in ways:
        needed = 0.0
        for number, line in enumerate(lines[: way.shown]):
            needed += label_size(*way.applied_to(line, number), theme, width).height()
        if needed <= height:
            return way._replace(gap=min(_GAP * theme.scale, (height - needed) / way.shown))
    return ways[-1]


class StepBar(Picture):
    """The strip under the main view."""

    def draw(self, frame: Frame) -> None:
        board = self.board
        scale = self.theme.scale
        lines = tuple(map(unbreakable, step_lines(frame)))
        board.block("rule", QRectF(0, 0, self.width(), 1), "border")
        edge = (_EDGE if self.width() > _WIDE * scale else _EDGE / 2) * scale
        room = self.bounds.adjusted(edge, 7 * scale, -edge / 2, -2)
        if not lines:
            return
        # The type suits the whole update, so that it does not change as the lines appear.
        whole = step_lines(replace(frame, phase=1.0)) if frame.beat else lines
        way = _way_to_set(tuple(map(unbreakable, whole)), room.width(), room.height(), self.theme)
        top = room.top()
        for number, line in enumerate(lines[: way.shown]):
            text, size = way.applied_to(line, number)
            inside = room.adjusted(-2, -1, 2, 1e4)
            place = board.label(f"line {number}", (room.left(), top), text, size, TOP_LEFT, inside)
            if place.bottom() > self.height():
                board.withdraw(f"line {number}")
            top = place.bottom() + way.gap

    # In the window.

    def follow(self, model: Model) -> None:
        model.session.view_changed.connect(self._fit)
        super().follow(model)
        self.setAccessibleName(_("This step in numbers"))
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(step_height(self.session.frame))

    def text(self) -> str:
        return "\n".join(map(plain, step_lines(self.session.frame.visible)))

    def redraw(self) -> None:
        super().redraw()
        if self.is_in_window and not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
