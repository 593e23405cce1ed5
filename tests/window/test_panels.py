"""The panels, and the lecture hall."""

import json

import numpy as np
import pytest
import shiboken6
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLineEdit, QSlider

from driver import LEFT, Driver
from perceptron_core.base.marks import plain
from perceptron_core.exact.geometry import rectangle
from perceptron_core.geometry.weight_space import WeightSpace
from perceptron_core.teaching.claims import ProofStep
from perceptron_core.teaching.live_proof import checks
from perceptron_lab.shell.docks import PANELS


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
    panel = app.panel("histogram")
    panel.runs.setText(str(60))
    app.push(panel.start)
    _, output, _ = command(
        "trials", "--generate", "random-line", "--points", 20, "--runs", 60, "--json"
    )
    assert app.session.view.trials.summary() == json.loads(output)

    view = panel.histogram
    low, high = view.histogram.edges[:2]
    bars = view.plot.parts.named["bars"].opts
    assert sum(bars["height"]) == pytest.approx(60)
    assert bars["height"][0] == (app.session.view.trials.columns["updates"] < high).sum()
    at = view.plot.getViewBox().mapViewToScene(QPointF((low + high) / 2, 1))
    QTest.mouseClick(view.viewport(), LEFT, pos=at.toPoint())
    assert low < app.run.updates < high
    assert app.session.view.trials is not None
    app.click(0.5, 1.2)
    assert app.session.view.trials is None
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
    app.hover(panel, QPoint(50, 30))
    assert app.session.view.lit is ProofStep.ALIGNMENT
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
    panel = app.panel("weight-space")
    app.push(panel.remedy)
    space, z = WeightSpace(app.run), app.run.problem.points * app.run.data.labels[:, None]
    assert (space.cone(rectangle(-9, -9, 9, 9)) @ z.T >= -1e-9).all()
    assert space.loss(np.array([[1.0, -2.0]])) == pytest.approx(
        np.maximum(0, -z @ [1, -2]).sum(), rel=1e-3
    )
    QTest.mouseClick(panel.plane.viewport(), LEFT, pos=QPoint(20, 20))
    _, across, up = app.lab.settings.init
    assert across < 0 < up


def test_a_presentation_keeps_the_stage_the_step_and_the_transport(li_hang):
    app, window = li_hang, li_hang.window
    proof = app.panel("proof")
    extras = (proof, window.menuBar(), window.toolbar)
    app.press("F5", "PgDown", "PgDown", "PgUp")
    window.resize(1920, 1080)
    app.pump()
    assert (app.session.playback.cursor.place, app.session.view.theme.scale) == (1, 2)
    assert not any(part.isVisible() for part in extras)
    assert window.step.isVisible() and window.stage.view("proof").isVisible()
    app.press("Esc")
    assert all(part.isVisible() for part in (*extras, window.plots))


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


def test_a_window_that_is_ended_with_panels_open_goes_quietly(qtbot, private_home):
    app = Driver()
    app.press("Ctrl+1", "Ctrl+9")
    app.window.close_without_asking()
    with qtbot.captureExceptions() as raised:
        shiboken6.delete(app.window)
    assert raised == []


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
