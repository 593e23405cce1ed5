"""The (w₁, w₂) plane for runs through the origin, where each z = y·x requires z·w > 0."""

import numpy as np

from ..exact.arrays import Floats, chunks
from ..exact.geometry import clip
from ..runs.run import Run

MOST_POINTS = 20_000
_ANGLES = 1_440
MOST_LINES = 60


class WeightSpace:
    """The constraints, the loss and the cone of solutions of a run, in the (w₁, w₂) plane."""

    def __init__(self, run: Run) -> None:
        z = run.problem.points * run.data.labels[:, None]
        self._angles = np.linspace(-np.pi, np.pi, _ANGLES + 1)
        circle = np.column_stack([np.cos(self._angles), np.sin(self._angles)])
        self._loss_on_circle = np.concatenate(
            [np.maximum(0, -circle[part] @ z.T).sum(axis=1) for part in chunks(len(circle), len(z))]
        )
        self.lines = np.column_stack([np.zeros(len(z)), z])
        self.shown = np.linspace(0, len(z) - 1, min(len(z), MOST_LINES)).astype(int)
        self._edges = self.lines[:0]
        if run.w_f is not None:
            # The two points with the largest angle from w_f on each side bound the cone.
            turns = np.arctan2(z @ (run.w_f[:0:-1] * [-1, 1]), z @ run.w_f[1:])
            self._edges = self.lines[[turns.argmin(), turns.argmax()]]

    def loss(self, weights: Floats) -> Floats:
        """Return the loss at each w.

        L(c·w) = c·L(w) for c ≥ 0, so the values on one circle determine the loss everywhere.
        """
        across, up = weights.T
        on_circle = np.interp(np.arctan2(up, across), self._angles, self._loss_on_circle)
        losses: Floats = np.hypot(across, up) * on_circle
        return losses

    def cone(self, within: Floats) -> Floats:
        """Return the part of a polygon that holds solutions. It is empty if there are none."""
        if not len(self._edges):
            return within[:0]
        return clip(clip(within, self._edges[0]), self._edges[1])
