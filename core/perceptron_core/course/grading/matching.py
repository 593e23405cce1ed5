"""Comparison of an answer with a run, at its end or step by step."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ...base.keyword import Keyword
from ...exact.arrays import Floats, Ints
from ...learning.forms.notation import Notation
from ...learning.spaces.base import as_expansion
from ...learning.spaces.linear import LinearSpace
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from ..answer import Answer, Kind


def has_weights(run: Run) -> bool:
    """Return whether the run has explicit weights. With a kernel, w has no coordinates."""
    return isinstance(run.space, LinearSpace)


def class_count(run: Run) -> int:
    """Count the weight vectors that the run learns."""
    return 1 if run.space.is_binary else len(run.data.class_labels)


def _as_written(answer: Answer, run: Run, weights: Floats, notation: Notation) -> Floats | None:
    """Convert our weights to the answer's notation. The answer needs a bias if the run has one."""
    classes = class_count(run)
    missing = run.space.weight_count - answer.length
    if missing not in ((0,) if run.space.x0 else (0, classes)):
        return None
    return answer.written(weights.reshape(len(weights), -1), notation, classes)


def weights_at(run: Run, steps: Ints) -> Floats:
    assert isinstance(run.space, LinearSpace)
    return run.space.vectors(run.trace.states(np.minimum(steps, run.updates))).floats()


def written_at(answer: Answer, run: Run, steps: Ints, notation: Notation) -> Floats | None:
    """Return what the answer should say at these steps, if it can be compared with the run."""
    if answer.kind is Kind.WEIGHTS:
        if not has_weights(run):
            return None
        return _as_written(answer, run, weights_at(run, steps), notation)
    count = len(run.data)
    if run.alpha is None or answer.length not in (count, count + 1):
        return None
    states = map(as_expansion, run.trace.states(np.minimum(steps, run.updates)))
    rows = [[*state.alphas(np.arange(count)), float(state.b)] for state in states]
    return np.array(rows)[:, : answer.length]


def written_result(answer: Answer, run: Run, notation: Notation) -> Floats | None:
    if answer.kind is Kind.ALPHAS:
        return written_at(answer, run, np.array([run.updates]), notation)
    return None if run.weights is None else _as_written(answer, run, run.weights[None], notation)


def matches_result(answer: Answer, run: Run, notation: Notation) -> bool:
    ours = written_result(answer, run, notation)
    return ours is not None and bool(answer.agrees(ours)[0])


class RowFor(Keyword):
    """What each row of a table stands for."""

    UPDATE = "update"
    VISIT = "visit"
    PASS = "pass"


@dataclass(frozen=True)
class TableMatch:
    """The result of aligning a student's table with a run in one way."""

    right_rows: int
    """Number of rows at the top of the table that are right."""
    reaches_end: bool
    row_for: RowFor
    first_place: int
    """0 if the table begins with the initial weights, and otherwise 1."""

    def snapshot(self, run: Run, row: int) -> Snapshot | None:
        """Return the step whose weights belong in this row, counted from 0, if the run has it."""
        place = self.first_place + row
        if self.row_for is RowFor.UPDATE:
            return Snapshot(run, place) if 0 <= place <= run.updates else None
        if self.row_for is RowFor.PASS:
            t = run.trace.updates_by(place * run.space.visits_per_pass)
            return Snapshot(run, t) if place <= run.passes else None
        return Snapshot.at_visit(run, place) if 0 <= place <= run.trace.visit_total else None

    def next_step(self, run: Run) -> Snapshot | None:
        return self.snapshot(run, self.right_rows)


def _steps(run: Run, row_for: RowFor, places: Ints) -> Ints:
    if row_for is RowFor.UPDATE:
        return places
    visits = places * (run.space.visits_per_pass if row_for is RowFor.PASS else 1)
    return np.array(list(map(run.trace.updates_by, visits.tolist())))


def table_matches(answer: Answer, run: Run, notation: Notation) -> list[TableMatch]:
    """Return the alignments of the table with the run that match the most rows."""
    found = list(_each_layout(answer, run, notation))
    best = max(
        (each.right_rows, each.right_rows == len(answer.rows) and each.reaches_end)
        for each in found
    )
    return [each for each in found if each.right_rows == best[0] and each.reaches_end >= best[1]]


def _each_layout(answer: Answer, run: Run, notation: Notation) -> Iterator[TableMatch]:
    count = len(answer.rows)
    for row_for in RowFor:
        for first_place in (1, 0):
            steps = _steps(run, row_for, first_place + np.arange(count))
            ours = written_at(answer, run, steps, notation)
            agree = np.zeros(count, bool) if ours is None else answer.agrees(ours)
            right = count if agree.all() else int(agree.argmin())
            yield TableMatch(right, bool(steps[-1] >= run.updates), row_for, first_place)
