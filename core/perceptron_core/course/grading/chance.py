"""An estimate of whether a wrong answer could match an explanation by chance."""

import math
from fractions import Fraction

import numpy as np

from ...exact.arrays import Floats
from ...exact.typed_numbers import typed
from ..answer import Answer
from .explanation import Explanation, Reading

# The estimated fraction of wrong answers that each common error causes. These are not measured,
# and only their rough sizes matter.
_SHARE_OF = {
    "ties": 0.12,
    "class_ties": 0.12,
    "order": 0.12,
    "x0": 0.05,
    "update": 0.04,
    "eta": 0.04,
    "start_row": 0.01,
    "max_passes": 0.06,
    "max_updates": 0.01,
    Reading.BIAS_FIRST: 0.2,
    Reading.BIAS_LAST: 0.2,
    Reading.THRESHOLD: 0.04,
    Reading.SWAPPED: 0.04,
    Reading.FLOAT_ROUNDING: 0.1,
}
_LEAST_ODDS = 8
"""An explanation is stated as a fact if it is at least this many times as likely as chance."""


def _common_unit(numbers: list[float]) -> Fraction:
    """Return the largest number of which they are all whole multiples."""
    fractions = list(map(typed, numbers))
    denominator = math.lcm(*(each.denominator for each in fractions))
    return Fraction(math.gcd(*(int(each * denominator) for each in fractions)), denominator)


def log_of_alternatives(answer: Answer, right: Floats | None) -> float:
    """Return the logarithm of the number of answers that are as close and as precise as this one.

    Close means close to 0, like a guess, or close to the `right` answer, like a small writing
    error.
    """
    theirs = answer.rows
    is_comparable = right is not None and not answer.is_table
    ours = right if right is not None and is_comparable else np.zeros_like(theirs)
    of_theirs = Fraction(1, _common_unit(theirs.ravel().tolist()).denominator)
    of_both = _common_unit([*theirs.ravel().tolist(), *ours.ravel().tolist()])
    steps = np.maximum(float(max(of_theirs, of_both)), 2 * answer.tolerance)
    reach = np.minimum(abs(theirs).max(axis=1), abs(theirs - ours).max(axis=1))
    each_row = np.log(2 * reach[:, None] / steps + 1).sum(axis=1)
    is_new = np.append(True, np.diff(theirs, axis=0).any(axis=1))
    return float(each_row[is_new].sum())


def is_beyond_chance(explanation: Explanation, log_alternatives: float) -> bool:
    errors = (*explanation.differences, *explanation.reading)
    log_share = sum(math.log(_SHARE_OF[error]) for error in errors)
    return log_share + log_alternatives >= math.log(_LEAST_ODDS)
