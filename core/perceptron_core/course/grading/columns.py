"""Checks for the columns of a table other than the weights."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.errors import InputError
from ...base.numerals import read_number, with_a_point
from ...exact.arrays import Bools, Floats
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from ...runs.trace_table import trace_columns
from ..answer import Answer
from .claims import Topic
from .facts import Facts, facts_at
from .matching import RowFor, TableMatch
from .sentences import claims_in
from .table_answer import Column

_COUNTERS = (Topic.STEP_NUMBER, Topic.UPDATES, Topic.UPDATED)
_SCORES = (Topic.SCORE, Topic.SIGNED_SCORE)
_TOPICS_BY_HEADING = (
    (r"y[i*]?(?:score|s|w?t?wt?x(?:\+b)?)", (Topic.SIGNED_SCORE,)),
    (r"(?:score|w?t?wt?x(?:\+b)?)(?:before|of.+|\d+)?|net|yin|activation|得分.*", (Topic.SCORE,)),
    (r"rows?|point|sample|i|行号?|样本点?|误分类点", (Topic.ROW, Topic.POINT)),
    (r"update|step|iter(?:ation)?|k|#|更新|迭代次数", _COUNTERS),
    (r"pass|epoch|轮", (Topic.PASS_NUMBER,)),
    (r"y|label|ŷ|output", (Topic.LABEL, Topic.OUTPUT)),
    (r"(?:α|alphas?)\d*", (Topic.ALPHAS,)),
)
"""The quantities that each heading can mean. Any other heading can mean any quantity."""
_ANSWERS_TO_A_QUESTION = {
    **dict.fromkeys(("yes", "y", "true", "✓", "是"), 1.0),
    **dict.fromkeys(("no", "n", "false", "✗", "否"), 0.0),
}


@dataclass(frozen=True)
class Misfit:
    """A column that does not agree with the run."""

    heading: str
    rows: tuple[int, ...]
    """The rows that differ, counted from 0."""
    is_score: bool


def misfits(
    columns: list[Column], run: Run, matches: list[TableMatch]
) -> tuple[TableMatch, list[Misfit]]:
    """Return how the table's rows best match the run, and the columns that still differ.

    The weights of a row are either those after its visit, or those before it.
    """
    sides = [_SideColumn(column, run) for column in columns]
    sides = [side for side in sides if side.has_numbers]
    found = []
    for match in matches if sides else []:
        steps = [_step_of(match, run, row) for row in range(len(sides[0].cells) + 1)]
        facts = [facts_at(step) if step else {} for step in steps]
        last = facts_at(Snapshot(run, run.updates))
        for shift in (0, 1) if match.row_for is not RowFor.PASS else (0,):
            rows = _Rows(
                run, steps[:-1], facts[shift:][: len(steps) - 1], [f or last for f in facts]
            )
            wrong = [misfit for side in sides if (misfit := side.misfit(rows))]
            if not wrong:
                return match, []
            found.append((match, wrong))
    return min(found, key=lambda each: sum(len(m.rows) for m in each[1]), default=(matches[0], []))


def _step_of(match: TableMatch, run: Run, row: int) -> Snapshot | None:
    """Return the step for a table row. A row for a pass stands for the last visit of that pass."""
    step = match.snapshot(run, row)
    if not step or match.row_for is not RowFor.PASS:
        return step
    visits = (match.first_place + row) * run.space.visits_per_pass
    return Snapshot.at_visit(run, min(visits, run.trace.visit_total))


@dataclass
class _Rows:
    """The true values of the run for each row of a student's table."""

    run: Run
    steps: list[Snapshot | None]
    of_visits: list[Facts]
    of_weights: list[Facts]

    def __post_init__(self) -> None:
        self._forms: dict[Topic, list[Floats]] = {}

    def forms(self, topic: Topic) -> list[Floats]:
        """Return the true values of a quantity, as one matrix for each way of writing it.

        A table row that matches no visit is filled with zeros.
        """
        if topic not in self._forms:
            facts = self.of_weights[:-1] if topic is Topic.LINE else self.of_visits
            each_row = [
                each.get(Topic.WEIGHTS if topic is Topic.LINE else topic, []) for each in facts
            ]
            fullest = max(each_row, key=len)
            self._forms[topic] = [
                np.array([row[k] if k < len(row) else 0 * form for row in each_row])
                for k, form in enumerate(fullest)
            ]
        return self._forms[topic]

    @cached_property
    def trace(self) -> dict[str, Floats]:
        """The columns of our own trace CSV, which a student may have pasted."""
        steps = np.array([step.t if step else self.run.updates for step in self.steps])
        return trace_columns(self.run.trace, steps, vectors=True)


