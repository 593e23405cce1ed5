"""Random use of the real window. PERCEPTRON_MONKEY_ACTIONS makes the run longer."""

import os
import random
import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QPushButton, QWidget

from driver import LEFT, RIGHT
from layout import bare_axes
from memory import memory_now
from perceptron_core import train
from perceptron_core.base.marks import plain
from perceptron_core.explain.narration import working
from perceptron_core.explain.verdict import hidden, outlook, verdict
from perceptron_core.learning.settings.declared import SPECS
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.dialogs.manual import Manual
from perceptron_lab.export.subjects import PICTURES, STAGE, TABLES
from perceptron_lab.graphics.scene_view import SceneView
from perceptron_lab.shell.docks import DOCKS
from perceptron_lab.state.runner import Channel

ACTIONS = int(os.environ.get("PERCEPTRON_MONKEY_ACTIONS", "300"))
SEED = int(os.environ.get("PERCEPTRON_MONKEY_SEED", "1"))
KEYS = [
    *["Space", "Right", "Right", "Left", "Home", "End", "PgDown", "Ctrl+Z", "Ctrl+Shift+Z"] * 3,
    *[
        "PgUp",
        "Ctrl+Shift+A",
        "Del",
        "Esc",
        "Tab",
        "Up",
        "Down",
        "F5",
        "Ctrl+Del",
        "Ctrl+V",
        *"FBG11223400+-]][MRTEVUCCXHPSSW",
        "Ctrl+R",
    ],
]
VALUES = [*"01237x", "", "-1", "0.1", "50", "1e-40", "1e40", "nan", "1,2,3", "0,-1"]
NUMBERS = {"-5": -5, "15": 15, "2.5": 2.5, "0": 0, "+1e1": 10, "1/3": 1 / 3, "０。５": 0.5}
NO_NOTES = {"notes": []}
NOT_AT_RANDOM = ("quit", "own_rule")
INTERRUPTING = (Channel.OPEN, Channel.SAVE, Channel.EDIT)
"""When this work ends, it may replace the points, or open a dialog that takes the next keys."""
_rng = np.random.default_rng(0)
FILES = {
    "plane.csv": "a,b,label\n1,2,1\n-3,0.5,0\n2,2,1\n",
    "line.txt": "1 1\n2 1\n-4 -1\n",
    "three.csv": "1,2,3,a\n4,5,6,b\n7,8,0,c\n1,1,1,a\n2,?,2,b\n0,0,1,c\n",
    "far.csv": "1e30,1e-30,1\n-1e30,0,0\n",
    "tiny.csv": "1e-200,0,1\n0,-1e-200,0\n",
    "twins.csv": "0,0,1\n0,0,0\n",
    "sparse": "+1 1:1 120:2\n-1 3:1\n",
    "broken.plab": '{"format": "perceptron-lab"',
    "crowd.csv": "".join(f"{x:.3f},{y:.3f},{int(x > y)}\n" for x, y in _rng.normal(size=(2100, 2))),
}


