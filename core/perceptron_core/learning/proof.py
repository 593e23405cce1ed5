"""The convergence proof: the two envelopes, the cosine that they squeeze, and the bound."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from ..exact.arrays import Floats
from ..exact.rounding import significant


@dataclass(frozen=True)
class Claim:
    """One step of the proof."""

    key: str
    title: str
    latex: str
    reason: str


@dataclass(frozen=True)
class Proof:
    """The guarantee of a form whose every update adds η·y·x for one mistake. With v the start:

    w_f·w_t ≥ w_f·v + tηρ     ‖w_t‖² ≤ ‖v‖² + tη²R²     cos θ_t ≤ 1

    The envelopes take Σm and Σm², where an update adds m points. Here both are t.
    """

    eta: float
    r_squared: float
    rho: float | None
    start_alignment: float
    start_norm: float
    start_aside: float
    """The length of v at right angles to w_f."""
    count: int
    """N"""
    margin: float = 0.0
    """θ. An update within it can lengthen w² by 2ηθ more."""

    depends_on_t_alone: ClassVar[bool] = True
    """Whether the envelopes can be drawn on beyond the run's end."""
    _each: ClassVar[str] = "Each update"
    _gain: ClassVar[tuple[str, str]] = "tηρ", r"t\,\eta\rho"
    _room: ClassVar[tuple[str, str, str]] = "√t·ηR", "tη²R²", r"t\,\eta^2 R^2"

    @property
    def growth(self) -> float:
        """The most by which an update can lengthen w², over η²."""
        return self.r_squared + 2 * self.margin / self.eta

    @property
    def _room_names(self) -> tuple[str, str, str]:
        if not self.margin:
            return self._room
        return "√t·√(η²R² + 2ηθ)", "t(η²R² + 2ηθ)", r"t\,(\eta^2 R^2 + 2\eta\theta)"

    @property
    def _is_plain(self) -> bool:
        return self.depends_on_t_alone and not (self.start_norm or self.margin)

    def least_alignment(self, total: Floats) -> Floats:
        least = self.start_alignment + total * self.eta * (self.rho or np.nan)
        # Where the gain just cancels a bad start, what is left is rounding.
        return np.where(abs(least) < 1e-13 * abs(self.start_alignment), 0.0, least)

    def greatest_norm(self, total_of_squares: Floats) -> Floats:
        steps = self.eta * np.sqrt(total_of_squares * self.growth)
        norms: Floats = np.hypot(self.start_norm, steps)
        return norms

    def least_cosine(self, total: Floats, total_of_squares: Floats) -> Floats:
        """NaN while the alignment's envelope is negative, since it then says nothing."""
        alignment, norm = self.least_alignment(total), self.greatest_norm(total_of_squares)
        return cosines(np.where(alignment >= 0, alignment, np.nan), norm)

    @property
    def formula(self) -> str:
        return (
            "the bound from this start"
            if self.start_norm
            else "(R² + 2θ/η)/ρ²"
            if self.margin
            else "R²/ρ²"
        )

    @property
    def envelope_names(self) -> tuple[str, str, str]:
        """Of the least alignment, the greatest length and the least cosine."""
        if self.start_norm:
            return f"w_f·v + {self._gain[0]}", f"√(‖v‖² + {self._room_names[1]})", "floor"
        return self._gain[0], self._room_names[0], "√t·ρ/R" if self._is_plain else "floor"

    def claims(self, has_kernel: bool) -> list[Claim]:
        started = self.start_norm > 0
        gain = (r"w_f \cdot v + " if started else "") + self._gain[1]
        room = (r"\|v\|^2 + " if started else "") + self._room_names[2]
        least = rf"\frac{{{gain}}}{{\sqrt{{{room}}}}}"
        if self._is_plain:
            least = r"\sqrt{t}\,\frac{\rho}{R}"
        grows, slowly = self._reasons(has_kernel)
        return [
            Claim(
                "alignment",
                "The alignment grows",
                rf"w_f \cdot w_t \ge {gain}",
                grows + " v is the start." * started,
            ),
            Claim(
                "norm",
                "The length grows slowly",
                rf"\|w_t\|^2 \le {room}",
                slowly,
            ),
            Claim(
                "cosine",
                "The cosine cannot pass 1",
                rf"{least} \le \cos\theta_t \le 1",
                "Divide step 1 by the root of step 2.",
            ),
            Claim(
                "bound",
                "So it must halt",
                self._bound_latex(),
                "Past the bound, the cosine would have to exceed 1.",
            ),
        ]

    def _reasons(self, has_kernel: bool) -> tuple[str, str]:
        point = "φ(x)" if has_kernel else "x"
        lengths = " Here ‖φ(x)‖² = K(x, x) + x₀²." if has_kernel else ""
        cause, most = ("An update", "θ") if self.margin else ("A mistake", "0")
        return (
            f"{self._each} adds η·y·(w_{{f}}·{point}) ≥ ηρ.",
            f"{cause} has y·(w·{point}) ≤ {most}, and ‖{point}‖ ≤ R.{lengths}",
        )

    def _bound_latex(self) -> str:
        if self.start_norm:
            room = "T" + self._room_names[2][1:]
            return rf"w_f \cdot v + T\eta\rho \le \sqrt{{\|v\|^2 + {room}}}"
        return r"T \le \frac{R^2" + r" + 2\theta/\eta" * bool(self.margin) + r"}{\rho^2}"

    def _most_updates(self, ratio: float, ahead: float, length: float) -> float:
        """The larger root of (ahead + T)² = length² + T·ratio, written not to cancel."""
        half = ratio / 2 - ahead
        aside = length * (self.start_aside / self.start_norm) if length else 0.0
        root = math.hypot(half, aside)
        return half + root if half >= 0 else aside * (aside / (root - half))

    @cached_property
    def bound(self) -> float | None:
        """The most updates that the settings in use allow."""
        if self.rho is None:
            return None
        ratio, step = self.growth / self.rho / self.rho, self.eta * self.rho
        bound = self._most_updates(ratio, self.start_alignment / step, self.start_norm / step)
        if not math.isfinite(bound):
            return None
        # T is whole, so a tight bound must not come out as 116.99999999.
        if abs(bound - round(bound)) <= 1e-9 * bound:
            return float(round(bound))
        return float(significant(bound, 12))


