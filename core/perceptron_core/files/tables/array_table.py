"""Selection of the arrays in a file that hold the points and the labels.

The labels are taken from, in order of preference: the array that the user names; an array with a
typical name for labels; a column of the table itself; or the only other array of a matching size.
If the last two both look like labels, the user is asked. A file may also have one array per class,
or one array per feature.
"""

import re
from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.language import _
from ...base.notes import Note
from ...base.phrases import listing
from .array_loading import Array, Arrays
from .cells import truth_value
from .one_hot import in_one_column, is_one_hot
from .options import ReadOptions, with_example
from .table import Table

_LABEL_NAME = re.compile(
    r"(?i)(?:.*_|train|test)?(?:y|t|labels?|targets?|class(?:es)?)(?:_?(?:train|test|val)\w*)?"
)
_CLASS_NAME = re.compile(r"(?i)(?:class|group|cluster|omega)_?\w{1,2}")
_UNNAMED = re.compile(r"arr_(\d+)")  # the names that numpy's savez gives to unnamed arrays
_FEW_CLASSES = 20
_MOST_NAMED = 10
_MOST_OFFERED = 4


def is_vector(array: Array) -> bool:
    return array.size > 1 and array.size in array.shape


def labels_in(array: Array, count: int) -> Array | None:
    """Return one label for each of `count` points, or None if the array cannot be read that way."""
    is_of_words = array.dtype.kind in "SU"
    for each in (array, array.T):
        if (is_vector(each) and each.size == count) or (len(each) == count and is_one_hot(each)):
            return in_one_column(each.astype(str) if is_of_words else each)
    return None


def array_table(file: Arrays, options: ReadOptions, role: str) -> Table:
    """Build a table from the arrays of a file.

    `role` is "train" or "test". It selects the arrays by name in a file that holds both sets.
    """
    arrays = {name: array for name, array in file.read.items() if array.size > 1}
    if names := _features_and_labels(arrays, options):
        return _with_unused(_feature_by_feature(names, arrays, options), names, file)
    names = _names_of_points(arrays, options.sheet, role)
    if (kind := arrays[names[0]].dtype).kind not in "biuf":
        sentence = _("The points must be real numbers, but they are of type {kind}.")
        raise InputError(sentence.format(kind=kind))
    if len(names) > 1 and not _are_points_and_labels(names, arrays):
        table = _class_by_class({name: arrays[name] for name in names}, options)
    else:
        if len(names) == 1 and not options.labels:
            names += _name_of_labels(names[0], arrays, is_label_given=options.label is not None)
        table = _with_its_labels(names, arrays, options)

    unread = list(filter(_LABEL_NAME.fullmatch, file.unread))
    if unread and not (table.is_bare or options.label or options.labels):
        name = unread[0]
        sentence = _(
            "{name} looks like the labels, but it is neither numbers nor a list of words. "
            "In MATLAB, save cellstr({name}) in its place."
        )
        raise InputError(sentence.format(name=name))
    return _with_unused(table, names, file)


def _with_unused(table: Table, used: list[str], file: Arrays) -> Table:
    arrays = [name for name, array in file.read.items() if array.size > 1]
    if others := [name for name in (*arrays, *file.unread) if name not in used]:
        sentence = _("Not used: {names}.")
        table.notes.append(Note(sentence.format(names=listing(others, _MOST_NAMED))))
    return table


# The points.


def _names_of_points(arrays: dict[str, Array], wanted: str | None, role: str) -> list[str]:
    """Return the names of the arrays to use.

    The result is one array, one array per class, or the points and labels that the user named.
    """
    unlike_labels = [name for name in arrays if not _LABEL_NAME.fullmatch(name)] or list(arrays)
    names = [name for name in unlike_labels if not is_vector(arrays[name])] or unlike_labels
    if not names:
        raise InputError(with_example(_("The file contains no array of points.")))
    if wanted:
        spelt = {name.lower(): name for name in arrays}
        likely = [spelt.get(name.strip().lower(), "") for name in wanted.split(",")]
        if all(likely):
            return list(dict.fromkeys(likely))
    elif len(names) == 1 or _are_named_as_classes(names):
        return names
    elif len(likely := [name for name in names if role in name.lower()]) == 1:
        return likely
    advice = [_advice_to_pick(name, arrays) for name in names[:_MOST_OFFERED]]
    if not any(_partner(name, arrays) or _has_own_labels(arrays[name]) for name in names):
        sheet = ",".join(names)
        if _may_be_turned([arrays[name] for name in names]):
            turned = Advice(
                {"sheet": sheet, "transpose": True},
                _("if each array is one class, with its points in columns"),
            )
            advice.append(turned)
        advice.append(Advice({"sheet": sheet}, _("if each array is one class")))
    sentence = _("Which array contains the points? It could be {names}.")
    raise ChoiceError(sentence.format(names=listing(list(names))), *advice)


