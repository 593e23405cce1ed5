"""Play, step, scrub and speed; and the progress of long work."""

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from perceptron_core.runs.cursor import Cursor

from ...state.playback import SPEEDS, horizon
from ...state.session import Session
from ..widgets import JumpSlider, button, row, text_label

_PROGRESS_MS = 200
_COMMANDS = ("first", "back", "play", "forward", "last")


def place_name(cursor: Cursor) -> str:
    return "visit" if cursor.stride.counts_visits else "t ="


class Transport(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, playback = session, session.playback
        buttons = self._buttons = [QToolButton(autoRaise=True) for _ in _COMMANDS]
        self.timeline, self.speed = JumpSlider("Timeline"), JumpSlider("Speed")
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setFixedWidth(110)
        self.position, self._rate = text_label(wrap=False), text_label(wrap=False)
        self.activity = Activity(session)
        parts = (self.timeline, self.position, self.speed, self._rate)
        layout = row(*buttons, *parts, self.activity, margin=6, spacing=8)
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)

        self.timeline.valueChanged.connect(lambda notch: playback.seek(notch * self._per_notch))
        self.speed.valueChanged.connect(lambda index: playback.set_speed(SPEEDS[index]))
        session.frame_changed.connect(self._show_position)
        session.results_changed.connect(self._fit_labels)
        session.view_changed.connect(self._fit_labels)
        session.view_changed.connect(self._show_position)
        playback.state_changed.connect(self._show_speed)
        self._fit_labels()
        self._show_position()
        self._show_speed()

    def add_buttons(self, actions: dict[str, QAction]) -> None:
        for each, name in zip(self._buttons, _COMMANDS, strict=True):
            each.setDefaultAction(actions[name])
            each.setAccessibleName(actions[name].iconText())

    @property
    def _counted(self) -> str:
        return place_name(self._session.cursor)

    @property
    def _per_notch(self) -> int:
        """A slider overflows past 2³¹."""
        return self._session.playback.last // 2**30 + 1

    def _fit_labels(self) -> None:
        """A label of fixed size does not ask for a new layout at every step."""
        theme = self._session.view.theme
        most = 99_999 if self._session.view.hides_future else 99
        widest = f"{max(most, self._session.playback.last):,}"
        for label, text in (
            (self.position, f"{self._counted} {widest} / {widest}"),
            (self._rate, "100,000/s"),
        ):
            label.setFont(theme.font(14))
            label.setFixedSize(
                label.fontMetrics().horizontalAdvance(text) + 8, round(22 * theme.scale)
            )
        for each in self._buttons:
            each.setIconSize(QSize(22, 22) * theme.scale**0.5)

    def _show_position(self) -> None:
        playback, is_ready = self._session.playback, self._session.results is not None
        last, end = playback.last, f"{playback.last:,}"
        if self._session.view.hides_future and playback.cursor.place < last:
            last, end = horizon(playback.cursor.place), "?"
        self.position.setText(
            f"{self._counted} {playback.cursor.place:,} / {end}" if is_ready else ""
        )
        self.timeline.setEnabled(is_ready)
        with QSignalBlocker(self.timeline):
            self.timeline.setMaximum(last // self._per_notch)
            self.timeline.setValue(playback.cursor.place // self._per_notch)

    def _show_speed(self) -> None:
        speed = self._session.playback.speed
        self._rate.setText(f"{speed:,g}/s")
        self.speed.setValue(SPEEDS.index(speed))


class Activity(QWidget):
    """Shows itself only while some work has been going on for a snapshot."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._runner = session.runner
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName("Progress")
        self._bar.setFixedSize(90, 10)
        self._stage = text_label(wrap=False)
        self.cancel = button("Cancel", self._runner.cancel_shown)
        self.cancel.setFixedHeight(24)
        self.setLayout(row(self._stage, self._bar, self.cancel))
        self.hide()
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self._refresh)
        self._runner.activity_changed.connect(self._on_activity)

    def _on_activity(self) -> None:
        if not self._runner.shown_job():
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> None:
        if job := self._runner.shown_job():
            stage, done, total = job.progress
            self._stage.setText(f"{stage}: {done:,}" if done and not total else f"{stage}…")
            self._bar.setMaximum(1000 if total else 0)
            self._bar.setValue(1000 * done // total if total else 0)
            self.show()
