"""A label that takes up several columns at one end of a table. None of them is a feature."""

from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.notes import Note
from ..tables.one_hot import class_numbers, is_one_hot
from ..tables.table import Table
from .feature_columns import is_row_id
from .label_column import has_named_label, holds_two_classes, is_remarks

_SAMPLE_ROWS = 1_000
_MOST_BESIDE = 3


def one_hot_columns(table: Table) -> tuple[int, ...]:
    """Empty where there are none, or where another column is plainly the label."""
    if table.marked_label is not None or table.is_bare:
        return ()
    order = [column for column in range(table.width) if not _is_beside_the_data(table, column)]
    columns = _at_the_start_of(table, order[::-1])
    if order and not columns and not holds_two_classes(table, order[-1]):
        columns = _at_the_start_of(table, order)
    others = [column for column in order if column not in columns]
    if not columns or has_named_label(table, others):
        return ()
    # In a truth table, the result may well be the opposite of an input.
    is_truth_table = np.isin(table.numbers[:_SAMPLE_ROWS, others], (-1, 0, 1)).all()
    return () if len(columns) == 2 and is_truth_table else tuple(sorted(columns))


def _is_beside_the_data(table: Table, column: int) -> bool:
    """As row numbers and remarks are, which may stand beyond the label."""
    is_at_an_end = min(column, table.width - 1 - column) < _MOST_BESIDE
    return is_at_an_end and (is_row_id(table, column) or is_remarks(table, column))


def _at_the_start_of(table: Table, order: list[int]) -> list[int]:
    """Columns are taken in this order until every whole row has its 1. Some must be left over."""
    has_its_one, has_a_gap = np.zeros((2, table.height), bool)
    for count, column in enumerate(order[:-1][: limits.CLASSES], 1):
        is_one = table.numbers[:, column] == 1
        if table.is_text(column) or (is_one & has_its_one).any():
            break
        has_its_one |= is_one
        has_a_gap |= np.isnan(table.numbers[:, column])
        if (has_its_one | has_a_gap).all():
            columns = order[:count]
            whole_rows = table.numbers[:, columns][~has_a_gap]
            has_two_classes = np.count_nonzero((whole_rows == 1).any(axis=0)) > 1
            is_mostly_whole = 2 * len(whole_rows) > table.height
            return columns if has_two_classes and is_mostly_whole and is_one_hot(whole_rows) else []
    return []


def with_label_from(table: Table, columns: tuple[int, ...]) -> Table:
    """With one more column, which names each row's class."""
    names = [table.name(column) for column in columns]
    numbers = class_numbers(table.numbers[:, columns])
    has_names = all(names) and len(set(names)) == len(names)
    places = np.nan_to_num(numbers).astype(int)
    labelled = table.with_labels(np.array(["", *names])[places] if has_names else numbers)
    note = Note(f"The label is one-hot, with a class in each of {table.describe_all(columns)}.")
    return replace(labelled, one_hot=columns, notes=[*table.notes, note])
