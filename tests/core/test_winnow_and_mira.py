"""Winnow and MIRA against worked examples, rational arithmetic and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from sklearn.linear_model import SGDClassifier

import pencil
from combinations import small_points
from pencil import LI_HANG
from perceptron_core import InputError, train
from perceptron_core.base.marks import plain
from perceptron_core.explain.narration import narrate
from perceptron_core.runs.snapshot import Snapshot

SPAM = (
    [
        [1, 1, 0, 1, 1],
        [0, 0, 1, 1, 0],
        [0, 1, 1, 0, 0],
        [1, 0, 0, 1, 0],
        [1, 0, 1, 0, 1],
        [1, 0, 1, 1, 0],
    ],
    [1, -1, 1, -1, 1, -1],
)


def test_winnow_on_the_spam_example():
    run = train(*SPAM, algorithm="winnow")
    assert run.updates_per_pass.tolist() == [3, 3, 0]
    assert run.weights.tolist() == [0, 1, 8, 2, 0.5, 4]
    settings = run.summary()["settings"]
    assert (settings["threshold"], settings["x0"], settings["init"]) == (5, 0, "ones")
    assert (run.bound, run.predict(SPAM[0]).tolist()) == (None, SPAM[1])


def test_winnow_takes_a_threshold_even_of_0_but_no_bias():
    assert train(*SPAM, algorithm="winnow", threshold=0).summary()["settings"]["threshold"] == 0
    with pytest.raises(InputError, match=r"x0 cannot be used\. This algorithm has no bias"):
        train(*SPAM, algorithm="winnow", x0=1)


@pytest.mark.parametrize("eta", [1, 0.5])
def test_winnow_equals_rational_arithmetic(eta):
    rng = np.random.default_rng(1)
    points = rng.integers(0, 2, (40, 8))
    labels = np.where(points[:, 1] | points[:, 6], 1, -1)
    w, updated = [Fraction(1)] * 8, []
    for visit in range(400):
        x, y = points[visit % 40].tolist(), int(labels[visit % 40])
        if y * (pencil.dot(w, x) - 8) <= 0:
            w = [v * (1 + Fraction(eta)) ** (y * each) for v, each in zip(w, x, strict=True)]
            updated.append(visit % 40)
    run = train(points, labels, algorithm="winnow", eta=eta)
    assert (run.indices.tolist(), run.weights[1:].tolist()) == (updated, pencil.floats(w))


def test_mira_on_two_points():
    run = train([[1, 0], [-1, 0]], [1, -1], algorithm="mira")
    assert (run.updates, run.weights.tolist(), run.summary()["settings"]["eta"]) == (
        2,
        [0, 1, 0],
        None,
    )


def test_mira_on_li_hangs_points():
    run = train(*LI_HANG, algorithm="mira")
    assert [abs(step.added[0]) for step in run][:2] == [1 / 19, 26 / 57]
    assert run.updates_per_pass.tolist() == [2, 2, 2, 1, 0]
    assert run.weights == pytest.approx([-0.696009, 0.282668, 0.282668], abs=1e-6)
    assert plain(narrate(Snapshot(run, 1))[-1]).startswith("τ = (1 − y·score)/‖x‖² = 0.052632 ")


@given(small_points())
def test_mira_gives_its_row_a_score_of_1_unless_eta_caps_it(data):
    for step in train(*data, algorithm="mira", max_updates=8):
        assert step.label * (step.weights_after @ step.x) == pytest.approx(1)
    for step in train(*data, algorithm="mira", eta=0.25, max_updates=8):
        score = step.label * (step.weights_after @ step.x)
        assert abs(step.added[0]) == 0.25 or score == pytest.approx(1)
        assert abs(step.added[0]) <= 0.25


def test_mira_with_a_margin_of_1_is_scikit_learns_passive_aggressive_rule():
    rng = np.random.default_rng(2)
    points = rng.normal(size=(60, 4)).round(2)
    labels = np.sign(points[:, 0] + rng.normal(size=60))
    fixed = {"fit_intercept": False, "max_iter": 3, "tol": None, "shuffle": False}
    points /= 2  # so that the cap binds. Before scikit-learn 1.8 it is 1, whatever eta0 says
    theirs = SGDClassifier(learning_rate="pa1", eta0=1, penalty=None, **fixed).fit(points, labels)
    ours = train(points, labels, algorithm="mira", margin=1, eta=1, x0=0, max_passes=3)
    uncapped = train(points, labels, algorithm="mira", margin=1, x0=0, max_passes=3)
    assert uncapped.weights != pytest.approx(ours.weights)
    assert ours.weights[1:] == pytest.approx(theirs.coef_[0])


def test_a_row_just_on_the_margin_is_left_alone():
    run = train([[1, 0], [-1, 0]], [1, -1], algorithm="mira", margin=1)
    assert (run.outcome, run.updates, Snapshot(run, 2).unsettled.any()) == ("converged", 2, False)


def test_mira_with_the_winner_rule():
    start = [[2, -6, 9], [3, -5, 9], [9, 9, -3]]
    points = [[-3, 2, 5], [0, -1, 0], [1, 1, -1]]
    given = {"multiclass": "winner", "x0": 0, "init": start, "max_updates": 1}
    (plain_step,) = train(points, [2, 1, 3], **given)
    assert plain_step.weights_after[:, 1:].tolist() == [[5, -8, 4], [0, -3, 14], [9, 9, -3]]
    (step,) = train(points, [2, 1, 3], algorithm="mira", **given)
    assert step.added == pytest.approx(plain_step.added / 38)
    with pytest.raises(InputError, match="does not support this multiclass rule"):
        train(points, [2, 1, 3], algorithm="mira", multiclass="rivals")


def test_a_larger_margin_is_the_score_that_mira_aims_at():
    run = train([[1, 0], [-1, 0]], [1, -1], algorithm="mira", margin=2)
    assert (run.outcome, run.weights.tolist()) == ("converged", [0, 2, 0])


@pytest.mark.parametrize(("point", "label"), [(2000, 1), (1100, -1)])
def test_winnow_refuses_a_power_that_no_float_holds(point, label):
    with pytest.raises(InputError, match=r"too large: 2.*Scale the points"):
        train([[point]], [label], algorithm="winnow", threshold=5000 * label)
