"""Parsing of numbers as people type them on any keyboard, for cells, settings and files."""

import math
import re
import unicodedata
from fractions import Fraction

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_TO_ASCII = _FULL_WIDTH | str.maketrans("−–‒。、⁄\u3000【】", "---.,/ []")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_ONE_CHARACTER_FRACTION = re.compile(r"[+-]?[¼-¾⅐-⅞]")
_ACCOUNTING = re.compile(r"\((\d[\d.,]*)\)|(\d[\d.,]*)-")
DECIMAL = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
# With a leading zero, 03/12 is a date.
FRACTION = re.compile(r"([+-]?(?!0\d)\d{1,18}) ?/ ?(-?[1-9]\d{0,17})")


def in_ascii(text: str) -> str:
    """Replace the full-width and typographic characters of numbers by ASCII's.

    >>> in_ascii("（０。５，−1）"), in_ascii("-½")
    ('(0.5,-1)', '-1/2')
    """
    if text.isascii():
        return text
    text = text.translate(_TO_ASCII)
    if _ONE_CHARACTER_FRACTION.fullmatch(text.strip()):
        return unicodedata.normalize("NFKC", text).translate(_TO_ASCII)
    return text


def without_subscripts(text: str) -> str:
    """Replace subscript digits with ordinary digits.

    >>> without_subscripts("w₁₀")
    'w10'
    """
    return text.translate(_SUBSCRIPTS)


def with_a_minus(cell: str) -> str:
    """Rewrite a negative number from a spreadsheet's accounting formats.

    >>> with_a_minus("(2)"), with_a_minus("2.5-"), with_a_minus("2")
    ('-2', '-2.5', '2')
    """
    negative = _ACCOUNTING.fullmatch(cell.strip())
    return "-" + (negative[1] or negative[2]) if negative else cell


def with_a_point(cell: str) -> str:
    """Treat the comma as a decimal mark, in a cell that holds one number.

    >>> with_a_point("-2,5"), with_a_point("(2,5)")
    ('-2.5', '(2,5)')
    """
    return re.sub(r"^([+-]?\d+),(\d+)$", r"\1.\2", in_ascii(cell).strip())


def read_number(text: str) -> float:
    """Read a decimal or a fraction. Anything else gives NaN.

    >>> read_number("０．５"), read_number("-1/4"), read_number("1_0")
    (0.5, -0.25, nan)
    """
    text = in_ascii(text).strip()
    if DECIMAL.fullmatch(text):
        return float(text)
    if fraction := FRACTION.fullmatch(text):
        return float(Fraction(int(fraction[1]), int(fraction[2])))
    return math.nan
