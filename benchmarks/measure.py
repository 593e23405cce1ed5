"""Timing, and the rows of the table."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.arrays import Floats

Work = Callable[[], object]
Benchmarks = dict[str, Callable[[], Iterator[str]]]


def seconds(work: Work) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(*works: Work, rounds: int = 5) -> list[float]:
    """The median time of each. They take turns, so that a busy moment slows them all."""
    times = [[seconds(work) for work in works] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def peak_megabytes() -> float:
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6


def duration(time: float) -> str:
    return f"{time * 1000:.3g} ms" if time < 1 else f"{time:.3g} s"


def row(work: str, ours: str, beside: str, result: str, target: str = "", met: bool = True) -> str:
    return f"| {work} | {ours} | {beside} | {result} | {target}{'' if met else ', **missed**'} |"


def faster(work: str, ours: float, peer: str, theirs: float, least: float | None) -> str:
    result = f"{theirs / ours:.1f}× faster" if ours <= theirs else f"{ours / theirs:.1f}× slower"
    cells = (work, duration(ours), f"{peer}, {duration(theirs)}", result)
    return row(*cells, f"{least:g}× or more", theirs / ours >= least) if least else row(*cells)


def at_most(work: str, ours: float, peer: str, theirs: float, most: float) -> str:
    cells = (work, duration(ours), f"{peer}, {duration(theirs)}", f"{ours / theirs:.2f}× as long")
    return row(*cells, f"at most {most:g}×", ours / theirs <= most)


def require_same(what: str, ours: object, theirs: object, tolerance: float = 1e-6) -> None:
    if not np.allclose(np.asarray(ours), np.asarray(theirs), rtol=tolerance):
        raise SystemExit(f"The two did not do the same work: {what} is {ours}, not {theirs}.")


def course_file(name: str) -> Path:
    if not (folder := os.environ.get("PERCEPTRON_COURSE_DATA")):
        print(row(f"Skipped: needs {name}", "", "", "set PERCEPTRON_COURSE_DATA"))
        raise SystemExit(0)
    return Path(folder) / name


def separable(count: int, features: int = 2, gap: float = 0.0) -> Dataset:
    """Uniform points with unrounded coordinates, labelled by a fixed hyperplane."""
    rng = np.random.default_rng(0)
    normal: Floats = np.linspace(1, 0.6, features)
    points = rng.uniform(-1, 1, (count, features))
    labels = np.where(points @ normal > 0.1, 1, -1).astype(np.int8)
    return Dataset(points + np.outer(labels, normal * gap) if gap else points, labels)
