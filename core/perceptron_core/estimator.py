"""A scikit-learn classifier for every algorithm. Only this module needs scikit-learn."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .base.language import _
from .exact.arrays import Ints
from .learning.engine.outcome import Outcome
from .learning.settings.declared import SEEDS
from .learning.spaces.classes import ClassRule
from .runs.predictor import Predictor

try:
    from sklearn.base import BaseEstimator, ClassifierMixin
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.utils.metaestimators import available_if
    from sklearn.utils.multiclass import check_classification_targets
    from sklearn.utils.validation import check_is_fitted, validate_data
except ImportError as error:
    raise ImportError(
        _("The estimator needs scikit-learn 1.6 or later. Install that too.")
    ) from error

from .api import with_keywords
from .base import limits
from .base.errors import InputError
from .base.job import UNWATCHED
from .data.dataset import Classes, Dataset, dense
from .exact.arrays import Floats
from .keywords import Rule
from .learning.engine.learn import learn
from .learning.forms.table import ALGORITHMS
from .learning.settings.settings import Settings, require_known
from .learning.spaces.hypothesis import Linear, Several
from .runs.lab import Lab
from .runs.run import Run

Given = ParamSpec("Given")
Labels = NDArray[Any]
"""The user's own labels, as numbers or strings."""

_MOST_PASSES = 1_000
_FEWEST_PASSES = 20
_USUAL_VISITS = 2_000_000


