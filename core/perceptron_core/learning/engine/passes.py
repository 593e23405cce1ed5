"""Counts of a trace's updates in each pass, and detection of cycles."""

from dataclasses import dataclass

import numpy as np

from ...exact.arrays import Ints
from ...exact.vector import Rounded
from ..forms.algorithm import Updates
from ..spaces.linear import LinearSpace
from ..spaces.order import OrderKind
from .outcome import Outcome
from .trace import Trace

_SEARCHED_CELLS = 20_000


def updates_by_pass(trace: Trace, passes: int) -> Ints:
    """Count the updates made before each of the first `passes` passes, and after the last."""
    ends = np.arange(passes + 1) * trace.space.visits_per_pass
    numbers = trace.visit_numbers(trace.updates_by(int(ends[-1])))
    return numbers.searchsorted(ends, side="right")


def updates_so_far(trace: Trace, visits: int, most: int) -> Ints:
    """Count the updates in each pass begun by the first `visits` visits, up to `most` passes."""
    passes = min(most, trace.passes_begun_by(visits))
    return np.diff(np.minimum(updates_by_pass(trace, passes), trace.updates_by(visits)))


@dataclass(frozen=True)
class Cycle:
    """A repetition that proves that the run never stops.

    The order of points restarts twice from the same w, with updates in between.
    """

    first: int
    second: int
    counts_passes: bool
    """Whether `first` and `second` are pass numbers. Otherwise they are update numbers."""


def find_cycle(trace: Trace) -> Cycle | None:
    """Look for a repeated w among the first updates of a run that stopped at the limit."""
    problem = trace.problem
    space = trace.space
    # The user's rule receives t, so it may behave differently from the same w.
    repeats = problem.order_kind.repeats_its_queue and not problem.rule
    could_end = problem.algorithm.updates is not Updates.ON_EVERY_VISIT
    is_cut_off = trace.outcome is Outcome.LIMIT
    if not (repeats and could_end and is_cut_off and isinstance(space, LinearSpace)):
        return None

    most = 2 + _SEARCHED_CELLS // space.weight_count
    counts_passes = problem.order_kind is not OrderKind.FIRST
    prescribed = len(problem.prescribed)
    if counts_passes:
        steps = updates_by_pass(trace, min(most, trace.visit_count // space.visits_per_pass))
        earliest = trace.passes_begun_by(prescribed)
    else:
        steps = np.arange(min(most, trace.updates) + 1)
        earliest = trace.updates_by(prescribed)

    weights = space.vectors(trace.states(steps))
    first_seen: dict[bytes, int] = {}
    for now in range(earliest, len(steps)):
        then = first_seen.setdefault((weights.scaled[now] + 0.0).tobytes(), now)
        if steps[then] < steps[now] and weights[then] == weights[now]:
            if isinstance(weights[now], Rounded):  # the exact values may still differ
                return None
            return Cycle(then + 1, now + 1, True) if counts_passes else Cycle(then, now, False)
    return None
