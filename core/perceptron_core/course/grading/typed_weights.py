"""Parsing of one typed w, such as “1, 2, −3” or “w = (1, 2)ᵀ, b = −3”."""

import re

import numpy as np

from ...base import parsers
from ...base.language import _
from ...base.numerals import in_ascii, without_subscripts
from ...exact.writing import typed_text
from ..answer import BIAS, Answer

_DECIMAL_OR_FRACTION = re.compile(r"[+-]?[0-9]+[./][0-9]+")
NAMED = re.compile(r"(?i)\b((?:weights?|w|bias|b|theta|θ)_?[\dt]*)\s*[=:]")
_DECORATION = re.compile(
    r"(?<=[)\]])(?:\^?T|ᵀ|'|\.T)|(?:np\.)?array(?=\()|[$*{}\\]|(?<=[)\]])\.\s*$"
)


def bare(text: str) -> str:
    """Return the text in ASCII, without extras such as a transpose sign or `np.array`."""
    return _DECORATION.sub("", _DECORATION.sub("", without_subscripts(in_ascii(text))))


def _with_decimal_points(text: str) -> str:
    """Replace decimal commas with points, where semicolons clearly separate the numbers.

    >>> _with_decimal_points("0,5; 2; 1,25"), _with_decimal_points("1,2; -3")
    ('0.5; 2; 1.25', '1,2; -3')
    """
    parts = [part.strip() for part in text.split(";")]
    are_numbers = all(re.fullmatch(r"[^\s,]+(,\d+)?", part) for part in parts)
    is_plain = len(parts) > 2 or (len(parts) == 2 and text.count(",") == 2)
    return text.replace(",", ".") if are_numbers and is_plain else text


def _with_spaces_alone(text: str) -> str:
    """Replace decimal commas with points, where only spaces can be the separators.

    >>> _with_spaces_alone("2 -0,5"), _with_spaces_alone("2, 0,5"), _with_spaces_alone("(1,2) 3")
    ('2 -0.5', '2, 0,5', '(1,2) 3')
    """
    words = text.strip(" ()[]").split()
    are_numbers = all(re.fullmatch(r"[^,;()\[\]]+(,\d+)?", word) for word in words)
    return text.replace(",", ".") if are_numbers and len(words) > 1 else text


def usual_name(name: str) -> str:
    """Return b, or w with its number if it has one.

    >>> usual_name("Bias"), usual_name("theta_0"), usual_name("w_t")
    ('b', 'w0', 'w')
    """
    if name.lower().startswith(("b", "offset", "偏置")):
        return BIAS
    return "w" + re.sub(r"\D", "", name)


def names_one_weight(name: str) -> bool:
    """Return whether a heading names a single weight.

    Under such a heading, (3) is accounting notation for −3. Under w, it is a vector of one number.

    >>> names_one_weight("w1"), names_one_weight("bias"), names_one_weight("theta")
    (True, True, False)
    """
    return usual_name(name) != "w"


def _name_of_each(names: list[str], count: int) -> tuple[str, ...]:
    """Return a name for each of `count` numbers, if `names` determines them."""
    usual = list(map(usual_name, names))
    if len(usual) == 2 and "w" in usual and {BIAS, "w0"} & set(usual):
        others = [f"w{k}" for k in range(1, count)]
        return (*others, usual[1]) if usual[0] == "w" else (usual[0], *others)
    return tuple(usual) if len(usual) == count and "w" not in usual else ()


def final_weights(given: object) -> Answer:
    """Read weights from a list, or from text."""
    names: list[str] = []
    if isinstance(given, str):
        text = bare(given)
        names = NAMED.findall(text)
        text = NAMED.sub(" ", text)
        if len(names) < 2:
            text = _with_spaces_alone(text)
        given = _with_decimal_points(re.sub(r"[()\[\]]", " ", text).strip(" ,;"))
    weights = []
    texts = []
    for entry in parsers.listed(given):
        weights.append(parsers.named(_("answer"), parsers.number, entry))
        is_as_typed = isinstance(entry, str) and _DECIMAL_OR_FRACTION.fullmatch(entry)
        texts.append(str(entry) if is_as_typed else typed_text(weights[-1]))
    return Answer(np.array([weights]), names=_name_of_each(names, len(weights)), texts=tuple(texts))
