"""Numbers, written as they would be on paper."""

from collections.abc import Callable
from fractions import Fraction

from .arrays import Floats
from .typed_numbers import typed


def typed_text(value: float) -> str:
    """As it would be typed.

    >>> typed_text(0.25), typed_text(-1 / 3)
    ('0.25', '-1/3')
    """
    number = typed(value)
    is_decimal = number in (Fraction(repr(float(value))), Fraction(value))
    return exact_text(value) if is_decimal else str(number)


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
