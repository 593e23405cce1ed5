"""Precomputed feedback for every guess, because the web player cannot run the algorithm."""

import math

from perceptron_core.course.answer import LEEWAY
from perceptron_core.course.questions import next_row, update_count
from perceptron_core.course.questions.boxes import unreadable_text
from perceptron_core.course.questions.question import Marking, not_whole_text
from perceptron_core.course.questions.table import QUESTIONS
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.snapshot import Snapshot

from ..typesetter import Typesetter

_BLANK = "BLANK"
"""The placeholder that the player replaces with the reader's guess."""


def _ranges(kind: Asked, now: Snapshot) -> list[tuple[float, Marking]]:
    """Return the feedback for integer guesses, as pairs of an upper limit and a reply.

    A guess gets the reply of the first limit that it does not exceed.
    """
    run = now.run
    if kind is Asked.ROW:
        is_complete = len(run.data) <= next_row.MOST_GUESSES
        last = 0 if is_complete else run.data.row_number(len(run.data) - 1)
        unknown = next_row.no_such_row(_BLANK)
        return [(0, unknown), (last, Marking(False, "")), (math.inf, unknown)]
    if kind is Asked.UPDATES:
        ends = (run.updates - 1, math.inf if run.bound is None else run.bound, math.inf)
        return [(end, update_count.wrong_number(run, end, _BLANK)) for end in ends]
    return []


def markings(kind: Asked, now: Snapshot, setter: Typesetter) -> object:
    question = QUESTIONS[kind]
    names = question.boxes(now)
    alternative = question.alternative

    def reply(marking: Marking) -> dict[str, object]:
        return {"isRight": marking.is_right, "says": setter.rich(marking.in_full)}

    return {
        "names": names,
        "labels": [setter.rich(name if kind is Asked.ROW else f"{name} =") for name in names],
        "known": [{"numbers": each.tolist(), **reply(said)} for each, said in question.known(now)],
        "ranges": [{"end": min(end, 1e300), **reply(said)} for end, said in _ranges(kind, now)],
        "otherwise": reply(question.otherwise(now)),
        "unreadable": reply(Marking(None, unreadable_text(len(names)))),
        "notWhole": reply(Marking(None, not_whole_text())),
        "alternative": alternative and {"title": alternative.title, **reply(alternative.mark(now))},
        "leeway": LEEWAY,
    }
