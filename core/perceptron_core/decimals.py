"""Typed numbers: recognising them among floats, and writing them as they are on paper."""

import math
from collections.abc import Callable
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, chunks, largest_size

MOST_DIGITS = 1e15
WHOLE_FLOATS = 2.0**53
"""Every whole number up to this size is a float, so sums and products below it are exact."""

_EXACT_POWERS = 22  # 10**22 is the largest power of ten that a float holds exactly
_SIMPLE = 10**9  # numerator × denominator; few floats are so simple a fraction by chance


def common_denominator(values: ArrayLike) -> int | None:
    """The least number that makes every value whole, or None if they were not typed.

    >>> common_denominator([0.1, 2.25]), common_denominator([1 / 3]), common_denominator([2**0.5])
    (20, 3, None)
    """
    flat = np.asarray(values, dtype=float).ravel()
    denominator = 1
    # The first few values usually settle it, so the rest is read only once.
    for part in (slice(64), *chunks(len(flat), 16)):
        some = flat[part]
        while (broken := np.rint(some * denominator) / denominator != some).any():
            finer = math.lcm(denominator, typed(some[broken.argmax()]).denominator)
            if finer == denominator or finer >= MOST_DIGITS:
                return None
            denominator = finer
    return denominator if largest_size(flat) * denominator < MOST_DIGITS else None


def product_denominator(*factors: int | None) -> int | None:
    known = [each for each in factors if each is not None]
    return math.prod(known) if len(known) == len(factors) else None


def sum_denominator(*terms: int | None) -> int | None:
    known = [each for each in terms if each is not None]
    return math.lcm(*known) if len(known) == len(terms) else None


def on_paper(values: Floats, denominator: int | None) -> Floats:
    """Remove float noise from values known to have this denominator."""
    if denominator is None or float(denominator) != denominator:
        return values + 0.0  # adding 0 turns −0 into 0
    rounded: Floats = np.rint(values * float(denominator)) / float(denominator) + 0.0
    return np.where(abs(values) < MOST_DIGITS / denominator, rounded, values)


def significant(values: ArrayLike, digits: int = 13) -> Floats:
    """Round to significant digits, so that a 1.9999999999999998 from a solver reads 2."""
    array = np.asarray(values, dtype=float)
    size = np.where(np.isfinite(array) & (array != 0), abs(array), 1.0)
    places = digits - 1 - np.floor(np.log10(size))
    power = 10.0 ** np.minimum(abs(places), _EXACT_POWERS)
    rounded = np.where(places >= 0, np.rint(array * power) / power, np.rint(array / power) * power)
    return np.where(abs(places) <= _EXACT_POWERS, rounded, array) + 0.0


def typed(value: float) -> Fraction:
    """The number that the user typed, of which the float is the nearest.

    >>> typed(0.1), typed(-1 / 3)
    (Fraction(1, 10), Fraction(-1, 3))
    """
    text = repr(value := float(value))
    if len(text) > 12 and 1 / _SIMPLE <= abs(value) <= _SIMPLE:
        simple = Fraction(value).limit_denominator(math.isqrt(int(_SIMPLE / abs(value))))
        if float(simple) == value:
            return simple
    return Fraction(text)


def typed_text(value: float) -> str:
    """As it would be typed.

    >>> typed_text(0.25), typed_text(-1 / 3)
    ('0.25', '-1/3')
    """
    number = typed(value)
    return exact_text(value) if number == Fraction(repr(float(value))) else str(number)


def exact_text(value: float) -> str:
    """The shortest text that reads back as the value; empty for NaN.

    >>> exact_text(0.3), exact_text(-3.0), exact_text(float("nan"))
    ('0.3', '-3', '')
    """
    return repr(float(value) + 0.0).removesuffix(".0") if value == value else ""


def short_text(value: float, digits: int = 6) -> str:
    """A number for people to read: few digits, grouped thousands and a true minus sign.

    >>> short_text(-1546.2034), short_text(2729231)
    ('−1,546.2', '2,729,231')
    """
    large = 10 ** (digits - 1) <= abs(value) < 1e12
    text = f"{value:,.0f}" if large else f"{value + 0.0:,.{digits}g}"
    return text.replace("-", "−")


def vector_text(values: Floats, most: int = 6, write: Callable[[float], str] = short_text) -> str:
    """(1, −2, 0.5), cut short after `most` entries."""
    entries = [write(value).replace(",", "") for value in values[:most].tolist()]
    return "(" + ", ".join(entries + (["…"] if len(values) > most else [])) + ")"


def counted(count: int, noun: str) -> str:
    """'1 update', '2,000 updates'."""
    return f"{count:,} {noun}" + ("s" if count != 1 else "")
