"""From a table to a dataset: the label, the classes, the features, and what is left out."""

import re
from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Bools, Floats
from ..dataset import Classes, Columns, Dataset, subscripted
from ..decimals import counted
from ..errors import ChoiceError, InputError
from .cells import is_missing
from .labels import MISSING, choose_classes, guess_label, signs_of, values_of
from .table import Table

_ID_NAME = re.compile(
    r"(?i:|#|unnamed: 0|id|idx|index|no\.?|nr\.?|row ?(names?)?|.*[ _.]id)|.*[a-z]I[dD]"
)
_RANGE = re.compile(r"(\d{1,9})\s*[-:–]\s*(\d{1,9})")
_COUNTING_ROWS = 10

Column = str | int
"""A name in any letter case, or a position from 1."""


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    label: Column | None = None
    features: tuple[Column, ...] | None = None
    positive: str | None = None
    negative: str | None = None
    drop_incomplete: bool = False
    decimal: str | None = None
    """'point' or 'comma', for a file that leaves it open."""
    sheet: str | None = None


@dataclass(frozen=True)
class Reading:
    data: Dataset
    notes: list[str]
    """Whatever was decided or left out."""


def find_column(table: Table, wanted: Column, option: str) -> int:
    if isinstance(wanted, str):
        text = wanted.strip()
        for spelling in (str, str.casefold):
            matches = [j for j, name in enumerate(table.names) if spelling(name) == spelling(text)]
            if len(matches) == 1 and not text.isdecimal():
                return matches[0]
        if len(matches) > 1 and not text.isdecimal():
            raise ChoiceError(f"Several columns are named “{text}”: give its position.", option)
        if text.isdecimal() and len(text) < 10:
            if matches and int(text) > table.width:
                return matches[0]
            wanted = int(text)
    if not isinstance(wanted, str) and 1 <= wanted <= table.width:
        return int(wanted) - 1
    names = f", named {', '.join(filter(None, table.names[:30]))}" if table.names else ""
    raise ChoiceError(f"There is no column “{wanted}”. There are {table.width:,}{names}.", option)


def find_features(table: Table, wanted: tuple[Column, ...]) -> list[int]:
    columns: list[int] = []
    for entry in wanted:
        span = _RANGE.fullmatch(entry.strip()) if isinstance(entry, str) else None
        ends = span.groups() if span and entry not in table.names else (entry, entry)
        first, last = (find_column(table, end, "features") for end in ends)
        columns += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return list(dict.fromkeys(columns))


def why_left_out(table: Table, column: int) -> str:
    """Empty for a column that can be a feature."""
    if column in table.marked_left_out:
        return "marked so in the file"
    if table.is_text(column):
        return "text" if table.words[column].count() else "empty"
    if is_row_id(table, column):
        return "row names or ids"
    return ""


def is_row_id(table: Table, column: int) -> bool:
    if table.is_bare:
        return False
    name = table.name(column)
    if name or (table.names and column == 0):
        return bool(_ID_NAME.fullmatch(name))
    if column or table.height < _COUNTING_ROWS or table.width < 4:
        return False
    first = table.numbers[:, 0]
    return bool(first[0] in (0, 1) and (np.diff(first) == 1).all())


def find_label(table: Table, options: ReadOptions) -> int:
    if options.label is not None:
        return find_column(table, options.label, "label")
    taken = set(find_features(table, options.features or ()))
    free = [j for j in range(table.width) if j not in taken and j not in table.marked_left_out]
    return guess_label(table, [j for j in free if not is_row_id(table, j)])


