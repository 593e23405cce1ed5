"""Batch gradient descent on the perceptron loss: w ← w + η·Σ y·x over all current mistakes."""

from typing import Any

from ...exact.arrays import Ints
from ...exact.rows import Rows
from ...exact.vector import Vector
from ..events import Step
from ..proof import BatchProof
from ..spaces.conventions import Conventions
from ..spaces.linear import BatchSpace
from .form import Form
from .words import sum_line, weights_text


def visit(w: Vector, X: Rows, y: Ints, conventions: Conventions) -> Vector:
    (mistakes,) = conventions.is_mistake(X @ w, y).nonzero()
    if len(mistakes):
        return w + conventions.eta * X.signed_sum(mistakes)
    return w


def explain(step: Step) -> list[str]:
    rows = step.rows_added
    listed = ", ".join(map(str, step.space.data.row_numbers(rows[:12]).tolist()))
    listed = ("rows " if len(rows) > 1 else "row ") + listed + (", …" if len(rows) > 12 else "")
    return [
        f"The mistakes of «before|w_{{t−1}}»: {listed}",
        sum_line(step, "η·Σ y·x", weights_text(step.added, step.space.conventions)),
    ]


def columns(step: Step) -> dict[str, Any]:
    return {"mistakes": step.size, "step": step.added}


FORM = Form(
    visit,
    explain,
    step_name="η·Σ y·x",
    guarantee=BatchProof,
    space=BatchSpace,
    columns=columns,
    refuses=dict.fromkeys(
        ("order", "start_row", "first_rows", "stop_after_correct"),
        "the batch algorithm takes all rows at once",
    )
    | dict.fromkeys(
        ("margin", "threshold", "update"), "the batch algorithm descends the plain loss"
    ),
)
