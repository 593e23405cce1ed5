"""Drives the real window with mouse and key events, as a user would."""

import os
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from perceptron_core.explain.verdict import report
from perceptron_core.learning.settings.declared import GROUPS
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Panel
from perceptron_lab.shell.window import Window

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
TIMEOUT_SECONDS = float(os.environ.get("PERCEPTRON_TEST_TIMEOUT_SECONDS", "120"))


class Driver:
    def __init__(self, window=None):
        self.window = window or Window()
        self.session, self.model = self.window.session, self.window.model
        self.workspace, self.course = self.window.workspace, self.window.course
        centre = self.window.centre
        self.stage, self.banner = centre.stage, centre.banner
        self.lesson, self.question = centre.lesson, centre.question
        self.verdict, self.step = self.stage.verdict, self.stage.step
        self.canvas, self.plots = self.stage.view("canvas"), self.stage.view("plots")
        self.transport = self.window.transport
        self.paper = self.canvas.viewport()
        self.window.resize(1280, 720)
        self.window.show()
        self.activate()

    def close(self):
        while dialog := self.dialog():
            dialog.done(QDialog.DialogCode.Rejected)
        self.window.close_without_asking()
        self.window.close()
        self.window.deleteLater()
        self.pump()

    @property
    def lab(self) -> Lab:
        return self.session.document.lab

    @property
    def points(self):
        return self.lab.data.points.tolist()

    @property
    def run(self):
        self.settle()
        return self.session.results.run

    @property
    def headline(self):
        """The result as the command line gives it, once the window has caught up with the run."""
        self.settle()
        shown, results = self.verdict.verdict, self.session.results
        if results and shown in (results.outlook, results.verdict):
            return report(results.run).splitlines()[0]
        return shown.title

    @property
    def message(self):
        return self.banner.label.text() if self.banner.isVisible() else ""

    def pump(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait_until(self, condition):
        give_up = time.monotonic() + TIMEOUT_SECONDS
        self.pump()
        while not condition():
            assert time.monotonic() < give_up, f"the window never got there: {self.dialog()}"
            time.sleep(0.002)
            self.pump()

    def settle(self):
        self.wait_until(lambda: not self.session.runner.is_busy())

    def activate(self):
        """Work that finishes meanwhile may open a dialog, which then gets the keys instead."""
        if QApplication.activeWindow() is not self.window:
            earlier = self.dialog()
            self.window.activateWindow()
            self.wait_until(
                lambda: (
                    QApplication.activeWindow() is self.window
                    or self.dialog() not in (None, earlier)
                )
            )

    def press(self, *keys):
        for key in keys:
            self.activate()
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.pump()

    def action(self, name):
        """By its name in its menu's class; or example_xor, or lesson_2."""
        kind, _, which = name.partition("_")
        for group in (*self.window.menus, self.window.tools):
            if kind == "example" and hasattr(group, "examples"):
                return group.examples[which]
            if kind == "lesson" and hasattr(group, "lessons"):
                return group.lessons[int(which) - 1]
            if isinstance(getattr(group, name, None), QAction):
                return getattr(group, name)
        raise KeyError(name)

    def choose(self, command):
        self.action(command).trigger()
        self.settle()

    def put_on_stage(self, main, second_view=None):
        """In the view picker."""
        picker = self.window.picker
        for side, name in enumerate((main, second_view)):
            if self.session.shown.stage[side:][:1] != ((name,) if name else ()):
                self.action("views").trigger()
                QTest.mouseClick(picker.side, LEFT, pos=picker.side.tabRect(side).center())
                self.push(picker.cards[name] if name else picker.none)
        return self.stage.view(second_view or main)

    def beside(self, view):
        return self.put_on_stage("canvas", view)

    def pixel(self, x, y):
        return QPoint(
            *self.canvas.parts.to_screen(np.array([x, y], float)).round().astype(int).tolist()
        )

    def click(self, x, y, button=LEFT, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(self.paper, button, modifier, self.pixel(x, y))
        self.pump()

    def hover(self, widget, pixel):
        """Through the window: for a widget, QTest would move the real pointer, and not wait."""
        QTest.mouseMove(self.window.windowHandle(), widget.mapTo(self.window, pixel))

    def push(self, button):
        QTest.mouseClick(button, LEFT)
        self.settle()

    def drag(self, widget, pixels, on_the_way=lambda: None, button=LEFT):
        QTest.mousePress(widget, button, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(widget, pixel)
            self.pump()
            on_the_way()
        QTest.mouseRelease(widget, button, pos=pixels[-1])
        self.pump()

    def wheel(self, pixel, turn):
        places = QPointF(pixel), QPointF(self.paper.mapToGlobal(pixel)), QPoint(), QPoint(0, turn)
        quiet = (
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
        )
        QApplication.sendEvent(self.paper, QWheelEvent(*places, *quiet, False))

    def type_into(self, field, text):
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        QTest.keyClicks(field, str(text))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.pump()

    def type(self, text):
        """Key by key, to whatever has the keyboard by then. A shortcut may take any of them."""
        self.activate()
        for letter in text:
            if not letter.isascii():  # PySide6 6.9's QTest sends only its first byte
                pressed = QKeyEvent(
                    QEvent.Type.KeyPress, ord(letter), Qt.KeyboardModifier.NoModifier, letter
                )
                QApplication.sendEvent(QApplication.focusWidget(), pressed)
                continue
            key = {"\n": Qt.Key.Key_Return, "\b": Qt.Key.Key_Backspace, "\t": Qt.Key.Key_Tab}.get(
                letter
            )
            QTest.sendKeyEvent(
                QTest.KeyAction.Click,
                QApplication.focusWidget(),
                key or Qt.Key(ord(letter.upper())),
                "" if key else letter,
                Qt.KeyboardModifier.NoModifier,
            )
            self.pump()

    def click_cell(self, row, column):
        table = self.panel("points").table
        table.scrollTo(index := table.model().index(row, column))
        self.activate()
        QTest.mouseClick(table.viewport(), LEFT, pos=table.visualRect(index).center())
        self.pump()

    def panel(self, name):
        self.window.docks.show(Panel(name))
        self.pump()
        return self.window.docks.tool(Panel(name))

    def table(self, name):
        """The trace or the visits."""
        panel = self.panel("tables")
        panel.tabs.setCurrentWidget(getattr(panel, name))
        self.pump()
        return getattr(panel, name)

    def field(self, name):
        """A setting's control, with its group opened."""
        panel = self.panel("settings")
        heading = next(panel.groups[title] for title in GROUPS if name in GROUPS[title]).heading
        if not heading.isChecked():
            QTest.mouseClick(heading, LEFT)
        return panel.fields[name]

    def rest(self):
        """Let the update, or the beat, be drawn to its end, without waiting for the clock."""
        while self.session.playback.is_moving:
            self.session.playback.advance(0.5)
            self.pump()

    def set(self, name, value):
        """Change a setting in its form."""
        field = self.field(name)
        if isinstance(field, QLineEdit):
            self.type_into(field, value)
        elif isinstance(value, bool):
            QTest.keyClick(field, Qt.Key.Key_Space)
        else:
            self.pick(field, value)

    def pick(self, combo, text):
        field_keys = [Qt.Key.Key_Down, Qt.Key.Key_Up]
        goal = max(combo.findText(text), combo.findData(text))
        assert goal >= 0
        for _ in range(abs(goal - combo.currentIndex())):
            QTest.keyClick(combo, field_keys[goal < combo.currentIndex()])
        self.pump()

    def add_page(self, caption, question="", plays=0):
        self.press("Esc", "Ctrl+Shift+A")
        dialog = self.dialog()
        dialog.title.setText("Mine")
        QTest.keyClicks(dialog.caption, caption)
        dialog.plays.setText(str(plays))
        self.pick(dialog.question.kind, question)
        QTest.keyClick(dialog.plays, Qt.Key.Key_Return)
        self.settle()

    def reply(self, text):
        """Press the button that begins so, in the question that is open."""
        buttons = self.dialog().buttons()
        button = next(each for each in buttons if each.text().replace("&", "").startswith(text))
        QTest.mouseClick(button, LEFT)
        self.pump()

    def dialog(self):
        shown = [each for each in self.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown else None

    def answer(self, path: Path):
        """Type a path into the file dialog that is open."""
        self.wait_until(lambda: isinstance(self.dialog(), QFileDialog))
        self.type_path(self.dialog(), path)

    def type_path(self, dialog, path: Path):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.pump()

    def open(self, path):
        self.press("Ctrl+O")
        self.answer(path)
        self.settle()

    def export(self, command, path):
        self.choose(command)
        self.answer(path)
        self.settle()
        return path

    def order(self, subject, suffix):
        """Open the Export dialog, and choose the subject that begins so, and its format."""
        self.choose("export")
        dialog = self.dialog()
        (item,) = dialog.subjects.findItems(f"  {subject}", Qt.MatchFlag.MatchExactly)
        dialog.subjects.scrollToItem(item)
        place = dialog.subjects.visualItemRect(item).center()
        QTest.mouseClick(dialog.subjects.viewport(), LEFT, pos=place)
        formats = dialog.subject.formats
        self.pick(dialog.format, next(each.title for each in formats if each.suffix == suffix))
        self.settle()
        return dialog

    def export_as(self, subject, path, suffix=None):
        self.push(self.order(subject, suffix or path.suffix).ok)
        self.answer(path)
        self.settle()
        return path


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