def choose(table: Table, options: ReadOptions) -> Reading:
    if table.width < 2:
        raise InputError("There is only one column. Each row needs its features, and a label.")
    label = find_label(table, options)
    notes = list(table.notes)
    if options.features is None:
        reasons = {j: why_left_out(table, j) for j in range(table.width) if j != label}
        features = [column for column, reason in reasons.items() if not reason]
        for reason in dict.fromkeys(filter(None, reasons.values())):
            columns = ", ".join(table.describe(j) for j in reasons if reasons[j] == reason)
            notes.append(f"Left out ({reason}): {columns}.")
    else:
        features = find_features(table, options.features)
    _check_features(table, features, label)

    values = values_of(table, label)
    where = "the labels" if table.is_bare else table.describe(label)
    classes = choose_classes(values, where, options.positive, options.negative)
    source = "" if table.is_bare else f"The label is {where}. "
    notes.append(f"{source}Class +1 is “{classes.positive}”, and −1 is “{classes.negative}”.")
    data = gather(table, features, label, classes, options.drop_incomplete, notes)
    named = enumerate(features if table.names else ())
    names = tuple(table.name(column) or subscripted("x", place + 1) for place, column in named)
    origin = Columns(tuple(features), label, table.name(label), table.width)
    return Reading(replace(data, names=names, columns=origin), notes)


def _check_features(table: Table, features: list[int], label: int) -> None:
    option = "features"
    if not features:
        other = int(label == 0)
        raise ChoiceError(
            "No column of numbers is left to be a feature: "
            f"{table.describe(other)} starts with “{table.cell(0, other):.40}”.",
            option,
        )
    if label in features:
        raise ChoiceError(f"The label, {table.describe(label)}, cannot also be a feature.", option)
    for column in features:
        if table.is_text(column):
            raise ChoiceError(
                f"A feature needs numbers, but {table.describe(column)} is text.", option
            )


def gather(
    table: Table,
    features: list[int],
    label: int | None,
    classes: Classes,
    drop_incomplete: bool,
    notes: list[str],
) -> Dataset:
    points: Floats = table.numbers.take(features, axis=1)
    labels = np.zeros(table.height, np.int8)
    unlabelled = other_class = np.zeros(table.height, bool)
    if label is not None:
        values = values_of(table, label)
        labels, unlabelled = signs_of(values, classes).astype(np.int8), values.codes == MISSING
        other_class = (labels == 0) & ~unlabelled
        if other_class.any() and classes.others == "refused":
            row = int(other_class.argmax())
            raise InputError(
                f"Row {row + 1:,} has the class “{table.cell(row, label)}”, which is neither "
                f"“{classes.positive}” nor “{classes.negative}”."
            )
    incomplete = (np.isnan(points).any(axis=1) | unlabelled) & ~other_class
    if incomplete.any() and not drop_incomplete:
        raise _bad_cell(table, incomplete, features, label)
    for left_out, kind in ((other_class, "of other classes"), (incomplete, "with a gap")):
        if left_out.any():
            rows = ", ".join(str(row + 1) for row in np.flatnonzero(left_out)[:5])
            count = int(left_out.sum())
            notes.append(
                f"Left out {counted(count, 'row')} {kind}: {rows}{', …' if count > 5 else '.'}"
            )
    kept = np.flatnonzero(~(incomplete | other_class))
    if not len(kept):
        raise InputError("No complete row is left.")
    if len(kept) == table.height:
        return Dataset(points, labels, classes=classes)
    return Dataset(points[kept], labels[kept], kept + 1, classes=classes)


def _bad_cell(
    table: Table, incomplete: Bools, features: list[int], label: int | None
) -> InputError:
    row = int(incomplete.argmax())
    column = next((j for j in features if np.isnan(table.numbers[row, j])), label or 0)
    cell = table.cell(row, column)
    fault = "marks a missing value" if is_missing(cell) else "is not a number"
    problem = f"“{cell:.40}” {fault}" if cell else "the cell is empty"
    count = int(incomplete.sum())
    return ChoiceError(
        f"In row {row + 1:,}, {table.describe(column)}, {problem}. "
        f"Correct it, or leave out the {counted(count, 'incomplete row')}.",
        "drop_incomplete",
    )
