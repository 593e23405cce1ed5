"""Prediction of the classes of new points, from a run or from its stored result."""

from dataclasses import replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.errors import InputError
from ..base.language import _, ngettext
from ..data.dataset import Dataset, dense
from ..exact.arrays import Floats, Ints
from ..exact.features import Features
from ..exact.transform import Transform
from ..exact.vector import Vector
from ..learning.forms.voted import Ballot, Vote
from ..learning.spaces.base import Space
from ..learning.spaces.classes import ClassesSpace
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several
from ..learning.spaces.kernel import KernelSpace
from ..learning.spaces.linear import LinearSpace


class Predictor:
    """A learned hypothesis, with the scaling and the class names of its training data."""

    def __init__(self, data: Dataset, space: Space, transform: Transform) -> None:
        self.data = data
        self.space = space
        self.transform = transform

    @cached_property
    def result(self) -> Hypothesis:
        raise NotImplementedError

    @property
    def weights(self) -> Floats | None:
        """Weights of the result, with w₀ first. None for the kernel and voted perceptrons."""
        return self.result.weights if isinstance(self.result, Linear | Several) else None

    def decision_function(self, points: ArrayLike) -> Floats:
        """Return the result's score for each new point, after any scaling that training used."""
        return self.result.scores(self._features_of(points))

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """Return the class of each new point: +1 or −1, or with `multiclass` your own labels."""
        features = self._features_of(points)
        if rough := self._rough_scores(features):
            scores, errors = rough
            if (abs(scores) > errors).all():
                return np.where(scores > 0, 1, -1)
        return self._own_labels(self.space.predictions(self.result, features))

    def scores_with_errors(self, points: ArrayLike) -> tuple[Floats, Floats | float]:
        """Return fast approximate scores for two classes, and a bound on the error of each."""
        features = self._features_of(points)
        return self._rough_scores(features) or (self.result.scores(features), 0.0)

    def _rough_scores(self, points: Features) -> tuple[Floats, Floats] | None:
        return None

    def _features_of(self, points: ArrayLike) -> Features:
        features = self.data.features
        headings = [str(name) for name in getattr(points, "columns", ())]
        if self.data.names and set(headings) >= set(self.data.names):  # a data frame
            points = np.asarray(points)[:, [headings.index(name) for name in self.data.names]]
        points = dense(points)
        try:
            table = np.atleast_1d(np.asarray(points, dtype=float))
        except (TypeError, ValueError):
            raise InputError(_("The points to predict must be a table of numbers.")) from None
        if table.ndim == 1:
            table = table[:, None] if features == 1 else table[None]
        if table.ndim != 2 or table.shape[1] != features:
            sentence = ngettext(
                "Each point needs {count:,} feature, but the shape is {shape}.",
                "Each point needs {count:,} features, but the shape is {shape}.",
                features,
            )
            raise InputError(sentence.format(count=features, shape=table.shape))
        checked = Dataset(table, np.zeros(len(table), np.int8))
        return Features(checked.points, self.transform)

    def _own_labels(self, labels: Ints) -> NDArray[Any]:
        if not self.data.classes.names:
            return labels.astype(int)
        values = self.data.classes.values(labels)
        are_whole = values.dtype.kind == "f" and not (values % 1).any()
        return values.astype(int) if are_whole else values


class LinearPredictor(Predictor):
    """A predictor that stores the final weights, or those of every voter.

    The only data point that it stores is the origin.
    """

    def __init__(self, space: LinearSpace, learned: Vector | Ballot, transform: Transform) -> None:
        super().__init__(space.data, space, transform)
        self._learned = learned

    @classmethod
    def of(cls, space: Space, result: Hypothesis | Vote, transform: Transform) -> Self:
        labels = np.ones(1, np.int8) if space.is_binary else space.data.class_labels
        data = _with_rows(space.data, np.zeros((len(labels), space.data.features)), labels)
        features = Features(data.points, degree=space.features.degree)
        kind = type(space) if isinstance(space, ClassesSpace) else LinearSpace
        return cls(kind(data, features, space.conventions), _weights_of(result), transform)

    @cached_property
    def result(self) -> Hypothesis:
        if isinstance(self._learned, Ballot):
            return self._learned.hypothesis(self.space)
        return self.space.hypothesis(self._learned)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.space, self._learned, self.transform)


class KernelPredictor(Predictor):
    """A predictor that stores the support vectors, their α, and b."""

    def __init__(self, space: KernelSpace, state: Expansion, transform: Transform) -> None:
        super().__init__(space.data, space, transform)
        self._state = state

    @classmethod
    def of(cls, space: KernelSpace, state: Expansion, transform: Transform) -> Self:
        is_used = state.multiples != 0
        rows = state.support[is_used]
        # A space needs a point even where no α is positive, so the origin follows the others.
        points = np.vstack([space.data.points[rows], np.zeros(space.data.features)])
        data = _with_rows(space.data, points, np.append(space.labels[rows], np.int8(1)))
        features = Features(points, transform, space.features.degree)
        small = KernelSpace(data, features, space.conventions, space.kernel)
        multiples = state.multiples[is_used]
        state = replace(state, rows=small.rows, support=np.arange(len(rows)), multiples=multiples)
        return cls(small, state, transform)

    @cached_property
    def result(self) -> Hypothesis:
        return self.space.hypothesis(self._state)

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.space, self._state, self.transform)


def _with_rows(data: Dataset, points: Floats, labels: Ints) -> Dataset:
    return Dataset(points, labels, names=data.names, classes=data.classes)


def _weights_of(result: Hypothesis | Vote) -> Vector | Ballot:
    if isinstance(result, Vote):
        return result.ballot()
    if isinstance(result, Several):
        return Vector.joined(line.vector for line in result.each)
    assert isinstance(result, Linear)
    return result.vector
