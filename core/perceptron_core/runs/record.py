"""What happened in a run: its events, its states and its proof. It never changes."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ..base.job import Job
from ..exact.arrays import Floats, chunks
from ..learning.engine.learn import learn
from ..learning.engine.passes import find_cycle, pass_count
from ..learning.engine.problem import Problem
from ..learning.events import Step, Visit
from ..learning.margin.margin import Margin
from ..learning.proof import Proof
from ..learning.spaces.hypothesis import Hypothesis
from ..learning.spaces.kernel import KernelSpace
from ..learning.spaces.linear import LinearSpace


class Record:
    def __init__(self, problem: Problem, seed: int, job: Job, is_one_of_many: bool = False) -> None:
        self.problem, self.data = problem, problem.data
        self.settings, self.space, self.form = problem.settings, problem.space, problem.form
        self.trace = learn(problem.task(seed), job, is_one_of_many)
        self.outcome, self.updates = self.trace.outcome, self.trace.updates
        self.kept = self.form.result(self.trace, job) if self.form.result else None
        """The pocket, the average or the vote, where the form's answer is not its last w."""

    @property
    def margin(self) -> Margin:
        return self.problem.margin

    @cached_property
    def proof(self) -> Proof | None:
        return self.problem.proof_from(self.trace.task.start)

    @property
    def linear(self) -> LinearSpace | None:
        """The space, where there is one w and it has coordinates."""
        return self.space if isinstance(self.space, LinearSpace) and self.space.is_binary else None

    @property
    def is_straight(self) -> bool:
        """Whether the boundary is a hyperplane among the points as they are drawn."""
        return self.linear is not None and self.settings.polynomial == 1

    @property
    def name(self) -> str:
        return (
            self.problem.rule.name
            if self.problem.rule
            else self.settings.algorithm
            if self.space.is_binary
            else self.settings.multiclass
        )

    @property
    def step_name(self) -> str:
        return "η·(y − ŷ)·x" if self.space.conventions.doubles_eta else self.form.step_name

    @property
    def passes(self) -> int:
        return pass_count(self.trace)

    @cached_property
    def cycle(self) -> tuple[int, int] | None:
        """Two passes that start from the same w, which proves that the run never stops."""
        return find_cycle(self.trace)

    @property
    def bound(self) -> float | None:
        """The most updates that the form's guarantee allows."""
        return self.proof.bound if self.proof else None

    @property
    def w_f(self) -> Floats | None:
        return None if self.margin.w_f is None else self.space.shaped(self.margin.w_f)

    def __iter__(self) -> Iterator[Step]:
        for part in chunks(self.updates, 16):
            yield from self.trace.steps(np.arange(part.start, part.stop) + 1)

    def visits(self) -> Iterator[Visit]:
        """An event for every visit, right rows included."""
        return self.trace.visits()

    def result_at(self, t: int) -> Hypothesis:
        """What the form would answer if it stopped at step t."""
        if self.kept:
            return self.kept.hypothesis(t)
        return self.space.hypothesis(self.trace.state(t))

    @property
    def has_test_labels(self) -> bool:
        return bool(self.problem.test and self.problem.test.is_labelled)

    def test_errors(self, hypothesis: Hypothesis) -> float:
        test, points = self.problem.test, self.problem.test_features
        assert test and points is not None
        predicted = self.space.predictions(hypothesis, points)
        return float(np.count_nonzero(predicted != test.labels))

    @cached_property
    def cost_of_errors(self) -> int:
        """About how many multiplications it takes to count the errors of one step."""
        support = len(self.space.weight_names()) // int(self.space.points.shape[1] + 1)
        if isinstance(self.space, KernelSpace):
            support = min(len(self.data), self.updates + 1)
        support *= self.kept.voters if self.kept else 1
        return (
            (len(self.data) + len(self.problem.test or ()))
            * int(self.space.points.shape[1] + 1)
            * support
        )
