"""Reads a student's weights as they wrote them, and has the one test of whether they are right."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property

import numpy as np

from ...base import parsers
from ...base.numerals import in_ascii
from ...exact.arrays import Bools, Floats
from ...exact.writing import typed_text
from ...learning.forms.notation import Notation

LEEWAY = {"digits": 3, "of_itself": 1e-9, "of_largest": 1e-12}
"""A number of so many digits has been rounded. Beside that, any may be off by these shares."""

BIAS_NAME = re.compile(r"(?i)(?:new[ _]?)?(?:b|bias)(?:[ _]?\(?new\)?)?")
_DECIMAL_OR_FRACTION = re.compile(r"[+-]?[0-9]+[./][0-9]+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NAMED = re.compile(r"(?i)\b((?:w|b|bias|theta|θ)_?[\dt]*)\s*=")
_RANK_OF_THE_BIAS = -1


@dataclass(frozen=True, eq=False)
class Answer:
    rows: Floats
    """Final weights make one row, and a table has one for each of its own."""
    is_table: bool = False
    names: tuple[str, ...] = ()
    """These name the weights, if the student named each one."""
    texts: tuple[str, ...] = ()
    """Final weights are kept as they were typed, since 0.30 says more than 0.3."""

    @property
    def length(self) -> int:
        return int(self.rows.shape[1])

    def in_order(self, count: int, notation: Notation) -> "Answer":
        """Put named weights in the notation's order. A w with its bias has `count` of them."""
        ranks = list(map(_rank, self.names))
        if None in ranks or len(set(ranks)) != self.length:
            return self
        order = np.argsort(np.array(ranks, int)).tolist()
        has_bias = len(order) == count and min(np.array(ranks, int)) <= 0
        if has_bias:
            order = notation.arranged(order)
        texts = tuple(self.texts[k] for k in order) if self.texts else ()
        return replace(self, rows=self.rows[:, order], texts=texts)

    def agrees(self, weights: Floats, notation: Notation) -> Bools:
        """Compare each row of our weights with the answer's row in that place, or its only one.

        An answer with one number fewer is compared without the bias.
        """
        written = notation.written(weights, with_bias=self.length == weights.shape[-1])
        return np.asarray((abs(written - self.rows) <= self.tolerance).all(axis=1))

    @cached_property
    def tolerance(self) -> Floats:
        """Each number may be off by half a unit in its last place, if it has been rounded.

        A short one stands for itself, so 3 is not taken for 3.4. Beside 1.25 it stands for 3.00.
        """
        texts = np.array([self.texts or list(map(typed_text, row)) for row in self.rows.tolist()])
        places = np.vectorize(_decimal_places)(texts)
        digits = np.vectorize(_significant_digits)(texts)
        is_rounded = places.max() > 0 and digits.max() > 1
        of_short = _half_unit(places.max()) if is_rounded else 0.0
        rounding = np.where(digits >= LEEWAY["digits"], _half_unit(places), of_short)
        rounding[np.char.find(texts, "/") >= 0] = 0
        sizes = abs(self.rows)
        noise = LEEWAY["of_itself"] * sizes + LEEWAY["of_largest"] * sizes.max()
        return np.asarray(rounding + noise)


def _half_unit(places: Floats) -> Floats:
    return np.asarray(0.5 * 10.0**-places)


def _rank(name: str) -> int | None:
    """Return the number in a weight's name. A bias comes before them all."""
    if BIAS_NAME.fullmatch(name):
        return _RANK_OF_THE_BIAS
    digits = re.sub(r"\D", "", name)
    return int(digits) if digits else None


def _decimal_places(text: str) -> int:
    return 0 if "/" in text else max(0, -int(Decimal(text).as_tuple().exponent))


def _significant_digits(text: str) -> int:
    if "/" in text:
        return 0
    number = Decimal(text) if "." in text else Decimal(text).normalize()
    return len(number.as_tuple().digits)


def _with_decimal_points(text: str) -> str:
    """Where semicolons plainly part the numbers, a comma is a decimal mark.

    >>> _with_decimal_points("0,5; 2; 1,25"), _with_decimal_points("1,2; -3")
    ('0.5; 2; 1.25', '1,2; -3')
    """
    parts = [part.strip() for part in text.split(";")]
    are_numbers = all(re.fullmatch(r"[^\s,]+(,\d+)?", part) for part in parts)
    is_plain = len(parts) > 2 or (len(parts) == 2 and text.count(",") == 2)
    return text.replace(",", ".") if are_numbers and is_plain else text


def _with_spaces_alone(text: str) -> str:
    """Where only spaces can be parting the numbers, a comma is a decimal mark too.

    >>> _with_spaces_alone("2 -0,5"), _with_spaces_alone("2, 0,5"), _with_spaces_alone("(1,2) 3")
    ('2 -0.5', '2, 0,5', '(1,2) 3')
    """
    words = text.strip(" ()[]").split()
    are_numbers = all(re.fullmatch(r"[^,;()\[\]]+(,\d+)?", word) for word in words)
    return text.replace(",", ".") if are_numbers and len(words) > 1 else text


def final_weights(given: object) -> Answer:
    """Read weights from a list, or from text such as “1, 2, −3” or “w = (1, 2), b = −3”."""
    names: list[str] = []
    if isinstance(given, str):
        text = in_ascii(given).translate(_SUBSCRIPTS)
        names = _NAMED.findall(text)
        text = _NAMED.sub(" ", text)
        if len(names) < 2:
            text = _with_spaces_alone(text)
        given = _with_decimal_points(re.sub(r"[()\[\]]", " ", text).strip(" ,;"))
    weights = []
    texts = []
    for entry in parsers.listed(given):
        weights.append(parsers.named("answer", parsers.number, entry))
        is_as_typed = isinstance(entry, str) and _DECIMAL_OR_FRACTION.fullmatch(entry)
        texts.append(str(entry) if is_as_typed else typed_text(weights[-1]))
    if len(names) == 2 and any(map(BIAS_NAME.fullmatch, names)):
        others = [f"w{k}" for k in range(1, len(weights))]
        names = ["b", *others] if BIAS_NAME.fullmatch(names[0]) else [*others, "b"]
    return Answer(np.array([weights]), names=tuple(names), texts=tuple(texts))
