"""The canvas for more than two features: each point at its distance from the hyperplane."""

import numpy as np

from perceptron_core.arrays import Floats, Ints
from perceptron_core.showing.narration import why_no_line

from ..drawing import Sketch
from ..state.frame import Frame
from ..state.look import Look
from ..theme import class_role
from .marks import mark_points, resting_size
from .regions import TINT
from .viewport import Viewport

AXIS_NAMES = ("widest direction across the final w", "distance from the hyperplane")
_HYPERPLANE = np.array([0.0, 0.0, 1.0])


def paint_projection(sketch: Sketch, view: Viewport, frame: Frame, look: Look) -> list[str]:
    """Returns the notes that go with the picture."""
    moment, stage = frame.moment, frame.stage
    if not (moment and frame.results):
        return []
    projection, data = frame.results.scenery.projection, stage.lab.data
    # A far point waits at the edge, on its own side.
    level, rim = view.to_screen(np.zeros(2))[1], view.rect.adjusted(10, 10, -10, -10)
    top, bottom = min(rim.top(), level - 5), max(rim.bottom(), level + 5)

    def on_screen(points: Floats) -> Floats:
        pixels = view.to_screen(projection.places_at(points, moment, frame.sweep))
        pixels[:, 1] = pixels[:, 1].clip(top, bottom)
        return pixels.clip(-1e4, 1e4)

    def place(rows: Ints) -> Floats:
        return on_screen(stage.points[rows])

    if notes := why_no_line(moment.part_way(frame.sweep) or moment.after):
        notes.append("Until there is one, the points stand where they will at the end.")
    else:
        for label in (1, -1):
            sketch.area(view.side(label * _HYPERPLANE), class_role(label), TINT)
        sketch.line(view.chord(_HYPERPLANE), sketch.theme.pen("after", 2.4))
    if stage.lab.test and stage.test_points is not None:
        shown = slice(None, None, len(stage.lab.test) // (2 * len(projection.rows)) + 1)
        places = on_screen(stage.test_points[shown])
        sketch.markers(places, stage.lab.test.labels[shown], 3, hollow=True)
    sketch.markers(on_screen(projection.sample), data.labels[projection.rows], resting_size(frame))
    mark_points(sketch, view, frame, look, projection.rows, place)

    notes.append(f"A projection of {data.features:,} features: each point is on its true side.")
    if len(projection.rows) < len(data):
        notes.append(f"{len(projection.rows):,} of the {len(data):,} points are shown.")
    return notes
