"""The core beside scikit-learn, and beside a student's loop."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from measure import Benchmarks, at_most, course_file, faster, require_same, separable, side_by_side
from perceptron_core import Settings, train, train_many
from perceptron_core.base.job import UNWATCHED
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact import seeded
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.learning.engine.learn import learn
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.run import Run


def _fitted(data: Dataset, passes: int) -> Any:
    from sklearn.linear_model import Perceptron

    fit = Perceptron(tol=None, shuffle=False, max_iter=passes).fit(data.points, data.labels)
    return np.append(fit.intercept_, fit.coef_)


def _loop(count: int, features: int, passes: int, least: float) -> str:
    data = separable(count, features)
    # Twins with opposite labels keep both programs busy for all the passes.
    data = data.with_added(data.points[:1], -int(data.labels[0]))
    problem = Lab(data, Settings(max_passes=passes)).problem()

    def ours() -> Run:
        return Run(learn(problem, UNWATCHED))

    require_same("w", ours().weights, _fitted(data, passes))
    times = side_by_side(ours, lambda: _fitted(data, passes), rounds=7)
    work = f"The update loop, {count:,} × {features}, {passes:,} passes"
    return faster(work, times[0], "scikit-learn", times[1], least)


def loop() -> Iterator[str]:
    compiler.load()
    yield _loop(10**4, 2, 3000, least=8)
    yield _loop(10**6, 2, 30, least=8)
    yield _loop(10**4, 200, 100, least=1)


def sonar() -> Iterator[str]:
    run = train(course_file("sonar.csv"))
    data, passes = run.data, 275_227
    require_same("w", run.weights, _fitted(data, passes))
    times = side_by_side(lambda: train(data.points, data.labels), lambda: _fitted(data, passes))
    work = f"All of `train` on sonar, {run.updates:,} updates"
    yield faster(work, times[0], "scikit-learn", times[1], 15)


def margin() -> Iterator[str]:
    from sklearn.svm import SVC

    data = separable(10**4, gap=0.002)
    lab, svm = Lab(data), SVC(kernel="linear", C=1e10)
    svm.fit(data.points, data.labels)
    # The SVM's bias is free, so its line is another one, whose augmented margin cannot be larger.
    w = np.append(svm.intercept_, svm.coef_)
    theirs = (data.labels * (data.points @ w[1:] + w[0])).min() / np.linalg.norm(w)
    require_same("ρ", lab.problem().margin.rho, theirs, tolerance=0.02)
    times = side_by_side(
        lambda: lab.problem().margin, lambda: svm.fit(data.points, data.labels), rounds=9
    )
    yield faster("w_f and ρ for 10,000 points", times[0], "SVC", times[1], 30)


def pocket() -> Iterator[str]:
    from sklearn.datasets import load_breast_cancer

    points, labels = load_breast_cancer(return_X_y=True)
    pocket, primal = (
        partial(train, points, labels, algorithm=name, max_updates=300_000)
        for name in ("pocket", "primal")
    )
    require_same("T", pocket().updates, primal().updates)
    times = side_by_side(pocket, primal)
    work = "Pocket on the breast-cancer table, 300,000 updates"
    yield at_most(work, times[0], "our primal", times[1], 15)


def classes() -> Iterator[str]:
    from sklearn.datasets import load_digits
    from sklearn.linear_model import Perceptron

    compiler.load()
    points, labels = load_digits(return_X_y=True)

    def ours() -> Any:
        return train(points, labels, multiclass="one-vs-rest", max_passes=500).weights

    def theirs() -> Any:
        fit = Perceptron(tol=None, shuffle=False, max_iter=500).fit(points, labels)
        return np.column_stack([fit.intercept_, fit.coef_])

    require_same("W", ours(), theirs())
    times = side_by_side(ours, theirs)
    yield faster(
        "One against the rest on the digits, 500 passes", times[0], "scikit-learn", times[1], 2
    )


def trials() -> Iterator[str]:
    data, runs = train(course_file("hw1_15_train.dat")).data, 2000
    points = np.column_stack([np.ones(len(data)), data.points])
    labels = data.labels.astype(float)
    orders = [seeded.shuffled_rows(seed, len(data)).astype(int) for seed in range(runs)]

    def student() -> list[int]:
        counts = []
        for order in orders:
            w, updates, done = np.zeros(5), 0, False
            while not done:
                done = True
                for i in order:
                    if labels[i] * np.dot(w, points[i]) <= 0:
                        w += labels[i] * points[i]
                        updates, done = updates + 1, False
            counts.append(updates)
        return counts

    def ours() -> Any:
        return train_many(data.points, data.labels, runs=runs, order="shuffled").columns["updates"]

    require_same("T", ours(), student())
    times = side_by_side(ours, student)
    yield faster("2,000 shuffled trials on hw1_15", times[0], "a numpy loop", times[1], 50)


BENCHMARKS: Benchmarks = {
    "loop": loop,
    "sonar": sonar,
    "pocket": pocket,
    "classes": classes,
    "margin": margin,
    "trials": trials,
}
