"""The canvas for more than two features: each point at its distance from the hyperplane."""

import numpy as np

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.explain.narration import why_no_line
from perceptron_core.runs.moment import Detail

from ...graphics.scene_items import SceneItems
from ...state.frame import Frame
from ..markers import show_markers
from .marks import mark_points, resting_size, sample_note
from .regions import show_hyperplane

_HYPERPLANE = np.array([0.0, 0.0, 1.0])
_RIM = 34  # pixels. A point out of view is drawn this far from the edge, on its own side


def show_projection(parts: SceneItems, frame: Frame) -> list[str]:
    """Draw the projected points, and return the notes for the picture."""
    snapshot = frame.snapshot
    if not (snapshot and frame.results):
        return []
    parts.room.is_crowded = True
    seen = frame.seen
    data = frame.lab.data
    projection = frame.results.geometry.projection
    rim = _RIM * parts.theme.scale / abs(parts.zoom[1])
    bottom = min(parts.corners[0, 1] + rim, -rim / 2)
    top = max(parts.corners[2, 1] - rim, rim / 2)
    is_binary = snapshot.run.space.is_binary
    now = snapshot.part_way(frame.sweep) or snapshot.after
    is_flat = is_binary and frame.is_cut_short and not now.slope

    def in_view(points: Floats) -> Floats:
        places = projection.places_at(points, snapshot, frame.sweep)
        places[:, 1] = 0 if is_flat else places[:, 1].clip(bottom, top)
        return places

    notes = why_no_line(now) if is_binary else []
    if is_binary and not notes and not frame.hides(Detail.LINE):
        show_hyperplane(parts, _HYPERPLANE)
    if notes and not is_flat:
        notes.append(_("There is no boundary yet, so distances are from the final one."))
    test = frame.lab.test
    if test and seen.test_points is not None:
        some = slice(None, None, len(test) // (2 * len(projection.rows)) + 1)
        places = in_view(seen.test_points[some])
        show_markers(parts, "projected test", places, test.labels[some], 3, is_hollow=True)
    labels = data.labels[projection.rows]
    show_markers(parts, "projected", in_view(projection.sample), labels, resting_size(frame))
    mark_points(parts, frame, projection.rows, lambda rows: in_view(seen.points[rows]))

    sentence = _("A projection of {count:,} features.")
    if is_binary:
        sentence = _(
            "A projection of {count:,} features. Each point stays on the same side of the boundary."
        )
    notes.append(sentence.format(count=data.features))
    if len(projection.rows) < len(data):
        notes.append(sample_note(len(projection.rows), len(data)))
    return notes
