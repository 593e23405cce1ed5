"""Figures: the window's views, laid out on a page of fixed size."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.marks import plain
from perceptron_core.runs.moment import Detail, Shown, Stage, ViewName

from ..bars.step import StepBar, step_height
from ..bars.verdict import VerdictBar, verdict_height
from ..graphics.scene_view import off_screen
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..views.picture import Picture
from ..views.table import VIEWS, is_stacked, main_share

SMALLEST_SIDE = 200
LARGEST_SIDE = 3_000
parse_type_size = parsers.between(6, 36)
_WHOLE_SIZE = QSize(1120, 680)
_LEAST_VIEW_HEIGHT = 90


@dataclass(frozen=True)
class Sheet:
    """One page to print or export. It must be drawn on the GUI thread."""

    size: QSize
    theme: Theme
    draw: Callable[[QPainter], None]


def for_print(frame: Frame, theme: Theme) -> Frame:
    """Return the frame in `theme`, without presentation mode or the pointer's highlight."""
    return replace(frame, theme=theme, is_presenting=False, lit=None)


@dataclass(frozen=True)
class Figure:
    """One or two views, laid out at a fixed size for export."""

    stage: Stage
    size: QSize
    has_words: bool = False
    """Whether the result is shown above the main view, and the step's text below it."""

    @classmethod
    def of(cls, part: ViewName | None, shown: Shown, size: QSize | None = None) -> Self:
        """Make a figure of one view, or else of all visible views with their text."""
        if part is None:
            return cls(shown.stage, size or _WHOLE_SIZE, has_words=True)
        return cls((part,), size or VIEWS[part].figure_size)

    def require_suited(self, frame: Frame) -> None:
        """Raise InputError if the figure is a single view that cannot show this run."""
        obstacle = frame.results and VIEWS[self.stage[0]].obstacle(frame.results.run)
        if obstacle and not self.has_words:
            raise InputError(plain(obstacle.reason))

    def completed(self, frame: Frame, job: Job) -> Frame:
        """Return the frame with all the data that the views need. Can run on any thread."""
        frame = replace(frame, pinned=frame.pinned and frame.pinned.completed(0, job))
        for name in self.stage:
            frame = VIEWS[name].completed(frame, job)
        return frame

    def sheet(self, frame: Frame) -> Sheet:
        def draw(painter: QPainter) -> None:
            self.draw(painter, QRectF(0, 0, self.size.width(), self.size.height()), frame)

        return Sheet(self.size, frame.theme, draw)

    def draw(self, painter: QPainter, rect: QRectF, frame: Frame) -> None:
        for kind, place in self._places(rect, frame):
            picture = off_screen(kind, place)
            picture.show_frame(frame)
            picture.draw_onto(painter, place)
        if len(self.stage) > 1:
            painter.fillRect(self._parts(rect)[1], frame.theme.colour("border"))

    def _shows(self, words: Detail, frame: Frame) -> bool:
        return self.has_words and not frame.hides(words)

    def _parts(self, rect: QRectF) -> tuple[QRectF, QRectF, QRectF]:
        """Divide a figure into the main view, the separator line and the second view."""
        left, top = rect.left(), rect.top()
        width, height = rect.width(), rect.height()
        if is_stacked(self.stage):
            size = round(height * main_share(self.stage))
            rule = QRectF(left, top + size, width, 1)
            return QRectF(left, top, width, size), rule, rect.adjusted(0, size + 1, 0, 0)
        size = round(width * main_share(self.stage))
        rule = QRectF(left + size, top, 1, height)
        return QRectF(left, top, size, height), rule, rect.adjusted(size + 1, 0, 0, 0)

    def _places(self, rect: QRectF, frame: Frame) -> list[tuple[type[Picture], QRectF]]:
        """Return each part of the figure with its rectangle.

        If the figure is not tall enough, the step's text is omitted first, and then the result.
        """
        first, *others = (VIEWS[name] for name in self.stage)
        main, _rule, second = self._parts(rect)
        width = main.width()
        places: list[tuple[type[Picture], QRectF]] = [
            (second_view, second) for second_view in others
        ]
        least = _LEAST_VIEW_HEIGHT * frame.theme.scale
        above = verdict_height(frame)
        if self._shows(Detail.HEADLINE, frame) and main.height() - above >= least:
            places.append((VerdictBar, QRectF(main.left(), main.top(), width, above)))
            main.adjust(0, above, 0, 0)
        below = step_height(frame)
        has_step_text = self._shows(Detail.ARITHMETIC, frame) and first.has_step_text
        if has_step_text and main.height() - below >= least:
            main.adjust(0, 0, 0, -below)
            places.append((StepBar, QRectF(main.left(), main.bottom(), width, below)))
        return [*places, (first, main)]
