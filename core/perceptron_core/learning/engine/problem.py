"""Points and settings, prepared for the loop as an algorithm, a space, a start and an order."""

import math
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.language import _, ngettext
from ...data.dataset import Dataset
from ...exact.arrays import Floats, largest_size
from ...exact.features import Features
from ...exact.transform import Transform
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from .. import rule as textbook
from ..forms import own_rule
from ..forms.algorithm import Algorithm, Updates
from ..forms.own_rule import OwnRule
from ..margin.margin import Margin
from ..proof import Proof
from ..settings.separator import Separator
from ..settings.settings import Settings
from ..settings.start import Start
from ..spaces.base import Space, State
from ..spaces.classes import ClassRule, OneVsRestSpace
from ..spaces.hypothesis import Hypothesis
from ..spaces.kernel import KernelSpace
from ..spaces.kernels import KERNELS
from ..spaces.order import Order, OrderKind
from .separability import checked_separator, margin_of, rules_out_an_end
from .starts import start_in

SEPARABLE_UPDATES = 10_000_000
OTHER_UPDATES = 1_000
USUAL_PASSES = 50
"""Default number of passes for an algorithm that updates on every visit."""
NEVER = 1 << 62


class Problem:
    """A data set and its settings, checked and ready to run."""

    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        test: Dataset | None = None,
        job: Job = UNWATCHED,
        rule: OwnRule | None = None,
    ) -> None:
        _require_runnable(data, settings, test, rule)
        self.data = data
        self.settings = settings
        self.test = test
        self.rule = rule
        self.seed = settings.seed
        self.algorithm = self._chosen_algorithm()
        self._job = job

        self.transform = Transform.fit(data.points, settings.standardize, settings.scale)
        self.space = self._space_of(data.points)
        self.points = self.space.points[:, : data.features]
        """The points after any scaling, without the polynomial features."""
        self.eta = settings.eta or 1.0
        self._let_the_algorithm_choose()
        self.start: State = start_in(self.space, settings.init, self.seed, settings.counts)
        self.given_separator: Vector | None = None
        if isinstance(settings.wf, tuple):
            self.given_separator = checked_separator(self.space, settings.wf)

        self.order_kind = settings.order_in_use
        self.first_index = _first_index(data, settings.start_row)
        self.prescribed = tuple(_index_of(data, row) for row in settings.first_rows or ())
        self.max_passes = settings.max_passes
        has_no_limit = settings.max_passes is None and settings.max_updates is None
        if has_no_limit and self.algorithm.updates is Updates.ON_EVERY_VISIT:
            self.max_passes = USUAL_PASSES
        self.max_visits = self.max_passes * self.space.visits_per_pass if self.max_passes else NEVER

    def _chosen_algorithm(self) -> Algorithm:
        if not self.rule:
            return self.settings.chosen_algorithm
        has_classes = self.settings.multiclass is not ClassRule.OFF
        return own_rule.STAND_IN_FOR_CLASSES if has_classes else own_rule.STAND_IN

    def __copy__(self) -> Self:
        other = object.__new__(type(self))
        other.__dict__ = vars(self).copy()
        return other

    def __getstate__(self) -> dict[str, object]:
        """Return the state to pickle, without the job and the algorithm.

        The algorithm contains functions that cannot be pickled. It is restored from the settings.
        """
        return vars(self) | {"algorithm": None, "_job": None}

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self.algorithm = self._chosen_algorithm()
        self._job = UNWATCHED

    def _space_of(self, points: Floats) -> Space:
        settings = self.settings
        data = self.data if points is self.data.points else replace(self.data, points=points)
        scaled = self.transform.roughly(points)
        _require_fair_size(max(largest_size(scaled), abs(settings.x0)))
        features = Features(points, self.transform, settings.polynomial)
        if settings.kernel in KERNELS:
            kernel = KERNELS[settings.kernel](settings, scaled)
            return KernelSpace(data, features, settings.conventions, kernel)
        return self.algorithm.space(data, features, settings.conventions)

    def _let_the_algorithm_choose(self) -> None:
        """Let the algorithm choose η and the threshold for these points, if the user gave none."""
        space = self.space
        choose_eta = self.algorithm.usual.get("eta")
        if callable(choose_eta) and self.settings.eta is None:
            self.eta = float(choose_eta(space))
            space.conventions = replace(space.conventions, eta=typed(self.eta))
        choose_threshold = self.algorithm.usual.get("threshold")
        if callable(choose_threshold) and self.settings.threshold is None:
            space.conventions = replace(space.conventions, threshold=typed(choose_threshold(space)))

    # Copies of the problem, which share the results that are already computed.

    def with_seed(self, seed: int) -> Self:
        """Return a copy of the problem with another random seed and the same margin."""
        proof = self.proof  # computed once here, not once for each copy
        other = copy(self)
        other.max_updates = self.max_updates
        other.streak_goal = self.streak_goal
        other.seed = seed
        if self.settings.init is Start.RANDOM:
            other.start = start_in(self.space, Start.RANDOM, seed, self.settings.counts)
            vars(other).pop("widest_bound", None)
            if proof:
                del other.proof
        return other

    def with_algorithm(self, algorithm: Algorithm, space: Space, start: State) -> Self:
        """Return a copy with the same order and limits, to be used only for running the loop."""
        other = copy(self)
        other.max_updates = self.max_updates
        other.algorithm = algorithm
        other.space = space
        other.start = start
        return other

    # The order of the points, and the limits.

    def order(self) -> Order:
        count = self.space.visits_per_pass
        return Order(self.order_kind, count, self.seed, self.first_index, self.prescribed)

    @cached_property
    def streak_goal(self) -> int:
        """Number of consecutive visits without an update after which the run may end."""
        if self.settings.stop_after_correct:
            return self.settings.stop_after_correct
        count = self.space.visits_per_pass
        if self.order_kind is OrderKind.RESHUFFLED:
            count = 2 * count - 1  # the shortest streak that always includes a whole pass
        return count + len(self.prescribed)

    @property
    def streak_covers_all_rows(self) -> bool:
        return self.order_kind is not OrderKind.RANDOM

    @cached_property
    def max_updates(self) -> int:
        if self.settings.max_updates is not None:
            return self.settings.max_updates
        has_a_proof = self.guarantee or self.is_one_perceptron_for_each_class
        if self.max_passes or (has_a_proof and self.margin.separable):
            return SEPARABLE_UPDATES
        return OTHER_UPDATES

    def give_up_after(self, passes: int) -> None:
        """Limit the run to this many passes.

        Unlike with `max_passes`, a run that converges ends immediately.
        """
        self.max_visits = passes * self.space.visits_per_pass
        self.max_updates = limits.UPDATES

    def update_room(self, updates: int) -> int:
        """Return how many more updates are certainly allowed.

        For a short run, this avoids computing the margin.
        """
        if updates < OTHER_UPDATES and self.settings.max_updates is None:
            return OTHER_UPDATES - updates
        return self.max_updates - updates

    def is_at_limit(self, updates: int, visits: int) -> bool:
        return visits >= self.max_visits or self.update_room(updates) <= 0

    @property
    def is_one_perceptron_for_each_class(self) -> bool:
        return isinstance(self.space, OneVsRestSpace) and self.algorithm.update is textbook.update

    # Facts that are known before the run.

    @cached_property
    def margin(self) -> Margin:
        wants_target = self.settings.wf is Separator.TARGET
        target = self._target_weights() if wants_target else self.given_separator
        margin = margin_of(self.space, self._space_of, self._job, target)
        if wants_target and not margin.is_given and margin.rho is not None:
            note = _(
                "No target function is known that labels these points correctly. The proof "
                "therefore uses the w_f with the largest margin."
            )
            return replace(margin, note=note)
        return margin

    def _target_weights(self) -> Vector | None:
        if not self.data.target:
            return None
        line = self.transform.line_for_transformed(np.array(self.data.target.line))
        if line[0] and not self.settings.x0:
            return None
        return Vector.of(np.append(line[0] / (self.settings.x0 or 1), line[1:]).tolist())

    @cached_property
    def cannot_converge(self) -> bool:
        """Whether the run is proved never to converge, with the current tie rule and threshold."""
        return rules_out_an_end(self.space, self.margin, UNWATCHED)

    @property
    def guarantee(self) -> type[Proof] | None:
        return None if self.space.conventions.threshold else self.algorithm.guarantee

    @cached_property
    def proof(self) -> Proof | None:
        return self._proof_with(self.margin)

    @cached_property
    def widest_bound(self) -> float | None:
        """The bound from the largest margin, or None unless w_f was given as numbers."""
        if self.given_separator is None:
            return None
        proof = self._proof_with(margin_of(self.space, self._space_of, self._job))
        return proof.bound if proof else None

    def _proof_with(self, margin: Margin) -> Proof | None:
        if not self.guarantee:
            return None
        conventions = self.space.conventions
        weights_moved = 1 if self.space.is_binary else 2  # the correct and the predicted class
        proof = self.guarantee(
            eta=float(conventions.eta),
            r_squared=weights_moved * margin.r_squared,
            rho=margin.rho,
            margin=float(conventions.margin),
            count=self.space.count,
        )
        v = self.space.vector(self.start)
        if self.start is self.space.zero or v is None:
            return proof
        proof = replace(proof, start_norm=float(self.space.norms([v])[0]))
        if (w_f := margin.separator) is None:
            return proof
        along = v @ w_f
        aside = math.sqrt(v @ v - along**2 / (w_f @ w_f))
        return replace(proof, start_alignment=float(along), start_aside=aside)

    # The test points.

    @property
    def has_test_labels(self) -> bool:
        return bool(self.test_count)

    @cached_property
    def test_count(self) -> int:
        """The number of test points that have a label."""
        return int(np.count_nonzero(self.test.labels)) if self.test else 0

    @cached_property
    def test_features(self) -> Features:
        assert self.test
        return Features(self.test.points, self.transform, self.settings.polynomial)

    def test_errors(self, hypothesis: Hypothesis) -> int:
        assert self.test
        predicted = self.space.predictions(hypothesis, self.test_features)
        return int(np.count_nonzero((predicted != self.test.labels) & (self.test.labels != 0)))

    # For the summary.

    @property
    def kernel_settings(self) -> dict[str, float]:
        return dict(vars(self.space.kernel)) if isinstance(self.space, KernelSpace) else {}

    def settings_in_use(self) -> dict[str, object]:
        """Return the settings, with the values that were left automatic filled in."""
        return {
            **self.settings.as_dict(),
            **self.kernel_settings,
            "eta": self.eta if self.eta < limits.NO_CAP else None,
            "threshold": float(self.space.conventions.threshold),
            "max_updates": self.max_updates,
            "max_passes": self.max_passes,
        }


