"""Formatting of numbers as they would be written on paper."""

import math
from collections.abc import Callable
from fractions import Fraction

from ..base.phrases import first_of
from .arrays import Floats
from .typed_numbers import typed

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_GROUPED_UP_TO = 1e12  # a larger number is written with its power of ten
_HAND_DIGITS = 8  # a number with up to this many digits is written in full
_ROUNDED_DIGITS = 5  # a longer number is rounded to this many digits
_SCREEN_DIGITS = 3
_EXACT_DIGITS = 12  # further digits of a computed value are only rounding noise
_FLOAT_DIGITS = 17
_SMALL_DENOMINATORS = math.lcm(*range(1, 17))
_LARGEST_FRACTION = 1e4


def subscripted(letter: str, index: int) -> str:
    return letter + str(index).translate(_SUBSCRIPTS)


def typed_text(value: float) -> str:
    """Write a number as it would be typed.

    >>> typed_text(0.25), typed_text(-1 / 3)
    ('0.25', '-1/3')
    """
    number = typed(value)
    is_decimal = number in (Fraction(repr(float(value))), Fraction(value))
    return exact_text(value) if is_decimal else str(number)


def exact_text(value: float) -> str:
    """Return the shortest text that reads back as the value, or "" for NaN.

    >>> exact_text(0.3), exact_text(-3.0), exact_text(float("nan"))
    ('0.3', '-3', '')
    """
    return "" if math.isnan(value) else repr(float(value) + 0.0).removesuffix(".0")


def short_text(value: float, digits: int = 6) -> str:
    """Write a number for people to read: few digits, grouped thousands and a true minus sign.

    >>> short_text(-1546.2034), short_text(2729231)
    ('−1,546.2', '2,729,231')
    """
    is_large = 10 ** (digits - 1) <= abs(value) < _GROUPED_UP_TO
    text = f"{value:,.0f}" if is_large else f"{value + 0.0:,.{digits}g}"
    return text.replace("-", "−")


def rounded_text(value: float) -> str:
    """Write a computed value to three significant digits, keeping all digits before the point.

    Rounding never reverses the order of two numbers, so a ≤ b still reads as true.

    >>> rounded_text(0.330847), rounded_text(4.58258), rounded_text(1546.2)
    ('0.331', '4.58', '1,546')
    """
    return short_text(value, _SCREEN_DIGITS)


def equals_text(value: float) -> str:
    """Write a rounded value after "=" if it is exact, and after "≈" otherwise.

    >>> equals_text(117), equals_text(191.852)
    ('= 117', '≈ 192')
    """
    text = rounded_text(value)
    return f"= {text}" if text == short_text(value, _EXACT_DIGITS) else f"≈ {text}"


def number_text(number: float | Fraction | None) -> str:
    """Write a number in a worked calculation, in full if it is short enough to check by hand.

    >>> number_text(0.1234567), number_text(-2 / 3), number_text(2**0.5)
    ('0.1234567', '−2/3', '1.4142')
    """
    value = float(number or 0)
    if float(f"{value:.{_HAND_DIGITS}g}") == value:
        return short_text(value, _HAND_DIGITS).replace(",", "")
    is_small = abs(value) < _LARGEST_FRACTION
    if is_small and round(value * _SMALL_DENOMINATORS) / _SMALL_DENOMINATORS == value:
        return typed_text(value).replace("-", "−")
    return short_text(value, _ROUNDED_DIGITS).replace(",", "")


def factor_text(number: float | Fraction) -> str:
    """Write a number that follows an operator, in brackets if it is negative."""
    return f"({number_text(number)})" if number < 0 else number_text(number)


def texts_apart(first: float | Fraction, second: float | Fraction) -> tuple[str, str]:
    """Write two numbers that are compared, with enough digits to show that they differ.

    >>> texts_apart(0.2 + 1e-12, 0.2)
    ('0.200000000001', '0.2')
    """
    first, second = float(first), float(second)
    if first == second or not math.isclose(first, second, rel_tol=10.0 ** (2 - _ROUNDED_DIGITS)):
        return number_text(first), number_text(second)
    for digits in range(_ROUNDED_DIGITS, _FLOAT_DIGITS):
        if short_text(first, digits) != short_text(second, digits):
            break
    return short_text(first, digits).replace(",", ""), short_text(second, digits).replace(",", "")


def vector_text(values: Floats, most: int = 6, write: Callable[[float], str] = short_text) -> str:
    """Write a vector such as (1, −2, 0.5), cut short after `most` entries."""
    entries = [write(value).replace(",", "") for value in values[: most + 1].tolist()]
    return f"({', '.join(first_of(entries, most))})"
