"""The derivation in the window, and a w_f in the hand."""

import numpy as np
from PySide6.QtTest import QTest

from drawn import drawn, words_on
from driver import LEFT, RIGHT
from perceptron_core.explain.derivation import Quantity


def test_each_click_adds_a_line_and_the_last_leads_into_the_squeeze(li_hang, monkeypatch):
    app = li_hang
    app.session.playback.seek(2)
    view = app.beside("derivation")
    seen = []
    for _ in range(8):
        seen.append(words_on(view, monkeypatch))
        assert view.to_the_squeeze.isVisible() == (len(seen) >= 7)
        QTest.mouseClick(view.viewport(), LEFT)
    assert [k for k, words in enumerate(seen, 1) if "−14" in words] == [4, 5, 6, 7, 8]
    assert "increase" in seen[2] and "158°" in seen[3] and "−14 ≤ 0" in seen[4]
    QTest.mouseClick(view.viewport(), RIGHT)
    assert app.session.shown.lines == 6
    app.press("PgDown")
    app.push(view.to_the_squeeze)
    assert (app.session.shown.stage, app.session.t) == (("canvas", "squeeze"), 2)


def test_pointing_at_a_term_lights_its_arrow(li_hang):
    app = li_hang
    app.session.playback.seek(2)
    view = app.beside("derivation")
    app.session.show(lines=7)
    lights = {
        Quantity.NEW_W: "glow after",
        Quantity.OLD_W: "glow before",
        Quantity.STEP: "glow step",
        Quantity.MARGIN: "band",
        Quantity.RADIUS: "circle",
    }
    for box, quantity in list(view.term_places):
        app.hover(view.viewport(), box.center().toPoint())
        assert [each for each, name in lights.items() if drawn(app, name)] == [quantity]


def test_a_clicker_plays_the_lines_and_then_the_steps_and_changes_nothing(li_hang):
    app = li_hang
    app.beside("derivation")
    app.session.show(lines=5)
    app.add_page("first", plays=3)
    app.add_page("second")
    app.workspace.turn_to(0)
    written = app.workspace.lesson
    seen = []
    for _ in range(4):
        app.press("PgDown")
        app.rest()
        seen.append((app.workspace.number, app.session.shown.lines, app.session.t))
    assert seen == [(0, 6, 0), (0, 7, 0), (0, 7, 1), (1, 5, 0)]
    assert app.workspace.lesson is written


def test_w_f_is_dragged_only_as_far_as_it_separates_and_is_removed_in_one_click(li_hang):
    app = li_hang
    app.press("M", "S")
    said = []
    way = [app.pixel(1.2, 2.8), app.pixel(1.5, 1.5), app.pixel(0.5, 0.5)]
    app.drag(app.paper, way, lambda: said.append(app.message))
    w = np.array(app.lab.settings.wf)
    assert abs(w @ [1, 1.5, 1.5]) < 0.02
    assert "does not separate the points: point 3" in said[-1]
    assert app.run.bound > 117 and app.run.updates == 7
    app.push(app.verdict.manual_settings.separator)
    assert app.run.bound == 117


def test_w_f_can_be_typed(li_hang):
    app = li_hang
    app.type_into(app.field("wf").lineEdit(), "-3, 1, 1")
    assert app.headline == "Converged: T = 7 ≤ R²/ρ² = 286"
    app.type_into(app.field("wf").lineEdit(), "1, 1, 1")
    app.settle()
    assert "point 3 has" in app.verdict.verdict.summary
    assert app.verdict.manual_settings.separator.isVisible()


def test_the_picture_keeps_its_labels_below_the_reasons(li_hang, monkeypatch):
    li_hang.session.playback.seek(2)
    view = li_hang.put_on_stage("derivation")
    li_hang.session.show(lines=3)
    for width in range(640, 960, 40):
        li_hang.window.resize(width, 900)
        li_hang.settle()
        assert "increase" in words_on(view, monkeypatch), width
