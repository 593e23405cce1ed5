"""Writing, saving and presenting lessons, and our own."""

import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

import drawn
from driver import LEFT, Driver
from perceptron_core.base.job import UNWATCHED
from perceptron_core.course.lesson import Page
from perceptron_core.course.lesson_file import read_lab
from perceptron_lab.course import pages_panel
from perceptron_lab.course.slides import slides_of
from perceptron_lab.graphics.theme import LIGHT
from perceptron_lab.state.results import Results
from perceptron_lab.workspace.sources import our_lessons


def read(label):
    return " ".join(drawn.read(label).split())


def captions(app):
    return [page.caption for page in app.workspace.lesson.pages]


def test_five_pages_are_written_saved_reopened_and_presented_by_page_down(li_hang, tmp_path):
    app = li_hang
    app.add_page("one <b>&amp;", plays=2)
    app.session.playback.seek(2)
    app.add_page("two: T is {{T}}", question="mistake")
    app.add_page("three")
    app.press("Esc", "H", "M", "C", "End")
    app.push(app.panel("pages").start_here)
    app.add_page("four")
    app.press("P")
    app.session.change_settings(eta=0.5)
    app.choose("example_xor")  # other points keep the pages
    app.reply("New page")
    app.settle()
    app.press("P")
    app.put_on_stage("lifted")
    app.push(app.panel("pages").edit)
    app.dialog().caption.setPlainText("five")
    app.dialog().accept()
    path = app.export("save", tmp_path / "mine.plab")

    other = Driver()
    other.open(path)
    other.press("F5")
    session, seen = other.session, []
    while "last page" not in other.message:
        session.playback.pause()
        other.settle()
        seen.append(
            (
                read(other.lesson.text),
                session.t,
                session.shown.stage,
                bool(session.frame.pinned_results),
            )
        )
        seen[-1] += (read(other.question.reply)[:13] * other.question.isVisible(),)
        other.press("PgDown")
    usual, squeeze = ("canvas", "plots"), ("canvas", "squeeze")
    assert seen == [
        *[("page 1 of 5 Mine one <b>&amp;", t, usual, False, "") for t in range(3)],
        ("page 2 of 5 Mine two: T is ?", 2, usual, False, "You can also "),
        ("page 2 of 5 Mine two: T is ?", 3, usual, False, "It is point 3"),
        ("page 3 of 5 Mine three", 7, squeeze, False, ""),
        ("page 4 of 5 Mine four", 7, squeeze, True, ""),
        ("page 5 of 5 Mine five", 0, ("lifted",), False, ""),
    ]
    other.press("PgUp")
    assert (other.workspace.number, session.t, session.shown.overlays) == (3, 7, {"margin"})
    assert not other.workspace.current.is_unsaved
    other.close()


def test_pages_are_edited_reordered_deleted_and_undone(li_hang):
    app = li_hang
    for caption in "abc":
        app.add_page(caption)
    panel = app.panel("pages")
    click_page(app, 2)
    app.push(panel.up)
    app.push(panel.edit)
    app.dialog().caption.setPlainText("C")
    app.dialog().accept()
    app.click(2, 0)
    app.press("Right")
    app.push(panel.start_here)
    page = app.workspace.page
    assert (captions(app), len(page.moment.lab.data), page.moment.cursor.place) == (
        ["a", "C", "b"],
        4,
        1,
    )
    app.push(panel.delete)
    assert (captions(app), len(app.points)) == (["a", "b"], 3)
    history = []
    for _ in range(8):
        app.press("Ctrl+Z")
        history.append(("".join(captions(app)), len(app.points)))
    assert history == [
        ("aCb", 4),
        ("aCb", 4),
        ("aCb", 3),
        ("acb", 3),
        ("abc", 3),
        ("ab", 3),
        ("a", 3),
        ("", 3),
    ]
    app.press(*["Ctrl+Shift+Z"] * 7)
    assert (captions(app), len(app.points)) == (["a", "C", "b"], 4)


