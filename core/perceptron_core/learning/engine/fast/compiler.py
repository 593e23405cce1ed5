"""Compilation of the loops with numba. Running this module fills numba's cache.

Importing numba and loading cached code takes almost a second, and the first compilation takes
several seconds. Both are therefore delayed until a run turns out to be long.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from ...forms import shapes
from ...forms.shapes import AlongX, EntryByEntry, Shaped
from ...forms.table import ALGORITHMS
from . import batch_scan, classes_scan, position, rounded_scan, scan

Compiled = Callable[..., Any]

loading_elsewhere = threading.Event()
"""While set, runs continue in the plain loop instead of waiting for the compiler."""

_SOURCES = [Path(__file__).parents[3] / name for name in ("learning", "exact")]
_DIGEST_LETTERS = 10

_lock = threading.RLock()
_compiled: dict[object, Compiled] = {}
# Reference counting would cost more than the arithmetic.
_STRICT: dict[str, object] = {"_nrt": False}
# Summing in any order lets a dot product use vector instructions. The error bounds allow for that.
_IN_ANY_ORDER = _STRICT | {"fastmath": {"reassoc", "contract"}}


@dataclass(frozen=True, eq=False)
class Loop:
    """A function to compile, with its numba options and example arguments."""

    function: Callable[..., object]
    options: dict[str, object]
    arguments: tuple[object, ...]
    """Example arguments, which give the types of the real ones."""


@dataclass(frozen=True)
class _RuleOf:
    """A placeholder for a compiled rule that takes this many floats."""

    floats: int


_FLOATS = np.empty(1)
_TABLE = np.empty((1, 1))
_ROWS = np.empty(1, np.uint32)
_MARKS = np.empty(1, bool)
_PLACES = np.empty(1, np.intp)
_PLACE = position.ScanPosition(_ROWS, False, 0, 0, 0, 0, 0)
_FOUND = position.UpdateLog(_ROWS, _ROWS)
_PERCEPTRON = (
    scan.ScanArrays(_TABLE, _FLOATS, 0, _ROWS, _MARKS),
    scan.ErrorBounds(0.0, _FLOATS, 0.0, _FLOATS, 0.0, 0.0),
)
_ROUNDED = (
    rounded_scan.RoundedArrays(_TABLE, np.empty(1, np.int8), _FLOATS, _FLOATS, _FLOATS),
    rounded_scan.Numbers(0.0, 0.0, 0.0, 0.0),
)
_RULES = {AlongX: (_RuleOf(5), None), EntryByEntry: (None, _RuleOf(4))}

SCAN = Loop(scan.scan, _IN_ANY_ORDER, (*_PERCEPTRON, _PLACE, _FOUND))
SCAN_EACH_ORDER = Loop(
    scan.scan_each_order,
    _IN_ANY_ORDER,
    (*_PERCEPTRON, _FLOATS, np.empty((1, 1), np.uint32), _FOUND, np.empty((1, 1), np.int64)),
)
DESCEND = Loop(
    batch_scan.descend,
    _IN_ANY_ORDER,
    (
        batch_scan.BatchArrays(_TABLE, _FLOATS, _MARKS, _FLOATS, _FLOATS),
        batch_scan.BatchErrorBounds(0.0, 0.0, 0.0, False),
        _ROWS,
    ),
)
SCAN_CLASSES = Loop(
    classes_scan.scan_classes,
    _IN_ANY_ORDER,
    (
        classes_scan.ClassesArrays(_TABLE, _PLACES, _TABLE, _FLOATS, np.empty((1, 1), np.int8)),
        classes_scan.ClassesOptions(False, False, 0.0, 0.0),
        _PLACE,
        _FOUND,
    ),
)
SCAN_ROUNDED = {
    shape: Loop(
        rounded_scan.scan_rounded,
        _STRICT,
        (*rules, *_ROUNDED, rounded_scan.RoundedOptions(False, False, False), _PLACE, _FOUND),
    )
    for shape, rules in _RULES.items()
}
REPLAY_ROUNDED = {
    shape: Loop(
        rounded_scan.replay_rounded,
        _STRICT,
        (*rules, *_ROUNDED, _ROWS, np.empty(1, np.int64), _TABLE),
    )
    for shape, rules in _RULES.items()
}


def is_loaded() -> bool:
    """Return whether numba is loaded. Other loops then load quickly from its cache."""
    return bool(_compiled)


def load(loop: Loop = SCAN) -> Compiled:
    if loop not in _compiled:
        with _lock:
            if loop not in _compiled:
                _compiled[loop] = _compile(loop)
    return _compiled[loop]


def load_all() -> None:
    rounded = *SCAN_ROUNDED.values(), *REPLAY_ROUNDED.values()
    for loop in (SCAN, SCAN_EACH_ORDER, DESCEND, SCAN_CLASSES, *rounded):
        load(loop)
    for algorithm in ALGORITHMS.values():
        if isinstance(algorithm.update, Shaped):
            rules_of(algorithm.update)


def rules_of(shape: Shaped) -> tuple[Compiled | None, Compiled | None]:
    """Return the compiled functions of a rule from `forms.shapes`. Each rule has only one."""
    if isinstance(shape, AlongX):
        return _rule(shape.step_size, _RuleOf(5)), None
    return None, _rule(shape.update, _RuleOf(4))


def _rule(function: Callable[..., object], kind: _RuleOf) -> Compiled:
    import numba

    with _lock:
        if function not in _compiled:
            signature = _type_of(kind).signature
            with suppress(Exception):  # a damaged cache can raise any kind
                _compiled[function] = numba.cfunc(signature, cache=True)(_versioned(function))
        if function not in _compiled:
            _compiled[function] = numba.cfunc(signature)(function)
    return _compiled[function]


@cache
def source_digest() -> str:
    """Return a digest of all the source that can end up in a compiled loop."""
    import hashlib

    digest = hashlib.sha256()
    for path in sorted(path for folder in _SOURCES for path in folder.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:_DIGEST_LETTERS]


def _versioned(function: Any) -> Callable[..., object]:
    """Return a copy of a function that numba caches under a name with the source's digest.

    On its own, numba notices changes only in the file of the loop, and not in its helpers.
    """
    copy = FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
    copy.__qualname__ = f"{function.__name__}_{source_digest()}"
    return copy


def _type_of(argument: object) -> Any:
    import numba

    if isinstance(argument, _RuleOf):
        return numba.types.FunctionType(numba.float64(*[numba.float64] * argument.floats))
    return numba.typeof(argument)


@cache
def _register_helpers() -> None:
    from numba.extending import register_jitable

    errors = scan.error_of, scan.stays_whole, scan.error_by_weights, scan.note_roundings
    for helper in (scan.scan, scan.next_unclear, *errors):
        register_jitable(forceinline=True, **_IN_ANY_ORDER)(helper)
    for strict in (
        position.after_visit,
        shapes.dot,
        shapes.never_zero,
        rounded_scan.squared_length,
    ):
        register_jitable(forceinline=True, **_STRICT)(strict)


def _compile(loop: Loop) -> Compiled:
    """Compile a loop. A damaged or read-only cache only makes this slower."""
    import numba

    _register_helpers()
    signature = tuple(map(_type_of, loop.arguments))
    compiled = None
    for is_afresh in (False, True):
        with suppress(Exception):  # unpickling a damaged file can raise any kind
            cached = numba.njit(_versioned(loop.function), cache=True, nogil=True, **loop.options)
            if is_afresh:
                cached.recompile()  # which empties its cache
            cached.compile(signature)
            compiled = cached
            break
    compiled = compiled or numba.njit([signature], nogil=True, **loop.options)(loop.function)
    compiled.disable_compile()  # makes numba treat a rule's function as the compiled type
    dispatcher: Compiled = compiled
    return dispatcher


if __name__ == "__main__":
    load_all()
