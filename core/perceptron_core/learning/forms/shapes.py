"""Two kinds of update rule that can also run in floats, and so can be compiled.

Such a rule is written once, for single numbers. The same function runs on fractions, on Python's
floats and under numba. Floats are used only after w has had to be rounded, and they give
bit-identical results with and without compilation.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from ...exact.arrays import Floats
from ...exact.rounding import TINY
from ...exact.vector import Number, Vector
from ..spaces.base import Space

StepSize = Callable[[Number, int, Number, Number, Number], Number]
"""A function `step_size(score, y, squared_length, eta, margin)` that returns the factor of x."""
EntryRule = Callable[[Vector, Vector, int, Number], Vector]
"""A function `update(w, x, y, eta)` that works entry by entry, and so also on single numbers."""
InFloats = Callable[..., float]


def dot(left: Sequence[float] | Floats, right: Sequence[float] | Floats) -> float:
    """Return a dot product, summed in a fixed order with four partial sums."""
    first = second = third = fourth = 0.0
    whole = len(left) - len(left) % 4
    for j in range(0, whole, 4):
        first += left[j] * right[j]
        second += left[j + 1] * right[j + 1]
        third += left[j + 2] * right[j + 2]
        fourth += left[j + 3] * right[j + 3]
    for j in range(whole, len(left)):
        first += left[j] * right[j]
    return (first + second) + (third + fourth)


def never_zero(after: float, before: float) -> float:
    """Keep a weight from underflowing to 0, where multiplication could never change it again."""
    return math.copysign(TINY, before) if after == 0 and before != 0 else after


@dataclass(frozen=True)
class AlongX:
    """A rule that adds a multiple of x to w."""

    step_size: StepSize

    def __call__(self, w: Vector, x: Vector, y: int, eta: Number, margin: Number = 0) -> Vector:
        return w + self.step_size(w @ x, y, x @ x, eta, margin) * x

    def in_floats(self, w: Floats, x: Floats, y: int, eta: float, margin: float) -> Floats:
        entries = x.tolist()
        score = dot(w.tolist(), entries)
        size = cast(InFloats, self.step_size)(score, y, dot(entries, entries), eta, margin)
        return w + size * x


@dataclass(frozen=True)
class EntryByEntry:
    """A rule that multiplies each weight by a factor that depends only on its own feature."""

    update: EntryRule
    is_exact_in_floats: Callable[[Space], bool] = lambda space: False
    """A function that says whether floats make no rounding error on these points."""

    def __call__(self, w: Vector, x: Vector, y: int, eta: Number) -> Vector:
        return self.update(w, x, y, eta)

    def in_floats(self, w: Floats, x: Floats, y: int, eta: float, margin: float) -> Floats:
        update = cast(InFloats, self.update)
        pairs = zip(w.tolist(), x.tolist(), strict=True)
        return np.array(
            [never_zero(update(weight, value, y, eta), weight) for weight, value in pairs]
        )


Shaped = AlongX | EntryByEntry
