"""Asks for w after the next update. It can be typed, or dragged as an arrow."""

import math
from collections.abc import Callable

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import N_, _
from ...base.phrases import as_sentences, joined
from ...exact.arrays import Floats
from ...exact.rounding import significant
from ...exact.writing import number_text, short_text, vector_text
from ...learning.events import Step
from ...learning.forms.notation import MOST_ENTRIES
from ...learning.forms.words import label_text, notation_of, point_text
from ...runs.snapshot import Snapshot
from .question import Marking, Question, why_no_update

_DRAG_LEEWAY = 0.2  # of the update's length
_DIGITS = 10  # a difference of typed numbers has noise beyond these


def _before_and_added(step: Step) -> tuple[Floats, Floats]:
    assert step.weights_before is not None and step.added is not None
    return step.weights_before, step.added


def _prompt(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return why_no_update(now.run)
    w = notation_of(step).text(_before_and_added(step)[0])
    if step.row is None:
        return _("{w}. The next step adds all its mistakes. What is the new w?").format(w=w)
    sentence = _("{w}. Next is row {row:,}: x = {x}, y = {y}. What is the new w?")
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
    """Give the terms of the update, and not their sum."""
    if not (step := now.upcoming):
        return why_no_update(now.run)
    name = now.run.step_name
    eta = short_text(now.run.problem.eta)
    if step.row is None:
        sentence = _("The update adds «step|{step}», with η = {eta}, over all mistakes.")
        return sentence.format(step=name, eta=eta)
    sentence = _("Apply the rule with η = {eta}, y = {y} and x = {x}.")
    if "η" in name:
        sentence = _("The update adds «step|{step}», with η = {eta}, y = {y} and x = {x}.")
    elif now.run.form.words.adds_the_point:
        sentence = _("The update adds «step|{step}», with y = {y} and x = {x}.")
    if now.run.problem.rule or now.run.problem.eta >= limits.NO_CAP:
        sentence = _("Apply the rule with y = {y} and x = {x}.")
    return sentence.format(step=name, eta=eta, y=label_text(step), x=point_text(step))


def candidates(now: Snapshot, step: Step, with_bias: bool) -> list[tuple[Floats, Marking]]:
    """Return the right w and those that the usual slips lead to, in the order to try them.

    The old w comes first, so that it cannot pass for the new one after a small step.
    """
    before, added = _before_and_added(step)
    assert step.weights_after is not None
    found = [(step.weights_after, Marking(True, _answer(now)))]
    if (added if with_bias else added[1:]).any():
        found.insert(0, (before, Marking(False, _("That is w as it was."))))
    slips = {
        _("You took the step with the wrong sign."): before - added,
        _("That is the step alone: add it to w."): added,
        _("The bias moves too."): before + np.append(0, added[1:]),
    }
    if "η" in now.run.step_name:
        slips[_("You left out η.")] = before + added / now.run.problem.eta
    return found + [(weights, Marking(False, text)) for text, weights in slips.items()]


def _marked(now: Snapshot, step: Step, matches: Callable[[Floats], bool], added: Floats) -> Marking:
    """Mark a guess that adds `added` to w, with its bias or without."""
    with_bias = len(added) == len(_before_and_added(step)[0])
    markings = (
        marking for weights, marking in candidates(now, step, with_bias) if matches(weights)
    )
    marking = next(markings, Marking(False, ""))
    if marking.is_right:
        return marking
    text = vector_text(significant(added, _DIGITS), MOST_ENTRIES, number_text)
    return wrong_weights(now, marking, text)


def wrong_weights(now: Snapshot, slip: Marking, added: str) -> Marking:
    """Name the slip, if one is known, say what the guess added to w, and give a hint."""
    sentences = [slip.text, _("You added {added}.").format(added=added), hint(now)]
    return Marking(False, joined(*sentences))


def _mark(now: Snapshot, guess: str) -> Marking:
    from ..grading.typed_weights import final_weights  # the first screen needs no grader

    if not (step := now.upcoming):
        return Marking(False, why_no_update(now.run))
    notation = notation_of(step)
    before = _before_and_added(step)[0]
    count = len(before)
    answer = final_weights(guess).in_order(count, notation)
    if answer.length not in (count, count - 1):
        sentence = _("Give {count:,} numbers, or {fewer:,} without the bias.")
        if not notation.x0:
            sentence = _("Give one number for each feature: {fewer:,} in all.")
        raise InputError(sentence.format(count=count, fewer=count - 1))
    added = answer.rows[0] - answer.written(before[None], notation)[0]

    def matches(weights: Floats) -> bool:
        return bool(answer.agrees(answer.written(weights[None], notation))[0])

    return _marked(now, step, matches, added)


def mark_drag(now: Snapshot, normal: Floats) -> Marking:
    """Mark the new w as a dragged arrow. That has no bias, and need only be near."""
    if not (step := now.upcoming):
        return Marking(False, why_no_update(now.run))
    before, added = _before_and_added(step)
    near = _DRAG_LEEWAY * (math.hypot(*added[1:]) or math.hypot(*before[1:]))
    return _marked(now, step, lambda w: math.hypot(*(w[1:] - normal)) <= near, normal - before[1:])


QUESTION = Question(
    N_("The new w"),
    lambda run: bool(run.linear and run.linear.dimensions <= MOST_ENTRIES),
    _prompt,
    _mark,
    _answer,
)
