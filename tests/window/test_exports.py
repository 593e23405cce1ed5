"""Pictures and tables, from the Export dialog and the command line."""

import re
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import RIGHT
from perceptron_lab.export.figure import Sheet
from perceptron_lab.export.stills import image
from perceptron_lab.graphics.scene_view import SceneView
from perceptron_lab.views.table import VIEWS

NEEDS = {
    "gram": ["--algorithm", "dual"],
    "weight-space": ["--x0", 0],
    "weight-image": ["--example", "digits"],
    "histogram": ["--order", "random", "--runs", 50],
}


@pytest.mark.parametrize("view", VIEWS)
def test_each_view_is_exported_and_follows_the_run(qapp, command, tmp_path, view):
    flags = ["render", "--example", "wide-margin", *NEEDS.get(view, []), "--part", view]
    for name, more in (
        ("a.png", ["--step", 1]),
        ("b.png", ["--step", 2, "--seed", 1]),
        ("a.svg", []),
    ):
        assert command(*flags, *more, "--out", tmp_path / name)[0] == 0
    with Image.open(tmp_path / "a.png") as first, Image.open(tmp_path / "b.png") as second:
        assert first.tobytes() != second.tobytes()
    assert b"<text" in (tmp_path / "a.svg").read_bytes()


def test_an_export_stacks_its_items_as_the_window_does(app):
    app.choose("example_and")
    app.session.playback.seek(6)  # the line and the veil come after the labels that lie on them
    for view in (app.canvas, app.plots):
        sheet = Sheet(
            view.size(),
            app.session.frame.theme,
            lambda painter, v=view: v.draw_onto(painter, v.bounds),
        )
        first, second = (
            np.asarray(Image.fromqimage(each).convert("L").reduce(8), int)
            for each in (image(sheet, 1), view.grab().toImage())
        )
        assert abs(first - second).max() < 20


