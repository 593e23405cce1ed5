"""The step in numbers, under the canvas."""

from PySide6.QtCore import QRectF

from perceptron_core.showing.narration import narrate

from ..drawing import Layer, Sketch, plain, rich
from ..state.frame import Frame
from ..state.session import Session
from ..widgets import Picture

HEIGHT = 104


def paint_step(sketch: Sketch, rect: QRectF, frame: Frame) -> None:
    sketch.background(rect)
    sketch.background(QRectF(rect.left(), rect.top(), rect.width(), 1), "border")
    if not frame.moment:
        return
    lines = [rich(line, sketch.theme) for line in narrate(frame.moment)]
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


class StepPanel(Picture):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "This step in numbers")
        self.setFixedHeight(HEIGHT)
        self._layer = Layer()

    def text(self) -> str:
        moment = self.session.frame.moment
        return "\n".join(map(plain, narrate(moment))) if moment else ""

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        frame = self.session.frame
        self._layer.paint(sketch, rect, frame.moment, lambda s: paint_step(s, rect, frame))
        if not self.session.playback.is_playing:
            self.setAccessibleDescription(self.text())
