"""Opening, saving and exporting through the window."""

import os
import subprocess
import sys
import threading

import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from course_files import QUESTIONS, RUNS, TRIALS
from driver import RIGHT, Driver
from perceptron_core import Settings
from perceptron_core.data.generators import Recipe
from perceptron_core.files.lab_file import read_lab
from perceptron_core.runs.lab import Lab
from perceptron_lab.commands.saving import recent_files
from perceptron_lab.dialogs.forms import GifDialog
from perceptron_lab.graphics.scene_view import SceneView
from perceptron_lab.state.sources import Opened

BUTTONS = QMessageBox.StandardButton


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
    model = app.panel("trace").model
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


def test_a_lab_comes_back_with_its_cursor(li_hang, tmp_path):
    app = li_hang
    app.press("Right", "Right")
    path = app.export("save", tmp_path / "a.plab")
    app.choose("example_xor")
    assert app.session.document.work.path is None
    app.open(path)
    assert (app.points[1], app.session.playback.cursor.place, recent_files()) == (
        [4, 3],
        2,
        [str(path)],
    )


@pytest.mark.parametrize(("name", "content"), [("a.plab", "{"), ("a.csv", "no numbers here")])
def test_a_bad_file_leaves_the_points_alone(app, tmp_path, name, content):
    app.click(1, 1)
    (tmp_path / name).write_text(content)
    app.open(tmp_path / name)
    assert (app.points, app.dialog()) == ([[1, 1]], None)
    assert "damaged" in app.message or "No column holds numbers" in app.message


def test_unsaved_points_are_asked_about(app, tmp_path):
    app.click(1, 1)
    app.window.close()
    app.push(app.dialog().button(BUTTONS.Cancel))
    assert app.window.isVisible()
    app.choose("example_and")
    app.push(app.dialog().button(BUTTONS.Save))
    app.answer(tmp_path / "mine.plab")
    app.settle()
    assert ((tmp_path / "mine.plab").exists(), len(app.points)) == (True, 4)
    app.window.close()
    assert not app.window.isVisible()


def test_a_failed_save_keeps_the_window_open(app, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    app.click(1, 1)
    app.settle()
    app.window.close()
    monkeypatch.setattr(os, "fsync", full)
    app.push(app.dialog().button(BUTTONS.Save))
    app.answer(tmp_path / "mine.plab")
    app.settle()
    assert (app.window.isVisible(), "No space left" in app.message) == (True, True)
    assert app.session.document.own.is_unsaved


def test_a_command_takes_what_is_still_being_typed(li_hang, tmp_path):
    field = li_hang.panel("settings").fields["eta"]
    field.setFocus()
    QTest.keyClicks(field, "10")
    assert '"eta": 10.0' in li_hang.export("save", tmp_path / "a.plab").read_text()


def test_closing_lets_a_save_finish(app, tmp_path):
    app.session.document.open(Opened(Lab.generated(Recipe("blobs", 300_000), Settings())))
    app.choose("save")
    app.answer(tmp_path / "a.plab")
    app.window.close()
    assert len(read_lab(tmp_path / "a.plab")[0].lab.data) == 300_000


def test_a_web_page_is_exported_from_the_window(li_hang, tmp_path):
    page = li_hang.export("export_html", tmp_path / "a.html").read_text("utf-8")
    assert ("t = 7 / 7" in page, "Li Hang&#x27;s three points" in page) == (True, True)


def test_settings_that_stay_are_named(li_hang):
    li_hang.set("algorithm", "batch")
    li_hang.choose("example_and")
    assert li_hang.message == "Still set from before. Algorithm: batch."
    li_hang.push(li_hang.window.banner.buttons["Reset settings"])
    assert li_hang.run.updates == 18


def test_test_points_belong_to_their_lab(li_hang, tmp_path):
    app = li_hang
    (path := tmp_path / "test.txt").write_text("0 0 -1\n5 5 1\n")
    app.export("load_test", path)
    app.choose("preview")
    app.push(app.dialog().ok)
    assert app.run.e_test == 0
    path.write_text("0 0 -1\n5 5 1\n" * 300_000)
    app.window.files.load_test(path)
    app.choose("new")
    assert app.lab.test is None


def test_paste_and_drop(app, tmp_path):
    (path := tmp_path / "a.csv").write_text("age;pulse;label\n1,5;2;yes\n3;4;no\n")
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(str(path))])
    nothing = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    app.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *nothing))
    app.settle()
    assert (app.points, app.lab.data.names) == ([[1.5, 2], [3, 4]], ("age", "pulse"))
    QApplication.clipboard().setText("7\t8\t1\n9\t10\t0")
    app.press("Ctrl+V")
    app.settle()
    assert (app.points, app.session.document.own.is_unsaved) == ([[7, 8], [9, 10]], True)


def answer_preview(app, options):
    preview = app.dialog()
    for combo, name in ((preview.positive, "positive"), (preview.negative, "negative")):
        if name in options:
            app.pick(combo, options[name])
    left_out = {"1,2": (2, 3), "2-10": (0,)}.get(options.get("features"), ())
    for place in left_out:
        preview.features.item(place).setCheckState(Qt.CheckState.Unchecked)
    preview.drop.setChecked("drop_incomplete" in options)
    app.settle()
    app.push(preview.ok)


