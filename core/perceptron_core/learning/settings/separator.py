"""Reads which w stands as the proof's w_f, as a setting gives it."""

from ...base import parsers
from ...base.keyword import Keyword
from ...base.language import _


class Separator(Keyword):
    MARGIN = "margin"
    TARGET = "target"


GivenSeparator = Separator | tuple[float, ...]
"""It is given as a word, or as numbers."""


def parse_separator(value: object) -> GivenSeparator:
    """Read it as it was typed or passed.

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
