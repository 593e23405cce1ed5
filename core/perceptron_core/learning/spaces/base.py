"""The interface that the loop, the proof and the views need from any space."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import ClassVar

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from ...data.dataset import Dataset
from ...exact.arrays import Bools, Floats, Ints, largest_size
from ...exact.features import Features
from ...exact.rows import Rows
from ...exact.vector import Vector, signed_float
from .conventions import Conventions, Ties
from .expansion import Expansion
from .hypothesis import Hypothesis

State = Vector | Expansion
"""What an algorithm keeps from one visit to the next: w, or α and b in the dual form."""

Point = Vector | int
"""The point that an update receives: the vector x, or its index in the dual form."""

_FLOAT_DOUBT = 0.01  # the relative error of a score in floats is always less than this


def as_expansion(state: State) -> Expansion:
    assert isinstance(state, Expansion)
    return state


class Space(ABC):
    """The training points, with the operations that score them for a given state."""

    zero: State
    is_binary: ClassVar[bool] = True
    visits_single_rows: ClassVar[bool] = True
    refuses: ClassVar[Mapping[str, str]] = {}
    """Settings that cannot be used in this space, each with the reason."""

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        self.data = data
        self.features = features
        self.conventions = conventions
        self.points = features.floats
        if features.degree > 1 and largest_size(self.points) > limits.LARGEST_VALUE:
            raise InputError(
                _("The polynomial features are too large. Lower the degree, or standardize.")
            )
        self.labels = data.labels
        self.count = len(data)
        self.x0 = float(conventions.x0)
        signs = self.labels if self.is_binary else np.ones(self.count, np.int8)
        self.rows = Rows(features, self.x0, signs)

    @property
    def visits_per_pass(self) -> int:
        return self.count if self.visits_single_rows else 1

    # One visit.

    @abstractmethod
    def score(self, state: State, index: int) -> Fraction:
        """Return w·x for one point, minus the threshold if there is one."""

    def calls_for_update(self, state: State, index: int) -> bool:
        """Return whether this point is misclassified, or lies within the margin."""
        return self.conventions.calls_for_update(self.score(state, index), self.labels.item(index))

    @abstractmethod
    def example(self, state: State, index: int) -> tuple[Point, int]:
        """Return the x and y that the update is given on this visit."""

    def rows_added(self, state: State, index: int) -> Ints:
        """Return the points that an update on this visit adds."""
        return np.array([index])

    def output(self, state: State, index: int) -> int:
        """Return the label that is predicted for one point."""
        score = np.array(signed_float(self.score(state, index)))
        return int(self.conventions.predictions(score))

    def scores_of_rows(self, state: State, rows: Ints) -> Floats:
        """Return the scores of some points, as a table shows them."""
        return np.array([signed_float(self.score(state, row)) for row in rows.tolist()])

    # All points at once.

    @abstractmethod
    def signed_scores(self, states: Sequence[State]) -> Floats:
        """Return y·score for every state and every point, in floats whose signs are exact."""

    def are_mistakes(self, signed_scores: Floats) -> Bools:
        return self.conventions.is_mistake(signed_scores * self.labels, self.labels)

    def mistakes(self, state: State) -> Bools:
        return self.are_mistakes(self.signed_scores([state])[0])

    def rows_that_call_for_update(self, state: State) -> Bools:
        """Return a mask of the points for which `calls_for_update` is true."""
        signed = self.signed_scores([state])[0]
        margin = float(self.conventions.margin)
        if not margin:
            return self.are_mistakes(signed)
        found: Bools = signed < margin
        for row in np.flatnonzero(abs(signed - margin) <= _FLOAT_DOUBT * margin).tolist():
            found[row] = self.calls_for_update(state, row)
        return found

    @property
    def updates_only_on_mistakes(self) -> bool:
        return not self.conventions.margin

    @property
    def forgives_ties(self) -> bool:
        """Whether a point with a score of exactly 0 may cause no update."""
        return self.conventions.ties is not Ties.MISTAKE and not self.conventions.margin

    @cached_property
    def updates_on_the_edge(self) -> Bools:
        """Mask of the points that cause an update if y·score equals the margin (0 by default)."""
        margin = self.conventions.margin
        positive, negative = (self.conventions.calls_for_update(y * margin, y) for y in (1, -1))
        return np.where(self.labels > 0, positive, negative)

    # New points.

    def new_rows(self, points: Features) -> Rows:
        """Prepare new points for scoring, with the same polynomial features as the training set."""
        return Rows(points.with_degree(self.features.degree), self.x0)

    @abstractmethod
    def hypothesis(self, state: State) -> Hypothesis:
        """Return the state as a function that scores any point."""

    def predictions(self, hypothesis: Hypothesis, points: Features) -> Ints:
        """Return the label of each new point."""
        return self.conventions.predictions(hypothesis.scores(points)).astype(int)

    def predictions_of_each(self, states: Sequence[State], points: Features) -> Ints | Floats:
        """Return the label of each new point, with one row for each state."""
        return np.array([self.predictions(self.hypothesis(state), points) for state in states])

    # The weights.

    @abstractmethod
    def vector(self, state: State) -> Vector | None:
        """Return w, or None if it has no coordinates."""

    @abstractmethod
    def bias_weight(self, state: State) -> Fraction:
        """Return w₀."""

    @abstractmethod
    def norms(self, states: Sequence[State]) -> Floats:
        """Return ‖w‖ for every state."""

    def shaped(self, weights: Floats) -> Floats:
        """Reshape the entries of `vector` to one row per class, in a multiclass run."""
        return weights

    @property
    def weight_count(self) -> int:
        return int(self.points.shape[1]) + 1

    def weight_names(self) -> list[str]:
        return [f"w{j}" for j in range(self.points.shape[1] + 1)]

    def label_text(self, label: int) -> str:
        return "+1" if label > 0 else "−1"

    # What the margin and the Gram matrix need.

    @property
    @abstractmethod
    def squared_lengths(self) -> Floats:
        """The squared norm ‖x‖² of each point, including x₀."""

    @abstractmethod
    def gram(self, left: Ints, right: Ints) -> Floats:
        """Return the textbook's G, or K, between these points: without labels and without x₀."""

    @abstractmethod
    def signed_products(self, index: int, rows: Ints) -> Vector:
        """Return (y·x)·(y′·x′) of one point with each of these, exactly."""

    @abstractmethod
    def combination(self, rows: Ints, shares: Vector) -> State:
        """Return Σ share·y·x, which is a candidate for w_f."""

    @abstractmethod
    def least(self, candidate: State) -> tuple[int, Fraction, Floats]:
        """Return the index and exact value of the smallest y·(w·x), and all values as floats."""
