"""Which of a file's arrays hold the points, and which the labels.

The labels are, in this order: the array that the user names; one that is named as labels are; the
table's own column; or the only other array that fits. Several arrays may also hold a class each.
"""

import re
from dataclasses import replace

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import ChoiceError, InputError
from ...base.notes import Note
from .array_loading import Array, Arrays
from .cells import truth_value
from .one_hot import in_one_column, is_one_hot
from .options import TABLE_EXAMPLE, ReadOptions
from .table import Table

_LABEL_NAME = re.compile(
    r"(?i)(?:.*_|train|test)?(?:y|t|labels?|targets?|class(?:es)?)(?:_?(?:train|test|val)\w*)?"
)
_CLASS_NAME = re.compile(r"(?i)(?:class|group|cluster|omega)_?\w{1,2}")
_UNNAMED = re.compile(r"arr_(\d+)")  # as numpy's savez calls what it is given without names
_FEW_CLASSES = 20


def is_vector(array: Array) -> bool:
    return array.size > 1 and array.size in array.shape


def labels_in(array: Array, count: int) -> Array | None:
    """One label for each of so many points, if the array can be read as that."""
    is_of_words = array.dtype.kind in "SU"
    for each in (array, array.T):
        if (is_vector(each) and each.size == count) or (len(each) == count and is_one_hot(each)):
            return in_one_column(each.astype(str) if is_of_words else each)
    return None


def array_table(file: Arrays, options: ReadOptions, role: str) -> Table:
    """`role` is 'train' or 'test', which a file that holds both has in its arrays' names."""
    arrays = {name: array for name, array in file.read.items() if array.size > 1}
    names = _names_of_points(arrays, options.sheet, role)
    if (kind := arrays[names[0]].dtype).kind not in "biuf":
        raise InputError(f"The points must be real numbers, but they are of type {kind}.")
    if len(names) > 1 and not _are_points_and_labels(names, arrays):
        table = _class_by_class({name: arrays[name] for name in names}, options)
    else:
        if len(names) == 1 and not options.labels:
            names += _name_of_labels(names[0], arrays)
        table = _with_its_labels(names, arrays, options)

    unread = list(filter(_LABEL_NAME.fullmatch, file.unread))
    if unread and not (table.is_bare or options.label or options.labels):
        raise InputError(
            f"{unread[0]} looks like the labels, but it is neither numbers nor a list of words. "
            f"In MATLAB, save cellstr({unread[0]}) in its place."
        )
    if others := [name for name in (*arrays, *file.unread) if name not in names]:
        table.notes.append(Note(f"Not used: {', '.join(others[:10])}."))
    return table


# The points.


def _names_of_points(arrays: dict[str, Array], wanted: str | None, role: str) -> list[str]:
    """One array; or one for each class; or, if the user names both, points and labels."""
    unlike_labels = [name for name in arrays if not _LABEL_NAME.fullmatch(name)] or list(arrays)
    names = [name for name in unlike_labels if not is_vector(arrays[name])] or unlike_labels
    if not names:
        raise InputError(f"It holds no array of points. {TABLE_EXAMPLE}")
    if wanted:
        spelt = {name.lower(): name for name in arrays}
        likely = [spelt.get(name.strip().lower(), "") for name in wanted.split(",")]
        if all(likely):
            return list(dict.fromkeys(likely))
    elif len(names) == 1 or _are_named_as_classes(names):
        return names
    elif len(likely := [name for name in names if role in name.lower()]) == 1:
        return likely
    advice = [_advice_to_pick(name, arrays) for name in names[:4]]
    if not any(_partner(name, arrays) or _has_own_labels(arrays[name]) for name in names):
        advice.append(Advice({"sheet": ",".join(names)}, "if each holds one class"))
    raise ChoiceError(f"Which array holds the points? It could be {', '.join(names)}.", *advice)


def _advice_to_pick(name: str, arrays: dict[str, Array]) -> Advice:
    partner = _partner(name, arrays)
    return Advice({"sheet": f"{name},{partner}" if _UNNAMED.fullmatch(partner) else name})


def _are_named_as_classes(names: list[str]) -> bool:
    """As pos and neg are, or class1, class2 and class3."""
    truths = [truth_value(re.sub(r"(?i)^x_?|_\w+$", "", name)) for name in names]
    return truths in ([0, 1], [1, 0]) or all(map(_CLASS_NAME.fullmatch, names))


def _are_points_and_labels(names: list[str], arrays: dict[str, Array]) -> bool:
    if len(names) != 2 or _are_named_as_classes(names):
        return False
    points, labels = (arrays[name] for name in names)
    return _fits(labels, points) and _holds_classes(labels)


