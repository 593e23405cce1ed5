"""The trace as a table: one row for each t, from the start to T."""

import numpy as np

from .. import parsers
from ..arrays import Floats, Ints
from ..job import UNWATCHED, Job
from ..run import Run
from ..series import error_series, in_parts, proof_series
from ..trace import RowTrace
from .csv_out import number_lines, write_csv
from .disk import FilePath

MOST_FEATURES = 100

Columns = dict[str, Floats]


def trace_columns(run: Run, steps: Ints, vectors: bool, errors: bool = True) -> Columns:
    """The rows for these steps, with or without the x and w columns and the counts of errors."""
    earlier = np.maximum(steps - 1, 0)
    both = np.union1d(earlier, steps)
    replayed = run.trace.states(both)
    before, states = (replayed[np.searchsorted(both, each)] for each in (earlier, steps))
    counts = error_series(run, steps, states) if errors else {}

    columns = {"t": steps.astype(float)} | _about_the_row(run, steps, before, vectors)
    if vectors:
        columns |= _spread("w", _weights(run, states))
    columns |= {name: counts.pop(name) for name in ("errors", "loss") if name in counts}
    columns |= proof_series(run, steps, states)
    columns["bound"] = np.full(len(steps), run.proof.bound, dtype=float)

    if (sizes := run.trace.batch_sizes) is not None:
        columns["mistakes"] = _per_update(sizes, steps)
        if vectors and run.linear:
            added = run.linear.added(states - before)
            columns |= _spread("step", np.where(steps[:, None] > 0, added, np.nan))
    if run.settings.form.is_dual and isinstance(run.trace, RowTrace):
        columns["alpha"] = run.alpha_of(_per_update(run.trace.turns, steps))
    if run.companion and vectors:
        columns |= _spread("result_w", run.companion.weights(steps))
    return columns | counts


def _per_update(values: Ints, steps: Ints) -> Floats:
    """The start is no update, so it has no value."""
    column = np.full(len(steps), np.nan)
    column[steps > 0] = values[steps[steps > 0] - 1]
    return column


def _spread(prefix: str, vectors: Floats, first: int = 0) -> Columns:
    return {f"{prefix}{first + j}": column for j, column in enumerate(vectors.T)}


def _about_the_row(run: Run, steps: Ints, before: Floats, vectors: bool) -> Columns:
    row, label, score = np.full((3, len(steps)), np.nan)
    points = np.full((len(steps), run.data.features if vectors else 0), np.nan)
    updated = steps > 0
    if run.trace.rows is not None and updated.any():
        indices = run.trace.rows[steps[updated] - 1]
        row[updated], label[updated] = run.data.row_numbers(indices), run.data.labels[indices]
        score[updated] = run.scores_of(before[updated], indices)
        points[updated] = run.problem.points[indices, : points.shape[1]]
    return {"row": row, "label": label} | _spread("x", points, 1) | {"score_before": score}


def _weights(run: Run, states: Floats) -> Floats:
    if run.linear:
        return run.linear.weights(states)
    # Of a kernel's w, only the bias weight is a number.
    weights = np.full((len(states), run.data.features + 1), np.nan)
    weights[:, 0] = [run.space.bias_weight(state) for state in states]
    return weights


def _has_vectors(run: Run, all_columns: bool) -> bool:
    return all_columns or run.data.features <= MOST_FEATURES


def write_trace(
    run: Run, path: FilePath, every: int = 1, all_columns: bool = False, job: Job = UNWATCHED
) -> None:
    every = parsers.named("every", parsers.whole(1, 10**12), every)
    steps = np.append(np.arange(0, run.updates, every), run.updates)
    vectors = _has_vectors(run, all_columns)
    names = list(trace_columns(run, steps[:1], vectors))
    cells = max(run.space.count, 16 * len(names))
    blocks = (
        np.column_stack(list(trace_columns(run, part, vectors).values()))
        for part in in_parts(run, steps, job, "Writing the trace", cells)
    )
    write_csv(path, names, blocks)


def estimated_bytes(run: Run) -> int:
    """About how large the whole trace's file would be."""
    last = trace_columns(run, np.array([run.updates]), _has_vectors(run, False), errors=False)
    return (len(number_lines(np.column_stack(list(last.values())))) + 16) * (run.updates + 1)
