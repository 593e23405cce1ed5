"""Detection of the label column. A guess is made only when the evidence is unambiguous."""

import re

import numpy as np

from ...base import limits
from ...base.advice import Advice, Blank
from ...base.errors import ChoiceError
from ...base.language import _, ngettext, pgettext
from ...base.notes import Note
from ...base.phrases import joined
from ...exact.arrays import Bools, chunks
from ..tables.heading import LABEL_NAMES
from ..tables.options import with_example
from ..tables.table import Table
from .classes import MISSING, Values, are_plain_signs, values_of

_FEW_CLASSES = 20
_RARE = 0.05
_REMARKS = re.compile(r"(?i)(remark|note|comment)s?|备注")
_LABEL_LIKE = re.compile(r"(?i)label|class|target|y\d?$|标签|类别")
_HANDFUL = 10
_SAMPLE_ROWS = 1_000
_MOST_OFFERED = 4


def guess_label(
    table: Table,
    columns: list[int],
    classes: list[str],
    notes: list[Note] | None = None,
    wants_many: bool = False,
) -> int:
    """Return the label among these columns. `classes` are values that the user says it holds.

    1. Use a column that is named like a label and holds two classes.
    2. If there is no such name, use the last column, if it holds two classes and the first
       does not look more like a label.
    3. Otherwise every column that looks like a label is a candidate, and there must be just one.
    """
    if table.marked_label is not None:
        return table.marked_label
    columns = [j for j in columns if not is_remarks(table, j)]
    if not columns:
        apart = Advice({"labels": Blank.FILE}, _("if the labels are in a separate file"))
        raise ChoiceError(_("No column is left to be the label."), apart)
    named = [column for column in columns if _is_named_as_label(table, column)]
    usual = named or columns[-1:]
    if classes:
        for likely in (usual, _candidates(table, columns, named)):
            holding = [j for j in likely if None not in map(values_of(table, j).find, classes)]
            if len(holding) == 1:
                return holding[0]
    if wants_many:  # the user has said that there are several classes
        for likely in (usual, columns[:1]):
            if len(likely) == 1 and _holds_several_classes(table, likely[0]):
                return likely[0]
        values = _values(table, usual[0])
        if values and len(values.names) > 2 and _is_discrete(table, usual[0]):
            return usual[0]
    if not named and _first_looks_more_like_one(table, columns):
        raise _question(table, [columns[0], columns[-1]], usual)
    if len(usual) == 1 and holds_two_classes(table, usual[0]):
        if notes is not None and not named:
            notes += _rivals(table, columns[:-1])
        return usual[0]

    candidates = _candidates(table, columns, named)
    is_one_class = len(usual) == 1 and _holds_one_class(table, usual[0])
    if candidates == usual[:1] or (is_one_class and not candidates):
        return usual[0]
    is_only_one = len(candidates) == 1 and not (named or is_one_class)
    if is_only_one and holds_two_classes(table, candidates[0]):
        return candidates[0]
    if not candidates and table.height <= _HANDFUL and _is_discrete(table, usual[0]):
        return usual[0]  # in a handful of rows, classes need not repeat
    raise _question(table, candidates, usual)


def _first_looks_more_like_one(table: Table, columns: list[int]) -> bool:
    """Return whether the first column looks more like a label than the last.

    Words or ±1 rank above 0 and 1, which rank above any other two numbers.
    """

    def likeness(column: int) -> int:
        names = values_of(table, column).names
        return 2 if table.is_text(column) or names == ["-1", "1"] else int(are_plain_signs(names))

    first, last = columns[0], columns[-1]
    if len(two_valued(table, [first, last])) < 2:
        return False
    if table.is_text(first):  # text would be left out, while the last column may be a feature
        values = [values_of(table, j).names for j in two_valued(table, columns)]
        return values[-1] in values[1:-1] and values[0] not in values[1:]
    if _are_all_combinations(table, columns[1:]) and not _are_all_combinations(table, columns[:-1]):
        return True
    return likeness(first) > likeness(last)


def _are_all_combinations(table: Table, columns: list[int]) -> bool:
    """Return whether these columns are the inputs of a truth table."""
    if table.height != 2 ** len(columns) or len(two_valued(table, columns)) < len(columns):
        return False
    rows = np.column_stack([values_of(table, column).codes for column in columns])
    return len(np.unique(rows, axis=0)) == table.height


def second_label(table: Table, label: int, features: list[int]) -> int | None:
    """Return a feature that looks like another label.

    Such a column is next to the label at the edge of the table. No other feature has two values.
    """
    pair = two_valued(table, [label, *features])
    if len(pair) != 2 or pair[0] != label or len(features) < 2 or table.height < _HANDFUL:
        return None
    other = pair[1]
    names = values_of(table, other).names
    is_at_the_edge = {label, other} in ({0, 1}, {table.width - 2, table.width - 1})
    is_outside = other in (0, table.width - 1)
    is_alike = names == values_of(table, label).names and (is_outside or names == ["-1", "1"])
    has_own_name = table.name(other) and not _LABEL_LIKE.match(table.name(other))
    return other if is_at_the_edge and is_alike and not has_own_name else None


def is_remarks(table: Table, column: int) -> bool:
    return table.is_text(column) and bool(_REMARKS.fullmatch(table.name(column)))


def has_named_label(table: Table, columns: list[int]) -> bool:
    return any(_is_named_as_label(table, column) for column in columns)


def _is_named_as_label(table: Table, column: int) -> bool:
    name = table.name(column).lower()
    if name == "y":  # beside an x it is a coordinate
        names = {each.lower() for each in table.names}
        return not names & {"x", *LABEL_NAMES} and holds_two_classes(table, column)
    return name in LABEL_NAMES


