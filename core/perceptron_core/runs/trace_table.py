"""Makes the trace's table from its events. It has one row for each t, from the start to T."""

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vectors import Vectors
from ..learning.engine.trace import Trace
from ..learning.events import Step
from ..learning.forms.results import KeptWeights
from ..learning.spaces.base import Space, State
from ..learning.spaces.linear import LinearSpace
from .series import error_series, proof_series

MOST_FEATURES = 100
TraceColumns = dict[str, Floats]


def has_vectors(trace: Trace) -> bool:
    """Tell whether the features are few enough for x and w to be shown unasked."""
    return bool(trace.space.points.shape[1] <= MOST_FEATURES)


def trace_columns(trace: Trace, steps: Ints, vectors: bool, errors: bool = True) -> TraceColumns:
    """Make the rows for these steps, with or without x and w, and the counts of errors."""
    space = trace.space
    proof = trace.problem.proof
    events = list(trace.steps(steps[steps > 0]))
    states = [step.after for step in events]
    if len(events) < len(steps):
        states.insert(0, trace.problem.start)
    counts = error_series(trace, steps, states) if errors else {}

    columns = {"t": steps.astype(float)}
    columns |= _per_update(_about_the_row(space, events, vectors), steps)
    if vectors:
        columns |= dict(zip(space.weight_names(), _weights(space, states).T, strict=True))
    columns |= {name: counts.pop(name) for name in ("errors", "loss") if name in counts}
    columns |= proof_series(trace, steps, states)
    columns["bound"] = np.full(len(steps), proof.bound if proof else None, dtype=float)
    columns |= _per_update(_forms_own(trace, events, vectors), steps)
    if isinstance(trace.kept, KeptWeights) and vectors:
        columns |= _spread("result_w", Vectors.of(trace.kept.at(steps)).floats())
    return columns | counts


def _per_update(columns: TraceColumns, steps: Ints) -> TraceColumns:
    """The start is no update, so it has no values."""
    return {
        name: np.append(np.full(len(steps) - len(values), np.nan), values)
        for name, values in columns.items()
    }


def _spread(prefix: str, vectors: Floats, first: int = 0) -> TraceColumns:
    return {f"{prefix}{first + j}": column for j, column in enumerate(vectors.T)}


def _about_the_row(space: Space, events: list[Step], vectors: bool) -> TraceColumns:
    visited = np.array([step.visited for step in events], int)
    points = np.empty((len(events), space.points.shape[1] if vectors else 0))
    if vectors and events:
        points[:] = [space.rows.point(step.visited) for step in events]
    columns = {
        "row": space.data.row_numbers(visited).astype(float),
        "label": space.data.classes.numbers(space.labels[visited]),
        **_spread("x", points, 1),
        "score_before": np.array([step.score for step in events], float),
    }
    if space.visits_single_rows:
        return columns
    return {name: np.full(len(events), np.nan) for name in columns}


def _weights(space: Space, states: list[State]) -> Floats:
    if isinstance(space, LinearSpace):
        return space.vectors(states).floats()
    # Of a kernel's w, only the bias weight is a number.
    weights = np.full((len(states), space.points.shape[1] + 1), np.nan)
    weights[:, 0] = [float(space.bias_weight(state)) for state in states]
    return weights


def _forms_own(trace: Trace, events: list[Step], vectors: bool) -> TraceColumns:
    columns_of = trace.problem.form.words.columns
    if not columns_of:
        return {}
    start = trace.problem.start
    # An event that changes nothing gives the names where there is no update.
    rows = list(map(columns_of, events or [Step(trace.space, 0, 0, 0, start, start)]))
    columns = {}
    for name in rows[0]:
        values = np.array([row[name] for row in rows], float)[: len(events)]
        if values.ndim == 1:
            columns[name] = values
        elif vectors:
            columns |= _spread(name, values)
    return columns
