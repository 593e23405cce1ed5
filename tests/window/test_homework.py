"""The student's own rule, and checking an answer, in the window."""

import pytest
from PySide6.QtTest import QTest

from perceptron_core import train
from perceptron_lab.views.bars.verdict import comparison

RULE = "def update(w, x, y, t):\n    return w + {} * y * x if y * (w @ x) <= 0 else w\n"


def test_a_rule_is_reloaded_can_be_cancelled_and_stays_out_of_the_lab(li_hang, tmp_path):
    app, path = li_hang, tmp_path / "mine.py"
    path.write_text(RULE.format(1))
    app.export("own_rule", path)
    assert (app.headline, app.run.weights.tolist()) == ("Converged: T = 7", [-3, 1, 1])
    path.write_text(RULE.format(2))
    app.wait_until(lambda: app.session.results and app.run.weights[0] == -6)
    lab = app.export("save", tmp_path / "a.plab")
    assert "def update" not in lab.read_text()

    path.write_text("def update(w, x, y, t):\n    while True: pass\n")
    app.wait_until(app.window.transport.activity.cancel.isVisible)
    app.push(app.window.transport.activity.cancel)
    assert app.headline == "No run"
    path.write_text("def update(w, x, y, t):\n    return v\n")
    app.wait_until(lambda: "line 2 “return v”" in app.session.trouble)


@pytest.fixture
def lesson_with_a_rule(li_hang, tmp_path):
    """Two pages, of which the second is pinned beside the rule's run."""
    (rule := tmp_path / "mine.py").write_text(RULE.format(2))
    li_hang.export("own_rule", rule)
    li_hang.add_page("Doubled")
    li_hang.press("P")
    li_hang.choose("no_own_rule")
    li_hang.add_page("Usual")
    return rule


def test_a_lab_that_was_made_with_a_rule_shows_no_other_run(app, lesson_with_a_rule, tmp_path):
    lab = app.export("save", tmp_path / "a.plab")
    assert ("mine.py" in lab.read_text(), str(tmp_path) in lab.read_text()) == (True, False)
    app.press("Ctrl+N")
    app.open(lab)
    assert (app.headline, "rule mine.py" in app.session.trouble) == ("No run", True)
    app.press("PgDown")
    app.settle()
    about_the_pin, _ = comparison(app.session.frame.shown, app.session.view.pinned)
    assert about_the_pin == "Pinned · mine.py · not drawn without its rule"

    app.push(app.window.verdict.give_rule)
    app.answer(lesson_with_a_rule)
    app.settle()
    assert (app.run.weights[0], app.session.view.ghost.run.weights[0]) == (-3, -6)
    app.press("PgUp")
    assert (app.run.weights[0], app.session.document.work.is_unsaved) == (-6, False)


def test_run_and_render_ask_for_the_rule(app, lesson_with_a_rule, tmp_path, command):
    app.press("Ctrl+Z", "Ctrl+Z")  # the desk has the rule again
    lab, rule = app.export("save", tmp_path / "a.plab"), ["--rule", lesson_with_a_rule]
    for arguments in (
        ["run", lab],
        ["render", lab, "--page", 1, "--out", tmp_path / "a.png"],
        ["render", lab, "--out", tmp_path / "a.html"],
    ):
        status, _, notes = command(*arguments)
        assert (status, "rule mine.py" in notes, "--rule FILE" in notes) == (2, True, True)
        assert command(*arguments, *rule)[0] == 0
    assert train(lab, rule=lesson_with_a_rule).weights[0] == -6


def test_a_rule_that_is_edited_is_new_on_every_page(app, lesson_with_a_rule):
    app.session.document.turn_to(1)
    lesson_with_a_rule.write_text(RULE.format(3))
    first_page = lambda: app.session.document.work.lesson.pages[0]  # noqa: E731
    app.wait_until(lambda: b"3 * y" in first_page().lab.rule.origin)
    assert app.session.view.ghost.run.weights[0] == -6  # a pinned run stays as it was
    app.press("PgUp")
    assert (app.run.weights[0], first_page().edited) == (-9, None)


@pytest.mark.parametrize(
    "body",
    ["while True: pass", "while True:\n        try: w += 0\n        except Exception: pass"],
)
def test_an_endless_rule_does_not_block_quitting(li_hang, tmp_path, body):
    (path := tmp_path / "mine.py").write_text(f"def update(w, x, y, t):\n    {body}\n")
    li_hang.window.commands.named["own_rule"].trigger()
    li_hang.answer(path)
    li_hang.session.trials_wanted.emit("5")
    li_hang.wait_until(li_hang.window.transport.activity.cancel.isVisible)
    li_hang.press("Ctrl+Q")
    li_hang.wait_until(lambda: not li_hang.window.isVisible())
    assert not li_hang.session.runner.is_stuck


def test_one_click_adopts_the_students_convention(app):
    app.choose("example_and")
    panel = app.panel("check")
    QTest.keyClicks(panel.answer, "-3, 2, 1")
    app.push(panel.start)
    assert "It differs" in panel.result.text()
    app.push(panel.adopt[0])
    assert ("matches" in panel.result.text(), app.run.weights.tolist()) == (True, [-3, 2, 1])


def test_adaline_plots_its_squared_error_beside_the_least_squares_line(li_hang):
    li_hang.set("algorithm", "adaline")
    li_hang.settle()
    assert li_hang.window.plots.charts[1].spec.title == "Mean squared error"
    assert li_hang.canvas.parts.named["least squares"].isVisible()
