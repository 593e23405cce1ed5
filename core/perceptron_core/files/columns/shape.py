"""Checks that a table as a whole looks like a table of points."""

import numpy as np

from ...base.advice import Advice, Blank
from ...base.errors import ChoiceError, InputError
from ...base.language import _
from ..tables.cells import is_missing, looks_like_number
from ..tables.options import ReadOptions, with_example
from ..tables.table import Table
from .classes import are_plain_signs
from .label_column import could_be_classes, holds_two_classes

_SAMPLE = 1_000  # cells of a row, or rows of a column
_SAMPLE_OF_ROWS = 50
_FEWEST_BELOW = 4
_MOSTLY = 0.8
_QUOTED_CELLS = 8


def require_table_of_points(table: Table, options: ReadOptions) -> None:
    if table.is_bare:
        return
    if table.width < 2:
        raise ChoiceError(
            with_example(
                _(
                    "There is only one column, so the features or the labels are missing. If they "
                    "are in two files, open the file with the features."
                )
            ),
            Advice({"labels": Blank.FILE}, _("for the file with the labels")),
        )
    is_label_given = options.label is not None or table.marked_label is not None
    if is_label_given:
        return
    if options.features is None and _has_tables_side_by_side(table):
        raise InputError(
            with_example(_("The file has two tables side by side, with the same column names."))
        )
    if table.height == 1:
        raise ChoiceError(
            with_example(
                _(
                    "There is only one row, which would be a single point. If that is what you "
                    "want, say which column is its label."
                )
            ),
            Advice({"label": table.width}),
        )
    _require_no_blocks_of_classes(table)
    if not options.transpose and (row := _row_of_labels(table)) is not None:
        sentence = _(
            "Row {row:,} looks like the labels, as if each column were a point. Are the "
            "rows and columns swapped?"
        )
        raise ChoiceError(
            with_example(sentence.format(row=row + 1)),
            Advice({"transpose": True}),
            *_advice_to_read_it_as_it_is(table),
        )


def _advice_to_read_it_as_it_is(table: Table) -> list[Advice]:
    last = table.width - 1
    is_possible = holds_two_classes(table, last) and could_be_classes(table, last)
    return [Advice({"label": last + 1}, _("if the table is not swapped"))] if is_possible else []


def _require_no_blocks_of_classes(table: Table) -> None:
    """Refuse a file that lists each class's points under its name, and perhaps their count."""
    if 0 not in table.words or table.is_text(0):
        return
    words = table.words[0]
    is_word = np.array([*(not is_missing(word) for word in words.vocabulary), False])
    headings = np.flatnonzero(is_word[words.codes])
    lengths = np.diff(headings, append=table.height) - 1
    beside = table.numbers[headings, 1:]
    is_heading = (np.isnan(beside) | (beside == lengths[:, None])).all(axis=1) & (lengths > 0)
    has_no_label = len(headings) > 1 or not holds_two_classes(table, table.width - 1)
    if len(headings) and is_heading.all() and has_no_label:
        sentence = _(
            "This is not a table: it lists its classes in blocks, under lines such as “{cell:.40}”."
        )
        raise InputError(with_example(sentence.format(cell=table.cell(headings[0], 0))))


def _has_tables_side_by_side(table: Table) -> bool:
    named = [name for name in table.names if name]
    has_gap = any(not name and table.is_text(j) for j, name in enumerate(table.names) if j)
    return has_gap and len(set(named)) < len(named)


def _row_of_labels(table: Table) -> int | None:
    """Return the first or last row of a wide table, if it alone holds two classes."""
    if table.width <= max(3, table.height):
        return None

    def classes_in(row: int) -> set[str]:
        start = int(not looks_like_number(table.cell(row, 0)))  # after the row's name
        return {table.cell(row, column) for column in range(start, min(table.width, _SAMPLE))}

    last_column = {table.cell(row, table.width - 1) for row in range(table.height)}
    if len(last_column) == 2 and are_plain_signs(list(last_column)) and table.height > 2:
        return None
    for row in (table.height - 1, 0):
        classes = classes_in(row)
        is_pair = len(classes) == 2 and (
            are_plain_signs(list(classes)) or not any(map(looks_like_number, classes))
        )
        others = (
            classes_in(other) for other in range(min(table.height, _SAMPLE_OF_ROWS)) if other != row
        )
        # A row that is the same throughout is x₀.
        if is_pair and not any(each == classes for each in others):
            return row
    return None


def require_no_line_of_sizes(table: Table, options: ReadOptions) -> None:
    """Ask the user if the first row looks like the table's size rather than a point.

    Many course files begin with their numbers of rows and columns.
    """
    first = table.numbers[0]
    below = table.numbers[1:_SAMPLE]
    if (
        table.is_bare
        or table.names
        or options.skip_rows
        or options.label
        or len(below) < _FEWEST_BELOW
    ):
        return
    if np.nansum(first % 1) or table.height - 1 not in first:
        return
    is_short = bool(np.isnan(first).any() and not np.isnan(below[:, np.isnan(first)]).all())
    is_odd_class = len(np.unique(below[:, -1])) == 2 and first[-1] not in table.numbers[1:, -1]
    has_decimals_below = bool((np.mean(below % 1 > 0, axis=0) >= _MOSTLY).all(where=first > 1))
    has_both_sizes = first[0] == table.height - 1 and first[1] in (table.width - 1, table.width)
    stands_out = has_both_sizes and first[0] not in table.numbers[1:, 0]
    is_unlike_a_point = is_odd_class or has_decimals_below or stands_out
    is_doubtful = (not options.drop_incomplete) if is_short else is_unlike_a_point
    if is_doubtful:
        cells = " ".join(
            filter(None, (table.cell(0, j) for j in range(min(_QUOTED_CELLS, table.width))))
        )
        sentence = _("The first row, “{cells}”, looks like the table's size and not like a point.")
        raise ChoiceError(
            sentence.format(cells=cells),
            Advice({"skip_rows": table.first_line}),
            *_advice_to_read_it_as_it_is(table),
        )
