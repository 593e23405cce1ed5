"""The decision boundary, straight or curved, and the shading of each class's region."""

import math

import numpy as np
from PySide6.QtCore import Qt

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.features import Features
from perceptron_core.exact.geometry import zero_contour
from perceptron_core.geometry.field import ScoreField
from perceptron_core.geometry.plane import blend
from perceptron_core.runs.snapshot import Snapshot

from ...graphics.scene_items import SceneItems, Z
from ...graphics.theme import Theme, tint_role

_VOTES = 1_000_000


def tint_of(theme: Theme) -> float:
    """Return the opacity of a class's region."""
    return 0.17 if theme.is_dark else 0.095


def show_hyperplane(parts: SceneItems, line: Floats, opacity: float = 1.0) -> Floats:
    """Draw a straight boundary and tint its sides. Return the line's ends in the view."""
    if line.any():
        for label in (1, -1):
            side = parts.side(label * line)
            parts.area(f"side {label:+}", side, tint_role(label), tint_of(parts.theme) * opacity)
    return parts.line("line", line, parts.theme.pen("after", 2.4, opacity), Z.LINE)


class Regions:
    """The class regions of a curved decision boundary, computed on a grid."""

    def __init__(self, parts: SceneItems, snapshot: Snapshot) -> None:
        self._parts = parts
        self._extent = parts.extent
        self._run = snapshot.run
        width, height = parts.rect.width(), parts.rect.height()
        self._cell = max(4.0, math.sqrt(width * height / ScoreField.most_places(self._run)))
        self._shape = (math.ceil(height / self._cell) + 1, math.ceil(width / self._cell) + 1)
        rows, columns = np.indices(self._shape).reshape(2, -1)
        self._field = ScoreField(self._run, self._in_plane(np.column_stack([columns, rows])))

    def suits(self, parts: SceneItems, snapshot: Snapshot) -> bool:
        return parts.extent == self._extent and snapshot.run is self._run

    def _in_plane(self, cells: Floats) -> Floats:
        return self._parts.to_plane(cells * self._cell)

    def show(self, snapshot: Snapshot, sweep: float) -> None:
        parts, theme = self._parts, self._parts.theme
        scores = self._field.scores(snapshot.state)
        if sweep < 1:
            scores = blend(self._field.scores(snapshot.state_before), scores, sweep)
        scores = scores.reshape(self._shape)
        tints = theme.pixels(("paper", 0), *((tint_role(y), tint_of(theme)) for y in (1, -1)))
        corners = np.array([[0, 0], self._shape[::-1]]) - 0.5
        parts.image("regions", tints[np.sign(scores).astype(int)], self._in_plane(corners))
        pen = theme.pen("after", 2.2)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        ends = self._in_plane(zero_contour(scores).reshape(-1, 2))
        parts.curve("boundary", ends, pen, Z.LINE, connect="pairs")


def show_vote(parts: SceneItems, snapshot: Snapshot) -> None:
    """Draw the voted perceptron's boundary, on a grid that is coarser for more voters."""
    with parts.still("vote", snapshot.kept) as is_needed:
        places = min(20_000, _VOTES // (snapshot.t + 1))
        if not (is_needed and snapshot.kept and places >= 400):
            return
        cell = math.sqrt(parts.rect.width() * parts.rect.height() / places)
        shape = (int(parts.rect.height() / cell) + 2, int(parts.rect.width() / cell) + 2)
        grid = parts.to_plane(np.indices(shape)[::-1].reshape(2, -1).T.astype(float) * cell)
        votes = snapshot.kept.scores(Features(grid[:, : snapshot.run.data.features])).reshape(shape)
        ends = parts.to_plane(zero_contour(votes).reshape(-1, 2) * cell)
        parts.curve("vote", ends, parts.theme.pen("kept", 1.8), connect="pairs")
