"""Conversion of a table into a dataset: its label, classes and features, and what is left out.

1. A column is judged by what it holds, and not by its name alone.
2. A guess is made only when the evidence is unambiguous. Otherwise a ChoiceError asks, and
   names the candidates and the options that settle it.
3. If a person would immediately doubt an interpretation, the user is asked about it.
4. Every decision is kept as a note on the dataset.
"""

import re
from contextlib import suppress
from dataclasses import replace

import numpy as np

from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.language import N_, _, ngettext
from ...base.notes import Note
from ...base.numerals import in_ascii
from ...base.phrases import joined, listing
from ...data.dataset import Classes, Columns, Dataset, Others
from ...exact.arrays import Bools, Floats
from ...exact.writing import short_text, subscripted
from ..tables.cells import folded, is_error, is_missing
from ..tables.options import Column, ReadOptions, with_example
from ..tables.table import Table
from .classes import MISSING, choose_classes, every_class, listed_classes, signs_of, values_of
from .feature_columns import Finding, examine, is_row_id, with_truth_values
from .label_column import guess_label, second_label
from .one_hot_label import one_hot_columns, require_no_rival, with_label_from
from .shape import require_no_line_of_sizes, require_table_of_points

_MOST_NAMED = 30
_MOST_OFFERED = 4
_MOST_ROWS = 5
_MOST_DIGITS = 9
_RANGE = re.compile(r"(\d{1,9})\s*[-:]\s*(\d{1,9})")


def find_column(table: Table, wanted: Column, keyword: str) -> int:
    """Find a column by its name or position. `keyword` is the option that named it."""
    if isinstance(wanted, str):
        text = wanted.strip()
        for spelling in (str, folded):
            matches = [j for j, name in enumerate(table.names) if spelling(name) == spelling(text)]
            if len(matches) == 1 and not text.isdecimal():
                return matches[0]
        if len(matches) > 1 and not text.isdecimal():
            positions = (Advice({keyword: str(column + 1)}) for column in matches[:_MOST_OFFERED])
            sentence = _("Several columns are named “{text}”. Give the column's number instead.")
            raise ChoiceError(sentence.format(text=text), *positions)
        if text.isdecimal() and len(text) <= _MOST_DIGITS:
            if matches and int(text) > table.width:
                return matches[0]
            wanted = int(text)
    if not isinstance(wanted, str) and 1 <= wanted <= table.width:
        return int(wanted) - 1
    if not table.names:
        sentence = _("There is no column “{wanted}”. The number of columns is {count:,}.")
        raise ChoiceError(sentence.format(wanted=wanted, count=table.width))
    names = listing(list(filter(None, table.names)), _MOST_NAMED)
    sentence = _("There is no column “{wanted}”. The table has {count:,} columns: {names}.")
    raise ChoiceError(sentence.format(wanted=wanted, count=table.width, names=names))


def find_features(table: Table, wanted: tuple[Column, ...]) -> list[int]:
    columns: list[int] = []
    for entry in wanted:
        span = _RANGE.fullmatch(in_ascii(entry).strip()) if isinstance(entry, str) else None
        ends = span.groups() if span and entry not in table.names else (entry, entry)
        first, last = (find_column(table, end, "features") for end in ends)
        columns += range(first, last + 1) if first <= last else range(first, last - 1, -1)
    return list(dict.fromkeys(columns))


def find_label(table: Table, options: ReadOptions, notes: list[Note] | None = None) -> int:
    if options.label is not None:
        return find_column(table, options.label, "label")
    taken = set(find_features(table, options.features or ()))
    free = [j for j in range(table.width) if j not in taken and not is_row_id(table, j)]
    classes = [name for name in (options.positive, options.negative) if name is not None]
    return guess_label(table, free, classes, notes, options.all_classes)


def with_one_hot_label(table: Table, options: ReadOptions) -> Table:
    """Make one label of one-hot columns, unless the user has said that they are something else."""
    if not (columns := one_hot_columns(table)):
        return table
    labelled = with_label_from(table, columns)
    if set(columns) & set(find_features(labelled, options.features or ())):
        return table
    label = table.width if options.label is None else find_label(labelled, options)
    if label in columns:  # that class against the rest
        return replace(table, one_hot=columns)
    return labelled if label == table.width else table


def findings_beside(table: Table, label: int | None) -> dict[int, Finding]:
    """Return why each column other than the label may not be a feature."""
    others = [column for column in range(table.width) if column != label]
    numeric = sum(not table.is_text(column) for column in others)
    return {j: finding for j in others if (finding := examine(table, j, numeric))}


def proposal(table: Table, options: ReadOptions) -> tuple[int | None, set[int]]:
    """Return the label and the features to preselect in a question. The label may be None.

    With no label, the user must pick one.
    """
    label = None
    features = None
    with suppress(InputError):
        features = options.features and find_features(table, options.features)
        require_table_of_points(table, options)
        require_no_line_of_sizes(table, options)
        label = find_label(table, options)
    left_out = {j for j, finding in findings_beside(table, label).items() if not finding.is_kept}
    return label, set(features or set(range(table.width)) - left_out)