def _usual_passes(count: int) -> int:
    """Return the number of passes after which `fit` stops, if no limit is given."""
    return max(_FEWEST_PASSES, min(_USUAL_VISITS // count, _MOST_PASSES))


def _require_ours(names: Iterable[str]) -> None:
    require_known(name for name in names if name not in ("preset", "rule"))


def _naming_ours(init: Callable[Given, None]) -> Callable[Given, None]:
    """Wrap `__init__` so that an unknown keyword raises a helpful error.

    Python would reject scikit-learn's `max_iter` without saying what to use instead.
    """

    @wraps(init)
    def checked(*arguments: Given.args, **keywords: Given.kwargs) -> None:
        try:
            _require_ours(keywords)
        except InputError as error:
            raise TypeError(str(error)) from None
        init(*arguments, **keywords)

    return checked


def _can_learn_in_parts(model: "Perceptron") -> bool:
    algorithm = ALGORITHMS.get(str(model.algorithm).lower())
    if model.standardize or (algorithm and (algorithm.result or algorithm.refusal("init"))):
        raise AttributeError(
            _(
                "partial_fit needs an algorithm that stores only w, and cannot be used with "
                "standardize."
            )
        )
    return True


class Perceptron(ClassifierMixin, BaseEstimator):
    """A perceptron classifier that takes the settings of `train`, with `preset` and `rule`.

    With two classes, the larger label is +1. With more classes and no `multiclass` rule, each class
    is trained against the rest. After `fit`, `runs_` holds the runs.

    >>> model = Perceptron().fit([[3, 3], [4, 3], [1, 1]], ["yes", "yes", "no"])
    >>> model.predict([[5, 5]]).tolist(), model.coef_.tolist(), model.intercept_.tolist()
    (['yes'], [[1.0, 1.0]], [-3.0])
    """

    @_naming_ours
    def __init__(
        self,
        *,
        algorithm: str = "primal",
        multiclass: str = "off",
        class_ties: str = "first",
        kernel: str = "linear",
        degree: int = 2,
        coef0: float = 1.0,
        gamma: float | None = None,
        order: str | None = None,
        start_row: int | None = None,
        first_rows: Sequence[int] | None = None,
        ties: str | None = None,
        update: str | None = None,
        margin: float | None = None,
        threshold: float | None = None,
        eta: float | None = None,
        x0: float | None = None,
        init: str | ArrayLike | None = None,
        counts: Sequence[int] | None = None,
        seed: int = 0,
        max_updates: int | None = None,
        max_passes: int | None = None,
        stop_after_correct: int | None = None,
        scale: float | None = None,
        standardize: bool = False,
        polynomial: int = 1,
        show_bias: str | None = None,
        wf: str | ArrayLike = "margin",
        preset: str | None = None,
        rule: Rule | None = None,
    ) -> None:
        """Store the settings.

        A setting that a preset can change defaults to None, so that any given value overrides the
        preset.
        """
        self.algorithm = algorithm
        self.multiclass = multiclass
        self.class_ties = class_ties
        self.kernel = kernel
        self.degree = degree
        self.coef0 = coef0
        self.gamma = gamma
        self.order = order
        self.start_row = start_row
        self.first_rows = first_rows
        self.ties = ties
        self.update = update
        self.margin = margin
        self.threshold = threshold
        self.eta = eta
        self.x0 = x0
        self.init = init
        self.counts = counts
        self.seed = seed
        self.max_updates = max_updates
        self.max_passes = max_passes
        self.stop_after_correct = stop_after_correct
        self.scale = scale
        self.standardize = standardize
        self.polynomial = polynomial
        self.show_bias = show_bias
        self.wf = wf
        self.preset = preset
        self.rule = rule

    def set_params(self, **params: Any) -> Self:
        _require_ours(params)
        return cast(Self, super().set_params(**params))

    def __getstate__(self) -> dict[str, Any]:
        """Return the state to pickle, without the runs, which hold every training point."""
        state = dict(super().__getstate__())
        if runs := state.pop("runs_", None):
            state["_predictors"] = [run.without_training_points() for run in runs]
        return state

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train from the start, until no mistake is left or a limit is reached."""
        points, labels = self._examples(X, y, is_first=True)
        classes = _classes_of(labels)
        lab = self._lab()
        settings = lab.settings
        runs = []
        for data in _sets(points, labels, classes, settings):
            problem = replace(lab, data=data).problem()
            if problem.max_passes is None and settings.max_updates is None:
                problem.give_up_after(_usual_passes(len(data)))
            runs.append(Run(learn(problem, UNWATCHED)))
        self._keep(runs, classes)
        self._partial_fits = 1
        if any(run.outcome is Outcome.LIMIT for run in runs):
            message = _(
                "Training stopped at the limit in pass {number:,}, before it converged. If the "
                "classes can be separated, increase max_passes or max_updates."
            ).format(number=self.n_iter_)
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
        return self

    @available_if(_can_learn_in_parts)  # type: ignore[untyped-decorator]
    def partial_fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """Make one pass over these points, starting from the current weights.

        The first call needs `classes`.
        """
        is_first = not hasattr(self, "classes_")
        if is_first and classes is None:
            raise InputError(_("The first call of partial_fit needs all the classes."))
        known = self.classes_ if classes is None else _classes_of(np.asarray(classes))
        if not (is_first or np.array_equal(known, self.classes_)):
            raise InputError(_("The classes differ from those of the earlier calls."))
        points, labels = self._examples(X, y, is_first)
        if len(strangers := np.setdiff1d(labels, known)):
            sentence = _("The label {label} is not one of the classes.")
            raise InputError(sentence.format(label=strangers[0]))

        lab = self._lab()
        calls = getattr(self, "_partial_fits", 0)
        one_pass = lab.settings.changed(max_passes=1)
        if not one_pass.order_in_use.repeats_its_queue:  # each pass has a new order
            one_pass = one_pass.changed(seed=(one_pass.seed + calls * limits.TRIALS) % SEEDS)
        runs = []
        for place, data in enumerate(_sets(points, labels, known, one_pass)):
            settings = one_pass if is_first else _carrying_on(self._predictors[place], one_pass)
            runs.append(replace(lab, data=data, settings=settings).train())
        self._keep(runs, known)
        self._partial_fits = calls + 1
        return self

    def _lab(self) -> Lab:
        given = {name: v for name, v in self.get_params(deep=False).items() if v is not None}
        return with_keywords(Lab(), given)

    def _examples(self, X: ArrayLike, y: ArrayLike, is_first: bool) -> tuple[Floats, Labels]:
        points, labels = validate_data(
            self, dense(X), y, dtype=np.float64, order="C", copy=True, reset=is_first
        )
        check_classification_targets(labels)
        return points, labels

    def _keep(self, runs: list[Run], classes: Labels) -> None:
        self.runs_ = runs
        self._predictors: list[Predictor] = list(runs)
        self.classes_ = classes
        self.n_iter_ = max(run.passes for run in runs)
        if any(run.outcome is Outcome.DIVERGED for run in runs):
            warnings.warn(
                _("The weights diverged. Use a smaller eta."), ConvergenceWarning, stacklevel=3
            )

    def decision_function(self, X: ArrayLike) -> Floats:
        """Return one score for each point, or with more than two classes one for each class."""
        points = self._checked(X)
        scores = np.column_stack([run.decision_function(points) for run in self._predictors])
        return self._for_two(scores.T)[0] if len(self.classes_) == 2 else scores

    def predict(self, X: ArrayLike) -> Labels:
        check_is_fitted(self)
        if len(self._predictors) > 1:
            return np.asarray(self.classes_[self._highest_scoring(self._checked(X))])
        # The run's own prediction breaks ties according to its settings.
        return np.asarray(self.classes_[self._predictors[0].predict(self._checked(X)).clip(0)])

    def _highest_scoring(self, points: Floats) -> Ints:
        """Return the index of the highest-scoring class for each point.

        The exact weights are used only if the approximate ones leave a prediction uncertain.
        """
        found = [run.scores_with_errors(points) for run in self._predictors]
        scores = np.array([scores for scores, _errors in found])
        error = max(np.max(errors) for _scores, errors in found)
        if error and ((scores >= scores.max(axis=0) - 2 * error).sum(axis=0) > 1).any():
            scores = np.array([run.decision_function(points) for run in self._predictors])
        return np.asarray(scores.argmax(axis=0))

    @property
    def coef_(self) -> Floats:
        """The weights in the units of X. Not available for a curved boundary or a vote."""
        return self._lines()[:, 1:]

    @property
    def intercept_(self) -> Floats:
        return self._lines()[:, 0]

    def _lines(self) -> Floats:
        check_is_fitted(self)
        lines = []
        for run in self._predictors:
            for each in run.result.each if isinstance(run.result, Several) else [run.result]:
                if not (isinstance(each, Linear) and each.is_straight):
                    raise AttributeError(_("Only a straight boundary has coef_ and intercept_."))
                lines.append(run.transform.line_for_raw(each.line))
        return self._for_two(np.array(lines))

    @staticmethod
    def _for_two(rows: Floats) -> Floats:
        """Reduce two rows to their difference, and return any other number of rows unchanged.

        With two classes, a multiclass rule has one w for each, and their difference decides.
        """
        return np.diff(rows, axis=0) if len(rows) == 2 else rows

    def _checked(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return cast(Floats, validate_data(self, dense(X), dtype=np.float64, reset=False))


def _classes_of(labels: Labels) -> Labels:
    classes = np.unique(labels)
    if len(classes) < 2:
        raise InputError(_("A classifier needs two classes, but y has only one class."))
    limits.CLASSES.require(len(classes))
    return classes


def _sets(points: Floats, labels: Labels, classes: Labels, settings: Settings) -> list[Dataset]:
    """Return the data for each run: one set with all classes, or one per class against the rest."""
    places = classes.searchsorted(labels)
    if settings.multiclass is not ClassRule.OFF:
        numbers = Classes(names=tuple(map(str, range(len(classes)))))
        own = (places + 1).astype(np.int8)
        return [Dataset(points, own, classes=numbers, keeps_empty_classes=True)]
    positives = [1] if len(classes) == 2 else range(len(classes))
    return [Dataset(points, np.where(places == k, 1, -1).astype(np.int8)) for k in positives]


def _carrying_on(run: Predictor, settings: Settings) -> Settings:
    """Return settings that continue from where this run ended, with the η that it chose.

    Settings that refer to point numbers are dropped, because the points are now different.
    """
    settings = settings.without_steering().changed(init=run.weights)
    eta = float(run.space.conventions.eta)
    has_chosen_eta = "eta" in settings.chosen_algorithm.usual and eta < limits.NO_CAP
    return settings.changed(eta=eta) if has_chosen_eta else settings
