"""What each click (a press of Page Down or of a presentation remote) shows on a lesson page.

The answer is revealed first. The lines of the derivation follow, and then the steps of the run.
The window, the slides and the web player all follow this one sequence.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from ..explain.beats import beats_of
from ..runs.cursor import Cursor
from ..runs.moment import Asked, Detail, Shown, ViewName
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .lesson import Page
from .questions.table import QUESTIONS, kind_for

_MOVING_PARTS = {Detail.LINE, Detail.ARROWS, Detail.RINGS, Detail.ARITHMETIC}
_VIEWS_WITHOUT_A_CURSOR = {ViewName.CANVAS, ViewName.HISTOGRAM}


@dataclass(frozen=True)
class Click:
    """How far a page has been played."""

    cursor: Cursor
    lines: int
    """Number of lines of the derivation that are shown."""
    hides_future: bool
    is_asking: bool = False
    """Whether the page's question is still open."""


def with_answer(click: Click, kind: Asked, run: Run | None) -> Click:
    """Close the question. For a prediction, move the run on to what was to be predicted."""
    click = replace(click, is_asking=False)
    if not (run and kind in QUESTIONS):
        return click
    cursor = click.cursor
    end = cursor.to(cursor.last_place(run))
    if kind is Asked.UPDATES:
        return replace(click, cursor=end, hides_future=False)
    t = cursor.snapshot(run).t
    return replace(click, cursor=cursor.at_update(run, t + 1) if t < run.updates else end)


class Script:
    """The clicks of one page. A page without points has no run."""

    def __init__(self, page: Page, run: Run | None) -> None:
        self._run = run
        shown = page.moment.shown or Shown()
        cursor = page.moment.cursor.within(run) if run else Cursor()
        has_other_views = bool(set(shown.stage) - _VIEWS_WITHOUT_A_CURSOR)
        self._shows_no_weights = shown.hidden >= _MOVING_PARTS and not has_other_views
        self.opening = Click(cursor, shown.lines, shown.hides_future, bool(page.question))
        self.kind = Asked.NOTHING
        """The prediction that the page asks for, if any."""
        if run and page.question in QUESTIONS:
            self.kind = kind_for(run, page.question)
        self.answered = with_answer(self.opening, self.kind, run)
        """The first click at which no question is open."""
        self.last = self.answered
        """The click after which the page is turned."""
        if run:
            lines = min(page.plays, shown.lines_to_come)
            place = max(cursor.place + page.plays - lines, self.answered.cursor.place)
            end = cursor.to(place).within(run)
            self.last = replace(self.answered, cursor=end, lines=shown.lines + lines)

    @property
    def is_still(self) -> bool:
        """Whether playing the run would change nothing on the page, so it needs no controls."""
        if not (self._run and self._run.updates):
            return True
        return self._shows_no_weights and self.last == self.answered and not self.kind

    @cached_property
    def asked_about(self) -> Snapshot | None:
        """The step that the prediction is about."""
        return self.opening.cursor.snapshot(self._run) if self._run and self.kind else None

    @property
    def prompt(self) -> str:
        return QUESTIONS[self.kind].prompt(self.asked_about) if self.asked_about else ""

    @property
    def boxes(self) -> list[str]:
        return QUESTIONS[self.kind].boxes(self.asked_about) if self.asked_about else []

    @property
    def answer(self) -> str:
        """The answer to the prediction, in words."""
        return QUESTIONS[self.kind].answer(self.asked_about) if self.asked_about else ""

    def after(self, now: Click) -> Click | None:
        """Return the next click, or None at the page's end. The reader may have stepped by hand."""
        run = self._run
        if now.is_asking:
            return with_answer(now, self.kind, run)
        if not run:
            return None
        if now.lines < self.last.lines:
            return replace(now, lines=now.lines + 1)
        cursor = now.cursor
        if cursor.phase == 1 and cursor.place >= self._last_place(cursor, run):
            return None
        if cursor.phase == 1:
            cursor = cursor.to(cursor.place + 1, 0.0)
        return replace(now, cursor=cursor.at_next_stop(len(beats_of(cursor.snapshot(run)))))

    def _last_place(self, cursor: Cursor, run: Run) -> int:
        """Return the page's last position in the reader's unit, which may be visits or updates."""
        last = self.last.cursor
        if last.stride.counts_visits == cursor.stride.counts_visits:
            return last.place
        return cursor.at_update(run, last.snapshot(run).t).place

    def __iter__(self) -> Iterator[Click]:
        click: Click | None = self.opening
        while click:
            yield click
            click = self.after(click)
