"""A figure is the window's own views, laid out on a page of fixed size."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, cast

from PySide6.QtCore import QRectF, QSize

from perceptron_core.base.job import Job
from perceptron_core.geometry.plane import Box
from perceptron_core.runs.run import Run
from perceptron_core.runs.trials import run_trials
from perceptron_core.teaching.lesson import Moment, Shown

from ..graphics.scene_view import off_screen
from ..graphics.sketch import Sketch
from ..graphics.theme import Theme
from ..state.frame import Frame, Results, ShownPoints
from ..state.pinning import completed
from ..state.view_options import Pinned, ViewOptions, has_step_text, main_share, shown_parts
from ..views.bars.step import paint_step, step_height, step_lines
from ..views.bars.verdict import paint_verdict, verdict_height
from ..views.canvas.scene import CanvasScene, fitted_box, is_projected
from ..views.illustrations.catalogue import ILLUSTRATIONS
from ..views.plots.catalogue import needs_errors
from ..views.plots.histogram import HistogramScene
from ..views.plots.scene import PlotsScene

WHOLE = "whole"
_SIZES = {
    WHOLE: QSize(1120, 680),
    "canvas": QSize(800, 620),
    "plots": QSize(520, 680),
    "histogram": QSize(700, 440),
}
_OTHER_SIZE = QSize(800, 540)


@dataclass(frozen=True)
class Sheet:
    """Something to print."""

    size: QSize
    theme: Theme
    draw: Callable[[Sketch, QRectF], None]


class Figure:
    """One view, or the whole stage. It is drawn on the window's thread only."""

    def __init__(self, part: str, options: ViewOptions, box: Box | None = None) -> None:
        self._part, self._box, self.size = part, box, _SIZES.get(part, _OTHER_SIZE)
        self._views: tuple[str, ...] = (part,)
        if part == WHOLE:
            self._views = options.presented if options.is_presenting else options.stage
        theme = replace(options.theme, scale=1.0)
        self._options = replace(options, theme=theme, lit=None, is_presenting=False)
        self._illustrations = {n: ILLUSTRATIONS[n]() for n in self._views if n in ILLUSTRATIONS}
        self._takes_close_ups = True

    def changed(self, **options: Any) -> "Figure":
        other = copy(self)
        other._options = replace(self._options, **options)
        return other

    def hold_axes(self) -> None:
        """Use the same axes at every step."""
        self._takes_close_ups = False

    def obstacle(self, run: Run) -> str:
        """Why a view that stands alone cannot show this run."""
        illustration = self._illustrations.get(self._part)
        return illustration.obstacle(run)[0] if illustration else ""

    def prepare(self, frame: Frame, job: Job) -> Frame:
        """Compute what its views still lack. This may run on any thread."""
        options, results, lab = self._options, cast(Results, frame.results), frame.shown.lab
        if "plots" in self._views and needs_errors(results.run, options.shows_errors):
            results = results.with_errors(job)
        runs = options.runs * ("histogram" in self._views)
        self._options = replace(
            options,
            trials=options.trials or (run_trials(lab, runs, job) if runs else None),
            pinned=options.pinned and completed(options.pinned, runs, job),
        )
        return replace(frame, results=results)

    @property
    def options(self) -> ViewOptions:
        return self._options

    def sheet(self, frame: Frame) -> Sheet:
        return Sheet(self.size, self._options.theme, lambda s, rect: self._draw(s, rect, frame))

    def _draw(self, sketch: Sketch, rect: QRectF, frame: Frame) -> None:
        options, main = self._options, QRectF(rect)
        main.setWidth(round(rect.width() * main_share(self._views)))
        if len(self._views) > 1:
            self._draw_view(self._views[1], sketch, rect.adjusted(main.width() + 1, 0, 0, 0), frame)
            sketch.background(QRectF(main.right(), 0, 1, rect.height()), "border")
        if self._part == WHOLE and (verdict := frame.verdict(options.hides_future)):
            main.setTop(verdict_height(options))
            paint_verdict(sketch, QRectF(0, 0, main.width(), main.top()), verdict, frame, options)
            if has_step_text(self._views):
                main.setBottom(rect.bottom() - step_height(options))
                below = QRectF(0, main.bottom(), main.width(), step_height(options))
                paint_step(sketch, below, step_lines(frame, options))
        self._draw_view(self._views[0], sketch, main, frame)

    def _draw_view(self, name: str, sketch: Sketch, rect: QRectF, frame: Frame) -> None:
        options = self._options
        if name == "canvas":
            self._box = self._box or fitted_box(frame, options)
            canvas = off_screen(CanvasScene, rect)
            canvas.show_box(self._box, same_scale=not is_projected(frame.shown, options))
            canvas.show_frame(frame, options)
            canvas.draw_onto(sketch.painter, rect)
        elif name == "plots":
            plots = off_screen(PlotsScene, rect)
            plots.takes_close_ups = self._takes_close_ups
            plots.show_frame(frame, options)
            plots.draw_onto(sketch.painter, rect)
        elif name == "histogram":
            histogram = off_screen(HistogramScene, rect)
            histogram.show_trials(options)
            histogram.draw_onto(sketch.painter, rect)
        else:
            self._illustrations[name].draw(sketch, rect, frame, options)


def options_of(moment: Moment, theme: Theme) -> ViewOptions:
    pinned = Pinned(moment.pinned) if moment.pinned else None
    return ViewOptions(**shown_parts(moment.shown or Shown()), theme=theme, pinned=pinned)


def figure_of(moment: Moment, part: str, theme: Theme, job: Job) -> tuple[Figure, Frame]:
    """Of a saved lab or a page, with no window."""
    shown, results = options_of(moment, theme), Results.compute(moment.lab, job)
    figure = Figure(part, shown, shown.box)
    frame = Frame.at(ShownPoints(moment.lab), results, moment.cursor)
    return figure, figure.prepare(frame, job)
