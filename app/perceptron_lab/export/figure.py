"""A figure is the window's own painters, laid out on a page of fixed size."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF, QSize

from perceptron_core.showing.scenery import Box

from ..canvas.painter import CanvasPainter, fitted_box, viewport
from ..drawing import Sketch
from ..panels import step, verdict
from ..plots.histogram import HistogramPainter
from ..plots.painter import PlotsPainter
from ..state.frame import Frame
from ..state.look import Look
from ..theme import Theme

PARTS = {"whole": QSize(1120, 680), "canvas": QSize(800, 620), "plots": QSize(520, 680)}
_PLOTS_WIDTH = 370


@dataclass(frozen=True)
class Page:
    size: QSize
    theme: Theme
    draw: Callable[[Sketch, QRectF], None]


class Figure:
    def __init__(self, part: str, look: Look, box: Box | None = None) -> None:
        self._part, self._box = part, box
        self._look = replace(look, theme=replace(look.theme, scale=1.0), lit="")
        self._canvas, self._plots = CanvasPainter(), PlotsPainter()

    def hold_axes(self) -> None:
        """Use the same axes at every step."""
        self._plots.takes_close_ups = False

    def page(self, frame: Frame) -> Page:
        return Page(PARTS[self._part], self._look.theme, lambda s, rect: self._draw(s, rect, frame))

    def _draw(self, sketch: Sketch, rect: QRectF, frame: Frame) -> None:
        canvas = plots = rect
        if self._part == "whole" and frame.results:
            left = rect.width() - _PLOTS_WIDTH
            plots = QRectF(left + 1, 0, _PLOTS_WIDTH - 1, rect.height())
            canvas = QRectF(0, verdict.HEIGHT, left, rect.height() - verdict.HEIGHT - step.HEIGHT)
            verdict.paint_verdict(sketch, QRectF(0, 0, left, verdict.HEIGHT), frame.results.verdict)
            step.paint_step(sketch, QRectF(0, canvas.bottom(), left, step.HEIGHT), frame)
            sketch.background(QRectF(left, 0, 1, rect.height()), "border")
        if self._part != "plots":
            self._box = self._box or fitted_box(frame, self._look)
            view = viewport(frame.stage, self._look, self._box, canvas)
            self._canvas.paint(sketch, view, frame, self._look)
        if self._part != "canvas":
            self._plots.paint(sketch, plots, frame, self._look)


def histogram_page(painter: HistogramPainter, theme: Theme) -> Page:
    return Page(QSize(700, 440), replace(theme, scale=1.0), painter.paint)
