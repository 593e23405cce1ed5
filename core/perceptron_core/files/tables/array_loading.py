"""Loads the arrays of NumPy, MATLAB and Octave. Nothing in them is ever unpickled."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import limits
from ...base.errors import InputError
from .packed import require_small_archive, require_small_mat

Array = NDArray[Any]
_NOT_ARRAYS = ("struct", "object", "function", "opaque", "unknown")
_OCTAVE_VARIABLE = re.compile(r"(?m)^# name: (.+)\n# type: (.+)\n((?:(?!# name: ).*\n?)*+)")


@dataclass
class Arrays:
    """What a file holds, in its own order."""

    read: dict[str, Array] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    """The names of what is no array, such as a struct."""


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


def arrays_in(content: bytes) -> Arrays:
    file = io.BytesIO(content)
    if content.startswith(b"MATLAB 7.3"):
        raise InputError("This .mat file is of version 7.3. Save it in MATLAB with -v7.")
    if content.startswith(b"MATLAB"):
        return _mat_arrays(content)
    with _refusing("NumPy"):
        require_small_archive(content, "the .npz file")
        if not zipfile.is_zipfile(file):
            return Arrays({"": np.load(io.BytesIO(content), allow_pickle=False)})
        with np.load(io.BytesIO(content), allow_pickle=False) as archive:
            return Arrays({name: np.asarray(archive[name]) for name in archive.files})


def _mat_arrays(content: bytes) -> Arrays:
    from scipy.io import loadmat, whosmat

    found = Arrays()
    with _refusing(".mat"):
        require_small_mat(content)
        file: Any = io.BytesIO(content)
        listed = whosmat(file)
        for _, shape, _ in listed:  # a sparse one is small until it is filled in
            limits.CELLS.require(math.prod(shape))
        wanted = [name for name, _, kind in listed if kind not in _NOT_ARRAYS]
        loaded: dict[str, Any] = loadmat(file, variable_names=wanted)
        for name, _, kind in listed:
            array = loaded.get(name)
            if array is not None and kind == "cell":
                array = _as_words(array)
            if array is None:
                found.unread.append(name)
            else:
                found.read[name] = array.toarray() if hasattr(array, "nnz") else array
    return found


def _as_words(cells: Array) -> Array | None:
    """A cell array, if each of its cells holds one word or one number."""
    if not all(np.size(cell) == 1 and np.asarray(cell).dtype.kind in "Uiuf" for cell in cells.flat):
        return None
    return np.array([str(np.asarray(cell).item()) for cell in cells.flat]).reshape(cells.shape)


def octave_arrays(text: str) -> Arrays:
    """Octave's own `save` writes each variable as text, under some lines of comments."""
    found = Arrays()
    for name, kind, block in _OCTAVE_VARIABLE.findall(text):
        if not kind.endswith(("matrix", "scalar")) or "sparse" in kind or "# ndims" in block:
            found.unread.append(name)
            continue
        with _refusing("Octave text"):
            found.read[name] = np.loadtxt(block.splitlines(), ndmin=2)
    return found


def is_octave_text(text: str) -> bool:
    return bool(re.match(r"(?:#.*\n)?# name: .*\n# type: ", text))
