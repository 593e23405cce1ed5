"""The cursor that moves over a run's steps."""

import math
import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_core.exact.geometry import round_step

SPEEDS = (0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 30, 100, 300, 1_000, 3_000, 10_000, 100_000)
"""Updates per second."""

LAST = 1 << 60
_BEAT_SECONDS = 0.7
_QUICK_BEAT_SECONDS = 0.25
_ANIMATED_UP_TO = 10


def horizon(t: int) -> int:
    """A round number ahead of t, which stands in for T while the future is hidden."""
    return max(10, round(round_step(2.5 * (t + 1))))


class Playback(QObject):
    """`t` is the step on show. `phase` runs from 0 to 1 while its update is being drawn."""

    moved = Signal()
    state_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.t, self.phase, self.last = 0, 1.0, 0
        self.speed: float = 1
        self.is_playing = False
        self.beats = 1
        """Of the update on show."""
        self._goal, self._rate = 0.0, 1.0
        self._wanted = 0
        self._ticked_at = 0.0
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def set_run(self, updates: int) -> None:
        """After an edit the cursor stays at its step, or at the end if it was there."""
        self.last = updates
        self.t = min(self._wanted, updates)

    @property
    def wanted(self) -> int:
        """Where the cursor will be once the run is ready."""
        return self._wanted

    def start_from(self, t: int) -> None:
        """Where the cursor will be once the run of a newly opened lab is ready."""
        self._stop()
        self._wanted, self.phase = t, 1.0

    def seek(self, t: int) -> None:
        self._stop()
        self._go(t, 1.0)

    def forward(self, by_beat: bool = False) -> None:
        self.pause()  # a second press does not wait for the first
        if self.phase == 1:
            if self.t >= self.last:
                self.seek(self.last)
                return
            self._go(self.t + 1, 0.0)
        done = math.floor(self.phase * self.beats + 1e-9)
        self._goal = min(1, (done + 1) / self.beats) if by_beat else 1.0
        usual = max(_BEAT_SECONDS, self.beats * _QUICK_BEAT_SECONDS)
        self._rate = 1 / (self.beats * _BEAT_SECONDS) if by_beat else min(self.speed, 1 / usual)
        self._start_clock()

    def back(self, by_beat: bool = False) -> None:
        done = math.ceil(self.phase * self.beats - 1e-9) - 1
        if by_beat and self.t and done > 0:
            self._stop()
            self._go(self.t, done / self.beats)
        else:
            self.seek(self.t - 1)

    @property
    def is_moving(self) -> bool:
        return self._timer.isActive()

    @property
    def is_within_update(self) -> bool:
        """Whether it rests on a beat before the last, or is on its way to one."""
        return (self._goal if self.is_moving and not self.is_playing else self.phase) < 1

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
        elif self.last:
            self.is_playing = True
            is_over = self.t >= self.last and self.phase == 1
            self._go(0 if is_over else self.t, self.phase)
            self._start_clock()
            self.state_changed.emit()

    def pause(self) -> None:
        """At the end of the update, or of the beat that was asked for."""
        was_moving, phase = self.is_moving, 1.0 if self.is_playing else self._goal
        self._stop()
        if was_moving:
            self._go(self.t, phase)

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
        speed = self.speed if self.is_playing else self._rate
        position = self.t - 1 + self.phase + seconds * speed
        if self.is_playing and position >= self.last:
            self.seek(self.last)
        elif not self.is_playing and position >= self.t - 1 + self._goal:
            self.pause()
        else:
            t = math.ceil(position)
            self._go(t, position - (t - 1) if speed <= _ANIMATED_UP_TO else 1.0)
