"""Which columns are features. What a column holds decides; its name only adds to the evidence."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ...exact.arrays import Floats
from ..tables.cells import is_missing, truth_value
from ..tables.table import Table

_ID_NAME = re.compile(r"(?i:|unnamed: 0|id|row[ ._]?names?|.*[ _.]id|序号|编号|学号)|.*[a-z]I[dD]")
_COUNTER_NAME = re.compile(r"(?i)#|idx|index|no\.?|nr\.?|row|i|point|sample|样本")
_COORDINATE_NAME = re.compile(r"(?i)x_?[\d₁₂]?")
_HOLDS_A_NUMBER = re.compile(r"\W*\d|.*(?:\d[.,]\d|= *-?\d)")
_DATE_OR_TIME = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d|\d+[ -]\w+[ -]\d+|\d+[-/]\d+$|\d{4}年")
_SURELY_COUNTING, _PERHAPS_COUNTING = 10, 5


@dataclass(frozen=True)
class Finding:
    """Why a column is no feature, or may be none."""

    reason: str
    is_certain: bool = True
    is_kept: bool = False
    """What is done, or proposed where it is not certain."""


def examine(table: Table, column: int, features: int = 3) -> Finding | None:
    """None for a plain feature. `features` is how many columns of numbers there are to train on."""
    if column in table.marked_left_out:
        return Finding("marked so in the file")
    if column in table.one_hot:
        return Finding("part of the one-hot label")
    if column == table.marked_label:
        return Finding("the file's own label")
    if table.is_bare:
        return None
    if table.is_text(column):
        return _examine_text(table, column)
    if column in table.words and (finding := _examine_mixed(table, column)):
        return finding
    is_named = bool(table.names) and bool(_ID_NAME.fullmatch(table.name(column)))
    is_named &= bool(table.name(column)) or column == 0
    rises = bool((np.diff(table.numbers[:4, column]) > 0).all())
    if column < 2 or rises or is_named or _COUNTER_NAME.fullmatch(table.name(column)):
        return _examine_numbers(table, column, is_named, features)
    return None


def is_row_id(table: Table, column: int) -> bool:
    finding = None if table.is_text(column) else examine(table, column)
    return bool(finding and finding.is_certain and not finding.is_kept)


def with_truth_values(table: Table, columns: list[int]) -> Table:
    """With 1 and 0 in those of these columns that hold nothing but words for yes and no."""
    answered = [
        column
        for column in filter(table.is_text, columns)
        if (words := _words(table, column)) and None not in map(truth_value, words)
    ]
    if not answered:
        return table
    table = replace(table, numbers=table.numbers.copy(), words=dict(table.words))
    for column in answered:
        words_there = table.words[column]
        values = np.array([*map(truth_value, words_there.vocabulary), None], float)
        found = values[words_there.codes]
        is_answer = ~np.isnan(found)
        table.numbers[is_answer, column] = found[is_answer]
        table.words[column] = replace(words_there, codes=np.where(is_answer, -1, words_there.codes))
    return table


def _words(table: Table, column: int) -> list[str]:
    return [word for word in table.words[column].vocabulary[:1000] if not is_missing(word)]


def _examine_text(table: Table, column: int) -> Finding:
    words = _words(table, column)
    if not words:
        return Finding("empty")
    if set(map(truth_value, words)) == {0, 1}:
        return Finding("is read as 1 for yes, and 0 for no", is_kept=True)
    if 2 * sum(bool(_DATE_OR_TIME.match(word)) for word in words) > len(words):
        return Finding("dates or times")
    digits = [word for word in words if _HOLDS_A_NUMBER.match(word)]
    is_named = table.names and _ID_NAME.fullmatch(table.name(column))
    if len(digits) > 1 and 2 * len(digits) > len(words) and not is_named:
        return Finding(f"is full of digits, but “{digits[0]:.40}” is not a number", False)
    return Finding("text")


def _examine_mixed(table: Table, column: int) -> Finding | None:
    """One word among numbers is a faulty cell. Many different ones make a column of codes."""
    words, count = _words(table, column), table.words[column].count()
    if len(words) < 2 or 10 * count < table.height:
        return None
    row = int(
        np.argmax(table.words[column].codes == table.words[column].vocabulary.index(words[0]))
    )
    return Finding(f"mixes numbers with codes, such as “{words[0]:.40}” in row {row + 1:,}", False)


def _counts_rows(values: Floats) -> bool:
    """0, 1, 2, … or 1, 2, 3, …, perhaps with a few rows taken out."""
    steps = np.diff(values)
    return bool(
        values[0] in (0, 1) and (steps > 0).all() and (steps == 1).sum() >= 0.9 * len(steps)
    )


def _examine_numbers(table: Table, column: int, is_named: bool, features: int) -> Finding | None:
    values, name = table.numbers[:, column], table.name(column)
    values = values[~np.isnan(values)]
    if (values % 1).any():
        return None
    if is_named:
        return Finding("row names or ids")
    is_distinct = len(np.unique(values[:10_000])) >= 0.9 * min(10_000, len(values))
    if features < 2 or not is_distinct:
        return None
    if _COUNTER_NAME.fullmatch(name):
        is_rising = bool((np.diff(values) > 0).all())
        return Finding("row names or ids") if is_rising else Finding("may be row ids", False)
    if _counts_rows(values) and table.height >= (3 if name else _PERHAPS_COUNTING):
        is_long = table.height >= _SURELY_COUNTING
        if _COORDINATE_NAME.fullmatch(name) or not (is_long or features > 2):
            return Finding("counts the rows, but is kept as a feature", is_kept=True)
        if is_long and (name or features > 2):
            return Finding("it counts the rows")
        return Finding("counts the rows, but may be a feature", False)
    is_code = np.median(values) >= 10_000 and 2 * np.count_nonzero(values % 10) > table.height
    if is_code and not (column or name) and table.height >= _SURELY_COUNTING and features > 2:
        return Finding("holds long whole numbers that hardly repeat, as ids do", False)
    return None
