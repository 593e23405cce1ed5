"""The student's own rule, in the window."""

import pytest

from perceptron_core import train
from perceptron_lab.bars.verdict import comparison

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
    app.wait_until(app.transport.activity.cancel.isVisible)
    app.push(app.transport.activity.cancel)
    assert app.headline == "No run"
    path.write_text("def update(w, x, y, t):\n    return v\n")
    app.wait_until(lambda: "line 2 “return v”" in app.session.frame.trouble)


@pytest.fixture
def lesson_with_a_rule(li_hang, tmp_path):
    """Two pages, of which the second is pinned beside the rule's run."""
    (rule := tmp_path / "mine.py").write_text(RULE.format(2))
    li_hang.export("own_rule", rule)
    li_hang.add_page("Doubled")
    li_hang.add_page("Usual")
    li_hang.press("P")
    li_hang.choose("no_own_rule")
    return rule


def test_a_lab_that_was_made_with_a_rule_shows_no_other_run(app, lesson_with_a_rule, tmp_path):
    lab = app.export("save", tmp_path / "a.plab")
    assert ("mine.py" in lab.read_text(), str(tmp_path) in lab.read_text()) == (True, False)
    app.press("Ctrl+N")
    app.open(lab)
    assert (app.headline, "rule mine.py" in app.session.frame.trouble) == ("No run", True)
    app.press("PgDown")
    app.settle()
    about_the_pin, _ = comparison(app.session.frame.seen, app.session.frame.pinned)
    assert about_the_pin == "Pinned · mine.py · not drawn: rule file missing"

    app.push(app.verdict.offers.give_rule)
    app.answer(lesson_with_a_rule)
    app.settle()
    assert (app.run.weights[0], app.session.frame.pinned_results.run.weights[0]) == (-3, -6)
    app.press("PgUp")
    assert (app.run.weights[0], app.workspace.current.is_unsaved) == (-6, False)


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
    app.workspace.turn_to(1)
    lesson_with_a_rule.write_text(RULE.format(3))
    first_page = lambda: app.workspace.lesson.pages[0]  # noqa: E731
    app.wait_until(lambda: b"3 * y" in first_page().lab.rule.origin)
    assert app.session.frame.pinned_results.run.weights[0] == -6  # a pinned run stays as it was
    app.press("PgUp")
    assert app.run.weights[0] == -9


@pytest.mark.parametrize(
    "body",
    ["while True: pass", "while True:\n        try: w += 0\n        except Exception: pass"],
)
def test_an_endless_rule_does_not_block_quitting(li_hang, tmp_path, body):
    (path := tmp_path / "mine.py").write_text(f"def update(w, x, y, t):\n    {body}\n")
    li_hang.action("own_rule").trigger()
    li_hang.answer(path)
    li_hang.model.trials.run_trials(5)
    li_hang.wait_until(li_hang.transport.activity.cancel.isVisible)
    li_hang.press("Ctrl+Q")
    li_hang.wait_until(lambda: not li_hang.window.isVisible())
    assert not li_hang.session.runner.is_stuck