class Monkey:
    def __init__(self, app, folder, seed):
        self.app, self.folder, self.rng = app, folder, random.Random(seed)
        self.checked = self.typed = 0
        self._fresh = None, None
        for name, content in FILES.items():
            (folder / name).write_text(content)

    def act(self):
        if dialog := self.app.dialog():
            return self.answer(dialog)
        if menu := QApplication.activePopupWidget():  # a button has opened it, and it has the keys
            return QTest.keyClick(menu, Qt.Key.Key_Escape)
        acts = {
            self.click: 5,
            self.drag: 3,
            self.key: 9,
            self.setting: 4,
            self.command: 3,
            self.poke: 3,
            self.wheel: 1,
            self.type_a_number: 2,
            self.grab: 1,
            self.guess: 1,
        }
        return self.rng.choices(list(acts), list(acts.values()))[0]()

    def somewhere(self, widget):
        return QPoint(self.rng.randrange(1, widget.width()), self.rng.randrange(1, widget.height()))

    def click(self):
        QTest.mouseClick(
            self.app.paper, self.rng.choice([LEFT, RIGHT]), pos=self.somewhere(self.app.canvas)
        )

    def drag(self):
        app, shown = self.app, self.app.session.frame.seen
        path = [self.somewhere(app.canvas) for _round in range(3)]
        if shown.points.shape[1] == 2 and len(shown.points):
            place = app.canvas.parts.to_screen(self.rng.choice(shown.points)).clip(1, 2000)
            path[0] = QPoint(*place.astype(int).tolist())
        app.drag(
            app.paper, path, lambda: self.rng.random() < 0.1 and not app.dialog() and self.key()
        )

    def grab(self):
        """w's tip, or a point that may be a mistake."""
        app, shown = self.app, self.app.session.frame.seen
        if app.canvas.plane_drawing.grips and shown.points.shape[1] == 2 and len(shown.points):
            is_tip = self.rng.random() < 0.5
            place = app.canvas.plane_drawing.grips.tip if is_tip else self.rng.choice(shown.points)
            start = QPoint(*app.canvas.parts.to_screen(place).clip(1, 2000).astype(int).tolist())
            app.drag(app.paper, [start, *[self.somewhere(app.canvas)] * is_tip])

    def guess(self):
        if (bar := self.app.question).boxes[0].isVisible():
            bar.kind.activated.emit(bar.kind.setCurrentIndex(self.rng.randrange(4)) or 0)
            self.app.type_into(bar.boxes[0], self.rng.choice(VALUES))

    def wheel(self):
        self.app.wheel(self.somewhere(self.app.canvas), self.rng.randint(-900, 900))

    def key(self):
        if (key := self.rng.choice(KEYS)) == "Ctrl+V":
            QApplication.clipboard().setText(self.rng.choice(list(FILES.values())))
        self.app.press(key)

    def type_a_number(self):
        app, (text, value) = self.app, self.rng.choice(list(NUMBERS.items()))
        data = app.lab.data
        if any(map(app.session.runner.is_busy, INTERRUPTING)) or not len(data):
            return
        row, feature = self.rng.randrange(len(data)), self.rng.randrange(min(2, data.features))
        app.press("Esc")
        app.click_cell(row, feature + 1)
        if app.dialog() or app.lab.data is not data:  # for example, Esc has ended a presentation
            return
        app.type(text + "\n")
        expected = data.points.copy()
        expected[row, feature] = value
        if not app.dialog():
            np.testing.assert_array_equal(app.lab.data.points, expected, f"{text} in row {row}")
        self.typed += 1

    def setting(self):
        name = self.rng.choice([*SPECS, "algorithm", "algorithm", "kernel", "kernel"])
        field = self.app.panel("settings").fields[name]
        if field.isEnabled():
            values = SPECS[name].choices or ([True] if name == "standardize" else VALUES)
            self.app.set(name, self.rng.choice(values))

    def command(self):
        app = self.app
        action = self.rng.choice([*app.window.actions(), *map(app.action, ["open", "export"] * 6)])
        if action not in map(app.action, NOT_AT_RANDOM) and action.isVisible():
            action.trigger()

    def poke(self):
        window = self.app.window
        panel = self.app.panel(self.rng.choice(list(DOCKS)))
        if hasattr(panel, "runs"):
            panel.runs.setText(str(self.rng.choice([1, 5, 40])))
        if self.rng.random() < 0.5:
            return self.push_something(window)
        on_stage = self.app.stage.view(self.app.session.shown.stage[-1])
        widget = self.rng.choice([panel, on_stage, self.app.transport.timeline])
        widget = widget.childAt(self.somewhere(widget)) or widget
        if widget.inherits("QComboBox") or min(widget.width(), widget.height()) < 2:
            return None
        QTest.mouseMove(widget, self.somewhere(widget))
        return QTest.mouseClick(widget, LEFT, pos=self.somewhere(widget))

    def push_something(self, parent):
        buttons = [b for b in parent.findChildren(QPushButton) if b.isVisible() and b.isEnabled()]
        if buttons:
            QTest.mouseClick(self.rng.choice(buttons), LEFT)

    def order(self, dialog):
        dialog.choose(self.rng.choice([STAGE, *PICTURES.values(), *TABLES]))
        dialog.speed.setCurrentIndex(dialog.speed.count() - 1)
        dialog.type_size.setText(self.rng.choice(["", "", "6", "36"]))
        dialog.size_fields.down.setText(self.rng.choice(["200", "500"]))
        dialog.format.setCurrentIndex(self.rng.randrange(dialog.format.count()))
        dialog.format.activated.emit(0)

    def write_page(self, dialog):
        form = dialog.question
        for combo in (form.kind, form.goal):
            combo.setCurrentIndex(self.rng.randrange(combo.count()))
        for line in form.findChildren(QLineEdit):
            line.setText("3")
        form.choices[1].is_right.setChecked(True)
        dialog.is_text_alone.setChecked(self.rng.random() < 0.2)
        dialog.caption.setPlainText("{{w}} $x^{{{t}}}$ {{angle_after}}. {{alpha}} «x|<b>» {{T}}")

    def answer(self, dialog):
        if not isinstance(dialog, QFileDialog):
            if hasattr(dialog, "drop") and dialog.positive.count():  # its table has been read
                dialog.positive.setCurrentIndex(self.rng.randrange(dialog.positive.count()))
                dialog.drop.toggle()
            if hasattr(dialog, "caption"):
                self.write_page(dialog)
            if hasattr(dialog, "subjects"):
                self.order(dialog)
            if hasattr(dialog, "cards"):
                dialog.side.setCurrentIndex(self.rng.randrange(2))
                QTest.mouseClick(self.rng.choice(list(dialog.cards.values())), LEFT)
                return
            if isinstance(dialog, Manual):
                dialog.reject()
                return
            if hasattr(dialog, "kind"):
                dialog.kind.setCurrentIndex(self.rng.randrange(dialog.kind.count()))
                self.rng.choice(dialog.findChildren(QLineEdit)).setText(self.rng.choice(VALUES))
            self.push_something(dialog)
        elif self.rng.random() < 0.2:
            dialog.reject()
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            choices = [*FILES, *(path.name for path in sorted(self.folder.glob("out*.plab")))]
            self.app.type_path(dialog, self.folder / self.rng.choice(choices))
        else:
            self.app.type_path(dialog, self.folder / f"out{self.rng.getrandbits(40)}")

    def check(self):
        """Usually waits for the run. Otherwise the next action lands while it is being computed."""
        app, session = self.app, self.app.session
        app.pump()
        assert session.frame.lab is app.lab
        for _round in range(40 if self.rng.random() < 0.9 else 0):
            if session.runner.is_busy("run"):
                QTest.qWait(5)
        if session.runner.shown_job() and self.rng.random() < 0.3:
            session.runner.cancel_shown()
        app.pump()
        assert not list(bare_axes(app.window))
        if not session.results:
            assert "=" not in app.step.text() or session.frame.trouble
            return
        if self._fresh[0] is not app.lab:
            data, test = app.lab.data, app.lab.test
            self._fresh = app.lab, app.lab.train()
            if not (
                test
                or data.target
                or data.classes.names
                or app.lab.settings.multiclass != "off"
                or data.file_rows is not None
            ):
                by_arrays = train(data.points, data.labels, **app.lab.settings.as_dict())
                assert by_arrays.summary() | NO_NOTES == self._fresh[1].summary() | NO_NOTES
        fresh, t = self._fresh[1], session.playback.cursor.place
        view, counts_visits = session.shown, session.cursor.stride.counts_visits
        now = Snapshot.at_visit(fresh, t) if counts_visits else Snapshot(fresh, t)
        ahead = hidden() if view.hides_future else outlook(fresh)
        has_arrived = now.is_at_end and session.frame.sweep == 1
        assert app.verdict.verdict == (verdict(fresh) if has_arrived else ahead)
        if session.frame.phase == 1:
            # The last visit of a run makes no update, so the final weights replace its working.
            lines = [] if session.frame.is_finished and not now.step else working(now)
            assert all(plain(line) in app.step.text() for line in lines), (lines, app.step.text())
            assert f"t = {now.t:,}" in app.transport.position.text()
        self.checked += 1


