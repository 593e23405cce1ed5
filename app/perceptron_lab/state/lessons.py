"""Turning and writing a lesson's pages. Our own lessons are lab files like anyone's."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, ngettext
from perceptron_core.base.phrases import listing
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.cursor import Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import Lesson, Moment, Page, Shown
from perceptron_core.teaching.questions.table import QUESTIONS

from .document import Document
from .quiz import Quiz
from .runner import Channel
from .session import Session
from .sources import Opened, open_file, our_lessons

_PATIENCE = 2.0  # seconds


def _read(title: str) -> Opened:
    """The lesson comes without its path, so that saving asks for another."""
    return replace(open_file(our_lessons()[title], ReadOptions()), path=None)


def with_question_hidden(page: Page) -> Page:
    def hidden(moment: Moment) -> Moment:
        return replace(moment, shown=moment.shown and replace(moment.shown, hides_future=True))

    return page.with_each_moment(hidden) if page.question in QUESTIONS else page


class Lessons(QObject):
    """Whatever is changed on a page stays with it, and is marked, until it is kept or reset."""

    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__(session)
        self._session = session
        self._document = session.document
        self._quiz = quiz
        self._opened_at = 0
        """The page on show opened at this place of its run."""
        self._opened_with = 0
        """It opened with so many lines of the derivation."""
        self._lines_read_to: int | None = None
        self._read_to: int | None = None
        """The clicker has brought the cursor here, which is reading the page, and no change."""
        self._is_reading = False
        self._document.opened.connect(self._on_opened)
        for signal in (session.frame_changed, session.view_changed, self._document.changed):
            signal.connect(self._note_changes)

    @property
    def _lesson(self) -> Lesson:
        return self._document.work.lesson

    def _on_opened(self, moment: Moment) -> None:
        self._opened_at = moment.cursor.place
        self._opened_with = (moment.shown or Shown()).lines
        self._read_to = None
        self._lines_read_to = None

    # Reading.

    def start(self, title: str) -> None:
        self._document.lend(title, partial(_read, title))

    def take_over(self, other: Document) -> None:
        self._document.take_over(other, _read)

    @property
    def following(self) -> str:
        """This is the title of our next lesson, if one of ours is on its last page."""
        work = self._document.work
        if work.number != len(work.lesson.pages) - 1:
            return ""
        pairs = pairwise(our_lessons())
        return next((then for now, then in pairs if self._document.lent.get(now) is work), "")

    def turn(self, by: int) -> None:
        work = self._document.work
        if work.number is None:
            return
        if 0 <= work.number + by < len(work.lesson.pages):
            self._document.turn_to(work.number + by)
        elif by > 0 and self.following:
            self.start(self.following)
        elif by > 0:
            self._session.noted.emit(_("That was the last page."))

    def onward(self) -> None:
        """A clicker's forward key reveals the answer, plays the lines and steps, and turns.

        A guess that stands typed is marked first, so that the answer does not overtake it.
        """
        page = self._document.work.page
        playback = self._session.playback
        if self._session.runner.is_busy(Channel.RUN):  # nobody has seen the page yet
            return
        if self._quiz.unchecked.strip():
            self._quiz.answer(self._quiz.unchecked)
        elif self._quiz.is_waiting:
            self.reveal()
        elif self._has_a_line_to_play(page):
            self._lines_read_to = self._session.shown.lines + 1
            self._session.show(lines=self._lines_read_to)
        elif not page or self._has_a_step_to_play(page):
            self._read_on(playback.forward)
        else:
            self.turn(1)

    @property
    def is_page_done(self) -> bool:
        """Tell whether the next click would turn the page."""
        page = self._document.work.page
        if not page or self._quiz.is_waiting:
            return False
        return not (self._has_a_line_to_play(page) or self._has_a_step_to_play(page))

    def _has_a_step_to_play(self, page: Page) -> bool:
        playback = self._session.playback
        last_played = min(playback.last, self._opened_at + page.steps_played)
        return playback.is_within_update or playback.cursor.place < last_played

    def _has_a_line_to_play(self, page: Page | None) -> bool:
        shown = self._session.shown
        if page and not page.has_a_stage:  # a derivation may have stayed behind it, unseen
            return False
        if page and page.current.shown:
            return bool(shown.lines_to_come) and shown.lines < self._opened_with + page.lines_played
        return bool(shown.lines_to_come)

    def reveal(self) -> None:
        self._read_on(self._quiz.reveal)

    def look_at(self, number: int, t: int) -> None:
        """Show a page at an update. That is no change to the page."""
        self._document.turn_to(number)
        self._session.runner.finish(Channel.RUN, _PATIENCE)
        self._read_on(partial(self._session.seek_update, t))

    def _read_on(self, move: Callable[[], None]) -> None:
        self._is_reading = True
        move()
        self._is_reading = False
        self._read_to = self._session.cursor.place

    def backward(self) -> None:
        """Its back key always turns a page. On the first, it begins that page again."""
        number = self._document.work.number
        if number is None:
            self._session.playback.back()
        else:
            self._document.turn_to(max(0, number - 1))

    def end(self) -> None:
        work = self._document.work
        if not self._document.is_lent:
            self._document.turn_to(None)
            return
        self._document.take_back()
        if work.is_unsaved:
            self._session.noted.emit(
                _("What you changed stays on its page of the lesson. Go back to use or save it.")
            )

    # Changing a page.

    @property
    def is_changed(self) -> bool:
        """In a presentation only points and settings count: stepping is what it is for."""
        if self._session.frame.is_presenting:
            return self._document.experiment is not None
        page = self._document.work.page
        return bool(page and page.edited)

    def _as_on_show(self, page: Page) -> Moment:
        """Return the page's moment with what the user has changed, but not what reading has."""
        now = self._session.moment()
        before = page.current
        if not (now.shown and before.shown):
            return before.with_lab(now.lab)
        shown = replace(now.shown, panel=before.shown.panel)
        if now.lab is page.moment.lab and not page.edited:  # picking up a tool changes nothing yet
            shown = replace(shown, steers=before.shown.steers)
        if shown.lines == self._lines_read_to:
            shown = replace(shown, lines=before.shown.lines)
        if page.question in QUESTIONS:
            shown = replace(shown, hides_future=before.shown.hides_future)
        return replace(now, cursor=self._cursor_on_show(page, now.cursor), shown=shown)

    def _cursor_on_show(self, page: Page, cursor: Cursor) -> Cursor:
        results = self._session.results
        was_read_to = cursor.place == self._read_to and cursor.stride is page.current.cursor.stride
        if was_read_to or not results:
            return page.current.cursor
        # A page's own cursor may lie beyond the end of its run.
        own = (page.moment.cursor, page.current.cursor)
        return next((each for each in own if each.within(results.run) == cursor), cursor)

    def _note_changes(self) -> None:
        page = self._document.work.page
        is_under_way = self._document.has_draft or self._session.playback.is_playing
        if page and self._session.frame.lab is page.lab and not (is_under_way or self._is_reading):
            self._document.note_page(self._as_on_show(page))

    def keep_changes(self) -> None:
        """Make what is on show the page itself."""
        if page := self._document.work.page:
            self._put(page.kept_as(self._as_on_show(page)), self._lesson)

    def reset_page(self) -> None:
        page = self._document.work.page
        if not page:
            return
        if self._session.frame.is_presenting:
            self._document.edit(page.lab)
            self._document.turn_to(self._document.work.number)
        elif page.edited:
            self._put(page.kept_as(page.moment), self._lesson)
        else:  # its question is asked again
            self._document.turn_to(self._document.work.number)

    def offer_to_keep(self, experiments: dict[int, Lab]) -> None:
        """A presentation has ended with these labs on the pages of these numbers."""

        def keep() -> None:
            lesson = self._lesson
            for number, lab in experiments.items():
                page = lesson.pages[number]
                lesson = lesson.with_page(number, page.kept_as(page.current.with_lab(lab)))
            self._document.edit_lesson(lesson, min(experiments))

        if experiments:
            sentence = ngettext(
                "The lesson is as it was, without your experiment on page {numbers}.",
                "The lesson is as it was, without your experiments on pages {numbers}.",
                len(experiments),
            )
            numbers = listing([str(number + 1) for number in sorted(experiments)])
            choices = {_("Keep in the lesson"): keep}
            self._session.offered.emit(sentence.format(numbers=numbers), choices)

    # Writing.

    def add(self, page: Page, title: str) -> None:
        """It goes after the page on show, and takes over its changes; or else at the end."""
        work = self._document.work
        lesson = replace(work.lesson, title=title)
        place = len(lesson.pages)
        if work.page and work.number is not None:
            place = work.number + 1
            if not self._session.frame.is_presenting:
                lesson = lesson.with_page(work.number, work.page.kept_as(work.page.moment))
        try:
            lesson = lesson.spliced(place, place, with_question_hidden(page))
        except InputError as error:
            self._session.report(error)
            return
        self._document.edit_lesson(lesson, place if work.page else None)
        self._session.noted.emit(_("Added page {number}.").format(number=place + 1))

    def rewrite(self, page: Page, title: str) -> None:
        self._put(page, replace(self._lesson, title=title))

    def move(self, number: int, to: int) -> None:
        pages = list(self._lesson.pages)
        if number != to and 0 <= min(number, to) <= max(number, to) < len(pages):
            pages.insert(to, pages.pop(number))
            self._document.edit_lesson(replace(self._lesson, pages=tuple(pages)), to)

    def delete(self) -> None:
        number = self._document.work.number
        if number is None:
            return
        lesson = self._lesson.spliced(number, number + 1)
        if lesson.pages:
            self._document.edit_lesson(lesson, min(number, len(lesson.pages) - 1))
        else:
            self._document.edit_lesson(Lesson(), None)

    def _put(self, page: Page, lesson: Lesson) -> None:
        """Put this in place of the page on show."""
        number = self._document.work.number
        if number is not None:
            self._document.edit_lesson(lesson.with_page(number, with_question_hidden(page)), number)
