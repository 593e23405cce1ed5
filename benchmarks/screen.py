"""Painted frames of the real window, at 1400 × 900."""

import itertools
import os
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from measure import (
    Benchmarks,
    Work,
    at_most,
    duration,
    faster,
    require_same,
    row,
    seconds,
    separable,
    side_by_side,
)
from perceptron_core import Settings
from perceptron_core.base.job import UNWATCHED
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.engine.fast import compiler
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, ViewName
from perceptron_lab.cli.desktop import start_qt
from perceptron_lab.workspace.sources import Opened

if TYPE_CHECKING:
    from perceptron_lab.shell.window import Window

SIZE = (1400, 900)
_FRAMES = 40


def window_with(lab: Lab) -> "Window":
    application = start_qt()
    from perceptron_lab.shell.window import Window

    window = Window()
    window.resize(*SIZE)
    window.show()
    window.workspace.open(Opened(lab))
    while window.session.runner.is_busy() or not window.windowHandle().isExposed():
        application.processEvents()
        time.sleep(0.002)
    application.processEvents()
    return window


def painted(window: "Window", act: Work) -> Work:
    """The action, and the painting that it causes."""
    application = start_qt()
    paints: list[object] = []
    window.centre.stage.view(ViewName.CANVAS).scene().sigPrepareForPaint.connect(
        lambda: paints.append(window.session.results)
    )

    def work() -> None:
        paints.clear()
        act()
        while not any(paints):
            application.processEvents()

    return work


def frames(window: "Window") -> Work:
    """Every frame shows a new step, which is the most work that playing asks for."""
    playback = window.session.playback
    steps = itertools.cycle(range(1, playback.last + 1))
    return painted(window, lambda: playback.seek(next(steps)))


def seeks(window: "Window") -> Work:
    playback, rng = window.session.playback, random.Random(0)
    return painted(window, lambda: playback.seek(rng.randint(1, playback.last)))


def in_turns(*pairs: tuple["Window | None", Work]) -> list[float]:
    """The median time of each. A window is raised for its turn, or it would not paint."""
    times: list[list[float]] = [[] for _ in pairs]
    for _ in range(4):
        for each, (window, work) in zip(times, pairs, strict=True):
            if window:
                window.raise_()
                time.sleep(0.1)
                start_qt().processEvents()
            each += [seconds(work) for _ in range(_FRAMES)]
    for window, _ in pairs:
        if window:
            window.close_without_asking()
    return list(map(statistics.median, times))


def dense_frame() -> Iterator[str]:
    """Time a frame at double density. The screen needs 2,800 × 1,800 pixels."""
    os.environ["QT_SCALE_FACTOR"] = "2"
    from redrawn import Redrawn

    window = window_with(Lab(separable(1000)))
    assert window.session.results
    require_same("the density", window.devicePixelRatioF(), 2)
    plain = Redrawn(window.session.results, SIZE, False)
    ours, redrawn = in_turns((window, frames(window)), (None, plain.frame))
    yield faster("One frame at double density", ours, "matplotlib at single density", redrawn, 15)


def frame() -> Iterator[str]:
    from redrawn import Redrawn

    window = window_with(Lab(separable(1000)))
    assert window.session.results
    plain, blitted = (Redrawn(window.session.results, SIZE, blit) for blit in (False, True))
    ours, redrawn, blits = in_turns(
        (window, frames(window)), (None, plain.frame), (None, blitted.frame)
    )
    yield faster("One frame at 1,000 points", ours, "matplotlib", redrawn, 20)
    yield faster("The same", ours, "matplotlib with blitting", blits, None)
    yield row(
        "The same", duration(ours), "", f"{1 / ours:.0f} frames/s", "16 ms or less", ours <= 0.016
    )


def size() -> Iterator[str]:
    compiler.load()
    small = window_with(Lab(separable(100)))
    wide = window_with(Lab(separable(10**6), Settings(max_passes=20)))
    long = window_with(Lab(separable(100).with_flipped([0, 1, 2]), Settings(max_updates=10**6)))
    cases = [(small, frames(small))] + [
        (w, act(w)) for w in (wide, long) for act in (frames, seeks)
    ]
    base, *times = in_turns(*cases)
    names = (
        f"{act} at 1,000,000 {what}"
        for what in ("points", "updates")
        for act in ("A frame", "A seek")
    )
    for name, time_taken in zip(names, times, strict=True):
        yield at_most(name, time_taken, "a frame at 100 points", base, 2)


