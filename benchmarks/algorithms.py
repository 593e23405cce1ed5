"""Every form, the exports and the estimator, each beside the loop or library that does the same."""

import compileall
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import perceptron_core
import perceptron_lab
import student
from measure import Benchmarks, at_most, faster, require_same, separable, side_by_side
from perceptron_core import Settings, train, train_many
from perceptron_core.data.generators import Recipe
from perceptron_core.exact import seeded
from perceptron_core.exact.arrays import Floats
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.trials import run_trials
from perceptron_core.runs.visit_table import visits_csv

Work = Callable[[], Any]


def noisy(count: int, features: int) -> tuple[Floats, Floats]:
    """Return points with unrounded coordinates, a tenth of them with the wrong label."""
    data = separable(count, features)
    is_flipped = np.random.default_rng(1).random(count) < 0.1
    return data.points, np.where(is_flipped, -1.0, 1.0) * data.labels


def _beside(work: str, ours: Work, theirs: Work, least: float, peer: str = "a numpy loop") -> str:
    """Each of the two returns its result, and they must agree."""
    compiler.load_all()
    require_same("the result", ours(), theirs())
    times = side_by_side(ours, theirs)
    return faster(work, times[0], peer, times[1], least)


def _last_row(path: Path) -> list[float]:
    return [float(cell or "nan") for cell in path.read_text().splitlines()[-1].split(",")]


def exports() -> Iterator[str]:
    points, y = noisy(100, 2)
    x = student.augmented(points)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "a.csv"
        works: dict[str, Work] = {
            "our trace": lambda: train(points, y, max_updates=100_000).write_csv(path),
            "their trace": lambda: student.trace(x, y, 100_000, path),
            "our visits": lambda: visits_csv(train(points, y, max_passes=2_000)).write(path),
            "their visits": lambda: student.visits(x, y, 2_000, path),
        }
        compiler.load_all()
        last_rows = {}
        for name, work in works.items():
            work()
            last_rows[name] = _last_row(path)[:10]
        for kind, title in (("trace", "100,000 updates"), ("visits", "200,000 visits")):
            require_same("the last row", last_rows[f"our {kind}"], last_rows[f"their {kind}"])
            times = side_by_side(works[f"our {kind}"], works[f"their {kind}"])
            yield faster(
                f"`train` and the {kind} CSV, {title}", times[0], "a numpy loop", times[1], 3
            )


def several_classes() -> Iterator[str]:
    from sklearn.datasets import load_digits

    points, places = load_digits(return_X_y=True)
    x = student.augmented(points)
    for name, loop in (("winner", student.winner), ("rivals", student.rivals)):
        yield _beside(
            f"`{name}` on the digits, 50 passes",
            lambda name=name: train(points, places, multiclass=name, max_passes=50).weights,  # type: ignore[misc]
            lambda loop=loop: loop(x, places, 50),  # type: ignore[misc]
            2,
        )


def rivals_with_a_margin() -> Iterator[str]:
    from sklearn.datasets import load_digits

    points, places = load_digits(return_X_y=True)
    x = student.augmented(points)
    yield _beside(
        "`rivals` with a margin of 500, on the digits, 50 passes",
        lambda: train(points, places, multiclass="rivals", margin=500, max_passes=50).weights,
        lambda: student.rivals(x, places, 50, margin=500),
        5,
    )


def adaline() -> Iterator[str]:
    from sklearn.linear_model import SGDRegressor

    points, y = noisy(10_000, 20)
    fixed = {"penalty": None, "learning_rate": "constant", "shuffle": False, "tol": None}

    def theirs() -> Floats:
        fit = SGDRegressor(eta0=0.001, max_iter=20, **fixed).fit(points, y)
        return np.append(fit.intercept_, fit.coef_)

    yield _beside(
        "All of `train` for Adaline, 10,000 × 20, 20 passes",
        lambda: train(points, y, algorithm="adaline", eta=0.001, max_passes=20).weights,
        theirs,
        1.5,
        "`SGDRegressor`",
    )


def other_algorithms() -> Iterator[str]:
    points, y = noisy(2_000, 10)
    x = student.augmented(points)
    yield _beside(
        "Batch, 2,000 × 10, 5,000 steps",
        lambda: train(points, y, algorithm="batch", max_passes=5_000).weights,
        lambda: student.batch(x, y, 5_000),
        3,
    )
    yield _beside(
        "A threshold, 2,000 × 10, 50 passes",
        lambda: train(points, y, threshold=0.5, max_passes=50).weights,
        lambda: student.with_threshold(x, y, 50, 0.5),
        2,
    )
    yield _beside(
        "MIRA, 2,000 × 10, 50 passes",
        lambda: train(points, y, algorithm="mira", max_passes=50).weights,
        lambda: student.mira(x, y, 50),
        2,
    )
    rng = np.random.default_rng(0)
    bits = (rng.random((2_000, 50)) < 0.2).astype(float)
    said = np.where(bits[:, :3].any(axis=1) ^ (rng.random(2_000) < 0.05), 1.0, -1.0)
    yield _beside(
        "Winnow, 2,000 × 50, 50 passes",
        lambda: np.asarray(train(bits, said, algorithm="winnow", max_passes=50).weights)[1:],
        lambda: student.winnow(bits, said, 50),
        2,
    )


