"""Asks which row makes the next update."""

import numpy as np

from ...base import limits, parsers
from ...base.errors import InputError
from ...base.language import N_, _, pgettext
from ...base.phrases import joined
from ...learning import loop
from ...learning.events import Visit
from ...learning.forms.form import Updates
from ...learning.forms.words import label_text
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .question import Marking, Question, why_no_update

MOST_GUESSES = 200


def names_of_a_row() -> list[str]:
    """Return the words that may stand beside the number, in English and in the user's language."""
    return [
        "row",
        *pgettext("all words that may be typed beside its number", "row").lower().split(),
    ]


def _words_for_none() -> list[str]:
    return ["none", "no", "0", "-", _("none").lower()]


def _suits(run: Run) -> bool:
    passes_rows_by = run.form.updates is not Updates.ON_EVERY_VISIT
    return run.space.visits_single_rows and passes_rows_by and not run.problem.rule


def _answer(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return why_no_update(now.run)
    return _("It is row {row:,}, with y = {y}.").format(row=step.row, y=label_text(step))


def no_such_row(written: str) -> str:
    return _("There is no row {row}.").format(row=written)


def _mark(now: Snapshot, guess: str) -> Marking:
    run = now.run
    if guess.strip().lower() in _words_for_none():
        if now.upcoming:
            return Marking(False, _("Some row still calls for an update."))
        return Marking(True, why_no_update(run))

    number = guess.lower()
    for name in names_of_a_row():
        number = number.replace(name, "")
    row = parsers.named(_("The row"), parsers.whole(1, limits.ROW_NUMBER), number)
    index = run.data.index_of_row(row)
    if index is None:
        raise InputError(no_such_row(f"{row:,}"))
    looked = Visit(run.space, 0, now.t, index, now.state, now.state)
    working = _("Row {row:,} has y = {y}: {score}.").format(
        row=row, y=label_text(looked), score=run.form.words.explain_visit(looked)
    )
    if now.upcoming and now.upcoming.row == row:
        return Marking(True, working)
    if loop.visit(run.form, run.space, now.state, index) is None:
        why = _("So it makes no update.")
    elif now.upcoming:
        why = _("But the order reaches another first.")
    else:
        why = _("But the run stops here.")
    return Marking(False, joined(working, why))


def _guesses(now: Snapshot) -> list[str]:
    rows = np.arange(min(len(now.run.data), MOST_GUESSES))
    if now.upcoming:
        rows = np.append(now.upcoming.rows_added, rows)
    return [*map(str, now.run.data.row_numbers(rows).tolist()), *_words_for_none()]


QUESTION = Question(
    N_("The next mistake"),
    _suits,
    lambda now: _("Which row makes the next update?"),
    _mark,
    _answer,
    _guesses,
)
