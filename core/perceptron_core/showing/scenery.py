"""What stays the same in the picture for a whole run."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Floats, Ints, largest_size, row_dots
from ..geometry import convex_hull
from ..hypothesis import Hypothesis, Linear
from ..run import Run
from ..series import sample_steps
from .moment import Moment, blend

MOST_PROJECTED = 2_000
_PROJECTED_CELLS = 2_000_000
_PATH_STEPS = 600

Box = tuple[float, float, float, float]
"""left, bottom, right, top"""


def in_plane(vectors: Floats, axes: tuple[int, int] = (0, 1)) -> Floats:
    """Two chosen coordinates. Points with one feature lie along the first axis."""
    if vectors.shape[-1] == 1:
        return np.concatenate([vectors, np.zeros_like(vectors)], axis=-1)
    return vectors if vectors.shape[-1] == 2 and axes == (0, 1) else vectors[..., list(axes)]


def box_around(points: Floats) -> Box:
    """With room to spare, and with the origin unless that is far away."""
    low = np.array([column.min() for column in points.T])
    high = np.array([column.max() for column in points.T])
    size = float((high - low).max()) or max(1.0, largest_size(points))
    if np.maximum(low, -high).max() <= 1.5 * size:
        low, high = np.minimum(low, 0), np.maximum(high, 0)
    room = max(0.2 * max(size, float((high - low).max())), 1e-9 * largest_size(high), 1e-60)
    return low[0] - room, low[1] - room, high[0] + room, high[1] + room


@dataclass(frozen=True, eq=False)
class Witness:
    """Why no line will do."""

    hulls: list[tuple[int, Floats]]
    """The hull of each class. Without a bias: one hull, of y·x, with the label 0."""
    meeting: Floats


class Scenery:
    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def path(self) -> tuple[Ints, Floats]:
        """Some steps, and w at each, for a run with at most two features and no kernel."""
        assert self.run.linear
        steps = sample_steps(self.run.updates, _PATH_STEPS)
        return steps, self.run.linear.weights(self.run.trace.states(steps))

    @cached_property
    def _arrow_reach(self) -> Floats:
        """How far the run's arrows go to the left, down, to the right and up."""
        normals = in_plane(self.path[1][:, 1:])
        reach: Floats = np.maximum(0, np.append(-normals.min(axis=0), normals.max(axis=0)))
        return reach

    def arrow_scale(self, room: Floats) -> float:
        """A round factor at which all arrows fit the room on each side; 1 where that will do."""
        crowding = float((self._arrow_reach / room).max())
        if not crowding or 0.3 <= crowding <= 1:
            return 1.0
        fitting = min(1 / crowding, 1e200)
        digits, _, exponent = f"{fitting:e}".partition("e")
        return float(f"{digits[0]}e{exponent}")

    @cached_property
    def band(self) -> tuple[Floats, Floats, Floats] | None:
        """The lines on which w_f's score is 0, +ρ and −ρ."""
        run = self.run
        if run.w_f is None or run.margin.rho is None:
            return None
        line = np.append(run.w_f[0] * run.settings.x0, in_plane(run.w_f[1:]))
        shift = np.array([run.margin.rho, 0, 0])
        return line, line - shift, line + shift

    @property
    def radius(self) -> float:
        """Of R's circle on screen: √(R² − x₀²)."""
        return math.hypot(*self.run.problem.points[self.run.margin.farthest])

    @cached_property
    def target(self) -> Floats | None:
        target, transform = self.run.data.target, self.run.problem.transform
        return transform.line_for_transformed(np.array(target.line)) if target else None

    @cached_property
    def witness(self) -> Witness | None:
        margin, labels = self.run.margin, self.run.data.labels
        if margin.witness_shares is None or not self.run.linear or self.run.data.features > 2:
            return None
        points = in_plane(self.run.problem.points)
        if not self.run.settings.x0:
            signed = points[margin.witness] * labels[margin.witness, None]
            return Witness([(0, convex_hull(signed))], np.zeros(2))
        shares = margin.witness_shares
        hulls = [(label, convex_hull(points[labels == label])) for label in (1, -1)]
        return Witness(hulls, shares @ points[margin.witness] / shares.sum())

    @cached_property
    def projection(self) -> "Projection":
        return Projection(self.run)

    def prepare(self) -> None:
        """Do the slow parts now, while still off the window's thread."""
        if self.run.data.features > 2:
            _ = self.projection
        elif self.run.linear:
            _ = self._arrow_reach, self.witness


class Projection:
    """Signed distance from the hyperplane, against one fixed direction."""

    def __init__(self, run: Run) -> None:
        count = len(run.data)
        most = max(40, _PROJECTED_CELLS * count // run.cost_of_errors)
        self.rows = np.linspace(0, count - 1, min(count, most, MOST_PROJECTED)).astype(int)
        self.sample, self._result = run.problem.points[self.rows], run.result
        self._centre = self.sample.mean(axis=0)
        self._direction = self._widest_direction(run)

        last = self.places(self.sample, run.result)
        width = 1.15 * largest_size(last[:, 0]) or 1.0
        height = 1.6 * largest_size(last[:, 1]) or (width if run.linear else 1.0)
        self.box: Box = (-width, -height, width, height)

    def _widest_direction(self, run: Run) -> Floats:
        """Where the points spread most, at right angles to the final w."""
        spread = self.sample - self._centre
        if isinstance(run.result, Linear) and run.result.slope:
            normal = run.result.weights[1:] / run.result.slope
            spread -= np.outer(spread @ normal, normal)
        spread /= largest_size(spread) or 1.0
        direction: Floats = spread[row_dots(spread, spread).argmax()]
        for _ in range(20):  # power iteration: the first principal component
            direction = spread.T @ (spread @ direction)
            direction /= np.linalg.norm(direction) or 1.0
        return direction

    def places(self, points: Floats, hypothesis: Hypothesis) -> Floats:
        """With no hyperplane there are no distances, so those at the end stand in."""
        if not (slope := hypothesis.slope):
            hypothesis, slope = self._result, self._result.slope
        distances = hypothesis.scores(points) / slope if slope else np.zeros(len(points))
        across = points @ self._direction - self._centre @ self._direction
        return np.column_stack([across, distances])

    def places_at(self, points: Floats, moment: Moment, share: float) -> Floats:
        """This share of the way through the moment's update."""
        if line := moment.part_way(share):
            return self.places(points, line)
        after = self.places(points, moment.after)
        return after if share >= 1 else blend(self.places(points, moment.before), after, share)


def sliced(hypothesis: Linear, axes: tuple[int, int], centre: Floats) -> Floats:
    """The hyperplane's line in two features, with the other features held at `centre`."""
    normal = hypothesis.weights[1:]
    if len(normal) <= 2:
        return np.append(hypothesis.bias, in_plane(normal, axes))
    held = centre.copy()
    held[list(axes)] = 0
    return np.append(hypothesis.bias + normal @ held, in_plane(normal, axes))


def probe(
    hypothesis: Hypothesis, point: Floats, sign_of_zero: int
) -> tuple[float, int, float | None]:
    """The score, class and distance of one point. With a kernel the distance is in its space."""
    score, slope = float(hypothesis.scores(point[None])[0]), hypothesis.slope
    label = sign_of_zero if score == 0 else (1 if score > 0 else -1)
    return score, label, abs(score) / slope if slope else None
