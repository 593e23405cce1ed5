"""Exact vectors of fractions for the rules, so that a score of 0 on paper is also 0 here."""

import math
import sys
from collections.abc import Iterable, Iterator
from fractions import Fraction
from operator import mul
from typing import overload

import numpy as np

from .arrays import Floats
from .rounding import TINY

Number = Fraction | int

_HAND_DENOMINATOR = 10**18  # beyond it, nobody checks a fraction by hand
_PLAIN_DENOMINATOR = 10**9  # a float in a rule, such as 0.1, stands for a fraction up to this
_EXACT_POWER_BITS = 200
_LARGEST_POWER = 300.0  # a weight times e to this power, squared, is still a float


class Vector:
    """An exact vector, stored as integers over one denominator (much faster than fractions).

    It has the arithmetic operators of a numpy array, so a rule reads like its formula.

    >>> w, x = Vector.of([1, Fraction(1, 3)]), Vector.of([-1, 3])
    >>> w @ x, w + x / 2, w * x, -(x**2), 2**x
    (Fraction(0, 1), Vector(1/2, 11/6), Vector(-1, 1), Vector(-1, -9), Vector(1/2, 8))
    """

    __slots__ = ("denominator", "numerators")
    __array_ufunc__ = None  # makes numpy numbers use the operators of this class

    def __init__(self, numerators: list[int], denominator: int = 1) -> None:
        self.numerators = numerators
        self.denominator = denominator

    @classmethod
    def of(cls, values: Iterable[Number | float]) -> "Vector":
        """Make a vector of these numbers. A float stands for its exact binary value."""
        ratios = [value.as_integer_ratio() for value in values]
        common = math.lcm(*{below for _above, below in ratios})
        return cls([above * (common // below) for above, below in ratios], common)

    @classmethod
    def joined(cls, vectors: Iterable["Vector"]) -> "Vector":
        """Concatenate these vectors."""
        parts = list(vectors)
        common = math.lcm(*(part.denominator for part in parts))
        numerators = []
        for part in parts:
            factor = common // part.denominator
            numerators += [factor * each for each in part.numerators]
        return cls(numerators, common)

    def split(self, count: int) -> list["Vector"]:
        """Split the vector into `count` pieces of equal length."""
        length = len(self) // count
        starts = range(0, len(self), length)
        return [Vector(self.numerators[k : k + length], self.denominator) for k in starts]

    # Arithmetic. An operation with a number applies to each entry of the vector.

    def __matmul__(self, other: "Vector") -> Fraction:
        total = sum(map(mul, self.numerators, self._alike(other).numerators))
        return Fraction(total, self.denominator * other.denominator)

    def __add__(self, other: "Operand") -> "Vector":
        other = self._alike(other)
        common = math.lcm(self.denominator, other.denominator)
        mine = common // self.denominator
        theirs = common // other.denominator
        pairs = zip(self.numerators, other.numerators, strict=True)
        return Vector([a * mine + b * theirs for a, b in pairs], common)

    def __sub__(self, other: "Operand") -> "Vector":
        return self + -other

    def __rsub__(self, other: "Operand") -> "Vector":
        return -self + other

    def __neg__(self) -> "Vector":
        return Vector([-each for each in self.numerators], self.denominator)

    def __abs__(self) -> "Vector":
        return Vector([abs(each) for each in self.numerators], self.denominator)

    def __mul__(self, other: "Operand") -> "Vector":
        if isinstance(other, Vector):
            numerators = list(map(mul, self.numerators, self._alike(other).numerators))
            return Vector(numerators, self.denominator * other.denominator)
        above, below = _exactly(other).as_integer_ratio()
        return Vector([above * each for each in self.numerators], below * self.denominator)

    def __truediv__(self, other: "Operand") -> "Vector":
        if isinstance(other, Vector):
            return self * Vector.of(1 / each for each in other)
        return self * (1 / Fraction(_exactly(other)))

    def __rtruediv__(self, other: Number | float) -> "Vector":
        return self._alike(other) / self

    def __pow__(self, exponent: Number | float) -> "Vector":
        return Vector.of(_power(each, _exactly(exponent)) for each in self)

    def __rpow__(self, base: Number | float) -> "Vector":
        exponents = {each: Fraction(each, self.denominator) for each in set(self.numerators)}
        powers = {each: _power(_exactly(base), exponents[each]) for each in exponents}
        return Vector.of(map(powers.__getitem__, self.numerators))

    __radd__ = __add__
    __rmul__ = __mul__

    def _alike(self, other: "Operand") -> "Vector":
        if not isinstance(other, Vector):
            return Vector.of([_exactly(other)] * len(self))
        if len(other.numerators) != len(self.numerators):
            raise ValueError(f"a vector of {len(self)} entries meets one of {len(other)}")
        return other

    # Access to the entries.

    def __len__(self) -> int:
        return len(self.numerators)

    def __iter__(self) -> Iterator[Fraction]:
        return (Fraction(each, self.denominator) for each in self.numerators)

    @overload
    def __getitem__(self, index: int) -> Fraction: ...
    @overload
    def __getitem__(self, index: slice) -> "Vector": ...
    def __getitem__(self, index: int | slice) -> "Fraction | Vector":
        if isinstance(index, slice):
            return Vector(self.numerators[index], self.denominator)
        return Fraction(self.numerators[index], self.denominator)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Vector) or len(other) != len(self):
            return False
        pairs = zip(self.numerators, other.numerators, strict=True)
        return all(a * other.denominator == b * self.denominator for a, b in pairs)

    def __repr__(self) -> str:
        return f"Vector({', '.join(map(str, self))})"  # not translated: a repr

    def reduced(self) -> "Vector":
        """Return the same vector over its least denominator."""
        common = math.gcd(self.denominator, *self.numerators)
        return Vector([each // common for each in self.numerators], self.denominator // common)

    def shortened(self) -> "Vector":
        """Round the vector to floats if its denominator has become too long to check by hand."""
        reduced = self.reduced()
        if reduced.denominator < _HAND_DENOMINATOR:
            return reduced
        rounded = Rounded(np.array(list(map(signed_float, self))))
        return reduced if rounded == reduced else rounded

    def floats(self) -> Floats:
        """Return the nearest floats."""
        denominator = self.denominator
        return np.array([each / denominator for each in self.numerators])


class OfFloats(Vector):
    """A vector stored as floats, each of which stands for its exact binary value."""

    __slots__ = ("_floats",)

    def __init__(self, floats: Floats) -> None:
        self._floats = floats

    def __getattr__(self, name: str) -> list[int] | int:
        """Compute the numerators and denominator when they are first needed, which is rare."""
        if name not in Vector.__slots__:
            raise AttributeError(name)
        exact = Vector.of(self._floats.tolist())
        self.numerators = exact.numerators
        self.denominator = exact.denominator
        return exact.numerators if name == "numerators" else exact.denominator

    def __len__(self) -> int:
        return len(self._floats)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, OfFloats):
            return np.array_equal(self._floats, other._floats)
        return super().__eq__(other)

    def floats(self) -> Floats:
        return self._floats.copy()


class Rounded(OfFloats):
    """A w that has been rounded to floats. The run no longer matches exact hand calculation."""

    __slots__ = ()


Operand = Vector | Number | float


def _exactly(number: Number | float) -> Number:
    if isinstance(number, int | Fraction):
        return number
    plain = Fraction(float(number)).limit_denominator(_PLAIN_DENOMINATOR)
    return plain if float(plain) == number else Fraction(float(number))


def _power(base: Number, exponent: Number) -> Number | float:
    """Return base**exponent, exactly if the exponent is an integer of moderate size.

    Any other power is irrational or huge, and is rounded.
    """
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if exponent.denominator == 1 and abs(exponent.numerator) * (bits - 1) <= _EXACT_POWER_BITS:
        return Fraction(base) ** int(exponent)
    if not base:
        return 0
    if abs(float(exponent) * math.log(math.fabs(base))) > _LARGEST_POWER:
        raise OverflowError(f"{float(base):g}^{float(exponent):g}")
    return math.pow(base, exponent)


def signed_float(number: Fraction) -> float:
    """Return the nearest float that has the same sign, however small or large the number is."""
    try:
        return float(number) or TINY * ((number > 0) - (number < 0))
    except OverflowError:
        return sys.float_info.max if number > 0 else -sys.float_info.max