@pytest.mark.parametrize("second_views", [("squeeze", "proof"), ("lifted", "visits")])
def test_a_second_view_leaves_no_trace_on_the_main_view(qapp, command, tmp_path, second_views):
    """Only the boundary of w_f comes and goes, with the views of the proof."""
    halves = set()
    for second_view in second_views:
        flags = [
            "--example",
            "and",
            "--stage",
            f"canvas,{second_view}",
            "--out",
            tmp_path / "a.png",
        ]
        command("render", *flags)
        with Image.open(tmp_path / "a.png") as picture:
            halves.add(picture.crop((0, 0, picture.width // 2, picture.height)).tobytes())
    assert len(halves) == 1


def test_a_view_that_does_not_suit_the_run_is_refused_by_name(qapp, command, tmp_path):
    status, _, said = command(
        "render", "--example", "xor", "--part", "squeeze", "--out", tmp_path / "a.png"
    )
    assert (status, "No w_f separates" in said, list(tmp_path.iterdir())) == (2, True, [])


def test_a_gif_has_the_view_size_and_speed_that_were_chosen(li_hang, tmp_path):
    app = li_hang
    dialog = app.order("The squeeze", ".gif")
    app.pick(dialog.speed, "10 updates a second")
    app.push(dialog.ok)
    app.answer(tmp_path / "a.gif")
    app.settle()
    with Image.open(tmp_path / "a.gif") as gif:
        assert (gif.size, gif.n_frames, gif.info["duration"]) == ((800, 540), 8, 100)


def test_the_exported_trace_is_the_command_lines_and_the_screens(app, command, tmp_path):
    for x, y in [(2, 1.5), (0.7, 2.2), (3, -0.4), (1.1, 0.9)]:
        app.click(x, y)
        app.click(-y, 0.3 - x / 2, RIGHT)
    app.set("eta", 0.1)
    app.settle()
    app.press("Ctrl+E")
    app.answer(tmp_path / "window")
    app.export("save", tmp_path / "a.plab")
    command("run", tmp_path / "a.plab", "--trace", tmp_path / "command.csv")
    assert (tmp_path / "window.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()
    model = app.table("trace").model
    on_screen = [
        ",".join(
            model.data(model.index(row, j), Qt.ItemDataRole.ToolTipRole)
            for j in range(model.columnCount())
        )
        for row in range(model.rowCount())
    ]
    assert on_screen == (tmp_path / "window.csv").read_text().splitlines()[1:]


def test_a_long_trace_shows_its_size_and_offers_every_kth_row(app, tmp_path):
    app.choose("example_xor")
    app.set("max_updates", 2_000_000)
    app.settle()
    app.choose("export_trace")
    app.dialog().every.setText(str(500_000))
    app.dialog().accept()
    app.answer(tmp_path / "a.csv")
    app.settle()
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 6


def test_a_web_page_is_exported_from_the_window(quick_pictures, li_hang, tmp_path):
    page = li_hang.export_as("All visible views", tmp_path / "a.html").read_text("utf-8")
    assert ("t = 7 updates" in page, "Li Hang&#x27;s three points" in page) == (True, True)


def test_test_points_and_their_predictions(li_hang, tmp_path):
    (tmp_path / "test.txt").write_text("0 0\n5 5\n")
    li_hang.export("load_test", tmp_path / "test.txt")
    written = li_hang.export_as("Predictions for test points", tmp_path / "out.csv").read_text()
    assert written == "row,x1,x2,label,score,prediction\n1,0,0,,-3,-1\n2,5,5,,7,1\n"


def test_pictures(li_hang, tmp_path):
    app = li_hang
    with Image.open(app.export_as("Canvas", tmp_path / "a.png")) as picture:
        assert picture.size == (1600, 1240)
    assert b"<svg" in app.export_as("Plots", tmp_path / "a.svg").read_bytes()
    with Image.open(app.export_as("All visible views", tmp_path / "a.gif")) as gif:
        assert gif.n_frames > 40
    app.push(app.order("All visible views", ".png").copy)
    assert QApplication.clipboard().image().width() == 2240
    QApplication.clipboard().clear()


def test_a_gif_is_drawn_on_the_windows_thread_only(app, tmp_path, monkeypatch):
    app.choose("example_xor")
    threads, draw = set(), SceneView.draw_onto
    monkeypatch.setattr("perceptron_lab.export.animation._MOST_FRAMES", 4)
    monkeypatch.setattr(
        SceneView,
        "draw_onto",
        lambda *given: (threads.add(threading.current_thread()), draw(*given)),
    )
    assert app.export_as("All visible views", tmp_path / "a.gif").exists()
    assert threads == {threading.main_thread()}


def test_a_pdf_of_the_canvas_has_the_size_and_the_type_that_were_asked_for(li_hang, tmp_path):
    app = li_hang
    dialog = app.order("Canvas", ".pdf")
    previews = [dialog.picture.pixmap().toImage()]
    app.pick(dialog.size_fields.unit, "inches")
    for field, text in (
        (dialog.size_fields.across, 5),
        (dialog.size_fields.down, 4),
        (dialog.type_size, 15),
    ):
        field.selectAll()
        QTest.keyClicks(field, str(text))
    app.settle()
    assert dialog.picture.pixmap().toImage() not in previews
    app.push(dialog.ok)
    app.answer(tmp_path / "a.pdf")
    app.settle()
    assert b"/MediaBox [0 0 360.000000 288.000000]" in (tmp_path / "a.pdf").read_bytes()


@pytest.mark.parametrize("points", [7, 15])
def test_the_type_size_holds_whatever_room_a_view_has(qapp, command, tmp_path, points):
    flags = ["--part", "squeeze", "--size", "1400x1000", "--type-size", points]
    command("render", "--example", "wide-margin", *flags, "--out", tmp_path / "a.svg")
    title = re.search(
        r'font-size="(\d+)"[^>]*>The squeeze', (tmp_path / "a.svg").read_text("utf-8")
    )
    assert int(title[1]) == round(points * 96 / 72 * 14 / 13)


def test_the_dialog_keeps_a_refused_size_and_says_why_a_view_does_not_suit(li_hang):
    dialog = li_hang.order("Canvas", ".png")
    QTest.keyClicks(dialog.size_fields.across, "x")
    assert (dialog.size_fields.across.text(), dialog.ok.isEnabled()) == ("800x", False)
    assert "Width must be a number" in dialog.error_label.text()
    dialog.reject()
    dialog = li_hang.order("Gram matrix", ".png")
    assert ("dual form" in dialog.picture.text(), dialog.ok.isEnabled()) == (True, False)


@pytest.mark.parametrize(
    ("subject", "suffix"),
    [
        ("Trace", ".csv"),
        ("Visits", ".csv"),
        ("Visits", ".tex"),
        ("Points", ".csv"),
        ("Trials", ".csv"),
    ],
)
def test_a_tables_preview_is_the_start_of_its_file(li_hang, tmp_path, subject, suffix):
    dialog = li_hang.order(subject, suffix)
    preview = dialog.text.toPlainText()
    li_hang.push(dialog.ok)
    li_hang.answer(tmp_path / f"a{suffix}")
    li_hang.settle()
    assert preview.count("\n") >= 3
    assert (tmp_path / f"a{suffix}").read_text("utf-8").startswith(preview)
