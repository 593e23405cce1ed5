"""Compares an answer with the weights of a run, at its end or step by step."""

from dataclasses import dataclass

import numpy as np

from ...exact.arrays import Bools, Floats, Ints
from ...learning.forms.notation import Notation
from ...runs.cursor import Cursor, Stride
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .answer import Answer


def agreements(answer: Answer, run: Run, weights: Floats, notation: Notation) -> Bools:
    """Compare rows of a run's weights with the answer. It needs the bias if the run has one."""
    if answer.length < weights.shape[1] and run.space.x0:
        return np.zeros(len(weights), bool)
    return answer.agrees(weights, notation)


def matches_result(answer: Answer, run: Run, notation: Notation) -> bool:
    return run.weights is not None and bool(agreements(answer, run, run.weights[None], notation)[0])


def weights_at(run: Run, steps: Ints) -> Floats:
    assert run.linear
    return run.linear.vectors(run.trace.states(np.minimum(steps, run.updates))).floats()


@dataclass(frozen=True)
class TableMatch:
    right_rows: int
    """So many of the table's first rows are right."""
    reaches_end: bool
    next_place: Cursor
    """The row after the right ones belongs to this place."""

    def next_step(self, run: Run) -> Snapshot | None:
        is_in_the_run = self.next_place.place <= self.next_place.last_place(run)
        return self.next_place.snapshot(run) if is_in_the_run else None


def match_table(answer: Answer, run: Run, notation: Notation) -> TableMatch:
    """A table may have a row for each update or for each visit, and may begin with the start."""
    count = len(answer.rows)
    found = []
    for stride in (Stride.UPDATE, Stride.VISIT):
        for first_place in (1, 0):
            steps = first_place + np.arange(count)
            if stride.counts_visits:
                steps = np.array(list(map(run.trace.updates_by, steps.tolist())))
            agree = agreements(answer, run, weights_at(run, steps), notation)
            right = count if agree.all() else int(agree.argmin())
            reaches_end = bool(steps[-1] >= run.updates)
            found.append(TableMatch(right, reaches_end, Cursor(first_place + right, stride)))
    return max(found, key=lambda each: each.right_rows)
