"""Every command, with its menu and its shortcut."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from perceptron_assets import EXAMPLES

from .dialogs.help import show_help
from .docks import PANELS
from .lessons import lessons
from .saving import recent_files
from .state.look import OVERLAYS
from .state.playback import LAST, SPEEDS
from .toolbar import ToolBar
from .widgets import commit_typing

if TYPE_CHECKING:
    from .window import Window

_FIGURES = {
    "whole": "Whole figure",
    "canvas": "Canvas",
    "plots": "Plots",
    "histogram": "Trials histogram",
}
_ICON_ROLES = {"positive": "positive", "negative": "negative"}


class Actions(QObject):
    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.named: dict[str, QAction] = {}
        self._icons: dict[str, str] = {}
        self._switches: dict[str, Callable[[], bool]] = {}
        self._painted: object = None
        bar = window.menuBar()
        self._examples = QMenu("E&xamples", window)
        self._panels = QMenu("&Panels", window)
        self._lessons = QMenu("&Lessons", window)
        self._overlays = QMenu("Show", window)
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        self._fill_view(bar.addMenu("&View"))
        self._fill_run(bar.addMenu("&Run"))
        self._fill_lists()
        for menu in (self._examples, self._panels, self._lessons):
            bar.addMenu(menu)
        self._add(bar.addMenu("&Help"), "help", "Mouse and keys", lambda: show_help(window), "F1")
        self.toolbar = ToolBar(self.named, self._examples, (self._overlays, self._panels))

        session = self._session
        for signal in (
            session.results_changed,
            session.look_changed,
            session.playback.state_changed,
        ):
            signal.connect(self.refresh)
        session.command_wanted.connect(lambda name: self.named[name].trigger())

    def _add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        do: Callable[[], object],
        *keys: str,
        icon: str = "",
        tip: str = "",
        on: Callable[[], bool] | None = None,
    ) -> QAction:
        """`on` makes it a switch, and says whether it is on."""
        action = self.named[name] = QAction(text, self, checkable=on is not None)
        action.setShortcuts([QKeySequence(key) for key in keys])
        shortcut = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        action.setToolTip((tip or action.iconText()) + (f" ({shortcut})" if keys else ""))
        action.setIconVisibleInMenu(False)
        action.triggered.connect(lambda: commit_typing(self._window))
        action.triggered.connect(lambda: do())
        menu.addAction(action)
        self._window.addAction(action)  # so that its key works while the menus are hidden
        if icon:
            self._icons[name] = icon
        if on:
            self._switches[name] = on
            action.triggered.connect(self.refresh)
        return action

    def _fill_file(self, menu: QMenu) -> None:
        files, exports, add = self._window.files, self._window.exports, partial(self._add, menu)
        add("new", "&New", files.new, "Ctrl+N")
        add("open", "&Open…", files.ask_open, "Ctrl+O")
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        add("preview", "Choose label and classes…", files.reopen_preview, "Ctrl+L")
        add("load_test", "Load &test points…", files.ask_test, "Ctrl+T")
        add("remove_test", "Remove test points", files.remove_test)
        menu.addSeparator()
        add("save", "&Save lab", self._window.saving.save, "Ctrl+S")
        add("save_as", "Save lab &as…", self._window.saving.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        add(
            "export_trace",
            "&Export trace…",
            exports.trace,
            "Ctrl+E",
            icon="export",
            tip="Export the trace as CSV",
        )
        add("export_points", "Export points…", exports.points)
        add("export_predictions", "Export predictions…", exports.predictions)
        add("export_trials", "Export trials…", exports.trials)
        pictures, copies = menu.addMenu("Export &picture"), menu.addMenu("&Copy picture")
        for part, title in _FIGURES.items():
            is_whole = part == "whole"
            self._add(
                pictures,
                f"export_{part}",
                f"{title}…",
                partial(exports.figure, part),
                *(["Ctrl+Shift+E"] if is_whole else []),
            )
            self._add(
                copies,
                f"copy_{part}",
                title,
                partial(exports.copy, part),
                *(["Ctrl+Shift+C"] if is_whole else []),
            )
        add("export_gif", "Export the run as a &GIF…", exports.gif)
        menu.addSeparator()
        add("quit", "&Quit", self._window.close, "Ctrl+Q")

    def _fill_edit(self, menu: QMenu) -> None:
        editor, history, add = (
            self._window.editor,
            self._session.document.history,
            partial(self._add, menu),
        )
        undo = add("undo", "&Undo", history.undo, "Ctrl+Z", icon="undo")
        redo = add("redo", "&Redo", history.redo, "Ctrl+Shift+Z", "Ctrl+Y", icon="redo")
        for action, signal in ((undo, history.canUndoChanged), (redo, history.canRedoChanged)):
            action.setEnabled(False)
            signal.connect(action.setEnabled)
        add("paste", "&Paste a table", self._window.files.paste, "Ctrl+V")
        menu.addSeparator()
        classes = QActionGroup(self)
        for name, label, sign, key in (("positive", 1, "+1", "1"), ("negative", -1, "−1", "2")):
            choose, is_chosen = (
                partial(setattr, editor, "label", label),
                partial(editor.adds, label),
            )
            action = add(name, f"Click adds {sign}", choose, key, icon=name, on=is_chosen)
            action.setIconText(sign)
            classes.addAction(action)
        add(
            "brush",
            "&Brush",
            partial(editor.toggle, "brushes"),
            "B",
            icon="brush",
            tip="Brush: drag to add many points",
            on=lambda: editor.brushes,
        )
        add("snap", "&Snap to grid", partial(editor.toggle, "snaps"), "G", on=lambda: editor.snaps)
        menu.addSeparator()
        add(
            "flip",
            "&Flip label",
            editor.flip,
            "F",
            icon="flip",
            tip="Flip the label of the chosen point",
        )
        add(
            "delete",
            "&Delete point",
            editor.delete,
            "Del",
            "Backspace",
            icon="delete",
            tip="Delete the chosen point",
        )
        add("clear", "&Clear", editor.clear, "Ctrl+Del", tip="Remove all points")

    def _fill_view(self, menu: QMenu) -> None:
        window, session, add = self._window, self._session, partial(self._add, menu)
        add("fit", "&Fit the points", window.canvas.fit, "0", "Ctrl+0", icon="fit")
        add("zoom_in", "Zoom in", partial(window.canvas.zoom, 1.4), "+", "=", "Ctrl++")
        add("zoom_out", "Zoom out", partial(window.canvas.zoom, 1 / 1.4), "-", "Ctrl+-")
        add("features", "Choose two features…", window.ask_features, "Ctrl+F")
        menu.addSeparator()
        for (name, title), key in zip(OVERLAYS.items(), "MRT", strict=True):
            toggle, is_on = partial(self._toggle_overlay, name), partial(self._shows, name)
            self._overlays.addAction(add(name, title, toggle, key, on=is_on))
        errors = add(
            "errors",
            "Plot loss and errors",
            lambda: session.set_look(shows_errors=not session.look.shows_errors),
            "E",
            on=lambda: session.look.shows_errors,
        )
        self._overlays.addAction(errors)
        menu.addSeparator()
        add(
            "dark",
            "&Dark theme",
            window.arrangement.toggle_dark,
            "Ctrl+D",
            on=lambda: session.look.theme.is_dark,
        )
        add(
            "present",
            "&Presentation",
            window.arrangement.toggle_presentation,
            "F5",
            on=lambda: window.arrangement.is_presenting,
        )
        add("reset_layout", "&Reset the layout", window.arrangement.reset)

    def _fill_run(self, menu: QMenu) -> None:
        playback, add = self._session.playback, partial(self._add, menu)
        add("play", "&Play or pause", playback.toggle, "Space", icon="play")
        add("forward", "Step &forward", playback.forward, "Right", icon="forward")
        add("back", "Step &back", playback.back, "Left", icon="back")
        add("onward", "Forward, then the lesson's next page", partial(self._click, 1), "PgDown")
        add("backward", "Back, then the lesson's previous page", partial(self._click, -1), "PgUp")
        add("first", "First step", partial(playback.seek, 0), "Home", icon="first")
        add("last", "Last step", partial(playback.seek, LAST), "End", icon="last")
        menu.addSeparator()
        add("faster", "Faster", partial(self._shift_speed, 1), "]")
        add("slower", "Slower", partial(self._shift_speed, -1), "[")
        add("escape", "&Cancel long work, or leave the presentation", self._window.escape, "Esc")

    def _fill_lists(self) -> None:
        window = self._window
        for name, example in EXAMPLES.items():
            self._add(
                self._examples,
                f"example_{name}",
                example.title,
                partial(window.files.open_example, name),
            )
        self._examples.addSeparator()
        self._add(self._examples, "generate", "&Generate…", window.files.ask_generate, "Ctrl+G")
        for number, (name, panel) in enumerate(PANELS.items(), 1):
            dock = window.docks.docks[name]
            toggle = partial(window.docks.toggle, name)
            self._add(
                self._panels,
                f"panel_{name}",
                panel.title,
                toggle,
                f"Ctrl+{number}",
                on=dock.toggleViewAction().isChecked,
            )
            dock.toggleViewAction().toggled.connect(self.named[f"panel_{name}"].setChecked)
        self._icons["panel_settings"] = "settings"
        for number, lesson in enumerate(lessons(), 1):
            start = partial(window.lesson.start, lesson)
            self._add(self._lessons, f"lesson_{number}", f"&{number}  {lesson.title}", start)

    def transport(self) -> list[QAction]:
        return [self.named[name] for name in ("first", "back", "play", "forward", "last")]

    def refresh(self) -> None:
        session, document = self._session, self._session.document
        for name, is_on in self._switches.items():
            self.named[name].setChecked(is_on())
        for name in ("export_predictions", "remove_test"):
            self.named[name].setEnabled(document.lab.test is not None)
        self.named["preview"].setEnabled(document.work.source is not None)
        self.named["features"].setVisible(document.lab.data.features > 2)
        changed = len(document.lab.settings.unusual())
        self.named["panel_settings"].setIconText(
            f"Settings ({changed} set)" if changed else "Settings"
        )
        theme = session.look.theme
        play = "pause" if session.playback.is_playing else "play"
        if self._painted != theme.is_dark:
            for name, icon in self._icons.items():
                self.named[name].setIcon(theme.icon(icon, _ICON_ROLES.get(icon, "ink")))
        if (self._painted, self._icons["play"]) != (theme.is_dark, play):
            self.named["play"].setIcon(theme.icon(play))
        self._painted, self._icons["play"] = theme.is_dark, play

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            open_it = partial(self._window.files.open_path, Path(path))
            self._recent.addAction(path.replace("&", "&&"), open_it)
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)

    def _shows(self, overlay: str) -> bool:
        return overlay in self._session.look.overlays

    def _toggle_overlay(self, overlay: str) -> None:
        self._session.set_look(overlays=self._session.look.overlays ^ {overlay})

    def _click(self, by: int) -> None:
        """A presenter's clicker has only these two keys, so they also turn a lesson's pages."""
        playback = self._session.playback
        if playback.t == (playback.last if by > 0 else 0):
            self._window.lesson.turn(by)
        elif by > 0:
            playback.forward()
        else:
            playback.back()

    def _shift_speed(self, by: int) -> None:
        playback = self._session.playback
        playback.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(playback.speed) + by))])
