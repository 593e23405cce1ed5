"""Cases with known answers. Most are faults that other perceptron programs have had."""

import json

import numpy as np
import pytest

from pencil import AND, LI_HANG, XOR
from perceptron_core import InputError, train
from perceptron_core.explain.verdict import verdict
from perceptron_core.geometry.run_geometry import RunGeometry
from perceptron_core.runs.series import proof_curves

PAIR = [[1, 0], [-1, 0]], [1, -1]
DIAGONAL = [[1, 1], [2, 2]], [-1, 1]
NO_BIAS = [[-1, -1], [1, 0], [-1, 10]], [1, -1, 1]


def gap_at(x):
    return [[x, 0], [x + 1, 0]], [-1, 1]


@pytest.mark.parametrize(
    ("data", "settings", "updates", "weights", "bound"),
    [
        (LI_HANG, {}, 7, [-3, 1, 1], 117),
        (LI_HANG, {"algorithm": "dual"}, 7, [-3, 1, 1], 117),
        (LI_HANG, {"algorithm": "dual", "init": (0, 0, 0)}, 7, [-3, 1, 1], 117),
        (LI_HANG, {"algorithm": "batch"}, 12, [-7, 3, 1], 351),
        (PAIR, {}, 2, [0, 2, 0], 2),
        ((PAIR[0], [1, 0]), {}, 2, [0, 2, 0], 2),
        (PAIR, {"ties": "positive"}, 1, [-1, 1, 0], 2),
        (PAIR, {"init": (0, -10, 0)}, 12, None, 22),
        (PAIR, {"init": (0, -10, 0), "eta": 0.01}, 1002, None, 2002),
        (([[0.5, 0], [-0.5, 0]], [1, -1]), {}, 2, None, 5),
        (AND, {}, 18, [-4, 3, 2], 51),
        (AND, {"eta": 0.1}, 18, [-0.4, 0.3, 0.2], 51),
        (AND, {"eta": 0.01}, 18, [-0.04, 0.03, 0.02], 51),
        (([[-0.8, 0.9], [0.8, -0.4], [-0.7, -0.4]], [1, -1, 1]), {}, 2, [0, -1.6, 1.3], None),
        (gap_at(10), {}, 445, [-21, 2, 0], 54_290),
        (gap_at(100), {}, 40_405, None, None),
        (([[2, 0], [1, 0], [3, 0], [4, 0], [-1, 0]], [1, 1, 1, 1, -1]), {}, 1, [1, 2, 0], None),
        (DIAGONAL, {}, 11, [-3, 1, 1], 99),
        (NO_BIAS, {"x0": 0}, 6, [0, -6, 5], None),
        (NO_BIAS, {"x0": 0, "start_row": 2}, 1, None, None),
        (([[1, 2], [2, 1]], [1, 1]), {}, 1, None, None),
        (([[0], [2 / 3], [1 / 3]], [1, -1, -1]), {}, 15, [1, -10 / 3], None),
        (AND, {"eta": "1/3"}, 18, [-4 / 3, 1, 2 / 3], 51),
        (([[1, 2]], [-1]), {}, 1, [-1, -1, -2], 1),
        (([[2, 0]] * 50 + [[0, 0]], [1] * 50 + [-1]), {"algorithm": "batch"}, 51, None, 510),
    ],
)
def test_converging_cases(data, settings, updates, weights, bound):
    summary = train(*data, **settings).summary()
    assert (summary["outcome"], summary["updates"], summary["errors"]) == ("converged", updates, 0)
    assert weights is None or summary["weights"] == weights
    assert bound is None or summary["bound"] == bound
    assert updates <= summary["bound"]


def test_li_hang_number_for_number():
    run = train(*LI_HANG, algorithm="dual")
    assert (run.indices + 1).tolist() == [1, 3, 3, 3, 1, 3, 3]
    assert [run.summary()[key] for key in ("alpha", "bias", "r_squared")] == [[2, 0, 5], -3, 26]
    everyone = np.arange(3)
    assert run.space.gram(everyone, everyone).tolist() == [[18, 21, 6], [21, 25, 7], [6, 7, 2]]
    second = list(run)[1]
    assert (second.t, second.row, second.label, second.score) == (2, 3, -1, 7)
    assert second.weights_before.tolist() == [1, 3, 3]
    assert second.weights_after.tolist() == [0, 2, 2]


