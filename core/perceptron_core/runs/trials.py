"""Many runs with fresh seeds, and their statistics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base import limits, parsers
from ..base.advice import Spelling, as_keywords
from ..base.disk import FilePath
from ..base.job import UNWATCHED, Job
from ..base.text import counted
from ..exact.arrays import Floats
from ..learning.engine.fast import compiler
from ..learning.settings.settings import SEEDS
from .csv_out import blocks_of, write_csv
from .lab import Lab
from .run import Run

MEASURES = {
    "updates": "Updates T",
    "w0": "Bias weight w₀",
    "e_in": "Training error",
    "e_test": "Test error",
    "e_out": "P[f ≠ g]",
}
STATISTICS = ("mean", "median", "std", "min", "max")
OUTCOMES = ("converged", "limit", "streak", "diverged")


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
        """Over the runs that have this measure, whose number is `runs`."""
        values = self.columns[measure]
        values = values[~np.isnan(values)]
        if not len(values):
            return None
        figures = (values.mean(), np.median(values), values.std(), values.min(), values.max())
        named = dict(zip(STATISTICS, map(float, figures), strict=True))
        return named | {"runs": len(values)}

    def measure_for(self, wanted: str) -> str:
        """The one wanted, if the runs have it. Else T, unless all were stopped at the limit."""
        if wanted and self.statistics(wanted):
            return wanted
        if self.outcomes()["limit"] < len(self):
            return "updates"
        return "e_test" if self.statistics("e_test") else "e_in"

    def notes(self) -> list[str]:
        notes = [] if can_vary(self.lab) else [ALL_EQUAL]
        outcomes = self.outcomes()
        if outcomes["limit"]:
            notes.append(f"{counted(outcomes['limit'], 'run')} stopped at the limit.")
        if outcomes["streak"]:
            notes.append(f"{counted(outcomes['streak'], 'run')} stopped with mistakes left.")
        if outcomes["diverged"]:
            notes.append(f"{counted(outcomes['diverged'], 'run')} blew up.")
        if (bounds := self.statistics("bound")) and bounds["runs"] < len(self):
            notes.append(
                f"The bound covers only the {counted(int(bounds['runs']), 'run')} with one."
            )
        return notes

    def summary(self, spell: Spelling = as_keywords) -> dict[str, Any]:
        """The dictionary that `perceptron-lab trials --json` prints. `spell` words its advice."""
        head: dict[str, Any] = {"runs": len(self), "settings": self.lab.settings.as_dict()}
        head["settings"] |= {
            "eta": self.lab.settings.eta or (None if self.lab.settings.form.usual_eta else 1.0)
        }
        measures = {name: self.statistics(name) for name in (*MEASURES, "bound")}
        notes = [*(note.told(spell) for note in self.lab.notes()), *self.notes()]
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


def can_vary(lab: Lab) -> bool:
    return lab.settings.is_random or lab.recipe is not None or lab.rule is not None


def run_trials(lab: Lab, runs: int | str, job: Job = UNWATCHED) -> Trials:
    runs = parsers.named("runs", parsers.whole(1, limits.TRIALS), runs)
    names = ("seed", *MEASURES, "bound", "outcome")
    table = np.empty((runs, len(names)))
    # Each seed owns a block of run seeds, so that seeds 1 and 2 share no runs.
    first = lab.settings.seed * limits.TRIALS % SEEDS
    table[:, 0] = first + np.arange(runs)
    shared = None if lab.recipe else lab.problem(job)
    inner = job.silent_part()
    worth_compiling = runs >= 100 or compiler.is_loaded()
    for index, seed in enumerate(range(first, first + (runs if can_vary(lab) else 1))):
        job.tick("Running trials", index, runs)
        problem = shared or lab.with_settings(lab.settings.changed(seed=seed)).problem(inner)
        table[index, 1:] = _measures(Run(problem, seed, inner, worth_compiling))
    if not can_vary(lab):
        table[1:, 1:] = table[0, 1:]
    return Trials(lab, dict(zip(names, table.T, strict=True)))


def _measures(run: Run) -> tuple[float | None, ...]:
    """None becomes NaN in the table. A trial takes microseconds, so nothing is asked in vain."""
    e_in = run.errors / len(run.data)
    outcome = OUTCOMES.index(run.outcome)
    return (
        run.updates,
        run.bias_weight if run.space.is_binary else None,
        e_in,
        run.e_test if run.problem.test else None,
        run.e_out if run.data.target else None,
        run.bound,
        outcome,
    )
