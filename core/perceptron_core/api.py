"""The way in for Python users."""

from collections.abc import Sequence
from dataclasses import fields, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import limits
from .errors import InputError
from .formats.choose import ReadOptions, choose
from .formats.disk import FilePath
from .formats.lab_file import is_lab_file, read_lab
from .formats.matching import choose_like, read_test
from .formats.reader import read_table
from .formats.table import Table
from .lab import Lab
from .presets import with_preset
from .run import Run
from .trials import Trials, run_trials


def train(X: ArrayLike | FilePath, y: ArrayLike | None = None, **settings: Any) -> Run:
    """Run the perceptron on the rows of X with the labels y, or on the file that X names.

    The keywords are the command line's settings, with underscores. `test` is a pair (X, y) or
    a file. Labels are ±1, 0/1 or any two values, of which the larger is +1.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.updates, run.weights.tolist(), run.summary()["bound"]
    (7, [-3.0, 1.0, 1.0], 117.0)
    """
    return _lab(X, y, settings).train()


def train_many(
    X: ArrayLike | FilePath, y: ArrayLike | None = None, *, runs: int, **settings: Any
) -> Trials:
    """Repeat `train` with fresh seeds.

    >>> trials = train_many([[1], [-1]], [1, -1], runs=5, order="shuffled")
    >>> trials.summary()["updates"]["mean"]
    2.0
    """
    return run_trials(_lab(X, y, settings), runs)


def _lab(X: Any, y: Any, keywords: dict[str, Any]) -> Lab:
    test = keywords.pop("test", None)
    options = _pop_read_options(keywords)
    preset = keywords.pop("preset", None)
    if isinstance(X, str | PathLike) and is_lab_file(X):
        lab = read_lab(X)[0]
    else:
        lab = Lab(choose(_table(X, y, options), options).data)
    lab = lab.with_settings(with_preset(lab.settings, preset).changed(**keywords))
    if isinstance(test, str | PathLike):
        return replace(lab, test=read_test(test, lab.data, options).data)
    if isinstance(test, Sequence) and len(test) == 2:
        table = _table(test[0], test[1], options)
        return replace(lab, test=choose_like(table, lab.data, options.drop_incomplete).data)
    if test is not None:
        raise InputError("test must be a pair (X, y), or a file.")
    return lab


def _pop_read_options(keywords: dict[str, Any]) -> ReadOptions:
    given: dict[str, Any] = {
        entry.name: keywords.pop(entry.name, None) for entry in fields(ReadOptions)
    }
    given = {name: value for name, value in given.items() if value is not None}
    if "features" in given:
        listed = given["features"]
        given["features"] = tuple(listed.split(",") if isinstance(listed, str) else listed)
    for name in given.keys() & {"positive", "negative"}:
        given[name] = str(given[name])
    return ReadOptions(**given)


def _table(X: Any, y: Any, options: ReadOptions) -> Table:
    if isinstance(X, str | PathLike):
        return read_table(X, options)
    if y is None:
        raise InputError("The labels y are missing.")
    try:
        points, labels = np.asarray(X, dtype=float), np.asarray(y)
    except (TypeError, ValueError):
        raise InputError("X must be a table of numbers, with one row for each point.") from None
    if not points.size:
        raise InputError("There are no points to learn from.")
    points = points[:, None] if points.ndim == 1 else points
    if points.ndim != 2 or labels.size != len(points):
        raise InputError(
            f"X must have one row for each label, but X has the shape {points.shape} "
            f"and y has {labels.shape}."
        )
    label = points.shape[1]
    limits.require_table_size(*points.shape)
    names = [*map(str, X.columns), ""] if hasattr(X, "columns") else []
    table = Table(np.empty((len(points), label + 1)), names=names, marked_label=label, is_bare=True)
    table.numbers[:, :label] = points
    if labels.dtype.kind in "iuf":
        table.numbers[:, label] = labels.ravel()
    else:
        table.set_column(
            label, [("" if each is None else str(each)) for each in labels.ravel().tolist()]
        )
    return table
