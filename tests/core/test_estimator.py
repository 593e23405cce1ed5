"""The scikit-learn estimator."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from pencil import LI_HANG
from perceptron_core import InputError, train
from perceptron_core.estimator import Perceptron

IRIS = load_iris()
X, NAMES = IRIS.data, IRIS.target_names[IRIS.target]


@pytest.mark.parametrize("settings", [{}, {"algorithm": "pocket"}, {"multiclass": "winner"}])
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
    with pytest.warns(ConvergenceWarning, match="blew up"):
        Perceptron(algorithm="adaline", eta=1).fit(X, NAMES == "setosa")


def test_bad_settings_are_named():
    with pytest.raises(TypeError, match="eta0"):
        Perceptron(eta0=1)
    with pytest.raises(InputError, match="kernel needs the dual"):
        Perceptron(kernel="rbf").fit(*LI_HANG)


def test_the_core_works_without_scikit_learn():
    code = "import sys; sys.modules['sklearn'] = None; import perceptron_core; print('yes')"
    command = [sys.executable, "-c", f"{code}; import perceptron_core.estimator"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.stdout, "needs scikit-learn" in done.stderr) == ("yes\n", True)