def _features_and_labels(arrays: dict[str, Array], options: ReadOptions) -> list[str]:
    """Return the names of the vectors that each hold one feature, then the name of the labels."""
    names = list(arrays)
    if options.sheet:
        wanted = [name.strip().lower() for name in options.sheet.split(",")]
        names = [name for each in wanted for name in arrays if name.lower() == each]
    labels = list(filter(_LABEL_NAME.fullmatch, names or arrays)) or list(
        filter(_LABEL_NAME.fullmatch, arrays)
    )
    features = [name for name in names if name not in labels]
    if len(labels) != 1 or len(features) < 2 or options.labels:
        return []
    count = arrays[labels[0]].size
    are_alike = all(is_vector(arrays[name]) and arrays[name].size == count for name in features)
    are_numbers = all(arrays[name].dtype.kind in "biuf" for name in features)
    has_classes = is_vector(arrays[labels[0]]) and _holds_classes(arrays[labels[0]])
    return [*features, *labels] if are_alike and are_numbers and has_classes else []


def _feature_by_feature(names: list[str], arrays: dict[str, Array], options: ReadOptions) -> Table:
    *features, source = names
    points = np.column_stack([arrays[name].ravel() for name in features])
    sentence = _("The features are the arrays {names}, and the labels are {source}.")
    note = Note(sentence.format(names=listing(list(features)), source=source))
    return _table(points, labels_in(arrays[source], len(points)), [note], options)


def _may_be_turned(parts: list[Array]) -> bool:
    """Return whether the class arrays are wide and of equal shape, as if columns were points."""
    is_flat = all(part.ndim == 2 and 1 < len(part) < part.shape[1] for part in parts)
    return is_flat and len({part.shape for part in parts}) == 1


def _advice_to_pick(name: str, arrays: dict[str, Array]) -> Advice:
    partner = _partner(name, arrays)
    return Advice({"sheet": f"{name},{partner}" if _UNNAMED.fullmatch(partner) else name})


def _are_named_as_classes(names: list[str]) -> bool:
    """Return whether the names look like class names, such as pos and neg, or class1 and class2."""
    truths = [truth_value(re.sub(r"(?i)^x_?|_\w+$", "", name)) for name in names]
    return truths in ([0, 1], [1, 0]) or all(map(_CLASS_NAME.fullmatch, names))


def _are_points_and_labels(names: list[str], arrays: dict[str, Array]) -> bool:
    if len(names) != 2 or _are_named_as_classes(names):
        return False
    points, labels = (arrays[name] for name in names)
    return _fits(labels, points) and _holds_classes(labels)


def _class_by_class(arrays: dict[str, Array], options: ReadOptions) -> Table:
    if any(array.dtype.kind not in "biuf" for array in arrays.values()):
        sentence = _("The arrays {names} must all contain real numbers.")
        raise InputError(sentence.format(names=listing(list(arrays))))
    parts = [
        np.atleast_2d(array).reshape(len(np.atleast_2d(array)), -1) for array in arrays.values()
    ]
    listed = listing(list(arrays))
    if _may_be_turned(parts) and not (options.transpose or options.sheet):
        rows, columns = parts[0].shape
        sentence = _(
            "Each of {listed} has {rows:,} rows and {columns:,} columns. Is each column a point?"
        )
        raise ChoiceError(
            sentence.format(listed=listed, rows=rows, columns=columns),
            Advice({"transpose": True}),
            Advice({"sheet": ",".join(arrays)}, _("if each row is a point")),
        )
    sentence = _(
        "Each of the arrays {listed} contains one class. The points are read in that order."
    )
    notes = [Note(sentence.format(listed=listed))]
    if options.transpose or len({part.shape[1] for part in parts}) > 1:
        parts = [part.T for part in parts]
        notes.append(Note(_("Read with one column for each point.")))
    if len({part.shape[1] for part in parts}) > 1:
        sentence = _("The arrays {listed} differ in their number of features.")
        raise InputError(sentence.format(listed=listed))
    labels = np.repeat(list(arrays), list(map(len, parts)))
    return _table(np.vstack(parts), labels, notes, options)


def _table(points: Array, labels: Array | None, notes: list[Note], options: ReadOptions) -> Table:
    limits.require_table_size(*points.shape)
    kept = slice(options.skip_rows, None)
    if not len(points[kept]):
        raise InputError(_("There is no data below the rows that are skipped."))
    table = Table(points[kept].astype(float, copy=False), notes=notes)
    return table if labels is None else replace(table.with_labels(labels[kept]), is_bare=True)


# Their labels.


