"""The question that asks which point causes the next update."""

import numpy as np

from ...base import limits
from ...base.language import N_, _, pgettext
from ...base.phrases import joined
from ...exact.arrays import Floats
from ...learning import loop
from ...learning.events import Visit
from ...learning.forms.algorithm import Updates
from ...learning.forms.words import label_text
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .question import Alternative, Marking, Question, whole_number, why_no_update

MOST_GUESSES = 200


def _suits(run: Run) -> bool:
    passes_rows_by = run.algorithm.updates is not Updates.ON_EVERY_VISIT
    return run.space.visits_single_rows and passes_rows_by and not run.problem.rule


def _answer(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return why_no_update(now.run)
    return _("It is point {row:,}, with y = {y}.").format(row=step.row, y=label_text(step))


def no_such_row(written: str) -> Marking:
    return Marking(None, _("There is no point {row}.").format(row=written))


def _mark_none(now: Snapshot) -> Marking:
    if now.upcoming:
        return Marking(False, _("There is still a point that causes an update."))
    return Marking(True, why_no_update(now.run))


def _mark_row(now: Snapshot, row: int) -> Marking:
    run = now.run
    index = run.data.index_of_row(row) if 0 < row <= limits.ROW_NUMBER else None
    if index is None:
        return no_such_row(f"{row:,}")
    looked = Visit(run.space, 0, now.t, index, now.state, now.state)
    working = _("Point {row:,} has y = {y}: {score}.").format(
        row=row, y=label_text(looked), score=run.algorithm.words.explain_visit(looked)
    )
    if now.upcoming and now.upcoming.row == row:
        return Marking(True, working)
    if not loop.would_update(run.algorithm, run.space, now.state, index):
        why = _("So it causes no update.")
    elif now.upcoming:
        why = _("But the algorithm reaches another misclassified point first.")
    else:
        why = _("But the run stops here.")
    return Marking(False, joined(working, why))


def _known(now: Snapshot) -> list[tuple[Floats, Marking]]:
    indices = np.arange(min(len(now.run.data), MOST_GUESSES))
    if now.upcoming:
        indices = np.append(now.upcoming.rows_added, indices)
    rows = now.run.data.row_numbers(indices).tolist()
    return [(np.array([row], float), _mark_row(now, row)) for row in rows]


QUESTION = Question(
    N_("The next mistake"),
    suits=_suits,
    prompt=lambda now: _("Which point causes the next update?"),
    boxes=lambda now: [pgettext("before its number", "point")],
    mark=lambda now, guess: _mark_row(now, whole_number(guess)),
    answer=_answer,
    known=_known,
    alternative=Alternative(N_("None"), _mark_none),
)
