"""The playback commands. They are not in a menu, because their controls are always visible."""

from functools import partial

from PySide6.QtCore import QObject

from perceptron_core.base.language import _
from perceptron_core.runs.cursor import LAST, Stride

from ...bars.transport import RunActions
from ...course.lessons import Lessons
from ...state.model import Model
from ...state.playback import SPEEDS
from ..actions import Actions


class RunCommands(QObject):
    """The commands that play and step through the run."""

    def __init__(self, actions: Actions, model: Model, lessons: Lessons) -> None:
        super().__init__(actions)
        session = model.session
        playback = session.playback
        self._actions = actions
        self._session = session
        command = actions.command
        self.play = command(_("Play or pause"), playback.toggle, "Space")
        first = command(_("First step"), partial(playback.seek, 0), "Home")
        back = command(_("Step back"), playback.back, "Left")
        forward = command(_("Step forward"), playback.forward, "Right")
        last = command(_("Last step"), partial(playback.seek, LAST), "End")
        actions.give_icon(first, "first", "quiet")
        actions.give_icon(back, "back")
        actions.give_icon(forward, "forward")
        actions.give_icon(last, "last", "quiet")
        explain = actions.switch(
            _("Explain each update"),
            partial(self._toggle_stride, beats=True),
            lambda: session.cursor.stride.stops_at_beats,
            "U",
            tip=_("Show each update in parts, with a sentence for each part"),
        )
        visit = actions.switch(
            _("Visit every point"),
            partial(self._toggle_stride, visits=True),
            lambda: session.cursor.stride.counts_visits,
            "V",
            tip=_("Also stop at the points that are classified correctly"),
        )
        moves = [first, back, self.play, forward, last]
        self.for_transport = RunActions(moves, self.play, [explain, visit])
        command(_("Go on"), lessons.onward, "PgDown")
        command(_("Go back"), lessons.backward, "PgUp")
        command(_("Faster"), partial(self._shift_speed, 1), "]")
        command(_("Slower"), partial(self._shift_speed, -1), "[")
        for signal in (playback.state_changed, session.document.changed):
            signal.connect(self._show_playing)
        self._show_playing()

    def _show_playing(self) -> None:
        session = self._session
        self.play.setEnabled(len(session.document.lab.data) > 0)
        icon = "pause" if session.playback.is_playing else "play"
        self._actions.give_icon(self.play, icon, "paper")

    def _toggle_stride(self, visits: bool = False, beats: bool = False) -> None:
        old = self._session.cursor.stride
        new = Stride.of(visits=old.counts_visits != visits, beats=old.stops_at_beats != beats)
        self._session.set_stride(new)

    def _shift_speed(self, by: int) -> None:
        playback = self._session.playback
        place = SPEEDS.index(playback.speed) + by
        playback.set_speed(SPEEDS[max(0, min(len(SPEEDS) - 1, place))])
