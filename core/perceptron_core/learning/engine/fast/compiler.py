"""Compiles `scan` with numba. Run as a module, it fills numba's cache.

Importing numba and loading the cached code takes most of a second, and the first compilation
several, so this waits until a run has shown that it is long.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import cast

import numpy as np

from ....exact.arrays import Ints
from . import scan

Scan = Callable[[scan.Memory, scan.Errors, scan.Course, tuple[Ints, Ints], int], scan.Scanned]

_compiled: list[Scan] = []
_lock = threading.Lock()
loading_elsewhere = threading.Event()
"""While this is set, runs carry on in the plain loop instead of waiting for the compiler."""


def is_loaded() -> bool:
    return bool(_compiled)


def load() -> Scan:
    if not _compiled:
        with _lock:
            _compiled[:] = _compiled or [_compile()]
    return _compiled[0]


def _compile() -> Scan:
    """Compile the loop. A cache that is damaged or cannot be written costs time, and no more."""
    import numba

    # No reference counting, which would cost more than the arithmetic. Summing in any order lets
    # a dot product use vector instructions; the error bounds allow for that.
    options = {"_nrt": False, "fastmath": {"reassoc", "contract"}}
    for helper in (scan.next_unclear, scan.error_of):
        numba.extending.register_jitable(forceinline=True, **options)(helper)
    floats = np.empty(1)
    rows = np.empty(1, np.uint32)
    memory = np.empty((1, 1)), floats, rows, np.empty(1, bool)
    errors = 0.0, floats, 0.0, 0.0, 0.0
    course = rows, False, 0, 0, 0, 0, 0
    signature = tuple(map(numba.typeof, (memory, errors, course, (rows, rows), 0)))
    for is_afresh in (False, True):
        with suppress(Exception):  # unpickling a damaged file can raise any kind
            cached = numba.njit(scan.scan, cache=True, nogil=True, **options)
            if is_afresh:
                cached.recompile()  # which empties its cache
            cached.compile(signature)
            return cast(Scan, cached)
    return cast(Scan, numba.njit([signature], nogil=True, **options)(scan.scan))


if __name__ == "__main__":
    load()
