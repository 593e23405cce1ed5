"""Makes every form a scikit-learn classifier. Only this module needs scikit-learn."""

import inspect
import warnings
from dataclasses import replace
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .base.language import _
from .learning.engine.outcome import Outcome
from .learning.settings.presets import CONVENTIONS
from .learning.spaces.classes import ClassRule

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError("The estimator needs scikit-learn 1.6 or later. Install that too.") from error

from .api import with_keywords
from .base import limits
from .base.errors import InputError
from .data.dataset import Classes, Dataset
from .exact.arrays import Floats
from .learning.settings.declared import DEFAULTS
from .learning.spaces.hypothesis import Linear, Several
from .runs.lab import Lab

# What a preset may set is None until it is given, or its default could not override the preset.
_KEYWORDS = DEFAULTS | dict.fromkeys([*CONVENTIONS, "preset", "rule"])


class Perceptron(ClassifierMixin, BaseEstimator):
    """It takes the settings of `train`, with `preset` and `rule`.

    Of two classes the larger is +1. With more, and no `multiclass` rule, each class is run against
    the rest. After `fit`, `runs_` has the runs themselves.

    >>> model = Perceptron().fit([[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"])
    >>> model.predict([[5, 5]]).tolist(), model.coef_.tolist(), model.intercept_.tolist()
    (['yes'], [[1.0, 1.0]], [-3.0])
    """

    def __init__(self, **keywords: Any) -> None:
        if unknown := keywords.keys() - _KEYWORDS.keys():
            raise TypeError(
                f"There is no setting {min(unknown)!r}. There are: {', '.join(_KEYWORDS)}."
            )
        for name, value in (_KEYWORDS | keywords).items():
            setattr(self, name, value)

    # scikit-learn reads an estimator's parameters off this signature.
    cast(Any, __init__).__signature__ = inspect.Signature(
        [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
        + [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default)
            for name, default in _KEYWORDS.items()
        ]
    )

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points, y = validate_data(self, X, y, dtype=np.float64, order="C", copy=True)
        check_classification_targets(y)
        classes, places = np.unique(y, return_inverse=True)
        if len(classes) < 2:
            raise InputError(_("A classifier needs two classes, but y has only one class."))
        limits.CLASSES.require(len(classes))
        given = {name: v for name, v in self.get_params(deep=False).items() if v is not None}
        lab = with_keywords(Lab(), given)
        if lab.settings.multiclass is not ClassRule.OFF:
            numbers = Classes(names=tuple(map(str, range(len(classes)))))
            sets = [Dataset(points, (places + 1).astype(np.int8), classes=numbers)]
        else:
            positives = [1] if len(classes) == 2 else range(len(classes))
            sets = [
                Dataset(points, np.where(places == k, 1, -1).astype(np.int8)) for k in positives
            ]
        labs = [replace(lab, data=data) for data in sets]
        self.runs_ = [lab.train() for lab in labs]
        self.classes_ = classes
        self._labs = labs
        self.n_iter_ = max(run.passes for run in self.runs_)
        if any(run.outcome is Outcome.DIVERGED for run in self.runs_):
            warnings.warn("The weights blew up. Lower eta.", ConvergenceWarning, stacklevel=2)
        return self

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return one score for each point, or with more than two classes one for each class."""
        points = self._checked(X)
        scores = np.column_stack([run.decision_function(points) for run in self.runs_])
        return self._for_two(scores.T)[0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        check_is_fitted(self)
        if len(self.runs_) > 1:
            return np.asarray(self.classes_[self.decision_function(X).argmax(axis=1)])
        # The run's own prediction settles a tie as its settings say.
        return np.asarray(self.classes_[self.runs_[0].predict(self._checked(X)).clip(0)])

    @property
    def coef_(self) -> Floats:
        """These are the weights in the units of X. A curve or a vote has none."""
        return self._lines()[:, 1:]

    @property
    def intercept_(self) -> Floats:
        return self._lines()[:, 0]

    def _lines(self) -> Floats:
        check_is_fitted(self)
        lines = []
        for run in self.runs_:
            for each in run.result.each if isinstance(run.result, Several) else [run.result]:
                if not (isinstance(each, Linear) and each.is_straight):
                    raise AttributeError("Only a straight boundary has coef_ and intercept_.")
                lines.append(run.problem.transform.line_for_raw(each.line))
        return self._for_two(np.array(lines))

    @staticmethod
    def _for_two(rows: Floats) -> Floats:
        """A rule for several classes has a w for each of two, and their difference decides."""
        return np.diff(rows, axis=0) if len(rows) == 2 else rows

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return cast(Floats, validate_data(self, X, dtype=np.float64, reset=False))

    def __getstate__(self) -> dict[str, Any]:
        """A run holds functions, which cannot be pickled. Its lab replays it exactly."""
        return {name: value for name, value in super().__getstate__().items() if name != "runs_"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        if "_labs" in state:
            self.runs_ = [lab.train() for lab in self._labs]
