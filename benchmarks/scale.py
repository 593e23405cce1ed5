"""Time and peak memory of the whole window, at the usual largest sizes and at ten times those."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np

from measure import Benchmarks, course_file, duration, peak_megabytes, row, seconds, separable
from perceptron_core import Settings, train
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_lab.workspace.sources import open_file
from screen import seeks, window_with


def _timeline_row(title: str, make: Callable[[], Lab], most: int | None = None) -> Iterator[str]:
    lab, start = make(), time.perf_counter()
    window = window_with(lab)
    ready, seek = time.perf_counter() - start, seeks(window)
    each = sum(seconds(seek) for _ in range(300)) / 300
    window.close_without_asking()
    peak = peak_megabytes()
    cells = (
        f"{title}, moving along the timeline",
        f"ready in {duration(ready)}, {duration(each)} for each move",
        "",
        f"{peak:,.0f} MB",
    )
    yield row(*cells, f"under {most} MB", peak < most) if most else row(*cells)


def _points(count: int) -> Lab:
    return Lab(separable(count), Settings(max_passes=20))


def _updates(count: int) -> Lab:
    return Lab(separable(100).with_flipped([0, 1, 2]), Settings(max_updates=count))


def _read(title: str, lines: Callable[[], Iterator[str]]) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        with (path := Path(folder) / "data").open("w") as file:
            file.writelines(lines())
        taken = seconds(lambda: train(path, max_passes=20).summary())
    yield row(f"Reading and running {title}", duration(taken), "", f"{peak_megabytes():,.0f} MB")


def _table(count: int) -> Iterator[str]:
    data = separable(count)
    return (
        f"{x:.4f},{y:.4f},{label}\n" for (x, y), label in zip(data.points, data.labels, strict=True)
    )


def _sparse() -> Iterator[str]:
    rng = np.random.default_rng(0)
    for _ in range(400):
        pairs = (
            f"{j + 1}:{rng.random():.7f}" for j in np.sort(rng.choice(50_000, 80, replace=False))
        )
        yield f"{rng.choice([-1, 1])} {' '.join(pairs)}\n"


def _sonar() -> Lab:
    return open_file(course_file("sonar.csv"), ReadOptions()).lab


BENCHMARKS: Benchmarks = {
    "sonar-window": partial(_timeline_row, "sonar in the window", _sonar, 600),
    **{
        f"points-{n}": partial(_timeline_row, f"{10**n:,} points", partial(_points, 10**n))
        for n in (6, 7)
    },
    **{
        f"updates-{n}": partial(_timeline_row, f"{10**n:,} updates", partial(_updates, 10**n))
        for n in (7, 8)
    },
    **{
        f"csv-{n}": partial(_read, f"a CSV of {10**n:,} rows", partial(_table, 10**n))
        for n in (6, 7)
    },
    "libsvm": partial(_read, "LIBSVM, 400 × 50,000", _sparse),
}
