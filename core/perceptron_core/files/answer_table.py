"""Reads a student's table of weights."""

import re
import unicodedata

import numpy as np

from ..base.disk import FilePath
from ..base.errors import InputError
from ..base.language import _
from ..runs.lab import Lab
from ..teaching.grading.answer import Answer
from .tables.options import ReadOptions
from .tables.reader import read_table
from .tables.table import Table

_WEIGHT_NAME = re.compile(r"(?i)(?:new[ _]?)?(?:w_?\d*|b|bias|θ|theta_?\d*)(?:[ _]?\(?new\)?)?")


def answer_in(origin: FilePath | bytes, lab: Lab) -> Answer:
    """Read the table in a file. Without a bias, it has a w₀ only if it names one."""
    table = read_table(origin, ReadOptions())
    has_bias = lab.settings.x0 or any(name.lower() in ("w0", "w₀") for name in table.names)
    return table_of_weights(table, lab.weight_count if has_bias else lab.weight_count - 1)


def table_of_weights(table: Table, most: int) -> Answer:
    """Take the columns that are named as weights, or else the last `most` that hold numbers."""
    names = [unicodedata.normalize("NFKC", name) for name in table.names]
    named = [j for j, name in enumerate(names) if _WEIGHT_NAME.fullmatch(name)]
    columns = (named or [j for j in range(table.width) if not table.is_text(j)])[-most:]
    if not columns:
        raise InputError(_("Your table has no column of numbers."))
    rows = table.numbers[:, columns]
    if np.isnan(rows).any():
        row, place = np.argwhere(np.isnan(rows))[0]
        sentence = _("In your table, row {row:,} has no number in {column}.")
        raise InputError(sentence.format(row=row + 1, column=table.describe(columns[place])))
    return Answer(rows, is_table=True, names=tuple(names[j] for j in columns) if named else ())
