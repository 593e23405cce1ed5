"""Formulas in an author's text: $…$ within a line, and $$…$$ on a line of its own.

A formula has no space just inside its single dollars, and no digit follows it. So "from $5 to $10"
is plain text. \\$ is always a dollar sign.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_ESCAPED = r"\$"
_INSIDE = r"(?:\\.|[^$\\])+"
_FOUND = re.compile(
    rf"\\\$|\$\$(?P<apart>{_INSIDE})\$\$|\$(?=\S)(?P<inline>{_INSIDE})(?<=\S)\$(?!\d)"
)


@dataclass(frozen=True)
class Formula:
    """A LaTeX formula found in a text."""

    latex: str
    stands_apart: bool
    as_typed: str


def pieces(text: str) -> Iterator[str | Formula]:
    """Yield the plain text and the formulas in turn.

    >>> [each if isinstance(each, str) else [each.latex] for each in pieces("$x^2$ is $5 or $6")]
    ['', ['x^2'], ' is $5 or $6']
    """
    done = 0
    for found in _FOUND.finditer(text):
        yield text[done : found.start()]
        done = found.end()
        latex = found["apart"] or found["inline"]
        yield Formula(latex, bool(found["apart"]), found[0]) if latex else "$"
    yield text[done:]


def literal(text: str) -> str:
    """Escape the dollar signs, if necessary, so that the text is displayed exactly as written."""
    return text.replace("$", _ESCAPED) if _FOUND.search(text) else text


def length_of(text: str) -> int:
    """Count the characters. An escaped dollar sign counts as one."""
    return len(text) - text.count(_ESCAPED)
