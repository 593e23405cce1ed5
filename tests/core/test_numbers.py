"""A number stands for itself, whatever stands beside it and whatever is done to it."""

import itertools
import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencil
from perceptron_core import train
from perceptron_core.base.job import UNWATCHED
from perceptron_core.exact.features import Features
from perceptron_core.exact.rounding import EPSILON
from perceptron_core.exact.rows import Rows
from perceptron_core.exact.transform import Transform
from perceptron_core.exact.typed_numbers import common_denominator, typed, typed_vector
from perceptron_core.explain.verdict import verdict
from perceptron_core.learning.engine.fast.search import find_updates

THIRD = 0.333333333333333  # as Excel writes it


def stands_for(value):
    """The rule of the manual, in Python's own fractions."""
    if 1e-9 <= abs(value) <= 1e9:
        simple = Fraction(value).limit_denominator(math.isqrt(int(1e9 / abs(value))))
        if float(simple) == value:
            return simple
    short = f"{value:.15g}"
    return Fraction(short) if float(short) == value else Fraction(value)


NUMBERS = st.one_of(
    st.integers(-30, 30).map(lambda tenths: tenths / 10),
    st.builds(lambda above, below: above / below, st.integers(-999, 999), st.integers(1, 9999)),
    st.floats(-9, 9).map(lambda value: float(f"{value:.15g}")).filter(lambda v: abs(v) > 1e-9),
    st.floats(1e-3, 1e3),
    st.sampled_from([THIRD, 0.1 + 0.2, 1.7e9 + 0.1, 1.7e9 + 0.2, 2.5e-12, 4.6e18]),
)
TABLES = st.lists(st.tuples(NUMBERS, NUMBERS), min_size=1, max_size=6).map(np.array)
TRANSFORMS = st.tuples(
    st.booleans(), st.sampled_from([None, 0.1, THIRD, -1 / 7]), st.sampled_from([1, 1, 2, 3])
)


def features_on_paper(points, standardize, scale, degree):
    columns = []
    for column, deviation in zip(points.T, points.std(axis=0), strict=True):
        exact = list(map(stands_for, column.tolist()))
        if standardize:
            factor = stands_for(float(1 / deviation)) if np.ptp(column) else 1
            exact = [(value - sum(exact) / len(exact)) * factor for value in exact]
        columns.append([value * stands_for(scale or 1.0) for value in exact])
    return [
        [
            math.prod(factors)
            for size in range(1, degree + 1)
            for factors in itertools.combinations_with_replacement(row, size)
        ]
        for row in zip(*columns, strict=True)
    ]


@given(st.lists(NUMBERS | st.floats(-1e50, 1e50), min_size=1, max_size=8))
def test_a_value_means_the_same_alone_and_among_others(values):
    expected = list(map(stands_for, values))
    assert list(typed_vector(values)) == list(map(typed, values)) == expected


def test_thousands_of_values_of_each_algorithm():
    rng = np.random.default_rng(0)
    computed = rng.normal(size=3000) * 10.0 ** rng.integers(-12, 20, 3000)
    nines = [float(f"9.99999999999999e{power}") for power in range(-30, 30)]
    fractions = rng.integers(-40_000, 40_000, 3000) / rng.integers(1, 40_000, 3000)
    for values in (computed, [float(f"{v:.15g}") for v in computed], nines, fractions):
        for some in np.array_split(values, 30):
            assert list(typed_vector(some)) == list(map(stands_for, some.tolist()))


def test_a_float_that_fits_the_others_denominator_by_chance_is_not_taken_for_such_a_fraction():
    by_chance = 100_000_000_000_001 / 300_000_000_000_000
    assert common_denominator([1 / 3, 0.12345678901233]) == 3 * 10**14
    assert common_denominator([1 / 3, 0.12345678901233, by_chance]) is None


@given(TABLES, TRANSFORMS, st.integers(1, 10**15))
def test_rows_their_floats_and_their_sums_agree_with_fractions(points, transform, times):
    standardize, scale, degree = transform
    expected = [[Fraction(1, 10), *row] for row in features_on_paper(points, *transform)]
    labels = np.resize([1, -1], len(points)).astype(np.int8)
    rows = Rows(Features(points, Transform.fit(points, standardize, scale), degree), 0.1, labels)
    assert [list(rows[k]) for k in range(len(rows))] == expected

    for exact, close in zip(expected, rows.z * labels[:, None], strict=True):
        for value, entry in zip(exact, close.tolist(), strict=True):
            allowed = 0 if rows.is_whole else Fraction(rows.error + EPSILON / 2)
            assert abs(Fraction(entry) / rows.unit - value) <= allowed * abs(value)

    every = np.arange(len(rows))
    weights = [(k + times) * label for k, label in enumerate(labels.tolist())]
    total = [pencil.dot(weights, column) for column in zip(*expected, strict=True)]
    assert list(rows.signed_sum(every, every + times)) == total


