"""The state of a run at the cursor: the event there, and the values derived from it."""

from functools import cached_property
from typing import Self

import numpy as np

from ..exact.arrays import Bools, Floats, Ints
from ..learning import loop
from ..learning.engine.outcome import Outcome
from ..learning.events import Step, Visit
from ..learning.forms.algorithm import Updates
from ..learning.spaces.base import Space, State
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.hypothesis import Hypothesis, Linear
from .run import Run
from .series import as_shares, error_series, loss_of, proof_series

_QUICK_COST = 1_200_000
_MOST_ASKED = 500  # the rule itself is tried on at most this many points in one frame
_TRAIL = 14


def errors_are_quick(run: Run) -> bool:
    """Return whether every point can be scored within one frame."""
    return run.trace.cost_of_errors <= _QUICK_COST


def count_ties(space: Space, signed_scores: Floats) -> int:
    """Count the mistakes whose score is exactly 0. The count is 0 for a multiclass run."""
    if not space.is_binary:
        return 0
    return int(np.count_nonzero(space.are_mistakes(signed_scores) & (signed_scores == 0)))


class Snapshot:
    """A run at one update or visit. Each value is computed when it is first needed."""

    def __init__(self, run: Run, t: int, visit: Visit | None = None) -> None:
        self.run = run
        self.t = t
        self.visit = visit or self._update(t)
        """The current event. When stepping visit by visit, it need not be an update."""
        self.step = self.visit if isinstance(self.visit, Step) else None
        self.counts_visits = False
        self.state_before: State = self.visit.before if self.visit else run.problem.start
        self.state: State = self.visit.after if self.visit else run.problem.start

    @classmethod
    def at_visit(cls, run: Run, number: int) -> Self:
        visit = next(run.trace.visits(number - 1)) if number else None
        snapshot = cls(run, visit.t if visit else 0, visit)
        snapshot.counts_visits = True
        return snapshot

    def _update(self, t: int) -> Step | None:
        return next(self.run.trace.steps(np.array([t]))) if 0 < t <= self.run.updates else None

    # Position in the run.

    @cached_property
    def previous(self) -> "Snapshot":
        """Snapshot just before this update."""
        return Snapshot(self.run, self.t - 1) if self.step else self

    @cached_property
    def upcoming(self) -> Step | None:
        return self._update(self.t + 1)

    @property
    def next_point(self) -> int:
        """The index of the point of the next update, or else of the first point that is visited."""
        index = self.upcoming.index if self.upcoming else None
        return self.run.problem.first_index if index is None else index

    @property
    def visits_made(self) -> int:
        return self.visit.number if self.visit else 0

    @property
    def is_at_end(self) -> bool:
        """Whether the run ends here. Counting visits, the run includes the pass with no update."""
        if self.counts_visits:
            return self.visits_made == self.run.trace.visit_total
        return self.t == self.run.updates

    @property
    def is_finished(self) -> bool:
        """Whether to show the run's result here instead of its last update.

        A user who has asked for a certain number of updates or passes wants to see the last one.
        """
        run = self.run
        has_own_limit = run.settings.max_updates is not None or run.settings.max_passes
        has_own_end = run.outcome is Outcome.CONVERGED or not has_own_limit
        return bool(self.visit) and self.is_at_end and has_own_end

    # The weights.

    @cached_property
    def before(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state_before)

    @cached_property
    def after(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state)

    def part_way(self, share: float) -> Linear | None:
        """Return the boundary part of the way from w_{t−1} to w_t, or None for a kernel."""
        if not (isinstance(self.before, Linear) and isinstance(self.after, Linear)):
            return None
        return self.before.toward(self.after, share)

    @cached_property
    def trail(self) -> list[Linear]:
        """The most recent earlier boundaries, oldest first."""
        linear = self.run.linear
        if not (linear and self.t and self.run.is_straight):
            return []
        states = self.run.trace.states(np.arange(max(0, self.t - _TRAIL), self.t))
        return [linear.hypothesis_of(w) for w in linear.vectors(states)]

    def alpha_of(self, rows: Ints) -> Floats | None:
        """Return the α of these points, if the algorithm keeps α."""
        return self.state.alphas(rows) if isinstance(self.state, Expansion) else None

    # Highlighted points.

    @cached_property
    def chosen(self) -> Ints:
        """Indices of the points that the update added, or of the point that was visited."""
        if self.step:
            return self.step.rows_added
        index = self.visit.index if self.visit else None
        return np.array([] if index is None else [index], int)

    @property
    def signed_point(self) -> Floats | None:
        """The product y·x for the point of the update, including x₀."""
        step = self.step
        return step.label * step.x if step and step.label and step.x is not None else None

    @cached_property
    def _scores(self) -> Floats | None:
        is_quick = errors_are_quick(self.run)
        return self.run.space.signed_scores([self.state])[0] if is_quick else None

    @cached_property
    def mistakes(self) -> Bools | None:
        """Mask of the misclassified points. None if there are too many to score in one frame."""
        return None if self._scores is None else self.run.space.are_mistakes(self._scores)

    def mistakes_part_way(self, share: float) -> Bools | None:
        """Return the mistakes of the boundary at this fraction of the way through the update."""
        if share == 1:
            return self.mistakes
        old, new = self.previous._scores, self._scores
        if old is None or new is None or not (share and self.run.space.is_binary):
            return self.previous.mistakes
        return self.run.space.are_mistakes(old + share * (new - old))

    @property
    def ties(self) -> int:
        """Number of mistakes whose score is exactly 0."""
        return 0 if self._scores is None else count_ties(self.run.space, self._scores)

    @cached_property
    def unsettled(self) -> Bools | None:
        """Mask of correctly classified points that would cause an update, as inside a margin."""
        algorithm = self.run.algorithm
        space = self.run.space
        if self.mistakes is None or algorithm.updates is not Updates.ON_MISTAKES:
            return None
        if space.updates_only_on_mistakes:
            return None
        found = space.rows_that_call_for_update(self.state) & ~self.mistakes
        if space.conventions.margin and not algorithm.guarantee:
            # Such a rule may leave w unchanged, even for a point inside the margin.
            for row in np.flatnonzero(found)[:_MOST_ASKED].tolist():
                found[row] = loop.would_update(algorithm, space, self.state, row)
        return found

    # The pocket, the average or the vote.

    @property
    def visits_counted(self) -> int | None:
        """Number of visits on which the result so far is based. None means up to this update."""
        return self.visits_made if self.counts_visits else None

    @cached_property
    def kept(self) -> Hypothesis | None:
        return self.run.kept.hypothesis(self.t, self.visits_counted) if self.run.kept else None

    @cached_property
    def kept_mistakes(self) -> Bools | None:
        """Mask of the points that the pocket or the averaged weights misclassify."""
        if not (isinstance(self.kept, Linear) and errors_are_quick(self.run)):
            return None
        return self.run.space.mistakes(self.kept.vector)

    @property
    def kept_errors(self) -> int | None:
        if not (self.run.kept and self.kept and errors_are_quick(self.run)):
            return None
        if not self.counts_visits:
            return int(self.run.kept.errors(np.array([self.t]))[0])
        space = self.run.space
        scores = self.kept.scores(space.features)
        return int(np.count_nonzero(space.conventions.is_mistake(scores, space.labels)))

    # The numbers of the plots.

    @property
    def loss(self) -> float | None:
        return None if self._scores is None else float(loss_of(self.run.trace, self._scores))

    @cached_property
    def values(self) -> dict[str, float]:
        """Values of the proof's series at this step."""
        series = proof_series(self.run.trace, np.array([self.t]), [self.state])
        return {name: float(values[0]) for name, values in series.items()}

    @cached_property
    def error_values(self) -> dict[str, float]:
        """The loss and the error rates. Empty if computing them would delay the frame."""
        if not errors_are_quick(self.run):
            return {}
        trace = self.run.trace
        series = as_shares(trace, error_series(trace, np.array([self.t]), [self.state]))
        return {name: float(values[0]) for name, values in series.items()}
