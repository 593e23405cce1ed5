"""An algorithm that updates on every visit still goes through all the points, in every order."""

import numpy as np
import pytest

from perceptron_core import train
from perceptron_core.learning.forms.algorithm import Updates
from perceptron_core.learning.forms.table import ALGORITHMS
from perceptron_core.learning.settings.presets import PRESETS
from perceptron_core.learning.spaces.order import OrderKind

POINTS, LABELS = [[1, 2], [2, 1], [3, 3], [-1, 0], [-2, -2]], [1, 1, 1, -1, -1]
EVERY_VISIT = [
    name for name, algorithm in ALGORITHMS.items() if algorithm.updates is Updates.ON_EVERY_VISIT
]


@pytest.mark.parametrize("algorithm", EVERY_VISIT)
@pytest.mark.parametrize("order", OrderKind)
@pytest.mark.parametrize("first_rows", [None, (4, 2)])
def test_every_point_is_trained_on(algorithm, order, first_rows):
    run = train(POINTS, LABELS, algorithm=algorithm, order=order, first_rows=first_rows)
    counts = np.bincount(run.indices, minlength=len(POINTS))
    assert counts.min() >= (25 if order is OrderKind.RANDOM else 49)
    assert run.errors == 0


def test_adaline_with_a_preset_that_starts_over_is_the_delta_rule_in_order():
    assert PRESETS["li-hang"].values["order"] == "first"
    w = np.zeros(3)
    for x, y in [*zip(np.column_stack([np.ones(5), POINTS]), LABELS, strict=True)] * 3:
        w += 0.01 * (y - w @ x) * x
    run = train(POINTS, LABELS, algorithm="adaline", preset="li-hang", eta=0.01, max_passes=3)
    assert run.weights == pytest.approx(w)
