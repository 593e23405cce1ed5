"""Exercises from courses and textbooks, with their published or independently computed answers."""

from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import PolynomialFeatures

import pencil
from pencil import AND, LI_HANG, XOR, typed_points
from perceptron_assets import example_path
from perceptron_core import InputError, train
from perceptron_core.base.marks import shortened
from perceptron_core.explain.narration import narrate
from perceptron_core.explain.verdict import verdict
from perceptron_core.runs.series import proof_curves
from perceptron_core.runs.snapshot import Snapshot

FAUSETT = [[1, 1], [1, 0], [0, 1], [0, 0]], [1, -1, -1, -1]
BIPOLAR = [[1, 1], [1, -1], [-1, 1], [-1, -1]], [1, -1, -1, -1]
CS188 = [[1, 1], [3, 2], [2, 4], [3, 4], [2, 3]], [-1, 1, 1, 1, -1]
CUBE = (
    [[0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 1, 0], [0, 0, 1], [0, 1, 1], [0, 1, 0], [1, 1, 1]],
    [1] * 4 + [-1] * 4,
)
ZURADA = [[1, -2, 0, -1], [0, 1.5, -0.5, -1], [-1, 1, 0.5, -1]], [-1, -1, 1]
TEN = (
    [[0, 0], [2, 0], [1, 1], [0, 2], [3, 3], [4, 1], [5, 2], [1, 4], [4, 4], [5, 5]],
    [-1] * 5 + [1] * 5,
)
THRESHOLD = {"x0": 0, "threshold": 0.2, "ties": "positive"}
IRIS = {"features": "1,3", "positive": "Iris-versicolor", "negative": "Iris-setosa"}


@pytest.mark.parametrize(
    ("data", "settings", "expected"),
    [
        (
            LI_HANG,
            {},
            {"updates_per_pass": [2, 1, 1, 2, 1, 0], "passes": 6, "updates_per_row": [2, 0, 5]},
        ),
        (
            CS188,
            {"preset": "berkeley", "init": (-1, 0, 0), "max_passes": 1},
            {"weights": [-1, 1, -1]},
        ),
        (CUBE, {}, {"passes": 5, "weights": [1, 2, -2, -2]}),
        (
            FAUSETT,
            {"preset": "fausett"},
            {"updates": 22, "passes": 10, "weights": [-4, 2, 3], "bound": 57.8},
        ),
        (
            BIPOLAR,
            {"margin": 0.2, "eta": 0.1},
            {"updates_per_pass": [3, 3, 3, 0], "weights": [-0.3, 0.3, 0.3], "bound": 21},
        ),
        (
            AND,
            THRESHOLD | {"eta": 0.1, "init": (0.3, -0.1)},
            {"updates_per_pass": [2, 1, 2, 1, 0], "weights": [0, 0.1, 0.1]},
        ),
        (AND, THRESHOLD, {"outcome": "limit", "bound": None, "separable": True}),
        (XOR, THRESHOLD, {"separable": False, "witness_rows": [1, 2, 3, 4]}),
        (
            ZURADA,
            {"x0": 0, "init": (1, -1, 0, 0.5), "eta": 0.1, "update": "error", "max_passes": 1},
            {"weights": [0, 0.6, -0.4, 0.1, 0.5]},
        ),
        (
            (example_path("iris"),),
            IRIS | {"preset": "raschka", "max_passes": 10},
            {"updates_per_pass": [2, 2, 3, 2, 1, 0, 0, 0, 0, 0], "weights": [-0.4, -0.68, 1.82]},
        ),
        (
            XOR,
            {"polynomial": 2},
            {"updates": 4, "last_row": 2, "weights": [0, 0, 0, 0, -4, 0], "bound": 6},
        ),
        (
            TEN,
            {"algorithm": "dual", "kernel": "poly", "coef0": 0},
            {"updates": 254, "alpha": [2, 69, 13, 45, 55, 15, 15, 30, 10, 0], "bias": -114},
        ),
    ],
)
def test_exercises(data, settings, expected):
    summary = train(*data, **settings).summary()
    assert {key: summary[key] for key in expected} == expected


def test_the_scores_of_each_visit():
    run = train(*CS188, init=(-1, 0, 0), max_passes=1)
    assert [visit.score for visit in run.visits()] == [-1, -1, 14, 17, 12]


def test_a_w_that_comes_back_proves_that_the_run_never_stops():
    run = train(*AND, **THRESHOLD)
    ends = [visit.weights_after[1:].tolist() for visit in run.visits() if visit.row == 4]
    assert ends[:9] == [[1, 1]] * 9
    assert "never stop: passes 2 and 3 start from the same w" in verdict(run).detail
    assert train(*XOR, order="reshuffled").cycle is None
    assert train([[100], [101]], [-1, 1], max_updates=500).cycle is None


