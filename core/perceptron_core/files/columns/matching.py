"""Reading of a test table with the same columns and classes as the training data."""

import unicodedata
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.disk import FilePath
from ...base.errors import ChoiceError, InputError
from ...base.job import UNWATCHED, Job
from ...base.language import _, ngettext
from ...base.notes import Note
from ...data.dataset import Dataset, Others
from ..tables.options import ReadOptions
from ..tables.reader import read_table
from ..tables.table import Table
from .advised import with_tried_advice
from .choose import find_label, findings_beside, gather
from .classes import are_plain_signs, choose_classes, signs_of, values_of
from .feature_columns import is_row_id, with_truth_values
from .label_column import guess_label
from .one_hot_label import with_label_from

_FOR_BOTH_FILES = {"decimal", "drop_incomplete", "encoding"}


def read_test(
    path: FilePath,
    training: Dataset,
    options: ReadOptions,
    labels: FilePath | None = None,
    job: Job = UNWATCHED,
) -> Dataset:
    def table_for(options: ReadOptions) -> Table:
        return read_table(path, replace(options, labels=labels), job, role="test")

    return points_to_test(table_for, training, options)


def points_to_test(
    table_for: Callable[[ReadOptions], Table], training: Dataset, options: ReadOptions
) -> Dataset:
    """Return the points of a test table.

    Advice is limited to options that are also safe for the training file.
    """

    def read(options: ReadOptions) -> Dataset:
        try:
            table = table_for(replace(options, sheet=None, labels=None))
            return choose_like(table, training, options.drop_incomplete)
        except ChoiceError as error:
            harmless = (each for each in error.advice if each.options.keys() <= _FOR_BOTH_FILES)
            sentence = _("In the test file: {question}")
            raise ChoiceError(sentence.format(question=error.question), *harmless) from None
        except InputError as error:
            sentence = _("In the test file: {error}")
            raise InputError(sentence.format(error=error)) from None

    return with_tried_advice(read, options, lambda points: True)


def choose_like(table: Table, training: Dataset, drop_incomplete: bool) -> Dataset:
    if table.is_sparse:
        table = _resized(
            table, training.columns.width - 1 if training.columns else training.features
        )
    origin = training.columns
    if origin and origin.one_hot and origin.label == origin.width - 1 == table.width:
        table = with_label_from(table, origin.one_hot)
    classes = training.classes
    notes = list(table.notes)
    features, label = _columns_by_name(table, training) or _columns_by_place(table, training, notes)
    if label is None:
        notes.append(Note(_("The test points have no labels, so there is no test error.")))
    else:
        values = values_of(table, label)
        plain = (
            not classes.names
            and classes.positive in ("1", "+1")
            and are_plain_signs([classes.negative])
        )
        if (
            plain
            and classes.others is Others.REFUSED
            and (are_plain_signs(values.names) or not training.columns)
        ):
            classes = choose_classes(values, table.describe(label), None, None)
        elif classes.others is not Others.REFUSED and not (signs_of(values, classes) > 0).any():
            sentence = _("No test row has the class “{positive}”.")
            notes.append(Note(sentence.format(positive=classes.positive)))
    table = with_truth_values(table, features)
    data = gather(table, features, label, classes, drop_incomplete, notes, needs_labels=False)
    return replace(data, names=training.names, classes=training.classes, notes=tuple(notes))


def _resized(table: Table, features: int) -> Table:
    """Resize a LIBSVM table. Its highest feature index may differ from the training file's."""
    limits.require_table_size(table.height, features)
    numbers = np.zeros((table.height, features + 1))
    shared = min(features, table.width - 1)
    numbers[:, :shared] = table.numbers[:, :shared]
    numbers[:, -1] = table.numbers[:, -1]
    notes = []
    if extra := table.width - 1 - shared:
        sentence = ngettext(
            "Left out {count:,} feature that is not in the training data.",
            "Left out {count:,} features that are not in the training data.",
            extra,
        )
        notes.append(Note(sentence.format(count=extra), leaves_out_columns=True))
    words = {features: table.words[table.width - 1]} if table.words else {}
    return Table(numbers, words, [], table.notes + notes, features, is_bare=True)


def _key(name: str) -> str:
    """Return a key for comparing names, so that X1 equals x₁."""
    return unicodedata.normalize("NFKC", name).casefold()


def _columns_by_name(table: Table, training: Dataset) -> tuple[list[int], int | None] | None:
    if not table.names:
        return None
    origin = training.columns
    places = {_key(name): column for column, name in enumerate(table.names)}
    names = [training.name(j) for j in range(training.features)]
    lacking = [name for name in names if _key(name) not in places]
    if training.names and 0 < len(lacking) < len(names):  # the same header, but not all of it
        sentence = _("The test file has no column “{name}”.")
        raise InputError(sentence.format(name=lacking[0]))
    if lacking or len(set(map(_key, names))) < len(names):
        return None
    features = [places[_key(name)] for name in names]
    if table.marked_label is not None:
        return features, table.marked_label
    if origin and origin.label_name and _key(origin.label_name) in places:
        return features, places[_key(origin.label_name)]
    rest = [j for j in range(table.width) if j not in features and not is_row_id(table, j)]
    # A column that was left out in training is not the label.
    is_unlabelled = not rest or (origin and table.width == origin.width - 1)
    return features, None if is_unlabelled else guess_label(table, rest, [])


def _columns_by_place(
    table: Table, training: Dataset, notes: list[Note]
) -> tuple[list[int], int | None]:
    origin = training.columns
    if table.names:
        notes.append(
            Note(
                _(
                    "The column names differ from those of the training data, so the columns are "
                    "matched by position."
                )
            )
        )
    if origin and table.width == origin.width and table.marked_label in (None, origin.label):
        return list(origin.features), origin.label
    if origin and not table.is_bare and table.width == origin.width - 1 != training.features + 1:
        return [column - (column > origin.label) for column in origin.features], None
    findings = findings_beside(table, None)
    numeric = [j for j in range(table.width) if j not in findings or findings[j].is_kept]
    if len(numeric) == table.width == training.features:
        return numeric, None
    label = find_label(table, ReadOptions())
    features = [column for column in numeric if column != label]
    if len(features) != training.features:
        sentence = ngettext(
            "The test file has {count:,} feature, but the training points have {own:,}.",
            "The test file has {count:,} features, but the training points have {own:,}.",
            len(features),
        )
        raise InputError(sentence.format(count=len(features), own=training.features))
    return features, label