def test_rehearsing_a_page_does_not_edit_it(li_hang, tmp_path):
    app = li_hang
    app.add_page("How many?", question="updates")
    path = app.export("save", tmp_path / "mine.plab")
    written = path.read_bytes()
    app.type_into(app.question.boxes[0], 7)
    app.press("PgDown", "Left", "V", "S")
    assert (app.session.t, app.session.shown.hides_future) == (6, False)
    assert not app.workspace.own.is_unsaved
    app.press("Ctrl+S")
    app.settle()
    assert path.read_bytes() == written
    first = next(slides_of(app.workspace.lesson, 0, LIGHT, UNWATCHED))
    assert (first.frame.snapshot.t, first.frame.visible.is_cut_short) == (0, True)


def test_unsaved_pages_are_asked_about_and_recovered(li_hang, private_home):
    li_hang.add_page("precious")
    li_hang.wait_until(lambda: list(private_home.rglob("*.plab")))
    assert read_lab(next(private_home.rglob("*.plab")))[1].pages[0].caption == "precious"
    li_hang.press("Ctrl+N")
    assert "lesson" in li_hang.dialog().text()
    li_hang.push(li_hang.dialog().button(QMessageBox.StandardButton.Cancel))
    assert captions(li_hang) == ["precious"]


@pytest.mark.parametrize(
    ("answer", "counts"), [("Cancel", [3]), ("New page", [3, 4]), ("Replace", [4])]
)
def test_other_points_go_on_the_page_that_the_author_chooses(li_hang, answer, counts):
    app = li_hang
    app.add_page("a")
    app.choose("example_xor")
    app.reply(answer)
    assert [len(page.lab.data) for page in app.workspace.lesson.pages] == counts
    assert (captions(app)[0], len(app.points)) == ("a", counts[-1])
    if answer != "Cancel":
        app.press("Ctrl+Z")
        assert (captions(app), len(app.points)) == (["a"], 3)


def test_an_example_leaves_one_of_our_lessons_whole_unless_it_is_being_rewritten(app):
    app.choose("lesson_8")
    app.press("PgDown")
    app.choose("example_xor")
    view = app.session.frame
    assert (captions(app), view.pinned, view.shown.hides_future) == ([], None, False)
    app.choose("lesson_8")
    app.add_page("mine")
    app.choose("example_or")
    app.reply("Replace")
    assert (app.lab.title, captions(app)[1]) == ("OR", "mine")


def test_a_page_whose_run_is_not_ready_keeps_its_step_and_its_question(li_hang, monkeypatch):
    app, release, compute = li_hang, threading.Event(), Results.compute
    app.session.playback.seek(3)
    app.add_page("slow", question="mistake")
    monkeypatch.setattr(Results, "compute", lambda *given: release.wait(60) and compute(*given))
    app.press("F5", "PgDown")
    app.course.editor.start_here()
    app.press("PgDown")
    release.set()
    app.settle()
    assert (app.workspace.page.moment.cursor.place, app.course.quiz.is_waiting) == (
        3,
        True,
    )


def test_a_caption_that_would_fill_the_screen_is_refused_and_kept_for_editing(li_hang):
    li_hang.add_page("word " * 200)
    dialog = li_hang.dialog()
    assert ("600" in dialog.problem.text(), len(dialog.caption.toPlainText())) == (True, 1000)


def test_a_saved_lab_keeps_what_was_on_show(li_hang, tmp_path):
    app = li_hang
    app.press("P", "R", "V", "C", "Ctrl+2", "+")
    app.session.playback.seek(5)
    before = app.session.moment()
    path = app.export("save", tmp_path / "a.plab")
    app.choose("reset_layout")
    app.choose("new")
    app.open(path)
    after = app.session.moment()
    assert (after.shown, after.cursor.place, after.pinned.data) == (before.shown, 5, after.lab.data)
    assert (before.shown.panel, app.session.frame.box) == ("tables", before.shown.box)


