"""Navigation through a lesson: starting it, playing its pages and turning them."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject

from perceptron_core.base.language import _
from perceptron_core.course.clicks import Click, Script
from perceptron_core.course.lesson import Page

from ..state.runner import Channel
from ..state.session import Session
from ..workspace.sources import our_lessons
from ..workspace.workspace import Workspace
from .clicker import go_to, position
from .quiz import Quiz

_WAIT_SECONDS = 2.0
Guard = Callable[[Callable[[], None]], None]
"""A function that calls its argument once the scratch copy's changes are saved or discarded."""


class Lessons(QObject):
    """The commands that move through a lesson. None of them edits it."""

    def __init__(self, session: Session, workspace: Workspace, quiz: Quiz, guard: Guard) -> None:
        super().__init__(session)
        self._session = session
        self._workspace = workspace
        self._quiz = quiz
        self._guard = guard

    def start(self, title: str) -> None:
        if title == self._workspace.built_in:
            self._workspace.turn_to(0)
        else:
            self._guard(partial(self._workspace.start_built_in, title))

    def end(self) -> None:
        """Leave a built-in lesson, and return to the user's own work."""
        self._guard(self._workspace.end_built_in)

    @property
    def following(self) -> str:
        """The title of the next built-in lesson, if the current one is on its last page."""
        workspace = self._workspace
        if workspace.number != len(workspace.lesson.pages) - 1:
            return ""
        return dict(pairwise(our_lessons())).get(workspace.built_in, "")

    def turn(self, by: int) -> None:
        workspace = self._workspace
        if workspace.number is None:
            return
        if 0 <= workspace.number + by < len(workspace.lesson.pages):
            workspace.turn_to(workspace.number + by)
        elif by > 0 and self.following:
            self.start(self.following)
        elif by > 0:
            self._session.noted.emit(_("That was the last page."))

    def onward(self) -> None:
        """Go forward, on Page Down or a presentation remote. A typed answer is checked first."""
        session = self._session
        page = self._workspace.page
        if session.runner.is_busy(Channel.RUN):  # nobody has seen the page yet
            return
        if self._quiz.unchecked:
            self._quiz.answer(self._quiz.unchecked)
        elif self._quiz.is_waiting:
            self._quiz.reveal()
        elif page and (click := self._next_click(page)):
            go_to(session, click)
        elif page:
            self.turn(1)
        elif session.shown.lines_to_come:
            session.show_for_now(lines=session.shown.lines + 1)
        else:
            session.playback.forward()

    def backward(self) -> None:
        """Go back to the previous page, or restart the first page."""
        number = self._workspace.number
        if number is None:
            self._session.playback.back()
        else:
            self._workspace.turn_to(max(0, number - 1))

    @property
    def is_page_done(self) -> bool:
        """Whether the next click would turn the page."""
        page = self._workspace.page
        return bool(page and not self._next_click(page))

    def _next_click(self, page: Page) -> Click | None:
        results = self._session.results
        script = Script(page, results.run if results else None)
        return script.after(position(self._session, self._quiz.is_waiting))

    def look_at(self, number: int, t: int) -> None:
        """Show page `number` at update `t`."""
        self._workspace.turn_to(number)
        self._session.runner.finish(Channel.RUN, _WAIT_SECONDS)
        self._session.seek_update(t)
