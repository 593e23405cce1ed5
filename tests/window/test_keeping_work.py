"""Ways in which work could be lost."""

import shutil
import threading

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox

from driver import Driver
from perceptron_core.base.errors import InputError
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.runs.csv_out import Csv

BUTTONS = QMessageBox.StandardButton


def stored(path):
    return read_lab(path)[0].lab.data.points.tolist()


def on_first_page(path):
    return read_lab(path)[1].pages[0].lab.data.points.tolist()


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
    app.reply(answer)
    app.settle()
    if answer == "Save under":
        app.answer(tmp_path / "b.plab")
        app.settle()
        assert stored(tmp_path / "b.plab") == app.points
    assert stored(path) == (app.points if answer == "Overwrite" else theirs)
    assert app.workspace.own.is_unsaved == (answer == "Cancel")


@pytest.mark.parametrize("export", ["Trace", "Points", "Predictions for test points"])
@pytest.mark.parametrize("target", ["data.csv", "test.csv"])
def test_an_export_never_replaces_an_open_file(app, tmp_path, export, target):
    content = "1.5,2,yes\n3,4,no\n"
    for name in ("data.csv", "test.csv"):
        (tmp_path / name).write_text(content)
    app.open(tmp_path / "data.csv")
    app.export("load_test", tmp_path / "test.csv")
    app.push(app.order(export, ".csv").ok)
    app.dialog().setOption(app.dialog().Option.DontConfirmOverwrite)
    app.answer(tmp_path / target)
    app.settle()
    assert ((tmp_path / target).read_text(), "in use" in app.message) == (content, True)


def test_points_added_in_a_built_in_lesson_stay_on_their_page_until_it_ends(app):
    bar = app.lesson
    app.choose("lesson_7")
    original = app.points
    app.click(1, -3)
    app.settle()
    app.push(bar.next)  # which reveals the page's answer
    app.push(bar.next)
    assert [1, -3] not in app.points
    app.push(bar.back)
    assert app.points == [*original, [1, -3]]
    app.push(app.lesson.scratch_bar.reset)
    assert app.points == original
    app.press("Ctrl+Z")
    assert app.points == [*original, [1, -3]]


@pytest.mark.parametrize("way_out", ["end", "lesson_2", "example_and", "new"])
@pytest.mark.parametrize("answer", ["Cancel", "Discard", "Save"])
def test_every_way_out_of_a_changed_built_in_lesson_asks_once(app, tmp_path, way_out, answer):
    app.choose("lesson_7")
    app.click(1, -3)
    points = app.points
    app.push(app.lesson.end) if way_out == "end" else app.choose(way_out)
    app.dialog().button(getattr(BUTTONS, answer)).click()
    if answer == "Save":
        app.answer(tmp_path / "a.plab")
        app.settle()
        assert on_first_page(tmp_path / "a.plab") == points
    app.settle()
    assert (app.dialog(), app.points == points) == (None, answer == "Cancel")


def test_closing_asks_about_a_lessons_points_and_a_copy_is_kept(app, tmp_path, private_home):
    app.choose("lesson_7")
    app.click(1, -3)
    points = app.points
    app.wait_until(lambda: list(private_home.rglob("*.plab")))
    assert on_first_page(next(private_home.rglob("*.plab"))) == points
    app.window.close()
    assert "The margin sets the bound" in app.dialog().text()
    app.push(app.dialog().button(BUTTONS.Save))
    app.answer(tmp_path / "a.plab")
    app.wait_until(lambda: not app.window.isVisible())
    assert on_first_page(tmp_path / "a.plab") == points


def test_a_third_class_renumbers_the_test_points_too(app, tmp_path):
    for name in ("data.csv", "test.csv"):
        (tmp_path / name).write_text("1,1,1\n2,1,1\n-1,-1,-1\n-2,-1,-1\n")
    app.open(tmp_path / "data.csv")
    app.export("load_test", tmp_path / "test.csv")
    app.press("3")
    app.click(-2, 1.5)
    assert (app.run.e_test, app.lab.test.labels.tolist()) == (0, [1, 1, 2, 2])
    assert read_lab(app.export("save", tmp_path / "a.plab"))[0].lab.train().e_test == 0
    app.press("Ctrl+Z")
    assert (app.run.e_test, app.lab.test.labels.tolist()) == (0, [1, 1, -1, -1])


def test_a_third_class_says_what_it_resets(li_hang):
    li_hang.set("algorithm", "pocket")
    li_hang.click_cell(1, 0)
    li_hang.type("3\n")
    assert "Algorithm: pocket" in li_hang.message
    li_hang.push(li_hang.banner.buttons["Undo"])
    assert li_hang.lab.settings.algorithm == "pocket"


@pytest.fixture
def only_in_the_pin(app):
    app.click(1, 1)
    app.press("P", "Ctrl+Del")
    return app


@pytest.mark.parametrize("key", ["Ctrl+N", "Ctrl+Q"])
def test_a_pinned_run_with_the_only_copy_of_its_points_is_asked_about(
    only_in_the_pin, tmp_path, key
):
    app = only_in_the_pin
    app.choose("example_and")  # which keeps the pin, and so asks nothing
    app.press(key)
    assert "not saved in any file" in app.dialog().text()
    app.reply("Save")
    app.answer(tmp_path / "a.plab")
    app.settle()
    assert read_lab(tmp_path / "a.plab")[0].pinned.data.points.tolist() == [[1, 1]]
    assert app.dialog() is None


