"""What macOS and Windows expect of a window. Their own events are sent by hand."""

import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QAction, QNativeGestureEvent, QPointingDevice
from PySide6.QtWidgets import QApplication, QMenu

from driver import Driver
from perceptron_lab.shell.keys import presentation_keys


def test_macos_moves_only_quit_and_about_and_finds_the_four_editing_entries(app):
    """Qt gives a role to an entry directly under the menu bar by its words, unless told not to."""
    menus = {menu.menuAction(): menu for menu in app.window.findChildren(QMenu)}
    entries = [each for title in app.window.menuBar().actions() for each in menus[title].actions()]
    by_words = {
        each.text().replace("&", ""): each.shortcut().toString()
        for each in entries
        if each.menuRole() != QAction.MenuRole.NoRole and each.text() and each not in menus
    }
    keys = {"Cut": "X", "Copy": "C", "Paste": "V", "Select All": "A", "Quit": "Q"}
    assert by_words.pop("About Perceptron Lab") == ""
    assert by_words == {name: f"Ctrl+{key}" for name, key in keys.items()}


def test_the_editing_entries_serve_a_field_a_table_and_the_canvas(li_hang):
    app, clipboard = li_hang, QApplication.clipboard()
    app.field("eta").setFocus()
    app.type("0.5")
    for command in ("select_all", "cut", "paste", "paste"):
        app.choose(command)
    assert (app.field("eta").text(), app.dialog()) == ("0.50.5", None)
    app.field("eta").clear()
    app.click_cell(0, 1)
    app.press("Ctrl+A", "Ctrl+C")
    assert clipboard.text() == "label\tx₁\tx₂\n+1\t3\t3\n+1\t4\t3\n-1\t1\t1\n"
    app.press("Esc", "Ctrl+C")
    app.settle()
    assert clipboard.image().width() > 1000
    clipboard.clear()


def test_a_pinch_zooms_about_the_fingers(li_hang):
    app, at = li_hang, QPointF(li_hang.pixel(4, 3))
    zoom, device = app.canvas.parts.zoom[0], QPointingDevice.primaryPointingDevice()
    pinch = QNativeGestureEvent(
        Qt.NativeGestureType.ZoomNativeGesture, device, 2, at, at, at, 0.1, QPointF()
    )
    QApplication.sendEvent(app.paper, pinch)
    assert app.canvas.parts.zoom[0] / zoom == pytest.approx(1.1, abs=0.01)
    assert max(map(abs, (app.pixel(4, 3) - at.toPoint()).toTuple())) <= 1


def test_the_presentation_has_a_key_that_a_mac_has(app, monkeypatch):
    app.press("Ctrl+Shift+Return")
    assert app.session.frame.is_presenting
    monkeypatch.setattr(sys, "platform", "darwin")
    assert presentation_keys()[0] == "Ctrl+Shift+Return"


def test_the_theme_follows_the_system_until_the_user_chooses(qtbot, private_home, monkeypatch):
    def turn_system(is_dark):
        monkeypatch.setattr("perceptron_lab.shell.arrangement.system_is_dark", lambda: is_dark)
        QApplication.styleHints().colorSchemeChanged.emit(Qt.ColorScheme.Unknown)

    seen = []
    for command in ("", "dark", "", "system_theme"):
        app = Driver()
        if command:
            app.choose(command)
        for is_dark in (False, True):
            turn_system(is_dark)
            seen.append(app.session.frame.theme.is_dark)
        app.close()
    assert seen == [False, True, False, False, False, False, False, True]


FINDER = """
import sys
from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from perceptron_lab.cli import desktop, main

QStandardPaths.setTestModeEnabled(True)
QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, ".")
application = desktop.start_qt()

def open_and_tell():
    (window,) = [each for each in application.topLevelWidgets() if each.isVisible()]
    for path in (sys.argv[1], input()):
        application.sendEvent(application, QFileOpenEvent(path))
        window.session.runner.finish("open")
        print(window.windowTitle().split()[0])
    window.close_without_asking()

QTimer.singleShot(0, open_and_tell)
main([])
"""


def test_a_lab_from_the_finder_opens_and_a_word_of_the_command_line_does_not(tmp_path):
    samples = Path(__file__).parents[1] / "samples"
    command = [sys.executable, "-c", FINDER, samples / "version-2.plab"]
    done = subprocess.run(
        command,
        input=str(samples / "version-1.plab"),
        capture_output=True,
        text=True,
        cwd=tmp_path,
        timeout=120,
    )
    assert done.stdout.split() == ["Untitled", "version-1.plab"], done.stderr
