"""Wolfe's method, in exact arithmetic: the point of the hull of the y·x that is nearest the origin.

If that point is the origin, no w separates the points. Otherwise it lies along w_f, and its
length is ρ. The method keeps a few points, with positive shares, whose affine hull is nearest
the origin inside their own hull; and it adds the worst other point until none is worse.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base.job import Job
from ...exact.arrays import Floats, Ints
from ...exact.vector import Vector
from ..spaces.base import Space

_MICROSECONDS = 4e6  # of estimated work, so that the answer does not depend on the machine


class TooCostlyError(Exception):
    """The exact answer would take too long."""


@dataclass(frozen=True, eq=False)
class Nearest:
    rows: Ints
    shares: Vector
    point: Any
    """Σ share·y·x, as its space holds it."""
    squared_length: Fraction
    scores: Floats
    """Its dot product with every y·x."""


def nearest_point(space: Space, start: Ints, job: Job) -> Nearest:
    """`start` are the rows that a float solver proposes."""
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
        search.spend(20 * len(rows) + space.points.size / 200)
        worst, score, scores = space.least(point)
        if score >= square:
            return Nearest(np.array(rows), mixture, point, square, scores)
        rows, shares = search.with_row(rows, shares, worst)


class _Search:
    def __init__(self, space: Space, job: Job) -> None:
        self._space, self._job, self._left = space, job, _MICROSECONDS

    def spend(self, microseconds: float) -> None:
        self._left -= microseconds
        if self._left < 0:
            raise TooCostlyError
        self._job.tick("Checking the margin")

    def with_row(
        self, rows: list[int], shares: list[Fraction], new: int
    ) -> tuple[list[int], list[Fraction]]:
        """Move toward the larger set's nearest point, and drop each row whose share runs out."""
        rows, shares = [*rows, new], [*shares, Fraction(0)]
        while min(goal := self.affine_nearest(rows)[1]) <= 0:
            pairs = list(zip(shares, goal, strict=True))
            step = min(now / (now - then) for now, then in pairs if then <= 0)
            moved = [now + step * (then - now) for now, then in pairs]
            rows = [row for row, share in zip(rows, moved, strict=True) if share > 0]
            shares = [share for share in moved if share > 0]
        return rows, goal

    def affine_nearest(self, rows: list[int]) -> tuple[list[int], list[Fraction]]:
        """Those of the rows that are affinely independent, and their shares in the nearest point.

        The shares are proportional to the solution of (G + 1)·u = 1.
        """
        count, listed = len(rows), np.array(rows)
        first = self._space.signed_products(rows[0], listed)
        words = count * max(abs(each) for each in first.numerators).bit_length() / 60
        products = count**2 * (3 + self._space.points.shape[1] / 10)
        self.spend(products + count**3 / 3 * (0.2 + words**2 / 250))
        gram = [first, *(self._space.signed_products(row, listed) for row in rows[1:])]
        common = math.lcm(*(each.denominator for each in gram))
        scaled = [[n * (common // each.denominator) + 1 for n in each.numerators] for each in gram]
        kept, solution = _solve(np.array([[*line, 1] for line in scaled], object))
        return [rows[k] for k in kept], [Fraction(each, sum(solution)) for each in solution]


def _solve(system: NDArray[Any]) -> tuple[list[int], list[int]]:
    """Bareiss's elimination of a positive semidefinite system, which needs no fractions.

    Returns the independent unknowns, and their values times the determinant.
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
