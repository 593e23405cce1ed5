"""The compiled loop makes the plain rule's run, on any numbers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pencil import any_points
from perceptron_core import Settings, train
from perceptron_core.base.job import UNWATCHED
from perceptron_core.data.dataset import Classes, Dataset
from perceptron_core.learning.engine.fast import compiler, perceptron
from perceptron_core.learning.engine.fast.search import find_updates
from perceptron_core.learning.engine.learn import follow_rule
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.snapshot import Snapshot


def both(points, labels, **settings):
    data = Dataset(np.array(points, float), np.array(labels, np.int8))
    problem = Lab(data, Settings(**settings)).problem()
    return follow_rule(problem, UNWATCHED), find_updates(problem, UNWATCHED)


def assert_same(plain, fast, every=1):
    assert fast.rows.tolist() == plain.rows.tolist()
    assert (fast.outcome, fast.visit_count) == (plain.outcome, plain.visit_count)
    assert fast.visits_before_updates.tolist() == plain.visits_before_updates.tolist()
    assert fast.final_bias_weight == plain.final_bias_weight
    steps = np.arange(0, plain.updates + 1, every)
    assert list(fast.states(steps)) == list(plain.states(steps))
    scores = (np.sign(each.space.signed_scores(each.states(steps))) for each in (plain, fast))
    assert np.array_equal(*scores)


ALGORITHMS = st.sampled_from(
    [
        {},
        {"init": "random"},
        {"init": "least-squares"},
        {"margin": 0.3},
        {"margin": 2, "algorithm": "dual"},
        {"algorithm": "dual"},
    ]
    + [{"algorithm": "dual", "kernel": kernel} for kernel in ("poly", "rbf")]
)
ORDERS = st.sampled_from(
    [{"order": order} for order in ("cyclic", "first", "shuffled", "reshuffled", "random")]
    + [{"order": order, "first_rows": (1, 1)} for order in ("first", "reshuffled")]
    + [{"stop_after_correct": 3}, {"max_passes": 3}, {"order": "random", "max_passes": 2}]
)
CONVENTIONS = st.fixed_dictionaries(
    {
        "eta": st.sampled_from([1, 0.3, 1 / 3]),
        "x0": st.sampled_from([1, 0, -0.1]),
        "ties": st.sampled_from(["mistake", "negative", "positive"]),
        "standardize": st.booleans(),
        "seed": st.integers(0, 5),
    }
)


@given(any_points(), ALGORITHMS, ORDERS, CONVENTIONS)
def test_small_runs(data, form, order, conventions):
    assert_same(*both(*data, max_updates=40, **form, **order, **conventions))


@pytest.fixture
def noisy():
    rng = np.random.default_rng(5)
    points = rng.normal(size=(150, 20))
    return points, np.sign(points[:, 0] + rng.normal(size=150) / 4)


@pytest.mark.parametrize("decimals", [1, 17])
@pytest.mark.parametrize("order", ["cyclic", "first", "random"])
def test_long_runs_with_running_scores_and_checkpoints(noisy, decimals, order):
    plain, fast = both(noisy[0].round(decimals), noisy[1], order=order, max_updates=1500)
    assert fast.updates > 2 * fast.stride
    assert_same(plain, fast, every=97)


def test_small_memory_budgets_change_nothing(noisy, monkeypatch):
    monkeypatch.setattr(perceptron, "KEPT_GRAM_CELLS", 500)
    monkeypatch.setattr("perceptron_core.learning.engine.recorded._KEPT_CELLS", 500)
    plain, fast = both(
        noisy[0][:40, :2], noisy[1][:40], algorithm="dual", kernel="poly", degree=1, max_updates=200
    )
    assert plain.stride > 1
    assert_same(plain, fast, every=7)


def test_alpha_is_right_in_whatever_order_it_is_asked_for(noisy):
    compiler.load()
    run = train(*noisy, algorithm="dual", max_updates=1000)
    for t in (900, 901, 600, 2, 0, 1000):
        counts = np.bincount(run.indices[:t], minlength=150)
        assert Snapshot(run, t).alpha_of(np.arange(150)).tolist() == counts.tolist()


@pytest.mark.parametrize("algorithm", ["pocket", "averaged"])
@pytest.mark.parametrize("decimals", [0, 17])
def test_kept_weights(noisy, algorithm, decimals, request):
    compiler.load()
    given = (noisy[0][:, :3].round(decimals), noisy[1])
    fast = train(*given, algorithm=algorithm, max_updates=2500)
    request.getfixturevalue("plain_loop")
    plain = train(*given, algorithm=algorithm, max_updates=2500)
    assert type(fast.trace) is not type(plain.trace)
    assert fast.result.vector == plain.result.vector
    if algorithm == "pocket":
        errors = (plain.space.mistakes(step.after).sum() for step in plain)
        assert plain.errors == min(errors)


LINEAR_FORMS = st.sampled_from(
    [
        {"threshold": 0.7},
        {"threshold": -2, "margin": 0.3},
        {"algorithm": "dual", "kernel": "rbf", "margin": 0.5},
        {"algorithm": "dual", "kernel": "poly", "margin": 2},
        {"algorithm": "mira"},
        {"algorithm": "mira", "margin": 1},
        {"algorithm": "adaline"},
        {"algorithm": "winnow", "eta": 1.5},
    ]
)


def allowed(*wishes):
    """Return the settings, without those that the form has no use for."""
    together = {name: value for each in wishes for name, value in each.items()}
    settings, _refused = Settings().restoring(together)
    return settings.unusual()


@given(any_points(), LINEAR_FORMS, ORDERS, CONVENTIONS)
def test_small_runs_of_other_algorithms(data, form, order, conventions):
    points, labels = data
    if form.get("algorithm") == "winnow":
        points = np.array(points) > 0
        conventions = conventions | {"standardize": False, "x0": 0}
    assert_same(*both(points, labels, max_updates=40, **allowed(conventions, order, form)))


@given(any_points(), CONVENTIONS, st.sampled_from(["zero", "random"]))
def test_small_runs_of_batch_descent(data, conventions, init):
    plain, fast = both(*data, algorithm="batch", init=init, max_updates=40, **conventions)
    assert_same(plain, fast)
    steps = np.arange(plain.updates + 1)
    assert np.array_equal(fast.points_added(steps), plain.points_added(steps))


@given(
    any_points(),
    st.sampled_from(["winner", "rivals"]),
    st.sampled_from(["first", "last"]),
    ORDERS,
    CONVENTIONS,
)
def test_small_runs_of_several_classes(data, rule, class_ties, order, conventions):
    points = np.array(data[0] * 2, float)
    labels = (1 + np.arange(len(points)) % 3).astype(np.int8)
    three = Dataset(points, labels, classes=Classes(names=("a", "b", "c")))
    wishes = {"multiclass": rule, "class_ties": class_ties, "max_updates": 40}
    problem = Lab(three, Settings(**allowed(conventions, order, wishes))).problem()
    plain, fast = follow_rule(problem, UNWATCHED), find_updates(problem, UNWATCHED)
    assert fast.rows.tolist() == plain.rows.tolist()
    assert (fast.outcome, fast.visit_count) == (plain.outcome, plain.visit_count)
    steps = np.arange(plain.updates + 1)
    assert list(fast.states(steps)) == list(plain.states(steps))
    assert fast.state(plain.updates // 2) == plain.state(plain.updates // 2)


@pytest.mark.parametrize("decimals", [1, 17])
@pytest.mark.parametrize(
    "form",
    [
        {"algorithm": "adaline"},
        {"algorithm": "mira"},
        {"algorithm": "mira", "margin": 2, "eta": 0.1},
        {"algorithm": "winnow"},
        {"algorithm": "winnow", "eta": 1.1},
        {"algorithm": "batch"},
        {"threshold": 0.5},
    ],
    ids=str,
)
def test_long_runs_of_other_algorithms_agree_to_the_last_bit(noisy, decimals, form):
    points, labels = noisy
    labels = labels * np.where(np.arange(len(labels)) % 7, 1, -1)
    points = points > 0 if form.get("algorithm") == "winnow" else points[:, :6].round(decimals)
    plain, fast = both(points, labels, max_updates=700, **form)
    assert plain.updates == 700
    assert_same(plain, fast, every=31)


@pytest.mark.parametrize("huge", [4.6e18, 1e15 + 1, 1e30 / 3])
@pytest.mark.parametrize("eta", [1, 0.3])
@pytest.mark.parametrize(
    ("others", "labels"),
    [([[1, 2], [2, 1], [0, 0]], [-1, 1, -1, 1]), ([[1, 0], [0, 1], [-1, -1]], [1, -1, 1, -1])],
)
def test_one_huge_point_leaves_the_other_visits_to_the_compiled_loop(
    huge, eta, others, labels, monkeypatch
):
    doubts = []
    take = perceptron.LinearScanner.take
    monkeypatch.setattr(
        perceptron.LinearScanner, "take", lambda *given: doubts.append(take(*given))
    )
    plain, fast = both([[huge, 1], *others], labels, eta=eta, max_updates=2000)
    assert_same(plain, fast, every=199)
    assert (plain.updates, len(doubts) < 20) == (2000, True)


@given(any_points(), CONVENTIONS, st.sampled_from([{}, {"threshold": 0.5}, {"margin": 1}]))
def test_runs_that_keep_each_weights_own_error(data, conventions, form):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(perceptron, "_FEW_DOUBTS", -1)
        assert_same(*both(*data, max_updates=80, init="random", **form, **conventions))
        assert_same(*both(*data, max_updates=80, **form, **conventions))


def test_a_far_point_whose_score_stays_near_0_is_seldom_scored_by_hand(monkeypatch):
    doubts = []
    take = perceptron.KernelScanner.take
    monkeypatch.setattr(
        perceptron.KernelScanner, "take", lambda *given: doubts.append(take(*given))
    )
    # The twins cancel in each pass, and leave the far point a score of about 10⁻⁸.
    given = [[0], [0.5], [4.3], [1], [1]], [1, -1, -1, 1, -1]
    settings = {"algorithm": "dual", "kernel": "rbf", "gamma": 1.25}
    assert_same(*both(*given, max_updates=1500, **settings), every=299)
    doubts.clear()
    problem = Lab(Dataset(*map(np.array, given)), Settings(max_updates=10**6, **settings)).problem()
    assert find_updates(problem, UNWATCHED).updates == 10**6
    assert len(doubts) < 500


@pytest.mark.parametrize("eta", [1, 1e-40])
def test_a_denominator_may_be_larger_than_any_float(eta):
    points = [[1e-300, 1], [1, 1e-300], [1, 1], [1e-300, 1e-300]]
    assert_same(*both(points, [1, 1, -1, -1], eta=eta, max_updates=200))
