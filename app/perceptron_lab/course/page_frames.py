"""The frames of one lesson page, for the slides and the web player."""

from dataclasses import replace

from perceptron_core.base.job import Job
from perceptron_core.course.clicks import Click, Script
from perceptron_core.course.lesson import Page
from perceptron_core.runs.moment import Detail

from ..export.figure import Figure
from ..graphics.theme import Theme
from ..state.frame import Frame, Pace
from ..state.results import Results


class PageFrames:
    """The frames of one lesson page, for each press of Page Down. Can be built on any thread."""

    def __init__(self, page: Page, results: Results, theme: Theme, job: Job) -> None:
        self.page = page
        self.run = results.run
        self.script = Script(page, results.run)
        frame = Frame.of(page.moment, results, theme)
        self._first = Figure.of(None, frame.shown).completed(frame, job)

    @property
    def opening(self) -> Frame:
        return self.at(self.script.opening)

    def at(self, click: Click) -> Frame:
        """Return the frame for a click. An unanswered prediction hides the headline."""
        frame = self._first.at(click.cursor)
        frame = frame.showing(lines=click.lines, hides_future=click.hides_future)
        if click.is_asking and self.script.kind:
            hidden = frame.shown.hidden | {Detail.HEADLINE}
            return replace(frame.showing(hidden=hidden), asks=self.script.kind)
        return replace(frame, pace=Pace.SLOW) if click.cursor.phase < 1 else frame
