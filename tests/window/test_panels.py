"""The panels, the lessons and the lecture hall."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider

from driver import LEFT, Driver
from perceptron_core.base.marks import plain
from perceptron_core.explain.live_proof import checks
from perceptron_core.numerics.geometry import rectangle
from perceptron_core.scene.weight_space import WeightSpace
from perceptron_lab.shell.docks import PANELS
from perceptron_lab.state.lessons import lessons


def test_the_point_table_types_reorders_relabels_and_deletes(li_hang):
    app, panel = li_hang, li_hang.panel("points")
    app.push(panel.buttons["Add"])
    app.type_into(panel.table.findChild(QLineEdit), "-0.125")
    app.settle()
    assert app.points[3] == [-0.125, 0]
    app.push(panel.buttons["↑"])
    app.push(panel.buttons["Flip"])
    assert (app.points[2], app.lab.data.labels.tolist()) == ([-0.125, 0], [1, 1, -1, -1])
    assert not panel.model.setData(panel.model.index(0, 1), "nan")
    app.push(panel.buttons["Delete"])
    assert app.headline == "Converged: T = 7 ≤ R²/ρ² = 117"


def test_trials_match_the_command_line_and_a_bar_replays_its_run(app, command):
    app.choose("generate")
    app.type_into(app.dialog().points, 20)
    app.settle()
    assert len(app.points) == 20, app.message
    panel = app.panel("trials")
    panel.runs.setText(str(60))
    app.push(panel.start)
    _, output, _ = command(
        "trials", "--generate", "random-line", "--points", 20, "--runs", 60, "--json"
    )
    assert panel.trials.summary() == json.loads(output)

    view = panel.histogram
    low, high = view.histogram.edges[:2]
    bars = view.plot.parts.named["bars"].opts
    assert sum(bars["height"]) == pytest.approx(60)
    assert bars["height"][0] == (panel.trials.columns["updates"] < high).sum()
    at = view.plot.getViewBox().mapViewToScene(QPointF((low + high) / 2, 1))
    QTest.mouseClick(view.viewport(), LEFT, pos=at.toPoint())
    assert low < app.run.updates < high
    assert panel.trials is not None
    app.click(0.5, 1.2)
    assert panel.trials is None
    assert "all runs would be equal" in panel.notes.text()


def test_the_proof_has_this_steps_numbers_and_lights_up(li_hang):
    app, panel = li_hang, li_hang.panel("proof")
    app.press("End")
    assert [plain(check.text) for check in checks(app.session.frame.snapshot)] == [
        "3.3 ≥ 7·1·0.4714 = 3.3  ·  slack 0",
        "11 ≤ 7·1²·26 = 182  ·  slack 171",
        "0.2446 ≤ 0.9949 ≤ 1  ·  slack 0.7503",
        "t = 7 ≤ 117  ·  slack 110",
    ]
    unlit = app.canvas.grab().toImage()
    QTest.mouseMove(panel, QPoint(50, 30))
    assert app.session.view.lit == "alignment"
    assert app.run.margin.nearest.tolist() == [0, 2]
    assert app.canvas.grab().toImage() != unlit
    app.choose("example_xor")
    assert "This step fails" in checks(app.session.frame.snapshot)[0].text


def test_the_lifted_view_turns(li_hang):
    panel = li_hang.panel("lifted")
    before = panel.grab().toImage()
    li_hang.drag(panel, [QPoint(50, 50), QPoint(120, 80)])
    assert panel.grab().toImage() != before


def test_weight_space(app):
    app.choose("example_wide-margin")
    panel = app.panel("weights")
    app.push(panel.remedy)
    space, z = WeightSpace(app.run), app.run.problem.points * app.run.data.labels[:, None]
    assert (space.cone(rectangle(-9, -9, 9, 9)) @ z.T >= -1e-9).all()
    assert space.loss(np.array([[1.0, -2.0]])) == pytest.approx(
        np.maximum(0, -z @ [1, -2]).sum(), rel=1e-3
    )
    QTest.mouseClick(panel.plane.viewport(), LEFT, pos=QPoint(20, 20))
    _, across, up = app.lab.settings.init
    assert across < 0 < up


@pytest.mark.parametrize("number", range(1, len(lessons()) + 1))
def test_each_lesson_plays_and_gives_the_points_back(app, number):
    app.click(1, 2)
    app.choose(f"lesson_{number}")
    bar = app.window.lesson
    app.press(*["]"] * 9)
    for page in lessons()[number - 1].pages:
        assert app.session.frame.snapshot.t == min(page.cursor, app.run.updates)
        assert not any(mark in bar.text.text() for mark in ("$", "nan", "None"))
        assert not page.panel or app.window.docks.docks[page.panel].isVisible()
        app.press("Home", "Space")
        app.wait_until(lambda: app.session.playback.t == app.run.updates)
        app.click(0.5, -0.5)
        app.push(bar.next)
    app.push(bar.end)
    assert (app.points, bar.isVisible()) == ([[1, 2]], False)
    app.press("Ctrl+Z")
    assert app.points == []


def test_what_the_lessons_claim_is_so():
    pages = {lesson.title: lesson.pages for lesson in lessons()}
    assert "α = (2, 0, 5) and b = −3" in " ".join(pages["The dual form"][2].filled().split())
    wide, narrow, tight = (page.lab().train() for page in pages["The margin sets the bound"])
    assert (wide.bound < narrow.bound, tight.updates) == (True, tight.bound)
    assert pages["XOR, pocket and kernels"][1].lab().train().errors == 1
    assert pages["The bias is x₀"][0].lab().train().margin.separable is False
    assert all(page.lab().train().errors > 1 for page in pages["A line and its normal"][1:])


def test_presentation_keeps_only_canvas_plots_and_transport(li_hang):
    app, window = li_hang, li_hang.window
    proof = app.panel("proof")
    extras = (proof, window.menuBar(), window.toolbar, window.step)
    app.press("F5", "PgDown", "PgDown", "PgUp")
    assert (app.session.playback.t, app.session.view.theme.scale > 1) == (1, True)
    assert not any(part.isVisible() for part in extras)
    app.press("Esc")
    assert all(part.isVisible() for part in extras)


def test_a_clicker_runs_a_lesson_with_its_panel(li_hang):
    app = li_hang
    app.press("Right", "Right")
    app.choose("lesson_7")
    app.press("F5", "End", "PgDown")
    assert "2 of 3" in app.window.lesson.text.text()
    assert app.window.docks.docks["gram"].isVisible()
    app.press("Esc")
    app.push(app.window.lesson.end)
    assert app.session.playback.t == 2


def test_layout_and_theme_are_remembered_and_can_be_reset(qtbot, private_home):
    first = Driver()
    first.press("Ctrl+D", "Ctrl+4")
    first.close()
    second = Driver()
    assert second.session.view.theme.is_dark
    assert second.window.docks.panel("proof").isVisible()
    second.choose("reset_layout")
    assert not second.window.docks.panel("proof").isVisible()
    second.close()


def test_every_control_has_a_name_and_takes_the_keyboard(li_hang):
    for name in PANELS:
        li_hang.panel(name)
        for kind in (QAbstractButton, QComboBox, QSlider, QAbstractItemView):
            for control in li_hang.window.findChildren(kind):
                is_qts_own = control.metaObject().className() in (
                    "QHeaderView",
                    "QTableCornerButton",
                )
                if control.isVisible() and not (
                    is_qts_own or control.objectName().startswith(("qt_", "Scroll"))
                ):
                    assert control.accessibleName() or control.text()
                    assert control.focusPolicy() & Qt.FocusPolicy.TabFocus
