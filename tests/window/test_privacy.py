"""A saved lab holds no points from the user's files but those that were on show."""

import pytest
from PySide6.QtWidgets import QApplication

from perceptron_core.files.lab_file import read_lab

SECRET = "31415.5"


@pytest.fixture
def private(app, tmp_path):
    (path := tmp_path / "patients.csv").write_text(f"age,dose,sick\n1,{SECRET},1\n2,-4,0\n5,-7,0\n")
    app.set("max_updates", 9)
    app.open(path)
    return path


def leaks(path):
    return any(word in path.read_text() for word in (SECRET, "patients", "dose"))


def test_a_pinned_file_is_saved_only_on_request(app, private, tmp_path):
    app.press("P")
    app.choose("example_and")
    lab = app.export("save", tmp_path / "a.plab")
    assert (leaks(lab), "patients.csv" in app.message) == (False, True)
    app.push(app.banner.buttons["Save them too"])
    assert read_lab(lab)[0].pinned.title == "patients.csv"
    app.press("Ctrl+S")
    app.settle()
    assert read_lab(lab)[0].pinned.title == "patients.csv"


def test_nor_is_it_saved_with_a_page(app, private, tmp_path):
    app.press("P")
    app.choose("example_and")
    app.add_page("AND")
    assert not leaks(app.export("save", tmp_path / "a.plab"))


def test_nor_are_rows_that_were_deleted_after_pinning(app, private, tmp_path):
    app.press("P")
    app.click_cell(0, 1)
    app.press("Del")
    assert SECRET not in app.export("save", tmp_path / "a.plab").read_text()


def test_nor_a_test_file_that_was_removed(li_hang, tmp_path):
    (tmp_path / "test.csv").write_text(f"1,{SECRET},1\n2,2,-1\n")
    li_hang.export("load_test", tmp_path / "test.csv")
    li_hang.press("P")
    li_hang.choose("remove_test")
    assert not leaks(li_hang.export("save", tmp_path / "a.plab"))


def test_nor_a_file_that_lies_behind_the_pages(app, private, tmp_path):
    app.choose("example_and")
    app.add_page("AND")
    app.open(private)
    app.session.document.turn_to(0)
    lab = app.export("save", tmp_path / "a.plab")
    assert (leaks(lab), len(read_lab(lab)[1].pages)) == (False, 1)


def test_what_is_on_show_is_saved_with_its_pin(app, private, tmp_path):
    app.press("P")
    app.set("eta", 2)
    moment, _ = read_lab(app.export("save", tmp_path / "a.plab"))
    assert (moment.pinned.data is moment.lab.data, app.message) == (True, "Saved a.plab.")


def test_an_example_may_be_pinned_beside_other_points(li_hang, tmp_path):
    li_hang.press("P")
    li_hang.choose("example_and")
    assert len(read_lab(li_hang.export("save", tmp_path / "a.plab"))[0].pinned.data) == 3


def test_a_web_page_does_not_name_a_file_that_is_only_pinned(app, private, tmp_path):
    app.press("P")
    app.choose("example_and")
    page = app.export_as("All that is on stage", tmp_path / "a.html").read_text("utf-8")
    assert ("Pinned" in page, "patients" in page) == (True, False)


def test_the_message_names_what_was_left_out(app, private, tmp_path):
    (tmp_path / "test.csv").write_text("age,dose,sick\n1,2,1\n2,2,0\n")
    app.export("load_test", tmp_path / "test.csv")
    app.press("P")
    app.choose("remove_test")
    app.export("save", tmp_path / "a.plab")
    assert ("from a test file" in app.message, "patients" in app.message) == (True, False)


def test_saving_for_the_sake_of_a_pasted_pin_saves_it(app, tmp_path):
    QApplication.clipboard().setText(f"1,{SECRET},1\n2,-4,0\n5,-7,0\n")
    app.set("max_updates", 9)
    app.press("Ctrl+V")
    app.settle()
    app.press("P", "Ctrl+Del")
    app.choose("example_and")
    app.press("Ctrl+N")
    assert "can then read them" in app.dialog().text()
    app.reply("Save")
    app.answer(tmp_path / "a.plab")
    app.settle()
    QApplication.clipboard().clear()
    assert (leaks(tmp_path / "a.plab"), app.points) == (True, [])