@pytest.mark.parametrize("number", range(1, len(our_lessons()) + 1))
def test_each_of_our_lessons_plays_and_gives_the_points_back(app, number):
    app.click(1, 2)
    app.choose(f"lesson_{number}")
    bar, pages = app.lesson, app.workspace.lesson.pages
    for place, page in enumerate(pages):
        while app.workspace.number < place:
            app.push(bar.next)
        assert app.session.cursor == page.moment.cursor
        assert not any(mark in read(bar.text) for mark in ("{", " –", "nan", "None"))
    while not app.course.lessons.is_page_done:
        app.push(bar.next)
    assert bar.next.isEnabled() == (number < len(our_lessons()))
    app.push(bar.end)
    assert (app.points, bar.isVisible(), app.session.shown.stage) == (
        [[1, 2]],
        False,
        ("canvas", "plots"),
    )
    app.press("Ctrl+Z")
    assert app.points == []


def click_page(app, row):
    pages = app.panel("pages").list
    app.activate()
    QTest.mouseClick(pages.viewport(), LEFT, pos=pages.visualItemRect(pages.item(row)).center())
    app.settle()


CHANGES = {
    "point": lambda app: app.click(2, 0),
    "setting": lambda app: app.set("eta", 2),
    "overlay": lambda app: app.press("M"),
    "pin": lambda app: app.press("P"),
    "view": lambda app: app.press("C"),
    "zoom": lambda app: app.press("+"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_edits_its_page_and_undo_takes_it_back(li_hang, tmp_path, change):
    app = li_hang

    def on_show():
        app.settle()
        moment = app.session.moment()
        return replace(moment, shown=replace(moment.shown, panel=""))

    for caption in "ab":
        app.add_page(caption)
    click_page(app, 0)
    written = on_show()
    CHANGES[change](app)
    changed = on_show()
    assert not changed.is_same_as(written)
    path = app.export("save", tmp_path / "a.plab")
    app.press("Esc", "PgDown")
    assert (app.workspace.number, on_show().is_same_as(written)) == (1, True)
    app.press("Ctrl+Z")
    assert (app.workspace.number, app.workspace.own.is_unsaved) == (0, True)
    assert app.workspace.page.moment.is_same_as(written)
    assert replace(on_show(), shown=None).is_same_as(replace(written, shown=None))
    assert change == "point" or on_show().shown == written.shown  # an edit holds the zoom
    app.press("Ctrl+Shift+Z")
    assert not app.workspace.own.is_unsaved
    app.open(path)
    assert on_show().is_same_as(changed) or change == "point"
    assert on_show().has_runs_of(changed)


def test_a_whole_zoom_is_one_step_of_undo(li_hang):
    app = li_hang
    app.add_page("a")
    app.press("M", "+", "+", "+", "Ctrl+Z")
    assert (app.session.shown.box, app.session.shown.overlays) == (None, {"margin"})
    app.press("Ctrl+Shift+Z")
    left, _bottom, right, _top = app.workspace.page.moment.shown.box
    fitted = app.session.frame.fitted_box
    assert right - left == pytest.approx((fitted[2] - fitted[0]) / 1.4**3)


def test_on_a_plain_lab_undo_passes_the_views_and_the_pin_by(li_hang):
    li_hang.click(2, 0)
    li_hang.press("M", "P", "Ctrl+Z")
    frame = li_hang.session.frame
    assert (len(frame.lab.data), len(frame.pinned.lab.data)) == (3, 4)
    assert frame.shown.overlays == {"margin"}


@pytest.mark.parametrize("number", [3, 6, 7])
def test_reading_a_lesson_by_page_down_changes_nothing(app, number):
    app.open(list(our_lessons().values())[number - 1])
    opened = app.workspace.lesson
    while "last page" not in app.message:
        app.press("PgDown")
        app.session.playback.pause()
        app.settle()
    assert app.workspace.lesson is opened


def test_an_old_lessons_scene_that_is_on_no_page_becomes_its_last_page(app, tmp_path):
    app.open(Path(__file__).parents[1] / "samples" / "version-3.plab")
    pages = app.workspace.lesson.pages
    assert "last page" in app.message and not app.workspace.own.is_unsaved
    assert (pages[-1].moment.shown.stage, pages[-1].moment.pinned.settings.eta) == (
        ("squeeze", "canvas"),
        0.5,
    )
    app.open(app.export("save_as", tmp_path / "a.plab"))
    assert app.workspace.lesson.matches(replace(app.workspace.lesson, pages=pages), Page.is_same_as)


def test_delete_in_the_list_deletes_the_page_and_a_drop_moves_it(li_hang):
    app = li_hang
    for caption in "abcd":
        app.add_page(caption, question="updates" if caption == "b" else "")
    click_page(app, 1)
    app.press("Del")
    assert (captions(app), len(app.points)) == (["a", "c", "d"], 3)
    click_page(app, 0)
    pages, carried = app.panel("pages").list, QMimeData()
    below_c = QPointF(pages.visualItemRect(pages.item(1)).bottomLeft())
    quiet = (LEFT, Qt.KeyboardModifier.NoModifier)
    pages.dropEvent(QDropEvent(below_c, Qt.DropAction.MoveAction, carried, *quiet))
    assert (captions(app), pages.currentRow(), pages.count()) == (["c", "a", "d"], 1, 3)


def has_a_thumbnail(panel, row):
    picture = panel.list.item(row).icon().pixmap(panel.list.iconSize()).toImage()
    return picture.pixelColor(5, 5).alpha() > 0


@pytest.fixture
def endless_first_thumbnail(monkeypatch):
    """The jobs for a first page's thumbnail, which run until they are cancelled."""
    jobs, real = [], pages_panel._first_sheet

    def first_sheet(lesson, place, theme, job):
        if lesson.pages[place].caption == "endless":
            jobs.append(job)
            while True:
                job.tick("")
                time.sleep(0.005)
        return real(lesson, place, theme, job)

    monkeypatch.setattr(pages_panel, "_first_sheet", first_sheet)
    return jobs


def test_the_thumbnail_of_a_deleted_page_is_cancelled(li_hang, endless_first_thumbnail):
    app, jobs = li_hang, endless_first_thumbnail
    app.add_page("short")
    app.add_page("endless")
    panel = app.panel("pages")
    app.wait_until(lambda: jobs)
    panel._give_up.stop()
    app.push(panel.delete)
    app.wait_until(lambda: has_a_thumbnail(panel, 0) and all(job.cancelled for job in jobs))
    assert panel.list.count() == 1


def test_a_very_long_run_gets_no_thumbnail(li_hang, endless_first_thumbnail, monkeypatch):
    app, jobs = li_hang, endless_first_thumbnail
    monkeypatch.setattr(pages_panel, "_GIVE_UP_MS", 1_000)
    app.add_page("endless")
    app.add_page("short")
    panel = app.panel("pages")
    app.wait_until(lambda: has_a_thumbnail(panel, 1))
    assert jobs[-1].cancelled and not has_a_thumbnail(panel, 0)


def test_the_pages_panel_presents_from_the_first_page(li_hang):
    app = li_hang
    for caption in "abc":
        app.add_page(caption)
    app.workspace.turn_to(2)
    app.push(app.panel("pages").present)
    assert (app.session.frame.is_presenting, app.workspace.number) == (True, 0)


def test_a_page_opens_with_the_steer_tool_only_if_the_author_says_so(li_hang):
    app = li_hang
    app.add_page("a")
    app.press("Esc", "S")
    assert app.model.editor.steers and not app.workspace.page.moment.shown.steers
    app.push(app.panel("pages").start_here)
    assert app.workspace.page.moment.shown.steers
