"""Timed movement of the cursor through a run."""

import math
import time
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_core.exact.arrays import Floats
from perceptron_core.runs.cursor import LAST, PHASE_SLACK, Cursor, Stride

SPEEDS = (0.25, 0.5, 1, 2, 4, 10, 30, 100, 1_000, 10_000, 100_000)
"""Multiples of the usual speed."""
_UPDATE_SECONDS = 2.8  # at the usual speed, as are the next three
_EXPLAINED_UPDATE_SECONDS = 13.0
_VISIT_SECONDS = 0.7  # for a visit that makes no update
_STEP_SECONDS = 1.8  # for a single step, which the user has asked for and is waiting on
_EXPLAINED_STEP_SECONDS = 4.2  # for all its beats together
_ANIMATED_UP_TO = 30  # times the usual speed
_FRAME_MS = 16
_LONGEST_FRAME_SECONDS = 0.25


class Playback(QObject):
    """Timer-driven player that plays a run or steps through it."""

    moved = Signal()
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.cursor = Cursor()
        self.last = 0
        """Last position of the cursor in the run."""
        self.speed: float = 1
        self.is_playing = False
        self.beat_weights: tuple[int, ...] = ()
        """The relative duration of each part of the animation. Empty for a visit with no update."""
        self._goal = 0.0
        """The progress of the animation, from 0 to 1, at which the current step ends."""
        self._wanted = 0
        self._ticked_at = 0.0
        self._spare = 0.0
        self._timer = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def beats(self) -> int:
        return len(self.beat_weights) or 1

    @property
    def wanted(self) -> Cursor:
        """Where the cursor will be once the run is ready."""
        return self.cursor.to(self._wanted)

    def set_last(self, last: int) -> None:
        """Set the last position. The cursor stays where it is, or at the end if it was there."""
        self.last = last
        self.cursor = replace(self.cursor, place=min(self._wanted, last))

    def set_stride(self, stride: Stride) -> None:
        self.cursor = replace(self.cursor, stride=stride)

    def start_from(self, place: int) -> None:
        """Set where the cursor will be once the run of a newly opened lab is ready."""
        self._stop()
        self._wanted = place
        self.cursor = replace(self.cursor, phase=1.0)

    def seek(self, place: int) -> None:
        self._stop()
        self._go(place, 1.0)

    def forward(self) -> None:
        self.pause()  # a second press does not wait for the first
        if self.cursor.phase == 1:
            if self.cursor.place >= self.last:
                self.seek(self.last)
                return
            self._go(self.cursor.place + 1, 0.0)
        self.animate_to(self.cursor.at_next_stop(self.beats))

    def animate_to(self, goal: Cursor) -> None:
        """Animate one update. `goal` says which update, and how much of it to show."""
        self.pause()
        if goal.place != self.cursor.place:
            self._go(goal.place, 0.0)
        self._goal = goal.phase
        self._start_clock()

    def back(self) -> None:
        cursor = self.cursor
        beats_left = math.ceil(cursor.phase * self.beats - PHASE_SLACK) - 1
        if cursor.stride.stops_at_beats and cursor.place and beats_left > 0:
            self._stop()
            self._go(cursor.place, beats_left / self.beats)
        else:
            self.seek(cursor.place - 1)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    @property
    def resting(self) -> Cursor:
        """Where the cursor would be after `pause`."""
        if not self.is_moving:
            return self.cursor
        return self.cursor.to(self.cursor.place, 1.0 if self.is_playing else self._goal)

    def toggle(self) -> None:
        cursor = self.cursor
        if self.is_playing:
            self.pause()
        elif self.last:
            self.is_playing = True
            is_over = cursor.place >= self.last and cursor.phase == 1
            self._go(0 if is_over else cursor.place, cursor.phase)
            self._start_clock()
            self.state_changed.emit()

    def pause(self) -> None:
        """Stop at the end of the update, or of the part of it that was asked for."""
        was_moving = self.is_moving
        resting = self.resting
        self._stop()
        if was_moving:
            self._go(resting.place, resting.phase)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.state_changed.emit()

    def _stop(self) -> None:
        self._timer.stop()
        if self.is_playing:
            self.is_playing = False
            self.state_changed.emit()

    def _start_clock(self) -> None:
        self._ticked_at = time.perf_counter()
        self._timer.start()

    def _go(self, place: int, phase: float) -> None:
        self.cursor = self.cursor.to(max(0, min(place, self.last)), phase)
        is_at_end = place >= LAST or self.cursor.place == self.last > 0
        self._wanted = LAST if is_at_end else self.cursor.place
        self.moved.emit()

    def _seconds_per_place(self) -> float:
        explains = self.cursor.stride.stops_at_beats
        if not self.is_playing:
            whole = _EXPLAINED_STEP_SECONDS if explains else _STEP_SECONDS
            return (whole if self.beat_weights else _VISIT_SECONDS) / min(1, self.speed)
        if self.speed > _ANIMATED_UP_TO:
            return _UPDATE_SECONDS / self.speed
        whole = _EXPLAINED_UPDATE_SECONDS if explains else _UPDATE_SECONDS
        return (whole if self.beat_weights else _VISIT_SECONDS) / self.speed

    def _tick(self) -> None:
        now = time.perf_counter()
        seconds = min(now - self._ticked_at, _LONGEST_FRAME_SECONDS)
        self._ticked_at = now
        self.advance(seconds)

    def advance(self, seconds: float) -> None:
        """Advance by this many seconds. If drawing is slow, drop frames to keep the speed."""
        if self.is_playing and self.speed > _ANIMATED_UP_TO:
            self._skip(seconds)
            return
        cursor = self.cursor
        phases, times = beat_ends(self.beat_weights)
        elapsed = (
            float(np.interp(cursor.phase, phases, times)) + seconds / self._seconds_per_place()
        )
        if not self.is_playing and elapsed >= np.interp(self._goal, phases, times):
            self.pause()
        elif elapsed < 1:
            self._go(cursor.place, float(np.interp(elapsed, times, phases)))
        elif cursor.place >= self.last:
            self.seek(self.last)
        else:
            self._go(cursor.place + 1, 0.0)

    def _skip(self, seconds: float) -> None:
        """Advance by whole updates without animation, as is done at high speeds."""
        places, self._spare = divmod(self._spare + seconds / self._seconds_per_place(), 1)
        if self.cursor.place + places >= self.last:
            self.seek(self.last)
        elif places:
            self._go(self.cursor.place + int(places), 1.0)


def beat_ends(weights: tuple[int, ...]) -> tuple[Floats, Floats]:
    """Return the progress, and the fraction of the time, at which each part of an update ends."""
    times = np.cumsum([0, *(weights or (1,))])
    return np.linspace(0, 1, len(times)), times / times[-1]
