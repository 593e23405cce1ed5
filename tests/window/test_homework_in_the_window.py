"""Setting and marking homework in the window, and practising."""

import csv
import json

from PySide6.QtCore import Qt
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


def choose_group(app, panel, place):
    panel.group.setFocus()
    while panel.group.currentIndex() < place:
        QTest.keyClick(panel.group, Qt.Key.Key_Down)
    app.settle()


def test_answers_are_reviewed_with_the_keyboard_and_the_decisions_are_kept(app, command, tmp_path):
    answers = tmp_path / "class.csv"
    answers.write_text(
        "student,Response 1,Response 2\na,x,-3 1 1 or not\nb,x,minus three\nc,x,?\nd,x,-3 1 1\n"
    )
    (tmp_path / "roster.csv").write_text("student\na\nb\nc\nd\ne\n")
    app.choose("example_li-hang")
    panel = app.panel("homework")
    app.push(panel.mark)
    app.answer(answers)
    app.settle()
    dialog = app.dialog()
    assert "Which column has the answers?" in dialog.error_label.text()
    dialog.answer_column.setText("3")
    app.push(dialog.ok)
    app.settle()
    choose_group(app, panel, 1)
    assert panel.answer.toPlainText() == "-3 1 1 or not"
    assert app.step.text().endswith("(−3, 1, 1)")  # the right answer, to compare with
    assert panel.detail.text().endswith("The right answer is (w₀, w₁, w₂) = (−3, 1, 1).")
    app.press("W")
    app.press("Return")
    app.type("-3, 1, 1")
    app.press("Ctrl+Return")
    app.settle()
    assert panel.summary.text() == "right: 2 · wrong: 1 · unreadable: 1"
    assert panel.student.text() == "c"

    panel.export_gradebook.trigger()
    dialog = app.dialog()
    app.push(dialog.ok)
    assert "needs the roster" in dialog.error_label.text()
    app.push(dialog.roster)
    app.answer(tmp_path / "roster.csv")
    assert not dialog.error_label.isVisible()
    dialog.grades["right"].setText("10")
    app.push(dialog.ok)
    app.answer(tmp_path / "gradebook.csv")
    app.settle()
    assert (tmp_path / "gradebook.csv").read_text().split("\n")[1:-1] == [
        "a,0",
        "b,10",
        "c,",
        "d,10",
        "e,0",
    ]

    def counts():
        given = "--example", "li-hang", "--answers", answers, "--answer-column", 3, "--json"
        found = json.loads(command("check", *given)[1])["verdicts"]
        return found["right"], found["wrong"], found["unreadable"]

    assert counts() == (2, 1, 1)
    answers.write_text(answers.read_text().replace("minus three", "minus four"))
    assert counts() == (1, 1, 2)


def test_the_list_of_marks_asks_to_select_a_student(li_hang, tmp_path):
    (tmp_path / "class.csv").write_text("student,answer\na,-3 1 1\n")
    panel = li_hang.panel("homework")
    li_hang.push(panel.mark)
    li_hang.answer(tmp_path / "class.csv")
    li_hang.settle()
    assert (panel.hint.isVisible(), panel.answer.isVisible()) == (True, False)
    click_student(li_hang, panel, 0)
    assert (panel.hint.isVisible(), panel.answer.isVisible()) == (False, True)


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
    assert "a range such as" in dialog.error_label.text()
    dialog.updates.setText("5-7")
    dialog.seed.setText("0")
    app.push(dialog.ok)
    app.answer(folder)
    app.settle()
    app.push(app.banner.buttons["Open the problem sheets"])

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
    assert panel.group.itemText(2) == "1 × the bias is written last"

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

    choose_group(app, panel, 2)
    assert panel.students.topLevelItemCount() == 1
    panel.export_marks.trigger()
    app.answer(tmp_path / "marks.csv")
    app.settle()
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


def test_the_keys_play_the_run_after_a_file_is_opened_from_the_answer_field(li_hang, tmp_path):
    app = li_hang
    path = tmp_path / "points.csv"
    path.write_text("a,b,y\n1,1,-1\n2,1,-1\n8,6,1\n7,7,1\n")
    app.press("Ctrl+K")
    app.type("w = (1, 1)")
    app.open(path)
    app.press("End")
    assert app.session.t == 6


def test_a_student_practises(app):
    app.session.change_settings(ties="positive", order="random")
    app.choose("practise")
    panel = app.panel("check")
    assert "Point 5: x = (" in panel.problem.text() and "0 or more" in panel.problem.text()
    assert app.transport.position.text() == "t = 0 updates" and app.session.shown.hides_future
    points = app.points
    w = pencil.pla(points, app.lab.data.labels.tolist(), 99, ties="positive")[1][-1]
    panel.answer.setPlainText(", ".join(map(str, w)))
    app.push(panel.start)
    assert "Read as" in panel.result.text() and "matches" in panel.result.text()
    panel.answer.setPlainText("99, 1, 1")
    app.push(panel.start)
    assert "right answer" not in panel.result.text()
    app.push(panel.reveal)
    assert "The right answer is" in panel.result.text()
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
        assert dialog.error_label.isVisible() == complains
        assert dialog.found.height() > 1.5 * dialog.found.fontMetrics().height()
        assert dialog.height() >= dialog.heightForWidth(dialog.width())


def test_the_secret_seed_of_a_set_does_not_carry_over_to_other_points(app, command, tmp_path):
    command("sheets", "--count=1", "--seed=987654321", "--eta=2", f"--out={tmp_path / 'set'}")
    app.open(tmp_path / "set" / "set.plab")
    app.choose("example_and")
    assert (len(app.points), app.lab.settings.eta) == (4, 2)
    assert b"987654321" not in app.export("save_as", tmp_path / "a.plab").read_bytes()
