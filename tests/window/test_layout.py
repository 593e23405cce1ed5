"""No text overlaps, is clipped or is too small. PERCEPTRON_SHOTS names a folder for screenshots."""

import os
from pathlib import Path

import pytest
from PySide6.QtCore import QSize

from layout import faults_in
from perceptron_core.teaching.lesson import VIEWS
from perceptron_lab.state.lessons import our_lessons

SCREENS = pytest.mark.parametrize(
    ("height", "is_presenting"), [(720, False), (720, True), (1080, False), (1080, True)]
)
# What each view is tried on: an example, its settings and a step.
RUNS = {
    "gram": [("li-hang", {"algorithm": "dual"}, 5), ("narrow-margin", {"algorithm": "dual"}, 9)],
    "weight-space": [("wide-margin", {"x0": 0}, 2)],
    "weight-image": [("digits", {}, 20)],
    "histogram": [("narrow-margin", {"order": "shuffled"}, 3)],
    "lifted": [("narrow-margin", {}, 3), ("xor", {"algorithm": "dual", "kernel": "rbf"}, 2)],
    "visits": [("narrow-margin", {}, 9), ("iris", {}, 3)],
}
USUAL = [("narrow-margin", {}, 6), ("and", {"algorithm": "pocket", "init": (1, -2, 3)}, 4)]


class Screen:
    def __init__(self, app, monkeypatch, height, is_presenting):
        self.app, self.monkeypatch, self.faults = app, monkeypatch, []
        self.size, self.name = QSize(height * 16 // 9, height), f"{height}{'-F5' * is_presenting}"
        if is_presenting:
            app.press("F5")

    def look(self, name):
        app = self.app
        app.session.playback.pause()
        app.window.banner.dismiss()
        for _ in range(3):
            app.window.resize(self.size)
            app.settle()
        faults = faults_in(app.window, self.monkeypatch)
        faults += ["the window had to grow"] * (app.window.size() != self.size)
        self.faults += [f"{name}: {fault}" for fault in faults]
        if folder := os.environ.get("PERCEPTRON_SHOTS"):
            app.window.grab().save(str(Path(folder) / f"{self.name}-{name}.png"))


@SCREENS
def test_every_page_of_every_lesson(app, monkeypatch, height, is_presenting):
    """By Page Down alone, so each beat and each answer is laid out too."""
    screen, seen = Screen(app, monkeypatch, height, is_presenting), []
    app.choose("lesson_1")
    while "last page" not in app.message:
        work = app.session.document.work
        seen.append((list(our_lessons()).index(work.lesson.title) + 1, work.number + 1))
        screen.look("lesson-{:02}-{}".format(*seen[-1]) + f"-{seen.count(seen[-1])}")
        app.press("PgDown")
    assert not screen.faults, "\n".join(screen.faults)
    assert len(set(seen)) == sum(len(w.lesson.pages) for w in app.session.document.lent.values())
    assert len(app.session.document.lent) == len(our_lessons())


@SCREENS
def test_every_view_alone_and_as_a_companion(app, monkeypatch, height, is_presenting):
    screen = Screen(app, monkeypatch, height, is_presenting)
    for view in VIEWS:
        for example, settings, step in RUNS.get(view, USUAL):
            app.choose("new")
            app.choose(f"example_{example}")
            app.session.change_settings(**settings)
            app.choose(f"stage_{view}")
            app.session.playback.seek(step)
            screen.look(f"{view}-{example}-alone")
            assert app.window.stage.view(view).width() == screen.size.width()
            app.choose(f"beside_{view}")
            screen.look(f"{view}-{example}-beside")
    assert not screen.faults, "\n".join(screen.faults)


def test_the_presentations_first_note_grows_with_the_screen(app):
    app.press("F5")
    label, heights = app.window.banner.label, []
    for size in (QSize(1280, 720), QSize(1920, 1080)):
        for _ in range(3):
            app.window.resize(size)
            app.settle()
        heights.append(label.fontMetrics().height())
    assert "Esc leaves" in label.text()
    assert heights[1] > 1.3 * heights[0]