@given(TABLES, TRANSFORMS, st.randoms(use_true_random=False))
def test_the_plain_and_the_compiled_loop_make_a_pencils_updates(points, transform, rng):
    labels = [rng.choice([-1, 1]) for _ in points]
    standardize, scale, degree = transform
    degree = min(degree, 2)  # or the products of 4.6e18 pass the limit on a value
    run = train(
        points, labels, standardize=standardize, scale=scale, polynomial=degree, max_updates=40
    )
    exact = features_on_paper(points, standardize, scale, degree)
    rows, weights, _ = pencil.pla(exact, labels, 40)
    for trace in (run.trace, find_updates(run.problem, UNWATCHED)):
        assert trace.rows.tolist() == rows
        vectors = run.space.vectors(trace.states(np.arange(len(weights))))
        assert list(map(list, vectors)) == weights
        assert vectors.floats() == pytest.approx(np.array(weights, float), rel=1e-13, abs=0)


def test_only_the_updated_rows_of_a_large_table_are_summed():
    points = np.random.default_rng(1).normal(size=(6000, 3))
    labels = np.where(points @ [1, 2, 3] > 0.1, 1, -1)
    run = train(points, labels, max_updates=200)
    rows, weights, _ = pencil.pla([list(map(stands_for, row)) for row in points], labels, 200)
    trace = find_updates(run.problem, UNWATCHED)
    assert (trace.rows.tolist(), list(trace.state(200))) == (rows, weights[-1])


@pytest.mark.parametrize(
    ("points", "labels", "settings"),
    [
        ([[0.1, 0.1], [0.2, 0.3], [0.3, 0.5], [THIRD, 0]], [1, -1, 1, -1], {}),
        ([[1, 1], [2, 3], [3, 5]], [1, -1, 1], {"scale": THIRD}),
        (
            [
                [0.1, 0.3],
                [0.2, 0.5],
                [0.3, 0.7],
                [0.4, 0.9],
                [0.5, 1.1],
                [0.6, 1.3],
                [0.9123, -0.5],
            ],
            [1, -1, 1, -1, 1, -1, 1],
            {"polynomial": 4},
        ),
        ([0.1, 0.2, 0.3], [-1, -1, 1], {"standardize": True, "x0": 0}),
    ],
)
def test_these_are_not_separable(points, labels, settings):
    summary = train(points, labels, **settings).summary()
    assert (summary["separable"], summary["outcome"], summary["updates"]) == (False, "limit", 1000)


def test_classes_whose_scaled_points_lie_on_one_line_are_not_separable():
    run = train([[1, 1], [2, 3], [3, 5], [9, 0]], [1, 2, 1, 3], multiclass="winner", scale=THIRD)
    assert run.margin.separable is False


def test_a_row_that_is_never_updated_on_changes_nothing():
    points, labels = [[0.7, 0.3], [-0.3, 0.6], [0.1, 0.6], [THIRD, -0.8]], [1, -1, 1, 1]
    for count in (3, 4):
        run = train(points[:count], labels[:count])
        assert (run.updates, run.weights.tolist()) == (8, [0, 2.2, -0.3])


def test_a_scaled_point_is_shown_as_on_paper_beside_a_long_one():
    assert next(iter(train([0.1, THIRD], [1, -1], scale=3, max_updates=1))).point.tolist() == [0.3]


@pytest.mark.parametrize(
    "points",
    [
        [[0.1, 0.1], [0.2, 0.3], [0.30000000000000004, 0.5]],
        [[k * 2**0.5 + 0.1, k * 3**0.5] for k in (1, 2, 4)],
    ],
)
@pytest.mark.parametrize("settings", [{}, {"standardize": True}, {"algorithm": "dual"}])
def test_points_that_only_rounding_separates(points, settings):
    run = train(points, [1, -1, 1], **settings)
    assert (run.updates, run.summary()["separable"], run.bound) == (1000, None, None)
    assert "Points 1, 2, 3 lie on one line, apart from rounding error" in verdict(run).detail
    assert run.summary()["margin_note"] in verdict(run).detail


def test_a_narrow_margin_of_typed_digits_is_a_margin():
    points = [[0.1, 0.1], [0.2, 0.3], [0.300000000001, 0.5], [2**0.5, 0]]
    assert train(points, [1, -1, 1, 1], max_updates=1).bound > 1e20


@pytest.mark.parametrize("eta", [0.1, 1e-30, 7])
@pytest.mark.parametrize("kernel", [{"kernel": "rbf", "gamma": 1}, {"kernel": "poly"}, {}])
def test_eta_changes_no_sign(kernel, eta):
    usual, other = (
        train([0, 1, 30], [1, -1, -1], algorithm="dual", eta=each, **kernel) for each in (1, eta)
    )
    assert (other.outcome, other.indices.tolist()) == ("converged", usual.indices.tolist())
    assert other.predict([0, 1, 30]).tolist() == [1, -1, -1]


@pytest.mark.parametrize("classes", [{}, {"multiclass": "winner"}])
def test_without_a_bias_a_random_start_has_no_w0(classes):
    start = {"init": "random", "max_updates": 0} | classes
    biased, plain = (train(*pencil.LI_HANG, x0=x0, **start).weights for x0 in (1, 0))
    assert (biased[..., 0].all(), plain[..., 0].any()) == (True, False)
    assert (plain[..., 1:] == biased[..., 1:]).all()
