"""Stepping visit by visit, and the table of visits."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT
from perceptron_core.learning.settings.presets import PRESETS


def test_a_right_row_is_marked_and_changes_nothing(li_hang):
    app = li_hang
    app.press("Right", "V", "Right")
    assert app.transport.position.text() == "visit 2, t = 1"
    assert app.step.text().splitlines() == [
        "Pass 1. No update. Point 2 has label +1 and a positive score, which is correct."
        "  ·  now 1 misclassified",
        "score = w_t·x = (1, 3, 3)·(1, 4, 3) = 22",
        "w stays as it is.",
    ]
    parts = app.canvas.parts.named
    assert np.ravel(parts["chosen"].getData()).tolist() == [4, 3]
    assert not any(item.isVisible() for name, item in parts.items() if name == "arrow step")
    app.press("Right", "V")
    app.rest()
    assert app.transport.position.text() == "t = 2 updates"


def test_the_table_and_the_bars_follow_the_run(li_hang):
    app, panel = li_hang, li_hang.table("visits")
    assert panel.passes.plot.parts.named["bars"].opts["height"].tolist() == [2, 1, 1, 2, 1, 0]
    app.press("Right", "Right")
    assert (panel.model.rowCount(), panel.table.currentIndex().row()) == (18, 2)
    cell = panel.table.visualRect(panel.model.index(1, 0)).center()
    QTest.mouseClick(panel.table.viewport(), LEFT, pos=cell)
    assert app.transport.position.text() == "visit 2, t = 1"


def test_fausetts_and_table_is_typed_in_and_copied_out(app):
    points = app.panel("points")
    app.push(points.add)
    app.type("1\t1\t-1\t1\t0\t-1\t0\t1\t-1\t0\t0\n")
    settings = app.panel("settings")
    for _ in range(list(PRESETS).index("fausett") + 1):
        QTest.keyClick(settings.preset, Qt.Key.Key_Down)
    assert "θ = 0.2" in settings.assumes.text()
    assert app.headline == "Converged: T = 22 ≤ (R² + 2θ)/ρ² = 57.8"
    app.push(app.order("Visits", ".md").copy)
    lines = QApplication.clipboard().text().splitlines()
    QApplication.clipboard().clear()
    assert lines[0] == "| pass | row | y | x₁ | x₂ | score | ŷ | update | w₁ | w₂ | w₀ |"
    assert lines[2] == "| **1** | 1 | +1 | 1 | 1 | 0 | 0 | yes | 1 | 1 | 1 |"
    assert (len(lines), lines[-1].endswith("| no | 2 | 3 | −4 |")) == (42, True)


def test_a_long_table_shows_its_size_first(app):
    app.choose("example_xor")
    app.set("max_updates", 5_000_000)
    app.settle()
    app.push(app.order("Visits", ".csv").ok)
    assert "5,000,000 rows, about" in app.dialog().text()


def test_polynomial_features_bend_the_boundary(app):
    app.choose("example_xor")
    app.set("polynomial", 2)
    app.press("Esc", "End")
    boundary = np.column_stack(app.canvas.parts.named["boundary"].getData())
    assert len(boundary) > 100
    assert abs(boundary.prod(axis=1)).max() < 0.01  # x₁x₂ = 0


def test_the_table_stays_on_the_cursor_when_the_run_grows(app):
    app.choose("example_and")
    table = app.table("visits").table
    app.press("V", "End")
    app.set("algorithm", "adaline")
    app.settle()
    assert table.currentIndex().row() == 199
    assert table.viewport().rect().intersects(table.visualRect(table.currentIndex()))
