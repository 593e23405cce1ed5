"""Phrases from which a form writes out its step.

The text has two marks: w_{t} is a subscript, and «role|text» gives text the colour of a role.
"""

import math
from fractions import Fraction

from ..numerics.arrays import Floats
from ..numerics.writing import short_text, typed_text, vector_text
from .events import Step, Visit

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


def start_text(weights: Floats | None) -> str:
    return f"«after|w_{{0}} = {vector(weights)}», bias weight first"


def why_wrong(visit: Visit) -> str:
    conventions, signed = visit.space.conventions, (visit.score or 0) * (visit.label or 0)
    if signed > 0:
        return f"so y·score = {number_text(signed)} > 0"
    if signed or conventions.ties == "mistake":
        return f"so y·score = {number_text(signed)} ≤ 0: a mistake"
    is_right = visit.label == conventions.sign_of_zero
    return f"which counts as {sign(conventions.sign_of_zero)}" + ", not y: a mistake" * (
        not is_right
    )


def score_line(visit: Visit) -> str:
    name = f"w_{{{visit.t - visit.updated}}}"
    return (
        f"score = «before|{name}»·x = «before|{vector(visit.weights_before)}»·{vector(visit.x)} = "
        f"{number_text(visit.score)}, {why_wrong(visit)}"
    )


def sum_line(step: Step, symbols: str, values: str) -> str:
    return (
        f"«after|w_{{{step.t}}}» = «before|w_{{{step.t - 1}}}» + «step|{symbols}» = "
        f"«before|{vector(step.weights_before)}» + «step|{values}» = "
        f"«after|{vector(step.weights_after)}»"
    )


def explain_any(step: Step) -> list[str]:
    """True of whatever a rule does."""
    return [score_line(step), sum_line(step, "Δw", vector(step.added))]
