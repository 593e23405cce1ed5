"""The convergence proof: the two envelopes, the cosine that they squeeze, and the bound."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from .arrays import Floats
from .decimals import significant


@dataclass(frozen=True)
class Proof:
    """With v the start, and m the number of points that an update adds (1, except in batch):

    w_f·w_t ≥ w_f·v + ηρ·Σm     ‖w_t‖² ≤ ‖v‖² + η²R²·Σm²     cos θ_t ≤ 1
    """

    eta: float
    r_squared: float
    rho: float | None
    start_alignment: float
    start_norm: float
    batch_size: int | None
    """N for a batch run, in which one update may add that many points."""

    def least_alignment(self, total: Floats) -> Floats:
        least = self.start_alignment + total * self.eta * (self.rho or np.nan)
        # Where the gain just cancels a bad start, what is left is rounding.
        return np.where(abs(least) < 1e-13 * abs(self.start_alignment), 0.0, least)

    def greatest_norm(self, total_of_squares: Floats) -> Floats:
        steps = self.eta * np.sqrt(total_of_squares * self.r_squared)
        norms: Floats = np.hypot(self.start_norm, steps)
        return norms

    def least_cosine(self, total: Floats, total_of_squares: Floats) -> Floats:
        """NaN while the alignment's envelope is negative, since it then says nothing."""
        alignment, norm = self.least_alignment(total), self.greatest_norm(total_of_squares)
        return cosines(np.where(alignment >= 0, alignment, np.nan), norm)

    @property
    def formula(self) -> str:
        if self.batch_size:
            return "N·R²/ρ² + 2‖v‖/(ηρ)" if self.start_norm else "N·R²/ρ²"
        return "the bound from this start" if self.start_norm else "R²/ρ²"

    @cached_property
    def bound(self) -> float | None:
        """The most updates that the settings in use allow."""
        if self.rho is None:
            return None
        ratio = self.r_squared / self.rho / self.rho
        step = self.eta * self.rho
        ahead, length = self.start_alignment / step, self.start_norm / step
        if self.batch_size:
            bound = self.batch_size * ratio + 2 * length
        else:
            # The larger root of (ahead + T)² = length² + T·ratio, written not to cancel.
            half = ratio / 2 - ahead
            aside = math.sqrt(max(0.0, length - abs(ahead))) * math.sqrt(length + abs(ahead))
            root = math.hypot(half, aside)
            bound = half + root if half >= 0 else aside * (aside / (root - half))
        if not math.isfinite(bound):
            return None
        # T is whole, so a tight bound must not come out as 116.99999999.
        if abs(bound - round(bound)) <= 1e-9 * bound:
            return float(round(bound))
        return float(significant(bound, 12))


def cosines(alignments: Floats, norms: Floats) -> Floats:
    """NaN where w = 0, which has no direction."""
    clipped: Floats = np.clip(alignments / np.where(norms > 0, norms, np.nan), -1, 1)
    return clipped
