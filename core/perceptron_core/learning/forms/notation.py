"""The ways in which courses write weights, for both output and input."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Self, TypeVar

import numpy as np

from ...exact.arrays import Floats
from ...exact.rounding import significant
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ...exact.writing import number_text, subscripted, vector_text
from ..spaces.conventions import BiasPlace, Conventions

MOST_ENTRIES = 5
"""Most entries that are shown of a vector in a sentence."""

_DIGITS = 15

Entry = TypeVar("Entry")


@dataclass(frozen=True)
class Notation:
    """A way of writing the weights.

    Internally, w₀ always comes first. A bias that is written separately is b = w₀x₀.

    >>> apart = Notation(BiasPlace.APART, x0=Fraction(2))
    >>> apart.text(np.array([-3.0, 1, 4])), apart.read([1, 4, -6], count=3)
    ('w = (1, 4), b = −6', Vector(-3, 1, 4))
    """

    place: BiasPlace = BiasPlace.FIRST
    x0: Fraction = Fraction(1)
    bias_is_threshold: bool = False
    """Whether the bias is on the other side of the inequality, with the opposite sign."""
    classes_are_swapped: bool = False

    @classmethod
    def of(cls, conventions: Conventions) -> Self:
        return cls(conventions.bias_place, conventions.x0)

    @property
    def bias_is_last(self) -> bool:
        """Whether the bias comes last in a single list of numbers, as a separate b also does."""
        return self.place is not BiasPlace.FIRST

    @property
    def has_b(self) -> bool:
        """Whether the bias is written next to w, and not as one of its entries."""
        return self.place is BiasPlace.APART and bool(self.x0)

    def arranged(self, entries: Sequence[Entry]) -> list[Entry]:
        """Move the first entry, which belongs to the bias, to its place."""
        return [*entries[1:], entries[0]] if self.bias_is_last else list(entries)

    def _factors(self, count: int) -> list[Fraction]:
        """Return the factors that convert our weights to the course's notation, as in b = w₀x₀."""
        sign = Fraction(-1 if self.classes_are_swapped else 1)
        of_bias = self.x0 if self.place is BiasPlace.APART else 1
        if self.bias_is_threshold:
            of_bias = -of_bias
        return [sign * of_bias] + [sign] * (count - 1)

    # As numbers.

    def written(self, weights: Floats, with_bias: bool = True) -> Floats:
        """Return one w, or one w per row, with its entries in the chosen textbook's notation."""
        count = weights.shape[-1]
        places = self.arranged(range(count)) if with_bias else list(range(1, count))
        factors = np.array(self._factors(count), float)
        numbers = weights * factors
        if abs(factors[0]) != 1:  # 0.1 × 3 is not 0.3 in floats
            numbers[..., 0] = significant(numbers[..., 0], _DIGITS)
        return np.asarray(numbers[..., places] + 0.0)

    def read(self, numbers: Sequence[float], count: int) -> Vector:
        """Convert written numbers to a w of `count` weights. A missing number is the bias."""
        places = self.arranged(range(count)) if len(numbers) == count else range(1, count)
        factors = self._factors(count)
        weights = [Fraction(0)] * count
        for place, number in zip(places, numbers, strict=True):
            weights[place] = typed(number) / (factors[place] or 1)
        return Vector.of(weights)

    def names(self, features: int) -> list[str]:
        """Return the names of the numbers of `written`."""
        bias = "b" if self.place is BiasPlace.APART else "w₀"
        others = [subscripted("w", j) for j in range(1, features + 1)]
        return self.arranged([bias, *others]) if self.x0 else others

    # As text.

    def entries(self, vector: Floats) -> Floats:
        """Return the entries shown in the brackets of w, or of an x that it multiplies."""
        if self.place is BiasPlace.APART or not self.x0:
            return vector[1:]
        return np.array(self.arranged(vector.tolist()))

    def vector(self, vector: Floats | None) -> str:
        """Write w, or x, in brackets. A kernel's w has no coordinates, and keeps its name."""
        if vector is None:
            return "w"
        return vector_text(self.entries(vector), MOST_ENTRIES, number_text)

    def b(self, weights: Floats) -> float:
        return float(typed(weights.item(0)) * self.x0)

    def with_b(self, weights: Floats) -> str:
        """Write w in brackets, followed by b if the bias is written separately."""
        if not self.has_b:
            return self.vector(weights)
        return f"{self.vector(weights)}, b = {number_text(self.b(weights))}"

    def text(self, weights: Floats) -> str:
        return f"w = {self.with_b(weights)}"
