"""Detection of feature columns from their contents. A name is only supporting evidence."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ...base.language import N_, _
from ...exact.arrays import Floats
from ..tables.cells import is_missing, truth_value
from ..tables.table import Table

_ID_NAME = re.compile(r"(?i:|unnamed: 0|id|row[ ._]?names?|.*[ _.]id|序号|编号|学号)|.*[a-z]I[dD]")
_COUNTER_NAME = re.compile(r"(?i)#|idx|index|no\.?|nr\.?|row|i|point|sample|样本")
_COORDINATE_NAME = re.compile(r"(?i)x_?[\d₁₂]?")
_HOLDS_A_NUMBER = re.compile(r"\W*\d|.*(?:\d[.,]\d|= *-?\d)")
_DATE_OR_TIME = re.compile(r"\d+[-/.]\d+[-/.]\d+|\d+:\d\d|\d+[ -]\w+[ -]\d+|\d+[-/]\d+$|\d{4}年")
_SURELY_COUNTING = 10  # rows
_PERHAPS_COUNTING = 5
_MOSTLY = 0.9
_SAMPLE_ROWS = 10_000
_SAMPLE_WORDS = 1_000
_LONG_CODE = 10_000
_SHARE_OF_CODES = 0.1  # below this share, words among numbers count as faulty cells


@dataclass(frozen=True)
class Finding:
    """The reason why a column is not a feature, or may not be one."""

    sentence: str
    """A message marked for translation, with the fields `columns`, `cell` and `row`."""
    is_certain: bool = True
    is_kept: bool = False
    """Whether the column is kept. Only a proposal if the finding is not certain."""
    cell: str = ""
    row: int = 0

    def about(self, columns: str) -> str:
        return _(self.sentence).format(columns=columns, cell=self.cell, row=self.row)


_ROW_IDS = Finding(N_("Left out (row names or IDs): {columns}."))


def examine(table: Table, column: int, features: int = 3) -> Finding | None:
    """Find why a column may not be a feature. `features` is the number of numeric columns."""
    if column in table.marked_left_out:
        return Finding(N_("Left out (the file marks it as unused): {columns}."))
    if column in table.one_hot:
        return Finding(N_("Left out (part of the one-hot label): {columns}."))
    if column == table.marked_label:
        return Finding(N_("Left out (the file marks it as the class label): {columns}."))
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
    """Convert each of these columns to 1 and 0, if it holds only words for yes and no."""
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
    return [word for word in table.words[column].vocabulary[:_SAMPLE_WORDS] if not is_missing(word)]


def _row_of(table: Table, column: int, word: str) -> int:
    words = table.words[column]
    return table.row_number(int(np.argmax(words.codes == words.vocabulary.index(word))))


def _examine_text(table: Table, column: int) -> Finding:
    words = _words(table, column)
    if not words:
        return Finding(N_("Left out (empty): {columns}."))
    if set(map(truth_value, words)) == {0, 1}:
        return Finding(N_("In {columns}, yes is read as 1, and no as 0."), is_kept=True)
    others = [word for word in words if truth_value(word) is None]
    if len(others) == 1 and {0, 1} <= set(map(truth_value, words)):
        sentence = N_("The values in {columns} are yes and no, but row {row:,} has “{cell:.40}”.")
        row = _row_of(table, column, others[0])
        return Finding(sentence, is_certain=False, cell=others[0], row=row)
    if 2 * sum(bool(_DATE_OR_TIME.match(word)) for word in words) > len(words):
        return Finding(N_("Left out (dates or times): {columns}."))
    digits = [word for word in words if _HOLDS_A_NUMBER.match(word)]
    is_named = table.names and _ID_NAME.fullmatch(table.name(column))
    if len(digits) > 1 and 2 * len(digits) > len(words) and not is_named:
        sentence = N_("The cells of {columns} look like numbers, but “{cell:.40}” is not a number.")
        return Finding(sentence, is_certain=False, cell=digits[0])
    return Finding(N_("Left out (text): {columns}."))


def _examine_mixed(table: Table, column: int) -> Finding | None:
    """Examine a column of both numbers and words.

    One word among numbers is a faulty cell. Many different words suggest a column of codes.
    """
    words = _words(table, column)
    count = table.words[column].count()
    if len(words) < 2 or count < _SHARE_OF_CODES * table.height:
        return None
    row = _row_of(table, column, words[0])
    sentence = N_("Numbers are mixed with text in {columns}, such as “{cell:.40}” in row {row:,}.")
    return Finding(sentence, is_certain=False, cell=words[0], row=row)


def _counts_rows(values: Floats) -> bool:
    """Return whether these are 0, 1, 2, … or 1, 2, 3, …, perhaps with a few rows taken out."""
    steps = np.diff(values)
    return bool(
        values[0] in (0, 1) and (steps > 0).all() and (steps == 1).sum() >= _MOSTLY * len(steps)
    )


def _examine_numbers(table: Table, column: int, is_named: bool, features: int) -> Finding | None:
    name = table.name(column)
    values = table.numbers[:, column]
    values = values[~np.isnan(values)]
    if (values % 1).any():
        return None
    if is_named:
        return _ROW_IDS
    is_distinct = len(np.unique(values[:_SAMPLE_ROWS])) >= _MOSTLY * min(_SAMPLE_ROWS, len(values))
    if features < 2 or not is_distinct:
        return None
    if _COUNTER_NAME.fullmatch(name):
        is_rising = bool((np.diff(values) > 0).all())
        if is_rising:
            return _ROW_IDS
        return Finding(N_("There may be row IDs in {columns}."), is_certain=False)
    if _counts_rows(values) and table.height >= (3 if name else _PERHAPS_COUNTING):
        is_long = table.height >= _SURELY_COUNTING
        if _COORDINATE_NAME.fullmatch(name) or not (is_long or features > 2):
            return Finding(
                N_("Kept as a feature, although it looks like row numbers: {columns}."),
                is_kept=True,
            )
        if is_long and (name or features > 2):
            return Finding(
                N_("These columns only number the rows, so they are left out: {columns}.")
            )
        return Finding(
            N_("The values in {columns} look like row numbers, but they may be a feature."), False
        )
    is_code = np.median(values) >= _LONG_CODE and 2 * np.count_nonzero(values % 10) > table.height
    if is_code and not (column or name) and table.height >= _SURELY_COUNTING and features > 2:
        sentence = N_("The long whole numbers in {columns} rarely repeat, so they may be IDs.")
        return Finding(sentence, is_certain=False)
    return None
