"""The scikit-learn estimator."""

import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn import linear_model
from sklearn.datasets import load_iris, make_classification
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from pencil import LI_HANG
from perceptron_core import InputError, train
from perceptron_core.estimator import Perceptron
from perceptron_core.files.tables.options import READ_HELP
from perceptron_core.keywords import Keywords
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.forms.table import ALGORITHMS
from perceptron_core.learning.settings.declared import DEFAULTS
from perceptron_core.learning.settings.presets import CONVENTIONS

pytestmark = pytest.mark.filterwarnings("ignore:Training stopped at the limit")

IRIS = load_iris()
X, NAMES = IRIS.data, IRIS.target_names[IRIS.target]


@pytest.mark.parametrize(
    "settings",
    [{}, {"algorithm": "pocket", "max_passes": 20}, {"multiclass": "winner", "max_passes": 20}],
)
def test_it_passes_scikit_learns_own_checks(settings):
    results = check_estimator(Perceptron(**settings), on_skip=None)
    assert sum(each["status"] == "passed" for each in results) > 45


def test_each_class_against_the_rest_is_scikit_learns_perceptron():
    points = (X * 10).round()
    ours = Perceptron(max_passes=7).fit(points, NAMES)
    theirs = linear_model.Perceptron(max_iter=7, tol=None, shuffle=False).fit(points, NAMES)
    assert (ours.coef_.tolist(), ours.intercept_.tolist()) == (
        theirs.coef_.tolist(),
        theirs.intercept_.tolist(),
    )
    assert ours.predict(points).tolist() == theirs.predict(points).tolist()


@pytest.mark.parametrize(
    "settings",
    [
        {"algorithm": "averaged", "standardize": True},
        {"algorithm": "voted", "max_updates": 50},
        {"algorithm": "dual", "kernel": "rbf"},
        {"multiclass": "one-vs-rest", "scale": 2},
        {"preset": "raschka", "init": [0, 1, 0, 0, 0], "max_passes": 9},
    ],
)
def test_it_is_train_with_the_users_own_labels_and_survives_pickling(settings):
    points, labels = X[50:], NAMES[50:]
    settings = {"max_updates": 1000} | settings
    model = pickle.loads(pickle.dumps(Perceptron(**settings).fit(points, labels)))
    predicted = train(points, labels, **settings).predict(points)
    expected = (
        predicted
        if "multiclass" in settings
        else np.where(predicted > 0, "virginica", "versicolor")
    )
    assert model.predict(points).tolist() == expected.tolist()
    if hasattr(model, "coef_"):
        scores = points @ model.coef_[0] + model.intercept_
        assert model.decision_function(points) == pytest.approx(scores)


def test_pipelines_cross_validation_and_search():
    pipeline = make_pipeline(StandardScaler(), Perceptron(algorithm="pocket", order="shuffled"))
    assert cross_val_score(pipeline, X, NAMES).mean() > 0.8
    xor = np.tile([[-1, -1], [1, 1], [-1, 1], [1, -1]], (4, 1)), list("aabb") * 4
    search = GridSearchCV(Perceptron(algorithm="dual"), {"kernel": ["linear", "poly"]}, cv=2)
    assert (search.fit(*xor).best_params_, search.best_score_) == ({"kernel": "poly"}, 1)


def test_a_setting_overrides_a_preset_even_at_its_default():
    assert Perceptron(preset="origin").fit(*LI_HANG).score(*LI_HANG) < 1
    assert Perceptron(preset="origin", x0=1).fit(*LI_HANG).intercept_.tolist() == [-3]


def test_weights_that_blow_up_give_a_warning():
    with pytest.warns(ConvergenceWarning, match="diverged"):
        Perceptron(algorithm="adaline", eta=1).fit(X, NAMES == "setosa")


def test_bad_settings_are_named():
    with pytest.raises(TypeError, match="no setting 'rate'"):
        Perceptron(rate=1)
    with pytest.raises(InputError, match="kernel needs the dual"):
        Perceptron(kernel="rbf").fit(*LI_HANG)


def test_the_core_works_without_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; import perceptron_core; print('yes')"
    command = [sys.executable, "-c", f"{code}; import perceptron_core.estimator"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, "needs scikit-learn" in done.stderr) == ("yes\n", True)


