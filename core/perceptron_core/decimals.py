"""Typed numbers: recognising them among floats, and writing them as they are on paper."""

from collections.abc import Callable
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, chunks, largest_size

MOST_PLACES = 12
MOST_DIGITS = 1e15
WHOLE_FLOATS = 2.0**53
"""Every whole number up to this size is a float, so sums and products below it are exact."""

_EXACT_POWERS = 22  # 10**22 is the largest power of ten that a float holds exactly


def decimal_places(values: ArrayLike) -> int | None:
    """The fewest decimals that write every value, or None if they were not typed.

    >>> decimal_places([0.1, 2.25]), decimal_places([1 / 3])
    (2, None)
    """
    flat = np.asarray(values, dtype=float).ravel()
    places = 0
    # The first few values usually settle it, so the rest is read only once.
    for part in (slice(64), *chunks(len(flat), 16)):
        while not np.array_equal(np.round(flat[part], places), flat[part]):
            places += 1
            if places > MOST_PLACES:
                return None
    return places if largest_size(flat) * 10**places < MOST_DIGITS else None


def product_places(*factors: int | None) -> int | None:
    """The decimals of a product whose factors have these decimals."""
    known = [places for places in factors if places is not None]
    return sum(known) if len(known) == len(factors) else None


def sum_places(*terms: int | None) -> int | None:
    """The decimals of a sum whose terms have these decimals."""
    known = [places for places in terms if places is not None]
    return max(known) if len(known) == len(terms) else None


def on_paper(values: Floats, places: int | None) -> Floats:
    """Remove float noise from values known to have `places` decimals."""
    if places is None or places > _EXACT_POWERS:
        return values + 0.0  # adding 0 turns −0 into 0
    rounded: Floats = values.round(places) + 0.0
    return np.where(abs(values) < MOST_DIGITS / 10**places, rounded, values)


def significant(values: ArrayLike, digits: int = 13) -> Floats:
    """Round to significant digits, so that a 1.9999999999999998 from a solver reads 2."""
    array = np.asarray(values, dtype=float)
    size = np.where(np.isfinite(array) & (array != 0), abs(array), 1.0)
    places = digits - 1 - np.floor(np.log10(size))
    power = 10.0 ** np.minimum(abs(places), _EXACT_POWERS)
    rounded = np.where(places >= 0, np.rint(array * power) / power, np.rint(array / power) * power)
    return np.where(abs(places) <= _EXACT_POWERS, rounded, array) + 0.0


def typed(value: float) -> Fraction:
    """The number that the user typed: 0.1 is 1/10, not the float nearest to it."""
    return Fraction(repr(float(value)))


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
