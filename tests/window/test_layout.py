"""No text overlaps, is clipped or is too small. PERCEPTRON_SHOTS names a folder for screenshots."""

import os
from dataclasses import astuple
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QSize

from layout import bare_axes, faults_in
from perceptron_core.base.language import _, language_in_use
from perceptron_lab.views.table import VIEWS
from perceptron_lab.workspace.sources import our_lessons

SIZES = {720: QSize(1280, 720), 768: QSize(1024, 768), 1080: QSize(1920, 1080)}
LANGUAGES = ("en", "zh_CN", "pseudo")
TIGHTEST = ("pseudo", 768, True)  # the longest words in the largest type, on the narrowest screen


def screens_for(subjects):
    """Pair each subject with each language, size and mode, and those with one another.

    Every subject also gets the tightest screen. PERCEPTRON_ALL_SCREENS asks for all combinations.
    """
    heights, cases = list(SIZES), []
    for k, subject in enumerate(subjects):
        screens = [
            (language, heights[(j + k) % 3], (j + k // 3) % 2 == 0)
            for j, language in enumerate(LANGUAGES)
        ]
        if os.environ.get("PERCEPTRON_ALL_SCREENS"):
            screens = product(LANGUAGES, heights, (False, True))
        cases += [(subject, *screen) for screen in dict.fromkeys([*screens, TIGHTEST])]
    return cases


LESSON_CASES = screens_for(range(1, len(our_lessons()) + 1))
VIEW_CASES = screens_for(map(str, VIEWS))
# Beside its own sample, each view is tried on this: an example, its settings and a step.
SECOND_RUNS = {
    "gram": ("narrow-margin", {"algorithm": "dual"}, 9),
    "weight-space": ("and", {"x0": 0}, 3),
    "weight-image": ("digits", {"eta": 0.5}, 0),
    "histogram": ("and", {"order": "random"}, 3),
    "lifted": ("xor", {"algorithm": "dual", "kernel": "rbf"}, 2),
    "visits": ("iris", {}, 3),
}
USUAL = ("and", {"algorithm": "pocket", "init": (1, -2, 3)}, 4)


class Screen:
    def __init__(self, app, monkeypatch, height, is_presenting):
        self.app, self.monkeypatch, self.faults = app, monkeypatch, []
        self.size, self.name = SIZES[height], f"{language_in_use()}-{height}{'-F5' * is_presenting}"
        if is_presenting:
            app.press("F5")

    def look(self, name):
        app = self.app
        app.session.playback.pause()
        app.banner.dismiss()
        for _round in range(3):
            app.window.resize(self.size)
            app.settle()
        faults = faults_in(app.window, self.monkeypatch)
        faults += ["the window had to grow"] * (app.window.size() != self.size)
        self.faults += [f"{name}: {fault}" for fault in faults[:3]]
        if folder := os.environ.get("PERCEPTRON_SHOTS"):
            app.window.grab().save(str(Path(folder) / f"{self.name}-{name}.png"))


@pytest.mark.parametrize("cases", [LESSON_CASES, VIEW_CASES])
def test_the_sweeps_cover_every_pair(cases):
    values = [set(column) for column in zip(*cases, strict=True)]
    for a, b in combinations(range(len(values)), 2):
        assert {(case[a], case[b]) for case in cases} == set(product(values[a], values[b]))


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "language", "height", "is_presenting"), LESSON_CASES)
def test_every_page_of_a_lesson(app, monkeypatch, lesson, height, is_presenting):
    """By Page Down alone, so each beat and each answer is laid out too."""
    screen, seen = Screen(app, monkeypatch, height, is_presenting), []
    app.choose(f"lesson_{lesson}")
    workspace = app.workspace
    title, count = workspace.built_in, len(workspace.lesson.pages)
    while workspace.built_in == title and app.message != _("That was the last page."):
        seen.append(workspace.number + 1)
        screen.look(f"lesson-{lesson:02}-{seen[-1]}-{seen.count(seen[-1])}")
        app.press("PgDown")
    assert not screen.faults, "\n".join(screen.faults)
    assert len(set(seen)) == count


