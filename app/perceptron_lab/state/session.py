"""The one way for data: document → runner → results → cursor → frame → views."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.geometry.plane import Box
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.cursor import Cursor, Stride
from perceptron_core.teaching.lesson import Moment, Shown

from .document import Document
from .frame import Frame, Pace, Results, ShownPoints
from .playback import Playback
from .runner import Runner
from .view_options import Pinned, ViewOptions, shown_parts

# A small run is waited for, so that the picture does not blink between an edit and its result.
_PATIENCE = 0.04
CANCELLED = "The run was cancelled."


class Session(QObject):
    results_changed = Signal()
    frame_changed = Signal()
    view_changed = Signal()
    noted = Signal(str)
    offered = Signal(str, object)
    """A note, and its buttons: what each does, by its text."""
    failed = Signal(str)
    command_wanted = Signal(str)
    """A panel asks for one of the menus' commands, by its name."""
    panel_wanted = Signal(str)
    trials_wanted = Signal(str)
    point_typed = Signal(int)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.document = Document(self, self.moment)
        self.runner, self.playback = Runner(self), Playback(self)
        self.box: Box | None = None
        """What the canvas shows, once it has been panned or zoomed."""
        self.view = ViewOptions()
        self.frame = Frame(ShownPoints(self.document.lab))
        self.trouble = ""
        """Why there are no results, unless there are no points or the run is under way."""
        self._errors_declined = False
        self._placed = Cursor()
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._on_edit)
        self.document.settings_reset.connect(self._tell_of_resets)
        self.playback.moved.connect(self._on_move)

    @property
    def results(self) -> Results | None:
        return self.frame.results

    def set_view(self, **changes: Any) -> None:
        if (options := replace(self.view, **changes)) != self.view:
            self.view = options
            self.view_changed.emit()

    @property
    def t(self) -> int:
        """The updates so far, whichever the cursor counts."""
        return self.frame.snapshot.t if self.frame.snapshot else 0

    @property
    def stage(self) -> tuple[str, ...]:
        return self.view.presented if self.view.is_presenting else self.view.stage

    def moment(self) -> Moment:
        """What a saved lab, or a page, keeps."""
        view, snapshot = self.view, self.frame.snapshot
        shown = replace(Shown(**shown_parts(view)), box=None)
        with suppress(InputError):  # a zoom too deep to store
            shown = replace(shown, box=self.box)
        cursor = self.cursor.to(self.cursor.place) if snapshot else self.playback.wanted
        pinned = view.pinned.lab if view.pinned else None
        return Moment(self.document.lab, cursor, shown, pinned)

    @property
    def cursor(self) -> Cursor:
        return self.playback.cursor

    def set_stride(self, *, visits: bool | None = None, beats: bool | None = None) -> None:
        """Change what the cursor stops at. It stays at its update."""
        old = self.cursor.stride
        new = Stride.of(
            visits=old.counts_visits if visits is None else visits,
            beats=old.stops_at_beats if beats is None else beats,
        )
        if new is old:
            return
        self.playback.set_stride(new)
        if self.results and new.counts_visits != old.counts_visits:
            self.playback.last = self.cursor.last_place(self.results.run)
            self.seek_update(self.t)
            self.results_changed.emit()
        self.view_changed.emit()

    def show_update(self, t: int) -> None:
        """Draw an update from its beginning."""
        if self.results:
            self.playback.seek(self.cursor.at_update(self.results.run, t).place - 1)
            self.playback.forward()
        elif not self.cursor.stride.counts_visits:
            self.playback.start_from(t)

    def seek_update(self, t: int) -> None:
        if self.results:
            self.playback.seek(self.cursor.at_update(self.results.run, t).place)

    def report(self, error: InputError) -> None:
        self.failed.emit(error.cause)

    def _tell_of_resets(self, before: Settings, after: Settings) -> None:
        lost = [n for n in before.unusual() if getattr(before, n) != getattr(after, n)]
        if lost:
            settings = ". ".join(map(before.told, lost))
            undo = {"Undo": self.document.history.undo}
            self.offered.emit(f"This edit has reset what no longer applies. {settings}.", undo)

    def change_settings(self, **changes: Any) -> bool:
        try:
            settings = self.document.lab.settings.changed(**changes)
        except InputError as error:
            self.report(error)
            return False
        self.document.edit_settings("Change settings", settings)
        return True

    def recompute(self) -> None:
        lab = self.document.lab
        for channel in ("run", "errors"):
            self.runner.drop(channel)
        self.frame, self.trouble, self._errors_declined = Frame(ShownPoints(lab)), "", False
        if len(lab.data):
            self.runner.submit(
                "run",
                lambda job: Results.compute(lab, job),
                self._show,
                lambda error: self._give_up(error.cause),
                cancelled=lambda: self._give_up(CANCELLED),
                patience=_PATIENCE,
            )
        if not self.results:
            self._show(None)

    def want_errors(self) -> None:
        results = self.results
        if results and not (
            results.errors or self._errors_declined or self.runner.is_busy("errors")
        ):
            self.runner.submit(
                "errors",
                results.with_errors,
                self._show,
                self.report,
                cancelled=lambda: setattr(self, "_errors_declined", True),
                patience=_PATIENCE / 2,
            )

    def _on_opened(self, moment: Moment) -> None:
        changes: dict[str, Any] = {"axes": None, "box": None}
        if moment.shown:
            pinned = self.view.pinned
            if moment.pinned is not (pinned and pinned.lab):
                pinned = Pinned(moment.pinned) if moment.pinned else None
            changes = shown_parts(moment.shown) | {"pinned": pinned}
        if moment.shown or moment.cursor.place:
            self.playback.set_stride(moment.cursor.stride)
        self.playback.start_from(moment.cursor.place)
        self.frame, self.box = Frame(ShownPoints(self.document.lab)), changes["box"]
        self.view = replace(self.view, selected=None, **changes)
        self.view_changed.emit()
        self.recompute()
        if moment.shown:
            self.panel_wanted.emit(moment.shown.panel)

    def _on_edit(self) -> None:
        shown, lab = self.frame.shown.lab, self.document.lab
        if lab is shown:
            return
        self.frame = Frame(ShownPoints(lab))
        if len(lab.data) != len(shown.data):
            self.set_view(selected=None)
        if lab.data.features != shown.data.features:
            self.box = None
            self.set_view(axes=None)
        self.recompute()

    def _give_up(self, reason: str) -> None:
        self.trouble = reason
        self._show(None)

    def _show(self, results: Results | None) -> None:
        self.frame = Frame(self.frame.shown, results)
        if results:
            self.playback.set_last(self.cursor.last_place(results.run))
        elif not self.runner.is_busy("run"):
            self.playback.set_last(0)
        self._place_cursor()
        self.results_changed.emit()
        self.frame_changed.emit()

    def _on_move(self) -> None:
        self._place_cursor()
        self.frame_changed.emit()

    def _place_cursor(self) -> None:
        frame = self.frame
        cursor = self.cursor
        if not frame.results:
            return
        snapshot = frame.snapshot
        if not (snapshot and cursor.has_place_of(self._placed)):
            self._placed = cursor
            snapshot = cursor.snapshot(frame.results.run)
        phase = cursor.phase if snapshot.step else 1.0
        self.frame = replace(frame, snapshot=snapshot, phase=phase, pace=self._pace())
        self.playback.beats = len(self.frame.beats)

    def _pace(self) -> Pace:
        if self.playback.is_playing:
            return Pace.at(self.playback.speed)
        if self.cursor.stride.stops_at_beats:
            return Pace.SLOW
        return Pace.at(min(self.playback.speed, 1))  # a single step is never hurried