@pytest.mark.parametrize(
    ("theirs", "ours"),
    [
        ("max_iter", "max_passes"),
        ("eta0", "eta"),
        ("random_state", "seed"),
        ("shuffle", "order"),
        ("fit_intercept", "x0"),
    ],
)
def test_scikit_learns_names_are_answered_with_ours(theirs, ours):
    with pytest.raises(TypeError, match=f"Use {ours}"):
        Perceptron(**{theirs: 1})
    with pytest.raises(ValueError, match=f"Use {ours}"):
        Perceptron().set_params(**{theirs: 1})
    with pytest.raises(InputError, match=f"Use {ours}"):
        train(*LI_HANG, **{theirs: 1})


def test_the_keywords_that_are_written_out_are_the_settings():
    beside = dict.fromkeys(["preset", "rule"])
    # scikit-learn has its own ways to hold out points.
    settings = {name: value for name, value in DEFAULTS.items() if name != "test_share"}
    assert Perceptron().get_params() == settings | dict.fromkeys(CONVENTIONS) | beside
    assert Keywords.__optional_keys__ == {*DEFAULTS, *beside, "test", *READ_HELP}
    given = {name: object() for name in settings | beside}
    assert Perceptron(**given).get_params(deep=False) == given


def test_by_default_it_makes_many_passes_says_so_and_finds_no_margin(monkeypatch):
    monkeypatch.setattr("perceptron_core.learning.engine.problem.margin_of", None)
    points, y = make_classification(20_000, random_state=0)
    with pytest.warns(ConvergenceWarning, match="in pass 100"):
        ours = Perceptron().fit(points, y)
    theirs = linear_model.Perceptron(max_iter=100, tol=None, shuffle=False).fit(points, y)
    assert ours.coef_ == pytest.approx(theirs.coef_)


@pytest.mark.parametrize("limit", [{"max_updates": 3}, {"max_passes": 1}])
def test_any_limit_gives_a_warning(limit):
    with pytest.warns(ConvergenceWarning, match="limit"):
        Perceptron(**limit).fit(*LI_HANG)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("algorithm", ["primal", "averaged"])
def test_a_run_that_converges_is_that_of_train(algorithm):
    model = Perceptron(algorithm=algorithm).fit(*LI_HANG)
    run = train(*LI_HANG, algorithm=algorithm)
    assert [*model.intercept_, *model.coef_[0]] == run.weights.tolist()
    assert model.n_iter_ == run.passes == 6


def jittery(w, x, y, t):
    return w + y * x * np.random.default_rng().random() if y * (w @ x) <= 0 else w


@pytest.mark.parametrize("passes", [1, 30])
@pytest.mark.parametrize(
    "settings",
    [{"algorithm": name} for name in ALGORITHMS]
    + [{"multiclass": name} for name in ("winner", "rivals", "one-vs-rest")]
    + [{"algorithm": "dual", "kernel": "rbf"}, {"polynomial": 2, "standardize": True}]
    + [pytest.param({"rule": jittery}, id="a rule that draws random numbers")],
    ids=str,
)
def test_loading_a_pickle_trains_nothing(settings, passes, monkeypatch):
    compiler.load()
    rows = slice(None, None, 10 if passes == 1 else 1)
    model = Perceptron(max_passes=passes, **settings).fit(X[rows], NAMES[rows])
    scores = model.decision_function(X)
    summaries = [run.summary() for run in model.runs_]
    content = pickle.dumps((model, model.runs_))
    monkeypatch.setattr("perceptron_core.learning.engine.trace.Trace.__init__", None)
    loaded, runs = pickle.loads(content)
    assert loaded.decision_function(X).tolist() == scores.tolist()
    assert [run.summary() for run in runs] == summaries
    assert repr(list(runs[1 % len(summaries)])) == repr(list(model.runs_[1 % len(summaries)]))


