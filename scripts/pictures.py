"""Rebuilds the pictures of the README and the manual: python scripts/pictures.py"""

import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint, QSettings
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from perceptron_assets import FOLDER
from perceptron_core.teaching.claims import ProofStep
from perceptron_lab.cli import main
from perceptron_lab.cli.desktop import start_qt
from perceptron_lab.graphics.sketch import Sketch
from perceptron_lab.shell.window import Window

IMAGES = Path(__file__).parents[1] / "docs" / "images"


def settle(window: Window) -> None:
    for _ in range(5):
        start_qt().processEvents()
        while window.session.runner.is_busy():
            time.sleep(0.01)
            start_qt().processEvents()


def numbered(window: Window, parts: list[tuple[QWidget, float, float]], name: str) -> None:
    """Each number goes at a share of its part's width and height."""
    picture, theme = window.grab(), window.session.view.theme
    with QPainter(picture) as painter:
        sketch = Sketch(painter, theme)
        for number, (part, across, down) in enumerate(parts, 1):
            at = part.mapTo(window, QPoint(int(part.width() * across), int(part.height() * down)))
            sketch.circle(np.array([at.x(), at.y()]), 14, theme.pen("paper", 2), "kept")
            sketch.label((at.x(), at.y()), f"«paper|{number}»", 17)
    picture.save(str(IMAGES / name))


def screenshots() -> None:
    window = Window()
    window.resize(1280, 720)
    window.show()
    window.files.open_example("narrow-margin")
    settle(window)
    window.session.playback.seek(6)
    window.session.set_view(overlays=frozenset({"margin"}))
    settle(window)
    parts: list[tuple[QWidget, float, float]] = [
        (window.toolbar, 0.42, 0.5),
        (window.verdict, 0.6, 0.45),
        (window.canvas, 0.1, 0.6),
        (window.step, 0.93, 0.3),
        (window.transport, 0.5, 0.5),
        (window.plots, 0.92, 0.03),
    ]
    numbered(window, parts, "tour.png")
    window.docks.show("proof")
    window.arrangement.toggle_dark()
    window.files.open_example("wide-margin")
    window.session.set_view(stage=("squeeze",), lit=ProofStep.BOUND)
    settle(window)
    window.session.playback.seek(4)
    window.banner.dismiss()
    settle(window)
    numbered(window, [], "proof.png")
    window.close()


def rises(folder: Path) -> None:
    """The last two pages of the lesson on kernels, side by side."""
    lesson, sheet = FOLDER / "lessons" / "08-xor.plab", Image.new("RGB", (1600, 540))
    for place, page in enumerate(("3", "4")):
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
                "lifted",
                "--out",
                str(out),
            ]
        )
        with Image.open(out) as picture:
            sheet.paste(picture.reduce(2), (800 * place, 0))
    sheet.save(IMAGES / "rise.png")


if __name__ == "__main__":
    start_qt(off_screen=True)
    flags = "--example wide-margin --stage canvas,squeeze --speed 0.25"
    main(["render", *flags.split(), "--out", str(IMAGES / "run.gif")])
    with tempfile.TemporaryDirectory() as home:  # the user's own layout stays out of the pictures
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
        screenshots()
        rises(Path(home))
