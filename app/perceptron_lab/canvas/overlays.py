"""The geometry of the proof, drawn over the points."""

import numpy as np

from perceptron_core.arrays import Floats
from perceptron_core.geometry import foot
from perceptron_core.showing.moment import Moment
from perceptron_core.showing.scenery import Scenery, in_plane

from ..drawing import Sketch
from ..theme import class_role
from .viewport import Viewport


def named_line(
    sketch: Sketch, view: Viewport, line: Floats, role: str, name: str, at: float
) -> None:
    """A dashed line, with its name the share `at` of the way along it."""
    ends = view.chord(line)
    sketch.line(ends, sketch.theme.pen(role, 1.8, dashed=True))
    if len(ends) == 2:
        start, end = sorted(ends, key=lambda end: end[0] - end[1])
        place = start + (end - start) * at
        sketch.label(place, f"«{role}|{name}»", 12, inside=view.rect, boxed=True)


def draw_margin(sketch: Sketch, view: Viewport, scenery: Scenery, origin: Floats) -> None:
    if not scenery.band or not scenery.band[0][1:].any():
        return
    line, upper, lower = scenery.band
    sketch.area(view.side(-upper, lower), "margin", 0.13)
    for edge in (upper, lower):
        sketch.line(view.chord(edge), sketch.theme.pen("margin", 1, 0.5))
    named_line(sketch, view, line, "margin", "w_f", 0.12)
    tail = view.to_screen(foot(line, origin))
    direction = line[1:] * [1, -1] / np.hypot(*line[1:])
    sketch.arrow(tail, tail + direction * 44 * sketch.scale, "margin", 2)


def draw_radius(sketch: Sketch, view: Viewport, scenery: Scenery) -> None:
    run, pen = scenery.run, sketch.theme.pen("radius", 1.5, dashed=True)
    origin = view.to_screen(np.zeros(2))
    farthest = view.to_screen(in_plane(run.problem.points[run.margin.farthest]))
    sketch.circle(origin, scenery.radius * view.zoom[0], pen)
    if view.rect.contains(*origin) and view.rect.contains(*farthest):
        sketch.line(np.array([origin, farthest]), pen)
        name = "√(R² − x₀²)" if run.settings.x0 else "R"
        sketch.label(0.35 * origin + 0.65 * farthest, f"«radius|{name}»", 12, boxed=True)


def draw_trail(sketch: Sketch, view: Viewport, moment: Moment) -> None:
    for age, past in enumerate(reversed(moment.trail)):
        line = np.append(past.bias, in_plane(past.weights[1:]))
        sketch.line(view.chord(line), sketch.theme.pen("before", 1, 0.65 * 0.84**age))


def draw_witness(sketch: Sketch, view: Viewport, scenery: Scenery) -> None:
    if not scenery.witness:
        return
    for label, hull in scenery.witness.hulls:
        role = class_role(label) if label else "bad"
        sketch.area(view.to_screen(hull), role, 0.1, sketch.theme.pen(role, 1.6, 0.8))
    place = view.to_screen(scenery.witness.meeting)
    if view.rect.contains(*place):
        cross = np.array([[-1, -1], [1, 1], [-1, 1], [1, -1]]) * 6 * sketch.scale
        sketch.segments(place + cross, sketch.theme.pen("bad", 2.5))
