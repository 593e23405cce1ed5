"""The step in numbers, under the canvas."""

import re
from collections.abc import Iterator
from functools import lru_cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTextDocument

from perceptron_core.base.marks import plain, shortened
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.beats import Beat, narrate_beat
from perceptron_core.teaching.narration import narrate

from ...graphics.sketch import Layer, Sketch, rich
from ...state.frame import Frame, Pace
from ...state.session import Session
from ...state.view_options import ViewOptions
from ..widgets import Picture

_LARGEST, _SMALLEST = 15, 12


def step_height(options: ViewOptions) -> int:
    return round(84 * options.theme.scale) if options.is_presenting else 104


@lru_cache(1)  # for the picture, and again for screen readers
def _told(snapshot: Snapshot, beat: Beat | None, hides_future: bool) -> tuple[str, ...]:
    return tuple(narrate_beat(snapshot, beat) if beat else narrate(snapshot, hides_future))


def step_lines(frame: Frame, options: ViewOptions) -> tuple[str, ...]:
    beat = frame.beat if frame.pace is Pace.SLOW and len(frame.beats) > 1 else None
    return _told(frame.snapshot, beat, options.hides_future) if frame.snapshot else ()


def _settings(sketch: Sketch, lines: tuple[str, ...], width: float) -> Iterator[QTextDocument]:
    """Ways to set the lines, best first: whole, then broken, then without their working."""

    def typeset(some: list[str], size: int, room: float = -1) -> QTextDocument:
        gap = round(sketch.scale * (size - _SMALLEST + 1))
        each = (rich(unbreakable(line), sketch.theme) for line in some)
        text = "".join(
            f'<p style="margin:{gap * bool(k)}px 0 0 0">{line}</p>' for k, line in enumerate(each)
        )
        return sketch.typeset(text, size, room)

    short = list(map(shortened, lines))
    for some in (list(lines), short):
        yield (largest := typeset(some, _LARGEST))
        fitting = min(_LARGEST - 1, int(_LARGEST * width / max(1, largest.idealWidth())))
        yield from (typeset(some, size) for size in range(fitting, _SMALLEST, -1))
        yield from (typeset(some, size, width) for size in (_SMALLEST + 1, _SMALLEST))
    yield from (typeset(short[:count], _SMALLEST, width) for count in range(len(lines), 0, -1))


def unbreakable(line: str) -> str:
    """A line breaks between vectors, never inside one."""
    return re.sub(r"\([^()]*\)", lambda vector: vector[0].replace(" ", "\xa0"), line)


def paint_step(sketch: Sketch, rect: QRectF, lines: tuple[str, ...]) -> None:
    sketch.background(rect)
    sketch.background(QRectF(rect.left(), rect.top(), rect.width(), 1), "border")
    room = rect.adjusted(12, 7, -8, -1)
    for document in _settings(sketch, lines, room.width()) if lines else ():
        if document.idealWidth() <= room.width() and document.size().height() <= room.height():
            sketch.place(document, room.left(), room.top())
            return


class StepBar(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "This step in numbers")
        self._layer = Layer()
        session.view_changed.connect(self._fit)
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(step_height(self.session.view))

    def text(self) -> str:
        return "\n".join(map(plain, step_lines(self.session.frame, self.session.view)))

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        lines = step_lines(self.session.frame, self.session.view)
        self._layer.paint(sketch, rect, lines, lambda s: paint_step(s, rect, lines))
        if not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
