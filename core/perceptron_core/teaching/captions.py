"""The numbers that a caption may quote. They follow the cursor, so words and picture agree."""

import math
import re
from collections.abc import Callable
from typing import Any, cast

import numpy as np

from ..exact.arrays import Floats
from ..exact.geometry import angle_between
from ..exact.writing import short_text, vector_text
from ..learning.forms.words import number_text, weights_text
from ..learning.spaces.hypothesis import Hypothesis, Linear
from ..runs.snapshot import Snapshot

_MOST_ALPHAS = 8


def _weights(snapshot: Snapshot) -> str | None:
    line = snapshot.after
    return weights_text(line.weights, line.conventions) if isinstance(line, Linear) else None


def _angle(snapshot: Snapshot, line: Hypothesis) -> float | None:
    """Between a w and the update's y·x."""
    signed = snapshot.signed_point
    is_known = isinstance(line, Linear) and signed is not None
    return angle_between(cast(Linear, line).weights, cast(Floats, signed)) if is_known else None


def _alpha(snapshot: Snapshot) -> str | None:
    alpha = snapshot.alpha_of(np.arange(min(len(snapshot.run.data), _MOST_ALPHAS + 1)))
    return None if alpha is None else vector_text(alpha, _MOST_ALPHAS, number_text)


FACTS: dict[str, Callable[[Snapshot], Any]] = {
    "t": lambda now: now.t,
    "w": _weights,
    "b": lambda now: now.after.bias,
    "alpha": _alpha,
    "mistakes": lambda now: None if now.mistakes is None else int(now.mistakes.sum()),
    "loss": lambda now: now.loss,
    "row": lambda now: now.visit and now.visit.row,
    "score": lambda now: now.visit and now.visit.score,
    "angle_before": lambda now: _angle(now, now.before),
    "angle_after": lambda now: _angle(now, now.after),
    "alignment": lambda now: now.values["wf_dot_w"],
    "least_alignment": lambda now: now.values["wf_dot_w_min"],
    "norm": lambda now: now.values["norm_w"],
    "greatest_norm": lambda now: now.values["norm_w_max"],
    "rho": lambda now: now.run.margin.rho,
    "R2": lambda now: now.run.margin.r_squared,
    "bound": lambda now: now.run.bound,
    "T": lambda now: now.run.updates,
    "passes": lambda now: now.run.passes,
    "errors": lambda now: now.run.errors,
}
_OF_THE_END = ("T", "passes", "errors")
_QUOTED = re.compile(r"\{\{(" + "|".join(FACTS) + r")\}\}")


def filled(caption: str, snapshot: Snapshot | None, hides_future: bool = False) -> str:
    """With each {{name}} as a number: “?” while that is hidden, and “–” where there is none."""

    def quote(found: re.Match[str]) -> str:
        if hides_future and found[1] in _OF_THE_END:
            return "?"
        value = FACTS[found[1]](snapshot) if snapshot else None
        if isinstance(value, str):
            return value
        return "–" if value is None or math.isnan(value) else short_text(value, 4)

    return _QUOTED.sub(quote, caption)
