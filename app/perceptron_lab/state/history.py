"""Undo history. Each entry stores only the changed rows, so large data sets cost no more."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QObject
from PySide6.QtGui import QUndoCommand, QUndoStack

from perceptron_core.data.dataset import Dataset
from perceptron_core.runs.lab import Lab

_UNDO_STEPS = 500
_ARRAYS = ("points", "labels", "file_rows")
Array = NDArray[Any]
Rebuild = Callable[[Any], Array | None]


def _same_rows(first: Array, second: Array) -> int:
    """Return the number of leading rows that are the same in both arrays."""
    shared = min(len(first), len(second))
    differs = (first[:shared] != second[:shared]).ravel()
    return int(differs.argmax()) // (len(differs) // shared) if differs.any() else shared


def _splice(old: Array | None, new: Array | None) -> Rebuild:
    """Return a function that builds `new` from `old`."""
    if old is new:
        return lambda array: array
    if old is None or new is None or old.shape[1:] != new.shape[1:]:
        return lambda _: new
    head = _same_rows(old, new)
    tail = _same_rows(old[head:][::-1], new[head:][::-1])
    return _inserter(head, new[head : len(new) - tail].copy(), tail)


def _inserter(head: int, middle: Array, tail: int) -> Rebuild:
    return lambda array: np.concatenate([array[:head], middle, array[len(array) - tail :]])


class Patch:
    """The difference between two labs, which can turn the first into the second."""

    def __init__(self, old: Lab, new: Lab) -> None:
        self._keeps_data = old.data is new.data
        self._arrays = {
            name: _splice(getattr(old.data, name), getattr(new.data, name)) for name in _ARRAYS
        }
        hollow = Dataset(np.empty((0, new.data.features)))
        emptied = replace(new.data, points=hollow.points, labels=hollow.labels, file_rows=None)
        self._shell = replace(new, data=emptied)

    def applied_to(self, lab: Lab) -> Lab:
        if self._keeps_data:
            return replace(self._shell, data=lab.data)
        arrays: dict[str, Any] = {
            name: rebuild(getattr(lab.data, name)) for name, rebuild in self._arrays.items()
        }
        return replace(self._shell, data=replace(self._shell.data, **arrays))


def new_history(parent: QObject) -> QUndoStack:
    return QUndoStack(parent, undoLimit=_UNDO_STEPS)


class Edit(QUndoCommand):
    """One step of undo. Consecutive edits of the same `gesture` become one step."""

    def __init__(
        self, forward: Callable[[], None], back: Callable[[], None], gesture: object = None
    ) -> None:
        super().__init__()
        self._forward = forward
        self._back = back
        self._gesture = gesture
        self._is_applied = True  # the document makes the change itself the first time

    def undo(self) -> None:
        self._is_applied = False
        self._back()

    def redo(self) -> None:
        if not self._is_applied:
            self._is_applied = True
            self._forward()

    def id(self) -> int:
        """Qt offers to merge two commands only if they have the same id, other than −1."""
        return -1 if self._gesture is None else 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not (isinstance(other, Edit) and other._gesture == self._gesture):
            return False
        self._forward = other._forward
        return True
