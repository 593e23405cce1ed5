"""Adaline (Widrow and Hoff): gradient descent on the squared error of one point at each visit."""

import numpy as np

from ...base.language import N_, _
from ...exact.arrays import Floats
from ...exact.geometry import round_step
from ...exact.rounding import EPSILON
from ...exact.vector import Number
from ...exact.writing import factor_text, number_text, short_text, texts_apart
from ..events import Step
from ..margin.least_squares import least_squares
from ..spaces.base import Space
from .algorithm import Algorithm, Updates
from .results import PastUpdates
from .shapes import AlongX
from .words import Aim, Loss, Wording, point_text, score_equation, sum_line

_STEP_NAME = N_("η·(y − score)·x")
_CALM_SHARE = 0.2  # default η as a fraction of 1/R², so that w jitters little at the end
_HUGE_ERROR = 1e300  # an error that overflows is at least this, even for the most points
_MUCH_WORSE = 2  # as a multiple of the error of w = 0, or of the initial weights


def step_size(score: Number, y: int, squared_length: Number, eta: Number, margin: Number) -> Number:
    """Return the factor of x in the update w ← w + η·(y − w·x)·x."""
    return eta * (y - score)


def explain(step: Step) -> list[str]:
    error = (step.label or 0) - step.space.score(step.before, step.visited)
    eta = number_text(step.space.conventions.eta)
    sentence = _("{score}, so y − score = {error}")
    return [
        sentence.format(score=score_equation(step), error=number_text(error)),
        sum_line(step, _(_STEP_NAME), f"{eta}·{factor_text(error)}·{point_text(step)}"),
    ]


def _safe_eta(space: Space) -> float:
    """Return 1/R², the largest η at which no update overshoots."""
    return 1 / (float(space.squared_lengths.max()) or 1.0)


def stable_eta(space: Space) -> float:
    return round_step(_CALM_SHARE * _safe_eta(space) * (1 + EPSILON))


def squared_error(signed_scores: Floats) -> Floats:
    """Return the mean of (y − score)². As y is ±1, that is (1 − y·score)²."""
    with np.errstate(over="ignore"):  # the error of a run that diverged may be infinite
        return np.asarray(np.mean((1 - signed_scores) ** 2, axis=-1))


def remarks(past: PastUpdates) -> list[str]:
    space = past.space
    eta = float(space.conventions.eta)
    first, last = squared_error(space.signed_scores([past.state(0), past.state(past.updates)]))
    sentence = _("η = {eta}. Mean squared error: {error}.")
    error = short_text(last, 4) if last <= _HUGE_ERROR else f"> {short_text(_HUGE_ERROR)}"
    found = [sentence.format(eta=short_text(eta), error=error)]
    if last > _MUCH_WORSE * max(1, first) and eta > _safe_eta(space):
        sentence = _(
            "The error has grown because η is too large. Updates can overshoot when η is above "
            "1/R² = {safe}."
        )
        found.insert(0, sentence.format(safe=texts_apart(_safe_eta(space), eta)[0]))
    return found


ALGORITHM = Algorithm(
    AlongX(step_size),
    Updates.ON_EVERY_VISIT,
    uses=frozenset({"eta"}),
    usual={"eta": stable_eta},
    words=Wording(
        explain,
        _STEP_NAME,
        loss=Loss(N_("Mean squared error"), "E(w_t)", squared_error),
        aim=Aim(N_("least squares"), least_squares),
        remarks=remarks,
    ),
)
