"""Recognises, among floats, the decimals and fractions that people type."""

import math
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, chunks, largest_size
from .rounding import EPSILON

MOST_DIGITS = 1e15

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


def on_paper(products: Floats, denominator: int, factors: int = 2) -> Floats:
    """Take the float noise out of products of typed numbers, which have this denominator."""
    if not 0 < denominator < MOST_DIGITS:
        return products + 0.0
    rounded = np.rint(products * denominator) / denominator
    return (
        np.where(abs(rounded - products) <= factors * EPSILON * abs(products), rounded, products)
        + 0.0
    )
