"""Values that a caption can quote. They follow the cursor, so text and picture agree."""

import math
import re
from collections.abc import Callable

import numpy as np

from ..base.language import _
from ..exact.geometry import angle_between
from ..exact.writing import number_text, rounded_text, vector_text
from ..learning.forms.notation import Notation
from ..learning.spaces.hypothesis import Hypothesis, Linear
from ..runs.snapshot import Snapshot

_MOST_ALPHAS = 8


def _in_full(value: float | None) -> str | None:
    """Format a number without rounding, as in a calculation by hand."""
    return None if value is None or math.isnan(value) else number_text(value)


def _percent(share: float | None) -> str | None:
    return None if share is None else f"{rounded_text(100 * share)}%"


def _weights(snapshot: Snapshot) -> str | None:
    line = snapshot.after
    return Notation.of(line.conventions).with_b(line.weights) if isinstance(line, Linear) else None


def _angle(snapshot: Snapshot, line: Hypothesis) -> float | None:
    """Return the angle between a w and the update's y·x."""
    if not isinstance(line, Linear) or snapshot.signed_point is None:
        return None
    return angle_between(line.weights, snapshot.signed_point)


def _alpha(snapshot: Snapshot) -> str | None:
    alpha = snapshot.alpha_of(np.arange(min(len(snapshot.run.data), _MOST_ALPHAS + 1)))
    return None if alpha is None else vector_text(alpha, _MOST_ALPHAS, number_text)


FACTS: dict[str, Callable[[Snapshot], str | float | None]] = {
    "t": lambda now: now.t,
    "w": _weights,
    "b": lambda now: _in_full(now.after.bias),
    "threshold": lambda now: _in_full(float(now.run.space.conventions.threshold) - now.after.bias),
    "alpha": _alpha,
    "mistakes": lambda now: None if now.mistakes is None else int(now.mistakes.sum()),
    "loss": lambda now: now.loss,
    "row": lambda now: now.visit.row if now.visit else None,
    "score": lambda now: _in_full(now.visit.score if now.visit else None),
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
    "N": lambda now: len(now.run.data),
    "e_in": lambda now: _percent(now.run.errors / len(now.run.data)),
    "e_test": lambda now: _percent(now.run.e_test),
    "e_out": lambda now: _percent(now.run.e_out),
}
_OF_THE_END = ("T", "passes", "errors", "e_in", "e_test", "e_out")
_OF_THE_UPDATE = {"row", "score", "angle_before", "angle_after"}
_SENTENCE_GAP = re.compile(r"((?<=[.?!]) +|(?<=[。？！])|\n)")
_QUOTED = re.compile(r"\{\{(" + "|".join(FACTS) + r")\}\}")


def filled(
    caption: str, snapshot: Snapshot | None, hides_the_end: bool = False, is_drawn: bool = True
) -> str:
    """Replace each {{name}} with its value: “?” while it is hidden, and “–” if there is none.

    Before the first update, a sentence that quotes the update is replaced with a hint to step
    forward. Until an update is completely drawn (`is_drawn`), the weights and all values derived
    from them are still the old ones.
    """

    def quote(found: re.Match[str]) -> str:
        if hides_the_end and found[1] in _OF_THE_END:
            return "?"
        now = snapshot
        if snapshot and not (is_drawn or found[1] in _OF_THE_UPDATE):
            now = snapshot.previous
        value = FACTS[found[1]](now) if now else None
        if isinstance(value, str):
            return value
        return "–" if value is None or math.isnan(value) else rounded_text(value)

    if snapshot and not snapshot.visit:
        caption = _without_the_update(caption)
    return _QUOTED.sub(quote, caption)


def _without_the_update(caption: str) -> str:
    kept = []
    invitation = _("(Step forward to see an update here.)")
    for sentence in _SENTENCE_GAP.split(caption):
        if not set(_QUOTED.findall(sentence)) & _OF_THE_UPDATE:
            kept.append(sentence)
        elif invitation:
            kept.append(invitation)
            invitation = ""
    return "".join(kept)
