"""Reading large files."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from measure import (
    Benchmarks,
    Work,
    at_most,
    duration,
    peak_megabytes,
    require_same,
    row,
    separable,
    side_by_side,
)
from perceptron_core import Settings
from perceptron_core.course.lesson_file import write_lab
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.arrays import Floats
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment
from perceptron_lab.cli.desktop import start_qt
from perceptron_lab.workspace.sources import open_file, our_lessons
from screen import window_with


def _write_images(path: Path) -> None:
    """In MNIST's shape: the digit, then 784 pixels of which a fifth are not 0."""
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        for _ in range(60):
            rows = rng.integers(1, 256, (1000, 785)) * (rng.random((1000, 785)) < 0.19)
            rows[:, 0], rows[:, -1] = rng.integers(0, 10, 1000), 0
            np.savetxt(file, rows, "%d", ",")


def images() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        _write_images(path := Path(folder) / "images.csv")

        def ours() -> Dataset:
            return open_file(path, ReadOptions(positive="3")).lab.data

        total, peak = ours().points.sum(), peak_megabytes()
        import pandas

        require_same("the sum", total, pandas.read_csv(path, header=None).to_numpy()[:, 1:].sum())
        times = side_by_side(ours, lambda: pandas.read_csv(path, header=None), rounds=3)
    work = f"Reading images as CSV, 60,000 × 785, in {peak:,.0f} MB"
    yield at_most(work, times[0], "pandas", times[1], 1)


def decimals() -> Iterator[str]:
    import pandas

    rng = np.random.default_rng(0)
    rows = np.column_stack([rng.normal(size=(20_000, 500)), rng.integers(0, 2, 20_000)])
    with tempfile.TemporaryDirectory() as folder:
        np.savetxt(path := Path(folder) / "wide.csv", rows, "%.6g", ",")

        def ours() -> Floats:
            return open_file(path, ReadOptions()).lab.data.points

        require_same("the points", ours(), pandas.read_csv(path, header=None).to_numpy()[:, :-1])
        times = side_by_side(ours, lambda: pandas.read_csv(path, header=None), rounds=3)
    yield at_most("Reading decimals as CSV, 20,000 × 501", times[0], "pandas", times[1], 2)


def web_lesson() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder:
        lesson = our_lessons()["Learning from mistakes"]

        def export(suffix: str) -> Work:
            path = Path(folder) / f"lesson{suffix}"
            command = [
                sys.executable,
                "-m",
                "perceptron_lab",
                "render",
                f"{lesson}",
                f"--out={path}",
            ]
            return lambda: subprocess.run(command, capture_output=True, check=True)

        times = side_by_side(export(".html"), export(".pdf"), rounds=3)
    yield at_most(
        "Exporting lesson 3 for the web, as a whole process", times[0], "its PDF", times[1], 3
    )


def large_lab() -> Iterator[str]:
    window, application = window_with(Lab()), start_qt()
    with tempfile.TemporaryDirectory() as folder:
        write_lab(
            Moment(Lab(separable(10**7), Settings(max_passes=2))), path := Path(folder) / "a.plab"
        )
        times = [time.perf_counter()]
        window.files.open_path(path)
        while window.session.runner.is_busy():
            application.processEvents()
            time.sleep(0.002)
            times.append(time.perf_counter())
    window.close_without_asking()
    longest = f"the window's longest pause is {duration(float(np.diff(times).max()))}"
    yield row("Opening a lab of 10,000,000 points", duration(times[-1] - times[0]), "", longest)


BENCHMARKS: Benchmarks = {
    "images": images,
    "decimals": decimals,
    "web-lesson": web_lesson,
    "large-lab": large_lab,
}
