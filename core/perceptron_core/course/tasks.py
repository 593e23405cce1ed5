"""Tasks that a page can set. The app detects when a task has been completed."""

from collections.abc import Callable
from dataclasses import dataclass

from ..base import parsers
from ..base.keyword import Keyword
from ..base.language import N_, _
from ..exact.writing import short_text
from ..learning.engine.outcome import Outcome
from ..runs.snapshot import Snapshot


class Goal(Keyword):
    """The condition that completes a task."""

    NO_MISTAKE = "no mistake"
    FEW_MISTAKES = "few mistakes"
    LOSS_BELOW = "loss below"
    BOUND_ABOVE = "bound above"
    BOUND_BELOW = "bound below"
    MORE_UPDATES = "more updates"
    FEWER_UPDATES = "fewer updates"
    NOT_SEPARABLE = "not separable"


@dataclass(frozen=True)
class _Test:
    words: str
    """The instruction. It has the field `number` if the goal takes one."""
    is_passed: Callable[[Snapshot, float], bool]


def _has_no_mistake(now: Snapshot, number: float) -> bool:
    return now.mistakes is not None and not now.mistakes.any()


def _has_few_mistakes(now: Snapshot, number: float) -> bool:
    return now.mistakes is not None and int(now.mistakes.sum()) <= number


def _has_a_loss_below(now: Snapshot, number: float) -> bool:
    """Test the loss. w = 0 does not count: its loss is 0, but it has no decision boundary."""
    return now.loss is not None and now.loss < number and bool(now.after.slope)


def _has_a_bound_above(now: Snapshot, number: float) -> bool:
    return now.run.bound is not None and now.run.bound > number


def _has_a_bound_below(now: Snapshot, number: float) -> bool:
    return now.run.bound is not None and now.run.bound < number


def _takes_more(now: Snapshot, number: float) -> bool:
    return now.run.outcome is Outcome.CONVERGED and now.run.updates > number


def _takes_fewer(now: Snapshot, number: float) -> bool:
    return now.run.outcome is Outcome.CONVERGED and now.run.updates < number


def _is_not_separable(now: Snapshot, number: float) -> bool:
    return now.run.margin.separable is False


_TESTS = {
    Goal.NO_MISTAKE: _Test(N_("Classify every point correctly."), _has_no_mistake),
    Goal.FEW_MISTAKES: _Test(N_("Reduce the number of mistakes to {number}."), _has_few_mistakes),
    Goal.LOSS_BELOW: _Test(N_("Bring the loss below {number}."), _has_a_loss_below),
    Goal.BOUND_ABOVE: _Test(N_("Raise the bound above {number}."), _has_a_bound_above),
    Goal.BOUND_BELOW: _Test(N_("Bring the bound below {number}."), _has_a_bound_below),
    Goal.MORE_UPDATES: _Test(N_("Make it converge after more than {number} updates."), _takes_more),
    Goal.FEWER_UPDATES: _Test(N_("Make it converge in fewer than {number} updates."), _takes_fewer),
    Goal.NOT_SEPARABLE: _Test(
        N_("Change the points so that they are not linearly separable."), _is_not_separable
    ),
}


def goal_words(goal: Goal, number: str = "…") -> str:
    return _(_TESTS[goal].words).format(number=number)


def takes_a_number(goal: Goal) -> bool:
    return "{number}" in _TESTS[goal].words


@dataclass(frozen=True)
class Task:
    """A goal for the reader, with its target number if it needs one."""

    goal: Goal
    number: float = 0.0

    def __post_init__(self) -> None:
        parsers.named(_("The task's number"), parsers.not_negative, self.number)

    @property
    def words(self) -> str:
        return goal_words(self.goal, short_text(self.number))

    def is_done(self, now: Snapshot) -> bool:
        return _TESTS[self.goal].is_passed(now, self.number)
