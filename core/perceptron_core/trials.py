"""Many runs with fresh seeds, and their statistics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import compiler, limits, parsers
from .arrays import Floats, Ints
from .decimals import counted
from .formats.csv_out import blocks_of, write_csv
from .formats.disk import FilePath
from .job import UNWATCHED, Job
from .lab import Lab
from .run import Run
from .settings import SEEDS

MEASURES = {
    "updates": "Updates T",
    "w0": "Bias weight w₀",
    "e_in": "Training error",
    "e_test": "Test error",
    "e_out": "P[f ≠ g]",
}
OUTCOMES = ("converged", "limit", "streak")
_MOST_BARS = 40


@dataclass(frozen=True, eq=False)
class Histogram:
    edges: Floats
    counts: Ints
    bar_of_run: Ints
    is_open_ended: bool
    """Whether the last bar also holds all the runs beyond it."""


@dataclass(frozen=True, eq=False)
class Trials:
    lab: Lab
    columns: dict[str, Floats]
    """One value per run for the seed, each measure, the bound and the place in OUTCOMES."""

    def __len__(self) -> int:
        return len(self.columns["seed"])

    def lab_of(self, index: int) -> Lab:
        """The lab that repeats one of the runs."""
        seed = int(self.columns["seed"][index])
        return self.lab.with_settings(self.lab.settings.changed(seed=seed))

    def outcomes(self) -> dict[str, int]:
        return {name: int((self.columns["outcome"] == i).sum()) for i, name in enumerate(OUTCOMES)}

    def statistics(self, measure: str) -> dict[str, float] | None:
        values = self.columns[measure]
        values = values[~np.isnan(values)]
        if not len(values):
            return None
        figures = (values.mean(), np.median(values), values.std(), values.min(), values.max())
        return dict(zip(("mean", "median", "std", "min", "max"), map(float, figures), strict=True))

    def main_measure(self) -> str:
        """T, unless every run was stopped at the same limit."""
        if self.outcomes()["limit"] < len(self):
            return "updates"
        return "e_test" if self.statistics("e_test") else "e_in"

    def histogram(self, measure: str) -> Histogram:
        values = self.columns[measure]
        # A few very long runs would squeeze all the others into one bar.
        low, usual = np.quantile(values, [0, 0.98], method="higher")
        pooled_from = float(usual) if values.max() - low > 2 * (usual - low) > 0 else None
        values = values if pooled_from is None else np.minimum(values, pooled_from)
        distinct = np.unique(values)
        # Bars that each cover the same number of possible values have no false peaks.
        grain = float(np.diff(distinct).min()) if len(distinct) > 1 else _lone_bar(values[0])
        span = float(distinct[-1] - distinct[0]) + grain
        width = grain * np.ceil(span / grain / _MOST_BARS)
        bars = ((values - distinct[0] + grain / 2) // width).astype(int)
        counts = np.bincount(bars)
        return Histogram(
            distinct[0] - grain / 2 + width * np.arange(len(counts) + 1),
            counts,
            bars,
            pooled_from is not None,
        )

    def notes(self) -> list[str]:
        notes = [] if can_vary(self.lab) else [ALL_EQUAL]
        outcomes = self.outcomes()
        if outcomes["limit"]:
            notes.append(f"{counted(outcomes['limit'], 'run')} stopped at the limit.")
        if outcomes["streak"]:
            notes.append(f"{counted(outcomes['streak'], 'run')} stopped with mistakes left.")
        return notes

    def summary(self) -> dict[str, Any]:
        """The dictionary that `perceptron-lab trials --json` prints."""
        head = {"runs": len(self), "settings": self.lab.settings.as_dict()}
        measures = {name: self.statistics(name) for name in (*MEASURES, "bound")}
        notes = [*map(str, self.lab.notes()), *self.notes()]
        return head | {"outcomes": self.outcomes()} | measures | {"notes": notes}

    def write_csv(self, path: FilePath, job: Job = UNWATCHED) -> None:
        columns = {"run": np.arange(1.0, len(self) + 1)} | self.columns
        outcome = columns.pop("outcome")
        columns |= {"converged": (outcome == 0) * 1.0, "hit_limit": (outcome == 1) * 1.0}
        write_csv(path, list(columns), blocks_of(list(columns.values()), job))


ALL_EQUAL = (
    "Nothing in these settings is random, so all runs would be equal. "
    "Choose the shuffled or random order, a random start, or generated data."
)


def _lone_bar(value: float) -> float:
    """The width of the one bar of equal runs."""
    return max(1.0 if value % 1 == 0 else 0.01, abs(value) * 1e-6)


def can_vary(lab: Lab) -> bool:
    return lab.settings.is_random or lab.recipe is not None


def run_trials(lab: Lab, runs: int | str, job: Job = UNWATCHED) -> Trials:
    runs = parsers.named("runs", parsers.whole(1, limits.TRIALS), runs)
    names = ("seed", *MEASURES, "bound", "outcome")
    table = np.empty((runs, len(names)))
    # Each seed owns a block of run seeds, so that seeds 1 and 2 share no runs.
    table[:, 0] = (lab.settings.seed * limits.TRIALS % SEEDS) + np.arange(runs)
    shared = None if lab.recipe else lab.problem(job)
    inner = job.silent_part()
    worth_compiling = runs >= 100 and not compiler.loading_elsewhere.is_set()
    for index in range(runs if can_vary(lab) else 1):
        job.tick("Running trials", index, runs)
        seed = int(table[index, 0])
        problem = shared or lab.with_settings(lab.settings.changed(seed=seed)).problem(inner)
        table[index, 1:] = _measures(Run(problem, problem.task(seed, inner, worth_compiling)))
    if not can_vary(lab):
        table[1:, 1:] = table[0, 1:]
    return Trials(lab, dict(zip(names, table.T, strict=True)))


def _measures(run: Run) -> tuple[float | None, ...]:
    """None becomes NaN in the table."""
    e_in = run.errors / len(run.data)
    outcome = OUTCOMES.index(run.outcome)
    return run.updates, run.bias_weight, e_in, run.e_test, run.e_out, run.proof.bound, outcome
