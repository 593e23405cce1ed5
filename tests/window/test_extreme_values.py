"""Values at both ends of a float's range, together. Any exception or warning fails a test."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from layout import bare_axes
from perceptron_core import InputError, Settings, train
from perceptron_core.data.dataset import Dataset
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Overlay

TINY = 1e-310
NARROW = [[1e-160, 0], [1e-100, 1e-160], [1e-160, 0], [1e-160, 1e-160]], [1, -1, -1, 1]
CASES = {
    "a line beyond all floats": ([[TINY], [TINY], [-1], [1]], [1, -1, -1, -1], {"eta": 1e40}),
    "a line beyond all pixels": (
        [[1e-200, 0], [1e-200, 0], [1e-200, 1e-200]],
        [1, -1, -1],
        {"eta": 1e40, "x0": 1e40},
    ),
    "a distant w_f": ([[-1e30, 1e30], [0, 1e-30], [1e30, 1e-30]], [1, -1, -1], {}),
    "a flat projection": ([[0, TINY, TINY], [TINY, TINY, -1]], [1, -1], {"eta": 1e40}),
    "a flat rise": ([[0, -1], [TINY, TINY]], [1, -1], {"standardize": True, "polynomial": 2}),
    "a short normal": (
        [[-1e-200, 1e-200], [1e-200, 0]],
        [1, -1],
        {"algorithm": "dual", "standardize": True, "polynomial": 2},
    ),
    "a flat plot": ([[2], [1e-300]], [1, -1], {"algorithm": "averaged", "eta": 1e-40, "x0": 0}),
    "a next update that overflows": (
        [[1], [9.5], [-1]],
        [1, 1, -1],
        {"algorithm": "winnow", "eta": 1e40, "margin": 1e45, "max_updates": 1},
    ),
    "a squared error beyond all floats": (
        [[1e40, 1], [-1e40, 0]],
        [1, -1],
        {"algorithm": "adaline", "eta": 1},
    ),
    "no line to aim for": (*NARROW, {"algorithm": "adaline"}),
}


@pytest.mark.slow
@pytest.mark.parametrize(("points", "labels", "settings"), CASES.values(), ids=CASES)
def test_every_step_is_drawn(app, points, labels, settings):
    data = Dataset(np.array(points, float), np.array(labels, np.int8))
    app.session.document.edit(Lab(data, Settings(**{"max_updates": 6} | settings)))
    app.settle()
    app.press("S")
    for second_view in ("plots", "proof", "squeeze", "lifted"):
        if second_view == "squeeze":
            app.press("0")  # from here on, the canvas is fitted to the points
        app.session.show(stage=("canvas", second_view), overlays=frozenset(Overlay))
        app.press("Home")
        for _step in range(app.run.updates):
            app.press("Right")
            app.drag(app.paper, [QPoint(200, 60), QPoint(210, 70)])
            QTest.mouseMove(app.paper, QPoint(100, 100))
        updates = app.run.updates  # a drag may have steered it
        app.press("End")
        assert not list(bare_axes(app.window))
        assert app.transport.position.text().startswith(f"t = {updates} update")


def test_an_infinite_error_can_be_plotted(app):
    points, labels, settings = CASES["a squared error beyond all floats"]
    app.session.document.edit(Lab(Dataset(np.array(points), np.int8(labels)), Settings(**settings)))
    app.press("E", "End")
    app.settle()
    assert not list(bare_axes(app.window))
    assert "Mean squared error: > 1e+300." in " ".join(app.verdict.verdict.sentences)


def test_a_least_squares_start_that_floats_cannot_square_is_refused():
    with pytest.raises(InputError, match="too small for least squares"):
        train(*NARROW, init="least-squares")
    start = train([[1e-50], [-1e-50]], [1, -1], init="least-squares").weights
    assert start.tolist() == [0, pytest.approx(1e50)]
