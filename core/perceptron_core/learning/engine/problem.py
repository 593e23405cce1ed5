"""Points and settings made ready to run. Many runs can share one problem and its margin."""

import math
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from ...base import limits
from ...base.advice import Advice
from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.notes import Note
from ...base.text import counted
from ...data.dataset import Dataset
from ...exact import seeded
from ...exact.arrays import Floats, largest_size
from ...exact.features import Features
from ...exact.transform import Transform
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ..forms.own_rule import OwnRule
from ..margin.last_digits import unless_rounding_separates
from ..margin.least_squares import least_squares
from ..margin.margin import Margin, find_margin
from ..proof import Proof
from ..settings.settings import Settings
from ..spaces.base import Space, State
from ..spaces.kernel import KernelSpace
from ..spaces.kernels import KERNELS
from ..spaces.linear import LinearSpace
from .task import NEVER, Task

SEPARABLE_UPDATES = 10_000_000
OTHER_UPDATES = 1_000
LEFT_TO_THE_RULE = {"algorithm", "multiclass", "eta", "update", "margin"}


def reading_notes(data: Dataset, test: Dataset | None, settings: Settings) -> list[Note]:
    """What was decided about the files, without advice that has been taken already."""
    on_test = [
        replace(note, text=f"Test file: {note.text}") for note in (test.notes if test else ())
    ]
    return [note for note in (*data.notes, *on_test) if not _is_followed(note.advice, settings)]


def _is_followed(advice: Advice | None, settings: Settings) -> bool:
    return bool(advice and advice.options.items() <= settings.as_dict().items())


