"""A finished run, as Python users get it: its result, its predictions and its summary."""

import math
from functools import cached_property
from os import PathLike
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..base.advice import Spelling, as_keywords
from ..base.errors import InputError
from ..base.text import counted
from ..data.dataset import Dataset
from ..exact.arrays import Floats, Ints, chunks
from ..exact.features import Features
from ..exact.rounding import significant
from ..exact.writing import short_text, vector_text
from ..learning.engine.passes import MOST_COUNTS, updates_in_passes
from ..learning.engine.problem import reading_notes
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several
from .record import Record
from .run_html import as_html
from .trace_csv import write_trace


class Run(Record):
    def __repr__(self) -> str:
        return f"<Run: {self._in_brief()}>"

    def _repr_html_(self) -> str:
        bound = "" if self.bound is None else f". The bound is {short_text(self.bound)}"
        return as_html(self, f"{self._in_brief()}{bound}.")

    def _in_brief(self) -> str:
        parts = [self.name, f"{self.outcome} after {counted(self.updates, 'update')}"]
        parts += [] if self.weights is None else [f"w = {vector_text(self.weights.ravel())}"]
        parts.append(f"{self.errors:,} of {counted(len(self.data), 'point')} wrong")
        return ", ".join(parts)

    @property
    def indices(self) -> Ints:
        """The zero-based row of each update. Empty for batch, whose steps take several rows."""
        has_rows = self.space.row_visited(0) is not None
        return self.data.row_numbers(self.trace.rows[: None if has_rows else 0]) - 1

    @property
    def updates_per_pass(self) -> Ints | None:
        """None past 10,000 passes."""
        if self.passes > MOST_COUNTS:
            return None
        return updates_in_passes(self.trace, self.passes)

    @property
    def updates_per_row(self) -> Ints | None:
        """For each point in use. None past 10,000 points, and for batch."""
        if len(self.data) > MOST_COUNTS or self.space.row_visited(0) is None:
            return None
        counts = np.zeros(len(self.data), np.int64)
        for part in chunks(self.updates, 1):
            counts += np.bincount(self.trace.rows[part], minlength=len(counts))
        return counts

    @cached_property
    def alpha(self) -> Floats | None:
        """Of every point, at the end. None unless the form keeps α."""
        if self.space.alpha(self.space.zero) is None:
            return None
        alpha = np.zeros(len(self.data))
        support, alpha[support] = cast(Any, self.space.alpha(self.trace.state(self.updates)))
        return alpha

    @cached_property
    def result(self) -> Hypothesis:
        return self.result_at(self.updates)

    @property
    def weights(self) -> Floats | None:
        """w₀ first; the pocket's or the average where chosen. None for a kernel or a vote."""
        return self.result.weights if isinstance(self.result, Linear | Several) else None

    @property
    def bias_weight(self) -> float:
        """w₀, which a kernel's result has too."""
        return float(
            self.result.vector[0]
            if self.kept and isinstance(self.result, Linear)
            else self.trace.final_bias_weight
        )

    @cached_property
    def errors(self) -> int:
        """The training points on which the result makes a mistake."""
        if self.kept:
            return int(self.kept.errors(np.array([self.updates]))[0])
        if self.outcome == "converged":
            return 0
        return int(self.space.mistakes(self.trace.state(self.updates)).sum())

    @cached_property
    def e_test(self) -> float | None:
        if not self.has_test_labels:
            return None
        return self.test_errors(self.result) / len(self.problem.test or ())

    @cached_property
    def e_out(self) -> float | None:
        """P[f ≠ g], where the target f is known."""
        target = self.data.target
        if target is None or not self.space.is_binary:
            return None
        if isinstance(self.result, Linear) and self.result.is_straight:
            line = self.problem.transform.line_for_raw(self.result.line)
            return target.disagreement(line, self.space.conventions.sign_of_zero)
        return target.disagreement_on_grid(lambda grid: self.predict(grid).astype(float))

    def decision_function(self, points: ArrayLike) -> Floats:
        """The result's score for each new point, after any scaling that training used."""
        return self.result.scores(self._transformed(points))

    def _transformed(self, points: ArrayLike) -> Features:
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
        return Features(checked.points, self.problem.transform)

    def predict(self, points: ArrayLike) -> NDArray[Any]:
        """The class of each new point: +1 or −1, or with `multiclass` your own labels."""
        return self._values(self.space.predictions(self.result, self._transformed(points)))

    def _values(self, labels: Ints) -> NDArray[Any]:
        if not self.data.classes.names:
            return labels.astype(int)
        values = self.data.classes.values(labels)
        return values.astype(int) if values.dtype.kind == "f" and not (values % 1).any() else values

    def summary(self, spell: Spelling = as_keywords) -> dict[str, Any]:
        """The dictionary that `perceptron-lab run --json` prints. `spell` words its advice."""
        margin, alpha = self.margin, self.alpha
        last = self.space.row_visited(int(self.trace.rows[-1])) if self.updates else None
        witness = self.data.row_numbers(margin.witness).tolist()
        notes = reading_notes(self.data, self.problem.test, self.settings)
        return (
            {
                "points": len(self.data),
                "features": self.data.features,
                "settings": self.problem.settings_in_use(),
                "outcome": self.outcome,
                "updates": self.updates,
                "passes": self.passes,
                "updates_per_pass": _listed(self.updates_per_pass),
                "updates_per_row": _listed(self.updates_per_row),
                "last_row": None if last is None else self.data.row_number(last),
                "weights": None if self.weights is None else self.weights.tolist(),
                "bias": None if math.isnan(self.result.bias) else self.result.bias + 0.0,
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
                "bound": self.bound,
                "margin_note": margin.note or None,
                "notes": [note.told(spell) for note in notes],
            }
            | (self.kept.summary() if self.kept else {})
            | (
                {}
                if self.space.is_binary
                else {"classes": self._values(self.data.class_labels).tolist()}
            )
        )

    def write_csv(
        self, path: str | PathLike[str], *, every: int = 1, all_columns: bool = False
    ) -> None:
        """Write the trace: every `every`-th step, and the last."""
        write_trace(self, path, every, all_columns)


def _listed(counts: Ints | None) -> list[int] | None:
    return None if counts is None else counts.tolist()