def test_such_a_pin_can_be_had_back_and_is_in_the_recovery_copy(only_in_the_pin, private_home):
    app = only_in_the_pin
    app.press("P")
    assert "were removed" in app.message
    app.push(app.banner.buttons["Pin it again"])
    assert app.session.frame.pinned.lab.data.points.tolist() == [[1, 1]]
    app.wait_until(lambda: list(private_home.rglob("*.plab")))
    assert len(read_lab(next(private_home.rglob("*.plab")))[0].pinned.data) == 1


def click_cancel(dialog):
    box = dialog.findChild(QDialogButtonBox)
    QTest.mouseClick(box.button(QDialogButtonBox.StandardButton.Cancel), Qt.MouseButton.LeftButton)


@pytest.mark.parametrize(
    "leave",
    [click_cancel, lambda page: QTest.keyClick(page.caption, Qt.Key.Key_Escape), QDialog.close],
    ids=["Cancel", "Esc", "close"],
)
def test_the_page_dialog_asks_before_it_drops_a_caption(li_hang, leave):
    li_hang.press("Ctrl+Shift+A")
    page = li_hang.dialog()
    QTest.keyClicks(page.caption, "A long thought")
    for answer, stays in (("Cancel", True), ("Discard", False)):
        leave(page)
        li_hang.reply(answer)
        assert (li_hang.dialog() is not None) == stays
    li_hang.press("Ctrl+Shift+A")
    leave(li_hang.dialog())
    assert li_hang.dialog() is None


def test_a_failed_save_must_be_acknowledged_and_can_go_elsewhere(app, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    app.click(1, 1)
    app.export("save", folder / "a.plab")
    app.click(2, 2)
    shutil.rmtree(folder)
    app.press("F5", "Ctrl+S")
    app.settle()
    assert "has not been saved" in app.dialog().text() and app.dialog().isModal()
    app.reply("Save under")
    app.answer(tmp_path / "b.plab")
    app.settle()
    assert stored(tmp_path / "b.plab") == [[1, 1], [2, 2]]


def test_every_recovery_copy_is_offered(app, tmp_path):
    app.choose("new")
    for x in (1, 2):
        crashed = Driver()
        crashed.click(x, x)
        crashed.window.close_without_asking(keep_copy=True)
        crashed.window.deleteLater()
        app.pump()
    app.window.restoring.offer()
    assert "2 recovery copies" in app.message
    app.push(app.banner.buttons["Restore the latest"])
    restored = [app.points]
    app.push(app.banner.buttons["Restore my work"])
    app.reply("Cancel")
    app.push(app.banner.buttons["Restore my work"])
    app.reply("Save")
    app.answer(tmp_path / "a.plab")
    app.settle()
    assert stored(tmp_path / "a.plab") == restored[0]
    assert sorted([*restored, app.points]) == [[[1, 1]], [[2, 2]]]
    assert "recovery" not in app.message


@pytest.mark.parametrize("answer", ["Close when", "Stop it", "Cancel", "fails"])
def test_closing_asks_about_a_running_export(li_hang, tmp_path, monkeypatch, answer):
    app, may_end = li_hang, threading.Event()

    def slow_blocks(job):
        while not may_end.wait(0.01):
            job.tick("Writing")
        if answer == "fails":
            raise InputError("The disk is full.")
        yield np.ones((1, 1))

    monkeypatch.setattr(
        "perceptron_lab.export.subjects.trace_csv",
        lambda *_, job: Csv(["t"], slow_blocks(job)),
    )
    app.press("Ctrl+E")
    app.answer(tmp_path / "a.csv")
    app.press("Ctrl+Q")
    app.reply("Close when" if answer == "fails" else answer)
    may_end.set()
    app.settle()
    app.pump()
    app.pump()
    assert (tmp_path / "a.csv").exists() == (answer in ("Close when", "Cancel"))
    assert app.window.isVisible() == (answer in ("Cancel", "fails"))


def test_the_warning_of_no_recovery_copy_stays_until_there_is_one(app, private_home):
    (blocker := private_home / "perceptron-lab" / "perceptron-lab").parent.mkdir(
        parents=True, exist_ok=True
    )
    blocker.write_text("")
    app.click(1, 1)
    app.wait_until(lambda: "No copy" in app.message)
    app.click(2, 2)
    app.press("P")
    app.click(3, 1)
    assert "No copy" in app.message
    blocker.unlink()
    app.click(3, 2)
    app.wait_until(lambda: not app.message)


def test_deleting_the_pages_of_a_built_in_lesson_leaves_the_way_back(app):
    app.click(1, 1)
    app.choose("lesson_1")
    while (delete := app.panel("pages").delete).isEnabled():
        app.push(delete)
    app.push(app.lesson.end)
    app.push(app.dialog().button(BUTTONS.Discard))
    assert (app.points, app.lesson.isVisible()) == ([[1, 1]], False)
    app.choose("lesson_1")
    assert len(app.workspace.lesson.pages) > 1


@pytest.mark.parametrize(("command", "suffix"), [("save_as", ".plab"), ("export_trace", ".csv")])
def test_a_name_with_a_dot_gets_its_suffix(li_hang, tmp_path, command, suffix):
    (taken := tmp_path / f"lecture 3.1{suffix}").write_text("earlier")
    li_hang.export(command, tmp_path / "lecture 3.1")
    assert taken.read_text() == "earlier"
    li_hang.reply("Replace")
    li_hang.settle()
    li_hang.export(command, tmp_path / "lecture 3.2")
    assert taken.stat().st_size == (tmp_path / f"lecture 3.2{suffix}").stat().st_size > 100