def test_the_three_endings_read_differently():
    runs = train(*LI_HANG), train(*gap_at(100), max_updates=1000), train(*XOR)
    stopped = "The run was stopped at its limit of T = 1,000 updates."
    assert [verdict(run).in_words for run in runs] == [
        "Converged. T = 7 updates, within the bound of R²/ρ² = 117.",
        f"Separable, but not finished. {stopped} The bound is R²/ρ² = 412,211,810.",
        f"Not linearly separable. {stopped}",
    ]


def test_a_narrow_margin_is_separable_and_unfinished():
    summary = train(*gap_at(10_000)).summary()
    assert (summary["separable"], summary["outcome"], summary["updates"]) == (True, "limit", 10**7)
    assert summary["rho"] == pytest.approx(4.99975e-5, rel=1e-6)


@pytest.mark.parametrize("x", [1e4, 1e6, 1e8, 1e10])
def test_the_margin_survives_a_far_offset(x):
    rho = train(*gap_at(x), max_updates=0).margin.rho
    assert rho == pytest.approx(1 / np.hypot(2 * x + 1, 2), rel=1e-5)


def test_a_margin_lost_in_rounding_is_still_separable():
    run = train([[1e-200, 0], [0, -1e-200]], [1, -1], max_updates=5)
    assert (run.outcome, run.predict(run.data.points).tolist()) == ("converged", [1, -1])
    assert (run.margin.separable, run.bound) == (True, None)
    assert "too narrow" in verdict(run).detail


def test_an_envelope_that_is_0_on_paper_is_0():
    curves = proof_curves(train([[1], [-1]], [1, -1], eta=0.1, init=(0, -0.3)).trace)
    assert [curves[name][3] for name in ("wf_dot_w", "wf_dot_w_min", "cosine_min")] == [0, 0, 0]


def test_a_limit_that_is_just_enough_converges():
    assert train(*LI_HANG, max_updates=7).outcome == "converged"
    assert train(*LI_HANG, max_updates=6).outcome == "limit"


def test_witnesses():
    assert train(*DIAGONAL, x0=0).summary()["witness_rows"] == [1, 2]
    twins = train([[5, 0], [1, 1], [1, 1]], [1, 1, -1]).summary()
    assert [twins[key] for key in ("separable", "witness_rows", "bound")] == [False, [2, 3], None]
    assert RunGeometry(train(*XOR)).witness.meeting == pytest.approx([0, 0], abs=1e-12)


def test_xor_with_a_quadratic_kernel():
    run = train(*XOR, algorithm="dual", kernel="poly", degree=2)
    summary = run.summary()
    assert (run.indices + 1).tolist() == [1, 3, 4, 2]
    assert (summary["alpha"], summary["r_squared"], summary["bound"]) == ([1, 1, 1, 1], 10, 5)
    assert summary["rho"] ** 2 == pytest.approx(2)
    assert run.predict([[2, 3], [-2, 3]]).tolist() == [-1, 1]


def test_the_average_counts_every_pass():
    run = train(
        [[2, 5], [3, 1], [9, 6], [12, 5]], [1, -1, 1, -1], algorithm="averaged", max_passes=100
    )
    assert run.weights.tolist() == [1.9425, -9.0525, 17.5825]


def test_a_costly_kernel_margin_is_skipped_and_the_run_goes_on():
    points = np.random.default_rng(0).normal(size=(1600, 2))
    run = train(points, points[:, 0] > 0, algorithm="dual", kernel="rbf", max_updates=20)
    assert (run.updates, run.summary()["separable"]) == (20, None)
    assert "1,500 points" in verdict(run).detail


def test_a_streak_with_mistakes_left_is_not_convergence():
    points, labels = [[1]] * 200 + [[2]], [1] * 200 + [-1]
    run = train(points, labels, stop_after_correct=3)
    assert (run.outcome, run.errors) == ("streak", 1)
    assert train(*PAIR, stop_after_correct=200).outcome == "converged"


def test_predictions_at_zero_follow_the_tie_rule():
    on_the_line = [[0.1, 2.9], [2.3, 0.7]]
    assert train(*LI_HANG).predict(on_the_line).tolist() == [1, 1]
    fixed = train(*LI_HANG, ties="negative", init=(-0.3, 0.1, 0.1))
    assert fixed.predict(on_the_line).tolist() == [-1, -1]


