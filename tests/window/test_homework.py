"""The student's own rule, and checking an answer, in the window."""

from PySide6.QtTest import QTest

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

    path.write_text("def update(w, x, y, t):\n    while True:\n        pass\n")
    app.wait_until(app.window.transport.activity.cancel.isVisible)
    app.push(app.window.transport.activity.cancel)
    assert app.headline == "No run"
    path.write_text("def update(w, x, y, t):\n    return v\n")
    app.wait_until(lambda: "line 2 “return v”" in app.session.trouble)
    app.open(lab)
    assert app.headline == "Converged: T = 7 ≤ R²/ρ² = 117"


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
