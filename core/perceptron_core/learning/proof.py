"""The perceptron convergence theorem (Novikoff): on linearly separable data, the run must stop.

Let w_f be a unit vector with y·(w_f·x) ≥ ρ > 0 for every point, and let ‖x‖ ≤ R for every point.
Starting from w = 0, after t updates:

1. w_f·w_t ≥ tηρ, because each update adds η·y·(w_f·x) ≥ ηρ to it.
2. ‖w_t‖² ≤ tη²R², because each update adds 2η·y·(w·x) + η²‖x‖² to it, and on a mistake the first
   of those two terms is at most 0.
3. So the cosine of the angle between w_f and w_t is at least √t·ρ/R.
4. No cosine exceeds 1, and so t ≤ R²/ρ².

With initial weights v, add w_f·v to the right side of line 1, and ‖v‖² to that of line 2. With a
margin θ, the first term in line 2 is at most 2ηθ.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..exact.arrays import Floats
from ..exact.rounding import significant

_NOISE = 1e-13  # floats with a smaller relative difference are treated as equal
_NEARLY_WHOLE = 1e-9
_BOUND_DIGITS = 12


@dataclass(frozen=True)
class Proof:
    """The quantities in the proof, for an algorithm whose updates each add η·y·x for one mistake.

    >>> Proof(eta=1, r_squared=26, rho=math.sqrt(2 / 9)).bound
    117.0
    """

    eta: float
    r_squared: float
    """Upper bound R² on the squared norm of any point that an update adds."""
    rho: float | None
    """The margin ρ of w_f, or None if no w_f is known. Line 2 holds even then."""
    margin: float = 0.0
    count: int = 1
    """The number of points, N."""
    start_alignment: float = 0.0
    """Alignment w_f·v of the initial weights v with w_f."""
    start_norm: float = 0.0
    """Norm ‖v‖ of the initial weights."""
    start_aside: float = 0.0
    """Norm of the component of v that is perpendicular to w_f."""

    depends_on_t_alone: ClassVar[bool] = True
    """Whether the inequalities hold for any t, and so can be plotted beyond the end of the run."""

    @property
    def growth(self) -> float:
        """The most that one update can add to ‖w‖², divided by η²."""
        return self.r_squared + 2 * self.margin / self.eta

    def least_alignment(self, t: Floats) -> Floats:
        """Return the right side of line 1."""
        least = self.start_alignment + t * self.eta * (self.rho or np.nan)
        cancels_the_start = abs(least) < _NOISE * abs(self.start_alignment)
        return np.where(cancels_the_start, 0.0, least)

    def greatest_norm(self, t: Floats) -> Floats:
        """Return the square root of the right side of line 2."""
        norms: Floats = np.hypot(self.start_norm, self.eta * np.sqrt(t * self.growth))
        return norms

    @cached_property
    def bound(self) -> float | None:
        """The upper bound on the number of updates, from line 4."""
        if self.rho is None:
            return None
        gain = self.eta * self.rho
        ratio = self.growth / self.rho / self.rho
        bound = self.most_updates(ratio, self.start_alignment / gain, self.start_norm / gain)
        if not math.isfinite(bound):
            return None
        # T is an integer, so a tight bound must not come out as 116.99999999.
        if abs(bound - round(bound)) <= _NEARLY_WHOLE * bound:
            return float(round(bound))
        return float(significant(bound, _BOUND_DIGITS))

    def most_updates(self, ratio: float, ahead: float, length: float) -> float:
        """Solve (ahead + T)² = length² + T·ratio, where the bounds of lines 1 and 2 meet.

        `ahead` is w_f·v and `length` is ‖v‖, both in units of ηρ, and `ratio` is R²/ρ². Starting
        from w = 0, the answer is `ratio` itself. The code below is the quadratic formula.
        """
        half = ratio / 2 - ahead
        aside = length * (self.start_aside / self.start_norm) if length else 0.0
        root = math.hypot(half, aside)
        if half >= 0:
            return half + root
        return aside * (aside / (root - half))  # the same value, without cancellation error


def least_cosines(least_alignments: Floats, greatest_norms: Floats) -> Floats:
    """Return the lower bound of line 3, or NaN where the right side of line 1 is negative."""
    return cosines(np.where(least_alignments >= 0, least_alignments, np.nan), greatest_norms)


def cosines(alignments: Floats, norms: Floats) -> Floats:
    """Return w_f·w / ‖w‖. It is NaN where w = 0, which has no direction."""
    clipped: Floats = np.clip(alignments / np.where(norms > 0, norms, np.nan), -1, 1)
    return clipped
