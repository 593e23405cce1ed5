"""NumPy's .npy and .npz, and MATLAB's .mat. Nothing in them is ever unpickled."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import limits
from ...base.errors import ChoiceError, InputError
from ...base.notes import Note
from .options import TABLE_EXAMPLE, ReadOptions
from .packed import require_small_archive, require_small_mat
from .table import Table

Array = NDArray[Any]
_NOT_ARRAYS = ("struct", "cell", "char", "object", "function", "opaque", "unknown")
_LABEL_NAME = re.compile(r"(?i)(.*_)?(y|labels?|targets?|class(es)?)|y.*")


def is_array_file(content: bytes) -> bool:
    if content.startswith(b"PK\x03\x04"):  # a workbook is a zip file too
        return b".npy" in content[30 : 30 + int.from_bytes(content[26:28], "little")]
    return content.startswith((b"\x93NUMPY", b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT"))


@contextmanager
def _refusing(kind: str) -> Iterator[None]:
    """On a damaged file these libraries raise almost any kind of error."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        if "pickle" in str(error):
            raise InputError(
                "It holds Python objects, whose loading could run code. Save arrays of numbers."
            ) from None
        raise InputError(f"This {kind} file cannot be read: {error}.") from None


def arrays_in(content: bytes) -> dict[str, Array]:
    file = io.BytesIO(content)
    if content.startswith(b"MATLAB 7.3"):
        raise InputError("This .mat file is of version 7.3. Save it in MATLAB with -v7.")
    if content.startswith(b"MATLAB"):
        return _mat_arrays(content)
    with _refusing("NumPy"):
        require_small_archive(content, "the .npz file")
        if not zipfile.is_zipfile(file):
            return {"": np.load(io.BytesIO(content), allow_pickle=False)}
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            return {name: np.asarray(archive[name]) for name in archive.files}


def _mat_arrays(content: bytes) -> dict[str, Array]:
    from scipy.io import loadmat, whosmat

    with _refusing(".mat"):
        require_small_mat(content)
        file: Any = io.BytesIO(content)
        listed = [each for each in whosmat(file) if each[2] not in _NOT_ARRAYS]
        for _, shape, _ in listed:  # a sparse one is small until it is filled in
            limits.require_at_most(math.prod(shape), limits.CELLS, "values")
        names = [name for name, _, _ in listed]
        loaded: dict[str, Any] = loadmat(file, variable_names=names)
        return {n: loaded[n].toarray() if hasattr(loaded[n], "nnz") else loaded[n] for n in names}


def is_vector(array: Array) -> bool:
    return array.size > 1 and array.size in array.shape


def array_table(content: bytes, options: ReadOptions, role: str) -> Table:
    """`role` is 'train' or 'test', which a file that holds both has in its arrays' names."""
    arrays = {name: array for name, array in arrays_in(content).items() if array.size > 1}
    name = _points_name(arrays, options.sheet, role)
    points = arrays.pop(name)
    if points.dtype.kind not in "biuf":
        raise InputError(f"The points must be real numbers, but they are of type {points.dtype}.")
    notes = []
    if points.ndim > 2:
        notes.append(f"Each {' × '.join(map(str, points.shape[1:]))} image is one point.")
    points = points.reshape(points.size if is_vector(points) else len(points), -1)

    labels_name = None if options.labels or options.label else _labels_name(arrays, name, points)
    labels = arrays[labels_name].ravel() if labels_name else None
    if options.transpose or (labels is not None and len(labels) != len(points)):
        points = points.T
        notes.append("Read with one column for each point.")
    if labels is not None and len(labels) != len(points):
        raise InputError(
            f"{name} has {len(points):,} points, but {labels_name} has {len(labels):,}."
        )
    limits.require_table_size(*points.shape)
    if name:
        with_labels = f", and the labels are {labels_name}" if labels_name else ""
        notes.insert(0, f"The points are the array {name}{with_labels}.")
    kept = slice(options.skip_rows, None)
    if not len(points[kept]):
        raise InputError("There is no data below the rows that are skipped.")
    table = Table(points[kept].astype(float, copy=False), notes=list(map(Note, notes)))
    if labels is None:
        return table
    table.is_bare = True
    return table.with_labels(labels[kept].astype(str) if labels.dtype.kind == "S" else labels[kept])


def _points_name(arrays: dict[str, Array], wanted: str | None, role: str) -> str:
    names = [name for name, array in arrays.items() if not is_vector(array)]
    names = names or [name for name in arrays if not _LABEL_NAME.fullmatch(name)] or list(arrays)
    if not names:
        raise InputError(f"It holds no array of points. {TABLE_EXAMPLE}")
    if wanted:
        likely = [name for name in arrays if name.lower() == wanted.lower()]
    else:
        likely = names if len(names) == 1 else [name for name in names if role in name.lower()]
    if len(likely) != 1:
        question = f"Which array holds the points? It could be {', '.join(names)}."
        raise ChoiceError(question, f"--sheet {names[0]}")
    return likely[0]


def _labels_name(arrays: dict[str, Array], points_name: str, points: Array) -> str | None:
    """A vector with one entry for each point. Of several, y_train goes with x_train."""
    names = [n for n, array in arrays.items() if is_vector(array) and array.size in points.shape]
    partner = re.sub("(?i)x", "y", points_name, count=1).lower()
    for likely in (
        [name for name in names if name.lower() == partner],
        [name for name in names if _LABEL_NAME.fullmatch(name)],
        names,
    ):
        if len(likely) == 1:
            return likely[0]
    if names:
        raise ChoiceError(
            f"Which array holds the labels? It could be {', '.join(names)}. "
            "Name it y, or save it in a file of its own.",
            "--labels FILE",
        )
    return None
