"""Presenting, which never edits the lesson."""

import pytest

from perceptron_core.files.lab_file import read_lab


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
    pages = read_lab(app.session.document.work.path)[1].pages
    assert not any(page.edited for page in pages)
    return [len(page.lab.data) for page in pages]


def test_an_experiment_is_marked_and_stays_out_of_the_lesson(presented):
    app, changes = presented, presented.transport.page_changes
    assert (len(app.points), changes.mark.text(), changes.isVisible()) == (4, "Experiment:", True)
    app.press("M", "End", "P", "PgDown")
    assert (len(app.points), changes.isVisible()) == (3, False)
    app.press("PgUp")
    assert (len(app.points), saved_counts(app)) == (4, [3, 3])
    app.press("Right", "R", "Esc")
    assert (len(app.points), app.session.t, app.session.shown.overlays) == (3, 0, set())
    assert (app.session.document.work.is_unsaved, saved_counts(app)) == (False, [3, 3])


@pytest.mark.parametrize("key", ["Ctrl+R", "Ctrl+Z"])
def test_an_experiment_is_reset_at_once(presented, key):
    presented.press(key)
    assert (len(presented.points), presented.transport.page_changes.isVisible()) == (3, False)


@pytest.mark.parametrize("when", ["during", "after"])
def test_an_experiment_is_kept_if_the_lecturer_says_so(presented, when):
    app = presented
    if when == "during":
        app.push(app.transport.page_changes.keep)
    app.press("Esc")
    if when == "after":
        app.push(app.banner.buttons["Keep in the lesson"])
    assert saved_counts(app) == [4, 3]
    app.press("Ctrl+Z")
    assert saved_counts(app) == [3, 3]


def test_with_no_lesson_the_points_of_a_presentation_are_the_labs_own(app):
    app.press("F5")
    app.click(1, 1)
    app.press("Esc")
    assert app.points == [[1, 1]]
