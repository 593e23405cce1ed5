"""A student's weights as they wrote them, with the rounding that their digits allow."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, cast

import numpy as np

from ..base import parsers
from ..base.errors import InputError
from ..base.numerals import in_ascii
from ..formats.tables.table import Table
from ..numerics.arrays import Floats
from ..numerics.writing import typed_text

_WEIGHT_NAME = re.compile(r"(?i)(?:new[ _]?)?(?:w_?\d*|b|bias|θ|theta_?\d*)(?:[ _]?\(?new\)?)?")


@dataclass(frozen=True, eq=False)
class Answer:
    rows: Floats
    """One row for final weights, or one for each row of their table."""
    is_table: bool = False

    @cached_property
    def tolerance(self) -> Floats:
        """Half a unit in the last place, where the digits show that they have rounded.

        Small whole numbers and fractions stand for themselves: 3 is not taken for 3.4.
        """
        texts = [[typed_text(value) for value in row] for row in self.rows.tolist()]
        places = np.array([[_places(text) for text in row] for row in texts], float)
        digits = np.array([[_digits(text) for text in row] for row in texts])
        finest = places.max()
        shared = 0.5 * 10**-finest if finest and digits.max() > 1 else 0.0
        rounding = np.where(digits >= 3, 0.5 * 10**-places, shared)
        return np.asarray(rounding + 1e-9 * abs(self.rows) + 1e-12 * abs(self.rows).max())


def _places(text: str) -> int:
    return 0 if "/" in text else max(0, -cast(int, Decimal(text).as_tuple().exponent))


def _digits(text: str) -> int:
    """The significant ones."""
    return 0 if "/" in text else len(Decimal(text).normalize().as_tuple().digits)


def final_weights(given: Any) -> Answer:
    if isinstance(given, str):
        given = re.sub(r"(?i)\b(?:w|b|theta|θ)_?\d*\s*=|[()\[\]]", " ", in_ascii(given)).strip(
            " ,;"
        )
    return Answer(
        np.array([[parsers.named("answer", parsers.number, v) for v in parsers.listed(given)]])
    )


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
    return Answer(rows, is_table=True)
