"""Suggested options that resolve a question, written as Python keywords or as shell flags."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum

from .language import _
from .phrases import joined


class Blank(Enum):
    """A placeholder for a value that only the user knows."""

    FILE = "FILE"


@dataclass(frozen=True)
class Advice:
    """A set of options that the user can pass to resolve a question."""

    options: Mapping[str, str | int | Blank]
    """Option values, by the names of `train`'s keywords."""
    purpose: str = ""
    """What the options are for, such as "to leave the column out"."""


Spelling = Callable[[Advice], str]


def as_keywords(advice: Advice) -> str:
    """Write advice as Python's keywords.

    >>> as_keywords(Advice({"skip_rows": 1, "features": "2-4", "transpose": True}))
    "skip_rows=1, features='2-4', transpose=True"
    """
    return ", ".join(
        f"{name}={value.value if isinstance(value, Blank) else repr(value)}"
        for name, value in advice.options.items()
    )


def as_flags(advice: Advice) -> str:
    """Write advice as flags for a shell.

    >>> as_flags(Advice({"skip_rows": 1, "positive": "<=50K", "transpose": True}))
    '--skip-rows 1 --positive "<=50K" --transpose'
    """
    return " ".join(_flag(name, value) for name, value in advice.options.items())


def _flag(name: str, value: str | int | Blank) -> str:
    flag = "--" + name.replace("_", "-")
    if value is True:
        return flag
    text = value.value if isinstance(value, Blank) else str(value)
    separator = "=" if re.match(r"-(?!\d)", text) else " "  # or it would be taken for a flag
    return flag + separator + _quoted(text)


def _quoted(text: str) -> str:
    """Quote text so that a shell passes it on unchanged. Windows supports only double quotes."""
    if re.fullmatch(r"[\w+,./-]+", text):
        return text
    if not re.search(r'["$`\\!%]', text):
        return f'"{text}"'
    return "'" + text.replace("'", "'\\''") + "'"


def with_advice(text: str, advice: Iterable[Advice], spell: Spelling) -> str:
    ways = [joined(spell(each), each.purpose) for each in advice]
    if not ways:
        return text
    return joined(text, _("Use {ways}.").format(ways=_("; or ").join(ways)))
