"""Every command, with its menu and its shortcut."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from perceptron_assets import EXAMPLES
from perceptron_core.runs.cursor import LAST
from perceptron_core.runs.visit_sheet import as_latex, as_markdown
from perceptron_core.teaching.lesson import OVERLAYS, VIEWS

from ..commands import clipboard
from ..commands.saving import recent_files
from ..dialogs.help import show_help
from ..export.figure import WHOLE
from ..state.playback import SPEEDS
from .actions import Actions
from .arrangement import Arrangement
from .docks import PANELS
from .keys import presentation_keys
from .parts import Parts
from .teaching_menus import TeachingMenus
from .toolbar import ToolBar

_FIGURES = {WHOLE: "Whole figure", **VIEWS}


class Menus(QObject):
    def __init__(self, window: Parts, arrangement: Arrangement, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._session, self._arrangement = window, window.session, arrangement
        self._add, self._switch, self.named = actions.add, actions.add_switch, actions.named
        self._for_fields, bar = actions.add_for_fields, window.menuBar()
        self._examples = QMenu("E&xamples", window)
        self._panels = QMenu("&Panels", window)
        self._overlays = QMenu("Show", window)
        self._classes = QMenu("Click adds another class", window)
        self._fill_file(bar.addMenu("&File"))
        self._fill_edit(bar.addMenu("&Edit"))
        teaching = self._teaching = TeachingMenus(window, actions)
        self._fill_view(bar.addMenu("&View"))
        self._fill_run(bar.addMenu("&Run"))
        self._fill_lists()
        for menu in (self._examples, self._panels):
            bar.addMenu(menu)
        teaching.fill_lessons(bar.addMenu("&Lessons"))
        self._add(
            bar.addMenu("&Help"),
            "help",
            "Mouse and keys",
            lambda: show_help(window),
            "F1",
            "Ctrl+?",
        )
        self.toolbar = ToolBar(
            self.named, self._examples, self._classes, (self._overlays, self._panels)
        )

        for signal in (self._session.results_changed, self._session.view_changed):
            signal.connect(self._refresh)
        self._refresh()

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
        add("export_visits", "Export visits…", exports.visits)
        add("export_points", "Export points…", exports.points)
        add("export_predictions", "Export predictions…", exports.predictions)
        add("export_trials", "Export trials…", exports.trials)
        pictures, copies = menu.addMenu("Export &picture"), menu.addMenu("&Copy picture")
        for part, title in _FIGURES.items():
            is_whole = part == WHOLE
            self._add(
                pictures,
                f"export_{part}_picture",
                f"{title}…",
                partial(exports.figure, part),
                *(["Ctrl+Shift+E"] if is_whole else []),
            )
            self._add(
                copies,
                f"copy_{part}_picture",
                title,
                partial(exports.copy, part),
                *(["Ctrl+Shift+C"] if is_whole else []),
            )
        tables = menu.addMenu("Copy the table of &visits")
        for name, title, write in (
            ("markdown", "As Markdown", as_markdown),
            ("latex", "As LaTeX", as_latex),
        ):
            self._add(tables, f"copy_{name}", title, partial(exports.copy_visits, write))
        add("export_html", "Export as a &web page…", exports.web_page)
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
        window, for_fields = self._window, partial(self._for_fields, menu)
        menu.addSeparator()
        for_fields(
            "cut", "Cu&t", "Ctrl+X", lambda: window.session.noted.emit("Only text can be cut.")
        )
        for_fields("copy", "C&opy", "Ctrl+C", partial(clipboard.copy, window, window.session))
        for_fields("paste", "&Paste", "Ctrl+V", window.files.paste)
        for_fields("selectAll", "Select &All", "Ctrl+A", partial(clipboard.select_all, window))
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
        menu.addMenu(self._classes)
        classes.triggered.connect(self._refresh)
        for label in range(3, 11):
            choose, is_chosen = (
                partial(setattr, editor, "label", label),
                partial(editor.adds, label),
            )
            keys = [str(label)] * (label < 10)
            classes.addAction(
                self._add(
                    self._classes, f"class_{label}", f"Class {label}", choose, *keys, on=is_chosen
                )
            )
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
        add("clear", "&Clear", editor.clear, "Ctrl+Del", "Ctrl+Backspace", tip="Remove all points")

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
        errors = self._switch(menu, "shows_errors", "Plot loss and errors", "E")
        self._overlays.addAction(errors)
        self._teaching.fill_views(menu, self._overlays)
        menu.addSeparator()
        add(
            "dark",
            "&Dark theme",
            self._arrangement.toggle_dark,
            "Ctrl+D",
            on=lambda: session.view.theme.is_dark,
        )
        arrangement = self._arrangement
        add(
            "system_theme",
            "Follow the system's theme",
            arrangement.toggle_following,
            on=lambda: arrangement.follows_system,
        )
        add(
            "present",
            "&Presentation",
            self._arrangement.toggle_presentation,
            *presentation_keys(),
            on=lambda: self._arrangement.is_presenting,
        )
        add("reset_layout", "&Reset the layout", self._arrangement.reset)

    def _fill_run(self, menu: QMenu) -> None:
        session = self._session
        playback = session.playback
        add = partial(self._add, menu)
        add("play", "&Play or pause", playback.toggle, "Space", icon="play")
        add("forward", "Step &forward", playback.forward, "Right", icon="forward")
        add("back", "Step &back", playback.back, "Left", icon="back")
        add("onward", "Clicker: onward", self._window.lessons.onward, "PgDown")
        add("backward", "Clicker: back", self._window.lessons.backward, "PgUp")
        add("first", "First step", partial(playback.seek, 0), "Home", icon="first")
        add("last", "Last step", partial(playback.seek, LAST), "End", icon="last")
        add(
            "by_visit",
            "Step &visit by visit",
            lambda: session.set_stride(visits=not session.cursor.stride.counts_visits),
            "V",
            on=lambda: session.cursor.stride.counts_visits,
        )
        add(
            "by_beat",
            "Step b&eat by beat",
            lambda: session.set_stride(beats=not session.cursor.stride.stops_at_beats),
            "U",
            on=lambda: session.cursor.stride.stops_at_beats,
        )
        menu.addSeparator()
        add("own_rule", "Use my own &rule…", self._window.own_rule.ask)
        add("no_own_rule", "Stop using my rule", self._window.own_rule.stop)
        menu.addSeparator()
        add("faster", "Faster", partial(self._shift_speed, 1), "]")
        add("slower", "Slower", partial(self._shift_speed, -1), "[")
        add(
            "escape",
            "&Cancel long work, or leave the presentation",
            self._arrangement.escape,
            "Esc",
        )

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
        for name, panel in PANELS.items():
            dock = window.docks.docks[name]
            toggle = partial(window.docks.toggle, name)
            self._add(
                self._panels,
                f"panel_{name}",
                panel.title,
                toggle,
                panel.key,
                icon="settings" if name == "settings" else "",
                on=dock.toggleViewAction().isChecked,
            )
            dock.toggleViewAction().toggled.connect(self.named[f"panel_{name}"].setChecked)

    def _refresh(self) -> None:
        document = self._session.document
        for name in ("export_predictions", "remove_test"):
            self.named[name].setEnabled(document.lab.test is not None)
        self.named["no_own_rule"].setEnabled(document.lab.rule is not None)
        self.named["preview"].setEnabled(document.work.source is not None)
        self.named["features"].setVisible(document.lab.data.features > 2)
        for name, texts in (("positive", ("+1", "Class 1")), ("negative", ("−1", "Class 2"))):
            self.named[name].setIconText(texts[bool(document.lab.data.classes.names)])
        self.toolbar.show_further_classes(bool(document.lab.data.classes.names))
        changed = len(document.lab.settings.unusual())
        self.named["panel_settings"].setIconText(
            f"Settings ({changed} set)" if changed else "Settings"
        )

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            open_it = partial(self._window.files.open_path, Path(path))
            self._recent.addAction(path.replace("&", "&&"), open_it)
        if self._recent.isEmpty():
            self._recent.addAction("No recent files").setEnabled(False)

    def _shows(self, overlay: str) -> bool:
        return overlay in self._session.view.overlays

    def _toggle_overlay(self, overlay: str) -> None:
        self._session.set_view(overlays=self._session.view.overlays ^ {overlay})

    def _shift_speed(self, by: int) -> None:
        playback = self._session.playback
        playback.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, SPEEDS.index(playback.speed) + by))])