def choose(table: Table, options: ReadOptions) -> Dataset:
    require_table_of_points(table, options)
    labelled = with_one_hot_label(table, options)
    if labelled.width > table.width and options.label is None and options.features is None:
        require_no_rival(table, labelled.one_hot)
    table = labelled
    notes = list(table.notes)
    about_label: list[Note] = []
    require_no_line_of_sizes(table, options)
    label = find_label(table, options, about_label)
    findings = findings_beside(table, label) if options.features is None else {}
    features = _features(table, label, options, findings)
    table = with_truth_values(table, features)
    _require_numbers(table, features)
    notes += _notes_on(table, findings, features)

    # A column of codes is reported first, or each of its cells would be reported as an error.
    unclear = {j: finding for j, finding in findings.items() if not finding.is_certain}
    _ask_about(table, {j: unclear[j] for j in unclear if j in table.words}, features)
    classes, about_classes = _classes(table, label, options)
    notes += [about_classes, *about_label]
    data = gather(table, features, label, classes, options.drop_incomplete, notes)
    is_chosen = options.features is not None or table.is_bare
    if not is_chosen and (other := second_label(table, label, features)) is not None:
        unclear[other] = Finding(N_("There seems to be a second label in {columns}."), False)
    _ask_about(table, unclear, features)

    named = enumerate(features if table.names else ())
    return replace(
        data,
        names=tuple(table.name(column) or subscripted("x", place + 1) for place, column in named),
        columns=Columns(tuple(features), label, table.name(label), table.width, table.one_hot),
        notes=(*notes, *_second_bias(table, data, features)),
        keeps_empty_classes=bool(options.classes),
    )


def _classes(table: Table, label: int, options: ReadOptions) -> tuple[Classes, Note]:
    values = values_of(table, label)
    is_a_column = label != table.marked_label or bool(table.name(label))
    where = table.describe(label) if is_a_column else _("the labels")
    sentences = [_("The label is {column}.").format(column=where)] if is_a_column else []
    if options.classes:
        classes = listed_classes(values, options.classes, where)
        sentences.append(_("The classes are {names}.").format(names=listing(list(classes.names))))
    elif options.all_classes and options.positive is None and options.negative is None:
        classes = every_class(values)
        sentences.append(_("The classes are {names}.").format(names=values.listing()))
    else:
        classes = choose_classes(values, where, options.positive, options.negative)
        sentence = _("Class +1 is “{positive}”, and −1 is “{negative}”.")
        sentences.append(sentence.format(positive=classes.name(1), negative=classes.name(-1)))
    return classes, Note(joined(*sentences))


def _features(
    table: Table, label: int, options: ReadOptions, findings: dict[int, Finding]
) -> list[int]:
    if options.features is None:
        left_out = {j for j, each in findings.items() if each.is_certain and not each.is_kept}
        left_out |= {j for j, each in findings.items() if table.is_text(j) and not each.is_kept}
        features = [j for j in range(table.width) if j != label and j not in left_out]
    else:
        features = find_features(table, options.features)
    if not features:
        other = int(label == 0)
        sentence = _(
            "No column of numbers is left to be a feature: {column} starts with “{cell:.40}”."
        )
        raise ChoiceError(
            with_example(sentence.format(column=table.describe(other), cell=table.cell(0, other))),
            *_advice_on_features([j for j in range(table.width) if j != label]),
        )
    if label in features:
        advice = _advice_on_features([j for j in features if j != label])
        sentence = _("The label, {column}, cannot also be a feature.")
        raise ChoiceError(sentence.format(column=table.describe(label)), *advice)
    return features


def _require_numbers(table: Table, features: list[int]) -> None:
    for column in filter(table.is_text, features):
        advice = _advice_on_features([j for j in features if not table.is_text(j)])
        sentence = _("A feature needs numbers, but {column} is text.")
        raise ChoiceError(sentence.format(column=table.describe(column)), *advice)


def _advice_on_features(columns: list[int], purpose: str = "") -> list[Advice]:
    return [Advice({"features": _spans(columns)}, purpose)] if columns else []


def _notes_on(table: Table, findings: dict[int, Finding], features: list[int]) -> list[Note]:
    notes = []
    for finding in dict.fromkeys(each for each in findings.values() if each.is_certain):
        found = [j for j in findings if findings[j] == finding]
        columns = table.describe_all(found, _MOST_NAMED)
        if found[0] in table.one_hot and table.marked_label is not None:
            continue  # the note about the label already names them
        if finding.is_kept:
            rest = [column for column in features if column not in found]
            advice = _advice_on_features(rest, _("to leave the column out"))
            notes.append(Note(finding.about(columns), advice[0] if advice else None))
        else:
            notes.append(Note(finding.about(columns), leaves_out_columns=True))
    return notes


def _ask_about(table: Table, unclear: dict[int, Finding], features: list[int]) -> None:
    if not unclear:
        return
    causes = [unclear[j].about(table.describe(j)) for j in sorted(unclear)[:3]]
    advice = _advice_on_features(
        [j for j in features if j not in unclear], _("to leave the column out")
    )
    if not unclear.keys() & table.words.keys():
        advice += _advice_on_features(features, _("to keep the column"))
    raise ChoiceError(joined(*causes, _("Should the column be left out?")), *advice)


