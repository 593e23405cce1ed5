"""The perceptron learning algorithm. `engine/loop.py` calls `visit` on one row after another."""

from ...exact.vector import Vector
from ..events import Step
from ..proof import Proof
from ..spaces.conventions import Conventions
from .form import Form
from .words import number_text, point_text, score_line, sum_line


def visit(w: Vector, x: Vector, y: int, conventions: Conventions) -> Vector:
    """The weights after looking at the point x, whose label y is ±1.

    >>> visit(Vector([1, 3, 3]), Vector([1, 1, 1]), -1, Conventions())
    Vector(0, 2, 2)
    """
    score = w @ x - conventions.threshold  # which is 0 in most books, and so is the margin
    if y * score > conventions.margin or (score == 0 and conventions.forgives_tie(y)):
        return w
    return w + conventions.eta * y * x


def explain(step: Step) -> list[str]:
    conventions, y = step.space.conventions, step.label or 0
    symbols, eta = "η·y·x", conventions.eta
    if conventions.doubles_eta:
        symbols, eta, y = "η·(y − ŷ)·x", eta / 2, 2 * y
    values = f"{number_text(eta)}·({y:+})·{point_text(step)}".replace("-", "−")
    return [score_line(step), sum_line(step, symbols, values)]


FORM = Form(visit, explain, step_name="η·y·x", guarantee=Proof, is_accelerated=True)
