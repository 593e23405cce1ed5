"""The one-way flow of data: document → runner → results → cursor → frame → views."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, Unpack

from PySide6.QtCore import QObject, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.phrases import as_sentences, joined
from perceptron_core.exact.geometry import Box
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.cursor import Cursor, Stride
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Shown, ViewChanges

from ..graphics.theme import Theme
from .document import Document, SceneStore
from .frame import Frame, FrameChanges, Pace
from .playback import Playback
from .results import Pinned, Results, SeenPoints
from .runner import Channel, Runner

# A small run is waited for, so that the picture does not blink between an edit and its result.
_WAIT_SECONDS = 0.04
_HURRIED_ABOVE = 4  # times the usual speed


class Session(QObject):
    """Controller that runs the document's lab, and holds the frame that the views draw."""

    results_changed = Signal()
    frame_changed = Signal()
    """Emitted when the frame's points, results or position in the run change."""
    view_changed = Signal()
    """Emitted when anything else in the frame changes, or the size of a step does."""
    noted = Signal(str)
    offered = Signal(str, object)
    """Emitted with a note and a mapping from the text of each of its buttons to an action."""
    failed = Signal(str)

    def __init__(self, parent: QObject, store: SceneStore) -> None:
        super().__init__(parent)
        self.document = Document(self, store)
        self.runner = Runner(self)
        self.playback = Playback(self)
        self.frame = Frame(SeenPoints(self.document.lab))
        self.was_cancelled = False
        self._errors_declined = False
        self._placed = Cursor()
        self.document.opened.connect(self._on_opened)
        self.document.changed.connect(self._on_edit)
        self.document.view_edited.connect(self._on_view_edited)
        self.document.pin_changed.connect(self._follow_pin)
        self.document.settings_reset.connect(self._report_resets)
        self.playback.moved.connect(self._on_move)

    @property
    def results(self) -> Results | None:
        return self.frame.results

    @property
    def shown(self) -> Shown:
        return self.frame.shown

    @property
    def theme(self) -> Theme:
        return self.frame.theme

    @property
    def cursor(self) -> Cursor:
        return self.playback.cursor

    @property
    def t(self) -> int:
        """Number of updates so far, whether the cursor counts updates or visits."""
        return self.frame.snapshot.t if self.frame.snapshot else 0

    def moment(self) -> Moment:
        """Return the scene as it is on the screen, at its current step."""
        frame = self.frame
        cursor = self.cursor.to(self.cursor.place) if frame.snapshot else self.playback.wanted
        return Moment(frame.lab, cursor, frame.shown, self.document.scene.pinned)

    # How it is shown.

    def adjust(self, **changes: Unpack[FrameChanges]) -> None:
        """Change these fields of the frame."""
        if any(getattr(self.frame, name) != value for name, value in changes.items()):
            self.frame = replace(self.frame, **changes)
            self.view_changed.emit()

    def show(self, **changes: Unpack[ViewChanges]) -> None:
        """Change what is shown. On a page, this edits the page."""
        self.document.edit_view(changes, self.shown)

    def show_for_now(self, **changes: Unpack[ViewChanges]) -> None:
        """Change what is shown without editing the page, as playing it or choosing a tool does."""
        self.adjust(shown=replace(self.shown, **changes))

    def _on_view_edited(self, changes: ViewChanges) -> None:
        self.show_for_now(**changes)

    def _follow_pin(self) -> None:
        self.adjust(pinned=self._pinned_for(self.document.scene.pinned))

    def _pinned_for(self, lab: Lab | None) -> Pinned | None:
        """Return the pinned run for a lab, reusing any results that already exist."""
        frame = self.frame
        if not lab:
            return None
        if frame.pinned and frame.pinned.lab is lab:
            return frame.pinned
        return Pinned(lab, frame.results, frame.trials) if lab is frame.lab else Pinned(lab)

    def show_box(self, box: Box | None) -> None:
        """Show this region on the canvas. With None, fit the canvas to the points."""
        with suppress(InputError):  # a box that floats could not draw
            self.show(box=box)

    def bring_into_view(self, index: int) -> None:
        x, y = self.frame.flat_points[index]
        left, bottom, right, top = self.frame.box
        if not (left <= x <= right and bottom <= y <= top):
            self.show_box(None)

    # The cursor.

    def set_stride(self, stride: Stride) -> None:
        """Change what the cursor stops at. It stays at its update."""
        old = self.cursor.stride
        if stride is old:
            return
        self.playback.set_stride(stride)
        if self.results and stride.counts_visits != old.counts_visits:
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

    # The lab and its run.

    def report(self, error: InputError) -> None:
        self.failed.emit(error.cause)

    def change_settings(self, **changes: Any) -> bool:
        """Change the settings, and return whether that worked. If not, report the reason."""
        try:
            self.document.edit_settings(self.document.lab.settings.changed(**changes))
        except InputError as error:
            self.report(error)
            return False
        return True

    def recompute(self) -> None:
        lab = self.frame.lab
        self.runner.drop(Channel.RUN)
        self.runner.drop(Channel.ERRORS)
        self.frame = self._without_run(self.frame)
        self.was_cancelled = False
        self._errors_declined = False
        if len(lab.data):
            self.runner.submit(
                Channel.RUN,
                lambda job: Results.compute(lab, job),
                self._receive,
                lambda error: self._give_up(error.cause),
                cancelled=self._on_cancelled,
                wait_seconds=_WAIT_SECONDS,
            )
        if not self.results:
            self._receive(None)

    def want_errors(self) -> None:
        results = self.results
        is_settled = self._errors_declined or self.runner.is_busy(Channel.ERRORS)
        if results and not (results.errors or is_settled):
            self.runner.submit(
                Channel.ERRORS,
                results.with_errors,
                self._receive,
                self.report,
                cancelled=self._decline_errors,
                wait_seconds=_WAIT_SECONDS / 2,
            )

    def _decline_errors(self) -> None:
        self._errors_declined = True

    @staticmethod
    def _without_run(frame: Frame) -> Frame:
        return replace(frame, results=None, trouble="", snapshot=None, phase=1.0)

    def _report_resets(self, before: Settings, after: Settings) -> None:
        lost = [name for name in before.unusual() if getattr(before, name) != getattr(after, name)]
        if lost:
            sentence = _("Some settings were reset, because they do not work with this change.")
            settings = as_sentences(*map(before.describe, lost))
            undo = {_("Undo"): self.document.history.undo}
            self.offered.emit(joined(sentence, settings), undo)

    def _on_opened(self, moment: Moment) -> None:
        if moment.shown or moment.cursor.place:
            self.playback.set_stride(moment.cursor.stride)
        self.playback.start_from(moment.cursor.place)
        self.frame = replace(
            self._without_run(self.frame),
            seen=SeenPoints(moment.lab),
            shown=moment.shown or self.shown.for_other_points(),
            pinned=self._pinned_for(moment.pinned),
            selected=None,
        )
        self.view_changed.emit()
        self.recompute()

    def _on_edit(self) -> None:
        self._follow_pin()
        old = self.frame
        lab = self.document.lab
        if lab is old.lab:
            return
        new = replace(self._without_run(old), seen=SeenPoints(lab))
        if len(lab.data) != len(old.lab.data):
            new = replace(new, selected=None)
        if lab.data.features != old.lab.data.features:
            new = new.showing(axes=None)
        self.frame = _with_view_held(old, new, self.document.has_draft)
        if (self.frame.shown, self.frame.selected) != (old.shown, old.selected):
            self.view_changed.emit()
        self.recompute()

    def _on_cancelled(self) -> None:
        self.was_cancelled = True
        self._give_up(_("The run was cancelled."))

    def _give_up(self, reason: str) -> None:
        self.frame = replace(self.frame, trouble=reason)
        self._receive(None)

    def _receive(self, results: Results | None) -> None:
        self.frame = replace(self.frame, results=results, snapshot=None)
        if results:
            self.playback.set_last(self.cursor.last_place(results.run))
        elif not self.runner.is_busy(Channel.RUN):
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
        self.playback.beat_weights = self.frame.beat_weights if snapshot.step else ()

    def _pace(self) -> Pace:
        if self.cursor.stride.stops_at_beats:
            return Pace.SLOW
        is_hurried = self.playback.is_playing and self.playback.speed > _HURRIED_ABOVE
        return Pace.HURRIED if is_hurried else Pace.USUAL


def _with_view_held(old: Frame, new: Frame, is_dragging: bool) -> Frame:
    """Return the new frame, with the region that the canvas should show.

    Editing the points never moves the canvas. A change of settings may, to make room for arrows.
    """
    if new.is_projected or not new.lab.has_coordinates_of(old.lab):
        return new.showing(box=None)
    if is_dragging or old.shown.steers or new.lab.data is not old.lab.data:
        with suppress(InputError):  # a box that floats could not draw
            return new.showing(box=old.box)
    return new
