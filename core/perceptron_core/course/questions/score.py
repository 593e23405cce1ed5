"""The question that asks for the score of a point."""

import numpy as np

from ...base.language import N_, _
from ...base.phrases import as_sentences
from ...exact.arrays import Floats
from ...exact.vector import signed_float
from ...learning.events import Visit
from ...learning.forms.notation import MOST_ENTRIES, Notation
from ...learning.forms.words import point_text, score_equation
from ...runs.snapshot import Snapshot
from ..answer import Answer
from .question import Marking, Question, first_that_fits


def _visit(now: Snapshot) -> Visit:
    return Visit(now.run.space, 0, now.t, now.next_point, now.state, now.state)


def _prompt(now: Snapshot) -> str:
    visit = _visit(now)
    assert visit.weights_before is not None
    w = Notation.of(now.run.space.conventions).text(visit.weights_before)
    sentence = _("{w}. What is the score of point {row:,}, with x = {x}?")
    return sentence.format(w=w, row=visit.row, x=point_text(visit))


def _answer(now: Snapshot) -> str:
    return as_sentences(score_equation(_visit(now), "w"))


def _known(now: Snapshot) -> list[tuple[Floats, Marking]]:
    space = now.run.space
    score = space.score(now.state, now.next_point)
    bias = space.bias_weight(now.state) * space.conventions.x0
    return [
        (np.array([signed_float(score)]), Marking(True, _answer(now))),
        (np.array([signed_float(score - bias)]), Marking(False, _("Remember to add the bias."))),
        (np.array([signed_float(-score)]), Marking(False, _("Check the sign."))),
    ]


def _otherwise(now: Snapshot) -> Marking:
    return Marking(False, _("Multiply each input by its weight, and add up the products."))


def _mark(now: Snapshot, guess: Answer) -> Marking:
    return first_that_fits(guess, _known(now), _otherwise(now))


QUESTION = Question(
    N_("The score of a point"),
    suits=lambda run: bool(
        run.linear and run.linear.dimensions <= MOST_ENTRIES and run.space.visits_single_rows
    ),
    prompt=_prompt,
    boxes=lambda now: [_("score")],
    mark=_mark,
    answer=_answer,
    known=_known,
    otherwise=_otherwise,
)
