"""Loading of NumPy, MATLAB and Octave arrays. Nothing in them is ever unpickled."""

import io
import math
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from .packed import require_small_archive, require_small_mat

Array = NDArray[Any]
_NOT_ARRAYS = ("struct", "object", "function", "opaque", "unknown")
_OCTAVE_VARIABLE = re.compile(r"(?m)^# name: (.+)\n# type: (.+)\n((?:(?!# name: ).*\n?)*+)")


@dataclass
class Arrays:
    """The arrays that a file holds, in the order of the file."""

    read: dict[str, Array] = field(default_factory=dict)
    unread: list[str] = field(default_factory=list)
    """Names of the variables that are not arrays, such as structs."""


def is_array_file(content: bytes) -> bool:
    if content.startswith(b"PK\x03\x04"):  # a workbook is a zip file too
        return b".npy" in content[30 : 30 + int.from_bytes(content[26:28], "little")]
    return content.startswith((b"\x93NUMPY", b"MATLAB 5.0 MAT", b"MATLAB 7.3 MAT"))


@contextmanager
def _refusing(kind: str) -> Iterator[None]:
    """Convert any error to an InputError. These libraries raise many kinds on a damaged file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:
        if "pickle" in str(error):
            raise InputError(
                _(
                    "The file contains Python objects, and loading them could run code. Save "
                    "only arrays of numbers."
                )
            ) from None
        sentence = _("This {kind} file cannot be read: {error}.")
        raise InputError(sentence.format(kind=kind, error=error)) from None


def arrays_in(content: bytes) -> Arrays:
    file = io.BytesIO(content)
    if content.startswith(b"MATLAB 7.3"):
        raise InputError(_("This .mat file is of version 7.3. Save it in MATLAB with -v7."))
    if content.startswith(b"MATLAB"):
        return _mat_arrays(content)
    with _refusing("NumPy"):
        require_small_archive(content)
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
        for _name, shape, _kind in listed:  # a sparse array is small until it is made dense
            limits.CELLS.require(math.prod(shape))
        wanted = [name for name, _shape, kind in listed if kind not in _NOT_ARRAYS]
        loaded: dict[str, Any] = loadmat(file, variable_names=wanted)
        for name, _shape, kind in listed:
            array = loaded.get(name)
            if array is not None and kind == "cell":
                array = _as_words(array)
            if array is None:
                found.unread.append(name)
            else:
                found.read[name] = array.toarray() if hasattr(array, "nnz") else array
    return found


def _as_words(cells: Array) -> Array | None:
    """Convert a cell array to strings, if each of its cells holds one word or one number."""
    # not translated: numpy's kinds
    if not all(np.size(cell) == 1 and np.asarray(cell).dtype.kind in "Uiuf" for cell in cells.flat):
        return None
    return np.array([str(np.asarray(cell).item()) for cell in cells.flat]).reshape(cells.shape)


def octave_arrays(text: str) -> Arrays:
    """Read the format of Octave's `save`: each variable as text, below some comment lines."""
    found = Arrays()
    variables = iter(_OCTAVE_VARIABLE.findall(text))
    for name, kind, block in variables:
        with _refusing("Octave"):  # not translated: a name
            array = None
            if kind == "cell":
                array = _octave_words(block, variables)
            elif kind.endswith(("matrix", "scalar")) and "sparse" not in kind:
                array = _octave_numbers(block)
        if array is None:
            found.unread.append(name)
        else:
            found.read[name] = array
    return found


def _octave_numbers(block: str) -> Array:
    """Parse a numeric Octave variable.

    A matrix is written row by row. Any other array has its sizes first, and then its values column
    by column.
    """
    if "# ndims" not in block:
        return np.loadtxt(block.splitlines(), ndmin=2)
    sizes, *values = (line for line in block.splitlines() if line.strip() and line[0] != "#")
    return np.array(values, float).reshape(list(map(int, sizes.split())), order="F")


def _octave_words(block: str, following: Iterator[tuple[str, str, str]]) -> Array | None:
    """Parse an Octave cell array, whose cells follow it as separate variables."""
    shape = list(map(int, re.findall(r"\d+", block.replace("# ndims: 2", ""))))
    cells = list(islice(following, math.prod(shape)))
    if not all(kind in ("string", "sq_string", "scalar") for _name, kind, _block in cells):
        return None
    words = [re.sub(r"(?m)^# (elements|length): \d+$", "", cell).strip() for *_head, cell in cells]
    return np.array(words).reshape(shape, order="F")


def is_octave_text(text: str) -> bool:
    return bool(re.match(r"(?:#.*\n)?# name: .*\n# type: ", text))