def _require_runnable(
    data: Dataset, settings: Settings, test: Dataset | None, rule: OwnRule | None
) -> None:
    if not len(data):
        raise InputError(_("There are no points to learn from."))
    if test and test.features != data.features:
        sentence = ngettext(
            "The test points have {count:,} feature, but the training points have {own:,}.",
            "The test points have {count:,} features, but the training points have {own:,}.",
            test.features,
        )
        raise InputError(sentence.format(count=test.features, own=data.features))
    if data.classes.names and settings.multiclass is ClassRule.OFF:
        raise InputError(
            _("The points have several classes. Choose a multiclass rule (multiclass).")
        )
    if rule:
        rule.require_code()
        unused = settings.unusual().keys() & own_rule.LEFT_TO_THE_RULE
        if settings.multiclass not in (ClassRule.OFF, ClassRule.WINNER):  # it only predicts
            unused.add("multiclass")
        if unused:
            sentence = _(
                "Your own rule defines the whole update. Reset these settings, "
                "which it does not use: {names}."
            )
            raise InputError(sentence.format(names=", ".join(sorted(unused))))


def _require_fair_size(size: float) -> None:
    if size > limits.LARGEST_VALUE:
        sentence = _("The values are too large: the greatest is {size:g}. Rescale the points.")
        raise InputError(sentence.format(size=size))
    if 0 < size < limits.SMALLEST_VALUE:
        sentence = _("The values are too small: the greatest is {size:g}. Rescale the points.")
        raise InputError(sentence.format(size=size))


def _first_index(data: Dataset, start_row: int) -> int:
    index = data.index_from_row(start_row)
    if index >= len(data):
        sentence = _("start-row is {row:,}, but the last row is {last:,}.")
        raise InputError(sentence.format(row=start_row, last=data.row_number(len(data) - 1)))
    return index


def _index_of(data: Dataset, row: int) -> int:
    index = data.index_of_row(row)
    if index is None:
        sentence = _("first-rows includes row {row:,}, but there is no such row.")
        raise InputError(sentence.format(row=row))
    return index
