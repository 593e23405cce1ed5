"""The batch perceptron: w ← w + η·Σ y·x, summed over all misclassified points.

The update is gradient descent on the perceptron loss. It equals the ordinary perceptron update on a
single point, the sum of y·x over the misclassified points.
"""

from typing import ClassVar

import numpy as np

from ...base.language import N_, ngettext
from ...base.phrases import listing
from ...exact.arrays import Floats, Ints
from ...exact.vector import Vector
from .. import rule
from ..events import Step
from ..proof import Proof
from ..spaces.base import State
from ..spaces.linear import LinearSpace
from .algorithm import Algorithm, Updates
from .words import Wording, notation_of, sum_line, without_unit_eta

_STEP_NAME = "η·Σ y·x"
_MOST_LISTED = 12


class BatchSpace(LinearSpace):
    """A space in which one visit looks at all the points, and so is a whole pass."""

    visits_single_rows = False
    refuses: ClassVar = dict.fromkeys(
        ("order", "start_row", "first_rows", "stop_after_correct"),
        N_("The batch algorithm uses all points at once."),
    )

    def rows_added(self, state: State, index: int) -> Ints:
        scores = self.rows @ self.vector(state)
        return np.flatnonzero(self.conventions.is_mistake(scores, self.labels))

    def calls_for_update(self, state: State, index: int) -> bool:
        return len(self.rows_added(state, index)) > 0

    def example(self, state: State, index: int) -> tuple[Vector, int]:
        return self.rows.signed_sum(self.rows_added(state, index)), 1


class BatchProof(Proof):
    """The convergence proof for batch updates.

    Update s adds m_s misclassified points, so t becomes Σm in line 1 of the proof, and Σm² in line
    2.
    """

    depends_on_t_alone = False

    def most_updates(self, ratio: float, ahead: float, length: float) -> float:
        return self.count * ratio + 2 * length


def explain(step: Step) -> list[str]:
    rows = step.rows_added
    numbers = step.space.data.row_numbers(rows[: _MOST_LISTED + 1])
    sentence = ngettext(
        "«before|w_{{t−1}}» misclassifies point {rows}",
        "«before|w_{{t−1}}» misclassifies points {rows}",
        len(rows),
    )
    return [
        sentence.format(rows=listing(list(map(str, numbers)), _MOST_LISTED)),
        sum_line(
            step,
            without_unit_eta(_STEP_NAME, step.space.conventions),
            notation_of(step).vector(step.added),
        ),
    ]


def columns(step: Step) -> dict[str, float | Floats]:
    assert step.added is not None
    return {"mistakes": step.size, "step": step.added}


ALGORITHM = Algorithm(
    rule.update,
    Updates.ON_MISTAKES,
    uses=frozenset({"eta"}),
    words=Wording(explain, _STEP_NAME, columns=columns),
    guarantee=BatchProof,
    space=BatchSpace,
)