@pytest.mark.slow
@pytest.mark.parametrize(("language", "seed"), [("en", SEED), ("zh_CN", SEED + 1)])
def test_the_window_survives_a_monkey(app, tmp_path, seed):
    (folder := tmp_path / "files").mkdir()
    monkey, widgets, memory = Monkey(app, folder, seed), [], []
    for action in range(1, ACTIONS + 1):
        monkey.act()
        monkey.check()
        if action % (ACTIONS // 10) == 0:
            memory.append(memory_now())
            widgets.append(len(app.window.findChildren(QWidget)))
            print(f"{action} actions, {monkey.checked} checked, {widgets[-1]} widgets", memory[-1])
    QApplication.clipboard().clear()
    assert monkey.checked > ACTIONS // 3
    assert monkey.typed > ACTIONS // 400
    assert threading.active_count() < 2 * len(Channel)
    assert widgets[-1] < widgets[4] + 400
    kept = [type(each) for each in QApplication.topLevelWidgets() if isinstance(each, SceneView)]
    assert len(kept) == len(set(kept))  # one scene of each kind serves all exports
    if ACTIONS >= 5_000:  # in a shorter run, the caches are still filling at half time
        assert memory[-1].allocated_mb < memory[4].allocated_mb + 150
        assert memory[-1].python_blocks < memory[4].python_blocks + 200_000