def _with_its_labels(names: list[str], arrays: dict[str, Array], options: ReadOptions) -> Table:
    """Build a table from the first named array. A second name, if any, gives the labels."""
    name, source = [*names, ""][:2]
    points = arrays[name]
    notes = []
    if points.ndim > 2:
        sentence = _("Each {shape} image is one point.")
        notes.append(Note(sentence.format(shape=" × ".join(map(str, points.shape[1:])))))
    points = points.reshape(points.size if is_vector(points) else len(points), -1)
    if options.transpose:
        points = points.T

    labels = labels_in(arrays[source], len(points)) if source else None
    is_turned = options.transpose
    if source and labels is None and not options.transpose:
        points = points.T
        is_turned = True
        labels = labels_in(arrays[source], len(points))
    if source and labels is None:
        shape, its_shape = (" × ".join(map(str, arrays[each].shape)) for each in (name, source))
        sentence = _("{source} ({its_shape}) needs one label for each point of {name} ({shape}).")
        raise InputError(
            sentence.format(source=source, its_shape=its_shape, name=name, shape=shape)
        )
    if is_turned:
        notes.append(Note(_("Read with one column for each point.")))
    if name and source:
        sentence = _("The points are the array {name}, and the labels are {source}.")
        notes.insert(0, Note(sentence.format(name=name, source=source)))
    elif name:
        sentence = _("The points are the array {name}.")
        notes.insert(0, Note(sentence.format(name=name)))
    return _table(points, labels, notes, options)


def _name_of_labels(name: str, arrays: dict[str, Array], is_label_given: bool) -> list[str]:
    """Return the name of the array that labels these points, unless the user has named a column."""
    if partner := _partner(name, arrays):
        return [partner]
    points = arrays[name]
    fitting = [other for other in arrays if other != name and _fits(arrays[other], points)]
    likely = list(filter(_LABEL_NAME.fullmatch, fitting))
    if not (likely or _has_own_labels(points)):
        likely = [other for other in fitting if _holds_classes(arrays[other])]
        needs_turning = likely and all(labels_in(arrays[n], len(points)) is None for n in likely)
        if needs_turning and points.ndim == 2 and _is_like_labels(points[:, -1]):
            if is_label_given:
                return []
            raise _array_or_column(name, likely[0], points.shape[1])
    elif not (likely or is_label_given) and (rivals := _rivals(points, fitting, arrays)):
        column = points.shape[1] if _is_like_labels(points[:, -1]) else 1
        raise _array_or_column(name, rivals[0], column)
    if len(likely) > 1:
        sentence = _(
            "Which array contains the labels? It could be {names}. Name the array of points "
            "and the array of labels, with a comma between them."
        )
        raise ChoiceError(
            sentence.format(names=listing(list(likely))),
            *(Advice({"sheet": f"{name},{other}"}) for other in likely[:_MOST_OFFERED]),
        )
    return likely


def _array_or_column(name: str, other: str, column: int) -> ChoiceError:
    sentence = _("Are the labels in the array {other}, or in column {column} of {name}?")
    return ChoiceError(
        sentence.format(other=other, column=column, name=name),
        Advice({"sheet": f"{name},{other}"}),
        Advice({"label": column}),
    )


def _rivals(points: Array, names: list[str], arrays: dict[str, Array]) -> list[str]:
    """Return the arrays that could be the labels of a table's rows."""
    return [n for n in names if arrays[n].size == len(points) and _is_like_labels(arrays[n])]


def _partner(name: str, arrays: dict[str, Array]) -> str:
    """Return the name of the matching labels: y_train for x_train, or arr_1 for arr_0."""
    if unnamed := _UNNAMED.fullmatch(name):
        following = f"arr_{int(unnamed[1]) + 1}"
        return following if following in arrays and _fits(arrays[following], arrays[name]) else ""
    wanted = re.sub("x", "y", name.lower(), count=1)
    return next((other for other in arrays if other != name and other.lower() == wanted), "")


def _fits(labels: Array, points: Array) -> bool:
    counts = (len(points), points.shape[-1])
    return any(labels_in(labels, count) is not None for count in counts)


def _holds_classes(values: Array) -> bool:
    """Return whether these are words, one-hot columns, or a few whole numbers."""
    if values.dtype.kind != "f":
        return 1 < len(np.unique(values)) <= limits.CLASSES
    return not (values % 1).any() and 1 < len(np.unique(values)) <= limits.CLASSES


def _has_own_labels(points: Array) -> bool:
    """Return whether exactly one of the first and last columns looks like labels."""
    if points.ndim != 2 or points.shape[1] < 2 or points.dtype.kind not in "iuf":
        return False

    return _is_like_labels(points[:, -1]) != _is_like_labels(points[:, 0])


def _is_like_labels(values: Array) -> bool:
    """Return whether the values form a few classes, each of which occurs several times."""
    most = min(_FEW_CLASSES, max(2, values.size // 4), values.size - 1)
    return _holds_classes(values) and len(np.unique(values)) <= most
