"""The numbers of a run at chosen steps: what the plots, the table and the CSV all show."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from .arrays import Floats, Ints, chunks
from .decimals import significant
from .job import UNWATCHED, Job
from .proof import cosines

if TYPE_CHECKING:
    from .run import Run

Series = dict[str, Floats]
"""One value per step for each name. NaN stands for what does not exist."""

MOST_SAMPLES = 1_200
_FIRST_STEPS = 41


def proof_series(run: "Run", steps: Ints, states: Floats) -> Series:
    direction = run.margin.direction
    norms = run.space.norms(states)
    alignments = np.full(len(steps), np.nan)
    if direction is not None:
        alignments = run.space.along(states, direction)
        alignments[abs(alignments) < 1e-15 * norms] = 0.0
    total, squares = run.trace.work(steps.astype(float))
    series = {
        "wf_dot_w": alignments,
        "wf_dot_w_min": run.proof.least_alignment(total),
        "norm_w": norms,
        "norm_w_max": run.proof.greatest_norm(squares),
        "cosine": cosines(alignments, norms),
        "cosine_min": run.proof.least_cosine(total, squares),
    }
    # Where the proof is tight, rounding must not put a value on the wrong side of its envelope.
    return dict(zip(series, significant(list(series.values())), strict=True))


def error_series(run: "Run", steps: Ints, states: Floats) -> Series:
    """These look at every point, so they cost N times as much as the proof's series."""
    scores = run.space.scores(states)
    series = {
        "errors": np.count_nonzero(run.space.are_mistakes(scores), axis=1).astype(float),
        "loss": run.space.in_user_units(-np.minimum(scores, 0, out=scores).sum(axis=1)),
    }
    if run.companion:
        series["result_errors"] = run.companion.errors(steps).astype(float)
    if run.has_test_labels:
        series["test_errors"] = np.array([run.test_errors(run.space.hypothesis(s)) for s in states])
        if run.companion:
            results = (run.result_at(t) for t in steps.tolist())
            series["result_test_errors"] = np.array([run.test_errors(each) for each in results])
    return series


def in_parts(run: "Run", steps: Ints, job: Job, stage: str, cells: int) -> Iterator[Ints]:
    run.trace.checkpoints(job)
    for part in chunks(len(steps), max(cells, run.data.features + 1, run.space.width)):
        job.tick(stage, part.start, len(steps))
        yield steps[part]


def proof_curves(run: "Run", job: Job = UNWATCHED) -> Series:
    """The proof's series at every step of a short run, or at a sample of a long one's."""
    steps = sample_steps(run.updates, MOST_SAMPLES)
    parts = in_parts(run, steps, job, "Following the proof", 0)
    return _joined(steps, [proof_series(run, part, run.trace.states(part)) for part in parts])


def error_curves(run: "Run", job: Job = UNWATCHED) -> Series:
    """Loss, and errors as shares of their sets. The more points, the fewer steps are sampled."""
    steps = sample_steps(run.updates, int(np.clip(2e8 // run.cost_of_errors, 60, MOST_SAMPLES)))
    parts = in_parts(run, steps, job, "Counting errors", run.space.count)
    curves = _joined(steps, [error_series(run, part, run.trace.states(part)) for part in parts])
    return as_shares(run, curves)


def as_shares(run: "Run", series: Series) -> Series:
    """Turn each count of errors into a share of its set."""
    tested = len(run.problem.test or ())
    return {
        name: values / (tested if "test" in name else len(run.data)) if "errors" in name else values
        for name, values in series.items()
    }


def sample_steps(last: int, most: int) -> Ints:
    """The first steps, evenly spread ones, and more early ones for the plot on a log scale."""
    if last <= most:
        return np.arange(last + 1)
    spread = np.append(np.linspace(0, last, most * 4 // 5), np.geomspace(1, last, most // 5))
    return np.union1d(np.arange(_FIRST_STEPS), np.rint(spread).astype(np.int64))


def _joined(steps: Ints, parts: list[Series]) -> Series:
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return joined | {"t": steps.astype(float)}
