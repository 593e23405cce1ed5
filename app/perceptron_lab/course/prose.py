"""Wrapped text with formulas, in as large a type as its share of the window allows."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from ..graphics.theme import LIGHT, Theme
from ..widgets import NamedLabel
from .typesetter import Typesetter

Composer = Callable[[Typesetter], str]
"""This gives the HTML for one size of type."""


@dataclass(frozen=True)
class Fit:
    sizes: tuple[int, ...]
    share: float
    """Beyond this share of the page's height, the next smaller type is tried."""


MARGIN_OF_TEXT = 36
"""A page of text alone has so much room at its sides."""
ABOVE_THE_STAGE = Fit((14, 13, 12, 11), 0.2)
TEXT_ALONE = Fit((21, 19, 17, 15, 13, 11), 0.74)
TEXT_WITH_A_QUESTION = Fit((18, 16, 14, 12, 11), 0.38)


def fit_for(has_a_stage: bool, has_a_question: bool) -> Fit:
    if has_a_stage:
        return ABOVE_THE_STAGE
    return TEXT_WITH_A_QUESTION if has_a_question else TEXT_ALONE


class Prose(NamedLabel):
    """It does not shrink again by itself, so the stage holds still."""

    def __init__(self, name: str) -> None:
        super().__init__(name, Qt.TextFormat.RichText)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setMinimumWidth(160)
        self._compose: Composer = lambda setter: ""
        self._setter = Typesetter(LIGHT)
        self._topic: object = None
        self._theme = LIGHT
        self._lines = 1
        self._fit = ABOVE_THE_STAGE

    def say(
        self,
        compose: Composer,
        theme: Theme,
        topic: object,
        lines: int = 1,
        fit: Fit = ABOVE_THE_STAGE,
    ) -> None:
        """With each new `topic` it starts afresh, with room for so many `lines`."""
        is_new = (topic, theme, lines, fit) != (self._topic, self._theme, self._lines, self._fit)
        self._compose = compose
        self._topic = topic
        self._theme = theme
        self._lines = lines
        self._fit = fit
        if is_new:
            self._fit_type()
            self.announce()
        elif (html_text := compose(self._setter)) != self.text():
            if self.isVisible():
                self.setMinimumHeight(max(self.minimumHeight(), self.heightForWidth(self.width())))
            self.setText(html_text)

    def _fit_type(self) -> None:
        self.setMinimumHeight(0)
        widest = max(1, self.contentsRect().width())
        for size in self._fit.sizes:
            self._setter = Typesetter(self._theme, size, self.devicePixelRatioF(), widest)
            self.setFont(self._theme.font(size))
            self.setText(self._compose(self._setter))
            if self.heightForWidth(self.width()) <= self._fit.share * self.window().height():
                break
        self.setMinimumHeight(self._lines * self.fontMetrics().lineSpacing() + 4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._fit_type()
