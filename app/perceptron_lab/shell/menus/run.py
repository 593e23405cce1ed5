"""The transport's commands. They are in no menu: their buttons are always in sight."""

from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base.language import _
from perceptron_core.runs.cursor import LAST, Stride

from ...course.lessons import Lessons
from ...state.model import Model
from ...state.playback import SPEEDS
from ..actions import Actions


class RunCommands(QObject):
    def __init__(self, actions: Actions, model: Model, lessons: Lessons) -> None:
        super().__init__(actions)
        playback = model.session.playback
        self._actions = actions
        self._session = model.session
        command = actions.command
        self.play = command(_("Play or pause"), playback.toggle, "Space")
        with_icons = {
            command(_("First step"), partial(playback.seek, 0), "Home"): "first",
            command(_("Step back"), playback.back, "Left"): "back",
            self.play: "play",
            command(_("Step forward"), playback.forward, "Right"): "forward",
            command(_("Last step"), partial(playback.seek, LAST), "End"): "last",
        }
        for action, icon in with_icons.items():
            actions.give_icon(action, icon)
        self.buttons = list(with_icons)
        command(_("Go on"), lessons.onward, "PgDown")
        command(_("Go back"), lessons.backward, "PgUp")
        command(_("Step by visit"), partial(self._toggle_stride, visits=True), "V")
        command(_("Step by beat"), partial(self._toggle_stride, beats=True), "U")
        command(_("Faster"), partial(self._shift_speed, 1), "]")
        command(_("Slower"), partial(self._shift_speed, -1), "[")
        playback.state_changed.connect(self._show_playing)

    def _show_playing(self) -> None:
        self._actions.give_icon(self.play, "pause" if self._session.playback.is_playing else "play")

    def _toggle_stride(self, visits: bool = False, beats: bool = False) -> None:
        old = self._session.cursor.stride
        new = Stride.of(visits=old.counts_visits != visits, beats=old.stops_at_beats != beats)
        self._session.set_stride(new)

    def _shift_speed(self, by: int) -> None:
        playback = self._session.playback
        place = SPEEDS.index(playback.speed) + by
        playback.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, place))])
