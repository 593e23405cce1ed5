"""The numbers of a run at chosen steps: what the plots, the table and the CSV all show."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..base.job import UNWATCHED, Job
from ..exact.arrays import Floats, Ints, chunks
from ..exact.rounding import significant
from ..learning.proof import cosines
from ..learning.spaces.base import State
from .record import Record

Series = dict[str, Floats]
"""One value per step for each name. NaN stands for what does not exist."""

MOST_SAMPLES = 1_200
_FIRST_STEPS = 41


def proof_series(run: Record, steps: Ints, states: Sequence[State]) -> Series:
    norms, alignments = run.space.norms(states), run.margin.alignments(run.space, states)
    least = most = floor = np.full(len(steps), np.nan)
    if run.proof:
        total, squares = run.trace.work(steps)
        least, most = run.proof.least_alignment(total), run.proof.greatest_norm(squares)
        floor = run.proof.least_cosine(total, squares)
    series = {
        "wf_dot_w": _on_paper(alignments, least),
        "wf_dot_w_min": least,
        "norm_w": _on_paper(norms, most),
        "norm_w_max": most,
        "cosine": _on_paper(cosines(alignments, norms), floor),
        "cosine_min": floor,
    }
    return dict(zip(series, significant(list(series.values())), strict=True))


def _on_paper(values: Floats, envelope: Floats) -> Floats:
    """Where the proof is tight the two are equal, and only rounding sets them apart."""
    return np.where(abs(values - envelope) <= 1e-12 * abs(envelope), envelope, values)


def loss_of(run: Record, signed_scores: Floats) -> Floats:
    return significant(run.form.loss.of(signed_scores), 14)


def error_series(run: Record, steps: Ints, states: Sequence[State]) -> Series:
    """These look at every point, so they cost N times as much as the proof's series."""
    scores = run.space.signed_scores(states)
    series = {
        "errors": np.count_nonzero(run.space.are_mistakes(scores), axis=1).astype(float),
        "loss": loss_of(run, scores),
    }
    if run.kept:
        series["result_errors"] = run.kept.errors(steps).astype(float)
    if run.has_test_labels:
        series["test_errors"] = np.array([run.test_errors(run.space.hypothesis(s)) for s in states])
        if run.kept:
            results = map(run.kept.hypothesis, steps.tolist())
            series["result_test_errors"] = np.array([run.test_errors(each) for each in results])
    return series


def in_parts(run: Record, steps: Ints, job: Job, stage: str, cells: int) -> Iterator[Ints]:
    run.trace.prepare(job)
    for part in chunks(
        len(steps), max(cells, 4 * run.space.points.shape[1], 0 if run.linear else len(run.data))
    ):
        job.tick(stage, part.start, len(steps))
        yield steps[part]


def proof_curves(run: Record, job: Job = UNWATCHED) -> Series:
    """The proof's series at every step of a short run, or at a sample of a long one's."""
    steps = sample_steps(run.updates, MOST_SAMPLES)
    parts = in_parts(run, steps, job, "Following the proof", 0)
    return _joined(steps, [proof_series(run, part, run.trace.states(part)) for part in parts])


def error_curves(run: Record, job: Job = UNWATCHED) -> Series:
    """Loss, and errors as shares of their sets. The more points, the fewer steps are sampled."""
    steps = sample_steps(run.updates, int(np.clip(2e8 // run.cost_of_errors, 60, MOST_SAMPLES)))
    parts = in_parts(run, steps, job, "Counting errors", run.space.count)
    curves = _joined(steps, [error_series(run, part, run.trace.states(part)) for part in parts])
    return as_shares(run, curves)


def as_shares(run: Record, series: Series) -> Series:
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
