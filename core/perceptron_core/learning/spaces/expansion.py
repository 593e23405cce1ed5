"""The dual's state: α and b. It stands for w = Σ α_j y_j x_j."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...data.dataset import Dataset
from ...exact.arrays import Floats, Ints
from ...exact.features import Features
from ...exact.vector import Vector, Vectors
from .base import Space
from .conventions import Conventions
from .linear import LinearSpace


@dataclass(frozen=True, eq=False)
class Expansion:
    """α of `support[k]` is `multiples[k]` times `unit`, and every other α is 0."""

    space: Space
    support: Ints
    multiples: NDArray[Any]
    unit: Fraction
    b: Fraction
    vector: Vector | None
    """w, where it has coordinates. A score then costs one dot product, not one for each α."""

    def score(self, i: int) -> Fraction:
        """Σ_j α_j y_j G_ji + b"""
        return self.space.score(self, i)

    def plus(self, i: int, *, alpha: Fraction, b: Fraction) -> "Expansion":
        """With α_i and b raised by these amounts."""
        support, steps = self.support, alpha / self.unit
        multiples, place = self.multiples * steps.denominator, int(support.searchsorted(i))
        if place == len(support) or support[place] != i:
            support, multiples = np.insert(support, place, i), np.insert(multiples, place, 0)
        multiples[place] += steps.numerator
        vector, x0 = self.vector, self.space.conventions.x0
        if vector is not None:
            step = alpha * int(self.space.labels[i]) * self.space.rows[i]
            if x0 and b / x0 != step[0]:
                step += Vector.of([b / x0 - step[0], *[0] * (len(step) - 1)])
            vector += step
        unit = self.unit / steps.denominator
        return Expansion(self.space, support, multiples, unit, self.b + b, vector)

    @cached_property
    def alpha(self) -> Floats:
        """Of the support, each rounded once."""
        above, below = self.unit.as_integer_ratio()
        if self.multiples.dtype != object:
            return np.asarray(self.multiples * float(above) / float(below))
        return np.array([each * above / below for each in self.multiples.tolist()])

    def alpha_of(self, i: int) -> Fraction:
        place = int(self.support.searchsorted(i))
        is_there = place < len(self.support) and self.support[place] == i
        return int(self.multiples[place]) * self.unit if is_there else Fraction(0)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Expansion):
            return False
        rows = np.union1d(self.support, other.support).tolist()
        return self.b == other.b and all(self.alpha_of(i) == other.alpha_of(i) for i in rows)


class Expansions(Sequence[Expansion]):
    """Many states whose w are known. An α is counted only when it is asked for."""

    def __init__(self, vectors: Vectors, make: Callable[[int], Expansion]) -> None:
        self.vectors, self._make = vectors, make

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, index: Any) -> Any:
        return self._make(range(len(self))[index])


def no_alpha(space: Space, vector: Vector | None) -> Expansion:
    nothing = np.empty(0, np.int64)
    return Expansion(space, nothing, nothing, space.conventions.eta, Fraction(0), vector)


class DualSpace(LinearSpace):
    """The points' own space, for a rule that keeps α and b."""

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.zero = no_alpha(self, self.zero)

    def example(self, index: int) -> tuple[int, int]:
        return index, int(self.labels[index])

    def vector(self, state: Expansion) -> Vector:
        assert state.vector is not None
        return state.vector

    def vectors(self, states: Sequence[Expansion]) -> Vectors:
        if isinstance(states, Expansions):
            return states.vectors
        return Vectors.of([*map(self.vector, states)])

    def alpha(self, state: Expansion) -> tuple[Ints, Floats]:
        return state.support, state.alpha
