"""A run at one step. Each part is worked out when a view first asks for it."""

from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..hypothesis import Hypothesis, Linear
from ..run import Run, Step
from ..series import as_shares, error_series, proof_series

_QUICK_COST = 1_000_000
_TRAIL = 14


def errors_are_quick(run: Run) -> bool:
    """Whether every point can be scored within one frame."""
    return run.cost_of_errors <= _QUICK_COST


class Moment:
    """w_t, and the update that led to it from w_{t−1}."""

    def __init__(self, run: Run, t: int) -> None:
        self.run, self.t = run, t
        self.state_before, self.state = run.trace.states(np.array([max(0, t - 1), t]))

    @cached_property
    def step(self) -> Step | None:
        if not self.t:
            return None
        return self.run.steps_between(
            np.array([self.t]), self.state_before[None], self.state[None]
        )[0]

    @cached_property
    def before(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state_before)

    @cached_property
    def after(self) -> Hypothesis:
        return self.run.space.hypothesis(self.state)

    @cached_property
    def added(self) -> Floats | None:
        """η·y·x, or a batch's sum of them."""
        linear = self.run.linear
        return linear.added(self.state - self.state_before) if linear and self.t else None

    @property
    def signed_point(self) -> Floats | None:
        """y·x of the updated row, with x₀."""
        step = self.step
        if not step or step.point is None or not step.label:
            return None
        signed: Floats = step.label * np.append(self.run.settings.x0, step.point)
        return signed

    @cached_property
    def companion(self) -> Hypothesis | None:
        return self.run.result_at(self.t) if self.run.companion else None

    @cached_property
    def _scores(self) -> Floats | None:
        return self.run.space.scores(self.state[None])[0] if errors_are_quick(self.run) else None

    @cached_property
    def mistakes(self) -> Bools | None:
        """None where there are too many points to score in one frame."""
        return None if self._scores is None else self.run.space.are_mistakes(self._scores)

    @cached_property
    def mistakes_before(self) -> Bools | None:
        return self.run.space.mistakes(self.state_before) if errors_are_quick(self.run) else None

    @property
    def loss(self) -> float | None:
        if self._scores is None:
            return None
        return float(self.run.space.in_user_units(-np.minimum(self._scores, 0).sum()))

    @cached_property
    def chosen(self) -> Ints:
        """The points that the update added."""
        if self.t and self.run.trace.rows is not None:
            return self.run.trace.rows[self.t - 1 : self.t]
        if self.t and self.mistakes_before is not None:
            return np.flatnonzero(self.mistakes_before)
        return np.empty(0, int)

    @cached_property
    def alpha(self) -> Floats | None:
        return self.run.alpha_at(self.t)

    @cached_property
    def values(self) -> dict[str, float]:
        """The proof's series at this step."""
        series = proof_series(self.run, np.array([self.t]), self.state[None])
        return {name: float(values[0]) for name, values in series.items()}

    @cached_property
    def error_values(self) -> dict[str, float]:
        """The loss and the error rates at this step; none where they would hold up the frame."""
        if not errors_are_quick(self.run):
            return {}
        series = as_shares(self.run, error_series(self.run, np.array([self.t]), self.state[None]))
        return {name: float(values[0]) for name, values in series.items()}

    @cached_property
    def trail(self) -> list[Linear]:
        """The latest earlier lines, oldest first."""
        linear = self.run.linear
        if not (linear and self.t):
            return []
        states = self.run.trace.states(np.arange(max(0, self.t - _TRAIL), self.t))
        return [Linear(weights, linear.x0) for weights in linear.weights(states)]

    def part_way(self, share: float) -> Linear | None:
        """The line on its way from w_{t−1} to w_t; None for a kernel."""
        if not (isinstance(self.before, Linear) and isinstance(self.after, Linear)):
            return None
        return Linear(blend(self.before.weights, self.after.weights, share), self.after.x0)


def blend(start: Floats, end: Floats, share: float) -> Floats:
    return end if share >= 1 else start + (end - start) * share
