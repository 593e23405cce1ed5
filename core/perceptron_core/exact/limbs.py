"""Arithmetic on large integers at the speed of numpy.

A number is split into limbs: its digits in base 2²⁴, lowest first, each with its own sign. An array
of such numbers has its limbs along the first axis.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from .arrays import Floats, Ints, chunks
from .vector import Vector

_BITS = 24
BASE = 1 << _BITS
MOST_TERMS = 1 << 28
"""Number of limbs that can be summed in a float without rounding."""

_LARGEST_EXPONENT = 1_000  # of a limb in use; any higher limb is 0, and must not give NaN


def limbs_of(wholes: Sequence[int]) -> Ints:
    """Split Python integers into limbs, which are their digits in base 2²⁴."""
    count = max(whole.bit_length() for whole in wholes) // _BITS + 1
    size = _BITS // 8
    content = b"".join(abs(whole).to_bytes(count * size, "little") for whole in wholes)
    limbs = np.frombuffer(content, np.uint8).reshape(-1, count, size) @ (256 ** np.arange(size))
    signs = np.array([-1 if whole < 0 else 1 for whole in wholes])
    return np.asarray(limbs.T * signs)


def carried(limbs: Ints) -> Ints:
    """Propagate carries, so that no digit (limb) is larger than half the base."""
    done: list[Ints] = []
    carry = np.zeros(limbs.shape[1:], np.int64)
    while len(done) < len(limbs) or carry.any():
        total = carry + limbs[len(done)] if len(done) < len(limbs) else carry
        carry = (total + BASE // 2) >> _BITS
        done.append(total - (carry << _BITS))
    while len(done) > 1 and not done[-1].any():
        done.pop()
    return np.array(done)


def product(left: Ints, right: Ints) -> Ints:
    """Multiply the numbers element by element, using long multiplication."""
    shape = np.broadcast_shapes(left.shape[1:], right.shape[1:])
    total = np.zeros((len(left) + len(right) - 1, *shape), np.int64)
    for place, limb in enumerate(left):
        total[place : place + len(right)] += limb * right
    return carried(total)


def padded(limbs: Ints, count: int) -> Ints:
    """Add leading zeros, so that each number has `count` digits (limbs)."""
    zeros = np.zeros((count - len(limbs), *limbs.shape[1:]), limbs.dtype)
    return np.concatenate([limbs, zeros])


def difference(left: Ints, right: Ints) -> Ints:
    count = max(len(left), len(right))
    return carried(padded(left, count) - padded(right, count))


class RowsInLimbs:
    """Rows of exact numbers, stored so that numpy can sum them without rounding."""

    def __init__(self, limbs: Floats, worth: Vector, rows: Ints | None = None) -> None:
        """Store the digits `limbs`, an array with the shape (rows, digits, columns).

        Each column's integers are multiplied by its entry of `worth` to give the true values.
        `rows` says which rows of a larger table these are, in ascending order.
        """
        self._limbs = limbs
        self._rows = rows
        self.worth = worth
        self.count: int = limbs.shape[1]
        """Number of limbs in one number."""
        self.cells: int = self.count * len(worth)
        """Number of limbs in one row."""

    def of(self, rows: Ints) -> Floats:
        places = rows if self._rows is None else self._rows.searchsorted(rows)
        return self._limbs.take(places, axis=0).astype(float, copy=False)

    def total(self, rows: Ints, times: Ints | None = None) -> Floats:
        """Return the digits of Σ times·row. The sum of `times` must not exceed MOST_TERMS."""
        if len(rows) > 2 * len(self._limbs):
            counts = np.bincount(rows, times)
            rows = np.flatnonzero(counts)
            times = counts[rows]
        total = np.zeros(self.cells)
        for part in chunks(len(rows), self.cells):
            limbs = self.of(rows[part]).reshape(-1, self.cells)
            total += (np.ones(len(limbs)) if times is None else times[part]) @ limbs
        return total.reshape(self.count, -1)

    def exact(self, total: Floats) -> Vector:
        """Convert the digits of one sum to an exact vector."""
        wholes, *lower = total[::-1].astype(np.int64).tolist()
        for limbs in lower:
            wholes = [(above << _BITS) + limb for above, limb in zip(wholes, limbs, strict=True)]
        return Vector(wholes) * self.worth

    def floats(self, totals: Floats) -> Floats:
        """Convert many sums to floats.

        The limbs are added from the highest down, so each sum has at most `count` + 2 roundings.
        """
        mantissas, exponents = self._worth_in_floats
        found = np.zeros(totals.shape[::2])
        for place in reversed(range(self.count)):
            size = np.ldexp(1.0, np.minimum(exponents + _BITS * place, _LARGEST_EXPONENT))
            found += totals[:, place] * size
        return found * mantissas

    @cached_property
    def _worth_in_floats(self) -> tuple[Floats, Ints]:
        """The scale factor of each column, split into a mantissa and a power of 2.

        It is split because the factor may be too small for a float.
        """
        below = self.worth.denominator
        mantissas, exponents = [], []
        for above in self.worth.numerators:
            exponent = above.bit_length() - below.bit_length()
            mantissas.append((above << max(0, -exponent)) / (below << max(0, exponent)))
            exponents.append(exponent)
        return np.array(mantissas), np.array(exponents, np.int32)
