"""One arithmetic for every sign, and a checked witness for every verdict."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencil
from pencil import any_points
from perceptron_core import train
from perceptron_core.explain.verdict import verdict
from perceptron_core.learning.margin.witness import surround_the_origin
from perceptron_core.runs.series import proof_curves
from perceptron_core.runs.trace_table import trace_columns

TIES = st.sampled_from(["mistake", "negative", "positive"])
POLY = {"algorithm": "dual", "kernel": "poly"}


@given(any_points(), st.sampled_from([{}, {"standardize": True}, {"scale": 0.3}]), TIES)
def test_what_has_converged_predicts_its_points_and_the_dual_agrees(data, scaling, ties):
    forms = ({}, {"algorithm": "dual"}, {"algorithm": "batch"}, {"algorithm": "pocket"}, POLY)
    runs = [train(*data, max_updates=50, ties=ties, **scaling, **form) for form in forms]
    assert runs[1].indices.tolist() == runs[0].indices.tolist()
    for run in runs:
        wrong = sum(run.predict(point)[0] != y for point, y in zip(*data, strict=True))
        assert wrong == run.errors if ties != "mistake" else wrong <= run.errors
        assert (run.errors == 0) == (run.outcome == "converged")


def test_thirds_to_sixteen_decimals_and_standardised_points():
    for points, labels, settings in (
        ([0, 0.6666666666666667, 0.3333333333333333], [1, -1, -1], {}),
        ([3, 5, 5], [1, -1, -1], {"standardize": True}),
        ([5, 1, 4, 4], [1, -1, -1, -1], {"standardize": True}),
    ):
        run, dual = (train(points, labels, algorithm=a, **settings) for a in ("primal", "dual"))
        assert (run.outcome, run.predict(points).tolist()) == ("converged", labels)
        assert dual.indices.tolist() == run.indices.tolist()


@pytest.mark.parametrize(
    ("points", "labels"),
    [
        ([[-4, -8], [-3, -6], [-2, -4], [4, 8], [-2, 1]], [1, -1, 1, -1, 1]),
        ([[-1, 1], [1, -1], [2, 2], [-3, 3], [2, -3], [0, 0], [0, -3]], [1, 1, -1, -1, -1, -1, 1]),
    ],
)
def test_no_quadratic_separates_these(points, labels):
    run = train(points, labels, **POLY)
    assert (run.margin.separable, run.updates) == (False, 1000)


def test_a_cubic_separates_these():
    run = train([427, 3091, 3263, 5761611], [-1, 1, -1, 1], degree=3, max_updates=9, **POLY)
    assert (run.margin.separable, run.margin.rho) == (True, pytest.approx(0.199612, abs=1e-6))


@given(
    st.lists(
        st.tuples(st.integers(-(10**7), 10**7), st.booleans()),
        min_size=2,
        max_size=7,
        unique_by=lambda p: p[0],
    ),
    st.integers(1, 4),
)
def test_a_polynomial_separates_a_line_with_no_more_changes_of_class_than_its_degree(pairs, degree):
    points, classes = zip(*sorted(pairs), strict=True)
    changes = sum(a != b for a, b in itertools.pairwise(classes))
    labels = [1 if each else -1 for each in classes]
    run = train(points, labels, degree=degree, max_updates=0, **POLY)
    assert run.margin.separable == (changes <= degree)


def nearest_on_a_face(z):
    """ρ², by trying every face of the hull of up to four y·x."""
    best = None
    for size in range(1, min(4, len(z)) + 1):
        for face in itertools.combinations(z, size):
            shares = pencil.solve([[pencil.dot(a, b) + 1 for b in face] + [1] for a in face])
            if shares and min(shares) >= 0:
                point = [
                    pencil.dot(shares, column) / sum(shares) for column in zip(*face, strict=True)
                ]
                best = min(pencil.dot(point, point), np.inf if best is None else best)
    return best


@given(
    st.lists(
        st.tuples(st.integers(0, 10**9), st.integers(0, 999), st.sampled_from([1, -1])),
        min_size=2,
        max_size=5,
    ),
    st.sampled_from([0, 1_700_000_000_000]),
)
def test_the_margin_of_timestamps(rows, offset):
    points, labels = [[offset + a, b / 1e5] for a, b, _ in rows], [y for *_, y in rows]
    z = [[y * v for v in x] for x, y in zip(pencil.augmented(points, 1), labels, strict=True)]
    square, run = nearest_on_a_face(z), train(points, labels, max_updates=30)
    assert run.margin.separable == (square > 0)
    if square:
        assert run.margin.rho == pytest.approx(float(square) ** 0.5, rel=1e-6)
        curves = proof_curves(run.trace)
        assert (curves["wf_dot_w"] >= curves["wf_dot_w_min"]).all()


def test_three_timestamps():
    points = [[1700595547765, 0.0024], [1700900615382, 0.00318], [1700656220120, 0.00495]]
    run = train(points, [1, 1, -1], max_updates=1000)
    columns = trace_columns(run.trace, np.arange(1001), vectors=False)
    assert run.margin.rho == pytest.approx(0.000888203, abs=1e-9)
    assert (columns["wf_dot_w"] >= columns["wf_dot_w_min"]).all()


def test_a_least_squares_start_on_timestamps():
    times = 1_700_000_000 + 180 * np.arange(20)
    assert train(times, np.arange(20) >= 10, init="least-squares", max_updates=0).errors == 0


def test_a_large_witness_is_checked_and_a_false_one_is_not_passed():
    rng = np.random.default_rng(0)
    run = train(rng.normal(size=(400, 80)), rng.choice([-1, 1], 400), max_updates=0)
    z = run.space.rows.z[run.margin.witness]
    assert (run.margin.separable, len(z), surround_the_origin(z)) == (False, 82, True)
    z[0] *= -1
    assert not surround_the_origin(z)


def test_a_check_that_costs_too_much_leaves_the_verdict_open(monkeypatch):
    monkeypatch.setattr("perceptron_core.learning.margin.wolfe._MICROSECONDS", 0)
    run = train([[1, 1], [2, 2], [3, 3]], [1, -1, 1])
    assert (run.summary()["separable"], "undecided" in verdict(run).detail) == (None, True)


def test_standardizing_keeps_the_verdict():
    run = train([[1, 2], [2, 3], [4, 5], [7, 1]], [-1, 1, -1, 1], standardize=True)
    assert (run.summary()["witness_rows"], run.updates) == ([1, 2, 3], 1000)


def test_a_kernels_sign_far_from_the_points():
    assert train([0, 1], [1, -1], algorithm="dual", kernel="rbf").predict([-99, 99]).tolist() == [
        1,
        -1,
    ]
    run = train([1, 2, 3], [1, -1, 1], degree=30, max_updates=50, **POLY)
    leading = sum(
        int(a) * y * x**30 for a, y, x in zip(run.alpha, [1, -1, 1], [1, 2, 3], strict=True)
    )
    assert run.predict([1e12]).tolist() == [1 if leading > 0 else -1]


def test_the_bound_from_a_start_that_lies_nearly_along_w_f():
    run = train([1, 2], [-1, 1], x0=1e-9, init=[-1e9, 1.5], eta=1e-10, max_updates=100)
    assert run.updates == 100 <= run.bound
