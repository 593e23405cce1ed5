"""One against the rest, at speed: each class's own run, merged by the numbers of their visits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ....base.job import Job
from ....exact.arrays import Ints
from ...spaces.base import State
from ...spaces.classes import ClassesSpace
from ..task import Task
from ..trace import Trace
from .search import find_updates


def part_of(task: Task, place: int) -> Task:
    assert task.form.parts and isinstance(task.space, ClassesSpace)
    space = task.space.against_the_rest(place)
    start = space.zero if task.start is task.space.zero else task.start[place]
    return replace(task, form=task.form.parts, space=space, start=start)


def learn_class_by_class(task: Task, job: Job) -> Trace:
    parts = [find_updates(part_of(task, place), job) for place in range(len(task.start))]
    numbers, first = np.unique(
        np.concatenate([p.visit_numbers(p.updates) for p in parts]), return_index=True
    )
    rows = np.concatenate([part.rows for part in parts])[first]
    is_cut, visits = len(numbers) > task.max_updates, max(part.visit_count for part in parts)
    if len(numbers) >= task.max_updates:
        numbers, rows = numbers[: task.max_updates], rows[: task.max_updates]
        visits = int(numbers.max(initial=0))
    is_done = not is_cut and all(part.outcome == "converged" for part in parts)
    return _Merged(
        task, "converged" if is_done else "limit", visits, rows, np.diff(numbers, prepend=0), parts
    )


class _Merged(Trace):
    def __init__(
        self, task: Task, outcome: str, visits: int, rows: Ints, gaps: Ints, parts: list[Trace]
    ) -> None:
        super().__init__(task, outcome, visits, rows, gaps)
        self._parts = parts

    def prepare(self, job: Job) -> None:
        for part in self._parts:
            part.prepare(job)

    def states(self, steps: Ints) -> Sequence[State]:
        numbers = list(map(self.visit_number, steps.tolist()))
        each = (
            part.states(np.array([part.updates_by(n) for n in numbers], int))
            for part in self._parts
        )
        return list(zip(*each, strict=True))
