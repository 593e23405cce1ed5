"""Multiclass spaces. Each class has its own w, and the state is their concatenation.

An update adds x to some of these vectors, and subtracts it from others. That equals the ordinary
perceptron update on one stacked point, which has x or −x in the blocks of those classes (Kesler's
construction).
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import ClassVar, NoReturn

import numpy as np

from ...base.errors import InputError
from ...base.keyword import Keyword
from ...base.language import N_, _
from ...data.dataset import Dataset
from ...exact.arrays import Bools, Floats, Ints
from ...exact.features import Features
from ...exact.rounding import TINY
from ...exact.rows import Rows
from ...exact.vector import Vector
from ...exact.vectors import Vectors
from .. import rule
from .base import State
from .conventions import ClassTies, Conventions
from .hypothesis import Hypothesis, Several
from .linear import LinearSpace


class ClassRule(Keyword):
    """The rule for learning more than two classes."""

    OFF = "off"
    WINNER = N_("winner")
    RIVALS = N_("rivals")
    ONE_VS_REST = N_("one-vs-rest")


_FOR_TWO_CLASSES = dict.fromkeys(("stop_after_correct", "wf"), N_("A multiclass rule is in use."))


class ClassesSpace(LinearSpace):
    """A multiclass space. The classes are sorted by label, and the highest score wins."""

    is_binary = False
    refuses: ClassVar = _FOR_TWO_CLASSES | {
        "ties": N_("The highest score wins, whatever its sign.")
    }

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.class_labels = data.class_labels
        self.class_count = len(self.class_labels)
        if self.class_count < 2:
            raise InputError(_("A multiclass rule needs points from at least two classes."))
        self.places = self.class_labels.searchsorted(self.labels)
        """Index of each point's correct class in `class_labels`."""
        self.zero = Vector([0] * (self.class_count * self.dimensions))

    @abstractmethod
    def signs(self, scores: list[Fraction], own: int) -> list[int]:
        """Return +1 for each class that gains x, −1 for each that loses it, and 0 for the rest."""

    @property
    def updates_only_on_mistakes(self) -> bool:
        """False, because a correctly classified point may still cause an update.

        Another class may score almost as high, or the w of one class may give the wrong sign.
        """
        return False

    def each_class(self, state: State) -> list[Vector]:
        return self.vector(state).split(self.class_count)

    def scores(self, state: State, index: int) -> list[Fraction]:
        """Return every class's score for one point."""
        return [w @ self.rows[index] for w in self.each_class(state)]

    def score(self, state: State, index: int) -> Fraction:
        return self.each_class(state)[self.places.item(index)] @ self.rows[index]

    def calls_for_update(self, state: State, index: int) -> bool:
        return any(self.signs(self.scores(state, index), self.places.item(index)))

    def example(self, state: State, index: int) -> tuple[Vector, int]:
        signs = self.signs(self.scores(state, index), self.places.item(index))
        return long_point(self.rows[index], signs), 1

    def output(self, state: State, index: int) -> int:
        return int(self.class_labels[self.conventions.winner(self.scores(state, index))])

    def _winners(
        self, weights: Sequence[Vector], rows: Rows, conventions: Conventions
    ) -> tuple[Ints, Floats]:
        """Return the index of each point's highest score, decided exactly, and all the scores."""
        vectors = Vectors.of(weights)
        scores = vectors.scaled @ rows.z.T
        error = float(rows.errors(vectors).max())
        winners = scores.argmax(axis=0)
        if conventions.class_ties is ClassTies.LAST:
            winners = self.class_count - 1 - scores[::-1].argmax(axis=0)
        contenders = (scores > scores.max(axis=0) - 2 * error).sum(axis=0)
        for row in np.flatnonzero(contenders > 1).tolist():
            winners[row] = conventions.winner([w @ rows[row] for w in weights])
        return winners, scores / (vectors.divisor * rows.unit)

    def signed_scores(self, states: Sequence[State]) -> Floats:
        """Return each point's lead over the best other class, positive only if its class wins."""
        leads = np.empty((len(states), self.count))
        every_row = np.arange(self.count)
        for lead, state in zip(leads, states, strict=True):
            winners, scores = self._winners(self.each_class(state), self.rows, self.conventions)
            own = scores[self.places, every_row]
            scores[self.places, every_row] = -np.inf
            gaps = own - scores.max(axis=0)
            lead[:] = np.where(winners == self.places, np.maximum(gaps, TINY), np.minimum(gaps, 0))
        return leads

    def are_mistakes(self, signed_scores: Floats) -> Bools:
        return Conventions().is_mistake(signed_scores, self.rows.labels)

    def hypothesis(self, state: State) -> Several:
        return Several(tuple(map(self.hypothesis_of, self.each_class(state))), self.class_labels)

    def predictions(self, hypothesis: Hypothesis, points: Features) -> Ints:
        assert isinstance(hypothesis, Several)
        weights = [line.vector for line in hypothesis.each]
        winners = self._winners(weights, self.new_rows(points), self.conventions)[0]
        return np.asarray(self.class_labels[winners])

    def shaped(self, weights: Floats) -> Floats:
        return weights.reshape(self.class_count, -1)

    @property
    def weight_count(self) -> int:
        return self.class_count * self.dimensions

    def weight_names(self) -> list[str]:
        return [f"w{k + 1}_{j}" for k in range(self.class_count) for j in range(self.dimensions)]

    def label_text(self, label: int) -> str:
        classes = self.data.classes
        return classes.name(label) if classes.names else super().label_text(label)

    def against_the_rest(self, place: int) -> LinearSpace:
        """Return the same points in two classes: this one, and all the others."""
        signs = np.where(self.places == place, 1, -1).astype(np.int8)
        return LinearSpace(Dataset(self.data.points, signs), self.features, self.conventions)

    def against_each_rival(self) -> LinearSpace:
        """Convert the problem to two classes, with one long point for each point and wrong class.

        The joined weights separate these points exactly when every correct class has the highest
        score.
        """
        pairs = _AgainstRivals(self)
        data = Dataset(pairs.floats, np.ones(len(pairs.floats), np.int8))
        return LinearSpace(data, pairs, Conventions(x0=Fraction(0)))


