"""A run at the cursor: the event of step t, and what follows from it."""

from functools import cached_property
from typing import Self

import numpy as np

from ..exact.arrays import Bools, Floats, Ints
from ..learning.events import Step, Visit
from ..learning.spaces.hypothesis import Hypothesis, Linear
from .run import Run
from .series import as_shares, error_series, loss_of, proof_series

_QUICK_COST = 1_200_000
_TRAIL = 14


def errors_are_quick(run: Run) -> bool:
    """Whether every point can be scored within one frame."""
    return run.cost_of_errors <= _QUICK_COST


class Snapshot:
    """Each part is worked out when a view first asks for it."""

    def __init__(self, run: Run, t: int, visit: Visit | None = None) -> None:
        self.run, self.t = run, t
        self.visit = visit or (next(run.trace.steps(np.array([t]))) if t else None)
        """The event on show. Stepping visit by visit, it need not be an update."""
        self.step = self.visit if isinstance(self.visit, Step) else None
        self.by_visit = visit is not None
        start = run.trace.task.start
        self.state_before = self.visit.before if self.visit else start
        self.state = self.visit.after if self.visit else start

    @classmethod
    def at_visit(cls, run: Run, number: int) -> Self:
        visit = next(run.trace.visits(number - 1)) if number else None
        return cls(run, visit.t if visit else 0, visit)

    @cached_property
    def previous(self) -> "Snapshot":
        """The run just before this update."""
        return Snapshot(self.run, self.t - 1) if self.step else self

    @cached_property
    def upcoming(self) -> Step | None:
        has_one = self.t < self.run.updates
        return next(self.run.trace.steps(np.array([self.t + 1]))) if has_one else None

    @property
    def visits_made(self) -> int:
        return self.visit.number if self.visit else 0

    @property
    def is_at_end(self) -> bool:
        """Counting visits, the last pass with no update is part of the run."""
        if self.by_visit:
            return self.visits_made == self.run.trace.visit_total
        return self.t == self.run.updates

    @cached_property
    def before(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state_before)

    @cached_property
    def after(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state)

    @property
    def signed_point(self) -> Floats | None:
        """y·x of the updated row, with x₀."""
        step = self.step
        return step.label * step.x if step and step.label and step.x is not None else None

    @cached_property
    def kept(self) -> Hypothesis | None:
        """The pocket, the average or the vote so far."""
        return self.run.result_at(self.t) if self.run.kept else None

    @cached_property
    def _scores(self) -> Floats | None:
        is_quick = errors_are_quick(self.run)
        return self.run.space.signed_scores([self.state])[0] if is_quick else None

    @cached_property
    def mistakes(self) -> Bools | None:
        """None where there are too many points to score in one frame."""
        return None if self._scores is None else self.run.space.are_mistakes(self._scores)

    @cached_property
    def mistakes_before(self) -> Bools | None:
        return self.run.space.mistakes(self.state_before) if errors_are_quick(self.run) else None

    @cached_property
    def kept_mistakes(self) -> Bools | None:
        """Those of the pocket or the average."""
        if not (isinstance(self.kept, Linear) and errors_are_quick(self.run)):
            return None
        return self.run.space.mistakes(self.kept.vector)

    @property
    def loss(self) -> float | None:
        return None if self._scores is None else float(loss_of(self.run, self._scores))

    @cached_property
    def chosen(self) -> Ints:
        """The points that the update added, or the row that was looked at."""
        if self.step:
            return self.step.rows_added
        index = self.visit.index if self.visit else None
        return np.array([] if index is None else [index], int)

    def alpha_of(self, rows: Ints) -> Floats | None:
        """None unless the form keeps α."""
        if (found := self.run.space.alpha(self.state)) is None:
            return None
        support, alpha = found
        places = support.searchsorted(rows)
        return np.where(np.append(support, -1)[places] == rows, np.append(alpha, 0)[places], 0.0)

    @cached_property
    def values(self) -> dict[str, float]:
        """The proof's series at this step."""
        series = proof_series(self.run, np.array([self.t]), [self.state])
        return {name: float(values[0]) for name, values in series.items()}

    @cached_property
    def error_values(self) -> dict[str, float]:
        """The loss and the error rates at this step; none where they would hold up the frame."""
        if not errors_are_quick(self.run):
            return {}
        series = as_shares(self.run, error_series(self.run, np.array([self.t]), [self.state]))
        return {name: float(values[0]) for name, values in series.items()}

    @cached_property
    def trail(self) -> list[Linear]:
        """The latest earlier lines, oldest first."""
        linear = self.run.linear
        if not (linear and self.t and self.run.is_straight):
            return []
        states = self.run.trace.states(np.arange(max(0, self.t - _TRAIL), self.t))
        return [linear.hypothesis_of(w) for w in linear.vectors(states)]

    def part_way(self, share: float) -> Linear | None:
        """The line on its way from w_{t−1} to w_t; None for a kernel."""
        if not (isinstance(self.before, Linear) and isinstance(self.after, Linear)):
            return None
        return self.before.toward(self.after, share)
