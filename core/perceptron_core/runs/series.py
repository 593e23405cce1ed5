"""Values of a trace at chosen steps, shared by the plots, the table and the CSV export."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..base.job import UNWATCHED, Job
from ..base.language import _
from ..exact.arrays import Floats, Ints, chunks
from ..exact.rounding import significant
from ..learning.engine.trace import Trace
from ..learning.proof import Proof, cosines, least_cosines
from ..learning.spaces.base import State
from ..learning.spaces.kernel import KernelSpace

Series = dict[str, Floats]
"""Named arrays with one value for each step. NaN marks a value that does not exist."""

MOST_SAMPLES = 1_200
_FEWEST_SAMPLES = 60
_FIRST_STEPS = 41
_SAMPLED_COST = 2e8  # the error curves take about this many multiplications
_NOISE = 1e-12
_LOSS_DIGITS = 14
_CELLS_PER_WEIGHT = 4


def proof_series(trace: Trace, steps: Ints, states: Sequence[State]) -> Series:
    proof = trace.problem.proof
    least = most = np.full(len(steps), np.nan)
    if proof:
        total, of_squares = trace.points_added(steps)
        least = proof.least_alignment(total)
        most = proof.greatest_norm(of_squares)
    norms = trace.space.norms(states)
    alignments = trace.problem.margin.alignments(trace.space, states)
    # If the initial weights nearly cancel the gain, the rounding error is that of the larger terms.
    is_just_below = (alignments < least) & (least - alignments <= _NOISE * most)
    alignments = np.where(is_just_below, least, _on_paper(alignments, least))
    lower_limits = least_cosines(least, most)
    series = {
        "wf_dot_w": alignments,
        "wf_dot_w_min": least,
        "norm_w": _on_paper(norms, most),
        "norm_w_max": most,
        "cosine": _on_paper(cosines(alignments, norms), lower_limits),
        "cosine_min": lower_limits,
    }
    return dict(zip(series, significant(list(series.values())), strict=True))


def _on_paper(values: Floats, envelope: Floats) -> Floats:
    """Replace a value with its bound if the two differ only by a rounding error."""
    return np.where(abs(values - envelope) <= _NOISE * abs(envelope), envelope, values)


def loss_of(trace: Trace, signed_scores: Floats) -> Floats:
    return significant(trace.problem.algorithm.words.loss.of(signed_scores), _LOSS_DIGITS)


def error_series(trace: Trace, steps: Ints, states: Sequence[State]) -> Series:
    """Count the errors. This scores every point, so it costs N times as much as `proof_series`."""
    problem = trace.problem
    space = trace.space
    scores = space.signed_scores(states)
    series = {
        "errors": np.count_nonzero(space.are_mistakes(scores), axis=1).astype(float),
        "loss": loss_of(trace, scores),
    }
    if trace.kept:
        series["result_errors"] = trace.kept.errors(steps).astype(float)
    if problem.has_test_labels:
        predicted = space.predictions_of_each(states, problem.test_features)
        series["test_errors"] = _test_errors(trace, predicted)
    if problem.has_test_labels and trace.kept:
        predicted = trace.kept.predictions(steps, problem.test_features)
        series["result_test_errors"] = _test_errors(trace, predicted)
    return series


def _test_errors(trace: Trace, predicted: Ints | Floats) -> Floats:
    assert trace.problem.test
    labels = trace.problem.test.labels
    return np.asarray(np.count_nonzero((predicted != labels) & (labels != 0), axis=1), float)


def in_parts(trace: Trace, steps: Ints | range, job: Job, stage: str, cells: int) -> Iterator[Ints]:
    """Yield the steps in parts that fit in memory, if each step takes at least `cells` cells."""
    trace.prepare(job)
    cells = max(cells, _CELLS_PER_WEIGHT * trace.space.weight_count, len(trace.problem.test or ()))
    if isinstance(trace.space, KernelSpace):
        cells = max(cells, trace.space.count)
    for part in chunks(len(steps), cells):
        job.tick(stage, part.start, len(steps))
        yield np.asarray(steps[part])


def proof_curves(trace: Trace, job: Job = UNWATCHED) -> Series:
    """Return the proof's series at every step of a short run, or at a sample of a long one's."""
    steps = sample_steps(trace.updates, MOST_SAMPLES)
    parts = in_parts(trace, steps, job, _("Computing the proof's values"), 0)
    return _joined(steps, [proof_series(trace, part, trace.states(part)) for part in parts])


def error_curves(trace: Trace, job: Job = UNWATCHED) -> Series:
    """Return the loss and the error rates. The more points, the fewer steps are sampled."""
    affordable = int(_SAMPLED_COST // trace.cost_of_errors)
    steps = sample_steps(trace.updates, max(_FEWEST_SAMPLES, min(affordable, MOST_SAMPLES)))
    parts = in_parts(trace, steps, job, _("Counting errors"), trace.space.count)
    curves = _joined(steps, [error_series(trace, part, trace.states(part)) for part in parts])
    return as_shares(trace, curves)


def as_shares(trace: Trace, series: Series) -> Series:
    """Convert each count of errors to a fraction of its data set."""
    tested = trace.problem.test_count
    sizes = {
        "errors": trace.space.count,
        "result_errors": trace.space.count,
        "test_errors": tested,
        "result_test_errors": tested,
    }
    return {name: values / sizes.get(name, 1) for name, values in series.items()}


def sample_steps(last: int, most: int) -> Ints:
    """Pick the first steps, evenly spread ones, and more early ones for the plot on a log scale."""
    if last <= most:
        return np.arange(last + 1)
    early = np.geomspace(1, last, most // 5)
    even = np.linspace(0, last, most - len(early))
    return np.union1d(np.arange(_FIRST_STEPS), np.rint(np.append(even, early)).astype(np.int64))


def _joined(steps: Ints, parts: list[Series]) -> Series:
    joined = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return joined | {"t": steps.astype(float)}


def limit_curves(proof: Proof, steps: Floats) -> Series:
    """Return the proof's lower bounds and upper bound at any t, even after the run's end."""
    least, most = proof.least_alignment(steps), proof.greatest_norm(steps)
    lower_limits = least_cosines(least, most)
    return {"t": steps, "wf_dot_w_min": least, "norm_w_max": most, "cosine_min": lower_limits}