class WinnerProof(Proof):
    """With several classes, an update adds x to one w and takes it from another: ‖·‖² = 2‖x‖²."""

    _room = "√(2t)·ηR", "2tη²R²", r"t\cdot 2\eta^2 R^2"

    @property
    def growth(self) -> float:
        return 2 * self.r_squared

    @property
    def _is_plain(self) -> bool:
        return False

    @property
    def formula(self) -> str:
        return super().formula if self.start_norm else "2R²/ρ²"

    def _reasons(self, has_kernel: bool) -> tuple[str, str]:
        return (
            "w is every class's weights, end to end. An update adds η·(w_{fy} − w_{fk})·x ≥ ηρ.",
            "The wrong winner k has (w_{y} − w_{k})·x ≤ 0, and two w's move by ‖x‖ ≤ R.",
        )

    def _bound_latex(self) -> str:
        return super()._bound_latex() if self.start_norm else r"T \le \frac{2R^2}{\rho^2}"


class BatchProof(Proof):
    """The guarantee of a form whose update s adds m_s mistakes at once, up to N of them."""

    depends_on_t_alone = False
    _each = "Each of a step's m mistakes"
    _gain = "ηρ·Σm", r"\eta\rho \sum m_s"
    _room = "ηR·√Σm²", "η²R²Σm²", r"\eta^2 R^2 \sum m_s^2"

    @property
    def formula(self) -> str:
        return "N·R²/ρ² + 2‖v‖/(ηρ)" if self.start_norm else "N·R²/ρ²"

    def _bound_latex(self) -> str:
        start = r" + \frac{2\|v\|}{\eta\rho}" if self.start_norm else ""
        return r"T \le \frac{N R^2}{\rho^2}" + start

    def _most_updates(self, ratio: float, ahead: float, length: float) -> float:
        return self.count * ratio + 2 * length


def cosines(alignments: Floats, norms: Floats) -> Floats:
    """NaN where w = 0, which has no direction."""
    clipped: Floats = np.clip(alignments / np.where(norms > 0, norms, np.nan), -1, 1)
    return clipped
