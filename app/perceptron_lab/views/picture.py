"""The base class of widgets that draw frames."""

from PySide6.QtCore import QEvent, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from perceptron_core.explain.glossary import terms_in

from ..graphics.scene_view import SceneView
from ..graphics.text import rich
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.model import Model
from ..state.session import Session


class Picture(SceneView):
    """A widget that draws frames, either in the window (following the model) or on a page."""

    _model: Model | None = None

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def theme_for(self, theme: Theme) -> Theme:
        """Return the theme that suits the current size of the widget."""
        return theme

    def show_frame(self, frame: Frame) -> None:
        with self.drawing(self.theme_for(frame.theme)):
            self.draw(frame.visible)

    # In the window.

    def follow(self, model: Model) -> None:
        self._model = model
        model.session.frame_changed.connect(self.redraw)
        model.session.view_changed.connect(self.redraw)

    @property
    def is_in_window(self) -> bool:
        return self._model is not None

    @property
    def model(self) -> Model:
        assert self._model
        return self._model

    @property
    def session(self) -> Session:
        return self.model.session

    def redraw(self) -> None:
        if self.is_in_window and self.isVisible():
            self.show_frame(self.session.frame)

    def tip_at(self, place: QPointF) -> list[str]:
        """Return the tooltip for this position, as paragraphs in the markup of `base.marks`."""
        return self.definitions_of(self.words_at(place))

    def definitions_of(self, marked: str) -> list[str]:
        """Return the meaning and the full value of each symbol in a text."""
        now = self.session.frame.standing if self.is_in_window else None
        return [term.describe(now) for term in terms_in(marked)]

    def viewportEvent(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return bool(super().viewportEvent(event))
        paragraphs = self.tip_at(QPointF(event.pos()))
        tip = "".join(f"<p>{rich(each, self.theme)}</p>" for each in paragraphs)
        QToolTip.showText(event.globalPos(), tip, self)
        return True
