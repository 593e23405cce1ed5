"""A run pass by pass."""

import numpy as np

from ...exact.arrays import Ints
from ..spaces.linear import LinearSpace
from .trace import Trace

MOST_COUNTS = 10_000
_SEARCHED_CELLS = 20_000


def pass_count(trace: Trace) -> int:
    return -(-trace.visit_total // trace.space.visits_per_pass)


def updates_by_pass(trace: Trace, passes: int) -> Ints:
    """The updates made before each of the first so many passes, and by the end of the last."""
    ends = np.arange(passes + 1) * trace.space.visits_per_pass
    numbers = trace.visit_numbers(trace.updates_by(int(ends[-1])))
    return numbers.searchsorted(ends, side="right")


def updates_in_passes(trace: Trace, passes: int) -> Ints:
    """In each of the first so many."""
    return np.diff(updates_by_pass(trace, passes))


def updates_so_far(trace: Trace, visits: int, most: int) -> Ints:
    """In each pass that so many visits have begun, up to `most` passes."""
    passes = min(most, -(-visits // trace.space.visits_per_pass))
    return np.diff(np.minimum(updates_by_pass(trace, passes), trace.updates_by(visits)))


def find_cycle(trace: Trace) -> tuple[int, int] | None:
    """Two passes that start from the same w, with updates between, among the first ones."""
    task, space = trace.task, trace.space
    repeats = task.order_name in ("cyclic", "shuffled") and task.form.updates_on_mistakes
    if not (repeats and trace.outcome == "limit" and isinstance(space, LinearSpace)):
        return None
    whole = min(trace.visit_count // space.visits_per_pass, 2 + _SEARCHED_CELLS // space.dimensions)
    steps = updates_by_pass(trace, whole)
    weights, seen = space.vectors(trace.states(steps)), dict[bytes, int]()
    for now in range(-(-len(task.prescribed) // space.visits_per_pass), whole + 1):
        then = seen.setdefault((weights.scaled[now] + 0.0).tobytes(), now)
        if steps[then] < steps[now] and weights[then] == weights[now]:
            return then + 1, now + 1
    return None
