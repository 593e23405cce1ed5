"""More than two classes, and weights as a picture, in the window."""

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QToolButton

from driver import RIGHT
from perceptron_core.base.marks import plain
from perceptron_core.geometry.images import weight_tiles
from perceptron_lab.graphics.theme import class_role


def tools(app):
    buttons = app.window.findChildren(QToolButton)
    return [button.text() for button in buttons if button.isVisible()]


def test_every_class_colour_can_be_named_in_text():
    assert {plain(f"«{class_role(label)}|w»") for label in range(-1, 30)} == {"w"}


def test_a_third_class_is_clicked_in_and_each_has_its_region_and_arrow(app):
    app.click(1, 1)
    app.click(2, 0)
    app.click(0, 2, RIGHT)
    app.click(-1, 1, RIGHT)
    assert "More ▾" not in tools(app)
    app.press("3")
    assert "Class 3 ▾" in tools(app)
    app.click(-1, -1)
    assert app.headline == "Converged: T = 3 ≤ 2R²/ρ² = 14.9479"
    app.press("End")
    parts = app.canvas.parts.named
    for point in ([3, 1], [-1, 3], [-2, -2], [0.2, 0.1]):
        holds = [k for k in (1, 2, 3) if parts[f"region {k}"].contains(QPointF(*point))]
        assert holds == app.run.predict(point).tolist()
    tips = np.array([parts[f"arrow {k}"].pos().toTuple() for k in (1, 2, 3)])
    assert np.allclose(tips / tips[0, 0] * 2, [[2, 0], [-1, 1], [-1, -1]])
    app.press("1", "Left")
    assert "More ▾" in tools(app)
    step = app.session.frame.snapshot.step
    moved = [
        k for k in (1, 2, 3) if f"arrow move {k}" in parts and parts[f"arrow move {k}"].isVisible()
    ]
    assert moved == (np.flatnonzero(step.added.any(axis=1)) + 1).tolist()
    assert "So it must stop" in app.plots.charts[2].spec.title
    app.press("Ctrl+Z")
    assert (app.lab.data.labels.tolist(), app.lab.settings.multiclass) == ([1, 1, -1, -1], "off")


def test_a_file_with_more_classes_offers_to_learn_them_all(app, tmp_path):
    (path := tmp_path / "a.csv").write_text("1,1,a\n2,0,a\n0,2,b\n-1,1,b\n-1,-1,c\n-2,-1,c\n")
    app.open(path)
    QTest.keyClick(app.dialog().all_classes, Qt.Key.Key_Space)
    app.settle()
    app.push(app.dialog().ok)
    assert app.run.summary()["classes"] == ["a", "b", "c"]
    app.click_cell(0, 0)
    app.type("c\n")
    assert app.lab.data.labels.tolist() == [3, 1, 2, 2, 3, 3]


def test_a_3_is_added_and_an_8_taken_away(app):
    app.choose("example_digits")
    assert "Alpaydin" in app.message
    panel = app.beside("weight-image")
    for label in (1, -1):
        app.press("Right")
        snapshot = app.session.frame.snapshot
        (tile,) = weight_tiles(snapshot, 8)
        assert (snapshot.step.label, tile.change) == (label, label)
    three, eight = (app.lab.data.points[index] for index in app.run.trace.rows[:2])
    assert np.allclose(tile.pixels.ravel() * abs(three - eight).max(), three - eight)
    picture = panel.grab().toImage()
    colours = {
        picture.pixelColor(x, y).name()
        for x in range(0, panel.width(), 5)
        for y in range(0, panel.height() - 60, 5)
    }
    assert colours & {"#0072b2", "#e07b00"}


def test_panels_for_one_w_offer_no_remedy_that_cannot_work(app):
    for label, point in enumerate([(1, 1), (0, 2), (-1, -1)], 1):
        app.press(str(label))
        app.click(*point)
    for name in ("gram", "weight-space"):
        assert app.beside(name).remedy.isHidden()
