"""The canvas for more than two features: each point at its distance from the hyperplane."""

import numpy as np

from perceptron_core.exact.arrays import Floats
from perceptron_core.teaching.narration import why_no_line

from ...graphics.scene_items import SceneItems
from ...state.frame import Frame
from ...state.view_options import ViewOptions
from .marks import mark_points, resting_size, show_markers
from .regions import show_hyperplane

AXIS_NAMES = ("widest direction across the final w", "distance from the hyperplane")
WIDEST_NAMES = ("widest direction", "second widest direction")
_HYPERPLANE = np.array([0.0, 0.0, 1.0])


def show_projection(parts: SceneItems, frame: Frame, options: ViewOptions) -> list[str]:
    """Returns the notes that go with the picture."""
    snapshot, shown = frame.snapshot, frame.shown
    if not (snapshot and frame.results):
        return []
    projection, data = frame.results.geometry.projection, shown.lab.data
    # A far point waits at the edge, on its own side.
    rim = 34 * parts.theme.scale / abs(parts.zoom[1])
    bottom, top = min(parts.corners[0, 1] + rim, -rim / 2), max(parts.corners[2, 1] - rim, rim / 2)

    is_binary, now = snapshot.run.space.is_binary, snapshot.part_way(frame.sweep) or snapshot.after
    is_flat = is_binary and options.hides_future and not now.slope

    def in_view(points: Floats) -> Floats:
        places = projection.places_at(points, snapshot, frame.sweep)
        places[:, 1] = 0 if is_flat else places[:, 1].clip(bottom, top)
        return places

    if not is_binary:
        notes = []
    elif notes := why_no_line(now):
        notes += ["Until there is one, the points stand where they will at the end."] * (
            not is_flat
        )
    else:
        show_hyperplane(parts, _HYPERPLANE)
    if shown.lab.test and shown.test_points is not None:
        some = slice(None, None, len(shown.lab.test) // (2 * len(projection.rows)) + 1)
        places = in_view(shown.test_points[some])
        show_markers(
            parts, "projected test", places, shown.lab.test.labels[some], 3, is_hollow=True
        )
    labels = data.labels[projection.rows]
    show_markers(parts, "projected", in_view(projection.sample), labels, resting_size(frame))
    mark_points(parts, frame, options, projection.rows, lambda rows: in_view(shown.points[rows]))

    sides = ": each point is on its true side" * is_binary
    notes.append(f"A projection of {data.features:,} features{sides}.")
    if len(projection.rows) < len(data):
        notes.append(f"{len(projection.rows):,} of the {len(data):,} points are shown.")
    return notes
