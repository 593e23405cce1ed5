"""Many short runs that differ only in their shuffled order, made in one compiled call."""

from typing import NamedTuple

import numpy as np

from ....exact import seeded
from ....exact.arrays import Floats, Ints
from ...settings.start import Start
from ...spaces.order import OrderKind
from ..problem import Problem
from .perceptron import LinearScanner
from .search import compiled_scanner

_MOST_UPDATES = 4_096  # for a longer run, the time to set it up hardly matters


class ConvergedRuns(NamedTuple):
    """The runs that have converged. The others must be made one by one."""

    places: Ints
    """The indices of their seeds."""
    updates: Ints
    bias_weights: Floats


def can_repeat_quickly(problem: Problem) -> bool:
    """Return whether the seed decides only the order, and the result is the last w."""
    settings = problem.settings
    is_plain = not (problem.prescribed or settings.stop_after_correct or problem.algorithm.result)
    return (
        is_plain
        and not problem.rule
        and problem.order_kind is OrderKind.SHUFFLED
        and settings.init is not Start.RANDOM
        and compiled_scanner(problem) is LinearScanner
    )


def converged_runs(problem: Problem, seeds: range) -> ConvergedRuns:
    """Run the problem with each seed. `can_repeat_quickly` must be true for it."""
    space = problem.space
    queues = seeded.shuffled_rows_for_each(seeds, space.count)
    most = min(problem.max_updates, _MOST_UPDATES)
    visits, updates, rising = LinearScanner(problem).scan_each_order(queues, most).T
    (places,) = np.nonzero((visits >= 0) & (visits < problem.max_visits))
    # Each update moves w₀ up or down by η·|x₀|. Few totals occur, so each is computed exactly.
    totals, kinds = np.unique((2 * rising - updates)[places], return_inverse=True)
    step = space.conventions.eta * abs(space.conventions.x0)
    start = space.bias_weight(problem.start)
    weights = np.array([float(start + total * step) for total in totals.tolist()])
    return ConvergedRuns(places, updates[places], weights[kinds])