class Problem:
    def __init__(
        self,
        data: Dataset,
        settings: Settings,
        test: Dataset | None = None,
        job: Job = UNWATCHED,
        rule: OwnRule | None = None,
    ) -> None:
        if not len(data):
            raise InputError("There are no points to learn from.")
        if test and test.features != data.features:
            raise InputError(
                f"The test points have {counted(test.features, 'feature')}, "
                f"but the training points have {data.features:,}."
            )
        self.data, self.settings, self.test = data, settings, test
        self.first_index = data.index_from_row(settings.start_row)
        if self.first_index >= len(data):
            last = data.row_number(len(data) - 1)
            raise InputError(f"start-row is {settings.start_row:,}, but the last row is {last:,}.")

        self._prescribed = tuple(map(self._index_of, settings.first_rows or ()))
        if data.classes.names and settings.multiclass == "off":
            raise InputError(
                "The points have several classes. Choose a rule for them (multiclass)."
            )
        self.rule, self.form = rule, rule.form if rule else settings.form
        if rule and (unused := settings.unusual().keys() & LEFT_TO_THE_RULE):
            names = ", ".join(sorted(unused))
            raise InputError(
                f"Your own rule makes the whole update, so reset these settings: {names}."
            )
        self.guarantee = None if settings.threshold else self.form.guarantee
        self.transform = Transform.fit(data.points, settings.standardize, settings.scale)
        self.space = self._build_space(data)
        self.points = self.space.points[:, : data.features]
        """After any scaling, and without their products."""
        self.test_features = (
            Features(test.points, self.transform, settings.polynomial) if test else None
        )
        self.eta = settings.eta or 1.0
        if self.form.usual_eta and not settings.eta:
            self.eta = self.form.usual_eta(self.space)
            self.space.conventions = replace(self.space.conventions, eta=typed(self.eta))
        self.max_passes = settings.max_passes
        if settings.max_passes is None and settings.max_updates is None:
            self.max_passes = self.form.usual_passes
        self._start = self._fixed_start()
        self._job = job

    @cached_property
    def margin(self) -> Margin:
        margin = self._find_margin(self._job)
        margin = unless_rounding_separates(margin, self.space, self._margin_of)
        if margin.separable is False and self.settings.threshold and not self.settings.x0:
            return self._with_a_bias(margin)
        return margin

    @cached_property
    def _proof(self) -> Proof | None:
        return self._prove(self._start)

    @cached_property
    def max_updates(self) -> int:
        if self.settings.max_updates is not None:
            return self.settings.max_updates
        must_halt = self.guarantee or self.form.parts
        may_run_long = self.max_passes or (must_halt and self.margin.separable)
        return SEPARABLE_UPDATES if may_run_long else OTHER_UPDATES

    def _index_of(self, row: int) -> int:
        index = self.data.index_from_row(row)
        if index >= len(self.data) or self.data.row_number(index) != row:
            raise InputError(f"first-rows names row {row:,}, but there is no such point.")
        return index

    @property
    def kernel_settings(self) -> dict[str, Any]:
        return asdict(self.space.kernel) if isinstance(self.space, KernelSpace) else {}

    def settings_in_use(self) -> dict[str, Any]:
        """With the values that were left automatic filled in."""
        return (
            self.settings.as_dict()
            | self.kernel_settings
            | {"eta": self.eta, "max_updates": self.max_updates, "max_passes": self.max_passes}
        )

    def task(self, seed: int) -> Task:
        settings, space, start = self.settings, self.space, self._start
        if settings.init == "random":
            weights = seeded.random_weights(seed, len(space.weight_names()))
            if not settings.x0:  # no score would use w₀, but it would lengthen w
                space.shaped(weights)[..., 0] = 0
            start = space.start_at(weights.tolist())
        return Task(
            self.form,
            space,
            start,
            self.max_updates,
            self.max_passes * space.visits_per_pass if self.max_passes else NEVER,
            "random" if settings.draws_rows else settings.order,
            seed,
            self.first_index,
            settings.stop_after_correct,
            self._prescribed,
        )

    def proof_from(self, start: State) -> Proof | None:
        """Only a random start gives a run a proof of its own."""
        return self._proof if start is self._start else self._prove(start)

    def _prove(self, start: State) -> Proof | None:
        space, margin = self.space, self.margin
        if not self.guarantee:
            return None
        alignment = norm = aside = 0.0
        if start is not space.zero:
            norm = float(space.norms([start])[0])
            if (w_f := margin.separator) is not None:
                v = cast(Vector, space.vector(start))
                along = v @ w_f
                alignment, aside = float(along), math.sqrt(v @ v - along**2 / (w_f @ w_f))
        given = float(space.conventions.eta), margin.r_squared, margin.rho
        return self.guarantee(*given, alignment, norm, aside, space.count, self.settings.margin)

    def _build_space(self, data: Dataset) -> Space:
        settings, points = self.settings, self.transform.roughly(data.points)
        size = max(largest_size(points), abs(settings.x0))
        if size and not limits.SMALLEST_VALUE <= size <= limits.LARGEST_VALUE:
            raise InputError(
                f"The values are too {'large' if size > 1 else 'small'}: the greatest is "
                f"{size:g}. Rescale the points."
            )
        parts = (
            data,
            Features(data.points, self.transform, settings.polynomial),
            settings.conventions,
        )
        if settings.kernel in KERNELS:
            return KernelSpace(*parts, KERNELS[settings.kernel](settings.as_dict(), points))
        return self.form.space(*parts)

    def _fixed_start(self) -> State:
        init: Any = self.settings.init
        if init == "least-squares":
            if not self.space.is_binary:
                raise InputError("A least-squares start needs two classes, and one w.")
            init = least_squares(cast(LinearSpace, self.space)).tolist()
        if isinstance(init, str):
            return self.space.zero
        count = len(self.space.weight_names())
        lengths = self.settings.start_lengths(self.data.features)
        rows = count // lengths[0]
        if np.ndim(init) == 2 and rows > 1 and len(init) != rows:
            raise InputError(
                f"The start (init) has {len(init)} rows, but there are {rows} classes."
            )
        init = np.ravel(init).tolist()
        if len(init) not in [rows * length for length in lengths]:
            raise InputError(
                f"The start (init) has {counted(len(init), 'number')}, but these points need "
                f"{count:,}: w₀ and one for each feature" + ", for each class" * (rows > 1) + "."
            )
        weights = np.zeros((rows, lengths[0]))
        weights[:, lengths[0] - len(init) // rows :] = np.reshape(init, (rows, -1))
        return self.space.start_at(weights.ravel().tolist()) if any(init) else self.space.zero

    def _find_margin(self, job: Job) -> Margin:
        if self.settings.wf != "target":
            return self.form.find_margin(self.space, job)
        margin = find_margin(self.space, job, self._target_weights())
        if margin.is_target or margin.rho is None:
            return margin
        note = "No known target separates these points, so w_f is the one of largest margin."
        return replace(margin, note=note)

    def _with_a_bias(self, margin: Margin) -> Margin:
        """A threshold moves the line off the origin, so the verdict is that of any line."""
        biased = self.settings.changed(x0=1, threshold=0, init="zero")
        found = Problem(self.data, biased, job=self._job).margin
        if not found.separable:
            return replace(found, r_squared=margin.r_squared)
        note = "A line separates the points, but a fixed threshold guarantees nothing."
        return Margin(margin.r_squared, margin.farthest, separable=True, note=note)

    def _margin_of(self, points: Floats) -> Margin:
        """With these points in place of the data's."""
        space = self._build_space(replace(self.data, points=points))
        return self.form.find_margin(space, self._job)

    def _target_weights(self) -> Floats | None:
        if not self.data.target:
            return None
        line = self.transform.line_for_transformed(np.array(self.data.target.line))
        if line[0] and not self.settings.x0:
            return None
        return np.append(line[0] / (self.settings.x0 or 1), line[1:])
