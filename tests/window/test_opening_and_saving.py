"""Opening and saving through the window."""

import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from driver import Driver, answer_preview
from perceptron_core import Settings
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.data.generators import Recipe
from perceptron_core.runs.lab import Lab
from perceptron_lab.commands.saving import recent_files
from perceptron_lab.workspace.sources import Opened

BUTTONS = QMessageBox.StandardButton


def test_a_lab_comes_back_with_its_cursor(li_hang, tmp_path):
    app = li_hang
    app.press("Right", "Right")
    path = app.export("save", tmp_path / "a.plab")
    app.choose("example_xor")
    assert app.workspace.current.path is None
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
    assert "damaged" in app.message or "No column contains numbers" in app.message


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
    assert (app.window.isVisible(), "No space left" in app.dialog().text()) == (True, True)
    assert app.workspace.own.is_unsaved


def test_a_command_takes_what_is_still_being_typed(li_hang, tmp_path):
    field = li_hang.panel("settings").fields["eta"]
    field.setFocus()
    QTest.keyClicks(field, "10")
    assert '"eta": 10.0' in li_hang.export("save", tmp_path / "a.plab").read_text()


def test_closing_lets_a_save_finish(app, tmp_path):
    app.workspace.open(Opened(Lab.generated(Recipe("blobs", 300_000), Settings())))
    app.choose("save")
    app.answer(tmp_path / "a.plab")
    app.window.close()
    assert len(read_lab(tmp_path / "a.plab")[0].lab.data) == 300_000


def test_settings_that_stay_are_named(li_hang):
    li_hang.set("algorithm", "batch")
    li_hang.choose("example_and")
    assert li_hang.message == "These earlier settings still apply. Algorithm: batch."
    li_hang.push(li_hang.banner.buttons["Reset settings"])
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
    assert (app.points, app.workspace.own.is_unsaved) == ([[7, 8], [9, 10]], True)


def test_the_preview_can_be_reopened(app):
    app.choose("example_iris")
    app.choose("preview")
    answer_preview(app, {"positive": "Iris-virginica", "negative": "the rest"})
    assert (len(app.points), app.verdict.verdict.title) == (150, "Not linearly separable")


def test_two_features_can_be_viewed_or_trained_on(app):
    app.choose("example_iris")
    app.choose("features")
    app.push(app.dialog().view)
    assert (app.session.shown.axes, app.run.data.features) == ((0, 1), 4)
    app.choose("features")
    app.push(app.dialog().train)
    assert app.run.updates == 1518


@pytest.mark.skipif(sys.platform != "linux", reason="it steers the child with XDG folders")
def test_a_killed_window_gives_its_points_back(qtbot, private_home):
    code = (
        "from perceptron_lab.cli.desktop import start_qt; start_qt()\n"
        "from driver import Driver; from perceptron_lab.workspace.recovery import recovery_folder\n"
        "app = Driver(); app.click(1, 2)\n"
        "app.wait_until(lambda: list(recovery_folder().glob('*.plab')))\n"
        "import os; os.kill(os.getpid(), 9)"
    )
    folders = dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(private_home))
    environment = os.environ | folders | {"PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.run([sys.executable, "-c", code], env=environment).returncode == -9
    app = Driver()
    app.window.restoring.offer()
    app.press("F", "Esc")
    app.push(app.banner.buttons["Restore my work"])
    assert (app.points, app.workspace.own.is_unsaved) == ([[1, 2]], True)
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
        app.panel("trials").runs.setText(str(10**6))
        app.panel("trials").start.click()
    elif job == "open":
        (tmp_path / "big.csv").write_text("1.5,2.5,a\n" * 2_000_000)
        app.window.files.open_path(tmp_path / "big.csv")
    else:
        app.set("max_updates", 300_000)
        app.settle()
        app.push(app.order(*{"trace": ("Trace", ".csv"), "gif": ("Plots", ".gif")}[job]).ok)
        app.answer(out / "a")
    assert app.session.runner.shown_job()
    app.window.close()
    if job in ("trace", "gif"):
        app.reply("Stop it")
        app.pump()
    assert (app.window.isVisible(), list(out.iterdir())) == (False, [])
