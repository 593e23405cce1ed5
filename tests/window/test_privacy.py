"""A file holds only what its reader can see, or what the user has agreed to for that file."""

import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog

from driver import Driver
from perceptron_core.course.lesson_file import read_lab
from perceptron_lab.export import stills

SECRETS = ("31415.5", "27182.5", "16180.5")
TABLE = f"age,dose,sick\n1,{SECRETS[0]},1\n2,{SECRETS[1]},1\n5,-{SECRETS[2]},0\n3,-4,0\n"
TEST_SECRET = "14142.5"
MARKERS = {*SECRETS, TEST_SECRET, "patients", "dose", "sick"}


@pytest.fixture
def private(app, tmp_path):
    (path := tmp_path / "patients.csv").write_text(TABLE)
    (tmp_path / "test.csv").write_text(f"1,{TEST_SECRET},1\n2,2,0\n")
    app.set("max_updates", 9)
    app.open(path)
    return path


@pytest.fixture
def searchable_svg(monkeypatch):
    """An SVG's text stays text, so that it can be searched."""
    monkeypatch.setattr(stills, "with_outlines", lambda drawing: drawing)


def markers_in(path):
    text = path.read_text("utf-8")
    return {marker for marker in MARKERS if marker in text}


def save_as(app, path, answer=None):
    """`answer` is for the question about a pinned run, which must then be asked."""
    app.export("save_as", path)
    assert (app.dialog() is not None) == (answer is not None)
    if answer:
        app.reply(answer)
        app.settle()
    return path


def test_a_pinned_file_is_saved_only_on_request_and_only_into_that_lab(app, private, tmp_path):
    app.press("P")
    app.choose("example_and")
    assert not markers_in(save_as(app, tmp_path / "a.plab", "Save without"))
    lab = save_as(app, tmp_path / "b.plab", "Include")
    app.press("Ctrl+S")
    app.settle()
    assert (app.dialog(), len(read_lab(lab)[0].pinned.data)) == (None, 4)
    app.open(lab)
    app.press("Ctrl+S")
    app.settle()
    assert (app.dialog(), len(read_lab(lab)[0].pinned.data)) == (None, 4)
    assert not markers_in(save_as(app, tmp_path / "c.plab", "Save without"))


def test_points_that_were_shown_in_one_lab_are_not_agreed_for_any(app, private, tmp_path):
    first = save_as(app, tmp_path / "a.plab")
    app.press("P", "Ctrl+Del")
    app.click(1, 1)
    app.press("Ctrl+S")
    app.reply("Save without")
    app.settle()
    assert not markers_in(first)
    assert not markers_in(save_as(app, tmp_path / "b.plab", "Save without"))


def test_a_row_that_is_deleted_on_a_page_is_not_in_the_file(app, private, tmp_path):
    app.add_page("Patients")
    app.click_cell(0, 1)
    app.press("Del")
    assert markers_in(save_as(app, tmp_path / "a.plab")) == {*SECRETS[1:], "dose", "sick"}


def test_nor_is_a_test_file_that_was_removed(li_hang, tmp_path):
    (tmp_path / "test.csv").write_text(f"1,{TEST_SECRET},1\n2,2,-1\n")
    li_hang.export("load_test", tmp_path / "test.csv")
    li_hang.press("P")
    li_hang.choose("remove_test")
    assert not markers_in(save_as(li_hang, tmp_path / "a.plab", "Save without"))


def test_what_is_on_show_is_saved_with_its_pin(app, private, tmp_path):
    app.press("P")
    app.set("eta", 2)
    moment, _ = read_lab(save_as(app, tmp_path / "a.plab"))
    assert (moment.pinned.data is moment.lab.data, app.message) == (True, "Saved a.plab.")


def test_an_example_may_be_pinned_beside_other_points(li_hang, tmp_path):
    li_hang.press("P")
    li_hang.choose("example_and")
    assert len(read_lab(save_as(li_hang, tmp_path / "a.plab"))[0].pinned.data) == 3


@pytest.mark.parametrize("name", ["a.html", "a.svg"])
def test_a_figure_does_not_name_a_file_that_is_only_pinned(
    app, private, tmp_path, quick_pictures, searchable_svg, name
):
    app.press("P")
    app.choose("example_tight")
    path = app.export_as("All visible views", tmp_path / name)
    assert ("Pinned" in path.read_text("utf-8"), markers_in(path)) == (True, set())


