"""The exact number that a float stands for, which depends only on the float.

1. The float nearest to a simple fraction, such as 1/3, stands for that fraction.
2. Otherwise the float nearest to a decimal of up to 15 digits stands for that decimal.
3. Any other float was not typed but computed, and stands for its own binary value.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Bools, Floats, Ints, chunks, largest_size
from .vector import Vector

DIGITS = 15
"""Decimals with up to this many significant digits all have distinct floats."""

MOST_WHOLE = 1e15
"""The size below which a product that should be an integer can safely be rounded to one."""

_SIMPLE = 10**9  # numerator × denominator; few floats match such a simple fraction by chance
_SHORT_TEXT = 12  # no decimal this short shares its float with another simple fraction
_FEW_PLACES = 1e11  # the same limit, as 10^places × √value
_MANTISSA_BITS = 53
_EXACT_TENS = 10.0 ** np.arange(23)  # larger powers of ten are not floats
_CACHED_CELLS_EACH = 64  # pieces that stay in the processor's cache are several times faster
_FIRST_FEW = 64


class _Form(IntEnum):
    """The kind of unit of a number, which is an integer times 1/n, 10ⁿ or 2ⁿ."""

    FRACTION = 0
    DECIMAL = 1
    BINARY = 2


def _code(form: _Form, n: Ints | int) -> Ints:
    return np.asarray(n, np.int64) * len(_Form) + form


def _unit(code: int) -> Fraction:
    n, form = divmod(code, len(_Form))
    if form == _Form.FRACTION:
        return Fraction(1, n)
    return Fraction(10 if form == _Form.DECIMAL else 2) ** n


@dataclass(frozen=True, eq=False)
class TypedNumbers:
    """An array of exact numbers. Each is its entry of `wholes` times one of a few `units`."""

    wholes: Ints
    places: Ints
    """The index in `units` of each number's unit."""
    units: list[Fraction]

    def row(self, index: int) -> Vector:
        """Return one row of a table of numbers, in lowest terms."""
        places = self.places[index].tolist()
        used = {place: self.units[place] for place in set(places)}
        common = math.lcm(*(unit.denominator for unit in used.values()))
        sizes = {
            place: unit.numerator * (common // unit.denominator) for place, unit in used.items()
        }
        pairs = zip(self.wholes[index].tolist(), places, strict=True)
        return Vector([whole * sizes[place] for whole, place in pairs], common).reduced()

    def groups(self, columns: Ints) -> tuple[list[tuple[int, Fraction]], Ints]:
        """Group the numbers by column and unit. Return the groups, and each number's group."""
        keys, group_of = np.unique(columns * len(self.units) + self.places, return_inverse=True)
        pairs = (divmod(key, len(self.units)) for key in keys.tolist())
        return [(column, self.units[place]) for column, place in pairs], group_of.ravel()


@lru_cache(4096)
def typed(value: float) -> Fraction:
    """Return the number that one float stands for.

    >>> typed(0.1), typed(-1 / 3), typed(0.333333333333333) * 10**15
    (Fraction(1, 10), Fraction(-1, 3), Fraction(333333333333333, 1))
    """
    text = repr(float(value))
    if len(text) <= _SHORT_TEXT:
        return Fraction(text)
    wholes, codes = _recognised(np.array([value], float))
    return int(wholes[0]) * _unit(int(codes[0]))


def typed_numbers(values: Floats) -> TypedNumbers:
    """Return the exact fractions that the floats stand for, such as 1/10 for 0.1."""
    if denominator := common_denominator(values):
        wholes = np.rint(values * denominator).astype(np.int64)
        return TypedNumbers(wholes, np.broadcast_to(0, values.shape), [Fraction(1, denominator)])
    wholes, codes = (np.concatenate(each) for each in zip(*_in_pieces(values), strict=True))
    distinct, places = np.unique(codes, return_inverse=True)
    units = list(map(_unit, distinct.tolist()))
    return TypedNumbers(wholes.reshape(values.shape), places.reshape(values.shape), units)


def typed_vector(values: ArrayLike) -> Vector:
    """Return the exact vector that a list of floats stands for."""
    return typed_numbers(np.array([values], float)).row(0)


def is_computed(values: Floats) -> Bools:
    """Mark the values that have more than 15 digits, and are not simple fractions."""
    codes = np.concatenate([codes for _, codes in _in_pieces(values)])
    return np.asarray(codes % len(_Form) == _Form.BINARY).reshape(values.shape)


def common_denominator(values: ArrayLike) -> int | None:
    """Return the least number that turns all the values into whole numbers of up to 15 digits.

    >>> common_denominator([0.1, 2.25]), common_denominator([1 / 3]), common_denominator([2**0.5])
    (20, 3, None)
    """
    table = np.asarray(values, dtype=float)
    denominator = 1
    for some in _few_and_then_all(table):
        while (broken := np.rint(some * denominator) / denominator != some).any():
            finer = math.lcm(denominator, typed(some.item(broken.argmax())).denominator)
            if finer == denominator or finer >= MOST_WHOLE:
                return None
            denominator = finer
    size = largest_size(table)
    if size * denominator >= MOST_WHOLE:
        return None
    if _is_beyond_doubt(denominator, size) or _all_stand_for_fractions_over(table, denominator):
        return denominator
    return None


def _is_beyond_doubt(denominator: int, size: float) -> bool:
    """Return whether `typed` recognizes every fraction with this denominator, up to this size."""
    if size * denominator**2 <= _SIMPLE:
        return True
    tens = (10**places for places in range(DIGITS + 1))
    ten = next((ten for ten in tens if ten % denominator == 0), math.inf)
    return ten * math.sqrt(size) < _FEW_PLACES and ten * size < MOST_WHOLE


def _few_and_then_all(values: Floats) -> Iterator[Floats]:
    """Yield the first few values, and then all the values in parts.

    The first few usually decide the result, so the rest are read at most once.
    """
    yield values.flat[:_FIRST_FEW]
    yield from _flat_parts(values, 16)


def _flat_parts(values: Floats, cells_each: int) -> Iterator[Floats]:
    """Yield all the values in parts. Flattening a table's columns at once would copy them all."""
    table = values.reshape(-1, 1) if values.ndim < 2 else values
    return (table[part].ravel() for part in chunks(len(table), cells_each * table[:1].size))


def _all_stand_for_fractions_over(values: Floats, denominator: int) -> bool:
    """Return whether every value stands for a fraction with this denominator.

    A float with many digits can be the nearest float to such a fraction by chance.
    """
    for wholes, codes in _in_pieces(values):
        for code in np.unique(codes).tolist():
            divisor = int(np.gcd.reduce(wholes[codes == code]))
            if (divisor * _unit(code) * denominator).denominator > 1:
                return False
    return True


def _in_pieces(values: Floats) -> Iterator[tuple[Ints, Ints]]:
    return map(_recognised, _flat_parts(values, _CACHED_CELLS_EACH))


def _recognised(values: Floats) -> tuple[Ints, Ints]:
    """Apply the three rules in the module's docstring. Return each value's integer and unit."""
    wholes = np.zeros(len(values), np.int64)
    codes = np.full(len(values), _code(_Form.FRACTION, 1))
    (nonzero,) = values.nonzero()
    values = values[nonzero]

    mantissas, exponents = np.frexp(values)
    binary = np.ldexp(mantissas, _MANTISSA_BITS), _code(_Form.BINARY, exponents - _MANTISSA_BITS)
    is_decimal, *decimal = _as_decimals(values)
    is_fraction, *fraction = _as_simple_fractions(values)
    for found, as_fraction, as_decimal, as_binary in zip(
        (wholes, codes), fraction, decimal, binary, strict=True
    ):
        otherwise = np.where(is_decimal, as_decimal, as_binary)
        found[nonzero] = np.where(is_fraction, as_fraction, otherwise)
    return wholes, codes


def _as_decimals(values: Floats) -> tuple[Bools, Floats, Ints]:
    """Return whether each is a decimal of 15 digits, those digits, and the code of their unit."""
    sizes = abs(values)
    exponents = np.floor(np.log10(sizes))
    exponents -= sizes < 10.0**exponents * (1 - 2**-52)  # the logarithm of 0.999… rounds to 0
    places = (DIGITS - 1 - exponents).astype(np.int64)
    tens = _EXACT_TENS.take(places, mode="clip")
    digits = np.rint(values * tens)
    is_decimal = digits / tens == values
    for index in np.flatnonzero((places < 0) | (places >= len(_EXACT_TENS))).tolist():
        text = f"{values[index]:.{DIGITS - 1}e}"
        mantissa, exponent = text.split("e")
        is_decimal[index] = float(text) == values[index]
        digits[index] = int(mantissa.replace(".", ""))
        places[index] = DIGITS - 1 - int(exponent)
    return is_decimal, digits, _code(_Form.DECIMAL, -places)


def _as_simple_fractions(values: Floats) -> tuple[Bools, Floats, Ints]:
    """Return whether each is a simple fraction, its numerator, and the code of its unit.

    A continued fraction gives ever closer fractions. The last simple one is the only candidate.
    """
    with np.errstate(all="ignore"):  # a continued fraction that has ended divides by 0
        largest = np.sqrt(_SIMPLE / np.maximum(abs(values), 1 / _SIMPLE))
        earlier = np.zeros(len(values))
        latest = np.ones(len(values))
        denominators = latest
        rest = values - np.rint(values)
        while True:
            term = np.rint(1 / rest)
            rest = 1 / rest - term
            earlier, latest = latest, term * latest + earlier
            is_simple = abs(latest) <= largest
            if not is_simple.any():
                break
            denominators = np.where(is_simple, abs(latest), denominators)
    numerators = np.rint(values * denominators)
    is_fraction = (numerators / denominators == values) & (abs(values) <= _SIMPLE)
    return is_fraction, numerators, _code(_Form.FRACTION, denominators.astype(np.int64))