def dual() -> Iterator[str]:
    compiler.load()
    settings = Settings(algorithm="dual", max_passes=20)
    windows = [window_with(Lab(separable(count), settings)) for count in (100, 10**6)]
    small, large = in_turns(*((window, frames(window)) for window in windows))
    yield at_most("A dual frame at 1,000,000 points", large, "one at 100 points", small, 2)


def drag() -> Iterator[str]:
    compiler.load()
    start_qt()
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest

    from perceptron_lab.views.canvas.view import Canvas

    data = separable(200)
    window = window_with(Lab(Dataset(data.points.round(2) * 4, data.labels)))
    canvas = cast(Canvas, window.centre.stage.view(ViewName.CANVAS))
    window.session.playback.seek(window.session.playback.last)
    deepest = int((data.points.sum(axis=1) * data.labels).argmax())
    start = QPoint(*canvas.parts.to_screen(4 * data.points[deepest]).astype(int).tolist())
    angles = np.linspace(0, 2 * np.pi, 12, endpoint=False)
    path = itertools.cycle(start + QPoint(int(30 * np.cos(a)), int(30 * np.sin(a))) for a in angles)
    QTest.mousePress(canvas.viewport(), Qt.MouseButton.LeftButton, pos=start)
    move = painted(window, lambda: QTest.mouseMove(canvas.viewport(), next(path)))
    before = window.session.results
    move()
    if window.session.results is before:
        raise SystemExit("The drag did not change the run.")
    dragged, base = in_turns((window, move), (window, frames(window)))
    yield at_most("From a drag among 200 points to the repainted run", dragged, "a frame", base, 3)


def stage() -> Iterator[str]:
    """The canvas at 1,000 points, with each companion."""
    data = separable(1000)
    for name, settings in {
        ViewName.SQUEEZE: Settings(),
        ViewName.DERIVATION: Settings(),
        ViewName.PROOF: Settings(),
        ViewName.LIFTED: Settings(),
        ViewName.WEIGHT_SPACE: Settings(x0=0),
        ViewName.GRAM: Settings(algorithm="dual"),
        ViewName.VISITS: Settings(),
    }.items():
        window = window_with(Lab(data, settings))
        window.session.show(stage=(ViewName.CANVAS, name))
        (taken,) = in_turns((window, frames(window)))
        yield row(
            f"A frame with `{name}` beside it",
            duration(taken),
            "",
            f"{1 / taken:.0f} frames/s",
            "16 ms or less",
            taken <= 0.016,
        )


def gif() -> Iterator[str]:
    from PIL import Image

    from perceptron_lab.export.animation import Animation, timeline
    from perceptron_lab.export.figure import Figure
    from perceptron_lab.graphics.theme import Theme
    from perceptron_lab.state.frame import Frame
    from perceptron_lab.state.results import Results
    from redrawn import Redrawn

    start_qt()
    lab = Lab(separable(100).with_flipped([0, 1, 2]), Settings(max_updates=1_000))
    last = Frame.of(Moment(lab), Results.compute(lab, UNWATCHED), Theme())
    figure = Figure.of(None, last.shown)
    last = figure.completed(last, UNWATCHED)
    assert last.results
    size = figure.size.width(), figure.size.height()
    redrawn = Redrawn(last.results, size, blit=False)
    steps = [max(1, t) for t, _phase, _milliseconds in timeline(1_000)]
    with tempfile.TemporaryDirectory() as folder:
        paths = Path(folder, "ours.gif"), Path(folder, "theirs.gif")
        times = side_by_side(
            lambda: Animation(figure, last).write(paths[0], UNWATCHED),
            lambda: redrawn.write_gif(steps, paths[1]),
            rounds=1,
        )
        shapes = [(*image.size, getattr(image, "n_frames", 1)) for image in map(Image.open, paths)]
    require_same("the size and the number of frames", shapes[0], shapes[1])
    yield faster("A GIF of 1,000 updates, in 120 frames", times[0], "matplotlib", times[1], 3)


BENCHMARKS: Benchmarks = {
    "frame": frame,
    "dense-frame": dense_frame,
    "gif": gif,
    "stage": stage,
    "size": size,
    "dual": dual,
    "drag": drag,
}
