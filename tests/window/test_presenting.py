"""Presenting, which never edits the lesson."""

import pytest

from perceptron_core.course.lesson_file import read_lab


def test_a_presentation_keeps_the_stage_the_step_and_the_transport(li_hang):
    app, window = li_hang, li_hang.window
    app.beside("proof")
    extras = (app.panel("settings"), window.menuBar(), window.toolbar)
    app.press("F5", "PgDown", "PgDown", "PgUp")
    window.resize(1920, 1080)
    app.pump()
    assert (app.session.playback.cursor.place, app.session.frame.theme.scale) == (1, 2)
    assert not any(part.isVisible() for part in extras)
    assert all(part.isVisible() for part in (app.step, app.stage.view("proof"), app.transport))
    app.press("Esc")
    assert all(part.isVisible() for part in extras)


@pytest.fixture
def presented(li_hang, tmp_path):
    """Two pages are saved, and the first has had a stray click in F5."""
    for caption in "ab":
        li_hang.add_page(caption)
    li_hang.open(li_hang.export("save", tmp_path / "a.plab"))
    li_hang.press("F5")
    li_hang.click(2, 0)
    return li_hang


def saved_counts(app):
    app.press("Ctrl+S")
    app.settle()
    pages = read_lab(app.workspace.current.path)[1].pages
    return [len(page.lab.data) for page in pages]


def test_a_change_is_marked_and_stays_out_of_the_lesson(presented):
    app, bar = presented, presented.lesson.scratch_bar
    assert (len(app.points), bar.isVisible()) == (4, True)
    app.press("M", "End", "P", "PgDown")
    assert (len(app.points), bar.isVisible(), app.dialog()) == (3, False, None)
    app.press("PgUp")
    assert len(app.points) == 4
    app.press("Right", "R", "Esc")
    app.reply("Discard")
    assert (len(app.points), app.session.t, app.session.shown.overlays) == (3, 0, set())
    assert (app.workspace.current.is_unsaved, saved_counts(app)) == (False, [3, 3])


@pytest.mark.parametrize("key", ["Ctrl+R", "Ctrl+Z"])
def test_a_change_is_reset_at_once(presented, key):
    presented.press(key)
    assert (len(presented.points), presented.lesson.scratch_bar.isVisible()) == (3, False)
    presented.press("Esc")
    assert (presented.dialog(), presented.session.frame.is_presenting) == (None, False)


def test_leaving_asks_once_and_keeps_the_points_if_the_lecturer_says_so(presented):
    app = presented
    app.press("PgDown", "M", "Esc")
    app.reply("Cancel")
    assert app.session.frame.is_presenting
    app.press("Esc")
    app.reply("Keep")
    assert (app.dialog(), app.session.frame.is_presenting, app.workspace.number) == (None, False, 1)
    assert (saved_counts(app), app.session.shown.overlays) == ([4, 3], set())
    app.press("Ctrl+Z")
    assert saved_counts(app) == [3, 3]


@pytest.mark.parametrize(("answer", "counts"), [("Keep", [4, 3]), ("Save without", [3, 3])])
def test_saving_does_not_leave_the_points_out_unasked(presented, answer, counts):
    app = presented
    app.press("Ctrl+S")
    assert "Saved" not in app.message
    app.reply(answer)
    app.settle()
    assert [len(page.lab.data) for page in read_lab(app.workspace.own.path)[1].pages] == counts
    assert (len(app.points), app.session.frame.is_presenting) == (4, True)


def test_closing_the_window_asks_once_and_saves(presented):
    presented.window.close()
    presented.reply("Save")
    presented.wait_until(lambda: not presented.window.isVisible())
    pages = read_lab(presented.workspace.own.path)[1].pages
    assert [len(page.lab.data) for page in pages] == [4, 3]


def test_the_recovery_copy_has_the_page_both_as_written_and_as_changed(presented, private_home):
    def counts():
        copies = list(private_home.rglob("*.plab"))
        return [[len(page.lab.data) for page in read_lab(each)[1].pages] for each in copies]

    presented.window.close_without_asking(keep_copy=True)
    assert counts() == [[3, 4, 3]]


def test_with_no_lesson_the_points_of_a_presentation_are_the_labs_own(app):
    app.press("F5")
    app.click(1, 1)
    app.press("Esc")
    assert app.points == [[1, 1]]
