"""What singles points out: α, mistakes, the chosen row, and the points that set ρ and R."""

from collections.abc import Callable

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.showing.moment import Moment

from ..drawing import Sketch, within
from ..state.frame import Frame
from ..state.look import Look
from .cloud import CROWD
from .viewport import Viewport


def marker_size(count: int) -> float:
    return 6.5 if count <= 60 else 5 if count <= 300 else 3.6


def resting_size(frame: Frame) -> float:
    """In the dual, size stands for α, so a point that has none is small."""
    size = marker_size(len(frame.stage.points))
    return min(size, 4.5) if frame.stage.lab.settings.form.is_dual else size


def mark_points(
    sketch: Sketch,
    view: Viewport,
    frame: Frame,
    look: Look,
    rows: Ints,
    place: Callable[[Ints], Floats],
) -> None:
    """α, the mistakes among `rows`, the chosen points, and those that the proof points at."""
    moment, theme = frame.moment, sketch.theme
    assert moment
    data, size = moment.run.data, marker_size(len(moment.run.data))

    def visible(chosen: Ints) -> Floats:
        places = place(chosen)
        return places[within(view.rect, places)]

    sketch.rings(visible(moment.chosen[:CROWD]), size + 11, theme.pen("step", 1.5), "step")
    sizes = np.full(len(rows), size)
    if len(rows) and moment.alpha is not None:
        sizes = _draw_alpha(sketch, view, moment, rows, place)
    mistakes = moment.mistakes if frame.sweep == 1 else moment.mistakes_before
    if len(rows) and mistakes is not None:
        pen = theme.pen("bad", 1.7 if len(data) <= 150 else 1)
        for ring in np.unique(sizes[mistakes[rows]]):
            wrong = rows[mistakes[rows] & (sizes == ring)]
            sketch.rings(visible(wrong), ring * 1.3 + 2.2, pen)

    lit, margin = look.lit_overlays, moment.run.margin
    if "margin" in lit:
        setters = margin.witness if margin.rho is None else margin.nearest
        sketch.rings(visible(setters), size + 9, theme.pen("margin", 3), "margin")
    if "radius" in lit:
        sketch.rings(
            visible(np.array([margin.farthest])), size + 13, theme.pen("radius", 3), "radius"
        )

    named = (
        np.arange(len(data))
        if len(data) <= 20
        else moment.chosen[: 1 if len(moment.chosen) == 1 else 0]
    )
    places = place(named)
    for index, (x, y) in zip(named.tolist(), places.clip(-1e4, 1e4), strict=True):
        role = "step" if index in moment.chosen else "quiet"
        gap = (size + (8 if role == "step" or moment.alpha is not None else 4)) * sketch.scale
        sketch.text(x + gap, y - gap, str(data.row_number(index)), role, 11)


def _draw_alpha(
    sketch: Sketch, view: Viewport, moment: Moment, rows: Ints, place: Callable[[Ints], Floats]
) -> Floats:
    """Area grows with α, on one scale for the whole run. Returns the size of each point."""
    run = moment.run
    assert moment.alpha is not None
    alpha, labels = moment.alpha[rows], run.data.labels[rows]
    least = min(4.5, marker_size(len(run.data)))
    sizes = np.round(least + 1.7 * least * np.sqrt(alpha / run.greatest_alpha))
    places = place(rows)
    shown = (alpha > 0) & within(view.rect, places)
    for size in np.unique(sizes[shown])[::-1]:
        alike = shown & (sizes == size)
        sketch.markers(places[alike], labels[alike], size)
    return sizes