class WinnerSpace(ClassesSpace):
    """The highest-score rule, as taught at Berkeley.

    If a wrong class has the highest score, x is added to the correct class and subtracted from the
    predicted one.
    """

    @property
    def updates_only_on_mistakes(self) -> bool:
        return True

    @property
    def forgives_ties(self) -> bool:
        return True

    def signs(self, scores: list[Fraction], own: int) -> list[int]:
        signs = [0] * len(scores)
        winner = self.conventions.winner(scores)
        if winner != own:
            signs[own] = 1
            signs[winner] = -1
        return signs


class RivalsSpace(ClassesSpace):
    """The all-rivals rule.

    A rival is a wrong class that scores at least as high as the correct class, or comes within the
    margin of it. If there are rivals, x is subtracted from each of them and added to the correct
    class.
    """

    def signs(self, scores: list[Fraction], own: int) -> list[int]:
        signs = [0] * len(scores)
        for rival, score in enumerate(scores):
            if rival != own and rule.is_mistake(scores[own] - score - self.conventions.margin, 1):
                signs[rival] = -1
                signs[own] = 1
        return signs

    def rows_that_call_for_update(self, state: State) -> Bools:
        """Return a mask of the points that have a rival.

        A point has no rival only if its class wins however ties are broken.
        """
        if self.conventions.margin:
            return super().rows_that_call_for_update(state)
        found = np.zeros(self.count, bool)
        for ties in ClassTies:
            conventions = replace(self.conventions, class_ties=ties)
            found |= self._winners(self.each_class(state), self.rows, conventions)[0] != self.places
        return found


class OneVsRestSpace(ClassesSpace):
    """The one-vs-rest rule: each w is a separate perceptron, for its class against all others."""

    refuses: ClassVar = _FOR_TWO_CLASSES

    def signs(self, scores: list[Fraction], own: int) -> list[int]:
        labels = (1 if place == own else -1 for place in range(len(scores)))
        pairs = zip(scores, labels, strict=True)
        return [y if self.conventions.is_mistake(score, y) else 0 for score, y in pairs]

    def rows_that_call_for_update(self, state: State) -> Bools:
        labels = np.where(np.arange(self.class_count)[:, None] == self.places, 1, -1)
        scores = self.rows.signed_scores(self.each_class(state))
        return np.asarray(self.conventions.is_mistake(scores, labels).any(axis=0))


def long_point(x: Vector, signs: list[int]) -> Vector:
    """Return the vector that an update adds to the joined weights: x, −x or 0 for each class."""
    return Vector([sign * each for sign in signs for each in x.numerators], x.denominator)


class _AgainstRivals(Features):
    """One long vector for each pair of a point and a wrong class.

    It has x in the block of the correct class, and −x in the block of the wrong class.
    """

    def __init__(self, space: ClassesSpace) -> None:
        self._space = space
        is_rival = space.places[:, None] != np.arange(space.class_count)
        self._rows, self._rivals = np.nonzero(is_rival)
        x = np.column_stack([np.full(space.count, space.x0), space.points])[self._rows]
        points = np.zeros((len(x), space.class_count, space.dimensions))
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
        signs = [0] * self._space.class_count
        signs[self._space.places[row]] = 1
        signs[self._rivals[index]] = -1
        return long_point(self._space.rows[row], signs)

    def exact_of(self, rows: Ints) -> list[Vector]:
        return list(map(self.exact, rows.tolist()))

    def in_limbs(self, rows: Ints) -> NoReturn:
        raise NotImplementedError("only a margin is found for these points, and no run is made")
