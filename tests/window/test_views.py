"""The views, and choosing them for the stage."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QToolTip,
)

from drawn import drawn, words_on
from driver import LEFT
from perceptron_core.base.marks import plain
from perceptron_core.exact.geometry import rectangle
from perceptron_core.explain.claims import ProofStep
from perceptron_core.explain.live_proof import checks
from perceptron_core.geometry.weight_space import WeightSpace
from perceptron_core.runs.moment import ViewName
from perceptron_lab.graphics.text import spoken
from perceptron_lab.panels.points import PointsModel
from perceptron_lab.views.table import VIEWS
from perceptron_lab.views.view import View


def test_the_gram_view_has_alpha_as_the_sum_uses_it(li_hang, monkeypatch):
    app = li_hang
    app.set("algorithm", "dual")
    app.session.playback.seek(5)
    assert "1·18 − 3·6 + (−2) = −2" in app.step.text()
    assert "1 → 2 0 3 b = −2 → −1" in words_on(app.beside("gram"), monkeypatch)


def test_a_pinned_run_stays_visible_and_is_named_by_what_differs(app, monkeypatch):
    app.choose("example_narrow-margin")
    app.set("order", "shuffled")
    app.beside("histogram")
    first, mean = app.run, app.session.frame.trials.statistics("updates")["mean"]
    app.press("Esc", "P")
    app.session.change_settings(order="random", scale=2)
    app.settle()
    assert f"mean {mean:.4g}" in words_on(app.stage.view("histogram"), monkeypatch)
    verdict = words_on(app.verdict, monkeypatch)
    assert f"Pinned · Order: Shuffle once, Scale: off · T = {first.updates} ≤ 192" in verdict
    place = np.array(drawn(app, "pinned").pos().toTuple())
    assert first.decision_function(place / 2)[0] == pytest.approx(0, abs=1e-9)
    app.beside("plots")
    curve = app.plots.charts[1].parts.named["pinned"].getData()[1]
    assert curve[-1] == pytest.approx(np.linalg.norm(first.weights))
    app.press("P")
    assert not drawn(app, "pinned")


def test_keys_change_the_second_view_and_swap_the_two(li_hang):
    app, stage = li_hang, li_hang.stage
    app.press("C", "X")
    assert stage.view("squeeze").isVisible() and not app.plots.isVisible()
    assert stage.view("squeeze").parent() is stage.main and app.canvas.parent() is stage.second_view
    QTest.mouseClick(app.paper, LEFT, pos=app.pixel(2, 0))
    assert app.points[-1] == pytest.approx([2, 0], abs=0.1)


def test_the_proof_has_this_steps_numbers_and_lights_up(li_hang):
    app, panel = li_hang, li_hang.beside("proof")
    app.press("End")
    assert [plain(check.text) for check in checks(app.session.frame.snapshot)] == [
        "3.3 ≥ 7·0.4714 = 3.3  ·  the sides differ by 0",
        "11 ≤ 7·26 = 182  ·  the sides differ by 171",
        "0.2446 ≤ 0.9949 ≤ 1  ·  the sides differ by 0.7503",
        "t = 7 ≤ 117  ·  the sides differ by 110",
    ]
    unlit = app.canvas.grab().toImage()
    app.hover(panel.viewport(), QPoint(50, 30))
    assert app.session.frame.lit is ProofStep.ALIGNMENT
    assert app.run.margin.nearest.tolist() == [0, 2]
    assert app.canvas.grab().toImage() != unlit
    app.choose("example_xor")
    assert "This step fails" in checks(app.session.frame.snapshot)[0].text


def test_the_lifted_view_turns(li_hang):
    panel = li_hang.beside("lifted")
    before = panel.grab().toImage()
    li_hang.drag(panel.viewport(), [QPoint(50, 50), QPoint(120, 80)])
    assert panel.grab().toImage() != before


def test_weight_space(app):
    app.choose("example_wide-margin")
    panel = app.beside("weight-space")
    app.push(panel.remedy)
    space, z = WeightSpace(app.run), app.run.problem.points * app.run.data.labels[:, None]
    assert (space.cone(rectangle(-9, -9, 9, 9)) @ z.T >= -1e-9).all()
    assert space.loss(np.array([[1.0, -2.0]])) == pytest.approx(
        np.maximum(0, -z @ [1, -2]).sum(), rel=1e-3
    )
    QTest.mouseClick(panel.viewport(), LEFT, pos=QPoint(20, 20))
    assert (app.lab.settings.init, "Steer" in app.message) == ("zero", True)
    app.press("S")
    QTest.mouseClick(panel.viewport(), LEFT, pos=QPoint(20, 20))
    across, up = app.lab.settings.init
    assert across < 0 < up


def test_adaline_plots_its_squared_error_beside_the_least_squares_line(li_hang):
    li_hang.set("algorithm", "adaline")
    li_hang.settle()
    assert "Mean squared error" in li_hang.plots.charts[0].spec.title
    assert li_hang.canvas.parts.named["least squares"].isVisible()


def test_the_picker_has_a_picture_of_each_view_and_fills_both_places(li_hang):
    app = li_hang
    app.press("W")
    app.settle()
    cards = app.dialog().cards
    pictures = [card.icon().pixmap(176, 104).toImage() for card in cards.values()]
    assert len({bytes(each.constBits()) for each in pictures}) == len(VIEWS)
    app.dialog().reject()
    stages = []
    picker = app.window.picker
    for side, card in ((1, cards["squeeze"]), (0, cards["squeeze"]), (1, picker.none)):
        app.press("W")
        QTest.mouseClick(picker.side, LEFT, pos=picker.side.tabRect(side).center())
        app.push(card)
        stages.append(app.session.shown.stage)
    assert stages == [("canvas", "squeeze"), ("squeeze", "canvas"), ("squeeze",)]
    assert (app.stage.view("squeeze").isVisible(), app.dialog()) == (True, None)


def test_a_new_view_is_one_class_and_its_row(app, command, monkeypatch, tmp_path):
    class Counter(View):
        title = about = "Counter"

        def draw_snapshot(self, snapshot, frame):
            self.say(f"{snapshot.t} so far")

    monkeypatch.setitem(VIEWS, ViewName.GRAM, Counter)
    app.choose("example_li-hang")
    app.press("End")
    assert words_on(app.beside("gram"), monkeypatch) == "7 so far"
    lab = app.export("save", tmp_path / "a.plab")
    assert command("render", lab, "--part", "gram", "--out", tmp_path / "a.svg")[0] == 0
    assert "7 so far" in (tmp_path / "a.svg").read_text("utf-8")


def test_a_view_that_a_lab_names_and_we_lack_is_named(li_hang, tmp_path):
    path = li_hang.export("save", tmp_path / "a.plab")
    path.write_text(path.read_text().replace('"plots"', '"sqeeze"'))
    li_hang.open(path)
    assert "damaged" in li_hang.message and "sqeeze" in li_hang.message


@pytest.mark.parametrize(
    ("where", "words", "expected"),
    [
        ("verdict", "R²/ρ²", ["largest norm", "smallest y·", "ρ = 0.471404521"]),
        ("step", "score", ["Its sign is the class"]),
        ("plots", "w_f", ["classifies every point correctly"]),
    ],
)
def test_pointing_at_a_symbol_says_what_it_is(li_hang, where, words, expected):
    view = getattr(li_hang, where)
    grid = (QPoint(x, y) for y in range(0, view.height(), 4) for x in range(0, view.width(), 20))
    at = next(each for each in grid if words in view.words_at(QPointF(each)))
    QApplication.sendEvent(
        view.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, view.mapToGlobal(at))
    )
    said = spoken(QToolTip.text())
    QToolTip.hideText()
    assert all(each in said for each in expected), said


def test_selecting_every_point_does_not_ask_about_each_row(app, monkeypatch):
    asked, flags = [], PointsModel.flags

    def counted(model, index):
        asked.append(index.row())
        return flags(model, index)

    monkeypatch.setattr(PointsModel, "flags", counted)
    app.choose("example_digits")
    panel = app.panel("points")
    panel.table.setFocus()
    app.press("Ctrl+A")
    panel.grab()
    assert panel.table.selectionModel().selection()[0].height() == len(app.points)
    assert 0 < len(set(asked)) < len(app.points) / 10