def test_prescribed_rows_and_fresh_shuffles():
    rows = [visit.row for visit in train(*AND, first_rows="3,1,3").visits()]
    assert rows[:8] == [3, 1, 3, 1, 2, 3, 4, 1]
    passes = np.reshape(
        [v.row for v in train(*AND, order="reshuffled", max_passes=9).visits()], (9, 4)
    )
    assert (np.sort(passes) == [1, 2, 3, 4]).all()
    assert len(np.unique(passes, axis=0)) > 4
    with pytest.raises(InputError, match="row 5, but there is no such row"):
        train(*AND, first_rows=[5])


ORDERS = st.fixed_dictionaries(
    {
        "order": st.sampled_from(["cyclic", "first", "shuffled", "reshuffled", "random"]),
        "first_rows": st.sampled_from([None, (1,), (1, 1, 1)]),
    }
)


@given(
    typed_points(sizes=(3, 12)),
    ORDERS,
    st.sampled_from([0, 0.3, 1]),
    st.sampled_from([0, 0.2]),
    st.data(),
)
def test_visits_follow_the_rule_and_can_be_entered_anywhere(data, order, margin, threshold, more):
    run = train(*data, max_updates=25, margin=margin, threshold=threshold, eta=0.1, **order)
    rows, visits = pencil.augmented(data[0], 1), list(run.visits())
    w = [0] * len(rows[0])
    for visit in visits:
        x, y = rows[visit.index], data[1][visit.index]
        assert visit.updated == (
            y * (pencil.dot(w, x) - pencil.exact(threshold)) <= pencil.exact(margin)
        )
        w = [v + visit.updated * y * value / 10 for v, value in zip(w, x, strict=True)]
    assert (run.weights.tolist(), sum(run.updates_per_pass)) == (pencil.floats(w), run.updates)
    assert sum(visit.updated for visit in visits) == run.updates
    settled = all(
        y * (pencil.dot(w, x) - pencil.exact(threshold)) > pencil.exact(margin)
        for x, y in zip(rows, data[1], strict=True)
    )
    assert settled == (run.outcome == "converged")
    done = more.draw(st.integers(0, len(visits) - 1))
    entered = [(visit.number, visit.t, visit.row) for visit in islice(run.trace.visits(done), 9)]
    assert entered == [(visit.number, visit.t, visit.row) for visit in visits[done : done + 9]]


@given(
    typed_points(separable=True, sizes=(3, 12)),
    st.sampled_from(
        [
            {"margin": 0.5},
            {"margin": 3, "init": "random"},
            {"update": "error"},
            {"polynomial": 2},
            {"margin": 1, "algorithm": "dual", "kernel": "poly"},
        ]
    ),
    st.sampled_from([1, 0.1]),
)
def test_every_guarantee_that_is_shown_holds(data, settings, eta):
    run = train(*data, eta=eta, max_updates=300, **settings)
    curves, slack = proof_curves(run.trace), 1 + 1e-7
    assert (curves["norm_w"] <= curves["norm_w_max"] * slack).all()
    if run.bound is not None:
        assert (curves["wf_dot_w"] >= curves["wf_dot_w_min"] - 1e-7 * curves["norm_w_max"]).all()
        assert run.updates <= run.bound


@pytest.mark.parametrize("algorithm", ["primal", "dual", "batch", "pocket", "averaged"])
def test_polynomial_features_are_scikit_learns(algorithm):
    rng = np.random.default_rng(0)
    points, new = rng.integers(-9, 9, (2, 20, 2)) / 10
    labels, expand = (
        np.hypot(*points.T) < 0.6,
        PolynomialFeatures(3, include_bias=False).fit_transform,
    )
    settings = {"algorithm": algorithm, "max_updates": 200}
    ours, theirs = (
        train(points, labels, polynomial=3, **settings),
        train(expand(points).round(3), labels, **settings),
    )
    assert ours.weights.tolist() == theirs.weights.tolist()
    assert ours.predict(new).tolist() == theirs.predict(expand(new).round(3)).tolist()


def test_the_bias_first_last_or_apart():
    texts = [
        shortened(narrate(Snapshot(train(*LI_HANG, show_bias=place), 2))[2])
        for place in ("first", "last", "apart")
    ]
    ends = ["«after|(0, 2, 2)»", "«after|(2, 2, 0)»", "«after|(2, 2), b = 0»"]
    assert [text[-len(end) :] for text, end in zip(texts, ends, strict=True)] == ends