def _spans(columns: list[int]) -> str:
    """Write columns as they are typed.

    >>> _spans([0, 2, 3, 4])
    '1,3-5'
    """
    runs = np.split(np.array(columns) + 1, np.flatnonzero(np.diff(columns) > 1) + 1)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def _second_bias(table: Table, data: Dataset, features: list[int]) -> list[Note]:
    """Add a note on a constant column of ±1, since some books write x₀ as a column."""
    for place in (0, data.features - 1) if len(data) > 2 and data.features > 1 else ():
        value = data.points[0, place]
        if abs(value) == 1 and (data.points[:, place] == value).all():
            sentence = _(
                "Every row has {value} in {column}, which duplicates the bias unless x₀ = 0."
            )
            text = sentence.format(value=short_text(value), column=table.describe(features[place]))
            return [Note(text, Advice({"x0": 0}))]
    return []


def gather(
    table: Table,
    features: list[int],
    label: int | None,
    classes: Classes,
    drop_incomplete: bool,
    notes: list[Note],
    needs_labels: bool = True,
) -> Dataset:
    """Collect the points. A test point needs no label, since it can still be predicted."""
    span = range(features[0], features[-1] + 1)
    is_span = features == list(span)  # then a large table need not be copied
    points: Floats = table.numbers[:, slice(span.start, span.stop) if is_span else features]
    labels = np.zeros(table.height, np.int8)
    unlabelled = other_class = np.zeros(table.height, bool)
    if label is not None:
        values = values_of(table, label)
        labels = signs_of(values, classes).astype(np.int8)
        unlabelled = values.codes == MISSING
        other_class = (labels == 0) & ~unlabelled
        if other_class.any() and classes.others is Others.REFUSED:
            row = int(other_class.argmax())
            sentence = _("Row {row:,} has the class “{cell}”, which is not one of “{names}”.")
            raise InputError(
                sentence.format(
                    row=table.row_number(row),
                    cell=table.cell(row, label),
                    names="”, “".join(classes.names or (classes.positive, classes.negative)),
                )
            )
    incomplete = (np.isnan(points).any(axis=1) | (unlabelled & needs_labels)) & ~other_class
    if count := int((unlabelled & ~incomplete).sum()):
        sentence = ngettext(
            "{count:,} test row has no label, so it does not count in the test error: {rows}.",
            "{count:,} test rows have no label, so they do not count in the test error: {rows}.",
            count,
        )
        notes.append(Note(sentence.format(count=count, rows=_first_rows(unlabelled & ~incomplete))))
    if incomplete.any() and not drop_incomplete:
        raise _bad_cell(table, incomplete, features, label)
    if count := int(other_class.sum()):
        sentence = ngettext(
            "Left out {count:,} row of other classes: {rows}.",
            "Left out {count:,} rows of other classes: {rows}.",
            count,
        )
        notes.append(Note(sentence.format(count=count, rows=_first_rows(other_class))))
    if count := int(incomplete.sum()):
        sentence = ngettext(
            "Left out {count:,} row with a missing value: {rows}.",
            "Left out {count:,} rows with missing values: {rows}.",
            count,
        )
        notes.append(Note(sentence.format(count=count, rows=_first_rows(incomplete))))
    kept = np.flatnonzero(~(incomplete | other_class))
    if not len(kept):
        raise InputError(_("No complete row is left."))
    if len(kept) == table.height:
        return Dataset(points, labels, classes=classes)
    return Dataset(points[kept], labels[kept], kept + 1, classes=classes)


def _first_rows(marked: Bools) -> str:
    numbers = np.flatnonzero(marked)[: _MOST_ROWS + 1] + 1
    return listing(list(map(str, numbers)), _MOST_ROWS)


def _bad_cell(
    table: Table, incomplete: Bools, features: list[int], label: int | None
) -> InputError:
    row = int(incomplete.argmax())
    column = next((j for j in features if np.isnan(table.numbers[row, j])), label or 0)
    cell = table.cell(row, column)
    if not cell:
        fault = _("In row {row:,}, {column}, the cell is empty.")
    elif is_error(cell):
        fault = _("In row {row:,}, {column}, “{cell:.40}” is a spreadsheet's error.")
    elif is_missing(cell):
        fault = _("In row {row:,}, {column}, “{cell:.40}” marks a missing value.")
    else:
        fault = _("In row {row:,}, {column}, “{cell:.40}” is not a number.")
    fault = fault.format(row=table.row_number(row), column=table.describe(column), cell=cell)
    count = int(incomplete.sum())
    advice = [Advice({"drop_incomplete": True})]
    if (row, count) == (0, 1):
        advice.append(Advice({"skip_rows": table.first_line}, _("if that row is not a point")))
    remedy = ngettext(
        "Correct it, or leave out the {count:,} incomplete row.",
        "Correct it, or leave out the {count:,} incomplete rows.",
        count,
    )
    return ChoiceError(joined(fault, remedy.format(count=count)), *advice)
