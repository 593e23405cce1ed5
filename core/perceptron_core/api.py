"""The public Python API."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, replace
from functools import partial
from os import PathLike
from typing import Any, TypeGuard, TypeVar, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from .base import limits
from .base.disk import FilePath
from .base.errors import InputError
from .base.language import _
from .base.notes import ColumnLeftOutWarning
from .base.phrases import joined
from .data.dataset import dense
from .files.columns.advised import read_points
from .files.columns.matching import points_to_test, read_test
from .files.lab_file import is_lab_file, read_moment
from .files.tables.one_hot import in_one_column
from .files.tables.options import READ_HELP, ReadOptions
from .files.tables.reader import read_table
from .files.tables.table import Table
from .keywords import Keywords
from .learning.forms.own_rule import OwnRule, read_rule
from .learning.settings.declared import DEFAULTS, SPECS
from .learning.settings.presets import PRESETS, with_preset
from .learning.settings.spec import Spec
from .runs.lab import Lab
from .runs.run import Run
from .runs.trials import Trials, run_trials

Function = TypeVar("Function", bound=Callable[..., Any])


def _one_of(choices: Iterable[str]) -> str:
    return _("One of {choices}.").format(choices=", ".join(choices))


def _help_of(spec: Spec) -> str:
    return joined(spec.help, _one_of(spec.choices)) if spec.choices else spec.help


def _listing_keywords(function: Function) -> Function:
    """Add every keyword to the function's signature and docstring, for help() and editors."""
    keywords: dict[str, tuple[object, str]] = {
        name: (DEFAULTS[name], _help_of(spec)) for name, spec in SPECS.items()
    }
    keywords["preset"] = None, joined(_("A course's conventions."), _one_of(PRESETS))
    keywords["rule"] = None, _("Your own update(w, x, y, t), which returns the new w.")
    keywords["test"] = None, _("Points to test the result on: a pair (X, y), or a file.")
    keywords |= {
        each.name: (each.default, READ_HELP[each.name])
        for each in fields(ReadOptions)
        if each.name in READ_HELP
    }
    signature = inspect.signature(function)
    given = [p for p in signature.parameters.values() if p.kind != p.VAR_KEYWORD]
    only = inspect.Parameter.KEYWORD_ONLY
    given += [inspect.Parameter(name, only, default=entry[0]) for name, entry in keywords.items()]
    cast(Any, function).__signature__ = signature.replace(
        parameters=[each.replace(annotation=each.empty) for each in given]
    )
    lines = "".join(f"    {name}\n        {text}\n" for name, (_default, text) in keywords.items())
    # not translated: a docstring
    function.__doc__ = f"{function.__doc__}\n    Keywords\n    --------\n{lines}"
    return function


@_listing_keywords
def train(X: ArrayLike | FilePath, y: ArrayLike | None = None, **settings: Unpack[Keywords]) -> Run:
    """Run the perceptron on the rows of X with the labels y, or on the file that X names.

    The keywords are the command line's settings, with underscores. `test` is a pair (X, y) or
    a file. A data frame may hold its labels, in the column that `label` names.
    Labels are ±1, 0/1 or any two values, of which the larger is +1.

    >>> run = train([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    >>> run.updates, run.weights.tolist(), run.summary()["bound"]
    (7, [-3.0, 1.0, 1.0], 117.0)
    """
    return lab_from(X, y, dict(settings)).train()


@_listing_keywords
def train_many(
    X: ArrayLike | FilePath, y: ArrayLike | None = None, *, runs: int, **settings: Unpack[Keywords]
) -> Trials:
    """Repeat `train` with fresh seeds.

    >>> trials = train_many([[1], [-1]], [1, -1], runs=5, order="shuffled")
    >>> trials.summary()["updates"]["mean"]
    2.0
    """
    return run_trials(lab_from(X, y, dict(settings)), runs)


def with_keywords(lab: Lab, keywords: dict[str, Any]) -> Lab:
    """Return the lab with these settings, and with `preset` and `rule`."""
    preset = keywords.pop("preset", None)
    rule = keywords.pop("rule", None)
    lab = lab.with_settings(with_preset(lab.settings, preset).changed(**keywords))
    if rule is None:
        return lab
    if not (is_path(rule) or callable(rule)):
        raise InputError(_("rule must be a function update(w, x, y, t), or a file with one."))
    return replace(lab, rule=read_rule(rule) if is_path(rule) else OwnRule(_("your rule"), rule))


def lab_from(X: Any, y: Any, keywords: dict[str, Any]) -> Lab:
    test = keywords.pop("test", None)
    options = ReadOptions.taken_from(keywords)
    if is_path(X) and is_lab_file(X):
        lab = read_moment(X).lab
    else:
        lab = Lab(read_points(partial(_table, X, y), options))
    lab = with_keywords(lab, keywords)
    if test is not None and lab.settings.test_share:
        raise InputError(_("Give either test points or a test share, not both."))
    if is_path(test):
        lab = replace(lab, test=read_test(test, lab.data, options))
    elif isinstance(test, Sequence) and len(test) == 2:
        lab = replace(lab, test=points_to_test(partial(_table, *test), lab.data, options))
    elif hasattr(test, "columns") and options.label is not None:
        lab = replace(lab, test=points_to_test(partial(_table, test, None), lab.data, options))
    elif test is not None:
        raise InputError(_("test must be a pair (X, y), or a file."))
    for note in lab.notes():
        if note.leaves_out_columns:
            warnings.warn(str(note), ColumnLeftOutWarning, stacklevel=3)
    return lab


def is_path(value: object) -> TypeGuard[FilePath]:
    return isinstance(value, str | PathLike)


def _table(X: Any, y: Any, options: ReadOptions) -> Table:
    if is_path(X):
        table = read_table(X, replace(options, labels=y) if is_path(y) else options)
        if y is None or is_path(y):
            return table
    elif y is None:
        if options.label is None:
            raise InputError(_("The labels are missing. Give y, or name their column as label."))
        return _table_of_frame(X) if hasattr(X, "columns") else table_of_array(X, options)
    else:
        table = table_of_array(X, options)
    labels = in_one_column(np.asarray(y))
    if labels.size != table.height:
        sentence = _(
            "X must have one row for each label, but X has the shape {shape} and y has "
            "{other_shape}."
        )
        raise InputError(sentence.format(shape=table.numbers.shape, other_shape=np.shape(y)))
    return table.with_labels(labels)


def _table_of_frame(frame: Any) -> Table:
    """Convert a data frame that contains its labels.

    The frame is read like a file, so it may have text columns.
    """
    limits.require_table_size(*frame.shape)
    if not all(frame.shape):
        raise InputError(_("There are no points to learn from."))
    table = Table(np.empty(frame.shape), names=list(map(str, frame.columns)))
    for column, name in enumerate(frame.columns):
        cells = np.asarray(frame[name])
        if cells.ndim > 1:
            raise InputError(_("Several columns are named {name}.").format(name=name))
        table.set_column(column, cells)
    return table


def table_of_array(X: Any, options: ReadOptions) -> Table:
    X = dense(X)
    try:
        points = np.asarray(X, dtype=float)
    except (TypeError, ValueError):
        points = None
    if points is None or points.ndim not in (1, 2):
        raise InputError(_("X must be a table of numbers, with one row for each point."))
    if not points.size:
        raise InputError(_("There are no points to learn from."))
    if options.transpose:
        return Table(np.atleast_2d(points).T, is_bare=True)
    names = list(map(str, getattr(X, "columns", ())))
    return Table(points.reshape(len(points), -1), names=names, is_bare=True)
