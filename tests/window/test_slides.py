"""A lesson as slides: one for each click, with what the window shows."""

import re

import pytest

from drawn import in_one_line
from layout import faults_on_sheet
from perceptron_core.base.job import UNWATCHED
from perceptron_core.course.lesson_file import read_lab
from perceptron_lab.course.slides import slides_of
from perceptron_lab.graphics.theme import LIGHT
from perceptron_lab.workspace.sources import our_lessons

PATHS = list(our_lessons().values())


def slides_in(lesson):
    numbers = range(len(lesson.pages))
    return [slide for k in numbers for slide in slides_of(lesson, k, LIGHT, UNWATCHED)]


def pages_in(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf.read_bytes()))


@pytest.mark.slow
@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_each_click_in_the_window_is_a_slide_and_none_has_a_fault(app, monkeypatch, path):
    app.open(path)
    app.press("F5")
    for slide in slides_in(read_lab(path)[1]):
        app.settle()
        app.session.playback.pause()  # which finishes the step at once
        ours, theirs = slide.frame, app.session.frame
        assert app.workspace.number == slide.number
        assert app.course.quiz.is_waiting == slide.is_asking
        if ours:
            assert ours.snapshot.visits_made == theirs.snapshot.visits_made
            for part in ("beat", "asks", "is_cut_short"):
                assert getattr(ours.visible, part) == getattr(theirs.visible, part) or (
                    part == "asks" and not app.course.quiz.is_waiting
                )
            assert ours.shown.lines == theirs.shown.lines
        assert not faults_on_sheet(slide.sheet, monkeypatch)[1], slide.page.title
        app.press("PgDown")
    assert "last page" in app.message


def test_a_question_comes_before_its_answer(qapp, monkeypatch):
    lesson = read_lab(our_lessons()["The margin sets the bound"])[1]
    asked, answered = (
        in_one_line(faults_on_sheet(slide.sheet, monkeypatch)[0])
        for slide in slides_of(lesson, 1, LIGHT, UNWATCHED)
    )
    assert "How many updates" in asked and "T = 16" not in asked
    assert "T = 16" in answered


def test_the_command_and_the_dialog_write_the_whole_lesson(app, command, tmp_path):
    path = our_lessons()["Learning from mistakes"]
    count = len(slides_in(read_lab(path)[1]))
    assert command("render", path, "--out", tmp_path / "a.pdf")[0] == 0
    assert command("render", path, "--page", 2, "--out", tmp_path / "one.pdf")[0] == 0
    app.open(path)
    app.push(app.order("The whole lesson", ".pdf").ok)
    app.answer(tmp_path / "b.pdf")
    app.settle()
    assert [pages_in(tmp_path / name) for name in ("a.pdf", "b.pdf", "one.pdf")] == [
        count,
        count,
        1,
    ]


def test_one_page_does_not_ring_the_answer_that_the_window_hides(qapp, command, tmp_path):
    path = our_lessons()["Learning from mistakes"]
    red = LIGHT.hex("bad")
    for page, flags, has_rings in ((6, (), False), (5, (), True), (5, ("--hide", "rings"), False)):
        assert command("render", path, "--page", page, *flags, "--out", tmp_path / "a.svg")[0] == 0
        assert (red in (tmp_path / "a.svg").read_text("utf-8")) is has_rings


def test_a_cancelled_export_writes_nothing(app, tmp_path):
    app.open(our_lessons()["The convergence theorem"])
    app.push(app.order("The whole lesson", ".pdf").ok)
    app.answer(tmp_path / "a.pdf")
    app.session.runner.cancel_shown()
    app.session.runner.close()
    assert not app.session.runner.is_stuck and not list(tmp_path.glob("a*"))
