"""Predict, then reveal: what to ask about a run's future, and what to say to a guess."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import cast

import numpy as np

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.text import counted
from ..exact.arrays import Floats
from ..exact.rounding import significant
from ..exact.writing import short_text
from ..learning.events import Step, Visit
from ..learning.forms.words import label_text, point_text, vector, weights_text, with_bias_placed
from ..learning.spaces.conventions import Conventions
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .verdict import verdict

_DRAG_LEEWAY = 0.2  # of the update's length
_MOST_GUESSES = 200
_MOST_WEIGHTS = 5  # as many as a vector is written with
_NONE = ("none", "no", "0", "-")


@dataclass(frozen=True)
class Marking:
    is_right: bool
    text: str
    """Why, with the numbers but not the answer to a wrong guess, in the marks of `base.marks`."""

    @property
    def in_full(self) -> str:
        return f"{'«good|Right.»' if self.is_right else '«bad|Not quite.»'} {self.text}"


@dataclass(frozen=True)
class Question:
    title: str
    suits: Callable[[Run], bool]
    prompt: Callable[[Snapshot], str]
    mark: Callable[[Snapshot, str], Marking]
    answer: Callable[[Snapshot], str]
    guesses: Callable[[Snapshot], list[str]]
    """The right one and the likely wrong ones, for a page that has no engine to mark them."""


def _no_update(run: Run) -> str:
    if run.outcome == "converged":
        return "No mistake is left, so no update follows."
    return "The run stops here, so no update follows."


# The next mistake.


def _next_mistake(now: Snapshot) -> str:
    step = now.upcoming
    return f"It is row {step.row:,}, with y = {label_text(step)}." if step else _no_update(now.run)


def _mark_mistake(now: Snapshot, guess: str) -> Marking:
    run, step, space = now.run, now.upcoming, now.run.space
    if guess.strip().lower() in _NONE:
        return Marking(
            step is None, "Some row still calls for an update." if step else _no_update(run)
        )
    number = guess.lower().replace("row", "")
    row = parsers.named("The row", parsers.whole(1, 10 * limits.POINTS), number)
    index = run.data.index_from_row(row)
    if index >= len(run.data) or run.data.row_number(index) != row:
        raise InputError(f"There is no row {row:,}.")
    looked = Visit(space, 0, now.t, index, now.state, now.state)
    text = f"Row {row:,} has y = {label_text(looked)}: {run.form.explain_visit(looked)}."
    if step and step.row == row:
        return Marking(True, text)
    if run.form.visit(now.state, *space.example(index), space.conventions) is now.state:
        return Marking(False, f"{text} So it makes no update.")
    return Marking(
        False, f"{text} But {'the order reaches another first' if step else 'the run stops here'}."
    )


def _rows_to_guess(now: Snapshot) -> list[str]:
    some = np.arange(min(len(now.run.data), _MOST_GUESSES))
    rows = np.append(now.upcoming.rows_added if now.upcoming else some[:0], some)
    return [*map(str, now.run.data.row_numbers(rows).tolist()), "none"]


# The new w.


def _ask_weights(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return _no_update(now.run)
    w = f"w = {weights_text(step.weights_before, step.space.conventions)}"
    if step.row is None:
        return f"{w}. The next step adds all its mistakes. What is the new w?"
    point = f"x = {point_text(step)}, y = {label_text(step)}"
    return f"{w}. Next is row {step.row:,}: {point}. What is the new w?"


def _new_weights(now: Snapshot) -> str:
    if not (step := now.upcoming):
        return _no_update(now.run)
    before, added, after = (
        weights_text(each, step.space.conventions)
        for each in (step.weights_before, step.added, step.weights_after)
    )
    return f"w + «step|{now.run.step_name}» = {before} + «step|{added}» = {after}."


def _slips(step: Step, eta: float) -> dict[str, Floats]:
    """The weights that the usual slips lead to."""
    before, added = cast(Floats, step.weights_before), cast(Floats, step.added)
    return {
        "That is w as it was.": before,
        "You took the step with the wrong sign.": before - added,
        "That is the step alone: add it to w.": added,
        "The bias moves too.": before + np.append(0, added[1:]),
        "You left out η.": before + added / eta,
    }


def _marked(now: Snapshot, step: Step, matches: Callable[[Floats], bool], added: Floats) -> Marking:
    """`added` is what the guess adds to w. A wrong one gets the terms, and not their sum."""
    if matches(cast(Floats, step.weights_after)):
        return Marking(True, _new_weights(now))
    slips = _slips(step, now.run.problem.eta)
    slip = next((text for text, weights in slips.items() if matches(weights)), "")
    return Marking(
        False, f"{slip} You added {vector(significant(added, 10))}. {weights_hint(now)}".strip()
    )


def weights_hint(now: Snapshot) -> str:
    step, eta = now.upcoming, f"η = {short_text(now.run.problem.eta)}"
    if not step:
        return _no_update(now.run)
    terms = (
        f", y = {label_text(step)} and x = {point_text(step)}"
        if step.row
        else ", over all mistakes"
    )
    return f"The update adds «step|{now.run.step_name}», with {eta}{terms}."


def leeway(true: float) -> float:
    """How far off a typed weight may be. A short number must be exact, and a long one need not."""
    is_short = math.isclose(round(true, 3), true, rel_tol=1e-9) and abs(true) < 1e5
    return abs(true) * (1e-9 if is_short else 0.011)


def _written(weights: Floats, conventions: Conventions) -> Floats:
    """With the bias where the course writes it."""
    if conventions.bias_place == "apart":
        return np.append(weights[1:], weights[0] * float(conventions.x0))
    return with_bias_placed(weights, conventions)


def _mark_weights(now: Snapshot, guess: str) -> Marking:
    if not (step := now.upcoming):
        return Marking(False, _no_update(now.run))
    conventions, count = step.space.conventions, len(cast(Floats, step.added))
    typed = [
        parsers.named("Each weight", parsers.number, each)
        for each in parsers.listed(guess.rpartition("=")[2])
    ]
    if len(typed) not in (count, count - 1):
        raise InputError(f"Give {counted(count, 'number')}, or {count - 1:,} without the bias.")

    def written(weights: Floats) -> Floats:
        return weights[1:] if len(typed) < count else _written(weights, conventions)

    def matches(weights: Floats) -> bool:
        return all(abs(a - b) <= leeway(b) for a, b in zip(typed, written(weights), strict=True))

    return _marked(now, step, matches, typed - written(cast(Floats, step.weights_before)))


def _weights_to_guess(now: Snapshot) -> list[str]:
    if not (step := now.upcoming):
        return []
    likely = [cast(Floats, step.weights_after), *_slips(step, now.run.problem.eta).values()]
    forms = (form for w in likely for form in (_written(w, step.space.conventions), w[1:]))
    return [", ".join(f"{value:.12g}" for value in form) for form in forms]


def mark_drag(now: Snapshot, normal: Floats) -> Marking:
    """The new w as a dragged arrow. That has no bias, and need only be near."""
    if not (step := now.upcoming):
        return Marking(False, _no_update(now.run))
    added, after = cast(Floats, step.added)[1:], cast(Floats, step.weights_after)[1:]
    near = _DRAG_LEEWAY * (math.hypot(*added) or math.hypot(*after))
    return _marked(
        now,
        step,
        lambda weights: math.hypot(*(weights[1:] - normal)) <= near,
        normal - cast(Floats, step.weights_before)[1:],
    )


# T.


def _updates(now: Snapshot) -> str:
    run = now.run
    if run.outcome != "converged":
        return f"{verdict(run).headline}."
    if not (run.proof and run.bound):
        return f"T = {run.updates:,}."
    return (
        f"T = {run.updates:,}, and the proof allows {run.proof.formula} = {short_text(run.bound)}."
    )


def _mark_updates(now: Snapshot, guess: str) -> Marking:
    run, bound = now.run, ""
    if run.proof and run.bound is not None:
        bound = f"The proof allows {run.proof.formula} = {short_text(run.bound)}."
    is_endless = run.outcome != "converged" and bool(run.cycle or run.margin.separable is False)
    if guess.strip().lower() in ("never", "inf", "infinite", "infinity", "∞"):
        ending = "It does end." if run.outcome == "converged" else "It is stopped at its limit."
        return Marking(is_endless, _updates(now) if is_endless else f"{ending} {bound}")
    number = parsers.named("T", parsers.whole(0, 10**15), guess)
    if number == run.updates:
        return Marking(True, _updates(now))
    if is_endless:
        return Marking(False, "Will it ever be without a mistake?")
    if run.bound is not None and number > run.bound:
        return Marking(False, f"No order of the rows could take {number:,}. {bound}")
    return Marking(
        False, f"It takes {'fewer' if number > run.updates else 'more'} than {number:,}. {bound}"
    )


QUESTIONS = {
    "mistake": Question(
        "The next mistake",
        lambda run: (
            run.space.row_visited(0) is not None
            and run.form.updates_on_mistakes
            and not run.problem.rule
        ),
        lambda now: "Which row makes the next update?",
        _mark_mistake,
        _next_mistake,
        _rows_to_guess,
    ),
    "weights": Question(
        "The new w",
        lambda run: bool(run.linear and run.linear.dimensions <= _MOST_WEIGHTS),
        _ask_weights,
        _mark_weights,
        _new_weights,
        _weights_to_guess,
    ),
    "updates": Question(
        "T, the number of updates",
        lambda run: True,
        lambda now: "How many updates will the whole run take?",
        _mark_updates,
        _updates,
        lambda now: [str(now.run.updates), "never"],
    ),
}


def kind_for(run: Run, wanted: str) -> str:
    """A question that does not suit the run gives way to one that suits every run."""
    return wanted if QUESTIONS[wanted].suits(run) else "updates"
