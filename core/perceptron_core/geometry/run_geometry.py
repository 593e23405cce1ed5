"""The parts of the picture that stay the same for a whole run."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np

from ..base.errors import InputError
from ..base.language import _
from ..data.target import SQUARE
from ..exact.arrays import Floats, Ints
from ..exact.geometry import Box, clip, convex_hull, round_step
from ..exact.vector import Vector
from ..learning.spaces.linear import LinearSpace
from ..runs.run import Run
from ..runs.series import sample_steps
from .plane import in_plane, line_in_plane
from .projection import Projection
from .rise import Coordinate, separating_product

_PATH_STEPS = 600
_SMALL_ARROWS = 0.1  # of the available space. Smaller arrows are enlarged to be visible
_ENLARGED_ARROWS = 0.7  # of the available space, at most
_MOST_WIDENING = 0.3  # of the view's size, on each side
_ARROW_MARGIN = 0.08  # of the view's size, beyond the longest arrow
_LARGEST_SCALE = 1e200


@dataclass(frozen=True, eq=False)
class Witness:
    """Geometric evidence that the data is not linearly separable."""

    hulls: list[tuple[int, Floats]]
    """The convex hull of each class. Without a bias, one hull of y·x, with the label 0."""
    meeting: Floats


class RunGeometry:
    """The geometry of one run, computed when first needed and then cached."""

    def __init__(self, run: Run) -> None:
        self.run = run

    @cached_property
    def path(self) -> tuple[Ints, Floats]:
        """A sample of steps, and w at each. Only for at most two features and no kernel."""
        space = cast(LinearSpace, self.run.space)
        steps = sample_steps(self.run.updates, _PATH_STEPS)
        return steps, space.vectors(self.run.trace.states(steps)).floats()

    @property
    def has_arrows(self) -> bool:
        """Whether w can be drawn as an arrow among the points."""
        run = self.run
        is_flat = run.data.features <= 2 and run.settings.polynomial == 1
        return is_flat and isinstance(run.space, LinearSpace)

    @cached_property
    def _arrow_reach(self) -> Floats:
        """How far the run's arrows extend to the left, down, to the right and up."""
        return self._reach_of(self.path[1])

    def _reach_of(self, weights: Floats) -> Floats:
        normals = in_plane(weights.reshape(-1, self.run.data.features + 1)[:, 1:])
        reach: Floats = np.maximum(0, np.append(-normals.min(axis=0), normals.max(axis=0)))
        return reach

    def arrow_scale(self, room: Floats) -> float:
        """Return the simple factor at which the arrows are drawn: 1 whenever they fit.

        `room` is how far they may go to the left, down, to the right and up.
        """
        crowding = float((self._arrow_reach / room).max())
        if not crowding or _SMALL_ARROWS <= crowding <= 1:
            return 1.0
        fitting = min(1 / crowding, _LARGEST_SCALE)
        return round_step(fitting if crowding > 1 else _ENLARGED_ARROWS * fitting)

    def with_room_for_arrows(self, box: Box) -> Box:
        """Widen a box around the origin for the run's arrows, if that shrinks the points little."""
        low, high = np.reshape(box, (2, 2))
        if (low > 0).any() or (high < 0).any():
            return box
        side = float((high - low).max())
        edges = np.append(-low, high)
        scale = self.arrow_scale(edges + _MOST_WIDENING * side)
        reach = self._arrow_reach
        steps, weights = self.path
        if len(steps) == self.run.updates + 1:  # each update is first drawn from the origin
            reach = np.maximum(reach, self._reach_of(np.diff(weights, axis=0, prepend=weights[:1])))
        needed = min(1, scale) * reach + _ARROW_MARGIN * side
        left, bottom, right, top = np.maximum(edges, needed).tolist()
        return -left, -bottom, right, top

    @cached_property
    def last_line(self) -> Floats | None:
        """The boundary at the end of the run, if it is a line among the points."""
        if not (self.has_arrows and self.run.linear):
            return None
        weights = self.path[1][-1]
        return np.append(weights[0] * self.run.settings.x0, in_plane(weights[1:]))

    @cached_property
    def band(self) -> tuple[Floats, Floats, Floats] | None:
        """The lines on which the score of w_f is 0, +ρ and −ρ."""
        run = self.run
        if run.w_f is None or run.margin.rho is None or not run.linear:
            return None
        line = np.append(run.w_f[0] * run.settings.x0, in_plane(run.w_f[1:]))
        shift = np.array([run.margin.rho, 0, 0])
        return line, line - shift, line + shift

    @property
    def radius(self) -> float:
        """The radius on screen of the circle for R, which is √(R² − x₀²)."""
        return math.hypot(*self.run.problem.points[self.run.margin.farthest])

    @cached_property
    def target(self) -> Floats | None:
        target, transform = self.run.data.target, self.run.problem.transform
        return transform.line_for_transformed(np.array(target.line)) if target else None

    @cached_property
    def target_square(self) -> Floats:
        """The corners of the square that generated points are drawn from."""
        return self.run.problem.transform.roughly(SQUARE)

    def disagreement(self, line: Floats) -> list[Floats]:
        """Return the two parts of `target_square` that `line` and the target label differently."""
        target = self.target
        assert target is not None
        return [clip(clip(self.target_square, s * target), -s * line) for s in (1, -1)]

    @cached_property
    def aim(self) -> tuple[str, Floats] | None:
        """The name and the line of the solution that the algorithm approaches."""
        run = self.run
        aim = run.algorithm.words.aim
        if not (aim and run.linear):
            return None
        try:
            w = Vector.of(aim.weights(run.linear).tolist())
        except InputError:  # it does not fit in floats, but the run itself is valid
            return None
        return _(aim.name), line_in_plane(run.linear.hypothesis_of(w))

    @cached_property
    def witness(self) -> Witness | None:
        margin, labels = self.run.margin, self.run.data.labels
        if margin.witness_shares is None or not self.run.is_straight or self.run.data.features > 2:
            return None
        points = in_plane(self.run.problem.points)
        if not (self.run.space.x0 or self.run.space.conventions.threshold):
            signed = points[margin.witness] * labels[margin.witness, None]
            return Witness([(0, convex_hull(signed))], np.zeros(2))
        shares = margin.witness_shares
        hulls = [(label, convex_hull(points[labels == label])) for label in (1, -1)]
        return Witness(hulls, shares @ points[margin.witness] / shares.sum())

    @cached_property
    def projection(self) -> Projection:
        return Projection(self.run)

    @cached_property
    def separating_product(self) -> Coordinate | None:
        return separating_product(self.run)

    @cached_property
    def greatest_alpha(self) -> float:
        """The greatest α of the whole run. Never 0."""
        alpha = self.run.alpha
        return max(self.run.problem.eta, 0.0 if alpha is None else float(alpha.max()))

    def prepare(self) -> None:
        """Compute the slow properties in advance, outside the GUI thread."""
        slow_parts = ["greatest_alpha"]
        if self.run.data.features > 2:
            slow_parts += ["projection"]
        elif self.run.is_straight:
            slow_parts += ["witness", "aim"]
        if self.has_arrows:
            slow_parts += ["_arrow_reach"]
        for name in slow_parts:
            getattr(self, name)  # each is cached