def _class_by_class(arrays: dict[str, Array], options: ReadOptions) -> Table:
    if any(array.dtype.kind not in "biuf" for array in arrays.values()):
        raise InputError(f"The arrays {', '.join(arrays)} must all hold real numbers.")
    parts = [
        np.atleast_2d(array).reshape(len(np.atleast_2d(array)), -1) for array in arrays.values()
    ]
    listed = ", ".join(arrays)
    notes = [Note(f"Each of the arrays {listed} holds one class, and they follow in that order.")]
    if options.transpose or len({part.shape[1] for part in parts}) > 1:
        parts = [part.T for part in parts]
        notes.append(Note("Read with one column for each point."))
    if len({part.shape[1] for part in parts}) > 1:
        raise InputError(f"The arrays {listed} differ in their number of features.")
    labels = np.repeat(list(arrays), list(map(len, parts)))
    return _table(np.vstack(parts), labels, notes, options)


def _table(points: Array, labels: Array | None, notes: list[Note], options: ReadOptions) -> Table:
    limits.require_table_size(*points.shape)
    kept = slice(options.skip_rows, None)
    if not len(points[kept]):
        raise InputError("There is no data below the rows that are skipped.")
    table = Table(points[kept].astype(float, copy=False), notes=notes)
    return table if labels is None else replace(table.with_labels(labels[kept]), is_bare=True)


# Their labels.


def _with_its_labels(names: list[str], arrays: dict[str, Array], options: ReadOptions) -> Table:
    """`names` are that of the points, and that of the labels unless they stand elsewhere."""
    name, source = [*names, ""][:2]
    points, notes = arrays[name], []
    if points.ndim > 2:
        notes.append(Note(f"Each {' × '.join(map(str, points.shape[1:]))} image is one point."))
    points = points.reshape(points.size if is_vector(points) else len(points), -1)
    if options.transpose:
        points = points.T

    labels = labels_in(arrays[source], len(points)) if source else None
    is_turned = options.transpose
    if source and labels is None and not options.transpose:
        points, is_turned = points.T, True
        labels = labels_in(arrays[source], len(points))
    if source and labels is None:
        shapes = [" × ".join(map(str, arrays[each].shape)) for each in (name, source)]
        raise InputError(
            f"{source} ({shapes[1]}) needs one label for each point of {name} ({shapes[0]})."
        )
    if is_turned:
        notes.append(Note("Read with one column for each point."))
    if name:
        with_labels = f", and the labels are {source}" if source else ""
        notes.insert(0, Note(f"The points are the array {name}{with_labels}."))
    return _table(points, labels, notes, options)


def _name_of_labels(name: str, arrays: dict[str, Array]) -> list[str]:
    """That of the array which labels these points, or none."""
    if partner := _partner(name, arrays):
        return [partner]
    points = arrays[name]
    fitting = [other for other in arrays if other != name and _fits(arrays[other], points)]
    likely = list(filter(_LABEL_NAME.fullmatch, fitting))
    if not (likely or _has_own_labels(points)):
        likely = [other for other in fitting if _holds_classes(arrays[other])]
    if len(likely) > 1:
        raise ChoiceError(
            f"Which array holds the labels? It could be {', '.join(likely)}. "
            "Name it after the array of points, with a comma between.",
            *(Advice({"sheet": f"{name},{other}"}) for other in likely[:4]),
        )
    return likely


def _partner(name: str, arrays: dict[str, Array]) -> str:
    """y_train goes with x_train, and arr_1 with arr_0."""
    if unnamed := _UNNAMED.fullmatch(name):
        following = f"arr_{int(unnamed[1]) + 1}"
        return following if following in arrays and _fits(arrays[following], arrays[name]) else ""
    wanted = re.sub("x", "y", name.lower(), count=1)
    return next((other for other in arrays if other != name and other.lower() == wanted), "")


def _fits(labels: Array, points: Array) -> bool:
    counts = (len(points), points.shape[-1])
    return any(labels_in(labels, count) is not None for count in counts)


def _holds_classes(values: Array) -> bool:
    """Words, one-hot columns, or a few whole numbers."""
    if values.dtype.kind != "f":
        return 1 < len(np.unique(values)) <= limits.CLASSES
    return not (values % 1).any() and 1 < len(np.unique(values)) <= limits.CLASSES


def _has_own_labels(points: Array) -> bool:
    """Whether its last or first column holds a few classes, and stands out by that."""
    if points.ndim != 2 or points.shape[1] < 2 or points.dtype.kind not in "iuf":
        return False

    def looks_like_labels(column: int) -> bool:
        values = points[:, column]
        most = min(_FEW_CLASSES, max(2, len(points) // 4), len(points) - 1)
        return _holds_classes(values) and len(np.unique(values)) <= most

    return looks_like_labels(-1) != looks_like_labels(0)
