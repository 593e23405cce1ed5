"""Random combinations of settings, for the tests that must hold under all of them."""

from hypothesis import strategies as st

from perceptron_core import Settings
from perceptron_core.learning.forms.table import ALGORITHMS

CHOICES = {
    "multiclass": ["winner", "rivals", "one-vs-rest"],
    "class_ties": ["last"],
    "kernel": ["poly", "rbf"],
    "coef0": [0],
    "order": ["first", "shuffled", "reshuffled", "random"],
    "ties": ["negative", "positive"],
    "update": ["error"],
    "margin": [0.2, 1, 3],
    "threshold": [1, -0.5],
    "eta": [0.1, 0.5, 2],
    "x0": [0, 0, -1, 2],
    "init": ["random", "ones"],
    "seed": [1, 2],
    "max_passes": [1, 3],
    "stop_after_correct": [2],
    "polynomial": [2],
    "show_bias": ["last", "apart"],
}


@st.composite
def any_settings(draw, algorithm=None):
    """A few settings away from the usual, as far as they go together."""
    names = draw(st.sets(st.sampled_from(list(CHOICES)), max_size=6))
    wanted = {name: draw(st.sampled_from(CHOICES[name])) for name in sorted(names)}
    algorithm = algorithm or draw(st.sampled_from(["primal", "primal", "dual", *ALGORITHMS]))
    limit = draw(st.sampled_from([0, 1, 12, 40, 40]))
    settings = Settings(algorithm=algorithm, max_updates=limit)
    for name in sorted(wanted, key=list(CHOICES).index):
        changed = settings.restoring({name: wanted[name]})[0]
        if changed.algorithm == algorithm:
            settings = changed
    return settings.unusual()


@st.composite
def small_points(draw, classes=(-1, 1)):
    """Points on a small grid, where ties, twins and the origin are common."""
    features = draw(st.integers(1, 2))
    point = st.lists(st.sampled_from([0, 1, -1, 2, -2, 0.5]), min_size=features, max_size=features)
    points = draw(st.lists(point, min_size=len(classes), max_size=5))
    more = [draw(st.sampled_from(classes)) for _ in points[len(classes) :]]
    return points, draw(st.permutations([*classes, *more]))


@st.composite
def any_problem(draw, algorithm=None):
    settings = draw(any_settings(algorithm))
    points, labels = draw(small_points((1, 2, 3) if "multiclass" in settings else (-1, 1)))
    return points, labels, settings
