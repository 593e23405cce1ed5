"""The step in numbers, under the main view."""

import re
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QRectF

from perceptron_core.base.language import _
from perceptron_core.base.marks import plain, shortened
from perceptron_core.explain.beats import Beat, narrate_beat
from perceptron_core.explain.narration import narrate
from perceptron_core.runs.moment import Detail
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.shapes import TOP_LEFT
from ..graphics.text import text_width
from ..state.frame import Frame, Pace
from ..state.model import Model
from ..views.picture import Picture

_LARGEST_TYPE = 15
_SMALLEST_TYPE = 12
_SET_SHARE = 0.96  # of its width as plain text, a line takes once its indices are small
Lines = tuple[str, ...]


def step_height(frame: Frame) -> int:
    return round((84 if frame.is_presenting else 104) * frame.theme.scale)


@lru_cache(1)  # for the picture, and again for screen readers
def _told(snapshot: Snapshot, beat: Beat | None, is_cut_short: bool, hides_loss: bool) -> Lines:
    if beat:
        return tuple(narrate_beat(snapshot, beat))
    return tuple(narrate(snapshot, is_cut_short, hides_loss))


def step_lines(frame: Frame) -> Lines:
    beat = frame.beat if frame.pace is Pace.SLOW and len(frame.beats) > 1 else None
    if not frame.snapshot:
        return ()
    return _told(frame.snapshot, beat, frame.visible.is_cut_short, frame.hides(Detail.LOSS))


def unbreakable(line: str) -> str:
    """A line breaks between vectors, never inside one."""
    return re.sub(r"\([^()]*\)", lambda vector: vector[0].replace(" ", "\xa0"), line)


class StepBar(Picture):
    def draw(self, frame: Frame) -> None:
        board = self.board
        lines = tuple(map(unbreakable, step_lines(frame)))
        board.block("rule", QRectF(0, 0, self.width(), 1), "border")
        room = self.bounds.adjusted(12, 7, -8, -1)
        for some, size, wraps in self._ways(lines, room.width()):
            inside = room.adjusted(-2, -1, 2, 1e4) if wraps else None
            corner = (room.left(), room.top())
            if room.contains(board.label("lines", corner, "\n".join(some), size, TOP_LEFT, inside)):
                return
        board.withdraw("lines")

    def _ways(self, lines: Lines, width: float) -> Iterator[tuple[Lines, int, bool]]:
        """Go through ways to set the lines, best first: whole, wrapped, without their working."""
        if not lines:
            return
        short = tuple(map(shortened, lines))
        for some in (lines, short):
            # Typesetting is slow, so it begins with a guess from the plain text.
            widest = max(text_width(plain(line), _LARGEST_TYPE, self.theme) for line in some)
            fitting = int(_LARGEST_TYPE * width / (_SET_SHARE * widest))
            for size in range(min(_LARGEST_TYPE, fitting), _SMALLEST_TYPE, -1):
                yield some, size, False
            yield some, _SMALLEST_TYPE + 1, True
            yield some, _SMALLEST_TYPE, True
        for count in range(len(lines) - 1, 0, -1):
            yield short[:count], _SMALLEST_TYPE, True

    # In the window.

    def follow(self, model: Model) -> None:
        model.session.view_changed.connect(self._fit)
        super().follow(model)
        self.setAccessibleName(_("This step in numbers"))
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(step_height(self.session.frame))

    def text(self) -> str:
        return "\n".join(map(plain, step_lines(self.session.frame)))

    def redraw(self) -> None:
        super().redraw()
        if self.is_in_window and not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
