"""Parsing of the setting that chooses the proof's w_f."""

from ...base import parsers
from ...base.keyword import Keyword
from ...base.language import _


class Separator(Keyword):
    """The named choices of w_f."""

    MARGIN = "margin"
    TARGET = "target"


GivenSeparator = Separator | tuple[float, ...]
"""A choice of w_f, given as a keyword or as numbers."""


def parse_separator(value: object) -> GivenSeparator:
    """Parse a choice of w_f, given as text or as a Python value.

    >>> parse_separator("Target"), parse_separator("(6, 3, 4)")
    ('target', (6.0, 3.0, 4.0))
    """
    if isinstance(value, str) and (word := value.strip().lower()) in [*Separator]:
        return Separator(word)
    try:
        return tuple(map(parsers.number, parsers.listed(value)))
    except parsers.UnfitError:
        sentence = _("{name} must be {choices}, or numbers such as 6,3,4, not {value}.")
        raise parsers.UnfitError(sentence, choices=", ".join(Separator)) from None
