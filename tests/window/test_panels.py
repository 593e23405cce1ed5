"""The panels."""

import json

import pytest
import shiboken6
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider

from driver import LEFT, Driver
from perceptron_core.runs.moment import Panel
from perceptron_lab.shell.docks import DOCKS


def test_the_point_table_types_reorders_relabels_and_deletes(li_hang):
    app, panel = li_hang, li_hang.panel("points")
    app.push(panel.add)
    app.type_into(panel.table.findChild(QLineEdit), "-0.125")
    app.settle()
    assert app.points[3] == [-0.125, 0]
    app.push(panel.up)
    app.push(panel.flip)
    assert (app.points[2], app.lab.data.labels.tolist()) == ([-0.125, 0], [1, 1, -1, -1])
    assert not panel.model.setData(panel.model.index(0, 1), "nan")
    app.push(panel.delete)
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
    assert app.session.frame.trials.summary() == json.loads(output)

    view = app.stage.view("histogram")
    low, high = view.histogram.edges[:2]
    bars = view.plot.parts.named["bars"].opts
    assert sum(bars["height"]) == pytest.approx(60)
    assert bars["height"][0] == (app.session.frame.trials.columns["updates"] < high).sum()
    at = view.plot.getViewBox().mapViewToScene(QPointF((low + high) / 2, 1))
    QTest.mouseClick(view.viewport(), LEFT, pos=at.toPoint())
    assert low < app.run.updates < high
    assert app.session.frame.trials is not None
    app.click(0.5, 1.2)
    app.settle()
    assert len(set(app.session.frame.trials.columns["updates"])) == 1
    assert "all runs would be equal" in panel.notes.text()


def test_layout_and_theme_are_remembered_and_can_be_reset(qtbot, private_home):
    first = Driver()
    first.press("Ctrl+D", "Ctrl+3")
    first.close()
    second = Driver()
    assert second.session.frame.theme.is_dark
    assert second.window.docks.tool(Panel.POINTS).isVisible()
    second.choose("reset_layout")
    assert not second.window.docks.tool(Panel.POINTS).isVisible()
    second.close()


def test_a_window_that_is_ended_with_panels_open_goes_quietly(qtbot, private_home):
    app = Driver()
    app.press("Ctrl+1", "Ctrl+2")
    app.window.close_without_asking()
    with qtbot.captureExceptions() as raised:
        shiboken6.delete(app.window)
    assert raised == []


def test_every_control_has_a_name_and_takes_the_keyboard(li_hang):
    for name in DOCKS:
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


def test_a_slider_moves_the_run_and_is_one_step_of_undo(li_hang):
    app, seen = li_hang, []
    slider = app.panel("settings").sliders["eta"]
    path = [QPoint(slider.width() * k // 4, slider.height() // 2) for k in (2, 1, 0)]
    app.drag(slider, path, lambda: seen.append(app.run.weights[1]))
    assert (len(set(seen)), seen[-1], app.field("eta").text()) == (2, 0.001, "0.001")
    app.press("Ctrl+Z")
    assert app.lab.settings.unusual() == {}


def test_one_click_adopts_the_students_convention(app):
    app.choose("example_and")
    panel = app.panel("check")
    QTest.keyClicks(panel.answer, "-8, 6, 4")
    app.push(panel.start)
    assert "Your answer differs" in panel.result.text()
    app.push(panel.adopt[0])
    assert ("matches" in panel.result.text(), app.run.weights.tolist()) == (True, [-8, 6, 4])


def test_a_feature_is_added_typed_into_saved_and_removed(li_hang, tmp_path):
    app, panel = li_hang, li_hang.panel("points")
    (tmp_path / "test.csv").write_text("0,0,-1\n5,5,1\n")
    app.export("load_test", tmp_path / "test.csv")
    app.push(panel.add_feature)
    app.click_cell(2, 3)
    app.type("-4\n")
    app.open(app.export("save", tmp_path / "a.plab"))
    assert app.points == [[3, 3, 0], [4, 3, 0], [1, 1, -4]]
    assert (len(app.run.weights), app.lab.test.features) == (4, 3)
    app.click_cell(0, 1)
    app.push(panel.remove_feature)
    assert app.points == [[3, 0], [3, 0], [1, -4]]
