"""Geometry of the proof as one picture.

Each w is drawn at (w_f·w, the norm of the component of w that is perpendicular to w_f).
"""

import math
from dataclasses import dataclass

import numpy as np

from ..exact.arrays import Floats
from ..learning.proof import Proof
from ..runs.series import Series
from ..runs.snapshot import Snapshot


def _aside(along: Floats | float, length: Floats | float) -> Floats:
    return np.asarray(np.sqrt(np.maximum(0, (length - along) * (length + along))))


def arc(radius: float, start: float, stop: float) -> Floats:
    angles = np.linspace(start, stop, 60)
    return np.column_stack([radius * np.cos(angles), radius * np.sin(angles)])


@dataclass(frozen=True)
class AllowedRegion:
    """The region that must contain w: right of a vertical line, and inside a circle."""

    least_alignment: float
    radius: float

    @property
    def opening(self) -> float:
        """The angle at which the line meets the circle, which is the largest possible θ."""
        return (
            math.acos(max(-1.0, min(1.0, self.least_alignment / self.radius)))
            if self.radius
            else 0.0
        )

    @property
    def room(self) -> Floats:
        """The outline of the region, along the circle and then down the line."""
        return np.vstack(
            [arc(self.radius, 0, self.opening), [max(self.least_alignment, -self.radius), 0]]
        )


def region_at(proof: Proof, t: float) -> AllowedRegion:
    """Return the region that the proof allows for w at any t, even after the run ends.

    The proof's inequalities must depend only on t.
    """
    steps = np.array([t])
    return AllowedRegion(
        float(proof.least_alignment(steps)[0]), float(proof.greatest_norm(steps)[0])
    )


def corners(proof: Proof, bound: float) -> Floats:
    """Return the path of the point where the proof's line and circle meet, up to the bound."""
    steps = bound * np.sin(np.linspace(0, np.pi / 2, 120)) ** 2
    alignments = proof.least_alignment(steps)
    return np.column_stack([alignments, _aside(alignments, proof.greatest_norm(steps))])


def path_of(curves: Series) -> Floats:
    along = curves["wf_dot_w"]
    return np.column_stack([along, _aside(along, curves["norm_w"])])


def squeezed(snapshot: Snapshot, share: float = 1.0) -> tuple[AllowedRegion, Floats]:
    """Return the region to which the proof's inequalities confine w, and w itself.

    `share` is the fraction of the snapshot's update that has been drawn.
    """

    def state(each: Snapshot) -> Floats:
        along, value = each.values["wf_dot_w"], each.values
        aside = _aside(along, value["norm_w"])
        return np.array([value["wf_dot_w_min"], value["norm_w_max"] ** 2, along, aside])

    now = state(snapshot)
    if share < 1:
        now += (1 - share) * (state(snapshot.previous) - now)
    return AllowedRegion(float(now[0]), math.sqrt(max(0, now[1]))), now[2:]


def before_and_after(snapshot: Snapshot, squared_step: float) -> tuple[Floats, Floats]:
    """Return the old and the new w, with w_f along the first axis.

    The new w goes to the side of w_f where the update's length is nearer to its true one.
    For weights with two entries, the picture is then exact.
    """
    old, new = squeezed(snapshot.previous)[1], squeezed(snapshot)[1]
    sides = (new, new * [1, -1])
    return old, min(sides, key=lambda each: abs(np.sum((each - old) ** 2) - squared_step))
