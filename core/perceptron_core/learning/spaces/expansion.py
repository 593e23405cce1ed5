"""The state of the dual form: α and b, which represent w = Σ α_j y_j x_j."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...exact.arrays import Floats, Ints
from ...exact.rows import Rows
from ...exact.vector import Number, Vector
from ...exact.vectors import MadeOnDemand, Vectors


@dataclass(frozen=True, eq=False)
class Expansion:
    """The α and b of the dual form, with α stored sparsely.

    The α of point `support[k]` is `multiples[k]` times `unit`, and every other α is 0.
    """

    rows: Rows
    support: Ints
    multiples: Ints
    unit: Fraction
    b: Fraction
    vector: Vector | None
    """The vector w, if it has coordinates. A score then costs one dot product."""

    @classmethod
    def zero(cls, rows: Rows, unit: Fraction, vector: Vector | None) -> "Expansion":
        nothing = np.empty(0, np.int64)
        return cls(rows, nothing, nothing, unit, Fraction(0), vector)

    @property
    def x0(self) -> Fraction:
        return self.rows.x0

    def plus(self, i: int, *, alpha: Number, b: Number) -> "Expansion":
        """Return the expansion with α_i and b increased by these amounts."""
        steps = alpha / self.unit
        support = self.support
        multiples = self.multiples * steps.denominator
        place = int(support.searchsorted(i))
        if place == len(support) or support[place] != i:
            support = np.insert(support, place, i)
            multiples = np.insert(multiples, place, 0)
        multiples[place] += steps.numerator
        return replace(
            self,
            support=support,
            multiples=multiples,
            unit=self.unit / steps.denominator,
            b=self.b + b,
            vector=self.vector and self.vector + self._added_to_w(i, alpha, b),
        )

    def _added_to_w(self, i: int, alpha: Number, b: Number) -> Vector:
        added = alpha * int(self.rows.labels[i]) * self.rows[i]
        if not self.x0 or b / self.x0 == added[0]:
            return added
        return Vector.of([b / self.x0, *list(added)[1:]])

    @cached_property
    def alpha(self) -> Floats:
        """The α of each point in the support, each rounded only once."""
        above, below = self.unit.as_integer_ratio()
        if self.multiples.dtype != object:
            return np.asarray(self.multiples * float(above) / float(below))
        return np.array([each * above / below for each in self.multiples.tolist()])

    def alphas(self, rows: Ints) -> Floats:
        """Return the α of these points, in floats."""
        places = self.support.searchsorted(rows)
        is_there = np.append(self.support, -1)[places] == rows
        return np.where(is_there, np.append(self.alpha, 0)[places], 0.0)

    def alpha_of(self, i: int) -> Fraction:
        place = int(self.support.searchsorted(i))
        is_there = place < len(self.support) and self.support[place] == i
        return int(self.multiples[place]) * self.unit if is_there else Fraction(0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Expansion) or self.b != other.b:
            return False
        if self.unit == other.unit and np.array_equal(self.support, other.support):
            return np.array_equal(self.multiples, other.multiples)
        rows = np.union1d(self.support, other.support).tolist()
        return all(self.alpha_of(i) == other.alpha_of(i) for i in rows)


class Expansions(MadeOnDemand[Expansion]):
    """A sequence of expansions whose w are known. Their α are computed on demand."""

    def __init__(self, vectors: Vectors, make: Callable[[int], Expansion]) -> None:
        super().__init__(len(vectors), make)
        self.vectors = vectors
