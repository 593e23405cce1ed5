"""Wolfe's exact method for the point of the convex hull of the y·x nearest the origin.

If that point is the origin, no w separates the points. Otherwise it lies along w_f, and its length
is ρ. The method keeps a few points with positive coefficients, such that the point of their affine
hull nearest the origin lies inside their convex hull. It adds the other point with the lowest
score, until no point scores lower than those it has.
"""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from ...base.job import Job
from ...base.language import _
from ...exact.arrays import Floats, Ints
from ...exact.vector import Vector
from ..spaces.base import Space, State

_MICROSECONDS = 4e6  # of estimated work, so that the answer does not depend on the machine


_MICROSECONDS_PER_ROW = 20
_CELLS_PER_MICROSECOND = 200


class TooCostlyError(Exception):
    """The exact answer would take too long."""


@dataclass(frozen=True, eq=False)
class Nearest:
    """The point of the convex hull that is nearest the origin."""

    rows: Ints
    shares: Vector
    point: State
    """The sum Σ share·y·x, in the representation of its space."""
    squared_length: Fraction
    scores: Floats
    """The dot product of `point` with every y·x."""


def nearest_point(space: Space, start: Ints, job: Job) -> Nearest:
    """Find the hull's nearest point, starting from the points that a float solver proposes."""
    search = _Search(space, job)
    rows, shares = search.affine_nearest(start.tolist())
    while min(shares) <= 0:
        rows, shares = search.affine_nearest(
            [r for r, s in zip(rows, shares, strict=True) if s > 0]
        )
    while True:
        mixture = Vector.of(shares)
        square = space.signed_products(rows[0], np.array(rows)) @ mixture
        point = space.combination(np.array(rows), mixture)
        if not square:
            return Nearest(np.array(rows), mixture, point, square, np.zeros(space.count))
        search.spend(_MICROSECONDS_PER_ROW * len(rows) + space.points.size / _CELLS_PER_MICROSECOND)
        worst, score, scores = space.least(point)
        if score >= square:
            return Nearest(np.array(rows), mixture, point, square, scores)
        rows, shares = search.with_row(rows, shares, worst)


class _Search:
    def __init__(self, space: Space, job: Job) -> None:
        self._space = space
        self._job = job
        self._left = _MICROSECONDS

    def spend(self, microseconds: float) -> None:
        self._left -= microseconds
        if self._left < 0:
            raise TooCostlyError
        self._job.tick(_("Checking the margin"))

    def with_row(
        self, rows: list[int], shares: list[Fraction], new: int
    ) -> tuple[list[int], list[Fraction]]:
        """Add a point to the set, and move toward the new nearest point of its hull.

        A point whose coefficient reaches 0 on the way is removed.
        """
        rows, shares = [*rows, new], [*shares, Fraction(0)]
        while min(goal := self.affine_nearest(rows)[1]) <= 0:
            pairs = list(zip(shares, goal, strict=True))
            step = min(now / (now - then) for now, then in pairs if then <= 0)
            moved = [now + step * (then - now) for now, then in pairs]
            rows = [row for row, share in zip(rows, moved, strict=True) if share > 0]
            shares = [share for share in moved if share > 0]
        return rows, goal

    def affine_nearest(self, rows: list[int]) -> tuple[list[int], list[Fraction]]:
        """Return the points that span the affine hull, and their coefficients in its nearest point.

        The shares are proportional to the solution of (G + 1)·u = 1.
        """
        count, listed = len(rows), np.array(rows)
        first = self._space.signed_products(rows[0], listed)
        bits = max(abs(each) for each in first.numerators).bit_length()
        self.spend(_microseconds_to_solve(count, self._space.points.shape[1], bits))
        gram = [first, *(self._space.signed_products(row, listed) for row in rows[1:])]
        common = math.lcm(*(each.denominator for each in gram))
        scaled = [[n * (common // each.denominator) + 1 for n in each.numerators] for each in gram]
        kept, solution = _solve(np.array([[*line, 1] for line in scaled], object))
        return [rows[k] for k in kept], [Fraction(each, sum(solution)) for each in solution]


def _microseconds_to_solve(count: int, features: int, bits: int) -> float:
    """Estimate the time for a Gram matrix and its elimination. Its factors come from timings."""
    words = count * bits / 60
    products = count**2 * (3 + features / 10)
    return products + count**3 / 3 * (0.2 + words**2 / 250)


def _solve(system: NDArray[np.object_]) -> tuple[list[int], list[int]]:
    """Solve a positive semidefinite system by Bareiss's elimination, which needs no fractions.

    Return the independent unknowns, and their values times the determinant.
    """
    kept, determinant = [], 1
    for k in range(len(system)):
        if pivot := system[k, k]:
            below = system[k + 1 :, k + 1 :] * pivot
            below -= np.outer(system[k + 1 :, k], system[k, k + 1 :])
            system[k + 1 :, k + 1 :] = below // determinant
            kept.append(k)
            determinant = pivot
    values: dict[int, int] = {}
    for k in reversed(kept):
        known = sum(system[k, j] * value for j, value in values.items())
        values[k] = (system[k, -1] * determinant - known) // system[k, k]
    return kept, [values[k] for k in kept]
