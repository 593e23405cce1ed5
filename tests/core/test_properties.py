"""Every form against independent answers, on many inputs."""

import itertools
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import Perceptron
from sklearn.svm import SVC

import pencil
from pencil import floats, typed_points
from perceptron_core import train
from perceptron_core.explain.live_proof import checks
from perceptron_core.runs.series import proof_curves
from perceptron_core.runs.snapshot import Snapshot

pytestmark = pytest.mark.usefixtures("plain_loop")
LIMIT = 60
ETAS = st.sampled_from([1, 0.1, 0.3, 2.5, 0.0007])
BIASES = st.sampled_from([1, 0, 0.1, -2, 0.0003])
TIES = st.sampled_from(["mistake", "negative", "positive"])
COMMON = st.fixed_dictionaries({"eta": ETAS, "x0": BIASES, "ties": TIES})
WEIGHT = st.sampled_from([0, 0.1, -0.3, 0.9, 2, -0.0021])


def start_for(points):
    return st.none() | st.lists(WEIGHT, min_size=len(points[0]) + 1, max_size=len(points[0]) + 1)


@given(typed_points(), COMMON, st.sampled_from(["cyclic", "first"]), st.data())
def test_primal_equals_rational_arithmetic(data, settings, order, more):
    init = more.draw(start_for(data[0]))
    settings |= {"order": order, "start_row": more.draw(st.integers(1, len(data[0])))}
    rows, weights, _ = pencil.pla(*data, LIMIT, init=init, **settings)
    run = train(*data, max_updates=LIMIT, init=init or "zero", **settings)
    assert run.indices.tolist() == rows
    for step, after in zip(run, weights[1:], strict=True):
        assert step.weights_after.tolist() == floats(after)
    assert run.errors == pencil.errors(weights[-1], *data, settings["x0"], settings["ties"])


@given(typed_points(), COMMON, st.sampled_from(["cyclic", "first", "shuffled", "random"]))
def test_the_dual_makes_the_primals_updates(data, settings, order):
    primal, other = (
        train(*data, max_updates=LIMIT, algorithm=form, order=order, **settings)
        for form in ("primal", "dual")
    )
    assert other.indices.tolist() == primal.indices.tolist()
    assert other.weights.tolist() == primal.weights.tolist()


@given(typed_points(sizes=(3, 12)), COMMON)
def test_the_poly_kernel_equals_rational_arithmetic(data, settings):
    points, labels = data
    rows, x0 = pencil.augmented(points, 1), pencil.exact(settings["x0"])
    run = train(*data, max_updates=30, algorithm="dual", kernel="poly", degree=3, **settings)
    updated, right = [], 0
    for i in itertools.cycle(range(len(rows))):
        if right == len(rows) or len(updated) == 30:
            break
        score = sum(labels[j] * (pencil.dot(rows[j], rows[i]) ** 3 + x0**2) for j in updated)
        right += 1
        if pencil.is_mistake(score, labels[i], settings["ties"]):
            updated, right = [*updated, i], 0
    assert run.indices.tolist() == updated


@given(typed_points(), COMMON, st.data())
def test_batch_equals_rational_arithmetic(data, settings, more):
    init = more.draw(start_for(data[0]))
    rows = list(zip(pencil.augmented(data[0], settings["x0"]), data[1], strict=True))
    w = [pencil.exact(v) for v in init or [0] * len(rows[0][0])]
    run = train(*data, algorithm="batch", max_updates=20, init=init or "zero", **settings)
    for step in run:
        wrong = [
            (x, y) for x, y in rows if pencil.is_mistake(pencil.dot(w, x), y, settings["ties"])
        ]
        assert len(wrong) == step.size
        eta = pencil.exact(settings["eta"])
        w = [v + eta * sum(y * x[j] for x, y in wrong) for j, v in enumerate(w)]
        assert step.weights_after.tolist() == floats(w)


@given(typed_points(sizes=(3, 400)), COMMON)
def test_pocket_and_average_equal_rational_arithmetic(data, settings):
    _, weights, visited = pencil.pla(*data, LIMIT, **settings)
    best = min(weights, key=lambda w: pencil.errors(w, *data, settings["x0"], settings["ties"]))
    assert train(
        *data, algorithm="pocket", max_updates=LIMIT, **settings
    ).weights.tolist() == floats(best)
    mean = [sum(column) / len(visited) for column in zip(*visited, strict=True)]
    averaged = train(*data, algorithm="averaged", max_updates=LIMIT, **settings)
    assert averaged.weights.tolist() == floats(mean)


ALGORITHMS = st.sampled_from(
    [{"algorithm": name} for name in ("primal", "batch", "pocket", "averaged", "dual")]
    + [{"algorithm": "dual", "kernel": kernel} for kernel in ("poly", "rbf")]
    + [{"order": "random"}, {"order": "shuffled"}]
)


