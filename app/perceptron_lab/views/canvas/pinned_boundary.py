"""The boundary at which a pinned run ended."""

import math

from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.explain.comparison import what_differs
from perceptron_core.geometry.pinned_boundary import pinned_boundary, pinned_line

from ...graphics.room import Spot, along
from ...graphics.scene_items import Rank, SceneItems, Z
from ...state.results import Pinned, Results, SeenPoints


class PinnedBoundary:
    """The final decision boundary of the pinned run, drawn faintly for comparison."""

    def __init__(self) -> None:
        self._label = ""
        self._spots: list[Spot] = []

    def show(self, parts: SceneItems, seen: SeenPoints, pinned: Pinned) -> None:
        results = pinned.results
        if not (results and results.run.data.features == seen.lab.data.features <= 2):
            return
        with parts.still("pinned", (results, seen)) as is_needed:
            if is_needed:
                difference = what_differs(pinned.lab, seen.lab)
                self._label = f"«pinned|{_('Pinned')} · {difference}»"
                self._spots = _show_boundary(parts, seen, results)
        parts.floating("pinned label", self._label, self._spots, 13, Rank.FIXED)


def _show_boundary(parts: SceneItems, seen: SeenPoints, results: Results) -> list[Spot]:
    pen = parts.theme.pen("pinned", 5, 0.4)
    if (line := pinned_line(results.run, seen.transform)) is not None:
        ends = parts.to_screen(parts.line("pinned", line, pen, Z.TINT))
        return list(along(ends[0], ends[1], 0.12)) if len(ends) == 2 else []
    segments = pinned_boundary(results.run, seen.transform, parts.corners).reshape(-1, 2)
    parts.curve("pinned curve", segments, pen, Z.TINT, connect="pairs")
    some: Floats = parts.to_screen(segments[:: math.ceil(len(segments) / 30) or 1])
    return [(x, y, 0, 0) for x, y in some.tolist()]
