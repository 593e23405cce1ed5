"""The table of a trace, with one row for each t from 0 to T."""

import numpy as np

from ..exact.arrays import Floats, Ints
from ..exact.vectors import Vectors
from ..learning.engine.trace import Trace
from ..learning.events import Step
from ..learning.forms.results import KeptWeights
from .readings import Readings, readings_of
from .series import error_series, proof_series

MOST_FEATURES = 100
TraceColumns = dict[str, Floats]


def has_vectors(trace: Trace) -> bool:
    """Return whether there are few enough features to show x and w by default."""
    return bool(trace.space.points.shape[1] <= MOST_FEATURES)


def trace_columns(trace: Trace, steps: Ints, vectors: bool, errors: bool = True) -> TraceColumns:
    """Make the rows for these steps, with or without x and w, and the counts of errors."""
    space = trace.space
    proof = trace.problem.proof
    updates = steps[steps > 0]
    readings = readings_of(trace, np.append(updates - 1, steps))
    states = trace.states(steps)
    counts = error_series(trace, steps, states) if errors else {}

    columns = {"t": steps.astype(float)}
    columns |= _per_update(_about_the_row(trace, updates, readings, vectors), steps)
    if vectors:
        columns |= dict(zip(space.weight_names(), readings.weights(steps).T, strict=True))
    columns |= {name: counts.pop(name) for name in ("errors", "loss") if name in counts}
    columns |= proof_series(trace, steps, states)
    columns["bound"] = np.full(len(steps), proof.bound if proof else None, dtype=float)
    columns |= _per_update(_algorithms_own(trace, updates, vectors), steps)
    if isinstance(trace.kept, KeptWeights) and vectors:
        columns |= _spread("result_w", Vectors.of(trace.kept.at(steps)).floats())
    return columns | counts


def _per_update(columns: TraceColumns, steps: Ints) -> TraceColumns:
    """Pad the columns with NaN for t = 0, which has no update."""
    return {
        name: np.append(np.full(len(steps) - len(values), np.nan), values)
        for name, values in columns.items()
    }


def _spread(prefix: str, vectors: Floats, first: int = 0) -> TraceColumns:
    return {f"{prefix}{first + j}": column for j, column in enumerate(vectors.T)}


def _about_the_row(trace: Trace, updates: Ints, readings: Readings, vectors: bool) -> TraceColumns:
    space = trace.space
    visited = trace.rows[updates - 1].astype(int)
    columns = {
        "row": space.data.row_numbers(visited).astype(float),
        "label": space.data.classes.numbers(space.labels[visited]),
        **(_spread("x", space.rows.points_of(visited), 1) if vectors else {}),
    }
    if space.visits_single_rows:
        return columns | {"score_before": readings.scores(updates - 1, visited)}
    return {name: np.full(len(updates), np.nan) for name in [*columns, "score_before"]}


def _algorithms_own(trace: Trace, updates: Ints, vectors: bool) -> TraceColumns:
    columns_of = trace.problem.algorithm.words.columns
    if not columns_of:
        return {}
    events = list(trace.steps(updates))
    start = trace.problem.start
    # If there is no update, an event that changes nothing provides the column names.
    rows = list(map(columns_of, events or [Step(trace.space, 0, 0, 0, start, start)]))
    columns = {}
    for name in rows[0]:
        values = np.array([row[name] for row in rows], float)[: len(events)]
        if values.ndim == 1:
            columns[name] = values
        elif vectors:
            columns |= _spread(name, values)
    return columns
