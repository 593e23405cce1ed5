"""The perceptron learning algorithm. `engine/loop.py` calls `visit` on one row after another."""

from ..numerics.vector import Vector
from ..spaces.conventions import Conventions
from ..theory.proof import Proof
from .events import Step
from .form import Form
from .words import number_text, score_line, sign, sum_line, vector


def visit(w: Vector, x: Vector, y: int, conventions: Conventions) -> Vector:
    """The weights after looking at the point x, whose label y is ±1.

    >>> visit(Vector([1, 3, 3]), Vector([1, 1, 1]), -1, Conventions())
    Vector(0, 2, 2)
    """
    score = w @ x
    if y * score < 0 or (score == 0 and conventions.tie_is_mistake(y)):  # a mistake
        return w + conventions.eta * y * x
    return w


def explain(step: Step) -> list[str]:
    eta = number_text(step.space.conventions.eta)
    values = f"{eta}·({sign(step.label)})·{vector(step.x)}"
    return [score_line(step), sum_line(step, "η·y·x", values)]


FORM = Form(visit, explain, step_name="η·y·x", guarantee=Proof, is_accelerated=True)
