"""Beats, grabbing, predicting and comparing, by mouse and key."""

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from driver import LEFT
from layout import inks_of
from perceptron_core.teaching.lesson import VIEWS
from perceptron_lab.export.figure import Sheet
from perceptron_lab.export.stills import image


def drawn(app, name):
    item = app.canvas.parts.named.get(name)
    return item if item and item.isVisible() else None


def tip_of(app, name):
    return drawn(app, name).pos().toTuple()


def words_on(widget, monkeypatch):
    return " ".join(ink.text for ink in inks_of(widget, monkeypatch))


def test_an_update_comes_one_beat_for_each_press(li_hang):
    """Update 2 takes w from (1, 3, 3) to (0, 2, 2), on the point (1, 1) of class −1."""
    app = li_hang
    app.session.playback.seek(1)
    app.press("U")
    scale, told = app.canvas.grips.scale, []

    def beat():
        app.press("Right")
        app.rest()
        told.append(app.window.step.text().splitlines()[1])

    beat()
    assert (tip_of(app, "arrow x"), drawn(app, "arrow step")) == (
        pytest.approx((1, 1), abs=0.1),
        None,
    )
    beat()
    assert drawn(app, "angle") and "22°: acute, so w·x = 7" in told[-1]
    beat()
    assert tip_of(app, "arrow step") == pytest.approx((-scale, -scale))
    beat()
    assert tip_of(app, "arrow step") == pytest.approx((2 * scale, 2 * scale))
    assert tip_of(app, "arrow after") == pytest.approx((3 * scale, 3 * scale))
    beat()
    assert tip_of(app, "arrow after") == pytest.approx((2 * scale, 2 * scale))
    assert (app.session.playback.cursor.place, len(set(told))) == (2, 5)
    app.press("Left")
    assert "beat 4 of 5" in app.window.step.text()


def test_the_headline_says_converged_only_at_the_end(li_hang, monkeypatch):
    assert words_on(li_hang.window.verdict, monkeypatch).startswith("Will converge: T = 7")
    li_hang.press("End")
    assert words_on(li_hang.window.verdict, monkeypatch).startswith("Converged: T = 7")


def test_a_tie_is_called_one(li_hang):
    li_hang.hover(li_hang.paper, li_hang.pixel(3, 3))
    assert "a tie, which is a mistake" in li_hang.canvas.readout()


def test_the_gram_view_has_alpha_as_the_sum_uses_it(li_hang, monkeypatch):
    app = li_hang
    app.set("algorithm", "dual")
    app.session.playback.seek(5)
    assert "1·18 − 3·6 + (−2) = −2" in app.window.step.text()
    assert "1 → 2 0 3 b = −2 → −1" in words_on(app.panel("gram"), monkeypatch)


def test_a_long_sum_is_shortened_and_not_shrunk(app, monkeypatch):
    app.choose("example_digits")
    app.session.change_settings(algorithm="dual", standardize=True)
    app.settle()
    app.session.playback.seek(12)
    app.window.step.resize(420, 104)
    inks = inks_of(app.window.step, monkeypatch)
    assert min(ink.size for ink in inks if not ink.is_index) >= 12
    assert "a mistake" in " ".join(" ".join(ink.text for ink in inks).split())


def test_dragging_the_tip_and_the_line_sets_the_start(li_hang):
    app, seen = li_hang, []
    path = [app.pixel(0, 0), app.pixel(0.5, 1), app.pixel(2, 1)]
    app.drag(app.paper, path, lambda: seen.append(app.window.step.text().splitlines()[0]))
    assert tip_of(app, "arrow after") == pytest.approx((2, 1), abs=0.1)
    w0, *normal = app.lab.settings.init
    assert (w0, len(set(seen))) == (0, 2)
    assert normal[0] / normal[1] == pytest.approx(2, rel=0.05)
    app.drag(app.paper, [app.pixel(-0.5, 1), app.pixel(1, 1.5), app.pixel(2, 2)])
    w = np.array(app.lab.settings.init)
    assert (w[1:].tolist(), w @ [1, 2, 2]) == (normal, pytest.approx(0, abs=0.1 * normal[0]))
    assert (app.run.updates, "0 mistakes, loss 0" in app.window.step.text()) == (0, True)
    app.press("Ctrl+Z", "Ctrl+Z")
    assert (app.lab.settings.init, len(app.points)) == ("zero", 3)


