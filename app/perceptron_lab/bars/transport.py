"""Playback controls (play, step, timeline and speed) and the progress of long tasks."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QAction, QColor, QResizeEvent
from PySide6.QtWidgets import QMenu, QProgressBar, QSizePolicy, QToolButton, QWidget

from perceptron_core.base.language import _, ngettext
from perceptron_core.base.phrases import with_colon

from ..graphics.theme import Theme
from ..state.frame import Frame
from ..state.model import Model
from ..state.playback import SPEEDS
from ..state.results import horizon
from ..state.runner import Runner
from ..widgets import JumpSlider, button, check_box_for, row, text_label

_PROGRESS_MS = 200
_MOST_NOTCHES = 2**30  # a slider overflows past 2³¹
_PLAY_SIZE = 44
_SHORTEST_TIMELINE = 140


def position_text(frame: Frame) -> str:
    """Return the current position in the run as text, without revealing the run's length."""
    snapshot, now = frame.snapshot, frame.standing
    if not (snapshot and now):
        return ""
    return (
        _visits_text(snapshot.visits_made, now.t)
        if snapshot.counts_visits
        else _updates_text(now.t)
    )


def _visits_text(visits: int, t: int) -> str:
    return _("visit {visits:,}, t = {t:,}").format(visits=visits, t=t)


def _updates_text(t: int) -> str:
    return ngettext("t = {t:,} update", "t = {t:,} updates", t).format(t=t)


class RunActions(NamedTuple):
    """The actions that the playback bar has controls for."""

    moves: list[QAction]
    """First, back, play, forward and last."""
    play: QAction
    toggles: list[QAction]


class Transport(QWidget):
    """The playback bar at the bottom of the window."""

    def __init__(self, model: Model, actions: RunActions) -> None:
        super().__init__()
        session = model.session
        playback = session.playback
        self._session = session
        self._actions = actions
        self._fitted: object = None
        self._buttons = [_button_for(action) for action in actions.moves]
        self.play = self._buttons[actions.moves.index(actions.play)]
        self.timeline = JumpSlider(_("Timeline"))
        self.position = text_label(wrap=False)
        self.toggles = [check_box_for(action) for action in actions.toggles]
        self.speed = QToolButton(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.speed.setMenu(QMenu(self.speed))
        self.speed.menu().aboutToShow.connect(self._list_speeds)
        self.activity = Activity(session.runner)
        layout = row(
            row(*self._buttons, spacing=2),
            self.timeline,
            self.position,
            *self.toggles,
            self.speed,
            self.activity,
            spacing=14,
        )
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

        self.timeline.valueChanged.connect(lambda notch: playback.seek(notch * self._per_notch))
        for signal in (session.results_changed, session.view_changed):
            signal.connect(self._fit)
        for signal in (session.frame_changed, session.view_changed):
            signal.connect(self._show_position)
        playback.state_changed.connect(self._show_speed)
        self._show_speed()
        self._fit()
        self._show_position()

    @property
    def _per_notch(self) -> int:
        return self._session.playback.last // _MOST_NOTCHES + 1

    def _fit(self) -> None:
        """Give the position label a fixed size, so that steps do not trigger a new layout."""
        session = self._session
        theme = session.theme
        is_cut_short = session.frame.visible.is_cut_short
        most = 10 ** len(str(9_999 if is_cut_short else max(10, session.playback.last))) - 1
        widest = _updates_text(most)
        if session.cursor.stride.counts_visits:
            widest = _visits_text(most, most)
        if (theme, widest) != self._fitted:
            self._fitted = theme, widest
            self._restyle(theme)
            width = self.position.fontMetrics().horizontalAdvance(widest) + 8
            self.position.setFixedSize(width, round(22 * theme.scale))
        self._make_room()

    def _restyle(self, theme: Theme) -> None:
        for part in (self.position, self.speed, *self.toggles):
            part.setFont(theme.font(13))
        growth = theme.scale**0.6
        for each in self._buttons:
            each.setIconSize(QSize(22, 22) * growth)
        radius = round(_PLAY_SIZE * growth / 2)
        self.play.setFixedSize(2 * radius, 2 * radius)
        faded = theme.colour("positive", 0.35).name(QColor.NameFormat.HexArgb)
        self.play.setStyleSheet(
            f"QToolButton {{ background: {theme.hex('positive')}; border-radius: {radius}px }}"
            f"QToolButton:disabled {{ background: {faded} }}"
        )

    def _make_room(self) -> None:
        """Hide the check boxes in a narrow window. They then appear in the speed menu."""
        others = (*self._buttons, self.position, self.speed, *self.toggles)
        needed = sum(each.sizeHint().width() + 14 for each in others if each is not self.position)
        has_room = needed + self.position.width() + _SHORTEST_TIMELINE <= self.width()
        for toggle in self.toggles:
            toggle.setVisible(has_room)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _show_position(self) -> None:
        session = self._session
        frame = session.frame
        place = session.cursor.place
        last = horizon(place) if frame.visible.is_cut_short else session.playback.last
        self.position.setText(position_text(frame))
        self.timeline.setEnabled(frame.snapshot is not None)
        with QSignalBlocker(self.timeline):
            self.timeline.setMaximum(last // self._per_notch)
            self.timeline.setValue(place // self._per_notch)

    def _show_speed(self) -> None:
        self.speed.setText(_("Speed {speed:,g}×").format(speed=self._session.playback.speed))

    def _list_speeds(self) -> None:
        playback = self._session.playback
        menu = self.speed.menu()
        menu.clear()
        for speed in SPEEDS:
            action = menu.addAction(f"{speed:,g}×", partial(playback.set_speed, speed))
            action.setCheckable(True)
            action.setChecked(speed == playback.speed)
        if self.toggles[0].isHidden():
            menu.addSeparator()
            menu.addActions(self._actions.toggles)


def _button_for(action: QAction) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    return made


class Activity(QWidget):
    """A progress bar with a Cancel button, shown once a task has run for a short time."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(_("Progress"))
        self._bar.setFixedSize(70, 10)
        self._stage = text_label(wrap=False)
        self.cancel = button(_("Cancel"), runner.cancel_shown)
        self.cancel.setFixedHeight(24)
        self.setLayout(row(self._stage, self._bar, self.cancel))
        self.hide()
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self._refresh)
        runner.activity_changed.connect(self._on_activity)

    def _on_activity(self) -> None:
        if not self._runner.shown_job():
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> None:
        if job := self._runner.shown_job():
            stage, done, total = job.progress
            self._stage.setText(
                with_colon(stage, f"{done:,}") if done and not total else f"{stage}…"
            )
            self._bar.setMaximum(1000 if total else 0)
            self._bar.setValue(1000 * done // total if total else 0)
            self.show()
