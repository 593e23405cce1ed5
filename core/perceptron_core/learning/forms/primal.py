"""This form is the perceptron itself: the textbook's rule, with its words and its guarantee."""

from dataclasses import replace

from ...exact.writing import number_text
from .. import rule
from ..events import Step
from ..proof import Proof
from ..spaces.classes import ClassRule, OneVsRestSpace, RivalsSpace, WinnerSpace
from .classes import for_classes
from .form import Form, Updates
from .words import Words, point_text, score_line, signed_point_text, sum_line

DOUBLED_STEP_NAME = "η·(y − ŷ)·x"


def explain(step: Step) -> list[str]:
    conventions = step.space.conventions
    if not conventions.doubles_eta:
        values = signed_point_text(step, float(conventions.eta))
        return [score_line(step), sum_line(step, "η·y·x", values)]
    error = "+2" if step.label == 1 else "−2"
    values = f"{number_text(conventions.eta / 2)}·({error})·{point_text(step)}"
    return [score_line(step), sum_line(step, DOUBLED_STEP_NAME, values)]


FOR_TWO_CLASSES = Form(
    rule.update,
    Updates.ON_MISTAKES,
    uses=frozenset({"eta", "update", "margin", "threshold"}),
    words=Words(explain, "η·y·x"),
    guarantee=Proof,
)

FORM = replace(
    FOR_TWO_CLASSES,
    for_classes={
        ClassRule.WINNER: for_classes(rule.update, WinnerSpace, "η·x", guarantee=Proof),
        ClassRule.RIVALS: for_classes(rule.update, RivalsSpace, "η·x"),
        ClassRule.ONE_VS_REST: for_classes(rule.update, OneVsRestSpace, "η·x"),
    },
)