def test_the_preview_can_be_reopened(app):
    app.choose("example_iris")
    app.choose("preview")
    answer_preview(app, {"positive": "Iris-virginica", "negative": "the rest"})
    assert (len(app.points), app.headline[:13]) == (150, "Not separable")


def test_two_features_can_be_viewed_or_trained_on(app):
    app.choose("example_iris")
    app.choose("features")
    app.push(app.dialog().view)
    assert (app.session.view.axes, app.run.data.features) == ((0, 1), 4)
    app.choose("features")
    app.push(app.dialog().train)
    assert app.run.updates == 1518


def test_test_points_and_their_predictions(li_hang, tmp_path):
    (tmp_path / "test.txt").write_text("0 0\n5 5\n")
    li_hang.export("load_test", tmp_path / "test.txt")
    written = li_hang.export("export_predictions", tmp_path / "out.csv").read_text()
    assert written == "row,x1,x2,label,score,prediction\n1,0,0,,-3,-1\n2,5,5,,7,1\n"


def test_pictures(li_hang, tmp_path):
    app = li_hang
    with Image.open(app.export("export_canvas_picture", tmp_path / "a.png")) as picture:
        assert picture.size == (1600, 1240)
    assert b"<svg" in app.export("export_plots_picture", tmp_path / "a.svg").read_bytes()
    with Image.open(app.export("export_gif", tmp_path / "a.gif")) as gif:
        assert gif.n_frames > 40
    app.choose("copy_whole_picture")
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
    assert app.export("export_gif", tmp_path / "a.gif").exists()
    assert threads == {threading.main_thread()}


@pytest.mark.skipif(sys.platform != "linux", reason="it steers the child with XDG folders")
def test_a_killed_window_gives_its_points_back(qtbot, private_home):
    code = (
        "from perceptron_lab.cli.desktop import start_qt; start_qt()\n"
        "from driver import Driver; from perceptron_lab.state.recovery import recovery_folder\n"
        "app = Driver(); app.click(1, 2)\n"
        "app.wait_until(lambda: list(recovery_folder().glob('*.plab')))\n"
        "import os; os.kill(os.getpid(), 9)"
    )
    folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(private_home))
    environment = os.environ | folders | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", code], env=environment).returncode == -9
    app = Driver()
    app.window.offer_recovery()
    app.press("F", "Esc")
    app.push(app.window.banner.buttons["Restore it"])
    assert (app.points, app.session.document.own.is_unsaved) == ([[1, 2]], True)
    app.close()
    assert not list(private_home.rglob("*.plab"))


@pytest.mark.parametrize("job", ["run", "trials", "trace", "gif", "open"])
def test_closing_in_the_middle_of_long_work(app, tmp_path, job, monkeypatch):
    monkeypatch.setattr("perceptron_lab.shell.closing._EXPORT_GRACE_SECONDS", 0)
    (out := tmp_path / "out").mkdir()
    app.choose("example_xor")
    if job == "run":
        app.set("algorithm", "batch")
        app.set("max_updates", 10**8)
    elif job == "trials":
        app.set("order", "random")
        app.panel("histogram").runs.setText(str(10**6))
        app.panel("histogram").start.click()
    elif job == "open":
        (tmp_path / "big.csv").write_text("1.5,2.5,a\n" * 2_000_000)
        app.window.files.open_path(tmp_path / "big.csv")
    else:
        app.set("max_updates", 300_000)
        app.settle()
        app.choose(f"export_{job}")
        if isinstance(app.dialog(), GifDialog):
            app.dialog().accept()
        app.answer(out / "a")
    assert app.session.runner.shown_job()
    app.window.close()
    if job in ("trace", "gif"):
        app.reply("Stop it")
        app.pump()
    assert (app.window.isVisible(), list(out.iterdir())) == (False, [])


def open_course_file(app, folder, name, options):
    app.open(folder / name)
    if app.dialog():
        answer_preview(app, options)
    for setting, value in options.items():
        if setting in app.panel("settings").fields:
            app.set(setting, value)
    if "test" in options:
        app.export("load_test", folder / options["test"])


@pytest.mark.parametrize(("name", "options", "expected"), RUNS)
def test_course_runs(app, course_data, name, options, expected):
    open_course_file(app, course_data, name, options)
    assert {key: app.run.summary()[key] for key in expected} == expected
    app.press("End")
    assert app.window.step.text().startswith(f"Update {app.run.updates:,}:")


@pytest.mark.parametrize(("name", "question"), QUESTIONS)
def test_course_questions(app, course_data, name, question):
    app.open(course_data / name)
    assert (question in app.dialog().message.text(), app.dialog().ok.isEnabled()) == (True, False)


@pytest.mark.parametrize(("name", "options", "runs", "measure", "figure", "expected"), TRIALS)
def test_course_trials(app, course_data, name, options, runs, measure, figure, expected):
    open_course_file(app, course_data, name, options)
    panel = app.panel("histogram")
    panel.runs.setText(str(runs))
    app.push(panel.start)
    assert app.session.view.trials.statistics(measure)[figure] == expected