@given(typed_points(separable=True, sizes=(3, 12, 400)), ALGORITHMS, ETAS, TIES, st.data())
def test_every_algorithm_stays_inside_its_envelopes_and_bound(data, form, eta, ties, more):
    init = None if form.get("algorithm") == "dual" else more.draw(start_for(data[0]))
    run = train(*data, eta=eta, ties=ties, init=init or "zero", max_updates=500, **form)
    assert run.margin.separable
    if run.margin.rho is None:
        assert not run.linear
        return
    curves, slack = proof_curves(run.trace), 1 if run.linear else 1 + 1e-7
    assert (curves["wf_dot_w"] >= curves["wf_dot_w_min"] - (slack - 1) * curves["norm_w_max"]).all()
    assert (curves["norm_w"] <= curves["norm_w_max"] * slack).all()
    assert not (curves["cosine"] * slack < curves["cosine_min"]).any()
    assert run.updates <= run.bound
    if run.linear:
        norms = [np.linalg.norm(step.weights_after) for step in run]
        assert curves["norm_w"][1:] == pytest.approx(norms)
    assert all(c.slack is None or c.slack > -1e-6 for c in checks(Snapshot(run, run.updates)))


@given(typed_points(sizes=(3, 12, 400)), st.sampled_from([1, 0]))
def test_the_verdict_matches_linear_programming_and_has_a_witness(data, x0):
    z = np.column_stack([np.full(len(data[0]), x0), data[0]]) * np.array(data[1])[:, None]
    z_round = z / np.maximum(abs(z).max(axis=0), 1e-9)
    feasible = linprog(
        np.zeros(z.shape[1]), -z_round, -np.ones(len(z)), bounds=(None, None)
    ).success
    margin = train(*data, x0=x0, max_updates=0).margin
    assert margin.separable == feasible
    if feasible:
        assert np.linalg.norm(margin.w_f) == pytest.approx(1)
        assert (z @ margin.w_f).min() == pytest.approx(margin.rho)
    else:
        assert len(margin.witness) <= z.shape[1] + 1
        assert margin.witness_shares @ z_round[margin.witness] == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("count", "features"), [(300, 2), (200, 12), (15, 150)])
def test_the_margin_matches_scikit_learn(count, features):
    rng = np.random.default_rng(count)
    points = rng.normal(size=(count, features))
    labels = np.sign(points @ rng.normal(size=features) + 0.3)
    z = np.column_stack([np.ones(count), points]) * labels[:, None]
    # Mirrored points force the SVM's free bias to 0.
    svm = SVC(kernel="linear", C=1e8, tol=1e-6).fit(np.vstack([z, -z]), [1] * count + [-1] * count)
    rho = train(points, labels, max_updates=0).margin.rho
    assert rho == pytest.approx(1 / np.linalg.norm(svm.coef_), rel=1e-3)


def test_the_rbf_margin_matches_scikit_learn():
    from sklearn.metrics.pairwise import rbf_kernel

    points = np.random.default_rng(2).normal(size=(40, 2))
    labels = np.where(np.hypot(*points.T) < 1, 1, -1)
    gram = (rbf_kernel(points, gamma=0.7) + 1) * np.outer(labels, labels)
    mirrored = np.block([[gram, -gram], [-gram, gram]])
    svm = SVC(kernel="precomputed", C=1e8, tol=1e-7).fit(mirrored, [1] * 40 + [-1] * 40)
    run = train(points, labels, algorithm="dual", kernel="rbf", gamma=0.7)
    assert run.margin.rho == pytest.approx(abs(svm.dual_coef_).sum() ** -0.5, rel=1e-3)
    assert run.predict(points).tolist() == labels.tolist()


@pytest.fixture
def noisy():
    rng = np.random.default_rng(5)
    points = rng.normal(size=(150, 20))
    return points, np.sign(points[:, 0] + rng.normal(size=150))


def test_untyped_numbers_match_scikit_learn(noisy):
    theirs = Perceptron(tol=None, shuffle=False, max_iter=40).fit(*noisy)
    ours = train(*noisy, max_passes=40)
    assert ours.weights == pytest.approx([*theirs.intercept_, *theirs.coef_[0]])
    assert train(*noisy, max_passes=40, eta=0.3).indices.tolist() == ours.indices.tolist()


def test_the_random_order_is_uniform_among_the_mistakes():
    points, labels = [[1], [2], [3], [4], [5]], [-1, 1, -1, 1, -1]
    runs = (
        train(points, labels, init=(1, 0), order="random", seed=s, max_updates=1)
        for s in range(600)
    )
    picks = Counter(int(run.indices[0]) for run in runs)
    assert set(picks) == {0, 2, 4}
    assert all(160 < count < 240 for count in picks.values())
