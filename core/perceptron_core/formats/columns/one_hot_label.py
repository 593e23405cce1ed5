"""A label that takes up several columns at one end of a table. None of them is a feature."""

from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.notes import Note
from ..tables.one_hot import class_numbers, is_one_hot
from ..tables.table import Table
from .label_column import has_named_label, holds_two_classes

_SAMPLE_ROWS = 1_000


def one_hot_columns(table: Table) -> tuple[int, ...]:
    """Empty where there are none, or where another column is plainly the label."""
    if table.marked_label is not None or table.is_bare:
        return ()
    order = range(table.width)
    columns = _at_the_start_of(table, order[::-1])
    if not columns and not holds_two_classes(table, order[-1]):
        columns = _at_the_start_of(table, order)
    others = [column for column in order if column not in columns]
    if not columns or has_named_label(table, others):
        return ()
    # In a truth table, the result may well be the opposite of an input.
    is_truth_table = np.isin(table.numbers[:_SAMPLE_ROWS, others], (-1, 0, 1)).all()
    return () if len(columns) == 2 and is_truth_table else tuple(sorted(columns))


def _at_the_start_of(table: Table, order: range) -> list[int]:
    """Columns are taken in this order until every row has its 1. Some must be left over."""
    has_its_one = np.zeros(table.height, bool)
    for count, column in enumerate(order[:-1][: limits.CLASSES], 1):
        is_one = table.numbers[:, column] == 1
        if not is_one.any() or (is_one & has_its_one).any():
            break
        has_its_one |= is_one
        if has_its_one.all():
            columns = list(order[:count])
            return columns if is_one_hot(table.numbers[:, columns]) else []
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
