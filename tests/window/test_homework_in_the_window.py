"""Setting and marking homework in the window, and practising."""

import csv

from PySide6.QtTest import QTest

import pencil
from driver import LEFT
from perceptron_core.course.lesson_file import read_lab


def click_student(app, panel, place):
    item = panel.students.topLevelItem(place)
    QTest.mouseClick(
        panel.students.viewport(), LEFT, pos=panel.students.visualItemRect(item).center()
    )
    app.settle()


def test_from_a_roster_to_marks(app, tmp_path):
    (tmp_path / "roster.csv").write_text("name,id\nAnn,1\nBo,2\nCy,3\nDi,4\n")
    (folder := tmp_path / "out").mkdir()
    panel = app.panel("homework")
    app.push(panel.make)
    dialog = app.dialog()
    app.push(dialog.roster)
    app.answer(tmp_path / "roster.csv")
    assert dialog.found.text().startswith("4 students, beginning with Ann (1).")
    dialog.updates.setText("9-2")
    app.push(dialog.ok)
    assert "a range such as" in dialog.complaint.text()
    dialog.updates.setText("5-7")
    app.push(dialog.ok)
    app.answer(folder)
    app.settle()
    app.push(app.banner.buttons["Open the set"])

    pages = read_lab(folder / "set.plab")[1].pages
    runs = [page.lab.train() for page in pages]
    short = pencil.pla(runs[2].data.points.tolist(), runs[2].data.labels.tolist(), 99)[1][1:]
    short[2] = [99, 0, 0]
    answers = [
        str(runs[0].weights.tolist()),
        str(runs[1].weights[[1, 2, 0]].tolist()),
        "\n".join(" ".join(map(str, w)) for w in short),
    ]
    with (tmp_path / "class.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("id", "answer"), *zip("123", answers, strict=True)])
    app.push(panel.mark)
    app.answer(tmp_path / "class.csv")
    app.settle()
    assert panel.summary.text() == "right: 1 · convention: 1 · wrong: 1 · missing: 1"
    assert panel.slips.item(1).text() == "1 × the bias is written last"

    click_student(app, panel, 2)
    assert (app.workspace.page.student, app.session.t) == ("3", 3)
    assert "Row 3 is the first that differs" in panel.detail.text()
    assert not app.workspace.current.is_unsaved

    # A problem that is changed on the screen, and even kept, is not the one that is marked.
    click_student(app, panel, 0)
    app.click_cell(0, 1)
    app.type("-9\n")
    app.press("Ctrl+S")
    for answer in ("Cancel", "Keep"):
        app.reply(answer)
        app.settle()
        app.push(app.panel("homework").mark)
        app.answer(tmp_path / "class.csv")
        app.settle()
        assert panel.summary.text() == "right: 1 · convention: 1 · wrong: 1 · missing: 1"
        app.press("Ctrl+S")
        app.settle()
    saved = read_lab(folder / "set.plab")[1].pages
    assert [page.student for page in saved] == ["1", "", "2", "3", "4"]
    assert saved[0].lab.is_same_as(pages[0].lab) and saved[1].lab.data.points[0, 0] == -9

    panel.slips.setCurrentRow(1)
    assert panel.students.topLevelItemCount() == 1
    app.push(panel.export)
    app.answer(tmp_path / "marks.csv")
    assert (tmp_path / "marks.csv").read_text("utf-8-sig").count("\n") == 5


def test_one_problem_for_all_opens_a_student_where_their_run_parts_from_ours(app, tmp_path):
    app.choose("example_narrow-margin")
    points, labels = app.points, app.lab.data.labels.tolist()
    ours, theirs = (pencil.pla(points, labels, 99, **each)[1] for each in ({}, {"order": "first"}))
    (tmp_path / "class.csv").write_text(f'student,answer\na,"{pencil.floats(theirs[-1])}"\n')
    panel = app.panel("homework")
    app.push(panel.mark)
    app.answer(tmp_path / "class.csv")
    app.settle()
    click_student(app, panel, 0)
    assert app.session.t == next(t for t in range(99) if ours[t] != theirs[t])


def test_a_student_practises(app):
    app.session.change_settings(ties="positive", order="random")
    app.choose("practise")
    panel = app.panel("check")
    assert "Row 5: x = (" in panel.problem.text() and "0 or more" in panel.problem.text()
    assert app.transport.position.text() == "t = 0 updates" and app.session.shown.hides_future
    points = app.points
    w = pencil.pla(points, app.lab.data.labels.tolist(), 99, ties="positive")[1][-1]
    panel.answer.setPlainText(", ".join(map(str, w)))
    app.push(panel.start)
    assert "Read as" in panel.result.text() and "matches" in panel.result.text()
    app.push(panel.practise)
    assert app.points != points and not app.dialog()


def test_the_sheets_dialog_grows_for_all_that_it_says(app, tmp_path):
    (roster := tmp_path / "roster.csv").write_text(
        f"name,id\nPoints Possible,\nTest Student,9\n{'Long ' * 12},1\nBo,2\n"
    )
    app.push(app.panel("homework").make)
    dialog = app.dialog()
    app.push(dialog.roster)
    app.answer(roster)
    for complains in (False, True):
        if complains:
            dialog.updates.setText("9-2" * 20)
            app.push(dialog.ok)
        for _round in range(3):
            app.pump()
        assert dialog.complaint.isVisible() == complains
        assert dialog.found.height() > 1.5 * dialog.found.fontMetrics().height()
        assert dialog.height() >= dialog.heightForWidth(dialog.width())
