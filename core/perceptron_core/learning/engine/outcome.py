"""The stopping conditions of a run, shared by the plain loop and the compiled loop."""

from collections.abc import Callable

import numpy as np

from ...base import limits
from ...base.keyword import Keyword
from ...base.language import N_
from ..forms.algorithm import Algorithm, Updates
from ..loop import would_update
from ..spaces.base import Space, State
from .problem import Problem


class Outcome(Keyword):
    """The way in which a run ended."""

    CONVERGED = N_("converged")
    """No point is misclassified, and none would cause an update."""
    LIMIT = N_("limit")
    """The run was stopped at the limit."""
    STREAK = N_("streak")
    """The run stopped after enough consecutive visits without an update, but did not converge."""
    DIVERGED = N_("diverged")


def outcome_after(
    problem: Problem,
    algorithm: Algorithm,
    updates: int,
    visits: int,
    has_streak: bool,
    state: Callable[[], State],
) -> Outcome | None:
    """Return how the run has ended, or None while it goes on. `state` is called only if needed."""
    is_at_limit = problem.is_at_limit(updates, visits)
    if not (has_streak or is_at_limit):
        return None
    has_clean_pass = has_streak and problem.streak_covers_all_rows
    is_settled = has_clean_pass or not _updates_somewhere(algorithm, problem.space, state())
    # A rule with its own update condition may leave a mistake uncorrected.
    if is_settled and (
        algorithm.updates is Updates.ON_MISTAKES or not problem.space.mistakes(state()).any()
    ):
        return Outcome.CONVERGED
    if has_streak and (is_settled or problem.settings.stop_after_correct):
        return Outcome.STREAK
    return Outcome.LIMIT if is_at_limit else None


def _updates_somewhere(algorithm: Algorithm, space: Space, w: State) -> bool:
    """Return whether the rule would update on some point, by running it."""
    rows = np.arange(space.count)
    if algorithm.updates is Updates.ON_MISTAKES:
        rows = rows[space.rows_that_call_for_update(w)]
    return any(would_update(algorithm, space, w, int(row)) for row in rows)


def has_diverged(problem: Problem, state: State) -> bool:
    """Return whether w has diverged past the weight limit. With a guarantee, it cannot."""
    w = None if problem.algorithm.guarantee else problem.space.vector(state)
    return w is not None and max(map(abs, w.numerators)) > limits.LARGEST_WEIGHT * w.denominator
