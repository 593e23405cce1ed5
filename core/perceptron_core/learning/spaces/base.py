"""What the loop, the proof and the views need from a space.

A *state* is what a form carries from one visit to the next: w, or the dual's α and b. Only its
rule and its space look inside it.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...data.dataset import Dataset
from ...exact.arrays import Bools, Floats, Ints, largest_size
from ...exact.features import Features
from ...exact.rows import Rows
from ...exact.typed_numbers import typed_vector
from ...exact.vector import Vector
from .conventions import Conventions
from .hypothesis import Hypothesis

State = Any


class Space(ABC):
    zero: State
    is_binary: ClassVar[bool] = True

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        self.data, self.features, self.conventions = data, features, conventions
        self.points = features.floats
        if features.degree > 1 and largest_size(self.points) > limits.LARGEST_VALUE:
            raise InputError("The products are too large. Lower the degree, or standardize.")
        self.labels, self.count = data.labels, len(data)
        self.x0 = float(conventions.x0)
        signs = self.labels if self.is_binary else np.ones(self.count, np.int8)
        self.rows = Rows(features, self.x0, signs)
        self.visits_per_pass = self.count

    def new_rows(self, points: Features) -> Rows:
        """Points to score, with the same products as the training points have."""
        return Rows(points.with_degree(self.features.degree), self.x0)

    def with_points(self, data: Dataset, conventions: Conventions) -> Self:
        """The same kind of space, around other points."""
        return type(self)(data, Features(data.points), conventions)

    @abstractmethod
    def example(self, index: int) -> tuple[Any, Any]:
        """The x and y that the rule is given on a visit."""

    def start_at(self, weights: Sequence[float]) -> State:
        return typed_vector(weights)

    def shaped(self, weights: Floats) -> Floats:
        """The entries of `vector`, with one row for each w where there are several."""
        return weights

    def weight_names(self) -> list[str]:
        return [f"w{j}" for j in range(self.points.shape[1] + 1)]

    def label_text(self, label: int) -> str:
        return "+1" if label > 0 else "−1"

    def output(self, state: State, index: int) -> int:
        """The label that is predicted for one row."""
        score = self.score(state, index)
        return self.conventions.sign_of_zero if score == 0 else 1 if score > 0 else -1

    def predictions(self, hypothesis: Hypothesis, points: Features) -> Ints:
        """The label of each new point."""
        return self.conventions.predictions(hypothesis.scores(points)).astype(int)

    def row_visited(self, index: int) -> int | None:
        """None where a visit looks at all rows at once."""
        return index

    def rows_added(self, index: int, before: State) -> Ints:
        """The points that an update on this visit adds."""
        return np.array([index])

    @abstractmethod
    def score(self, state: State, index: int) -> Fraction:
        """w·x of one row."""

    @abstractmethod
    def signed_scores(self, states: Sequence[State]) -> Floats:
        """y·(w·x) for every state and every row, in floats whose signs are exact."""

    @cached_property
    def tie_is_mistake(self) -> Bools:
        return np.asarray(self.conventions.tie_is_mistake(self.labels))

    def are_mistakes(self, signed_scores: Floats) -> Bools:
        wrong: Bools = (signed_scores < 0) | ((signed_scores == 0) & self.tie_is_mistake)
        return wrong

    def mistakes(self, state: State) -> Bools:
        return self.are_mistakes(self.signed_scores([state])[0])

    def calls_for_update(self, state: State) -> bool:
        """Whether some row is a mistake, or lies within the margin."""
        scores, margin = self.signed_scores([state])[0], self.conventions.margin
        if not margin:
            return bool(self.are_mistakes(scores).any())
        close = np.flatnonzero(scores <= 1.5 * float(margin)).tolist()
        return any(int(self.labels[row]) * self.score(state, row) <= margin for row in close)

    @abstractmethod
    def hypothesis(self, state: State) -> Hypothesis: ...

    @abstractmethod
    def vector(self, state: State) -> Vector | None:
        """w, unless it has no coordinates."""

    def alpha(self, state: State) -> tuple[Ints, Floats] | None:
        """Some rows and their α, which is 0 elsewhere. None unless the state holds α."""
        return None

    @abstractmethod
    def bias_weight(self, state: State) -> Fraction:
        """w₀"""

    @abstractmethod
    def norms(self, states: Sequence[State]) -> Floats:
        """‖w‖"""

    @property
    @abstractmethod
    def squared_lengths(self) -> Floats:
        """‖x‖² of each augmented point."""

    @abstractmethod
    def gram(self, left: Ints, right: Ints) -> Floats:
        """The textbook's G, or K, between these rows: without labels and without x₀."""

    @abstractmethod
    def signed_products(self, index: int, rows: Ints) -> Vector:
        """(y·x)·(y′·x′) of one augmented point with each of these, exactly."""

    @abstractmethod
    def combination(self, rows: Ints, shares: Vector) -> Any:
        """Σ share·y·x, as a candidate for w_f."""

    @abstractmethod
    def least(self, candidate: Any) -> tuple[int, Fraction, Floats]:
        """The row of a candidate's least y·(w·x), that score exactly, and every row's in floats."""
