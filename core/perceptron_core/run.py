"""A finished run. It never changes: playing it only moves a cursor over its steps."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Floats, Ints, chunks
from .dataset import Dataset
from .decimals import common_denominator, counted, on_paper, significant
from .engine import Task
from .errors import InputError
from .hypothesis import Hypothesis, Linear, signs
from .problem import Problem, reading_notes
from .proof import Proof
from .spaces import LinearSpace
from .trace import RowTrace


@dataclass(frozen=True, eq=False)
class Step:
    """Update number t, which turned `weights_before` into `weights_after`.

    A batch step has no single row: `index`, `row`, `point`, `label` and `score` are None.
    A kernel's w has no coordinates: the weights are None.
    """

    t: int
    index: int | None
    """Which of the points in use, from 0."""
    row: int | None
    """The row as the trace counts it, from 1."""
    point: Floats | None
    label: int | None
    score: float | None
    """w·x before the update."""
    weights_before: Floats | None
    weights_after: Floats | None


class Run:
    def __init__(self, problem: Problem, task: Task) -> None:
        self.problem, self.data, self.margin = problem, problem.data, problem.margin
        self.settings, self.space = problem.settings, task.space
        form = self.settings.form
        learnt = form.learn(task)
        self.trace, self.outcome, self.updates = learnt.trace, learnt.outcome, learnt.trace.updates
        self.companion = form.companion(task, learnt) if form.companion else None

    @property
    def linear(self) -> LinearSpace | None:
        """The space, unless it is a kernel's."""
        return self.space if isinstance(self.space, LinearSpace) else None

    @cached_property
    def proof(self) -> Proof:
        return self.problem.proof_for(self.space)

    @property
    def w_f(self) -> Floats | None:
        return self.margin.direction if self.linear else None

    @property
    def indices(self) -> Ints:
        """The zero-based row of each update. Empty for batch, whose steps take several rows."""
        rows = self.trace.rows
        return np.empty(0, np.int64) if rows is None else self.data.row_numbers(rows) - 1

    @property
    def cost_of_errors(self) -> int:
        """About how many multiplications it takes to count the errors of one step."""
        support = 1 if self.linear else min(len(self.data), self.updates + 1)
        return (len(self.data) + len(self.problem.test or ())) * (self.data.features + 1) * support

    def __iter__(self) -> Iterator[Step]:
        for part in chunks(self.updates, 8 * max(self.space.width, self.data.features)):
            steps = np.arange(part.start, part.stop + 1)
            states = self.trace.states(steps)
            yield from self.steps_between(steps[1:], states[:-1], states[1:])

    def steps_between(self, steps: Ints, before: Floats, after: Floats) -> list[Step]:
        """The updates with these numbers, given the states on either side of each."""
        weights: list[tuple[Any, Any]] = [(None, None)] * len(steps)
        if self.linear:
            weights = list(zip(*map(self.linear.weights, (before, after)), strict=True))
        about_rows: list[tuple[Any, ...]] = [(None,) * 5] * len(steps)
        if self.trace.rows is not None:
            indices = self.trace.rows[steps - 1]
            columns = (
                indices.tolist(),
                self.data.row_numbers(indices).tolist(),
                self.problem.points[indices],
                self.data.labels[indices].tolist(),
                self.scores_of(before, indices).tolist(),
            )
            about_rows = list(zip(*columns, strict=True))
        each = zip(steps.tolist(), about_rows, weights, strict=True)
        return [Step(*(t, *about_row, *pair)) for t, about_row, pair in each]

    def scores_of(self, states: Floats, indices: Ints) -> Floats:
        """w·x of each point under the state that goes with it."""
        signed = self.space.own_scores(states, indices)
        return self.space.in_user_units(signed * self.data.labels[indices])

    def alpha_at(self, t: int) -> Floats | None:
        """η times the number of updates on each point; None unless the form is dual."""
        if not (self.settings.form.is_dual and isinstance(self.trace, RowTrace)):
            return None
        counts = self.trace.counts(t) if self.linear else self.trace.state(t)
        alpha, support = np.zeros(len(counts)), np.flatnonzero(counts > 0)
        alpha[support] = self.alpha_of(counts[support])
        return alpha

    @cached_property
    def greatest_alpha(self) -> float:
        """Over the whole run, and never 0."""
        alpha = self.alpha_at(self.updates)
        return max(self.settings.eta, 0.0 if alpha is None else float(alpha.max()))

    def alpha_of(self, counts: Ints | Floats) -> Floats:
        return on_paper(
            counts.astype(float) * self.settings.eta, common_denominator(self.settings.eta)
        )

    def result_at(self, t: int) -> Hypothesis:
        """What the form would answer if it stopped at step t."""
        if self.companion:
            return Linear(self.companion.weights(np.array([t]))[0], self.settings.x0)
        return self.space.hypothesis(self.trace.state(t))

    @cached_property
    def result(self) -> Hypothesis:
        return self.result_at(self.updates)

    @property
    def weights(self) -> Floats | None:
        """w₀ first; the pocket's or the average where chosen. None for a kernel."""
        return self.result.weights if isinstance(self.result, Linear) else None

    @property
    def bias_weight(self) -> float:
        """w₀, which a kernel's result has too."""
        if self.companion and self.weights is not None:
            return float(self.weights[0])
        return self.space.bias_weight(self.trace.state(self.updates))

    @cached_property
    def errors(self) -> int:
        """The training points on which the result makes a mistake."""
        if self.companion:
            return int(self.companion.errors(np.array([self.updates]))[0])
        if self.outcome == "converged":
            return 0
        return int(self.space.mistakes(self.trace.state(self.updates)).sum())

    @property
    def has_test_labels(self) -> bool:
        return bool(self.problem.test and self.problem.test.is_labelled)

    def test_errors(self, hypothesis: Hypothesis) -> float:
        test, points = self.problem.test, self.problem.test_points
        assert test and points is not None
        predicted = signs(hypothesis.scores(points), self.settings.sign_of_zero)
        return float(np.count_nonzero(predicted != test.labels))

    @cached_property
    def e_test(self) -> float | None:
        if not self.has_test_labels:
            return None
        return self.test_errors(self.result) / len(self.problem.test or ())

    @cached_property
    def e_out(self) -> float | None:
        """P[f ≠ g], where the target f is known."""
        target = self.data.target
        if target is None:
            return None
        if isinstance(self.result, Linear):
            line = self.problem.transform.line_for_raw(self.result.line)
            return target.disagreement(line, self.settings.sign_of_zero)
        return target.disagreement_on_grid(lambda grid: self.predict(grid).astype(float))

    def decision_function(self, points: ArrayLike) -> Floats:
        """The result's score for each new point, after any scaling that training used."""
        headings = [str(name) for name in getattr(points, "columns", ())]
        try:
            table = np.atleast_1d(np.asarray(points, dtype=float))
        except (TypeError, ValueError):
            raise InputError("The points to predict must be a table of numbers.") from None
        if table.ndim == 1:
            table = table[:, None] if self.data.features == 1 else table[None]
        if self.data.names and set(headings) >= set(self.data.names):  # a data frame
            table = table[:, [headings.index(name) for name in self.data.names]]
        if table.ndim != 2 or table.shape[1] != self.data.features:
            wanted = counted(self.data.features, "feature")
            raise InputError(f"Each point needs {wanted}, but the shape is {table.shape}.")
        checked = Dataset(table, np.zeros(len(table), np.int8))
        return self.result.scores(self.problem.transform.apply(checked.points))

    def predict(self, points: ArrayLike) -> Ints:
        """The class of each new point, as +1 or −1."""
        return signs(self.decision_function(points), self.settings.sign_of_zero).astype(int)

    def summary(self) -> dict[str, Any]:
        """The dictionary that `perceptron-lab run --json` prints."""
        margin, rows, alpha = self.margin, self.trace.rows, self.alpha_at(self.updates)
        witness = self.data.row_numbers(margin.witness).tolist()
        return {
            "points": len(self.data),
            "features": self.data.features,
            "settings": self.problem.settings_in_use(),
            "outcome": self.outcome,
            "updates": self.updates,
            "last_row": self.data.row_number(rows[-1]) if rows is not None and len(rows) else None,
            "weights": None if self.weights is None else self.weights.tolist(),
            "bias": self.result.bias + 0.0,
            "alpha": None if alpha is None else alpha.tolist(),
            "errors": self.errors,
            "e_in": self.errors / len(self.data),
            "e_test": self.e_test,
            "e_out": self.e_out,
            "separable": margin.separable,
            "witness_rows": witness or None,
            "w_f": None if self.w_f is None else (self.w_f + 0.0).tolist(),
            "r_squared": margin.r_squared,
            "rho": None if margin.rho is None else float(significant(margin.rho)),
            "bound": self.proof.bound,
            "notes": list(map(str, reading_notes(self.data, self.problem.test, self.settings))),
        }

    def write_csv(
        self, path: str | PathLike[str], *, every: int = 1, all_columns: bool = False
    ) -> None:
        """Write the trace: every `every`-th step, and the last."""
        from .formats.trace_csv import write_trace

        write_trace(self, path, every, all_columns)
