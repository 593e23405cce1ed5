"""Conversion of the user's actions on the points and the run into document edits."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import N_, _
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step, snap
from perceptron_core.exact.transform import Transform
from perceptron_core.geometry.longer_run import lengthened
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Shown
from perceptron_core.runs.run import Run
from perceptron_core.runs.steering import can_pick, start_at, with_next_update, with_separator

from .runner import Channel
from .session import Session

HOW_TO_STEER = N_(
    "Steer is on: drag w's tip or the boundary to set the initial weights, or click a "
    "misclassified point to update on it. Press M to drag w_f too. Press S to add points again."
)
_SPRAY = 4
_FINEST_STEP = 1e-100
_WAIT_SECONDS = 0.3


class Editor(QObject):
    """The current tool, and what a gesture or a command does to the points."""

    tool_changed = Signal()
    row_guessed = Signal(object)
    """Emitted with a point's index when it is clicked as a guess for the next mistake."""
    weights_guessed = Signal(object)
    """Emitted with an arrow's coordinates when it is dragged as a guess for the new w."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._document = session.document
        self.label = 1
        """Class of the point that a click adds."""
        self.snaps = False
        self._wants_brush = False
        self.pointed_at: int | None = None
        self._held: Transform | None = None
        self._rng = np.random.default_rng(0)
        self._document.changed.connect(self._on_change)

    @property
    def _data(self) -> Dataset:
        return self._document.lab.data

    # The tools.

    @property
    def steers(self) -> bool:
        return self._session.shown.steers

    @property
    def brushes(self) -> bool:
        return self._wants_brush and not self.steers

    def adds(self, label: int) -> bool:
        return self.label == label and not self.steers

    def choose_class(self, label: int) -> None:
        self.label = label
        self._session.show_for_now(steers=False)
        self.tool_changed.emit()

    def toggle_brush(self) -> None:
        self._wants_brush = not self.brushes
        self._session.show_for_now(steers=False)
        self.tool_changed.emit()

    def toggle_steering(self) -> None:
        self._session.show_for_now(steers=not self.steers)
        if self.steers:
            self._session.noted.emit(_(HOW_TO_STEER))

    def toggle_snapping(self) -> None:
        self.snaps = not self.snaps
        self.tool_changed.emit()

    # Gestures on the canvas.

    def raw_point(self, place: Floats, step: float) -> Floats:
        """Convert canvas coordinates to data coordinates, rounded to suit the zoom."""
        seen = self._session.frame.seen
        features = seen.lab.data.features
        origin, unit = (self._held or seen.transform).units(features)
        raw = origin + place[:features] * unit
        steps = (round_step(max(_FINEST_STEP, step * abs(each)) * 1.001) for each in unit)
        return np.array([snap(value, each) for value, each in zip(raw, steps, strict=True)])

    @property
    def is_in_gesture(self) -> bool:
        return self._held is not None

    def begin(self) -> None:
        """Start a drag, and freeze the scaling, which standardizing would keep changing."""
        self._held = self._session.frame.seen.transform

    def finish(self) -> None:
        self._held = None
        self._document.keep_draft()

    def add(self, places: Floats, step: float, label: int) -> None:
        if self._can_place():
            points = np.array([self.raw_point(place, step) for place in places])
            self._draft(lambda: self._data.with_added(points, label))

    def spray(self, centre: Floats, radius: float, step: float, label: int) -> None:
        self.add(centre + self._rng.normal(0, radius / 2, (_SPRAY, 2)), step, label)

    def drag(self, index: int, place: Floats, step: float) -> None:
        if self._can_place():
            point = self.raw_point(place, step)
            if not np.array_equal(point, self._data.points[index]):
                self._draft(lambda: self._data.with_moved(index, point))

    # Steering.

    def drag_start(self, weights: Floats) -> None:
        lab = self._document.lab
        with suppress(InputError):  # beyond the limits of a weight, the start stays where it is
            settings = start_at(weights, lab.settings)
            if settings != lab.settings or self._session.t:
                self._session.playback.start_from(0)
                self._document.draft(lab.with_settings(settings))

    def drag_separator(self, run: Run, point: Floats, normal: Floats) -> None:
        """Move w_f's boundary through this point, if it still separates the classes there."""
        try:
            settings = with_separator(run, point, normal)
        except InputError as error:
            self._session.noted.emit(error.cause)
        else:
            self._document.draft(self._document.lab.with_settings(settings))

    def pick(self, index: int) -> None:
        """Make the next update on this point, if it is a mistake."""
        session = self._session
        now = session.frame.snapshot
        if not now:
            return
        if not can_pick(now, index):
            session.noted.emit(_("That point cannot be used for the next update."))
            return
        try:
            settings = with_next_update(now, index)
        except InputError as error:
            session.noted.emit(str(error))
            return
        self._document.edit_settings(settings)
        session.show_update(now.t + 1)

    # Commands.

    def flip(self) -> None:
        pointed_at = self.pointed_at  # the edit forgets it, but a flipped point stays where it is
        if rows := self._rows_meant():
            self._document.edit_points(self._data.with_flipped(rows))
            self.pointed_at = pointed_at

    def delete(self) -> None:
        if rows := self._rows_meant():
            self._document.edit_points(self._data.without(rows))

    def clear(self) -> None:
        lab = self._document.lab
        cleared = Lab(settings=lab.settings.without_steering(), rule=lab.usable_rule)
        self._document.edit(cleared, reports_resets=True)
        self._session.show_for_now(steers=False)
        self._session.show(hidden=Shown.hidden)

    def keep_features(self, chosen: list[int]) -> None:
        self._change_features(lambda data: data.with_features(chosen))

    def add_feature(self) -> None:
        self._change_features(Dataset.with_new_feature)

    def lengthen(self) -> None:
        """Add a few points that make a short run worth watching."""
        session = self._session
        lab = self._document.lab

        def show(longer: Lab) -> None:
            session.playback.start_from(0)
            self._document.edit(longer)
            for index in range(len(lab.data), len(longer.data)):
                session.bring_into_view(index)
            sentence = _("Added {count} points near the boundary. Press Space to watch.")
            count = len(longer.data) - len(lab.data)
            session.offered.emit(
                sentence.format(count=count), {_("Undo"): self._document.history.undo}
            )

        if session.results:
            work = partial(lengthened, lab, session.results.run)
            session.runner.submit(
                Channel.EDIT, work, show, session.report, wait_seconds=_WAIT_SECONDS
            )

    def _change_features(self, change: Callable[[Dataset], Dataset]) -> None:
        try:
            lab = self._document.lab.with_other_features(change)
        except InputError as error:
            self._session.report(error)
        else:
            self._document.edit(lab, reports_resets=True)

    def _rows_meant(self) -> list[int]:
        index = self._session.frame.selected if self.pointed_at is None else self.pointed_at
        if index is None:
            self._session.noted.emit(_("First click a point, or move the mouse over it."))
            return []
        return [index]

    def _can_place(self) -> bool:
        if self._data.features > 2:
            self._session.noted.emit(
                _(
                    "With more than two features a click cannot place a point. "
                    "Type it in the Points panel, or train on two features."
                )
            )
        return self._data.features <= 2

    def _draft(self, edited: Callable[[], Dataset]) -> None:
        try:
            self._document.draft(self._document.lab.with_data(edited()))
        except InputError as error:
            self._session.report(error)

    def _on_change(self) -> None:
        """End the gesture after any other edit, such as an undo with the button still down."""
        self.pointed_at = None
        self._session.runner.drop(Channel.EDIT)
        if not self._document.has_draft:
            self._held = None