def voted() -> Iterator[str]:
    points, y = noisy(2_000, 10)
    run = train(points, y, algorithm="voted", max_updates=5_000)
    votes = run.summary()["votes"]
    weights = np.array([vote["weights"] for vote in votes])
    counts = np.array([vote["count"] for vote in votes])
    new = np.random.default_rng(2).uniform(-1, 1, (10_000, 10))
    yield _beside(
        "Voted prediction, 5,000 voters on 10,000 × 10",
        lambda: run.predict(new),
        lambda: student.vote(student.augmented(new), weights, counts),
        2,
    )


def kernels() -> Iterator[str]:
    from scipy.spatial.distance import cdist

    points, y = noisy(1_000, 2)
    grams: dict[str, Work] = {
        "poly": lambda: (points @ points.T + 1) ** 2 + 1,
        "rbf": lambda: np.exp(-2 * cdist(points, points, "sqeuclidean")) + 1,
    }
    for name, margin in (("poly", 0), ("rbf", 0), ("rbf", 0.5)):
        settings: dict[str, Any] = {"algorithm": "dual", "kernel": name, "margin": margin}
        settings |= {"gamma": 2} if name == "rbf" else {}
        yield _beside(
            f"The {name} kernel{' with a margin' if margin else ''}, 1,000 points, 100 passes",
            lambda settings=settings: train(points, y, max_passes=100, **settings).alpha,  # type: ignore[misc]
            lambda name=name, margin=margin: student.kernel(grams[name](), y, 100, margin),  # type: ignore[misc]
            2,
        )


def _add(w: Floats, x: Floats, y: float) -> Floats:
    return w + y * x


def _mira(w: Floats, x: Floats, y: float) -> Floats:
    return w + (1 - y * (w @ x)) / (x @ x) * y * x


def more_trials() -> Iterator[str]:
    recipe = Recipe("random-line", 100)

    def generated() -> list[int]:
        sets = map(recipe.generate, range(300))
        return [
            student.until_right(student.augmented(d.points), d.labels.astype(float), _add)
            for d in sets
        ]

    yield _beside(
        "300 trials of 100 generated points",
        lambda: run_trials(Lab.generated(recipe, Settings()), 300).columns["updates"],
        generated,
        2,
    )
    data = separable(200, 4, gap=0.02)
    x = student.augmented(data.points)
    orders = [seeded.shuffled_rows(seed, len(data)) for seed in range(200)]
    for name, step in (("pocket", _add), ("averaged", _add), ("dual", _add), ("mira", _mira)):
        given: dict[str, Any] = {"runs": 200, "order": "shuffled", "algorithm": name}
        yield _beside(
            f"200 shuffled trials of `{name}`, 200 × 4",
            lambda given=given: train_many(data.points, data.labels, **given).columns["updates"],  # type: ignore[misc]
            lambda step=step: [
                student.until_right(x[o], data.labels[o].astype(float), step) for o in orders
            ],  # type: ignore[misc]
            2,
        )


def own_rule() -> Iterator[str]:
    def rule(w: Floats, x: Floats, y: int, t: int) -> Floats:
        return w + y * x if y * (w @ x) <= 0 else w

    points, y = noisy(2_000, 10)

    def ours() -> Any:
        return train(points, y, rule=rule, max_passes=50).weights

    def theirs() -> Floats:
        return student.calling(rule, student.augmented(points), y, 50)

    require_same("w", ours(), theirs())
    times = side_by_side(ours, theirs)
    yield at_most(
        "Your own rule, 2,000 × 10, 50 passes", times[0], "calling it in a loop", times[1], 2
    )


def estimator() -> Iterator[str]:
    from sklearn import linear_model
    from sklearn.datasets import make_classification

    from perceptron_core.estimator import Perceptron

    warnings.simplefilter("ignore")
    points, y = make_classification(20_000, random_state=0)
    fitted = Perceptron().fit(points, y)
    peer = linear_model.Perceptron(tol=None, shuffle=False, max_iter=fitted.n_iter_)
    require_same("w", fitted.coef_, peer.fit(points, y).coef_)
    require_same(
        "the prediction", Perceptron().fit(points, y).predict(points), peer.predict(points)
    )
    times = side_by_side(
        lambda: Perceptron().fit(points, y).predict(points),
        lambda: Perceptron().fit(points, y).coef_,
        lambda: peer.fit(points, y).predict(points),
        rounds=11,
    )
    work = f"The estimator's `fit` and `predict`, 20,000 × 20, {fitted.n_iter_} passes"
    yield faster(work, times[0], "scikit-learn", times[2], 2)
    yield faster("Its `fit` and its exact `coef_`", times[1], "scikit-learn", times[2], None)


def tiny_run() -> Iterator[str]:
    def process(*arguments: str) -> Work:
        return lambda: subprocess.run([sys.executable, *arguments], capture_output=True, check=True)

    for package in (perceptron_core, perceptron_lab):  # as installing them does
        compileall.compile_dir(package.__path__[0], quiet=1)
    ours = process("-m", "perceptron_lab", "run", "--example", "li-hang")
    require_same("T = 7", b"T = 7 " in ours().stdout, True)
    times = side_by_side(ours, process("-c", "import numpy"), rounds=15)
    yield at_most("A tiny `run`, as a whole process", times[0], "importing numpy", times[1], 4)


BENCHMARKS: Benchmarks = {
    "exports": exports,
    "several_classes": several_classes,
    "rivals_with_a_margin": rivals_with_a_margin,
    "adaline": adaline,
    "other_algorithms": other_algorithms,
    "voted": voted,
    "kernels": kernels,
    "more_trials": more_trials,
    "own_rule": own_rule,
    "estimator": estimator,
    "tiny_run": tiny_run,
}