class _SideColumn:
    """The numbers in one column, and the quantities that its heading could refer to."""

    def __init__(self, column: Column, run: Run) -> None:
        self._column = column
        self._run = run
        fitting = (each for key, each in _TOPICS_BY_HEADING if re.fullmatch(key, column.key))
        self._topics: tuple[Topic, ...] = next(fitting, tuple(Topic))
        labels = run.data.class_labels
        names = map(run.space.label_text, labels.tolist())
        self._classes = dict(zip(names, run.data.classes.numbers(labels).tolist(), strict=True))
        self.cells = [self._numbers_in(cell) for cell in column.cells]
        self.has_numbers = any(self.cells)

    def _numbers_in(self, cell: str) -> list[float]:
        """Return a cell's numbers. NaN stands for something that cannot be read."""
        number = read_number(with_a_point(cell.rstrip(").:")))
        if not np.isnan(number):
            return [number]
        if cell in self._classes:
            return [self._classes[cell]]
        if cell.casefold() in _ANSWERS_TO_A_QUESTION:
            return [_ANSWERS_TO_A_QUESTION[cell.casefold()]]
        if not re.search(r"\d", cell):
            return []
        try:
            claims = claims_in(cell, self._run)
        except InputError:
            return [np.nan]
        claims = [claim for claim in claims if claim.topic is not Topic.UPDATED]
        if any(claim.topic is Topic.LINE for claim in claims):
            self._topics = (Topic.LINE,)
        return [number for claim in claims for number in claim.value.rows[0].tolist()]

    def misfit(self, rows: _Rows) -> Misfit | None:
        fewest = np.array([bool(cell) for cell in self.cells])
        for is_wrong in self._comparisons(rows, self._topics):
            fewest = is_wrong if is_wrong.sum() < fewest.sum() else fewest
            if not fewest.any():
                return None
        are_numbers = all(len(cell) <= 1 and not np.isnan(cell).any() for cell in self.cells)
        is_score = are_numbers and set(self._topics) < set(_SCORES)
        if is_score:  # y·score under the heading “score” may be a habit or a sign error
            is_score = all(is_wrong.any() for is_wrong in self._comparisons(rows, _SCORES))
        return Misfit(self._column.heading, tuple(np.flatnonzero(fewest).tolist()), is_score)

    @cached_property
    def _table(self) -> tuple[Floats, Floats, Bools]:
        """The numbers padded with zeros, their tolerances, and which rows have any."""
        width = max(map(len, self.cells))
        numbers = np.array([cell + [0.0] * (width - len(cell)) for cell in self.cells])
        tolerance = Answer(np.nan_to_num(numbers, posinf=0, neginf=0)).tolerance
        return numbers, tolerance, np.array([bool(cell) for cell in self.cells])

    def _comparisons(self, rows: _Rows, topics: tuple[Topic, ...]) -> Iterator[Bools]:
        """For each quantity that the column could contain, yield the rows that differ from it."""
        numbers, tolerance, is_filled = self._table
        width = numbers.shape[1]

        def differs(ours: Floats) -> Bools:
            return np.asarray(is_filled & ~(abs(ours - numbers) <= tolerance).all(axis=1))

        if Topic.STEP_NUMBER in topics and len(numbers) > 1:
            yield from (
                differs(np.arange(len(numbers), dtype=float)[:, None] + first) for first in (0, 1)
            )
        for topic in topics:
            for form in rows.forms(topic):
                if form.shape[1] == width:
                    yield differs(form)
                elif width == 1:  # one entry of a vector
                    nearest = (abs(form - numbers)[is_filled] > tolerance[is_filled]).sum(axis=0)
                    yield differs(form[:, [nearest.argmin()]])
        if width > 1 and Topic.ROW in topics:  # as in 3 (1, 1)
            for row, point in zip(
                rows.forms(Topic.ROW)[:1], rows.forms(Topic.POINT)[2:], strict=False
            ):
                if point.shape[1] == width - 1:
                    yield differs(np.hstack([row, point]))
        if width == 1 and self._column.heading in rows.trace:
            yield differs(rows.trace[self._column.heading][:, None])
