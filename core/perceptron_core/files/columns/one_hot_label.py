"""Detection of a one-hot label, which takes up several columns at one end of a table."""

from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import ChoiceError
from ...base.language import _
from ...base.notes import Note
from ..tables.one_hot import class_numbers, is_one_hot
from ..tables.table import Table
from .feature_columns import is_row_id, with_truth_values
from .label_column import has_named_label, holds_two_classes, is_remarks, two_valued

_SAMPLE_ROWS = 1_000
_MOST_BESIDE = 3
_MOST_OFFERED = 4


def one_hot_columns(table: Table) -> tuple[int, ...]:
    """Return the one-hot columns, unless another column is plainly the label."""
    if table.marked_label is not None or table.is_bare:
        return ()
    order = _columns_of_data(table)
    table = with_truth_values(table, order)  # pandas writes its dummies as True and False
    columns = _at_the_start_of(table, order[::-1])
    if order and not columns and not holds_two_classes(table, order[-1]):
        columns = _at_the_start_of(table, order)
    others = [column for column in order if column not in columns]
    if not columns or has_named_label(table, others):
        return ()
    # In a truth table, the result may well be the opposite of an input.
    is_truth_table = np.isin(table.numbers[:_SAMPLE_ROWS, others], (-1, 0, 1)).all()
    return () if len(columns) == 2 and is_truth_table else tuple(sorted(columns))


def _columns_of_data(table: Table) -> list[int]:
    return [column for column in range(table.width) if not _is_beside_the_data(table, column)]


def require_no_rival(table: Table, columns: tuple[int, ...]) -> None:
    """Ask the user if another column with two classes could be the label.

    In that case the one-hot columns may just be the dummy variables of a feature.
    """
    others = [column for column in _columns_of_data(table) if column not in columns]
    rivals = two_valued(table, others)
    if not rivals or len(rivals) == len(
        others
    ):  # among the inputs of a truth table none stands out
        return
    sentence = _("Which is the label: {columns}, or the one-hot {other_columns}?")
    raise ChoiceError(
        sentence.format(
            columns=table.describe_all(rivals, _MOST_OFFERED),
            other_columns=table.describe_all(columns),
        ),
        *(Advice({"label": column + 1}) for column in rivals[:_MOST_OFFERED]),
        Advice({"label": table.width + 1}, _("for the one-hot columns")),
    )


def _is_beside_the_data(table: Table, column: int) -> bool:
    """Return whether a column has row numbers or notes, and so can be outside the label."""
    is_at_an_end = min(column, table.width - 1 - column) < _MOST_BESIDE
    return is_at_an_end and (is_row_id(table, column) or is_remarks(table, column))


def _at_the_start_of(table: Table, order: list[int]) -> list[int]:
    """Return the one-hot columns at the start of `order`, if there are any.

    Columns are added until every complete row has its 1. At least one column must be left over.
    """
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
    """Return the table with one more column, which names each row's class."""
    names = [table.name(column) for column in columns]
    numbers = class_numbers(with_truth_values(table, list(columns)).numbers[:, columns])
    has_names = all(names) and len(set(names)) == len(names)
    places = np.nan_to_num(numbers).astype(int)
    labelled = table.with_labels(np.array(["", *names])[places] if has_names else numbers)
    sentence = _("The label is one-hot, with a class in each of {columns}.")
    note = Note(sentence.format(columns=table.describe_all(columns)))
    return replace(labelled, one_hot=columns, notes=[*table.notes, note])
