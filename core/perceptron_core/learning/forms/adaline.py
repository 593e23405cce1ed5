"""Adaline (Widrow–Hoff): on every visit, a step down the squared error of that row."""

import numpy as np

from ...exact.arrays import Floats
from ...exact.geometry import round_step
from ...exact.vector import Vector
from ...exact.writing import short_text
from ..events import Step
from ..margin.least_squares import least_squares
from ..spaces.base import Space
from ..spaces.conventions import Conventions
from .form import Form, History, Loss
from .words import factor, number_text, point_text, score_line, sum_line


def visit(w: Vector, x: Vector, y: int, conventions: Conventions) -> Vector:
    return (w + conventions.eta * (y - w @ x) * x).shortened()


def explain(step: Step) -> list[str]:
    error, eta = (step.label or 0) - (step.score or 0), number_text(step.space.conventions.eta)
    return [
        score_line(step, f"so y − score = {number_text(error)}"),
        sum_line(step, "η·(y − score)·x", f"{eta}·{factor(error)}·{point_text(step)}"),
    ]


def stable_eta(space: Space) -> float:
    """No step overshoots up to 1/R². A fifth of that also leaves little jitter at the end."""
    return round_step(0.2 / (float(space.squared_lengths.max()) or 1.0))


def squared_error(signed_scores: Floats) -> Floats:
    return np.asarray(np.mean((1 - signed_scores) ** 2, axis=-1))  # as y is ±1


def remarks(history: History) -> list[str]:
    space, eta = history.space, float(history.space.conventions.eta)
    first, last = squared_error(
        space.signed_scores([history.state(0), history.state(history.updates)])
    )
    facts = [f"η = {short_text(eta)}. Mean squared error: {short_text(last, 4)}."]
    if last > 2 * max(1, first) and eta > (safe := 1 / space.squared_lengths.max()):
        limit = f"steps overshoot above 1/R² = {short_text(safe, 3)}"
        return [f"It blows up because η is too large: {limit}.", *facts]
    return facts


FORM = Form(
    visit,
    explain,
    step_name="η·(y − score)·x",
    loss=Loss("Mean squared error", "E(w_t)", squared_error),
    aim=("least squares", least_squares),
    usual_eta=stable_eta,
    usual_passes=50,
    remarks=remarks,
    updates_on_mistakes=False,
    refuses=dict.fromkeys(
        ("margin", "threshold", "update", "stop_after_correct"), "Adaline updates on every visit"
    ),
)