@pytest.mark.slow
@pytest.mark.parametrize(("view", "language", "height", "is_presenting"), VIEW_CASES)
def test_a_view_alone_and_as_a_second_view(app, monkeypatch, view, height, is_presenting):
    screen = Screen(app, monkeypatch, height, is_presenting)
    for example, settings, step in (astuple(VIEWS[view].sample), SECOND_RUNS.get(view, USUAL)):
        app.choose("new")
        app.choose(f"example_{example}")
        app.session.change_settings(**settings)
        app.session.show(stage=(view,))
        app.session.playback.seek(step)
        screen.look(f"{view}-{example}-alone")
        assert app.stage.view(view).width() == screen.size.width()
        app.session.show(stage=("plots" if view == "canvas" else "canvas", view))
        screen.look(f"{view}-{example}-beside")
    assert not screen.faults, "\n".join(screen.faults)


def test_the_presentations_first_note_grows_with_the_screen(app):
    app.press("F5")
    label, heights = app.banner.label, []
    for size in (QSize(1280, 720), QSize(1920, 1080)):
        for _round in range(3):
            app.window.resize(size)
            app.settle()
        heights.append(label.fontMetrics().height())
    assert "Esc leaves" in label.text()
    assert heights[1] > 1.3 * heights[0]


def test_no_lab_makes_the_window_larger_than_a_small_screen(app, monkeypatch):
    screen = Screen(app, monkeypatch, 768, is_presenting=False)
    screen.size = QSize(1022, 700)
    app.window.resize(screen.size)
    app.choose("example_iris")
    app.press("P")
    app.add_page("A long caption. " * 37, question="updates")
    app.workspace.turn_to(0)
    for panel in ("pages", "settings"):
        app.panel(panel)
    screen.look("crowded")
    assert not [each for each in screen.faults if "cut short" not in each]  # the axes' names
    app.panel("tables")
    app.settle()
    assert app.window.size() == screen.size
    for command in ("export", "views", "manual", "keys", "glossary", "add_page", "preview"):
        app.choose(command)
        assert app.dialog().size().boundedTo(QSize(1000, 740)) == app.dialog().size(), command
        app.dialog().reject()


def test_a_point_or_an_arrowhead_out_of_view_is_a_fault(li_hang, monkeypatch):
    app = li_hang
    app.press("End", "Left")
    assert not faults_in(app.window, monkeypatch)
    app.session.show_box((-3.0, -3.0, 0.9, 0.9))
    faults = " ".join(faults_in(app.window, monkeypatch))
    assert "cropped: points" in faults and "cropped: arrow x" in faults


def test_the_line_does_not_strike_out_the_number_that_a_lesson_speaks_of(app):
    app.choose("lesson_1")
    app.workspace.turn_to(3)
    app.settle()
    parts = app.canvas.parts
    box = parts.named["row 2"].sceneBoundingRect()  # student 3, beside study + sleep = 10.5
    box.adjust(0, box.height() / 5, 0, -box.height() / 5)  # the blank above and below a digit
    corners = np.array([[box.left(), box.bottom()], [box.right(), box.top()]])
    assert len(set(np.sign(parts.to_plane(corners).sum(axis=1) - 10.5))) == 1


@pytest.mark.parametrize("algorithm", ["primal", "pocket"])
def test_low_plots_keep_their_numbers(app, algorithm):
    app.choose("example_xor")
    app.session.change_settings(algorithm=algorithm)
    app.settle()
    faults = {}
    for height in range(40, 220, 7):
        app.plots.setFixedSize(260, height)
        app.settle()
        faults[height] = list(bare_axes(app.window))
    assert app.plots.charts
    assert not {height: found for height, found in faults.items() if found}


@pytest.mark.parametrize("is_presenting", [False, True])
@pytest.mark.parametrize("view", ["canvas", "weight-space", "histogram", "plots"])
def test_a_small_view_keeps_the_numbers_of_its_axes(app, view, is_presenting):
    example, settings, _step = astuple(VIEWS[view].sample)
    app.choose(f"example_{example}")
    app.session.change_settings(**settings)
    app.session.show(stage=(view,))
    app.press(*["F5"] * is_presenting)
    for _round in range(3):
        app.window.resize(SIZES[1080])
        app.settle()
    faults = []
    for width, height in product((200, 260, 340, 600), range(90, 260, 13)):
        app.stage.view(view).setFixedSize(width, height)
        app.settle()
        faults += [(width, height, fault) for fault in bare_axes(app.window)]
    assert not faults, "\n".join(map(str, faults))
