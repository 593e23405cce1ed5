"""Rebuilds the pictures of the README and the manual: python scripts/pictures.py"""

import csv
import re
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QPoint, QRect, QSettings, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from perceptron_assets import FOLDER
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.course.lesson_file import write_lab
from perceptron_core.explain.claims import ProofStep
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.moment import Moment, Panel, Shown, ViewName
from perceptron_lab.cli import main
from perceptron_lab.cli.desktop import start_qt
from perceptron_lab.course.homework.check_panel import CheckPanel
from perceptron_lab.shell.window import Window
from perceptron_lab.workspace.sources import example_source, open_source

IMAGES = Path(__file__).parents[1] / "docs" / "images"
ANIMATION = Path(__file__).parents[1] / ".github" / "run.gif"  # docs/ goes into the wheel


def settle(window: Window) -> None:
    for _ in range(5):
        start_qt().processEvents()
        while window.session.runner.is_busy():
            time.sleep(0.01)
            start_qt().processEvents()


def numbered(window: Window, parts: list[tuple[QWidget, float, float]], name: str) -> None:
    """Each number goes at a share of its part's width and height."""
    picture = window.grab()
    theme = window.session.theme
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(theme.font(17))
        painter.setPen(theme.pen("paper", 2))
        painter.setBrush(theme.colour("kept"))
        for number, (part, across, down) in enumerate(parts, 1):
            at = part.mapTo(window, QPoint(int(part.width() * across), int(part.height() * down)))
            disc = QRect(at - QPoint(14, 14), QSize(28, 28))
            painter.drawEllipse(disc)
            painter.drawText(disc, Qt.AlignmentFlag.AlignCenter, str(number))
    picture.save(str(IMAGES / name))


def screenshots() -> None:
    window = Window()
    session = window.session
    stage = window.centre.stage
    window.resize(1280, 720)
    window.show()
    window.files.open_example("narrow-margin")
    settle(window)
    session.playback.seek(4)
    window.centre.banner.dismiss()
    settle(window)
    parts: list[tuple[QWidget, float, float]] = [
        (window.toolbar, 0.5, 0.5),
        (stage.verdict, 0.68, 0.48),
        (stage.view(ViewName.CANVAS), 0.1, 0.75),
        (stage.step, 0.93, 0.7),
        (window.transport, 0.5, 0.5),
        (stage.view(ViewName.PLOTS), 0.92, 0.035),
    ]
    numbered(window, parts, "tour.png")

    window.picker.pop_up(QPoint())
    settle(window)
    window.picker.grab().save(str(IMAGES / "views.png"))
    window.picker.close()

    session.show(stage=(ViewName.DERIVATION,))
    session.playback.seek(2)
    settle(window)
    stage.view(ViewName.DERIVATION).grab().save(str(IMAGES / "derivation.png"))

    window.arrangement.toggle_dark()
    window.files.open_example("wide-margin")
    session.show(stage=(ViewName.SQUEEZE, ViewName.PROOF))
    session.adjust(lit=ProofStep.BOUND)
    settle(window)
    session.playback.seek(4)
    window.centre.banner.dismiss()
    settle(window)
    numbered(window, [], "proof.png")
    window.close()


def walk_throughs(folder: Path) -> None:
    """Take the pictures of the getting-started page, from the files that it shows."""
    window = Window()
    window.resize(1180, 620)
    window.show()

    def open_file(path: Path) -> None:
        window.files.open_path(path)
        settle(window)

    def save(name: str) -> None:
        window.centre.banner.dismiss()
        settle(window)
        numbered(window, [], name)

    manual = (IMAGES.parent / "getting-started.md").read_text("utf-8")
    points, roster = re.findall(r"```csv\n(.*?)```", manual, re.DOTALL)
    (folder / "points.csv").write_text(points)
    open_file(folder / "points.csv")
    window.session.playback.seek(window.session.playback.last)
    save("own-data.png")

    scene = Moment(open_source(example_source("wide-margin")).lab, Cursor(2))
    pages = (
        Page(scene, title="The score", caption=r"The sign of $w \cdot x$ predicts the class."),
        Page(replace(scene, shown=Shown(stage=(ViewName.NEURON,))), title="The neuron"),
    )
    write_lab(scene, folder / "lecture.plab", Lesson("My lecture", pages))
    open_file(folder / "lecture.plab")
    window.docks.show(Panel.PAGES)
    QTest.qWait(1_000)  # the thumbnails are drawn after a pause
    save("lecture.png")
    window.docks.toggle(Panel.PAGES)

    open_file(FOLDER / "lessons" / "03-the-rule.plab")
    window.workspace.turn_to(4)
    save("lesson.png")

    (folder / "roster.csv").write_text(roster)
    week = folder / "week3"
    main(["sheets", f"--roster={folder / 'roster.csv'}", "--seed=1", f"--out={week}"])
    with (week / "key.csv").open(encoding="utf-8-sig") as file:
        right = ",".join(map(next(csv.DictReader(file)).__getitem__, ("w0", "w1", "w2")))
    (folder / "class.csv").write_text(f"student,w0,w1,w2\nann,{right}\nbo,1,2,3\n")
    open_file(week / "set.plab")
    window.docks.show(Panel.HOMEWORK)
    window.homework.mark_file(folder / "class.csv")
    settle(window)
    save("homework.png")
    window.close_without_asking()

    window = Window()
    window.resize(1180, 620)
    window.show()
    window.files.open_example("li-hang")
    settle(window)
    window.arrangement.reset()
    window.docks.show(Panel.CHECK)
    panel = window.docks.tool(Panel.CHECK)
    assert isinstance(panel, CheckPanel)
    panel.answer.setPlainText("w = (1, 1), b = -3")
    panel.start.click()
    save("check.png")
    window.close_without_asking()


def rises(folder: Path) -> None:
    """The last two pages of the lesson on kernels, side by side."""
    lesson, sheet = FOLDER / "lessons" / "12-not-separable.plab", Image.new("RGB", (1600, 540))
    for place, page in enumerate(("4", "5")):
        out = folder / f"{page}.png"
        main(
            [
                "render",
                str(lesson),
                "--page",
                page,
                "--step",
                "1",
                "--part",
                ViewName.LIFTED,
                "--out",
                str(out),
            ]
        )
        with Image.open(out) as picture:
            sheet.paste(picture.reduce(2), (800 * place, 0))
    sheet.save(IMAGES / "rise.png")


if __name__ == "__main__":
    start_qt(off_screen=True)
    flags = "--example wide-margin --width 900"
    main(["render", *flags.split(), "--out", str(ANIMATION)])
    with tempfile.TemporaryDirectory() as home:  # the user's own layout stays out of the pictures
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, f"{home}/tour")
        screenshots()
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, f"{home}/start")
        rises(Path(home))
        walk_throughs(Path(home))
