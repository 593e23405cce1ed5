"""The ways in which the same weights can be written."""

import itertools
from dataclasses import dataclass

import numpy as np

from ...exact.arrays import Floats


@dataclass(frozen=True)
class Reading:
    is_last: bool = False
    is_threshold: bool = False
    is_swapped: bool = False

    def written(self, weights: Floats, length: int, bias_unit: float) -> Floats:
        """Our rows of weights, as they would have written them. `bias_unit` turns w₀ into b."""
        rows = weights * (-1 if self.is_swapped else 1)
        rows[:, 0] *= bias_unit * (-1 if self.is_threshold else 1)
        if length < rows.shape[1]:
            return rows[:, 1:]
        return np.roll(rows, -1, axis=1) if self.is_last else rows

    def differences(self, usual: "Reading") -> list[str]:
        named = {
            "bias last" if self.is_last else "bias first": self.is_last != usual.is_last,
            "bias as a threshold": self.is_threshold,
            "classes swapped": self.is_swapped,
        }
        return [name for name, differs in named.items() if differs]


READINGS = [Reading(*flags) for flags in itertools.product((False, True), repeat=3)]
