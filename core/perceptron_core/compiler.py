"""Compiles the update loop with numba, once a run has shown that it is long.

Importing numba and loading a cached loop takes most of a second, and the first compilation
several, so short runs are interpreted. Both ways make the same updates, because the loop never
decides on a score that rounding could have changed.
"""

import hashlib
import inspect
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from . import loop
from .arrays import Floats

Loop = Callable[[tuple[Any, ...]], tuple[int, int, int, int, int]]

_PLANE = 3  # w₀, w₁ and w₂

_loaded: dict[loop.Score, Loop] = {}
_lock = threading.Lock()
loading_elsewhere = threading.Event()
"""While this is set, runs carry on interpreted instead of waiting for the compiler."""


def interpreted(score: loop.Score, update: loop.Update) -> Loop:
    return lambda arguments: loop.visit_rows(score, update, *arguments)


def loaded(score: loop.Score) -> Loop | None:
    """The compiled loop of this rule, if calling it would not wait for the compiler."""
    return _loaded.get(score)


def load(score: loop.Score, update: loop.Update, arguments: tuple[Any, ...]) -> Loop:
    """Compile the loop of one rule for arguments like these, or read it from numba's cache."""
    with _lock:
        if score not in _loaded:
            import numba

            _loaded[score] = _compile(_entry(score, update), (numba.typeof(arguments),))
        return _loaded[score]


def _compile(entry: Loop, signature: tuple[Any, ...]) -> Loop:
    """A cache that is damaged or cannot be written costs time, and nothing else."""
    import numba

    for is_afresh in (False, True):
        with suppress(Exception):  # unpickling a damaged file can raise any kind
            cached = numba.njit(entry, cache=True, nogil=True, _nrt=False)
            if is_afresh:
                cached.recompile()  # which empties its cache
            cached.compile(signature)
            return cast(Loop, cached)
    return cast(Loop, numba.njit([signature], nogil=True, _nrt=False)(entry))


def _entry(score: loop.Score, update: loop.Update) -> Loop:
    import numba

    _teach_numba_the_loop()
    for function in (score, update):
        numba.extending.register_jitable(forceinline=True, _nrt=False)(function)
    # numba's cache watches only this file, but keys on the closure: so the sources go in there.
    sources = (Path(inspect.getfile(part)).read_bytes() for part in (score, loop.visit_rows))
    version = int(hashlib.sha256(b"".join(sources)).hexdigest()[:12], 16)

    def entry(arguments: tuple[Any, ...]) -> Any:
        _ = version
        memory = arguments[0]
        # The same call twice: in this copy the compiler knows the length, and unrolls the sums.
        if len(memory[1]) == _PLANE:
            return loop.visit_rows(score, update, *arguments)
        return loop.visit_rows(score, update, *arguments)

    return entry


@cache
def _teach_numba_the_loop() -> None:
    from numba.extending import overload, register_jitable

    # _nrt=False drops reference counting, which would cost more than the arithmetic.
    options = {"forceinline": True, "_nrt": False}
    register_jitable(**options)(loop.visit_rows)
    # Summing in any order lets the dot product use vector instructions.
    any_order = options | {"fastmath": {"reassoc", "contract"}}
    overload(loop.dot, jit_options=any_order, strict=False)(lambda left, right: _dot)
    overload(loop.add, jit_options=options, strict=False)(lambda total, vector: _add)


def _dot(left: Floats, right: Floats) -> Any:
    total = 0.0
    for j in range(len(left)):
        total += left[j] * right[j]
    return total


def _add(total: Floats, vector: Floats) -> None:
    for j in range(len(total)):
        total[j] += vector[j]