def test_predict_takes_what_train_takes():
    class Frame(list):
        columns = ()

    def frame(rows, *columns):
        made = Frame(rows)
        made.columns = columns
        return made

    assert train([1, 2, 3, 4], [0, 0, 1, 1]).predict([1, 4]).tolist() == [-1, 1]
    run = train(frame([[1, 0], [-1, 0]], "a", "b"), [1, -1], preset="ntu")
    assert run.predict(frame([[0, 1], [0, -1]], "b", "a")).tolist() == [1, -1]


def test_scaling_is_exact_and_reaches_the_test_points():
    points, labels = [[0.1, 0.7], [0.4, 0.2], [0.9, 0.3]], [1, -1, -1]
    by_hand = train([[0.3, 2.1], [1.2, 0.6], [2.7, 0.9]], labels)
    scaled = train(points, labels, scale=3, test=([[0.1, 0.7], [0.9, 0.3]], [1, 1]))
    assert scaled.weights.tolist() == by_hand.weights.tolist()
    assert scaled.e_test == 0.5


def test_standardising_matches_scikit_learn():
    from sklearn.preprocessing import StandardScaler

    rng = np.random.default_rng(1)
    points, new = rng.normal(50, 9, (2, 30, 3))
    points[:, 2] = 0.1
    labels, scaler = points[:, 0] > 50, StandardScaler().fit(points)
    ours, theirs = train(points, labels, standardize=True), train(scaler.transform(points), labels)
    assert ours.indices.tolist() == theirs.indices.tolist()
    assert ours.decision_function(new) == pytest.approx(
        theirs.decision_function(scaler.transform(new))
    )


def test_a_least_squares_start():
    start = train(*AND, init="least-squares", max_updates=0).weights
    assert start.tolist() == [-1.5, 1, 1]


def test_seeds_give_the_same_choices_in_every_release():
    assert train(*AND, order="shuffled", seed=7).indices[:6].tolist() == [3, 0, 2, 1, 3, 2]
    assert train(*AND, order="random", seed=7).indices[:6].tolist() == [3, 1, 2, 3, 2, 1]
    assert train(*AND, init="random", seed=7, max_updates=0).weights.tolist() == [0.18, 0.71, -0.89]


@pytest.mark.parametrize(
    ("data", "settings", "cause"),
    [
        (([], []), {}, "no points"),
        (([[1e200, 0], [-1e200, 0]], [1, -1]), {}, "too large"),
        (([[1, np.nan], [0, 0]], [1, -1]), {}, "row 1, column 2"),
        (([[1, np.inf], [0, 0]], [1, -1]), {}, "too large"),
        (([[1], [2]], [1]), {}, "one row for each label"),
        (([[1], [2], [3]], [0, 1, 2]), {}, "3 classes"),
        (AND, {"eta": 0}, "eta must be greater than 0"),
        (AND, {"eta": float("nan")}, "eta must be"),
        (AND, {"start_row": 5}, "last row is 4"),
        (AND, {"init": (1, 2)}, "need 3"),
        (AND, {"kernel": "rbf"}, "kernel needs the dual"),
        (AND, {"algorithm": "dual", "init": "random"}, "init cannot be used"),
        (AND, {"algorithm": "batch", "order": "random"}, "order cannot be used"),
        (AND, {"max_updates": 10**12}, "100,000,000"),
        (AND, {"learning_rate": 1}, "no setting 'learning_rate'"),
        (
            ([[1e40], [1]], [1, -1]),
            {"algorithm": "dual", "kernel": "poly", "degree": 9},
            "too large",
        ),
    ],
)
def test_bad_input_is_named(data, settings, cause):
    with pytest.raises(InputError, match=cause):
        train(*data, **settings)


@pytest.mark.parametrize("size", [1e-49, 1e49])
@pytest.mark.parametrize("eta", [1e-49, 1e49])
def test_extreme_values_give_no_nan(size, eta):
    run = train([[size, 0], [-size, size]], [1, -1], eta=eta, init=(1, -1, 0), max_updates=9)
    assert json.loads(json.dumps(run.summary(), allow_nan=False))["separable"]
