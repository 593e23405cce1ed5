"""The question that asks for w after the next update, typed or dragged as an arrow."""

import math

import numpy as np

from ...base import limits
from ...base.language import N_, _
from ...base.phrases import as_sentences, joined
from ...exact.arrays import Floats
from ...exact.writing import short_text
from ...learning.events import Step
from ...learning.forms.notation import MOST_ENTRIES, Notation
from ...learning.forms.words import label_text, notation_of, point_text
from ...runs.snapshot import Snapshot
from .question import Marking, Question, first_that_fits, why_no_update

_DRAG_LEEWAY = 0.2  # of the update's length


def _before_and_added(step: Step) -> tuple[Floats, Floats]:
    assert step.weights_before is not None and step.added is not None
    return step.weights_before, step.added


def _prompt(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return why_no_update(now.run)
    w = notation_of(step).text(_before_and_added(step)[0])
    if step.row is None:
        return _("{w}. The next update uses all the mistakes. What is the new w?").format(w=w)
    sentence = _(
        "{w}. The next mistake is point {row:,}, with x = {x} and y = {y}. What is the new w?"
    )
    return sentence.format(w=w, row=step.row, x=point_text(step), y=label_text(step))


def _answer(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return why_no_update(now.run)
    assert step.weights_after is not None
    notation = notation_of(step)
    before, added = map(notation.vector, _before_and_added(step))
    after = notation.with_b(step.weights_after)
    return as_sentences(f"w + «step|{now.run.step_name}» = {before} + «step|{added}» = {after}")


def hint(now: Snapshot) -> str:
    """Return a hint that gives the terms of the update, but not the result."""
    if not (step := now.upcoming):
        return why_no_update(now.run)
    name = now.run.step_name
    eta = short_text(now.run.problem.eta)
    if step.row is None:
        sentence = _(
            "The update adds «step|{step}», with η = {eta}, over all misclassified points."
        )
        return sentence.format(step=name, eta=eta)
    sentence = _("Apply the rule with η = {eta}, y = {y} and x = {x}.")
    if "η" in name:
        sentence = _("The update adds «step|{step}», with η = {eta}, y = {y} and x = {x}.")
    elif now.run.algorithm.words.adds_the_point:
        sentence = _("The update adds «step|{step}», with y = {y} and x = {x}.")
    if now.run.problem.rule or now.run.problem.eta >= limits.NO_CAP:
        sentence = _("Apply the rule with y = {y} and x = {x}.")
    return sentence.format(step=name, eta=eta, y=label_text(step), x=point_text(step))


def _candidates(now: Snapshot, step: Step, with_bias: bool) -> list[tuple[Floats, Marking]]:
    """Return the right w and the results of common errors, in the order in which to try them.

    The old w comes first, so that it is not accepted as the new one after a small update.
    """
    before, added = _before_and_added(step)
    assert step.weights_after is not None
    found = [(step.weights_after, Marking(True, _answer(now)))]
    if (added if with_bias else added[1:]).any():
        found.insert(0, (before, Marking(False, _("That is the old w."))))
    errors = {
        _("Your update has the wrong sign."): before - added,
        _("That is only the change. Add it to the old w."): added,
        _("The bias changes too."): before + np.append(0, added[1:]),
    }
    if "η" in now.run.step_name:
        errors[_("You left out η.")] = before + added / now.run.problem.eta
    return found + [(weights, Marking(False, text)) for text, weights in errors.items()]


def _with_hint(now: Snapshot, marking: Marking) -> Marking:
    return marking if marking.is_right else Marking(False, joined(marking.text, hint(now)))


def _known(now: Snapshot) -> list[tuple[Floats, Marking]]:
    if not (step := now.upcoming):
        return []
    with_bias = bool(now.run.space.x0)
    return [
        (notation_of(step).written(weights, with_bias), _with_hint(now, marking))
        for weights, marking in _candidates(now, step, with_bias)
    ]


def _otherwise(now: Snapshot) -> Marking:
    return Marking(False, hint(now))


def mark_drag(now: Snapshot, normal: Floats) -> Marking:
    """Mark a new w that was dragged as an arrow. It has no bias, and only has to be close."""
    if not (step := now.upcoming):
        return _otherwise(now)
    before, added = _before_and_added(step)
    near = _DRAG_LEEWAY * (math.hypot(*added[1:]) or math.hypot(*before[1:]))
    for weights, marking in _candidates(now, step, with_bias=False):
        if math.hypot(*(weights[1:] - normal)) <= near:
            return _with_hint(now, marking)
    return _otherwise(now)


QUESTION = Question(
    N_("The new w"),
    suits=lambda run: bool(run.linear and run.linear.dimensions <= MOST_ENTRIES),
    prompt=_prompt,
    boxes=lambda now: Notation.of(now.run.space.conventions).names(now.run.space.weight_count - 1),
    mark=lambda now, guess: first_that_fits(guess, _known(now), _otherwise(now)),
    answer=_answer,
    known=_known,
    otherwise=_otherwise,
)
