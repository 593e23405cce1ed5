"""Ways in which work could be lost."""

import pytest
from PySide6.QtWidgets import QMessageBox

from driver import Driver
from perceptron_core.formats.lab_file import read_lab

BUTTONS = QMessageBox.StandardButton


def stored(path):
    return read_lab(path)[0].lab.data.points.tolist()


def on_first_page(path):
    return read_lab(path)[1].pages[0].lab.data.points.tolist()


def push_named(app, text):
    app.push(next(each for each in app.dialog().buttons() if each.text().startswith(text)))


def test_saving_on_the_way_to_the_same_file_shows_what_was_saved(app, tmp_path):
    app.click(1, 1)
    path = app.export("save", tmp_path / "a.plab")
    app.click(2, 2)
    app.open(path)
    app.push(app.dialog().button(BUTTONS.Save))
    assert app.points == stored(path) == [[1, 1], [2, 2]]
    app.press("Ctrl+S")
    app.settle()
    assert (app.dialog(), stored(path)) == (None, [[1, 1], [2, 2]])


@pytest.mark.parametrize("answer", ["Cancel", "Overwrite", "Save under"])
def test_two_windows_on_one_lab(app, tmp_path, answer):
    app.click(1, 1)
    path = app.export("save", tmp_path / "a.plab")
    other = Driver()
    other.open(path)
    other.click(1.1, 1.4)
    other.press("Ctrl+S")
    other.close()
    theirs = stored(path)
    app.click(3, 3)
    app.press("Ctrl+S")
    app.settle()
    assert "changed on disk" in app.dialog().text()
    assert len(theirs) == 2
    push_named(app, answer)
    if answer == "Save under":
        app.answer(tmp_path / "b.plab")
        app.settle()
        assert stored(tmp_path / "b.plab") == app.points
    assert stored(path) == (app.points if answer == "Overwrite" else theirs)
    assert app.session.document.own.is_unsaved == (answer == "Cancel")


@pytest.mark.parametrize("export", ["export_trace", "export_points", "export_predictions"])
@pytest.mark.parametrize("target", ["data.csv", "test.csv"])
def test_an_export_never_replaces_an_open_file(app, tmp_path, export, target):
    content = "1.5,2,yes\n3,4,no\n"
    for name in ("data.csv", "test.csv"):
        (tmp_path / name).write_text(content)
    app.open(tmp_path / "data.csv")
    app.export("load_test", tmp_path / "test.csv")
    app.choose(export)
    app.dialog().setOption(app.dialog().Option.DontConfirmOverwrite)
    app.answer(tmp_path / target)
    app.settle()
    assert ((tmp_path / target).read_text(), "in use" in app.message) == (content, True)


def test_points_added_in_a_lesson_stay_on_their_page(app):
    bar = app.window.lesson
    app.choose("lesson_5")
    original = app.points
    app.click(1, -3)
    app.push(bar.next)
    assert [1, -3] not in app.points
    app.push(bar.back)
    assert app.points == [*original, [1, -3]]
    app.push(bar.end)
    assert (app.points, "stays on its page" in app.message) == ([], True)
    app.choose("lesson_5")
    assert app.points == [*original, [1, -3]]
    app.push(bar.reset)
    assert app.points == original
    app.press("Ctrl+Z")
    assert app.points == [*original, [1, -3]]
    app.press("Ctrl+Z")
    assert app.points == original


def test_closing_asks_about_a_lessons_points_and_a_copy_is_kept(app, tmp_path, private_home):
    app.choose("lesson_5")
    app.click(1, -3)
    points = app.points
    app.push(app.window.lesson.end)
    app.wait_until(lambda: list(private_home.rglob("*.plab")))
    assert on_first_page(next(private_home.rglob("*.plab"))) == points
    app.window.close()
    assert "The margin sets the bound" in app.dialog().text()
    app.push(app.dialog().button(BUTTONS.Save))
    app.answer(tmp_path / "a.plab")
    app.wait_until(lambda: not app.window.isVisible())
    assert on_first_page(tmp_path / "a.plab") == points
