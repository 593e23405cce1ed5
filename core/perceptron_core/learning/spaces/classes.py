"""The space of several classes. A state is one w for each, in rising order of the labels."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NoReturn, cast

import numpy as np

from ...base.errors import InputError
from ...data.dataset import Dataset
from ...exact.arrays import Bools, Floats, Ints
from ...exact.features import Features
from ...exact.rounding import TINY
from ...exact.rows import Rows
from ...exact.typed_numbers import typed_vector
from ...exact.vector import Vector, Vectors
from .conventions import Conventions
from .hypothesis import Hypothesis, Several
from .linear import LinearSpace

Weights = tuple[Vector, ...]


class ClassesSpace(LinearSpace):
    """To the proof, the w's laid end to end are one long vector."""

    is_binary = False

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.class_labels = data.class_labels
        if len(self.class_labels) < 2:
            raise InputError("A rule for several classes needs points of at least two.")
        self.places = self.class_labels.searchsorted(self.labels)
        """Which w is each row's own."""
        self.zero = (self.zero,) * len(self.class_labels)

    def example(self, index: int) -> tuple[Vector, int]:
        return self.rows[index], int(self.places[index])

    def start_at(self, weights: Sequence[float]) -> Weights:
        return tuple(typed_vector(row) for row in self.shaped(np.array(weights)))

    def shaped(self, weights: Floats) -> Floats:
        return weights.reshape(len(self.class_labels), -1)

    def weight_names(self) -> list[str]:
        return [f"w{k + 1}_{j}" for k in range(len(self.zero)) for j in range(self.dimensions)]

    def label_text(self, label: int) -> str:
        classes = self.data.classes
        return classes.name(label) if classes.names else super().label_text(label)

    def vector(self, state: Weights) -> Vector:
        return Vector.joined(state)

    def vectors(self, states: Sequence[Weights]) -> Vectors:
        return Vectors.of([*map(self.vector, states)])

    def score(self, state: Weights, index: int) -> Fraction:
        return state[int(self.places[index])] @ self.rows[index]

    def output(self, state: Weights, index: int) -> int:
        return int(
            self.class_labels[self.conventions.winner([w @ self.rows[index] for w in state])]
        )

    def _winners(self, state: Weights, rows: Rows) -> tuple[Ints, Floats]:
        """The place of each row's highest score, decided exactly; and the scores."""
        weights = Vectors.of(state)
        scores, error = weights.scaled @ rows.z.T, float(rows.errors(weights).max())
        winners = scores.argmax(axis=0)
        if self.conventions.class_ties == "last":
            winners = len(state) - 1 - scores[::-1].argmax(axis=0)
        for row in np.flatnonzero(
            (scores > scores.max(axis=0) - 2 * error).sum(axis=0) > 1
        ).tolist():
            winners[row] = self.conventions.winner([w @ rows[row] for w in state])
        return winners, scores / (weights.divisor * rows.unit)

    def signed_scores(self, states: Sequence[Weights]) -> Floats:
        """By how much each row's own score beats the best other. Above 0 just if it wins."""
        leads, every = np.empty((len(states), self.count)), np.arange(self.count)
        for lead, state in zip(leads, states, strict=True):
            winners, scores = self._winners(state, self.rows)
            own = scores[self.places, every]
            scores[self.places, every] = -np.inf
            gaps = own - scores.max(axis=0)
            lead[:] = np.where(winners == self.places, np.maximum(gaps, TINY), np.minimum(gaps, 0))
        return leads

    def are_mistakes(self, signed_scores: Floats) -> Bools:
        return signed_scores <= 0

    def hypothesis(self, state: Weights) -> Several:
        return Several(tuple(map(self.hypothesis_of, state)), self.class_labels)

    def predictions(self, hypothesis: Hypothesis, points: Features) -> Ints:
        state = tuple(line.vector for line in cast(Several, hypothesis).each)
        return np.asarray(self.class_labels[self._winners(state, self.new_rows(points))[0]])

    def bias_weight(self, state: Weights) -> Fraction:
        return state[0][0]

    def against_the_rest(self, place: int) -> LinearSpace:
        signs = np.where(self.places == place, 1, -1).astype(np.int8)
        return LinearSpace(Dataset(self.data.points, signs), self.features, self.conventions)

    def against_each_rival(self) -> LinearSpace:
        """Kesler's points, which the long vector separates just if every row's own class wins."""
        pairs = _AgainstRivals(self)
        data = Dataset(pairs.floats, np.ones(len(pairs.floats), np.int8))
        return LinearSpace(data, pairs, Conventions(x0=Fraction(0)))


class _AgainstRivals(Features):
    """For each row and each other class: x in its own class's place, and −x in the other's."""

    def __init__(self, space: ClassesSpace) -> None:
        self._space = space
        self._rows, self._rivals = np.nonzero(space.places[:, None] != np.arange(len(space.zero)))
        x = np.column_stack([np.full(space.count, space.x0), space.points])[self._rows]
        points = np.zeros((len(x), len(space.zero), space.dimensions))
        every = np.arange(len(x))
        points[every, space.places[self._rows]] = x
        points[every, self._rivals] = -x
        super().__init__(points.reshape(len(x), -1))
        self.floats = self._points
        self.denominator = space.rows.unit if space.rows.is_whole else None

    @property
    def roundings(self) -> int:
        return self._space.features.roundings

    def exact(self, index: int) -> Vector:
        row = int(self._rows[index])
        signs = [0] * len(self._space.zero)
        signs[self._space.places[row]] = 1
        signs[self._rivals[index]] = -1
        return Vector.joined(sign * self._space.rows[row] for sign in signs)

    def in_limbs(self, rows: Ints) -> NoReturn:
        raise NotImplementedError("only a margin is found for these points, and no run is made")
