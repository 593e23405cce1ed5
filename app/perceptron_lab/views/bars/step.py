"""The step in numbers, under the canvas."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from perceptron_core.base.marks import plain
from perceptron_core.explain.narration import narrate

from ...graphics.sketch import Layer, Sketch, rich
from ...state.frame import Frame
from ...state.session import Session
from ..widgets import Picture

STEP_HEIGHT = 104


_lines = lru_cache(1)(narrate)  # for the picture, and again for screen readers


def paint_step(sketch: Sketch, rect: QRectF, frame: Frame) -> None:
    sketch.background(rect)
    sketch.background(QRectF(rect.left(), rect.top(), rect.width(), 1), "border")
    if not frame.snapshot:
        return
    lines = [rich(line, sketch.theme) for line in _lines(frame.snapshot)]
    text = "".join(f'<p style="margin:0 0 4px 0">{line}</p>' for line in lines)
    room = rect.adjusted(12, 8, -8, 0)
    document = sketch.typeset(text, 15)
    # Smaller type is easier to follow than a broken line, down to a point.
    size = max(11, min(15, int(15 * room.width() / document.idealWidth())))
    while size < 15 or document.size().height() > room.height():
        document = sketch.typeset(text, size, room.width())
        if size <= 9 or document.size().height() <= room.height():
            break
        size -= 1
    with sketch.clipped(rect):
        sketch.place(document, room.left(), room.top())


class StepBar(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "This step in numbers")
        self.setFixedHeight(STEP_HEIGHT)
        self._layer = Layer()

    def text(self) -> str:
        snapshot = self.session.frame.snapshot
        return "\n".join(map(plain, _lines(snapshot))) if snapshot else ""

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        frame = self.session.frame
        self._layer.paint(sketch, rect, frame.snapshot, lambda s: paint_step(s, rect, frame))
        if not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
