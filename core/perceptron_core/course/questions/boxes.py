"""Reading of numeric answers, with one input box for each number, as in the web player."""

import re
from unicodedata import normalize

import numpy as np

from ...base import parsers
from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import in_ascii, with_a_point, without_subscripts
from ...exact.writing import typed_text
from ..answer import Answer

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+|/\d+)?"
# A name is matched even where no number follows it, so that the 1 in “w1 = (” is not read.
_ITEM = re.compile(rf"(?i)([a-zα-ω]+_?\d*)\s*[=:]\s*({_NUMBER})?|({_NUMBER})")


def _key(name: str) -> str:
    name = without_subscripts(name).lower().replace("_", "")
    return "w0" if name in ("b", "bias") else name


def spread(text: str, names: list[str]) -> list[str] | None:
    """Distribute a pasted vector over the boxes. Return None unless it has a number for each.

    A number that is named goes into the box with that name. The others keep their order.

    >>> spread("w = (2, −3), b = 1", ["w₀", "w₁", "w₂"]), spread("T = 16", ["T"])
    (['1', '2', '-3'], ['16'])
    """
    keys = list(map(_key, names))
    named: dict[str, str] = {}
    others = []
    for name, value, number in _ITEM.findall(in_ascii(normalize("NFKC", text))):
        if value and _key(name) in keys and _key(name) not in named:
            named[_key(name)] = value
        elif value or number:
            others.append(value or number)
    if len(named) + len(others) != len(names):
        return None
    return [named.get(key) or others.pop(0) for key in keys]


def numbers_in_boxes(texts: list[str], names: list[str]) -> Answer:
    """Read the boxes. Words around a number, as in “point 3”, are ignored."""
    if not any(map(str.strip, texts[1:])):
        texts = spread(texts[0], names) or texts
    found = [spread(with_a_point(parsers.without_thousands(text)), [""]) for text in texts]
    typed = [each[0] for each in found if each]
    try:
        numbers = [parsers.number(text) for text, _name in zip(typed, names, strict=True)]
    except ValueError:  # a box has no number, or one such as 1/0
        raise InputError(unreadable_text(len(names))) from None
    digits = (
        text if re.fullmatch(r"[-+]?\d+[./]\d+", text) else typed_text(number)
        for text, number in zip(typed, numbers, strict=True)
    )
    return Answer(np.array([numbers]), texts=tuple(digits))


def unreadable_text(boxes: int) -> str:
    if boxes > 1:
        return _("Type one number into each box, such as 2, −0.5 or 1/3.")
    return _("Type one number, such as 2, −0.5 or 1/3.")
