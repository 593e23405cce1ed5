"""Each shortcut that saves time gives the result of the plain way."""

import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.datasets import make_classification

import perceptron_core
from perceptron_core import Settings, train, train_many
from perceptron_core.base.job import UNWATCHED
from perceptron_core.data.dataset import Dataset
from perceptron_core.estimator import Perceptron
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.engine.fast.search import find_updates
from perceptron_core.learning.engine.learn import follow_rule
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
POINTS = np.random.default_rng(0).integers(-9, 10, (30, 2)) / 10
LABELS = np.where(POINTS @ [1, 0.7] > 0.15, 1, -1)


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"eta": 0.3, "x0": -2},
        {"x0": 0, "max_updates": 40},
        {"max_updates": 12},
        {"max_passes": 4},
        {"margin": 0.2, "init": (0.5, -1, 2)},
        {"algorithm": "dual", "ties": "negative"},
        {"threshold": 0.3},
    ],
)
def test_trials_in_one_call_are_the_single_runs(settings):
    trials = train_many(POINTS, LABELS, runs=100, order="shuffled", **settings)
    columns = trials.columns
    for index in range(0, 100, 4):
        run = Run(follow_rule(trials.lab_of(index).problem(), UNWATCHED))
        ours = [columns[name][index] for name in ("updates", "w0", "e_in")]
        assert ours == [run.updates, run.bias_weight, run.errors / len(POINTS)]
        assert np.nan_to_num(columns["bound"][index]) == (run.bound or 0)


@pytest.mark.parametrize("margin", [1, 0.3, 0.02])
@pytest.mark.parametrize("unit", [1, 10, 3.0**0.5])
def test_rivals_with_a_margin_are_compiled_faithfully(margin, unit):
    places = (POINTS @ [[1, 0, -1], [0, 1, -1]]).argmax(axis=1)
    run = train(POINTS * unit, places, multiclass="rivals", margin=margin, max_updates=150)
    plain, fast = (make(run.problem, UNWATCHED) for make in (follow_rule, find_updates))
    assert (fast.rows.tolist(), fast.outcome) == (plain.rows.tolist(), plain.outcome)
    assert fast.state(fast.updates) == plain.state(plain.updates)


@pytest.mark.parametrize("settings", [{}, {"threshold": 0.3, "eta": 0.1}, {"polynomial": 2}])
def test_predictions_from_rough_weights_are_those_of_the_exact_ones(settings):
    data = Dataset(POINTS * 3.0**0.5, LABELS.astype(np.int8))
    problem = Lab(data, Settings(**settings)).problem()
    fast, plain = (Run(make(problem, UNWATCHED)) for make in (find_updates, follow_rule))
    new = np.random.default_rng(1).normal(size=(500, 2))
    assert fast.predict(new).tolist() == plain.predict(new).tolist()
    assert "result" not in vars(fast)


def test_a_point_on_the_boundary_is_not_decided_by_rounding():
    data = Dataset(np.array([[0.1, 0.3], [2**0.5, 0]]), np.ones(2, np.int8))
    for ties, expected in (("positive", 1), ("negative", -1)):
        settings = Settings(x0=0, init=(0, 0.1, 0.3), ties=ties)
        run = Run(find_updates(Lab(data, settings).problem(), UNWATCHED))
        assert run.predict([[2.1, -0.7], [-0.9, 0.3]]).tolist() == [expected] * 2


def test_the_estimator_predicts_several_classes_as_scikit_learn_does():
    compiler.load()
    X, y = make_classification(3_000, n_informative=6, n_classes=4, random_state=0)
    theirs = linear_model.Perceptron(tol=None, shuffle=False, max_iter=5).fit(X, y)
    assert Perceptron(max_passes=5).fit(X, y).predict(X).tolist() == theirs.predict(X).tolist()


@pytest.mark.parametrize(("order", "kinds"), [("reshuffled", 3), ("shuffled", 1)])
def test_partial_fit_reshuffles_on_each_call(order, kinds):
    model, orders = Perceptron(order=order), set()
    for _call in range(3):
        (run,) = model.partial_fit(POINTS, LABELS, classes=[-1, 1]).runs_
        orders.add(tuple(visit.row for visit in run.visits()))
    assert len(orders) == kinds


@pytest.mark.parametrize("late", ["1.5", "1e-3", "99999999999999999999999"])
def test_a_late_decimal_among_whole_numbers_is_read_in_full(tmp_path, late):
    (path := tmp_path / "a.csv").write_text("1,2,1\n3,4,-1\n" * 5_000 + f"{late},2,1\n")
    assert train(path, max_updates=1).data.points[-1, 0] == float(late)


@pytest.mark.slow
def test_a_changed_helper_is_compiled_again(tmp_path):
    """numba itself looks only at the file of the loop."""
    copy = tmp_path / "perceptron_core"
    shutil.copytree(Path(perceptron_core.__file__).parent, copy, ignore=lambda *_: ["__pycache__"])
    program = (
        "from perceptron_core.learning.engine.fast import compiler as c;"
        "print(sum(c.load(c.SCAN_CLASSES).stats.cache_hits.values()))"
    )

    def hits():
        done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
        return int(done.stdout)

    assert [hits(), hits()] == [0, 1]
    with (copy / "learning" / "engine" / "fast" / "position.py").open("a") as helper:
        helper.write("# a new version\n")
    assert hits() == 0