def _values(table: Table, column: int) -> Values | None:
    """Return a column's values, unless it is mostly empty or has too many to be classes."""
    if len(np.unique(table.numbers[:_SAMPLE_ROWS, column])) > _FEW_CLASSES + 1:
        return None
    values = values_of(table, column)
    is_filled = 2 * np.count_nonzero(values.codes == MISSING) <= table.height
    return values if is_filled and len(values.names) <= _FEW_CLASSES else None


def _is_discrete(table: Table, column: int) -> bool:
    return not (np.nan_to_num(table.numbers[:, column]) % 1).any()


def _holds_one_class(table: Table, column: int) -> bool:
    values = _values(table, column)
    if not values or len(values.names) != 1:
        return False
    is_named = table.name(column).lower() in LABEL_NAMES
    return is_named or table.is_text(column) or are_plain_signs(values.names)


def holds_two_classes(table: Table, column: int) -> bool:
    """Return whether a column holds two classes.

    A pixel that is 0 in nearly every image also has two values, but does not count as a label.
    """
    values = _values(table, column)
    if not values or len(values.names) != 2:
        return False
    if table.is_text(column) or are_plain_signs(values.names):
        return True
    rarer = min(np.count_nonzero(values.codes == code) for code in (0, 1))
    is_stray = "0" in values.names and rarer < _RARE * table.height
    return not is_stray and (table.height > 2 or _is_discrete(table, column))


def _holds_several_classes(table: Table, column: int) -> bool:
    """Return whether a column holds a few whole numbers or words that repeat."""
    values = _values(table, column)
    most = table.height - 1 if table.is_text(column) else table.height // 2
    return bool(values and 2 < len(values.names) <= most and _is_discrete(table, column))


def could_be_classes(table: Table, column: int) -> bool:
    """Return whether a column holds whole numbers or words that repeat, even if there are many."""
    if not _is_discrete(table, column):
        return False
    return (
        2 <= len(values_of(table, column).names) <= min(limits.CLASSES, max(2, table.height // 2))
    )


def two_valued(table: Table, columns: list[int]) -> list[int]:
    """Return the columns that hold two classes, or none if the table has under three rows."""
    if table.height < 3:
        return []
    possible = _at_most_two_numbers(table)
    return [j for j in columns if possible[j] and holds_two_classes(table, j)]


def _at_most_two_numbers(table: Table) -> Bools:
    """Mark the columns that may have two values, all at once, since an image has hundreds."""
    rows = table.numbers[: next(chunks(table.height, table.width)).stop]
    low, high = np.fmin.reduce(rows), np.fmax.reduce(rows)
    possible: Bools = ~((rows > low) & (rows < high)).any(axis=0)
    if len(rows) == table.height:
        possible &= low != high
    possible[list(table.words)] = True
    return possible


def _candidates(table: Table, columns: list[int], named: list[int]) -> list[int]:
    """Return the columns that could be the label.

    A column with two classes qualifies anywhere. One with more classes qualifies only if it is
    first, last, or named like a label.
    """
    ends = dict.fromkeys([*named, columns[0], columns[-1]])
    likely = [j for j in ends if _holds_several_classes(table, j)]
    likely += [j for j in named if len(values_of(table, j).names) > 1]
    if not named and likely == [columns[0], columns[-1]] and table.is_text(columns[-1]):
        likely = likely[1:]  # beside named classes, whole numbers are a feature
    likely = [j for j in likely if j in named or not (named and likely[0] in named)]
    return sorted({*likely, *two_valued(table, columns)}, key=lambda j: (j not in ends, j))


def _rivals(table: Table, others: list[int]) -> list[Note]:
    rivals = two_valued(table, others)
    # In a truth table, or in a handful of rows, none stands out.
    if not rivals or _are_all_combinations(table, others) or 2 * table.height < _HANDFUL:
        return []
    if len(rivals) == len(others):
        rivals = rivals[:1]  # the first column is the other usual place for labels
    number = rivals[0] + 1
    sentence = _("to pick column {number}")
    advice = Advice({"label": number}, sentence.format(number=number))
    sentence = _("There are only two values in {columns}, so that could also be the label.")
    return [Note(sentence.format(columns=table.describe_all(rivals, _MOST_OFFERED)), advice)]


def _question(table: Table, candidates: list[int], usual: list[int]) -> ChoiceError:
    def described(column: int) -> str:
        values = values_of(table, column)
        count = len(values.names)
        words = ngettext(
            "{column}, with {count:,} value ({values})",
            "{column}, with {count:,} values ({values})",
            count,
        )
        return words.format(
            column=table.describe(column), count=count, values=values.listing(_MOST_OFFERED)
        )

    if not candidates:
        return ChoiceError(
            with_example(
                _(
                    "Which column is the label? No column looks like class labels. Are the labels "
                    "in a separate file?"
                )
            ),
            *(Advice({"label": j + 1}) for j in {0, usual[0]} if could_be_classes(table, j)),
            Advice({"labels": Blank.FILE}),
        )
    sentences = [_("Which column is the label?")]
    if constant := [j for j in usual if len(values_of(table, j).names) == 1]:
        sentence = _("Every row has the same value in {column}.")
        sentences.append(sentence.format(column=table.describe(constant[0])))
    offered = candidates[:_MOST_OFFERED]
    choices = list(map(described, offered))
    if more := len(candidates) - len(offered):
        choices.append(_("{count:,} more").format(count=more))
    sentences.append(
        _("It could be {choices}.").format(
            choices=pgettext("between columns", "; or ").join(choices)
        )
    )
    return ChoiceError(joined(*sentences), *(Advice({"label": column + 1}) for column in offered))
