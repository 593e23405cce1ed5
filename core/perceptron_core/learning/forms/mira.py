"""MIRA: the smallest update that gives the point y·score = 1.

If η is given, it is an upper limit on the step size τ. With a margin of 1 this is the
passive-aggressive rule PA-I. A larger margin replaces the 1.
"""

from ...base import limits
from ...base.language import _
from ...exact.vector import Number, Vector
from ...exact.writing import number_text
from ..events import Step
from ..spaces.classes import ClassRule, WinnerSpace
from .algorithm import Algorithm, Updates
from .classes import for_classes
from .shapes import AlongX
from .words import Wording, scaled_point_text, score_equation, sign_of, sum_line


def step_size(score: Number, y: int, squared_length: Number, eta: Number, margin: Number) -> Number:
    """Return τ·y, where τ = (1 − y·w·x)/‖x‖² but at most η. Return 0 for a point at the origin.

    >>> update(Vector([0, 0]), Vector([1, 2]), 1, eta=1)
    Vector(1/5, 2/5)
    """
    shortfall = max(1, margin) - y * score
    if shortfall <= 0 or squared_length == 0:
        return 0
    return min(eta, shortfall / squared_length) * y  # type: ignore[return-value]


update = AlongX(step_size)


def explain(step: Step) -> list[str]:
    conventions = step.space.conventions
    w = step.before
    assert isinstance(w, Vector)
    x = step.space.rows[step.visited]
    y = step.label or 0
    tau = y * step_size(w @ x, y, x @ x, conventions.eta, conventions.margin)
    goal = number_text(max(1, float(conventions.margin)))
    formula = f"({goal} − y·{_('score')})/‖x‖²"
    if conventions.eta < limits.NO_CAP:
        formula = f"min(η, {formula})"
    return [
        score_equation(step),
        sum_line(step, "τ·x", scaled_point_text(step, float(tau)), sign_of(step)),
        f"«step|τ» = {formula} = {number_text(tau)}",
    ]


_WITHOUT_A_CAP = {"eta": lambda space: limits.NO_CAP}

ALGORITHM = Algorithm(
    update,
    Updates.ON_MISTAKES,
    uses=frozenset({"eta", "margin"}),
    reads_margin=True,
    usual=_WITHOUT_A_CAP,
    words=Wording(explain, "τ·y·x"),
    for_classes={ClassRule.WINNER: for_classes(update, WinnerSpace, "τ·x", usual=_WITHOUT_A_CAP)},
)
