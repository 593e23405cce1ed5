"""What a view draws: a lab, the results computed from it, and a place in its run."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from perceptron_core.base.job import Job
from perceptron_core.data.transform import Transform
from perceptron_core.explain.verdict import Verdict, verdict
from perceptron_core.numerics.arrays import Floats
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run
from perceptron_core.runs.series import Series, error_curves, proof_curves
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.scene.run_geometry import RunGeometry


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
        run = lab.train(job)
        curves, geometry = proof_curves(run, job), RunGeometry(run)
        geometry.prepare()
        return cls(run, verdict(run), geometry, curves)

    def with_errors(self, job: Job) -> Self:
        return self if self.errors else replace(self, errors=error_curves(self.run, job))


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
        return self.transform.apply(self.lab.data.points)

    @cached_property
    def test_points(self) -> Floats | None:
        test = self.lab.test
        fits = test and test.features == self.lab.data.features
        return self.transform.apply(test.points) if test and fits else None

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

    @classmethod
    def at(cls, shown: ShownPoints, results: Results, t: int) -> Self:
        return cls(shown, results, Snapshot(results.run, t))

    @property
    def growth(self) -> float:
        """An update is drawn in two parts. First its arrow grows, from 0 to 1…"""
        return _eased(self.phase / 0.35)

    @property
    def sweep(self) -> float:
        """…and then w and the line swing to their new place, and rest there."""
        return _eased((self.phase - 0.35) / 0.45)


def _eased(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)
