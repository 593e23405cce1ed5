"""Joining of sentences and clauses, with the punctuation of the user's language."""

import re
import unicodedata
from collections.abc import Iterable

from .language import _, pgettext

CHINESE = "一-鿿"
"""The range of Chinese characters, for a character class in a regular expression."""
OPENING_MARKS = "（“"
CLOSING_MARKS = "，。、：；？！）”"
"""Closing punctuation. No line may begin with one of these, or end with an opening mark."""

# Full-width punctuation includes its own space. A quote, a closing tag or our markup may follow.
_ENDS_WIDE = re.compile(rf"(?!”)[{CLOSING_MARKS}](?:[»⟧”]|</\w+>)*$")


def joined(*sentences: str) -> str:
    """Put sentences one after another. Those that are empty are left out.

    >>> joined("It halts.", "", "T = 7."), joined("算法收敛。", "T = 7。")
    ('It halts. T = 7.', '算法收敛。T = 7。')
    """
    text = ""
    for sentence in filter(None, sentences):
        needs_room = text and not (_ENDS_WIDE.search(text) or sentence.startswith("（"))
        text += f" {sentence}" if needs_room else sentence
    return text


def as_sentences(*clauses: str) -> str:
    """Give each clause a full stop.

    >>> as_sentences("Order: cyclic", "Seed: 3")
    'Order: cyclic. Seed: 3.'
    """
    return joined(*(_("{clause}.").format(clause=clause) for clause in clauses))


def with_commas(clauses: Iterable[str]) -> str:
    return pgettext("between clauses", ", ").join(filter(None, clauses))


def with_colon(name: str, value: object) -> str:
    return _("{name}: {value}").format(name=name, value=value)


def first_of(entries: list[str], most: int) -> list[str]:
    """Return the first entries, and dots if there are more."""
    return entries if len(entries) <= most else [*entries[:most], "…"]


def listing(entries: list[str], most: int | None = None) -> str:
    """List the entries, or the first `most` of them.

    >>> listing(["a", "b", "c"], 2)
    'a, b, …'
    """
    shown = first_of(entries, most or len(entries))
    return pgettext("between the entries of a list", ", ").join(shown)


def columns_taken(text: str) -> int:
    """Measure text in a fixed-width font, where a Chinese character takes two columns.

    >>> columns_taken("w 权值")
    6
    """
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)


def padding(text: str, width: int) -> str:
    """Return the spaces that pad the text to `width` columns.

    >>> "权值" + padding("权值", 6)
    '权值  '
    """
    return " " * (width - columns_taken(text))
