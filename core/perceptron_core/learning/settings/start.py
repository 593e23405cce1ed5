"""Parsing of the setting for the initial weights."""

import re
from collections.abc import Iterable

from ...base import parsers
from ...base.keyword import Keyword
from ...base.language import N_, _


class Start(Keyword):
    """The named choices of initial weights."""

    ZERO = N_("zero")
    ONES = N_("ones")
    RANDOM = N_("random")
    LEAST_SQUARES = N_("least-squares")


GivenStart = Start | tuple[float, ...] | tuple[tuple[float, ...], ...]
"""Initial weights, given as a keyword, as numbers, or as one row of numbers for each class."""


def parse_start(value: object) -> GivenStart:
    """Parse initial weights, given as text or as a Python value.

    >>> parse_start("Least squares"), parse_start("0, -10, 0"), parse_start("1 2; 3 4")
    ('least-squares', (0.0, -10.0, 0.0), ((1.0, 2.0), (3.0, 4.0)))
    """
    if isinstance(value, str) and (word := re.sub(r"[ _]", "-", value.strip().lower())) in [*Start]:
        return Start(word)
    try:
        return _numbers(value)
    except parsers.UnfitError:
        sentence = _("{name} must be {choices}, or numbers such as 0,-10,0, not {value}.")
        raise parsers.UnfitError(sentence, choices=", ".join(Start)) from None


def _numbers(value: object) -> GivenStart:
    parts = value.strip(" ;").split(";") if isinstance(value, str) else parsers.listed(value)
    rows = []
    for part in parts:
        entries = parsers.listed(part) if isinstance(part, Iterable) else [part]
        rows.append(tuple(map(parsers.number, entries)))
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        return tuple(entry for row in rows for entry in row)
    if len({len(row) for row in rows}) > 1:
        raise parsers.UnfitError(_("{name} has rows of different lengths: {value}."))
    return tuple(rows)
