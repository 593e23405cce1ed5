"""The primal form of the perceptron: the textbook rule, with its wording and its bound."""

from dataclasses import replace

from ...exact.writing import number_text
from .. import rule
from ..events import Step
from ..proof import Proof
from ..spaces.classes import ClassRule, OneVsRestSpace, RivalsSpace, WinnerSpace
from .algorithm import Algorithm, Updates
from .classes import for_classes
from .words import (
    Wording,
    point_text,
    scaled_point_text,
    score_equation,
    sign_of,
    sum_line,
    without_unit_eta,
)

DOUBLED_STEP_NAME = "η·(y − ŷ)·x"


def explain(step: Step) -> list[str]:
    conventions = step.space.conventions
    if not conventions.doubles_eta:
        values = scaled_point_text(step, float(conventions.eta))
        symbols = without_unit_eta("η·x", conventions)
        return [score_equation(step), sum_line(step, symbols, values, sign_of(step))]
    values = f"({sign_of(step)}2)·{point_text(step)}"
    symbols = without_unit_eta(DOUBLED_STEP_NAME, conventions)
    if symbols == DOUBLED_STEP_NAME:
        values = f"{number_text(conventions.eta / 2)}·{values}"
    return [score_equation(step), sum_line(step, symbols, values)]


FOR_TWO_CLASSES = Algorithm(
    rule.update,
    Updates.ON_MISTAKES,
    uses=frozenset({"eta", "update", "margin", "threshold"}),
    words=Wording(explain, "η·y·x", adds_the_point=True),
    guarantee=Proof,
)

ALGORITHM = replace(
    FOR_TWO_CLASSES,
    for_classes={
        ClassRule.WINNER: for_classes(rule.update, WinnerSpace, "η·x", guarantee=Proof),
        ClassRule.RIVALS: for_classes(rule.update, RivalsSpace, "η·x"),
        ClassRule.ONE_VS_REST: for_classes(rule.update, OneVsRestSpace, "η·x"),
    },
)