@pytest.mark.parametrize(
    "settings",
    [
        *({"algorithm": name} for name in ALGORITHMS if name != "voted"),
        {"standardize": True, "polynomial": 2},
        {"algorithm": "dual", "kernel": "poly", "standardize": True, "max_updates": 3},
        {"algorithm": "dual", "kernel": "rbf", "max_updates": 0},
        {"algorithm": "voted", "max_updates": 9},
        {"multiclass": "winner", "class_ties": "last"},
        {"multiclass": "one-vs-rest"},
        {"multiclass": "winner", "algorithm": "mira"},
    ],
    ids=str,
)
def test_a_pickle_predicts_alike_without_the_training_points(settings):
    points = np.random.default_rng(0).uniform(0, 1, (3_000, 4)).round(6)
    labels = np.digitize(points[:, 0], [0.3, 0.6] if "multiclass" in settings else [0.5])
    model = Perceptron(max_passes=1, **settings).fit(points, labels)
    content = pickle.dumps(model)
    loaded = pickle.loads(pickle.dumps(pickle.loads(content)))
    assert len(content) < 8_000 < points.nbytes / 10
    assert sum(row.tobytes() in content for row in points) <= (3 if "kernel" in settings else 0)
    assert loaded.predict(points).tolist() == model.predict(points).tolist()
    assert loaded.decision_function(points) == pytest.approx(model.decision_function(points))
    assert hasattr(model, "runs_") and not hasattr(loaded, "runs_")
    if hasattr(model, "partial_fit"):
        more = [each.partial_fit(points[:50], labels[:50]) for each in (model, loaded)]
        assert more[0].coef_.tolist() == more[1].coef_.tolist()


@pytest.mark.parametrize("size", [1, 7, 150])
def test_partial_fit_is_scikit_learns(size):
    order = np.random.default_rng(0).permutation(150)
    points, names = (X * 10).round()[order], NAMES[order]
    ours, theirs = Perceptron(), linear_model.Perceptron(shuffle=False)
    for model in (ours, theirs):
        for start in range(0, 150, size):
            part = slice(start, start + size)
            model.partial_fit(points[part], names[part], classes=IRIS.target_names)
    assert ours.coef_.tolist() == theirs.coef_.tolist()
    assert ours.intercept_.tolist() == theirs.intercept_.tolist()


@pytest.mark.parametrize(
    "settings",
    [
        {"multiclass": "winner", "eta": 0.1},
        {"multiclass": "one-vs-rest", "x0": 0},
        {"algorithm": "mira"},
        {"algorithm": "adaline", "eta": 0.001},
        {"algorithm": "winnow"},
        {"polynomial": 2, "scale": 0.5, "init": "random"},
    ],
    ids=str,
)
def test_a_stream_in_parts_gives_one_pass_over_the_whole(settings):
    whole = Perceptron(max_passes=1, **settings).fit(X, NAMES)
    parts = Perceptron(**settings)
    for part in np.split(np.arange(150), 15):
        parts.partial_fit(X[part], NAMES[part], IRIS.target_names)
    assert parts.decision_function(X) == pytest.approx(whole.decision_function(X))


def test_partial_fit_refuses_what_it_cannot_do():
    for settings in ({"algorithm": "pocket"}, {"algorithm": "dual"}, {"standardize": True}):
        assert not hasattr(Perceptron(**settings), "partial_fit")
    with pytest.raises(InputError, match="needs all the classes"):
        Perceptron().partial_fit(*LI_HANG)
    with pytest.raises(InputError, match="label -1 is not one"):
        Perceptron().partial_fit(*LI_HANG, classes=[0, 1])


def test_sparse_points_are_the_same_points():
    points = sparse.csr_array(np.array(LI_HANG[0]))
    run = train(points, LI_HANG[1], test=(points, LI_HANG[1]))
    assert (run.weights.tolist(), run.e_test) == ([-3, 1, 1], 0)
    assert run.predict(points).tolist() == list(LI_HANG[1])
    assert Perceptron().fit(points.tocoo(), LI_HANG[1]).score(points, LI_HANG[1]) == 1
    with pytest.raises(InputError, match="limit"):
        train(sparse.csr_array((90_000, 90_000)), np.ones(90_000))


def test_a_data_frame_may_hold_its_labels():
    frame = pd.DataFrame({"a": [3, 4, 1], "c": ["yes", "yes", "no"], "b": [3.0, 3.0, 1.0]})
    run = train(frame, label="c", test=frame[["b", "c", "a"]])
    assert (run.weights.tolist(), run.e_test) == ([-3, 1, 1], 0)
    assert run.predict(frame).tolist() == [1, 1, -1]
    assert train([[3, 3, 1], [4, 3, 1], [1, 1, -1]], label=3).updates == 7
    with pytest.raises(InputError, match="name their column as label"):
        train(frame)
