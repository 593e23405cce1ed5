"""Turns what the user does on the canvas into edits of the document."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject

from perceptron_core.base.errors import InputError
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import round_step, snap
from perceptron_core.exact.transform import Transform
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.steering import can_pick, with_next_update

from .session import Session

_SPRAY = 4
_ONLY_IN_THE_PLANE = (
    "With more than two features a click cannot place a point. "
    "Type it in the Points panel, or train on two features."
)


class Editor(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._document = session, session.document
        self.label = 1
        self.snaps = self.brushes = False
        self.pointed_at: int | None = None
        self._picked: tuple[int, int] | None = None
        self._held: Transform | None = None
        self._rng = np.random.default_rng(0)
        self._document.changed.connect(self._on_change)

    @property
    def _data(self) -> Dataset:
        return self._document.lab.data

    def adds(self, label: int) -> bool:
        return self.label == label

    def toggle(self, mode: str) -> None:
        setattr(self, mode, not getattr(self, mode))

    def raw_point(self, place: Floats, step: float) -> Floats:
        """From the canvas's coordinates to the data's own, rounded to suit the zoom."""
        features = self._session.frame.shown.lab.data.features
        origin, unit = (self._held or self._session.frame.shown.transform).units(features)
        raw = origin + place[:features] * unit
        steps = (round_step(max(1e-100, step * abs(each)) * 1.001) for each in unit)
        return np.array([snap(value, each) for value, each in zip(raw, steps, strict=True)])

    @property
    def is_in_gesture(self) -> bool:
        return self._held is not None

    def begin(self) -> None:
        """Standardising shifts with every edit, so a gesture holds on to how it began."""
        self._held = self._session.frame.shown.transform

    def finish(self, text: str) -> None:
        self._held = None
        self._document.keep_draft(text)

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

    def drag_start(self, weights: Floats) -> None:
        lab = self._document.lab
        with suppress(InputError):  # beyond the limits of a weight, the start stays where it is
            settings = lab.settings.changed(init=weights.tolist())
            if settings != lab.settings or self._session.t:
                self._session.playback.start_from(0)
                self._document.draft(lab.with_settings(settings))

    def pick(self, index: int) -> None:
        """If this point is a mistake, make it the next update."""
        session, now = self._session, self._session.frame.snapshot
        self._picked = None
        if not (now and can_pick(now, index)):
            return
        try:
            settings = with_next_update(now, index)
        except InputError as error:
            session.noted.emit(str(error))
            return
        if settings != now.run.settings:
            self._document.edit_settings("Pick the next update", settings)
            self._picked = index, now.t + 1
            row = self._data.row_number(index)
            session.noted.emit(f"You made row {row:,} the next update. Undo restores the order.")
        session.show_update(now.t + 1)

    def flip(self) -> None:
        pointed_at = self.pointed_at  # the edit forgets it, but a flipped point stays where it is
        if rows := self._rows_meant():
            self._document.edit_points("Flip label", self._data.with_flipped(rows))
            self.pointed_at = pointed_at

    def delete(self) -> None:
        if rows := self._rows_meant():
            self._document.edit_points("Delete point", self._data.without(rows))

    def clear(self) -> None:
        lab = self._document.lab
        cleared = Lab(settings=lab.settings.without_steering(), rule=lab.usable_rule)
        self._document.edit("Clear", cleared, tells_of_resets=True)

    def keep_features(self, chosen: list[int]) -> None:
        lab = self._document.lab
        narrowed = replace(
            lab.with_data(lab.data.with_features(chosen)),
            settings=lab.settings.fitted_to(len(chosen)),
            test=lab.test.with_features(chosen) if lab.test else None,
        )
        self._document.edit("Train on two features", narrowed, tells_of_resets=True)

    def _rows_meant(self) -> list[int]:
        index = self._session.view.selected if self.pointed_at is None else self.pointed_at
        if index is None:
            self._session.noted.emit("Click a point first, or point at it.")
        elif (
            index,
            self._session.t,
        ) == self._picked:  # that click was only meant to choose the point
            self._document.history.undo()
        return [] if index is None else [index]

    def _can_place(self) -> bool:
        if self._data.features > 2:
            self._session.noted.emit(_ONLY_IN_THE_PLANE)
        return self._data.features <= 2

    def _draft(self, edited: Callable[[], Dataset]) -> None:
        try:
            self._document.draft(self._document.lab.with_data(edited()))
        except InputError as error:
            self._session.report(error)

    def _on_change(self) -> None:
        """Any other edit, such as an undo with the button still down, ends the gesture."""
        self.pointed_at = self._picked = None
        if not self._document.has_draft:
            self._held = None