def test_a_slider_moves_the_run_and_is_one_step_of_undo(li_hang):
    app, seen = li_hang, []
    slider = app.panel("settings").sliders["eta"]
    path = [QPoint(slider.width() * k // 4, slider.height() // 2) for k in (2, 1, 0)]
    app.drag(slider, path, lambda: seen.append(app.run.weights[1]))
    assert (len(set(seen)), seen[-1], app.field("eta").text()) == (2, 0.001, "0.001")
    app.press("Ctrl+Z")
    assert app.lab.settings.unusual() == {}


def test_a_click_on_a_mistake_makes_it_the_next_update(li_hang):
    app = li_hang
    app.click(4, 3)
    app.rest()
    assert app.window.step.text().startswith("Update 1: row 2")
    app.click(3, 3)  # which is right by now
    assert (app.session.t, app.run.indices[0]) == (1, 1)
    app.press("Ctrl+Z")
    assert app.run.indices.tolist() == [0, 2, 2, 2, 0, 2, 2]


def test_a_click_that_only_chose_a_point_to_flip_leaves_the_order_alone(li_hang):
    li_hang.click(4, 3)
    li_hang.press("F")
    assert (li_hang.lab.data.labels.tolist(), li_hang.lab.settings.unusual()) == ([1, -1, -1], {})


def everything_shown(app, monkeypatch):
    window, shown = app.window, []
    for view in ("plots", "squeeze", "visits", "histogram"):
        app.choose(f"beside_{view}")
        shown.append(window.stage.view(view).grab().toImage())
    trace, visits = app.panel("trace"), app.panel("visits")
    shown += [visits.model.rowCount(), visits.passes.grab().toImage()]
    app.panel("trace")
    timeline = window.transport.timeline
    return [
        *shown,
        trace.model.rowCount(),
        timeline.maximum(),
        window.transport.position.text(),
        window.verdict.verdict,
    ]


def test_with_the_future_hidden_runs_that_differ_only_later_look_the_same(app, monkeypatch):
    app.choose("example_narrow-margin")
    app.session.playback.seek(3)
    for hides in (False, True):
        both = []
        for limit in (9, 14):
            app.session.change_settings(max_updates=limit)
            everything_shown(app, monkeypatch)  # opening the panels changes the sizes
            both.append(everything_shown(app, monkeypatch))
        assert all((first == second) == hides for first, second in zip(*both, strict=True)), both
        app.press("Esc", "H")


def test_predicting_the_mistake_the_new_w_and_t(li_hang):
    app, bar = li_hang, li_hang.window.question
    app.press("P", "H")
    app.click(2, 0)  # a miss
    assert not drawn(app, "ghost")
    assert "first update" not in app.window.step.text() and not drawn(app, "mistakes 0")
    app.click(4, 3)
    assert "Not quite" in bar.text.text() and "reaches another first" in bar.text.text()
    app.push(bar.reveal)
    app.rest()
    app.type_into(bar.guess, 3)
    assert "Right." in bar.text.text()

    app.pick(bar.kind, "weights")
    scale = app.canvas.grips.scale
    app.drag(app.paper, [app.pixel(3 * scale, 3 * scale), app.pixel(4 * scale, 4 * scale)])
    assert "wrong sign" in bar.text.text() and drawn(app, "asked your w")
    app.click(2 * scale, 2 * scale)
    assert "Right." in bar.text.text()
    assert (len(app.points), app.lab.settings.unusual()) == (3, {})

    app.pick(bar.kind, "updates")
    app.push(bar.reveal)
    assert (app.session.t, bar.isVisible(), app.window.verdict.isVisible()) == (7, False, True)


def test_a_pinned_run_stays_as_a_ghost_named_by_what_differs(app, monkeypatch):
    app.choose("example_narrow-margin")
    app.set("order", "shuffled")
    app.choose("beside_histogram")
    first, mean = app.run, app.session.view.trials.statistics("updates")["mean"]
    app.press("Esc", "P")
    app.session.change_settings(order="random", scale=2)
    app.settle()
    assert f"mean {mean:.4g}" in words_on(app.window.stage.view("histogram"), monkeypatch)
    verdict = words_on(app.window.verdict, monkeypatch)
    assert f"Pinned · Order: shuffle once, Scale: off · T = {first.updates} ≤ 191.852" in verdict
    place = np.array(drawn(app, "ghost").pos().toTuple())
    assert first.decision_function(place / 2)[0] == pytest.approx(0, abs=1e-9)
    app.choose("beside_plots")
    curve = app.window.plots.charts[1].parts.named["ghost"].getData()[1]
    assert curve[-1] == pytest.approx(np.linalg.norm(first.weights))
    app.press("P")
    assert not drawn(app, "ghost")


NEEDS = {
    "gram": ["--algorithm", "dual"],
    "weight-space": ["--x0", 0],
    "weight-image": ["--example", "digits"],
    "histogram": ["--order", "random", "--runs", 50],
}


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_is_exported_and_follows_the_run(qapp, command, tmp_path, view):
    flags = ["render", "--example", "wide-margin", *NEEDS.get(view, []), "--part", view]
    for name, more in (
        ("a.png", ["--step", 1]),
        ("b.png", ["--step", 2, "--seed", 1]),
        ("a.svg", []),
    ):
        assert command(*flags, *more, "--out", tmp_path / name)[0] == 0
    with Image.open(tmp_path / "a.png") as first, Image.open(tmp_path / "b.png") as second:
        assert first.tobytes() != second.tobytes()
    assert b"<text" in (tmp_path / "a.svg").read_bytes()


def test_an_export_stacks_its_items_as_the_window_does(app):
    app.choose("example_and")
    app.session.playback.seek(6)  # the line and the veil come after the labels that lie on them
    for view in (app.canvas, app.window.plots):
        sheet = Sheet(
            view.size(),
            app.session.view.theme,
            lambda s, rect, v=view: v.draw_onto(s.painter, rect),
        )
        first, second = (
            np.asarray(Image.fromqimage(each).convert("L").reduce(8), int)
            for each in (image(sheet, 1), view.grab().toImage())
        )
        assert abs(first - second).max() < 20


def test_a_companion_leaves_no_trace_on_the_main_view(qapp, command, tmp_path):
    halves = set()
    for companion in ("squeeze", "lifted", "proof", "visits"):
        flags = ["--example", "and", "--stage", f"canvas,{companion}", "--out", tmp_path / "a.png"]
        command("render", *flags)
        with Image.open(tmp_path / "a.png") as picture:
            halves.add(picture.crop((0, 0, picture.width // 2, picture.height)).tobytes())
    assert len(halves) == 1


def test_a_view_that_does_not_suit_the_run_is_refused_by_name(qapp, command, tmp_path):
    status, _, said = command(
        "render", "--example", "xor", "--part", "squeeze", "--out", tmp_path / "a.png"
    )
    assert (status, "not separable" in said, list(tmp_path.iterdir())) == (2, True, [])


def test_a_gif_has_the_view_size_and_speed_that_were_chosen(li_hang, tmp_path):
    app = li_hang
    app.choose("export_gif")
    for combo, choice in (
        (app.dialog().view, "squeeze"),
        (app.dialog().pixels, 800),
        (app.dialog().speed, 10),
    ):
        app.pick(
            combo,
            next(combo.itemText(k) for k in range(combo.count()) if combo.itemData(k) == choice),
        )
    QTest.keyClick(app.dialog(), Qt.Key.Key_Return)
    app.answer(tmp_path / "a.gif")
    app.settle()
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((800, 540), 8, 100)


def test_keys_change_the_companion_and_swap_the_two(li_hang):
    app, stage = li_hang, li_hang.window.stage
    app.press("C", "X")
    assert stage.view("squeeze").isVisible() and not app.window.plots.isVisible()
    assert stage.view("squeeze").parent() is stage.main and app.canvas.parent() is stage.companion
    QTest.mouseClick(app.paper, LEFT, pos=app.pixel(2, 0))
    assert app.points[-1] == pytest.approx([2, 0], abs=0.1)
