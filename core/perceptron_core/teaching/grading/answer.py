"""A student's weights as they wrote them, with the rounding that their digits allow."""

import re
import unicodedata
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any, cast

import numpy as np

from ...base import parsers
from ...base.errors import InputError
from ...base.numerals import in_ascii
from ...exact.arrays import Floats
from ...exact.writing import typed_text
from ...files.tables.table import Table

_WEIGHT_NAME = re.compile(r"(?i)(?:new[ _]?)?(?:w_?\d*|b|bias|θ|theta_?\d*)(?:[ _]?\(?new\)?)?")
_BIAS_NAME = re.compile(r"(?i)(?:new[ _]?)?(?:b|bias)(?:[ _]?\(?new\)?)?")
_PLAIN = re.compile(r"[+-]?[0-9]+[./][0-9]+")
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_NAMED = re.compile(r"(?i)\b((?:w|b|bias|theta|θ)_?\d*)\s*=")


@dataclass(frozen=True, eq=False)
class Answer:
    rows: Floats
    """One row for final weights, or one for each row of their table."""
    is_table: bool = False
    names: tuple[str, ...] = ()
    """Of the weights, if they gave each one."""
    texts: tuple[str, ...] = ()
    """Final weights as they were typed, since 0.30 says more than 0.3."""

    def in_order(self, count: int, has_bias_last: bool) -> "Answer":
        """Names say which weight is which, however they were listed. A full w has `count`."""
        numbers = [int(re.sub(r"\D", "", name) or -1) for name in self.names]
        is_clear = all(_BIAS_NAME.fullmatch(n) or re.search(r"\d", n) for n in self.names)
        if not is_clear or len(set(numbers)) != self.rows.shape[1]:
            return self
        order = np.argsort(numbers)
        if has_bias_last and len(order) == count and min(numbers) <= 0:
            order = np.roll(order, -1)
        texts = tuple(self.texts[k] for k in order) if self.texts else ()
        return replace(self, rows=self.rows[:, order], texts=texts)

    @cached_property
    def tolerance(self) -> Floats:
        """Half a unit in the last place, where the digits show that they have rounded.

        Small whole numbers and fractions stand for themselves: 3 is not taken for 3.4.
        """
        texts = [self.texts or tuple(map(typed_text, row)) for row in self.rows.tolist()]
        places = np.array([[_places(text) for text in row] for row in texts], float)
        digits = np.array([[_digits(text) for text in row] for row in texts])
        finest = places.max()
        shared = 0.5 * 10**-finest if finest and digits.max() > 1 else 0.0
        rounding = np.where(digits >= 3, 0.5 * 10**-places, shared)
        rounding[np.array([["/" in text for text in row] for row in texts])] = 0
        return np.asarray(rounding + 1e-9 * abs(self.rows) + 1e-12 * abs(self.rows).max())


def _places(text: str) -> int:
    return 0 if "/" in text else max(0, -cast(int, Decimal(text).as_tuple().exponent))


def _digits(text: str) -> int:
    """The significant ones."""
    return (
        0
        if "/" in text
        else len((Decimal(text) if "." in text else Decimal(text).normalize()).as_tuple().digits)
    )


def final_weights(given: Any) -> Answer:
    names: list[str] = []
    if isinstance(given, str):
        given = in_ascii(given).translate(_SUBSCRIPTS)
        names = _NAMED.findall(given)
        given = re.sub(r"[()\[\]]", " ", _NAMED.sub(" ", given)).strip(" ,;")
    entries = list(parsers.listed(given))
    weights = [parsers.named("answer", parsers.number, each) for each in entries]
    texts = tuple(
        entry if isinstance(entry, str) and _PLAIN.fullmatch(entry) else typed_text(weight)
        for entry, weight in zip(entries, weights, strict=True)
    )
    if len(names) == 2 < len(weights) and any(map(_BIAS_NAME.fullmatch, names)):
        # As in w = (2, 3), b = −4.
        listed = [f"w{k}" for k in range(1, len(weights))]
        names = ["b", *listed] if _BIAS_NAME.fullmatch(names[0]) else [*listed, "b"]
    return Answer(np.array([weights]), names=tuple(names), texts=texts)


def table_of_weights(table: Table, most: int) -> Answer:
    """Its columns that are named as weights, or else its last `most`."""
    names = [unicodedata.normalize("NFKC", name) for name in table.names]
    columns = [j for j, name in enumerate(names) if _WEIGHT_NAME.fullmatch(name)]
    columns = (columns or [j for j in range(table.width) if not table.is_text(j)])[-most:]
    rows = table.numbers[:, columns]
    if np.isnan(rows).any() or not columns:
        row, place = np.argwhere(np.isnan(rows))[0] if columns else (0, 0)
        where = table.describe(columns[place]) if columns else "every column"
        raise InputError(f"In your table, row {row + 1:,} has no number in {where}.")
    named = tuple(names[j] for j in columns) if names else ()
    return Answer(
        rows, is_table=True, names=named if all(map(_WEIGHT_NAME.fullmatch, named)) else ()
    )
