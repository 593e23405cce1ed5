"""The public interface to a finished trace: its result, predictions and summary."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from ..base.advice import Spelling, as_keywords
from ..base.disk import FilePath
from ..base.language import _, ngettext
from ..base.phrases import as_sentences, joined, with_commas
from ..exact.arrays import Floats, Ints, chunks
from ..exact.features import Features
from ..exact.rounding import significant
from ..exact.writing import short_text, vector_text
from ..learning.engine.outcome import Outcome
from ..learning.engine.passes import Cycle, find_cycle, updates_by_pass
from ..learning.engine.trace import Trace
from ..learning.events import Step, Visit
from ..learning.forms.primal import DOUBLED_STEP_NAME
from ..learning.forms.table import ALGORITHMS, PLAIN
from ..learning.forms.voted import Vote
from ..learning.forms.words import without_unit_eta
from ..learning.margin.margin import Margin
from ..learning.proof import Proof
from ..learning.spaces.base import as_expansion
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.hypothesis import Hypothesis, Linear
from ..learning.spaces.kernel import KernelSpace
from ..learning.spaces.linear import LinearSpace
from .notes import reading_notes
from .predictor import KernelPredictor, LinearPredictor, Predictor
from .run_html import as_html
from .trace_csv import trace_csv

MOST_COUNTS = 10_000
_CELLS_OF_A_STEP = 16


class Run(Predictor):
    """A finished, immutable training run. Iterating over it yields one `Step` for each update."""

    def __init__(self, trace: Trace) -> None:
        super().__init__(trace.problem.data, trace.space, trace.problem.transform)
        self.trace = trace
        self.problem = trace.problem
        self.settings = trace.problem.settings
        self.algorithm = trace.problem.algorithm
        self.outcome = trace.outcome
        self.updates = trace.updates
        self.kept = trace.kept

    def __reduce__(self) -> tuple[type["Run"], tuple[Trace]]:
        """Pickle the run as its trace, so that loading it needs no training."""
        return Run, (self.trace,)

    def _rough_scores(self, points: Features) -> tuple[Floats, Floats] | None:
        rough = self.trace.rough_result
        if not rough or self.algorithm.result:
            return None
        return rough.scores(points.with_degree(self.space.features.degree), self.space.x0)

    # What happened.

    def __iter__(self) -> Iterator[Step]:
        for part in chunks(self.updates, _CELLS_OF_A_STEP):
            yield from self.trace.steps(np.arange(part.start, part.stop) + 1)

    def visits(self) -> Iterator[Visit]:
        """Yield an event for every visit, including visits that make no update."""
        return self.trace.visits()

    @property
    def passes(self) -> int:
        return self.trace.passes_begun_by(self.trace.visit_total)

    @property
    def indices(self) -> Ints:
        """Zero-based row of each update. Empty for batch, where an update uses several points."""
        rows = self.trace.rows if self.space.visits_single_rows else self.trace.rows[:0]
        return self.data.row_numbers(rows) - 1

    @property
    def updates_per_pass(self) -> Ints | None:
        """Number of updates in each pass. None if there are more than MOST_COUNTS passes."""
        if self.passes > MOST_COUNTS:
            return None
        return np.diff(updates_by_pass(self.trace, self.passes))

    @property
    def updates_per_row(self) -> Ints | None:
        """Number of updates on each point. None for batch, or above MOST_COUNTS points."""
        if len(self.data) > MOST_COUNTS or not self.space.visits_single_rows:
            return None
        counts = np.zeros(len(self.data), np.int64)
        for part in chunks(self.updates, 1):
            counts += np.bincount(self.trace.rows[part], minlength=len(counts))
        return counts

    @cached_property
    def cycle(self) -> Cycle | None:
        return find_cycle(self.trace)

    # What kind of run it is.

    @property
    def name(self) -> str:
        settings = self.settings
        if self.problem.rule:
            return self.problem.rule.name
        if self.space.is_binary:
            return _(settings.algorithm)
        if ALGORITHMS[settings.algorithm] is PLAIN:
            return _(settings.multiclass.value)
        return with_commas([_(settings.algorithm), _(settings.multiclass.value)])

    @property
    def step_name(self) -> str:
        """What any update adds to w, such as η·y·x. An η of 1 is left out."""
        conventions = self.space.conventions
        name = DOUBLED_STEP_NAME if conventions.doubles_eta else _(self.algorithm.words.step_name)
        return without_unit_eta(name, conventions)

    @property
    def linear(self) -> LinearSpace | None:
        """The points as a `LinearSpace`. None with a kernel or with several classes."""
        return self.space if isinstance(self.space, LinearSpace) and self.space.is_binary else None

    @property
    def is_straight(self) -> bool:
        """Whether the boundary is a hyperplane in the space in which the points are drawn."""
        return self.linear is not None and self.settings.polynomial == 1

    @property
    def is_true_in_plane(self) -> bool:
        """Whether the canvas's angles and lengths are those of the proof. A bias rules that out."""
        has_offset = self.space.x0 or self.space.conventions.threshold
        if has_offset or not self.is_straight or self.data.features > 2:
            return False
        return not self.space.bias_weight(self.problem.start)

    # The proof.

    @property
    def margin(self) -> Margin:
        return self.problem.margin

    @property
    def proof(self) -> Proof | None:
        return self.problem.proof

    @property
    def bound(self) -> float | None:
        """Upper bound on the number of updates that the algorithm guarantees, if any."""
        return self.proof.bound if self.proof else None

    @property
    def w_f(self) -> Floats | None:
        return None if self.margin.w_f is None else self.space.shaped(self.margin.w_f)

    # The result.

    @cached_property
    def result(self) -> Hypothesis:
        if self.kept:
            return self.kept.hypothesis(self.updates)
        return self.space.hypothesis(self.trace.state(self.updates))

    @property
    def bias_weight(self) -> float:
        """The bias weight w₀, which a kernel's result also has."""
        if self.kept and isinstance(self.result, Linear):
            return float(self.result.vector[0])
        return float(self.trace.final_bias_weight)

    @cached_property
    def alpha(self) -> Floats | None:
        """Final α of every point, if the algorithm keeps α."""
        if not isinstance(self.problem.start, Expansion):
            return None
        return as_expansion(self.trace.state(self.updates)).alphas(np.arange(len(self.data)))

    @cached_property
    def errors(self) -> int:
        """Number of training points that the result misclassifies."""
        if self.kept:
            return int(self.kept.errors(np.array([self.updates]))[0])
        if self.outcome is Outcome.CONVERGED:
            return 0
        return int(self.space.mistakes(self.trace.state(self.updates)).sum())

    @cached_property
    def e_test(self) -> float | None:
        if not self.problem.has_test_labels:
            return None
        return self.problem.test_errors(self.result) / self.problem.test_count

    @cached_property
    def e_out(self) -> float | None:
        """Out-of-sample error P[f ≠ g], if the target f is known."""
        target = self.data.target
        if target is None or not self.space.is_binary:
            return None
        if isinstance(self.result, Linear) and self.result.is_straight:
            line = self.problem.transform.line_for_raw(self.result.line)
            return target.disagreement(line, self.space.conventions.sign_of_zero)
        return target.disagreement_on_grid(lambda grid: self.predict(grid).astype(float))

    def without_training_points(self) -> Predictor:
        """Return only what is needed to predict. A kernel needs its support vectors."""
        transform = self.transform.without_points()
        if isinstance(self.space, KernelSpace):
            state = as_expansion(self.trace.state(self.updates))
            return KernelPredictor.of(self.space, state, transform)
        return LinearPredictor.of(
            self.space, self.kept if isinstance(self.kept, Vote) else self.result, transform
        )

    # Reports.

    def summary(self, spell: Spelling = as_keywords) -> dict[str, Any]:
        """Return what `perceptron-lab run --json` prints. `spell` formats options in advice."""
        margin = self.margin
        last_row = None
        if self.updates and self.space.visits_single_rows:
            last_row = self.data.row_number(int(self.trace.rows[-1]))
        notes = reading_notes(self.data, self.problem.test, self.settings)
        summary: dict[str, object] = {
            "points": len(self.data),
            "features": self.data.features,
            "settings": self.problem.settings_in_use(),
            "outcome": self.outcome.value,
            "updates": self.updates,
            "passes": self.passes,
            "updates_per_pass": _listed(self.updates_per_pass),
            "updates_per_row": _listed(self.updates_per_row),
            "last_row": last_row,
            "weights": _listed(self.weights),
            "bias": None if math.isnan(self.result.bias) else self.result.bias + 0.0,
            "alpha": _listed(self.alpha),
            "errors": self.errors,
            "e_in": self.errors / len(self.data),
            "e_test": self.e_test,
            "e_out": self.e_out,
            "separable": margin.separable,
            "witness_rows": _listed(self.data.row_numbers(margin.witness)) or None,
            "w_f": _listed(self.w_f),
            "r_squared": margin.r_squared,
            "rho": None if margin.rho is None else float(significant(margin.rho)),
            "bound": self.bound,
            "margin_note": margin.note or None,
            "notes": [note.as_text(spell) for note in notes],
        }
        if self.kept:
            summary |= self.kept.summary()
        if not self.space.is_binary:
            summary["classes"] = self._own_labels(self.data.class_labels).tolist()
        return summary

    def write_csv(self, path: FilePath, *, every: int = 1, all_columns: bool = False) -> None:
        """Write the trace: every `every`-th step, and the last."""
        trace_csv(self.trace, every, all_columns).write(path)

    def __repr__(self) -> str:
        return f"<Run: {self._in_brief()}>"

    def _repr_html_(self) -> str:
        heading = as_sentences(self._in_brief())
        if self.bound is not None:
            heading = joined(
                heading, _("The bound is {bound}.").format(bound=short_text(self.bound))
            )
        return as_html(self.trace, heading)

    def _in_brief(self) -> str:
        ending = ngettext(
            "{outcome} after {count:,} update", "{outcome} after {count:,} updates", self.updates
        )
        wrong = ngettext(
            "{errors:,} of {count:,} point wrong",
            "{errors:,} of {count:,} points wrong",
            len(self.data),
        )
        parts = [self.name, ending.format(outcome=_(self.outcome.value), count=self.updates)]
        if self.weights is not None:
            parts.append(f"w = {vector_text(self.weights.ravel())}")
        parts.append(wrong.format(errors=self.errors, count=len(self.data)))
        return with_commas(parts)


def _listed(values: Ints | Floats | None) -> object:
    return None if values is None else values.tolist()
