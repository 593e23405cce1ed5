"""What is drawn, read back from pyqtgraph's items and from the pixels."""

import csv
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
import pytest
from PIL import Image
from PySide6.QtCore import QPointF

import pencil
from drawn import ends_of
from perceptron_core.learning.forms import primal
from perceptron_core.learning.forms.table import ALGORITHMS


def drawn(view, name):
    item = view.parts.named[name]
    assert item.isVisible()
    return item


def points_of(view, name):
    item = view.parts.named.get(name)
    return np.column_stack(item.getData()).tolist() if item and item.isVisible() else []


def on_line(item):
    """Two points of it, in the plane."""
    return np.array([item.mapToParent(QPointF(along, 0)).toTuple() for along in (-1, 1)])


def is_inked(picture, at):
    return picture.pixelColor(at).lightness() < 110


def test_the_views_are_pyqtgraphs(li_hang):
    li_hang.press("End")
    canvas = li_hang.canvas
    assert canvas.plane.view_box.state["aspectLocked"] == 1
    assert isinstance(drawn(canvas, "line"), pg.InfiniteLine)
    assert points_of(canvas, "points +1") == [[3, 3], [4, 3]]
    assert points_of(canvas, "points -1") == [[1, 1]]


@pytest.mark.parametrize("settings", [{}, {"x0": 2, "eta": 0.1}])
def test_line_arrows_and_rings_at_every_step(app, settings):
    app.choose("example_narrow-margin")
    for name, value in settings.items():
        app.set(name, value)
    app.press("Esc")
    points, labels, x0 = app.points, app.lab.data.labels.tolist(), settings.get("x0", 1)
    rows, weights, _ = pencil.pla(points, labels, 1000, **settings)
    assert len(rows) > 2
    for t, (row, exact) in enumerate(zip(rows, weights[1:], strict=True), 1):
        app.session.playback.seek(t)
        w = np.array(pencil.floats(exact))
        assert on_line(drawn(app.canvas, "line")) @ w[1:] + w[0] * x0 == pytest.approx(
            [0, 0], abs=1e-9
        )

        tail, tip = ends_of(app, drawn(app.canvas, "arrow after"))
        assert tail == pytest.approx([0, 0], abs=1e-6)
        assert tip / np.hypot(*tip) == pytest.approx(w[1:] / np.hypot(*w[1:]))
        each = zip(points, pencil.augmented(points, x0), labels, strict=True)
        wrong = [point for point, x, y in each if y * pencil.dot(exact, x) <= 0]
        assert points_of(app.canvas, "mistakes 0") == wrong
        if t == len(rows):  # the finished picture shows no update
            break

        start, end = ends_of(app, drawn(app.canvas, "arrow step"))
        scale = np.hypot(*tip) / np.hypot(*w[1:]) * settings.get("eta", 1)
        assert end == pytest.approx(tip)
        assert end - start == pytest.approx(scale * labels[row] * np.array(points[row]), abs=1e-6)
        assert points_of(app.canvas, "chosen") == [points[row]]


def test_the_line_and_the_arrow_reach_the_screen(li_hang):
    app = li_hang
    app.press("End")  # x₁ + x₂ = 3
    picture = app.canvas.grab().toImage()
    assert all(is_inked(picture, app.pixel(x, 3 - x)) for x in (0.4, 2.2, 2.7))
    assert not is_inked(picture, app.pixel(2.5, 1.2))
    tail, tip = ends_of(app, drawn(app.canvas, "arrow after"))
    assert is_inked(picture, app.pixel(*(tail + tip) / 2))
    assert app.run.predict(100 * (tip - tail))[0] == 1


