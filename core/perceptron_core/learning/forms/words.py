"""Functions that write out an algorithm's update. The lines use the markup of `base.marks`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ...base.language import N_, _
from ...base.marks import unmarked
from ...exact.arrays import Floats
from ...exact.writing import factor_text, number_text, texts_apart
from ..events import Step, Visit
from ..spaces.conventions import Conventions, Ties
from ..spaces.linear import LinearSpace
from .notation import Notation
from .results import PastUpdates


def notation_of(visit: Visit) -> Notation:
    return Notation.of(visit.space.conventions)


def label_text(visit: Visit) -> str:
    return unmarked(visit.space.label_text(visit.label or 0))


def point_text(visit: Visit) -> str:
    return notation_of(visit).vector(visit.x)


def scaled_point_text(step: Step, size: float) -> str:
    """Write size·x with its numbers, as in 0.5·(1, 2, 3). A size of 1 is left out."""
    return point_text(step) if size == 1 else f"{number_text(size)}·{point_text(step)}"


def without_unit_eta(symbols: str, conventions: Conventions) -> str:
    """Leave η out of a product where it is 1."""
    eta = conventions.eta / 2 if conventions.doubles_eta else conventions.eta
    return symbols.removeprefix("η·") if eta == 1 else symbols


def sign_of(step: Step) -> str:
    """Return the sign with which a point is added: that of its label."""
    return "+" if step.label == 1 else "−"


def score_equation(visit: Visit, name_of_w: str = "") -> str:
    """Write the score with its calculation, as in score = w·x = (1, 3)·(1, 2) = 7.

    By default, w is named with the number of its update.
    """
    weights = visit.weights_before
    if weights is None:
        return f"{_('score')} = w·φ(x) = {number_text(visit.score)}"
    notation, threshold = notation_of(visit), visit.space.conventions.threshold
    name_of_w = name_of_w or ("w_{t−1}" if visit.updated else "w_{t}")
    symbols = f"«before|{name_of_w}»·x"
    values = f"«before|{notation.vector(weights)}»·{point_text(visit)}"
    if notation.has_b:
        symbols += " + b"
        values += f" + «before|{factor_text(notation.b(weights))}»"
    if threshold:
        symbols += " − θ"
        values += f" − {factor_text(threshold)}"
    return f"{_('score')} = {symbols}⟦ = {values}⟧ = {number_text(visit.score)}"


def judged(equation: str, visit: Visit) -> str:
    """Return the equation for a score, followed by whether that score causes an update."""
    conventions, y = visit.space.conventions, visit.label or 0
    score = visit.space.score(visit.before, visit.visited)
    if conventions.margin:
        signed, margin = texts_apart(y * score, conventions.margin)
        if conventions.calls_for_update(score, y):
            sentence = _("{equation}, so y·score = {signed} ≤ {margin}, the margin")
        else:
            sentence = _("{equation}, so y·score = {signed} > {margin}, the margin")
        return sentence.format(equation=equation, signed=signed, margin=margin)

    is_mistake = conventions.is_mistake(score, y)
    if score or conventions.ties is Ties.MISTAKE:
        if is_mistake:
            sentence = _("{equation}, so y·score = {signed} ≤ 0: a mistake")
        else:
            sentence = _("{equation}, so y·score = {signed} > 0")
        return sentence.format(equation=equation, signed=number_text(y * (visit.score or 0)))

    if is_mistake:
        sentence = _("{equation}, which counts as {sign}, not y: a mistake")
    else:
        sentence = _("{equation}, which counts as {sign}")
    return sentence.format(equation=equation, sign=visit.space.label_text(conventions.sign_of_zero))


def score_line(visit: Visit) -> str:
    return judged(score_equation(visit), visit)


def sum_line(step: Step, symbols: str, values: str, sign: str = "+") -> str:
    """Write the new w as the old one plus or minus a term, in symbols and then in numbers."""
    notation = notation_of(step)
    after = step.weights_after
    assert after is not None
    return (
        f"«after|w_{{t}}» = «before|w_{{t−1}}» «step|{sign} {symbols}» = "
        f"⟦«before|{notation.vector(step.weights_before)}» «step|{sign} {values}» = ⟧"
        f"«after|{notation.with_b(after)}»"
    )


def explain_any_step(step: Step) -> list[str]:
    """Return an explanation of an update that is true for any rule."""
    return [score_equation(step), sum_line(step, "Δw", notation_of(step).vector(step.added))]


@dataclass(frozen=True)
class Loss:
    """A loss function, with its title and symbol."""

    title: str
    symbol: str
    of: Callable[[Floats], Floats]
    """Function of y·score, given with one row for each w."""


def _perceptron_loss(signed_scores: Floats) -> Floats:
    return np.asarray(-np.minimum(signed_scores, 0).sum(axis=-1))


@dataclass(frozen=True)
class Aim:
    """Weights, known in advance, that an algorithm moves toward."""

    name: str
    weights: Callable[[LinearSpace], Floats]


@dataclass(frozen=True)
class Wording:
    """The text and other output that describe an algorithm. The defaults are true of any rule."""

    explain_step: Callable[[Step], list[str]] = explain_any_step
    """Function that returns the lines under the canvas: the score, and then the update."""
    step_name: str = "Δw"
    """Label of the arrow that an update adds to w."""
    explain_visit: Callable[[Visit], str] = score_line
    """Function that returns the line for a visit without an update."""
    loss: Loss = Loss(N_("Perceptron loss"), "L(w_t)", _perceptron_loss)
    adds_the_point: bool = False
    """Whether each update adds η·y·x, which can then be written as + x or − x."""
    aim: Aim | None = None
    remarks: Callable[[PastUpdates], list[str]] | None = None
    """Function that returns extra sentences for the verdict."""
    columns: Callable[[Step], dict[str, float | Floats]] | None = None
    """Function that returns extra columns of the trace. An array fills several columns."""
