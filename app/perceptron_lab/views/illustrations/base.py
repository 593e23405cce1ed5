"""An illustration draws a frame and needs no window. Its view puts it on screen."""

from typing import ClassVar

from PySide6.QtCore import QRectF

from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.sketch import Sketch
from ...graphics.theme import Theme
from ...state.frame import Frame
from ...state.session import Session
from ...state.view_options import ViewOptions
from ..widgets import Picture, button, column, row

_ROOMY = 560, 380


def theme_for(rect: QRectF, theme: Theme) -> Theme:
    """Type grows with the room."""
    return theme.grown(min(rect.width() / _ROOMY[0], rect.height() / _ROOMY[1]))


class Illustration:
    name: ClassVar[str]
    """For screen readers."""
    remedy: ClassVar[tuple[str, dict[str, object]]] = "", {}
    """A button's text, and the settings that would make a run suit it."""

    def obstacle(self, run: Run) -> tuple[str, bool]:
        """Why this run cannot be shown, and whether the remedy would help."""
        raise NotImplementedError

    def draw_snapshot(
        self, sketch: Sketch, rect: QRectF, snapshot: Snapshot, frame: Frame, options: ViewOptions
    ) -> None:
        raise NotImplementedError

    def draw(self, sketch: Sketch, rect: QRectF, frame: Frame, options: ViewOptions) -> None:
        sketch = Sketch(sketch.painter, theme_for(rect, options.theme))
        sketch.background(rect)
        if not frame.snapshot:
            sketch.message(rect, "There is no run to show.")
        elif reason := self.obstacle(frame.snapshot.run)[0]:
            sketch.message(rect, reason)
        else:
            self.draw_snapshot(sketch, rect, frame.snapshot, frame, options)


class IllustrationView(Picture):
    def __init__(self, session: Session, illustration: Illustration) -> None:
        super().__init__(session, illustration.name)
        self.illustration, (text, settings) = illustration, illustration.remedy
        self.setMinimumSize(300, 220)
        self.remedy = button(text, lambda: session.change_settings(**settings))
        self.setLayout(column(None, row(None, self.remedy, None), margin=30))
        session.results_changed.connect(self._offer)
        self._offer()

    def draw(self, sketch: Sketch, rect: QRectF) -> None:
        self.illustration.draw(sketch, rect, self.session.frame, self.session.view)

    def _offer(self) -> None:
        results = self.session.results
        self.remedy.setVisible(bool(results and all(self.illustration.obstacle(results.run))))
