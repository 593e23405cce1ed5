"""The cursor that moves over a run's steps."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

SPEEDS = (0.25, 0.5, 1, 2, 3, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 100_000)
"""Updates per second."""

LAST = 1 << 60
_STEP_SECONDS = 0.7
_ANIMATED_UP_TO = 10


class Playback(QObject):
    """`t` is the step on show. `phase` runs from 0 to 1 while its update is being drawn."""

    moved = Signal()
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.t, self.phase, self.last = 0, 1.0, 0
        self.speed: float = 1
        self.is_playing = False
        self._wanted = 0
        self._ticked_at = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def set_run(self, updates: int) -> None:
        """After an edit the cursor stays at its step, or at the end if it was there."""
        self.last = updates
        self.t = min(self._wanted, updates)

    def start_from(self, t: int) -> None:
        """Where the cursor will be once the run of a newly opened lab is ready."""
        self.pause()
        self._wanted = t

    def seek(self, t: int) -> None:
        self._stop()
        self._go(t, 1.0)

    def forward(self) -> None:
        if self.t >= self.last:
            self.seek(self.last)
            return
        self._stop()
        self._go(self.t + 1, 0.0)
        self._start_clock()

    def back(self) -> None:
        self.seek(self.t - 1)

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        elif self.last:
            self.is_playing = True
            self._go(0 if self.t >= self.last else self.t, 1.0)
            self._start_clock()
            self.state_changed.emit()

    def pause(self) -> None:
        self._stop()
        if self.phase < 1:
            self._go(self.t, 1.0)

    def set_speed(self, speed: float) -> None:
        self.speed = speed
        self.state_changed.emit()

    def _stop(self) -> None:
        self._timer.stop()
        if self.is_playing:
            self.is_playing = False
            self.state_changed.emit()

    def _start_clock(self) -> None:
        self._ticked_at = time.monotonic()
        self._timer.start()

    def _go(self, t: int, phase: float) -> None:
        self.t, self.phase = max(0, min(t, self.last)), phase
        self._wanted = LAST if t >= LAST or self.t == self.last > 0 else self.t
        self.moved.emit()

    def _tick(self) -> None:
        # Going by the clock drops frames when drawing lags, instead of slowing down.
        now = time.monotonic()
        seconds, self._ticked_at = min(now - self._ticked_at, 0.25), now
        goal = self.last if self.is_playing else self.t
        speed = self.speed if self.is_playing else 1 / _STEP_SECONDS
        position = self.t - 1 + self.phase + seconds * speed
        if position >= goal:
            self.seek(goal)
        else:
            t = math.ceil(position)
            self._go(t, position - (t - 1) if speed <= _ANIMATED_UP_TO else 1.0)
