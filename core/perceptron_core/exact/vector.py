"""Vectors of fractions. The rules compute with these, so a score that is 0 on paper is 0 here."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from operator import mul
from typing import Any

import numpy as np

from .arrays import Floats, Ints, largest_size
from .rounding import EPSILON, TINY, WHOLE_FLOATS

Number = Fraction | int


class Vector:
    """Whole numbers over one denominator, which is much quicker than a list of fractions.

    >>> w, x = Vector.of([1, Fraction(1, 3)]), Vector.of([-1, 3])
    >>> w @ x, w + Fraction(1, 2) * x
    (Fraction(0, 1), Vector(1/2, 11/6))
    """

    __slots__ = ("denominator", "numerators")

    def __init__(self, numerators: list[int], denominator: int = 1) -> None:
        self.numerators, self.denominator = numerators, denominator

    @classmethod
    def of(cls, values: Iterable[Number | float]) -> "Vector":
        """A float stands for its exact binary value."""
        ratios = [value.as_integer_ratio() for value in values]
        common = math.lcm(*{below for _, below in ratios})
        return cls([above * (common // below) for above, below in ratios], common)

    @classmethod
    def joined(cls, vectors: Iterable["Vector"]) -> "Vector":
        """The vectors laid end to end."""
        parts = list(vectors)
        common = math.lcm(*(part.denominator for part in parts))
        return cls([n * (common // p.denominator) for p in parts for n in p.numerators], common)

    def __matmul__(self, other: "Vector") -> Fraction:
        total = sum(map(mul, self.numerators, other.numerators))
        return Fraction(total, self.denominator * other.denominator)

    def __add__(self, other: "Vector") -> "Vector":
        common = math.lcm(self.denominator, other.denominator)
        mine, theirs = common // self.denominator, common // other.denominator
        pairs = zip(self.numerators, other.numerators, strict=True)
        return Vector([a * mine + b * theirs for a, b in pairs], common)

    def __rmul__(self, factor: Number) -> "Vector":
        above, below = factor.as_integer_ratio()
        return Vector([above * each for each in self.numerators], below * self.denominator)

    def __sub__(self, other: "Vector") -> "Vector":
        return self + -1 * other

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(each, self.denominator) for each in self.numerators)

    def __getitem__(self, index: int) -> Fraction:
        return Fraction(self.numerators[index], self.denominator)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Vector) and not any((self - other).numerators)

    def __repr__(self) -> str:
        return f"Vector({', '.join(str(self[j]) for j in range(len(self)))})"

    def scaled_by(self, factors: "Vector") -> "Vector":
        """Each entry times its own factor."""
        numerators = list(map(mul, self.numerators, factors.numerators))
        return Vector(numerators, self.denominator * factors.denominator)

    def reduced(self) -> "Vector":
        """The same vector, over the least denominator."""
        common = math.gcd(self.denominator, *self.numerators)
        return Vector([each // common for each in self.numerators], self.denominator // common)

    def shortened(self) -> "Vector":
        """Exact while it is short enough to check by hand, and then the nearest floats.

        Real-valued steps would otherwise make the fractions longer with every visit.
        """
        reduced = self.reduced()
        return reduced if reduced.denominator < 10**18 else Vector.of(self.floats().tolist())

    def floats(self) -> Floats:
        """The nearest floats."""
        denominator = self.denominator
        return np.array([each / denominator for each in self.numerators])


def signed_float(number: Fraction) -> float:
    """The nearest float that has the same sign, however small or large the number is."""
    try:
        return float(number) or TINY * ((number > 0) - (number < 0))
    except OverflowError:
        return sys.float_info.max if number > 0 else -sys.float_info.max


class Vectors(Sequence[Vector]):
    """Many vectors as rows of floats, for numpy. An exact one is made only when it is asked for."""

    def __init__(
        self, scaled: Floats, divisor: float, error: float, exact: Callable[[int], Vector]
    ) -> None:
        self.scaled, self.divisor, self._exact = scaled, divisor, exact
        self.error = error
        """Of each entry, as a share of it. 0 means that `scaled` holds exact whole numbers."""

    @classmethod
    def of(cls, vectors: Sequence[Vector]) -> "Vectors":
        if isinstance(vectors, Vectors):
            return vectors
        denominator = math.lcm(*{vector.denominator for vector in vectors})
        if denominator < WHOLE_FLOATS:
            with suppress(OverflowError):
                whole = np.array([vector.numerators for vector in vectors], float)
                whole *= np.array([[denominator // v.denominator] for v in vectors], float)
                if largest_size(whole) < WHOLE_FLOATS:
                    return cls(whole, denominator, 0.0, vectors.__getitem__)
        floats = np.array([vector.floats() for vector in vectors])
        for which, entry in np.argwhere(floats == 0).tolist():  # it may only be very small
            if vectors[which].numerators[entry]:
                floats[which, entry] = signed_float(vectors[which][entry])
        return cls(floats, 1.0, EPSILON, vectors.__getitem__)

    def __len__(self) -> int:
        return len(self.scaled)

    def __getitem__(self, index: Any) -> Any:
        return self._exact(range(len(self))[index])

    def floats(self) -> Floats:
        return self.scaled / self.divisor + 0.0  # adding 0 turns −0 into 0

    def taking(self, chosen: Ints) -> "Vectors":
        return Vectors(self.scaled[chosen], self.divisor, self.error, lambda k: self[chosen[k]])
