"""What the algorithms and the proof need from a space.

Everything is written for the signed points z = y·x, so that a row is right when w·z > 0. A
*state* is the sum of the z that have been added, without η and the start, in the space's own
coordinates. Methods take one state per row of `states`.

Scores are floats, yet their signs are exact: one that lies within its rounding error of 0 is
worked out again in fractions.
"""

from abc import ABC, abstractmethod
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..hypothesis import Hypothesis

ROUNDING = 2.0**-52


class Space(ABC):
    width: int
    """The length of a state."""

    def __init__(self, points: Floats, labels: Ints, x0: float, eta: float, ties: str) -> None:
        self.points, self.labels, self.x0, self.eta = points, labels, x0, eta
        self.count = len(labels)
        self.starts_at_zero = True
        self.tie_is_mistake: Bools = (
            np.ones(self.count, bool) if ties == "mistake" else (labels > 0) == (ties == "negative")
        )

    @cached_property
    def all_rows(self) -> Ints:
        return np.arange(self.count, dtype=np.uint32)

    @cached_property
    def everyone(self) -> Bools:
        return np.ones(self.count, bool)

    def are_mistakes(self, scores: Floats) -> Bools:
        """Which of these y·score values, with one column for each row, are mistakes."""
        wrong: Bools = (scores < 0) | ((scores == 0) & self.tie_is_mistake)
        return wrong

    def mistakes(self, state: Floats) -> Bools:
        return self.are_mistakes(self.scores(state[None])[0])

    @property
    @abstractmethod
    def squared_lengths(self) -> Floats:
        """‖x‖² of each augmented point."""

    @abstractmethod
    def steps(self, rows: Ints) -> Floats:
        """What an update on each of these rows adds to the state."""

    @abstractmethod
    def state_of(self, counts: Floats) -> Floats:
        """The state after so many updates on each row."""

    @abstractmethod
    def scores(self, states: Floats) -> Floats:
        """w·z for every state and every row, in the space's own units."""

    @abstractmethod
    def own_scores(self, states: Floats, rows: Ints) -> Floats:
        """w·z for the first state and the first row, the second and the second, and so on."""

    @abstractmethod
    def exact_score(self, state: Floats, row: int) -> float:
        """w·z, rounded only at the end."""

    @abstractmethod
    def in_user_units(self, scores: Floats) -> Floats:
        """Scores as the user would work them out, η included."""

    @abstractmethod
    def signed_gram_row(self, row: int) -> Floats:
        """z_row·z_i for every i: what an update on `row` adds to each score."""

    @abstractmethod
    def gram(self, left: Ints, right: Ints) -> Floats:
        """The textbook's G, or K, between these rows: without labels and without x₀."""

    @abstractmethod
    def doubt(self, updates: int, running: bool) -> float:
        """The most by which rounding can have moved a score, up to so many updates.

        A `running` score is kept up to date by adding to it, so its errors pile up.
        """

    @abstractmethod
    def norms(self, states: Floats) -> Floats:
        """‖w‖"""

    @abstractmethod
    def along(self, states: Floats, direction: Floats) -> Floats:
        """w_f·w, for the `direction` that the margin solver found in this space."""

    @abstractmethod
    def bias_weight(self, state: Floats) -> float:
        """w₀"""

    @abstractmethod
    def hypothesis(self, state: Floats) -> Hypothesis: ...
