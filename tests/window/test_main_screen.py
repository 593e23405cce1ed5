"""The main screen from the empty window to the end of a run."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from drawn import drawn, tip_of, words_on
from driver import LEFT, RIGHT
from perceptron_core.base.marks import plain
from perceptron_core.course.captions import filled


def readings(app):
    return [plain(chart.parts.named["reading"].text) for chart in app.plots.charts]


def curve_of(chart, name):
    return np.column_stack(chart.parts.named[name].getData())


def test_a_click_on_an_example_plays_it(app):
    welcome = app.stage.welcome
    assert (welcome.isVisible(), app.plots.isVisible(), len(welcome.cards)) == (True, False, 3)
    app.push(welcome.cards["narrow-margin"])
    app.wait_until(lambda: app.session.playback.is_playing)
    assert (len(app.points), welcome.isVisible(), app.plots.isVisible()) == (15, False, True)


def test_the_empty_window_offers_the_first_lesson(app):
    app.push(app.stage.welcome.lesson)
    assert app.workspace.built_in == "A decision by weights"


def test_the_start_gives_nothing_away(li_hang, monkeypatch):
    app = li_hang
    assert not drawn(app, "mistakes 0") and drawn(app, "separator label")
    assert "at most R²/ρ² = 117 updates" in words_on(app.verdict, monkeypatch)
    assert app.transport.position.text() == "t = 0 updates"
    assert all(chart.getViewBox().viewRange()[0][1] != 7 for chart in app.plots.charts)
    app.session.playback.seek(3)
    assert curve_of(app.plots.charts[1], "norm_w")[:, 0].max() == 3


def test_the_end_looks_finished(li_hang, monkeypatch):
    app = li_hang
    leftovers = ("chosen", "line before", "arrow before", "arrow step", "arrow x")
    app.session.playback.seek(6)
    assert all(drawn(app, name) for name in leftovers)
    app.press("End")
    assert not any(drawn(app, name) for name in leftovers)
    assert "mistake" not in app.step.text()
    assert "T = 7 updates, within the bound of R²/ρ² = 117" in words_on(app.verdict, monkeypatch)


def test_every_part_of_a_frame_shows_the_same_moment(li_hang):
    """Update 2 takes w from (1, 3, 3) to (0, 2, 2)."""
    app, moments = li_hang, set()
    app.session.playback.seek(1)
    scale = app.canvas.plane_drawing.grips.scale
    app.press("Right")
    while app.session.playback.is_moving:
        app.session.playback.advance(0.05)
        moved = 3 - tip_of(app, "arrow after")[0] / scale
        assert curve_of(app.plots.charts[1], "norm_w")[-1, 0] == pytest.approx(1 + moved)
        w = filled("{{w}}", app.session.frame.standing)
        length = readings(app)[1].split()[2]
        moments.add((moved > 1 - 1e-9, app.transport.position.text(), length, w))
    assert moments == {
        (False, "t = 1 update", "4.36", "(1, 3, 3)"),
        (True, "t = 2 updates", "2.83", "(0, 2, 2)"),
    }


def test_the_turn_of_the_boundary_gets_most_of_the_time(li_hang):
    playback, sweeps = li_hang.session.playback, []
    playback.seek(1)
    li_hang.press("Space")
    while playback.cursor.place < 3:
        playback.advance(0.02)
        if playback.cursor.place == 2:
            sweeps.append(li_hang.session.frame.sweep)
    turning = sum(0 < sweep < 1 for sweep in sweeps)
    assert turning * 0.02 > 1.2 and turning > len(sweeps) / 2


def test_a_ring_goes_when_the_boundary_passes_its_point(li_hang):
    """In update 4, w goes from (−1, 1, 1) to (−2, 0, 0), and (1, 1) changes side after a third."""
    app, rings = li_hang, {}
    app.session.playback.seek(3)
    app.press("Right")
    while app.session.playback.is_moving:
        app.session.playback.advance(0.03)
        item = drawn(app, "mistakes 0")
        rings[app.session.frame.sweep] = bool(item) and 1 in item.getData()[0]
    assert all(is_ringed == (sweep <= 1 / 3) for sweep, is_ringed in rings.items())
    assert any(1 / 3 < sweep < 1 for sweep in rings)


def test_names_stay_in_place_while_the_boundary_turns(app):
    app.choose("example_wide-margin")
    app.session.playback.seek(2)
    app.press("Right")
    places = set()
    while app.session.playback.is_moving:
        app.session.playback.advance(0.05)
        if app.session.frame.sweep:
            names = ("name before", "name x", "name step", "separator label", "row 11")
            places.add(tuple(tip_of(app, name) for name in names))
    assert len(places) == 1


@pytest.mark.parametrize("size", [(1000, 750), (1200, 850), (1920, 1080)])
def test_the_final_boundary_does_not_cross_the_name_of_w_f(app, size):
    app.window.resize(*size)
    app.choose("example_wide-margin")
    app.press("End")
    label = drawn(app, "separator label")
    left, top, right, bottom = label.boundingRect().translated(label.pos()).getCoords()
    corners = np.array([(x, y) for x in (left, right) for y in (top, bottom)])
    scores = -3 + app.canvas.parts.to_plane(corners) @ [3.5, 2.5]
    assert len(set(np.sign(scores))) == 1


def test_the_third_plot_shows_the_floor_overtake_the_ceiling(li_hang):
    chart = li_hang.plots.charts[2]
    floor, ceiling = (curve_of(chart, name) for name in ("wf_dot_w_min", "norm_w_max"))
    assert floor[:, 1] == pytest.approx(floor[:, 0] * (26 / 117) ** 0.5)
    is_above = floor[:, 1] > ceiling[:, 1]
    assert is_above.any() and (is_above == (floor[:, 0] > 117)).all()
    assert readings(li_hang)[2] == "tρ ≤ w_f·w_t ≤ ‖w_t‖ ≤ R√t"
    li_hang.choose("cosine")
    assert readings(li_hang)[2].startswith("cos θ")


def test_no_plot_moves_when_the_points_stop_being_separable(li_hang, monkeypatch):
    app = li_hang

    def place_of_the_length():
        (chart,) = (each for each in app.plots.charts if "length of w" in each.spec.title)
        return chart.geometry()

    before = place_of_the_length()
    app.click(3.5, 3, RIGHT)
    app.settle()
    assert app.run.margin.separable is False and place_of_the_length() == before
    assert "so the convergence proof does not apply" in words_on(app.plots, monkeypatch)


def test_pointing_at_r_or_rho_shows_its_geometry(li_hang):
    app = li_hang
    for word, name in (("radius", "circle"), ("margin", "band")):
        assert not drawn(app, name)
        y = app.verdict.height() // 2
        x = next(
            x for x in range(app.verdict.width()) if word in app.verdict.words_at(QPointF(x, y))
        )
        app.hover(app.verdict.viewport(), QPoint(x + 20, y))
        assert drawn(app, name)


def test_the_bias_switch_can_be_undone_and_stays_under_the_pointer(li_hang):
    app, switch = li_hang, li_hang.window.toolbar.bias
    app.session.change_settings(x0=-1)
    for expected in (0, -1, 0):
        QTest.mouseClick(switch, LEFT, pos=QPoint(6, switch.height() // 2))
        assert (app.lab.settings.x0, switch.isChecked()) == (expected, bool(expected))
    app.press("Ctrl+Z")
    assert (app.lab.settings.x0, switch.isChecked()) == (-1, True)
    app.session.change_settings(x0=1)
    app.settle()
    place = switch.pos()
    app.choose("bias")
    assert switch.pos() == place


def test_opening_a_panel_keeps_the_points_in_view(app):
    app.click(-6, 0)
    app.click(6, 1)
    app.panel("settings")
    app.settle()
    assert all(app.canvas.parts.rect.contains(app.pixel(*point)) for point in app.points)


def test_marks_and_type_grow_with_the_window(li_hang):
    def sizes():
        li_hang.settle()
        return np.array([drawn(li_hang, "points +1").opts["size"], li_hang.step.height()])

    small = sizes()
    li_hang.window.resize(1920, 1080)
    assert (sizes() > 1.2 * small).all()


def test_a_screen_reader_gets_the_content_of_texts(li_hang):
    def told(widget):
        interface = QAccessible.queryAccessibleInterface(widget)
        return " ".join(map(interface.text, (QAccessible.Text.Name, QAccessible.Text.Description)))

    app = li_hang
    app.session.playback.seek(2)
    assert "Point 3 has label −1" in told(app.step) and "at most" in told(app.verdict)
    app.press("H")
    app.settle()
    assert "next update" in told(app.question.prompt)
    app.press("Esc", "Ctrl+N", "Ctrl+E")
    assert "Add some points" in told(app.banner.label)
    app.choose("lesson_3")
    assert "w \\leftarrow w +" in told(app.lesson.text)
