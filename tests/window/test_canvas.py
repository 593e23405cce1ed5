"""Editing points, and playing their run."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest

from driver import LEFT, RIGHT
from layout import bare_axes
from perceptron_core import train
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings.declared import GROUPS, SPECS
from perceptron_core.runs.lab import Lab
from perceptron_lab.workspace.sources import Opened


def test_it_opens_ready_for_clicks(app):
    assert "Perceptron Lab" in app.window.windowTitle()
    assert app.dialog() is None
    assert app.canvas.width() > 2 * app.stage.welcome.width()
    app.press("Space", "Right", "End", "Ctrl+E")
    assert "Add some points" in app.message


def test_each_way_to_add_a_point(app):
    app.click(3, 3)
    app.click(1.31, 1, RIGHT)
    app.click(-2, 0.5, modifier=Qt.KeyboardModifier.ShiftModifier)
    app.press("2")
    app.click(0, -1)
    assert app.points == [[3, 3], [1.3, 1], [-2, 0.5], [0, -1]]
    assert app.lab.data.labels.tolist() == [1, -1, -1, -1]


def test_a_wobble_and_a_double_click_add_one_point_each(app):
    app.drag(app.paper, [app.pixel(1, 1), app.pixel(1, 1) + QPoint(5, 3)])
    app.click(2, 2)
    QTest.mouseDClick(app.paper, LEFT, pos=app.pixel(2, 2))
    assert app.points == [[1, 1], [2, 2]]


def test_rounding_follows_the_zoom_and_the_grid(app):
    app.press(*["+"] * 7)
    app.click(0.123, 0.047)
    app.press(*["-"] * 7, "G")
    app.click(2.3, -1.8)
    assert app.points == [[0.12, 0.05], [2, -2]]


def test_dragging_recomputes_on_the_way_and_is_one_undo(li_hang):
    app, bounds = li_hang, []
    path = [app.pixel(x, x) for x in (1, 1.5, 2, 2.5)]
    app.drag(app.paper, path, lambda: bounds.append(app.run.bound))
    assert app.points[2] == [2.5, 2.5]
    assert 117 < bounds[0] < bounds[1] < bounds[2]
    app.press("Ctrl+Z")
    assert app.headline == "Converged: T = 7 ≤ R²/ρ² = 117"


def test_every_edit_can_be_undone_and_redone(li_hang):
    app = li_hang

    def state():
        return app.points, app.lab.data.labels.tolist(), app.lab.settings

    states = [state()]
    for edit in (
        lambda: app.click(0, 2, RIGHT),
        lambda: (app.click(4, 3), app.press("F")),
        lambda: (app.click(3, 3), app.press("Del")),
        lambda: app.set("eta", 0.5),
        lambda: app.press("Ctrl+Del"),
    ):
        edit()
        states.append(state())
        assert states[-1] != states[-2]
    for key, expected in (("Ctrl+Z", states[-2::-1]), ("Ctrl+Shift+Z", states[1:])):
        for each in expected:
            app.press(key)
            assert state() == each


def test_another_edit_ends_a_drag(app):
    app.choose("example_iris")
    app.press("Ctrl+Del")
    app.set("standardize", True)
    app.click(1, 1)
    path = [app.pixel(0, 0), app.pixel(1, 1), app.pixel(2, 2)]
    app.drag(app.paper, path, lambda: app.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z"))
    assert (len(app.points), app.run.updates) == (100, 5)


def test_panning_adds_nothing_and_the_brush_adds_many(app):
    app.drag(app.paper, [QPoint(200, 200), QPoint(300, 200)])
    assert app.points == []
    assert app.canvas.parts.centre[0] < -1
    app.press("B")
    app.drag(app.paper, [QPoint(x, 200) for x in range(200, 400, 20)], button=RIGHT)
    assert app.lab.data.labels.tolist() == [-1] * 40
    app.press("Ctrl+Z")
    assert app.points == []


def test_the_transport_keys(li_hang):
    app, visited = li_hang, []
    for key in ("Right", "Right", "PgDown", "Left", "PgUp", "End", "Right", "Home", "Left"):
        app.press(key)
        visited.append(app.session.frame.snapshot.t)
    assert visited == [1, 2, 3, 2, 1, 7, 7, 0, 0]
    app.press("Space")
    app.wait_until(lambda: app.session.playback.cursor.place == 1)
    app.press("Space")
    assert (app.session.playback.is_playing, app.session.frame.phase) == (False, 1)
    app.press(*["]"] * 8, "Space")
    app.wait_until(lambda: not app.session.playback.is_playing)
    assert app.transport.position.text() == "t = 7 updates"


def test_the_timeline_the_plots_and_the_table_all_seek(li_hang):
    app, timeline = li_hang, li_hang.transport.timeline
    QTest.mouseClick(timeline, LEFT, pos=QPoint(timeline.width() * 3 // 7, 8))
    assert app.session.playback.cursor.place == 3
    chart = app.plots.charts[0]
    at = chart.getViewBox().mapViewToScene(QPointF(5, 1))
    QTest.mouseClick(app.plots.viewport(), LEFT, pos=at.toPoint())
    table = app.table("trace").table
    assert table.currentIndex().row() == app.session.playback.cursor.place == 5
    table.scrollToTop()
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(1, 0)).center()
    )
    assert app.session.playback.cursor.place == 1


def test_the_step_in_numbers_in_both_forms(li_hang):
    app = li_hang
    app.press("Right", "Right")
    app.rest()
    assert [" ".join(line.split()) for line in app.step.text().splitlines()] == [
        "Update 2. Point 3 has label −1 but a positive score, so it is a mistake. "
        "Subtract x from w. · now 1 misclassified",
        "score = w_t−1·x = (1, 3, 3)·(1, 1, 1) = 7 the first entries are the bias w₀ and x₀ = 1",
        "w_t = w_t−1 − x = (1, 3, 3) − (1, 1, 1) = (0, 2, 2) the point now scores 4",
    ]
    app.set("algorithm", "dual")
    app.press("End")
    assert app.step.text().splitlines()[1:] == [
        "Last update, on point 3: score = Σ α_jy_jG_j,3 + b = 2·6 − 4·2 + (−2) = 2",
        "α_3 = 4 + 1 = 5,  b = −2 + (−1) = −3,  α = (2, 0, 5)",
        "w = Σ α·y·x = 2·(3, 3) − 5·(1, 1) = (1, 1)",
    ]


def test_the_tint_on_screen_is_the_predicted_class(li_hang):
    app = li_hang
    app.press("End")
    picture = app.canvas.grab().toImage()
    for point in ([0.6, 1.9], [1.4, 2.3], [3.4, 0.3], [2.3, 0.2]):
        colour = picture.pixelColor(app.pixel(*point))
        assert np.sign(colour.blue() - colour.red()) == app.run.predict(point)[0]
    zoom = app.canvas.parts.zoom
    assert zoom[0] == pytest.approx(-zoom[1])


def test_hovering_reads_score_class_and_distance(li_hang):
    app = li_hang
    app.press("End")
    app.hover(app.paper, app.pixel(3, 2))
    assert (
        app.canvas.mouse.readout()
        == "(3, 2)«quiet|  score»\xa02«quiet|  predicted»\xa0+1«quiet|  distance»\xa01.41"
    )


def test_the_projection_keeps_every_point_on_its_true_side(app):
    app.choose("example_iris")
    projection = app.session.results.geometry.projection
    for _ in range(app.run.updates):
        app.press("Right")
        snapshot = app.session.frame.snapshot
        w = snapshot.step.weights_after
        distances = (projection.sample @ w[1:] + w[0]) / np.linalg.norm(w[1:])
        assert projection.places(projection.sample, snapshot.after)[:, 1] == pytest.approx(
            distances
        )
    app.click(0, 0)
    assert (len(app.points), "more than two features" in app.message) == (100, True)


def test_xor_offers_pocket_and_a_kernel(app):
    app.choose("example_xor")
    assert app.headline.startswith("Not linearly separable")
    assert "Error rate" in app.plots.charts[-1].spec.title
    app.push(app.verdict.offers.pocket)
    assert app.run.errors == 1
    app.push(app.verdict.offers.kernel)
    assert app.headline == "Converged: T = 4 ≤ R²/ρ² = 5"
    assert not app.verdict.offers.kernel.isVisible()


def test_only_the_settings_that_apply_are_shown(li_hang):
    app = li_hang
    kernel = app.panel("settings").fields["kernel"]
    shown = [name for name, field in app.panel("settings").fields.items() if field.isVisible()]
    assert sorted(shown) == ["algorithm", "eta", "init", "multiclass", "x0"]
    assert sorted(name for names in GROUPS.values() for name in names) == sorted(SPECS)
    app.set("algorithm", "dual")
    assert kernel.isVisible()
    app.set("kernel", "rbf")
    app.set("algorithm", "primal")
    assert app.lab.settings.kernel == "linear"
    app.set("algorithm", "dual")
    assert app.lab.settings.kernel == "rbf"
    app.set("eta", 0.001)
    assert app.lab.settings.eta == 0.001


def test_clicks_land_in_raw_units_when_scaled(li_hang):
    li_hang.set("scale", 10)
    li_hang.click(20, 10)
    assert li_hang.points[-1] == [2, 1]
    assert (
        li_hang.run.weights.tolist()
        == train(li_hang.points, [1, 1, -1, 1], scale=10).weights.tolist()
    )


def test_a_long_run_can_be_cancelled_and_shows_nothing_stale(app):
    app.choose("example_xor")
    app.set("algorithm", "batch")
    app.set("max_updates", 10**8)
    assert app.session.results is None
    cancel = app.transport.activity.cancel
    app.wait_until(cancel.isVisible)
    app.push(cancel)
    assert (app.headline, len(app.points)) == ("No run", 4)


def test_the_plots_keep_their_numbers_after_being_empty(app):
    app.choose("example_and")
    app.press("Ctrl+N", "Ctrl+1")
    for x, y, button in ((1, 1, LEFT), (2, 2, LEFT), (-2, -1, RIGHT), (1, -2, RIGHT)):
        app.click(x, y, button)
    app.settle()
    assert (len(app.plots.charts), list(bare_axes(app.window))) == (3, [])


@pytest.mark.parametrize("size", [1e8, -1.5e10, 1e-7, 1e30])
def test_axes_keep_their_numbers_at_any_size(app, size):
    app.set("max_updates", 20)
    step = 1 if 1 < abs(size) < 1e11 else size
    app.window.files.paste(
        "".join(f"{size + k * step},{size - k * step},{k % 2}\n" for k in range(4))
    )
    app.settle()
    assert list(bare_axes(app.window)) == []


def test_plots_that_come_back_have_room_for_numbers_of_another_width(app):
    for size in (123456.0, 1.0, 1.5e30, 1.0):
        app.workspace.open(Opened(Lab()))
        app.settle()
        points = Dataset(np.array([[size, 0], [-size, 1]]), np.array([1, -1], np.int8))
        app.workspace.open(Opened(Lab(points)))
        app.settle()
        assert list(bare_axes(app.window)) == []


@pytest.mark.parametrize("height", [160, 175, 200])
def test_a_low_canvas_still_numbers_its_second_axis(app, height):
    app.choose("example_and")
    app.canvas.setFixedHeight(height)
    app.pump()
    app.session.show_box((-0.2, -0.2, 1.2, 1.2))
    app.settle()
    assert list(bare_axes(app.window)) == []


def test_low_plots_are_fewer_and_whole(app):
    app.choose("example_xor")
    app.settle()
    app.plots.setFixedSize(305, 180)
    app.settle()
    assert 0 < len(app.plots.charts) < 3
    assert list(bare_axes(app.window)) == []


def test_a_newcomers_short_run_is_offered_a_way_to_be_longer(app):
    for x, y, button in ((1, 1, LEFT), (2, 2, LEFT), (-2, -1, RIGHT), (-1, -2, RIGHT)):
        app.click(x, y, button)
    mine = app.points
    assert app.run.updates == 1
    app.push(app.verdict.offers.lengthen)
    assert (app.points[:4], app.run.updates >= 10, app.session.t) == (mine, True, 0)
    assert not app.verdict.offers.lengthen.isVisible()
    app.press("Ctrl+Z")
    assert app.points == mine
