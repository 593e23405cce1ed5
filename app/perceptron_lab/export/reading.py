"""Goes through one page of a lesson as a clicker does, with no window."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from perceptron_core.base.job import Job
from perceptron_core.teaching.lesson import Detail, Page
from perceptron_core.teaching.questions.table import QUESTIONS, Asked, kind_for

from ..graphics.theme import Theme
from ..state.frame import Frame, Pace
from ..state.privacy import without_file_name
from ..state.results import Results
from .figure import WHOLE, Figure


@dataclass(frozen=True)
class Click:
    """This is what is on show after some number of clicks."""

    frame: Frame | None
    """A page of text has none."""
    revealed: str | None
    """This is the engine's answer, once the question has been closed."""


class Reading:
    """It may be made on any thread."""

    def __init__(self, page: Page, results: Results, theme: Theme, job: Job) -> None:
        self.page = page
        self.run = results.run
        moment = page.current
        moment = replace(moment, pinned=moment.pinned and without_file_name(moment.pinned))
        frame = Frame.of(moment, results, theme)
        self._first = Figure.of(WHOLE, frame.shown).completed(frame, job)
        self.kind = Asked.NOTHING
        """The engine asks this, if anything."""
        if page.question in QUESTIONS:
            self.kind = kind_for(self.run, page.question)
            self._first = self._first.showing(hides_future=self.kind is not Asked.UPDATES)
        self.cursor = moment.cursor.within(self.run)
        self.last = self.cursor.last_place(self.run)
        self.start = self.cursor.place
        self.until = min(self.start + page.steps_played, self.last)
        """The clicker plays up to this place."""

    def at(self, place: int) -> Frame:
        """Return the frame at a place, once any question has been closed."""
        frame = self._first.at(self.cursor.to(place))
        played = self.page.lines_played if place >= self.start else 0
        return frame.showing(lines=frame.shown.lines + played)

    def lines_before(self, place: int) -> list[Frame]:
        """Return the frames in which the derivation is still being built, at this place."""
        frame = self.at(place)
        lines = range(self._first.shown.lines, frame.shown.lines)
        return [frame.showing(lines=count) for count in lines]

    @property
    def opening(self) -> Frame:
        """The page opens with this frame. The engine's question takes the headline's place."""
        frame = self._first.at(self.cursor.to(self.start))
        if not self.kind:
            return frame
        hidden = frame.shown.hidden | {Detail.HEADLINE}
        return replace(frame.showing(hides_future=True, hidden=hidden), asks=self.kind)

    @property
    def answer(self) -> str:
        now = self.opening.snapshot
        return QUESTIONS[self.kind].answer(now) if self.kind and now else ""

    @property
    def place_of_answer(self) -> int:
        now = self.opening.snapshot
        if not (self.kind and now):
            return self.start
        if self.kind is Asked.UPDATES or not now.upcoming:
            return self.last
        return self.cursor.at_update(self.run, now.t + 1).place

    def beats_before(self, place: int) -> list[Frame]:
        """Return the beats that lead to the frame at this place, each told in words."""
        frame = replace(self.at(place), pace=Pace.SLOW)
        count = len(frame.beats)
        return [replace(frame, phase=done / count) for done in range(1, count)]

    def clicks(self) -> Iterator[Click]:
        """The answer is revealed first. Then come the derivation's lines, and then the steps."""
        if self.page.question:
            yield Click(self.opening, None)
        answer = self.answer
        answered_at = self.place_of_answer
        for frame in (*self.lines_before(answered_at), self.at(answered_at)):
            yield Click(frame, answer)
        for place in range(answered_at + 1, self.until + 1):
            beats = self.beats_before(place) if self.cursor.stride.stops_at_beats else []
            for frame in (*beats, self.at(place)):
                yield Click(frame, answer)


def clicks_of(page: Page, theme: Theme, job: Job) -> Iterator[Click]:
    if len(page.lab.data):
        yield from Reading(page, Results.compute(page.lab, job), theme, job).clicks()
        return
    if page.question:
        yield Click(None, None)
    yield Click(None, "")
