"""What a view draws: a lab, the results computed from it, and a place in its run."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Self

from perceptron_core.base.job import Job
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.transform import Transform
from perceptron_core.geometry.run_geometry import RunGeometry
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run
from perceptron_core.runs.series import Series, error_curves, proof_curves
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.teaching.beats import HURRIED, Beat, beats_of
from perceptron_core.teaching.verdict import Verdict, hidden, verdict


class Pace(Enum):
    SLOW = auto()
    """Each beat is told in words."""
    USUAL = auto()
    HURRIED = auto()
    """The first beats are left out."""

    @classmethod
    def at(cls, updates_a_second: float) -> "Pace":
        if updates_a_second < 1:
            return cls.SLOW
        return cls.USUAL if updates_a_second <= 2 else cls.HURRIED


@dataclass(frozen=True, eq=False)
class Results:
    run: Run
    verdict: Verdict
    geometry: RunGeometry
    curves: Series
    errors: Series | None = None
    """These can take long, so they follow later, and only if a plot shows them."""

    @classmethod
    def compute(cls, lab: Lab, job: Job) -> Self:
        return cls.of(lab.train(job), job)

    @classmethod
    def of(cls, run: Run, job: Job) -> Self:
        curves = proof_curves(run.trace, job)
        geometry = RunGeometry(run)
        geometry.prepare()
        return cls(run, verdict(run), geometry, curves)

    def with_errors(self, job: Job) -> Self:
        return self if self.errors else replace(self, errors=error_curves(self.run.trace, job))


@dataclass(frozen=True, eq=False)
class ShownPoints:
    """A lab's points as the algorithm sees them, which can be drawn before its run is ready."""

    lab: Lab

    @cached_property
    def transform(self) -> Transform:
        return Transform.fit(
            self.lab.data.points, self.lab.settings.standardize, self.lab.settings.scale
        )

    @cached_property
    def points(self) -> Floats:
        return self.transform.roughly(self.lab.data.points)

    @cached_property
    def test_points(self) -> Floats | None:
        test = self.lab.test
        fits = test and test.features == self.lab.data.features
        return self.transform.roughly(test.points) if test and fits else None

    @cached_property
    def centre(self) -> Floats:
        centre: Floats = self.points.sum(axis=0) / max(1, len(self.points))
        return centre


@dataclass(frozen=True, eq=False)
class Frame:
    shown: ShownPoints
    results: Results | None = None
    snapshot: Snapshot | None = None
    phase: float = 1.0
    """From 0 to 1 while the snapshot's update is being drawn."""
    pace: Pace = Pace.USUAL

    @classmethod
    def at(cls, shown: ShownPoints, results: Results, cursor: Cursor) -> Self:
        return cls(shown, results, cursor.snapshot(results.run), cursor.phase)

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        beats = beats_of(self.snapshot) if self.snapshot else HURRIED
        return beats[-len(HURRIED) :] if self.pace is Pace.HURRIED else beats

    @property
    def beat(self) -> Beat | None:
        """This beat is under way or has just ended. There is none once the update is whole."""
        if self.phase >= 1:
            return None
        return self.beats[max(0, math.ceil(self.phase * len(self.beats) - 1e-9) - 1)]

    def progress(self, beat: Beat) -> float:
        """From 0 to 1. Each beat ends with a rest, and one that is left out is done."""
        if self.phase >= 1 or beat not in self.beats:
            return 1.0
        return _eased((self.phase * len(self.beats) - self.beats.index(beat)) / 0.8)

    @property
    def sweep(self) -> float:
        """How far w and the line have swung to their new place."""
        return self.progress(Beat.SWING)

    @property
    def standing(self) -> Snapshot | None:
        """The step whose w is in the picture."""
        return self.snapshot.previous if self.snapshot and self.sweep < 0.5 else self.snapshot

    def verdict(self, hides_future: bool) -> Verdict | None:
        if not (self.results and self.snapshot):
            return None
        if self.snapshot.is_at_end and self.sweep == 1:
            return self.results.verdict
        return hidden() if hides_future else self.results.verdict.ahead


def _eased(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)
