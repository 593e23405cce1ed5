"""Trials: many runs with different seeds, and their statistics."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..base import limits, parsers
from ..base.advice import Spelling, as_keywords
from ..base.disk import FilePath
from ..base.job import UNWATCHED, Job
from ..base.language import N_, _, ngettext
from ..exact.arrays import Floats, chunks
from ..learning.engine.fast import compiler
from ..learning.engine.fast.repeats import can_repeat_quickly, converged_runs
from ..learning.engine.learn import learn, may_accelerate
from ..learning.engine.outcome import Outcome
from ..learning.engine.problem import Problem
from ..learning.settings.declared import SEEDS
from .csv_out import Csv, blocks_of
from .lab import Lab
from .run import Run

MEASURES = {
    "updates": N_("Updates T"),
    "w0": N_("Bias weight w₀"),
    "e_in": N_("Training error"),
    "e_test": N_("Test error"),
    "e_out": "P[f ≠ g]",
}
STATISTICS = (N_("mean"), N_("median"), N_("std"), N_("min"), N_("max"))
ALL_EQUAL = N_(
    "Nothing in these settings is random, so all runs would be equal. "
    "Choose the shuffled or random order, a random start, or generated data."
)
_OUTCOMES = list(Outcome)
_WORTH_COMPILING = 100  # runs
_CELLS_OF_A_ROW = 32  # this keeps a batch of orders small enough for the processor's cache


@dataclass(frozen=True, eq=False)
class Trials:
    """The results of many runs of one lab."""

    lab: Lab
    columns: dict[str, Floats]
    """For each run: its seed, each measure, its bound, and the index of its outcome."""

    def __len__(self) -> int:
        return len(self.columns["seed"])

    def lab_of(self, index: int) -> Lab:
        """Return the lab that repeats one of the runs."""
        seed = int(self.columns["seed"][index])
        return self.lab.with_settings(self.lab.settings.changed(seed=seed))

    def _have(self, outcome: Outcome) -> Floats:
        return np.where(self.columns["outcome"] == _OUTCOMES.index(outcome), 1.0, 0.0)

    def count(self, outcome: Outcome) -> int:
        return int(self._have(outcome).sum())

    def statistics(self, measure: str) -> dict[str, float] | None:
        """Return the statistics of a measure. `runs` counts the runs that have it."""
        values = self.columns[measure]
        values = values[~np.isnan(values)]
        if not len(values):
            return None
        figures = (values.mean(), np.median(values), values.std(), values.min(), values.max())
        named = dict(zip(STATISTICS, map(float, figures), strict=True))
        return named | {"runs": len(values)}

    def title_of(self, measure: str) -> str:
        """Name a measure. If runs were stopped at a limit, T is only a lower bound."""
        is_lower_bound = measure == "updates" and self.count(Outcome.LIMIT)
        return _("Updates T, at least") if is_lower_bound else _(MEASURES[measure])

    def measure_for(self, wanted: str) -> str:
        """Return the measure that is wanted, or else the most useful one that the runs have."""
        if wanted and self.statistics(wanted):
            return wanted
        if self.count(Outcome.LIMIT) < len(self):
            return "updates"
        return "e_test" if self.statistics("e_test") else "e_in"

    def notes(self) -> list[str]:
        notes = [] if can_vary(self.lab) else [_(ALL_EQUAL)]
        count = self.count(Outcome.LIMIT)
        if count and self.lab.settings.max_passes and not self.lab.settings.max_updates:
            sentence = ngettext(
                "{count:,} run had not converged after the given number of passes.",
                "{count:,} runs had not converged after the given number of passes.",
                count,
            )
            notes.append(sentence.format(count=count))
        elif count:
            sentence = ngettext(
                "{count:,} run was stopped at the limit.",
                "{count:,} runs were stopped at the limit.",
                count,
            )
            notes.append(sentence.format(count=count))
        if count:
            notes.append(_("The statistics of T are therefore only lower bounds."))
        if count := self.count(Outcome.STREAK):
            sentence = ngettext(
                "{count:,} run stopped before it had converged.",
                "{count:,} runs stopped before they had converged.",
                count,
            )
            notes.append(sentence.format(count=count))
        if count := self.count(Outcome.DIVERGED):
            sentence = ngettext(
                "In {count:,} run, the weights grew too large.",
                "In {count:,} runs, the weights grew too large.",
                count,
            )
            notes.append(sentence.format(count=count))
        count = int(np.count_nonzero(~np.isnan(self.columns["bound"])))
        if 0 < count < len(self):
            sentence = ngettext(
                "Only {count:,} run has a bound.",
                "Only {count:,} runs have a bound.",
                count,
            )
            notes.append(sentence.format(count=count))
        return notes

    def summary(self, spell: Spelling = as_keywords) -> dict[str, Any]:
        """Return what `perceptron-lab trials --json` prints. `spell` words its advice."""
        settings = self.lab.settings.as_dict()
        if settings["eta"] is None and "eta" not in self.lab.settings.chosen_algorithm.usual:
            settings["eta"] = 1.0
        return {
            "runs": len(self),
            "settings": settings,
            "outcomes": {outcome.value: self.count(outcome) for outcome in Outcome},
            **{name: self.statistics(name) for name in (*MEASURES, "bound")},
            "notes": [*(note.as_text(spell) for note in self.lab.notes()), *self.notes()],
        }

    def write_csv(self, path: FilePath, job: Job = UNWATCHED) -> None:
        self.csv(job).write(path)

    def csv(self, job: Job = UNWATCHED) -> Csv:
        columns = {"run": np.arange(1.0, len(self) + 1)} | self.columns
        del columns["outcome"]
        columns["converged"] = self._have(Outcome.CONVERGED)
        columns["hit_limit"] = self._have(Outcome.LIMIT)
        return Csv(list(columns), blocks_of(list(columns.values()), job))


def can_vary(lab: Lab) -> bool:
    return lab.settings.is_random or _has_random_points(lab) or lab.rule is not None


def _has_random_points(lab: Lab) -> bool:
    return bool(lab.recipe or lab.settings.test_share)


def run_trials(lab: Lab, runs: int | str, job: Job = UNWATCHED) -> Trials:
    runs = parsers.named("runs", parsers.whole(1, limits.TRIALS), runs)
    names = ("seed", *MEASURES, "bound", "outcome")
    table = np.full((runs, len(names)), np.nan)
    # Each seed owns a block of run seeds, so that seeds 1 and 2 share no runs.
    first_seed = lab.settings.seed * limits.TRIALS % SEEDS
    table[:, 0] = first_seed + np.arange(runs)

    shared = None if _has_random_points(lab) else lab.problem(job)
    inner = job.silent_part()
    is_worth_compiling = runs >= _WORTH_COMPILING or compiler.is_loaded()
    distinct = runs if can_vary(lab) else 1
    if shared and distinct > 1 and is_worth_compiling:
        _fill_in_short_runs(dict(zip(names, table.T, strict=True)), shared, job)
    for index in np.flatnonzero(np.isnan(table[:distinct, -1])).tolist():
        job.tick(_("Running trials"), index, runs)
        seed = first_seed + index
        if shared:
            problem = shared.with_seed(seed)
        else:
            problem = lab.with_settings(lab.settings.changed(seed=seed)).problem(inner)
        table[index, 1:] = _measures(Run(learn(problem, inner, is_worth_compiling)))
    table[distinct:, 1:] = table[0, 1:]
    return Trials(lab, dict(zip(names, table.T, strict=True)))


def _fill_in_short_runs(columns: dict[str, Floats], problem: Problem, job: Job) -> None:
    """Make the short runs together in compiled code, since setting each one up is slow."""
    needs_weights = problem.test or problem.data.target
    if needs_weights or not (can_repeat_quickly(problem) and may_accelerate(problem, job)):
        return
    seeds = columns["seed"]
    for part in chunks(len(seeds), _CELLS_OF_A_ROW * problem.space.count):
        job.tick(_("Running trials"), part.start, len(seeds))
        first = int(seeds[part.start])
        found = converged_runs(problem, range(first, first + len(seeds[part])))
        rows = part.start + found.places
        columns["updates"][rows] = found.updates
        columns["w0"][rows] = found.bias_weights
        columns["e_in"][rows] = 0
        columns["bound"][rows] = problem.proof.bound if problem.proof else None
        columns["outcome"][rows] = _OUTCOMES.index(Outcome.CONVERGED)
        if 2 * len(rows) < len(seeds[part]):  # most of these runs are long, or do not converge
            return


def _measures(run: Run) -> tuple[float | None, ...]:
    """Return a run's row in the table of trials. A value that does not apply is NaN."""
    return (
        run.updates,
        run.bias_weight if run.space.is_binary else None,
        run.errors / len(run.data),
        run.e_test if run.problem.test else None,
        run.e_out if run.data.target else None,
        run.bound,
        _OUTCOMES.index(run.outcome),
    )