def test_a_pasted_pin_can_be_saved_on_the_way_out(app, tmp_path):
    QApplication.clipboard().setText(TABLE)
    app.set("max_updates", 9)
    app.press("Ctrl+V")
    app.settle()
    app.press("P", "Ctrl+Del")
    app.choose("example_and")
    app.press("Ctrl+N")
    app.reply("Save")
    app.answer(tmp_path / "a.plab")
    assert "can read them" in app.dialog().text()
    app.reply("Include")
    app.settle()
    QApplication.clipboard().clear()
    assert (SECRETS[0] in markers_in(tmp_path / "a.plab"), app.points) == (True, [])


def markers_on_screen(app):
    """In the table of points, among the test points that are drawn, and in the title."""
    if app.stage.isHidden():
        return set()
    model = app.panel("points").table.model()
    columns = range(model.columnCount())
    texts = [app.window.windowTitle()]
    texts += [model.headerData(k, Qt.Orientation.Horizontal) for k in columns]
    texts += [model.index(row, k).data() for row in range(model.rowCount()) for k in columns]
    if app.session.frame.seen.test_points is not None:
        texts.append(str(app.lab.test.points.tolist()))
    return {marker for marker in MARKERS if marker in " ".join(texts)}


def markers_seen_on_opening(reader, path):
    reader.open(path)
    seen = markers_on_screen(reader)
    for number in range(1, len(reader.workspace.lesson.pages)):
        reader.workspace.turn_to(number)
        seen |= markers_on_screen(reader)
    return seen


class Author:
    """Works at random on the private file, and checks every file that is written."""

    def __init__(self, app, reader, private, seed):
        self.app, self.reader, self.private = app, reader, private
        self.rng = random.Random(seed)
        self.agreed = set()
        self.files = self.questions = 0

    def act(self):
        app = self.app
        edits = [
            *[lambda: app.open(self.private)] * 3,
            lambda: app.choose("example_and"),
            lambda: app.export("load_test", self.private.with_name("test.csv")),
            lambda: app.choose("remove_test"),
            lambda: app.add_page("A page"),
            lambda: app.click(*app.canvas.parts.centre),
            lambda: app.course.editor.delete(),
            self.delete_a_row,
            self.delete_a_row,
            *(lambda key=key: app.press("Esc", key) for key in ("P", "P", "P", "Ctrl+Del")),
            *(lambda key=key: app.press(key) for key in ("Ctrl+Z", "PgUp", "PgDown", "F5")),
        ]
        edits += [lambda: app.press("Esc", "P", "Ctrl+Del"), self.pin_and_delete_a_row]
        self.rng.choice([*edits, *[self.save] * 6, self.export])()
        self.answer()

    def pin_and_delete_a_row(self):
        self.app.model.pinning.toggle()
        self.delete_a_row()

    def delete_a_row(self):
        if self.app.points and not self.app.session.frame.is_presenting:
            self.app.click_cell(0, 1)
            self.app.press("Del")

    def new_path(self, suffix):
        self.files += 1
        return self.private.with_name(f"out{self.files}{suffix}")

    def answer(self):
        """Give any answer to each question, and note which files the user has agreed to."""
        app = self.app
        app.settle()
        while dialog := app.dialog():
            if isinstance(dialog, QFileDialog):
                app.answer(self.new_path(".plab"))
            elif hasattr(dialog, "buttons"):
                button = self.rng.choice(dialog.buttons())
                if "can read them" in dialog.text():
                    self.questions += 1
                if button.text().startswith("Include"):
                    self.agreed.add(dialog.text().split("who gets ")[1].split()[0])
                button.click()
            else:
                dialog.done(0)
            app.settle()

    def save(self):
        self.app.choose(self.rng.choice(["save", "save_as"]))
        self.answer()
        path = self.app.workspace.own.path
        if path and path.name not in self.agreed:
            assert markers_in(path) <= markers_seen_on_opening(self.reader, path)

    def export(self):
        app = self.app
        if app.session.results and not app.session.frame.is_presenting:
            subject, suffix = self.rng.choice([("All visible views", ".svg"), ("Points", ".csv")])
            path = app.export_as(subject, self.new_path(suffix))
            assert markers_in(path) <= markers_on_screen(app) - {"patients"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_after_random_actions_no_file_holds_a_marker_unseen(app, private, searchable_svg, seed):
    reader = Driver()
    author = Author(app, reader, private, seed)
    try:
        for _action in range(1_000):
            author.act()
            if author.files >= 10 and author.questions >= 2:
                break
    finally:
        reader.close()
    assert author.files >= 10 and author.questions >= 2
