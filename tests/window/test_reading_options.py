"""Files that are easy to misread, opened in the window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from file_cases import CASES, NOT_TABLES, QUESTIONS, RESULTS, SIX, THE_SIX


@pytest.mark.parametrize(("name", "options"), SIX)
def test_the_six(app, name, options):
    app.open(CASES / name)
    if options:
        preview = app.dialog()
        form = preview.layout_form
        assert not preview.ok.isEnabled()
        if "skip_rows" in options:
            QTest.keyClicks(form.skip_rows, "1")
        elif "transpose" in options:
            QTest.keyClick(form.transpose, Qt.Key.Key_Space)
        else:
            app.push(form.browse)
            app.answer(options["labels"])
        app.settle()
        app.push(preview.ok)
    assert (app.points, app.lab.data.labels.tolist()) == THE_SIX


@pytest.mark.parametrize(("name", "cause", "_"), QUESTIONS)
def test_questions_open_the_preview(app, name, cause, _):
    app.open(CASES / name)
    assert (cause in app.dialog().question.text(), app.points) == (True, [])


@pytest.mark.parametrize("name", NOT_TABLES)
def test_what_is_no_table_never_runs(app, name):
    app.open(CASES / name)
    said = app.dialog().question.text() if app.dialog() else app.message
    assert ("“1.5, 2.5, 1” on one line" in said, app.points) == (True, [])


def test_the_preview_proposes_to_leave_out_a_column_of_codes(app):
    app.open(CASES / "mixed_code_column.csv")
    app.push(app.dialog().ok)
    assert (len(app.points), app.lab.data.names) == (8, ("age", "fare"))


def test_a_note_leads_to_the_encoding(app):
    app.open(CASES / "gbk_counter.csv")
    assert "not UTF-8" in app.message
    app.push(app.banner.buttons["Change how it is read…"])
    app.pick(app.dialog().layout_form.encoding, "gbk")
    app.settle()
    app.push(app.dialog().ok)
    assert (app.lab.data.names, app.run.margin.separable) == (("长度", "宽度"), False)


def test_a_column_of_ones_offers_no_bias(app):
    app.open(CASES / "ones_column.txt")
    app.push(app.banner.buttons["Set Bias input x₀: 0"])
    assert app.lab.settings.x0 == 0


def test_unscaled_points_are_standardised_in_one_click(app):
    app.set("max_updates", 1000)
    app.open(CASES / "years.csv")
    app.press("End")
    assert "unscaled" in app.verdict.verdict.detail
    app.push(app.verdict.offers.standardize)
    assert app.headline.startswith("Converged: T = 2 ")
    assert not app.verdict.offers.standardize.isVisible()


@pytest.mark.parametrize(("name", "options", "updates", "weights"), RESULTS)
def test_results(app, name, options, updates, weights):
    app.open(CASES / name)
    if preview := app.dialog():
        QTest.keyClicks(preview.layout_form.sheet, options.get("sheet", ""))
        app.settle()
        if "label" in options:
            app.pick(preview.label, f"column {options['label']}")
        preview.drop.setChecked("drop_incomplete" in options)
        app.settle()
        app.push(preview.ok)
    assert (app.run.updates, app.run.weights.tolist()) == (updates, weights)


def test_a_one_hot_label_is_one_column_of_the_preview(app):
    app.open(CASES / "one_hot_named.csv")
    app.pick(app.dialog().positive, "t3")
    app.settle()
    app.push(app.dialog().ok)
    assert (app.lab.data.names, app.run.margin.separable) == (("x1", "x2"), False)
    app.choose("preview")
    app.push(app.dialog().ok)
    assert app.lab.data.labels.tolist() == [-1, -1, -1, -1, 1, 1]


def test_dummies_beside_a_label_open_the_preview(app, tmp_path):
    rows = "1,21,1,0\n1,35,0,1\n0,44,1,0\n0,52,0,1\n1,33,1,0\n0,61,0,1\n"
    (path := tmp_path / "a.csv").write_text("survived,age,sex_F,sex_M\n" + rows)
    app.open(path)
    app.wait_until(lambda: app.dialog() and app.dialog().cells.rowCount())
    assert "survived" in app.dialog().question.text()
    app.dialog().reject()