def test_the_curves_hold_the_traces_numbers(app, tmp_path):
    app.choose("example_narrow-margin")
    trace = list(
        csv.DictReader(app.export("export_trace", tmp_path / "a.csv").read_text().splitlines())
    )
    app.press("End")
    app.choose("cosine")
    alignment, norm, cosine = app.plots.charts
    columns = {name: [float(row[name] or "nan") for row in trace] for name in trace[0]}
    for chart, name, limit in (
        (alignment, "wf_dot_w", "wf_dot_w_min"),
        (norm, "norm_w", "norm_w_max"),
        (cosine, "cosine", "cosine_min"),
    ):
        first = int(chart is cosine)  # which has a log scale, and so no t = 0
        steps = np.log10(columns["t"][1:]) if first else columns["t"]
        expected = np.column_stack([steps, columns[name][first:]])
        assert np.allclose(points_of(chart, name)[:-1], expected, rtol=1e-12)
        edge = np.array(points_of(chart, limit))
        assert np.interp(steps, *edge.T) == pytest.approx(columns[limit][first:], rel=0.01)
    picture = app.plots.grab().toImage()
    at = norm.getViewBox().mapViewToScene(QPointF(5, float(trace[5]["norm_w"])))
    assert is_inked(picture, at.toPoint())


def test_a_kernels_boundary_lies_where_the_score_is_0(app):
    app.choose("example_xor")
    app.push(app.verdict.offers.kernel)
    app.press("End")
    boundary = np.array(points_of(app.canvas, "boundary"))
    assert len(boundary) > 100
    assert abs(app.run.decision_function(boundary)).max() < 0.01


def test_the_wheel_zooms_about_the_pointer_and_the_line_stays_true(li_hang):
    app = li_hang
    app.press("End")
    at, zoom = app.pixel(3, 3), app.canvas.parts.zoom[0]
    app.wheel(at, 120)
    assert app.canvas.parts.zoom[0] > 1.1 * zoom
    assert (app.pixel(3, 3) - at).manhattanLength() <= 2
    assert is_inked(app.canvas.grab().toImage(), app.pixel(1.8, 1.2))


@pytest.mark.parametrize("size", [1e-30, 1e30])
def test_extreme_sizes_are_drawn(app, size):
    app.window.files.paste(f"{size},{size},1\n{-size},{-size / 2},-1")
    app.settle()
    app.press("End")
    colour = app.canvas.grab().toImage().pixelColor(app.pixel(size, size))
    assert colour.blue() > colour.red() + 60


def test_a_changed_rule_changes_the_picture(app, monkeypatch):
    doubled = replace(primal.ALGORITHM, update=lambda w, x, y, eta: w + 2 * y * x)
    monkeypatch.setitem(ALGORITHMS, "primal", doubled)
    app.choose("example_li-hang")
    app.press("End")
    assert points_of(app.plots.charts[1], "norm_w")[1] == [1, pytest.approx(2 * 19**0.5)]


def test_an_export_has_the_line_and_the_curves(command, qapp, tmp_path):
    for part in ("canvas", "plots"):
        command("render", "--example", "li-hang", "--part", part, "--out", tmp_path / f"{part}.png")
    with Image.open(tmp_path / "canvas.png") as canvas, Image.open(tmp_path / "plots.png") as plots:
        ink, green = np.asarray(canvas.convert("L")) < 60, np.asarray(plots.convert("RGB"))
    rows, columns = np.nonzero(ink)
    diagonals = np.bincount(columns - rows + len(ink))  # x₁ + x₂ = 3 falls at 45°
    assert diagonals.max() > 0.6 * len(ink)
    middle = green[120:400, 120:900].astype(int)
    assert (abs(middle - [0x1B, 0x23, 0x30]).max(axis=2) < 12).sum() > 1000


@pytest.mark.parametrize("t", range(1, 7))
def test_the_chosen_rows_number_is_clear_of_the_arrows_along_x(li_hang, t):
    li_hang.session.playback.seek(t)
    li_hang.pump()
    parts = li_hang.canvas.parts
    row = li_hang.session.frame.snapshot.chosen.item()
    number = drawn(li_hang.canvas, "chosen label")
    box = number.mapRectToParent(number.boundingRect())
    along_x = np.outer(np.linspace(0, 2, 2000), li_hang.points[row])
    assert not any(box.contains(*pixel) for pixel in parts.to_screen(along_x))
