"""Exact sums of floats, at numpy's speed.

Each value is cut into limbs: its digits in base 2²⁵. Up to 2²⁷ such digits add up without
rounding, so any run's updates can be summed limb by limb.
"""

from fractions import Fraction

import numpy as np

from .arrays import Floats, Ints
from .vector import Vector

_BITS = 25


class Limbs:
    """For the columns of one table, whose entries stand for value / denominator."""

    def __init__(self, largest: Floats, lowest_bit: Ints, denominators: list[int]) -> None:
        """Every value in a column is a whole multiple of 2**lowest_bit."""
        count = max(1, -(-int((np.frexp(largest)[1] - lowest_bit).max()) // _BITS))
        self._exponents = (lowest_bit + _BITS * np.arange(count)[::-1, None]).astype(np.int32)
        self._divisors = np.array(denominators, float)
        pairs = list(zip(lowest_bit.tolist(), denominators, strict=True))
        worth = {pair: Fraction(2) ** pair[0] / pair[1] for pair in set(pairs)}
        self.worth = Vector.of(worth[pair] for pair in pairs)
        """Of a 1 in the lowest limb of each column."""
        self.count = count

    def split(self, values: Floats) -> Floats:
        """From (rows, columns) to (rows, limbs, columns), with the highest limb first."""
        limbs, rest = np.empty((len(values), *self._exponents.shape)), values
        for place, exponents in enumerate(self._exponents):
            limbs[:, place] = np.rint(np.ldexp(rest, -exponents))
            if place + 1 < self.count:
                rest = rest - np.ldexp(limbs[:, place], exponents)
        return limbs

    def exact(self, limbs: Floats) -> Vector:
        highest, *lower = limbs.astype(np.int64).tolist()
        for digits in lower:
            highest = [
                (above << _BITS) + digit for above, digit in zip(highest, digits, strict=True)
            ]
        each = zip(highest, self.worth.numerators, strict=True)
        return Vector([whole * worth for whole, worth in each], self.worth.denominator)

    def floats(self, limbs: Floats) -> Floats:
        """Added from the highest limb down, each is off by at most `count` roundings."""
        total = np.zeros(limbs.shape[::2])
        for place, exponents in enumerate(self._exponents):
            total += limbs[:, place] * np.ldexp(1.0, exponents)
        total /= self._divisors
        return total
