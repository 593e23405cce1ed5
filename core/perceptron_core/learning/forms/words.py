"""Phrases from which a form writes out its step, in the marks of `base.marks`."""

import math
from fractions import Fraction

import numpy as np

from ...base.marks import unmarked
from ...exact.arrays import Floats
from ...exact.typed_numbers import typed
from ...exact.writing import short_text, typed_text, vector_text
from ..events import Step, Visit
from ..spaces.conventions import Conventions

_SMALL_DENOMINATORS = math.lcm(*range(1, 17))


def number_text(value: float | Fraction | None) -> str:
    """In full if it is short enough to be checked by hand."""
    value = float(value or 0)
    if float(f"{value:.8g}") == value:
        return short_text(value, 8).replace(",", "")
    if round(value * _SMALL_DENOMINATORS) / _SMALL_DENOMINATORS == value and abs(value) < 1e4:
        return typed_text(value).replace("-", "−")
    return short_text(value, 5).replace(",", "")


def factor(value: float | Fraction) -> str:
    return f"({number_text(value)})" if value < 0 else number_text(value)


def vector(values: Floats | None, most: int = 5) -> str:
    return "w" if values is None else vector_text(values, most, number_text)


def sign(label: int | None) -> str:
    return "+1" if label and label > 0 else "−1"


def with_bias_placed(weights: Floats, conventions: Conventions) -> Floats:
    """Where the course writes it. A bias that is written apart is left out."""
    if conventions.bias_place == "first":
        return weights
    return np.roll(weights, -1) if conventions.bias_place == "last" else weights[1:]


def weights_text(weights: Floats | None, conventions: Conventions) -> str:
    return vector(None if weights is None else with_bias_placed(weights, conventions))


def label_text(visit: Visit) -> str:
    return unmarked(visit.space.label_text(visit.label or 0))


def point_text(visit: Visit) -> str:
    return weights_text(visit.x, visit.space.conventions)


def _bias(weights: Floats | None, conventions: Conventions) -> Fraction | None:
    """b, where it is written apart."""
    if weights is None or conventions.bias_place != "apart" or not conventions.x0:
        return None
    return typed(weights[0]) * conventions.x0


def start_text(weights: Floats | None, conventions: Conventions) -> str:
    start = f"w = {weights_text(weights, conventions)}"
    if conventions.bias_place != "apart":
        return f"«after|{start}», bias weight {conventions.bias_place}"
    b = _bias(weights, conventions)
    return f"«after|{start}" + ("" if b is None else f", b = {number_text(b)}") + "»"


def why_wrong(visit: Visit) -> str:
    conventions, signed = visit.space.conventions, (visit.score or 0) * (visit.label or 0)
    product = f"so y·score = {number_text(signed)}"
    if conventions.margin:
        is_within = signed <= float(conventions.margin)
        return (
            f"{product} {'≤' if is_within else '>'} {number_text(conventions.margin)}, the margin"
        )
    if signed > 0:
        return f"{product} > 0"
    if signed or conventions.ties == "mistake":
        return f"{product} ≤ 0: a mistake"
    is_wrong = visit.label != conventions.sign_of_zero
    return f"which counts as {sign(conventions.sign_of_zero)}" + ", not y: a mistake" * is_wrong


def score_line(visit: Visit, conclusion: str = "") -> str:
    conventions, before = visit.space.conventions, visit.weights_before
    symbols = "«before|w_{t−1}»·x" if visit.updated else "«before|w_{t}»·x"
    values = f"«before|{weights_text(before, conventions)}»·{point_text(visit)}"
    if (b := _bias(before, conventions)) is not None:
        symbols, values = f"{symbols} + b", f"{values} + «before|{factor(b)}»"
    if conventions.threshold:
        symbols, values = f"{symbols} − θ", f"{values} − {factor(conventions.threshold)}"
    worked = "w·φ(x)" if before is None else f"{symbols}⟦ = {values}⟧"
    return f"score = {worked} = {number_text(visit.score)}, {conclusion or why_wrong(visit)}"


def sum_line(step: Step, symbols: str, values: str) -> str:
    conventions, before, after = step.space.conventions, step.weights_before, step.weights_after
    b = _bias(after, conventions)
    return (
        f"«after|w_{{t}}» = «before|w_{{t−1}}» + «step|{symbols}» = "
        f"⟦«before|{weights_text(before, conventions)}» + «step|{values}» = ⟧"
        f"«after|{weights_text(after, conventions)}»"
    ) + ("" if b is None else f",  «after|b = {number_text(b)}»")


def explain_any(step: Step) -> list[str]:
    """True of whatever a rule does."""
    added = weights_text(step.added, step.space.conventions)
    return [score_line(step), sum_line(step, "Δw", added)]
