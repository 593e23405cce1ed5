"""A rule that has one of these two shapes can carry on in floats, and so can be compiled.

It is written once, for single numbers. That same function runs on fractions, on Python's floats and
under numba. The floats take over only once w has had to be rounded, and give the same bits whether
they are compiled or not.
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
"""`step_size(score, y, squared_length, eta, margin)` says how many times x is added to w."""
EntryRule = Callable[[Vector, Vector, int, Number], Vector]
"""`update(w, x, y, eta)` does the same to each entry, and so can also be given single numbers."""
InFloats = Callable[..., float]


def dot(left: Sequence[float] | Floats, right: Sequence[float] | Floats) -> float:
    """Return a dot product that is added up in one fixed order. Four sums run side by side."""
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
    """Keep a weight that has become too small for a float from vanishing, and so from sticking."""
    return math.copysign(TINY, before) if after == 0 and before != 0 else after


@dataclass(frozen=True)
class AlongX:
    """This rule adds a multiple of x to w."""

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
    """This rule multiplies each weight by a factor that depends on its own feature alone."""

    update: EntryRule
    is_exact_in_floats: Callable[[Space], bool] = lambda space: False
    """Where this holds, floats lose nothing, and so can take over from the start."""

    def __call__(self, w: Vector, x: Vector, y: int, eta: Number) -> Vector:
        return self.update(w, x, y, eta)

    def in_floats(self, w: Floats, x: Floats, y: int, eta: float, margin: float) -> Floats:
        update = cast(InFloats, self.update)
        pairs = zip(w.tolist(), x.tolist(), strict=True)
        return np.array(
            [never_zero(update(weight, value, y, eta), weight) for weight, value in pairs]
        )


Shaped = AlongX | EntryByEntry
