"""Points and settings made ready to run. Many runs can share one problem and its margin."""

from dataclasses import asdict, replace
from typing import Any

import numpy as np

from . import chance, limits
from .arrays import Floats, largest_size
from .dataset import Dataset
from .decimals import counted
from .engine import Task
from .errors import InputError
from .job import UNWATCHED, Job
from .kernels import KERNELS
from .margin import Margin, find_margin
from .notes import Note
from .proof import Proof
from .settings import Settings
from .spaces import KernelSpace, LinearSpace, Space
from .transform import Transform

SEPARABLE_UPDATES = 10_000_000
OTHER_UPDATES = 1_000


def reading_notes(data: Dataset, test: Dataset | None, settings: Settings) -> list[Note]:
    """What was decided about the files, without advice that has been taken already."""
    on_test = [
        replace(note, text=f"Test file: {note.text}") for note in (test.notes if test else ())
    ]
    return [
        note
        for note in (*data.notes, *on_test)
        if not (note.suggests and getattr(settings, note.suggests[0]) == note.suggests[1])
    ]


class Problem:
    def __init__(
        self, data: Dataset, settings: Settings, test: Dataset | None = None, job: Job = UNWATCHED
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

        self.transform = Transform.fit(data.points, settings)
        self.points = self.transform.apply(data.points)
        self.test_points = self.transform.apply(test.points) if test else None
        self.space = self._build_space()
        self.margin = self._find_margin(job)
        self._proof = self._prove(self.space)

        may_run_long = self.margin.separable or settings.max_passes
        automatic = SEPARABLE_UPDATES if may_run_long else OTHER_UPDATES
        self.max_updates = automatic if settings.max_updates is None else settings.max_updates

    @property
    def kernel_settings(self) -> dict[str, Any]:
        return asdict(self.space.kernel) if isinstance(self.space, KernelSpace) else {}

    def settings_in_use(self) -> dict[str, Any]:
        """With the values that were left automatic filled in."""
        return self.settings.as_dict() | self.kernel_settings | {"max_updates": self.max_updates}

    def task(self, seed: int, job: Job, compile_at_once: bool = False) -> Task:
        space = self.space
        if self.settings.init == "random" and isinstance(space, LinearSpace):
            space = space.starting_at(chance.random_weights(seed, space.dimensions))
        limit = self.max_updates
        return Task(space, self.settings, seed, self.first_index, limit, job, compile_at_once)

    def proof_for(self, space: Space) -> Proof:
        """Only a random start gives a run a space, and so a proof, of its own."""
        return self._proof if space is self.space else self._prove(space)

    def _prove(self, space: Space) -> Proof:
        alignment = norm = 0.0
        if isinstance(space, LinearSpace):
            norm = float(np.linalg.norm(space.start))
            if self.margin.direction is not None:
                alignment = float(self.margin.direction @ space.start)
        batch_size = space.count if self.settings.form.is_batch else None
        return Proof(space.eta, self.margin.r_squared, self.margin.rho, alignment, norm, batch_size)

    def _build_space(self) -> Space:
        settings = self.settings
        size = max(largest_size(self.points), abs(settings.x0))
        if size and not limits.SMALLEST_VALUE <= size <= limits.LARGEST_VALUE:
            raise InputError(
                f"The values are too {'large' if size > 1 else 'small'}: the greatest is "
                f"{size:g}. Rescale the points."
            )
        parts = (self.points, self.data.labels, settings.x0, settings.eta, settings.ties)
        if settings.kernel in KERNELS:
            return KernelSpace(*parts, KERNELS[settings.kernel](settings, self.points))
        space = LinearSpace(*parts)
        return space.starting_at(self._fixed_start(space))

    def _fixed_start(self, space: LinearSpace) -> Floats:
        init = self.settings.init
        if init == "least-squares":
            fit = np.linalg.lstsq(space.z / space.unit, np.ones(space.count))[0]
            # What is 0 or 0.5 on paper comes out of the solver with noise in its last digits.
            sizes = abs(fit) * abs(space.z).max(axis=0) / space.unit
            tidy = [float(f"{weight:.12g}") for weight in np.where(sizes < 1e-13, 0.0, fit)]
            return space.widened(np.array(tidy))
        if isinstance(init, str):
            return np.zeros(space.dimensions)
        if len(init) != space.dimensions:
            raise InputError(
                f"The start (init) has {counted(len(init), 'number')}, but these points need "
                f"{space.dimensions:,}: w₀ and one for each feature."
            )
        return np.array(init)

    def _find_margin(self, job: Job) -> Margin:
        if self.settings.wf != "target":
            return find_margin(self.space, job)
        margin = find_margin(self.space, job, self._target_weights())
        if margin.is_target or margin.rho is None:
            return margin
        note = "No known target separates these points, so w_f is the one of largest margin."
        return replace(margin, note=note)

    def _target_weights(self) -> Floats | None:
        if not self.data.target:
            return None
        line = self.transform.line_for_transformed(np.array(self.data.target.line))
        if line[0] and not self.settings.x0:
            return None
        return np.append(line[0] / (self.settings.x0 or 1), line[1:])
