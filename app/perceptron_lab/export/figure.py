"""A figure is the window's own scenes, laid out on a page of fixed size."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from PySide6.QtCore import QPoint, QRect, QRectF, QSize

from perceptron_core.runs.trials import Trials
from perceptron_core.scene.plane import Box

from ..graphics.sketch import Sketch
from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.view_options import ViewOptions
from ..views.bars.step import STEP_HEIGHT, paint_step
from ..views.bars.verdict import VERDICT_HEIGHT, paint_verdict
from ..views.canvas.scene import CanvasScene, fitted_box, is_projected
from ..views.plots.histogram import HistogramScene
from ..views.plots.scene import PlotsScene

PARTS = {"whole": QSize(1120, 680), "canvas": QSize(800, 620), "plots": QSize(520, 680)}
_PLOTS_WIDTH = 370


@dataclass(frozen=True)
class Page:
    size: QSize
    theme: Theme
    draw: Callable[[Sketch, QRectF], None]


@cache
def _scene(kind: type, width: int, height: int) -> Any:
    """Scenes are widgets. They are kept here, since a worker that let go of one would crash Qt."""
    return kind().off_screen(QSize(width, height))


class Figure:
    """It is drawn on the window's thread only."""

    def __init__(self, part: str, options: ViewOptions, box: Box | None = None) -> None:
        self._part, self._box = part, box
        self._options = replace(options, theme=replace(options.theme, scale=1.0), lit="")
        self._canvas_rect = self._plots_rect = rect = QRect(QPoint(), PARTS[part])
        if part == "whole":
            left = rect.width() - _PLOTS_WIDTH
            self._plots_rect = rect.adjusted(left + 1, 0, 0, 0)
            self._canvas_rect = rect.adjusted(0, VERDICT_HEIGHT, -_PLOTS_WIDTH, -STEP_HEIGHT)
        self._takes_close_ups = True

    def hold_axes(self) -> None:
        """Use the same axes at every step."""
        self._takes_close_ups = False

    def page(self, frame: Frame) -> Page:
        return Page(PARTS[self._part], self._options.theme, lambda s, _: self._draw(s, frame))

    def _draw(self, sketch: Sketch, frame: Frame) -> None:
        options, canvas = self._options, QRectF(self._canvas_rect)
        if self._part != "plots":
            self._box = self._box or fitted_box(frame, options)
            scene: CanvasScene = _scene(
                CanvasScene, self._canvas_rect.width(), self._canvas_rect.height()
            )
            scene.show_box(self._box, same_scale=not is_projected(frame.shown, options))
            scene.show_frame(frame, options)
            scene.draw_onto(sketch.painter, canvas)
        if self._part != "canvas":
            plots: PlotsScene = _scene(
                PlotsScene, self._plots_rect.width(), self._plots_rect.height()
            )
            plots.takes_close_ups = self._takes_close_ups
            plots.show_frame(frame, options)
            plots.draw_onto(sketch.painter, QRectF(self._plots_rect))
        if self._part == "whole" and frame.results:
            paint_verdict(
                sketch, QRectF(0, 0, canvas.width(), VERDICT_HEIGHT), frame.results.verdict
            )
            paint_step(sketch, QRectF(0, canvas.bottom(), canvas.width(), STEP_HEIGHT), frame)
            sketch.background(QRectF(canvas.width(), 0, 1, self._plots_rect.height()), "border")


def histogram_page(trials: Trials, measure: str, theme: Theme) -> Page:
    size, theme = QSize(700, 440), replace(theme, scale=1.0)

    def draw(sketch: Sketch, rect: QRectF) -> None:
        scene: HistogramScene = _scene(HistogramScene, size.width(), size.height())
        scene.show_trials(trials, measure, theme)
        scene.draw_onto(sketch.painter, rect)

    return Page(size, theme, draw)
