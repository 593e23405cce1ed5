"""The trace as a table, made from the run's events: one row for each t, from the start to T."""

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vector import Vectors
from ..learning.events import Step
from ..learning.forms.form import KeptWeights
from ..learning.spaces.base import State
from ..learning.spaces.linear import LinearSpace
from .record import Record
from .series import error_series, proof_series

MOST_FEATURES = 100

TraceColumns = dict[str, Floats]


def has_vectors(run: Record) -> bool:
    return bool(run.space.points.shape[1] <= MOST_FEATURES)


def trace_columns(run: Record, steps: Ints, vectors: bool, errors: bool = True) -> TraceColumns:
    """The rows for these steps, with or without the x and w columns and the counts of errors."""
    events = list(run.trace.steps(steps[steps > 0]))
    states = [run.trace.task.start] * (len(steps) - len(events)) + [step.after for step in events]
    counts = error_series(run, steps, states) if errors else {}

    columns = {"t": steps.astype(float)} | _per_update(_about_the_row(run, events, vectors), steps)
    if vectors:
        columns |= dict(zip(run.space.weight_names(), _weights(run, states).T, strict=True))
    columns |= {name: counts.pop(name) for name in ("errors", "loss") if name in counts}
    columns |= proof_series(run, steps, states)
    columns["bound"] = np.full(len(steps), run.bound, dtype=float)
    columns |= _per_update(_forms_own(run, events, vectors), steps)
    if isinstance(run.kept, KeptWeights) and vectors:
        columns |= _spread("result_w", Vectors.of(run.kept.at(steps)).floats())
    return columns | counts


def _per_update(columns: TraceColumns, steps: Ints) -> TraceColumns:
    """The start is no update, so it has no values."""
    return {name: np.append([np.nan] * (len(steps) - len(c)), c) for name, c in columns.items()}


def _spread(prefix: str, vectors: Floats, first: int = 0) -> TraceColumns:
    return {f"{prefix}{first + j}": column for j, column in enumerate(vectors.T)}


def _about_the_row(run: Record, events: list[Step], vectors: bool) -> TraceColumns:
    visited = np.array([step.visited for step in events], int)
    points = np.empty((len(events), run.space.points.shape[1] if vectors else 0))
    if vectors and events:
        points[:] = [run.space.rows.point(step.visited) for step in events]
    columns = {
        "row": run.data.row_numbers(visited).astype(float),
        "label": run.data.classes.numbers(run.data.labels[visited]),
        **_spread("x", points, 1),
        "score_before": np.array([step.score for step in events], float),
    }
    has_rows = run.space.row_visited(0) is not None
    return columns if has_rows else {name: c * np.nan for name, c in columns.items()}


def _weights(run: Record, states: list[State]) -> Floats:
    if isinstance(run.space, LinearSpace):
        return run.space.vectors(states).floats()
    # Of a kernel's w, only the bias weight is a number.
    weights = np.full((len(states), run.space.points.shape[1] + 1), np.nan)
    weights[:, 0] = [float(run.space.bias_weight(state)) for state in states]
    return weights


def _forms_own(run: Record, events: list[Step], vectors: bool) -> TraceColumns:
    if not run.form.columns:
        return {}
    start, columns = run.trace.task.start, {}
    # An event that changes nothing gives the names where there is no update.
    rows = list(map(run.form.columns, events or [Step(run.space, 0, 0, 0, start, start)]))
    for name in rows[0]:
        values = np.array([row[name] for row in rows], float)[: len(events)]
        if values.ndim == 1:
            columns[name] = values
        elif vectors:
            columns |= _spread(name, values)
    return columns
