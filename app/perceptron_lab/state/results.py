"""What is computed from a lab before it can be drawn."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step
from perceptron_core.exact.transform import Transform
from perceptron_core.explain.live_proof import why_no_bound
from perceptron_core.explain.verdict import Verdict, hidden, outlook, verdict
from perceptron_core.geometry.run_geometry import RunGeometry, Witness
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run
from perceptron_core.runs.series import Series, error_curves, proof_curves
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.trials import Trials, run_trials


@dataclass(frozen=True, eq=False)
class SeenPoints:
    """A lab's points as the algorithm sees them. They can be drawn without a run."""

    lab: Lab

    @cached_property
    def transform(self) -> Transform:
        settings = self.lab.settings
        return Transform.fit(self.lab.data.points, settings.standardize, settings.scale)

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
class Results:
    """A run with its verdict and curves. Views get everything after the cursor from here."""

    run: Run
    outlook: Verdict
    """The verdict that is shown before the end of the run."""
    verdict: Verdict
    geometry: RunGeometry
    curves: Series
    errors: Series | None = None
    """Error curves. They can be slow, so they are computed later, and only if a plot shows them."""
    cut_at: Snapshot | None = None
    """The last step that is known, if the rest of the run is hidden."""

    @classmethod
    def compute(cls, lab: Lab, job: Job) -> Self:
        return cls.of(lab.train(job), job)

    @classmethod
    def of(cls, run: Run, job: Job) -> Self:
        curves = proof_curves(run.trace, job)
        geometry = RunGeometry(run)
        geometry.prepare()
        return cls(run, outlook(run), verdict(run), geometry, curves)

    def with_errors(self, job: Job) -> Self:
        return self if self.errors else replace(self, errors=error_curves(self.run.trace, job))

    def until(self, now: Snapshot) -> "Results":
        """Return the results without anything that happens after this step."""
        return _cut_short(self, now)

    @property
    def is_whole(self) -> bool:
        return self.cut_at is None

    @property
    def updates(self) -> int:
        """Number of updates that are known."""
        return self.cut_at.t if self.cut_at else self.run.updates

    @property
    def visits(self) -> int:
        """Number of visits that are known."""
        return self.cut_at.visits_made if self.cut_at else self.run.trace.visit_total

    @property
    def span(self) -> int:
        """The largest number of updates that a plot's axis should have room for."""
        return horizon(self.cut_at.t) if self.cut_at else self.run.updates

    @property
    def witness(self) -> Witness | None:
        """The overlapping hulls, which show that the run will not converge."""
        return self.geometry.witness if self.is_whole else None

    @property
    def why_no_bound(self) -> str:
        return why_no_bound(self.run) if self.is_whole else ""


def horizon(t: int) -> int:
    """Return a round number above t, to end an axis at while the total T is hidden."""
    return max(10, round(round_step(2.5 * (t + 1))))


def series_until(series: Series, t: float) -> Series:
    return {name: values[series["t"] <= t] for name, values in series.items()}


@lru_cache(1)  # every frame of an update gets the same object, so views can keep their drawings
def _cut_short(results: Results, now: Snapshot) -> Results:
    return replace(
        results,
        outlook=hidden(),
        verdict=hidden(),
        curves=series_until(results.curves, now.t),
        errors=results.errors and series_until(results.errors, now.t),
        cut_at=now,
    )


@dataclass(frozen=True, eq=False)
class Pinned:
    """A run that is kept for comparison. Its results are added once they have been computed."""

    lab: Lab
    results: Results | None = None
    trials: Trials | None = None

    def completed(self, runs: int, job: Job) -> Self:
        """Return a copy with all its curves, and with trials unless `runs` is 0."""
        try:
            results = (self.results or Results.compute(self.lab, job)).with_errors(job)
        except InputError as error:
            raise error.within(_("The pinned run")) from None
        trials = self.trials or (run_trials(self.lab, runs, job) if runs else None)
        return replace(self, results=results, trials=trials)
