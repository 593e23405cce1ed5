"""Fast one-vs-rest learning. Each class has its own run, and the visits are then merged."""

from collections.abc import Sequence

import numpy as np

from ....base.job import Job
from ....exact.arrays import Ints
from ....exact.vector import Vector
from ...forms import primal
from ...spaces.base import State
from ...spaces.classes import ClassesSpace
from ...spaces.linear import LinearSpace
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from .search import find_updates


def learn_class_by_class(problem: Problem, job: Job) -> Trace:
    assert isinstance(problem.space, ClassesSpace)
    parts = []
    for place, start in enumerate(problem.space.each_class(problem.start)):
        space = problem.space.against_the_rest(place)
        own_start = start if any(start.numerators) else space.zero
        parts.append(
            find_updates(problem.with_algorithm(primal.FOR_TWO_CLASSES, space, own_start), job)
        )

    # A visit is an update of the merged run if it is an update for any class.
    all_numbers = np.concatenate([part.visit_numbers(part.updates) for part in parts])
    numbers, first_seen = np.unique(all_numbers, return_index=True)
    rows = np.concatenate([part.rows for part in parts])[first_seen]
    visits = max(part.visit_count for part in parts)
    have_converged = all(part.outcome is Outcome.CONVERGED for part in parts)
    fits_the_limit = len(numbers) <= problem.max_updates
    if len(numbers) >= problem.max_updates:
        numbers = numbers[: problem.max_updates]
        rows = rows[: problem.max_updates]
        visits = int(numbers.max(initial=0))
    outcome = Outcome.CONVERGED if have_converged and fits_the_limit else Outcome.LIMIT
    merged = _Merged(problem, outcome, visits, rows, np.diff(numbers, prepend=0))
    merged.parts = parts
    return merged


class _Merged(Trace):
    parts: list[Trace]

    def prepare(self, job: Job) -> None:
        for part in self.parts:
            part.prepare(job)

    def states(self, steps: Ints) -> Sequence[State]:
        numbers = list(map(self.visit_number, steps.tolist()))
        of_each_class = []
        for part in self.parts:
            assert isinstance(part.space, LinearSpace)
            own_steps = np.array([part.updates_by(number) for number in numbers], int)
            of_each_class.append(part.space.vectors(part.states(own_steps)))
        return list(map(Vector.joined, zip(*of_each_class, strict=True)))
