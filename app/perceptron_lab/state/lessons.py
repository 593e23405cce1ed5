"""Turning and writing a lesson's pages. Our own lessons are lab files like anyone's."""

import json
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QObject

from perceptron_assets import FOLDER
from perceptron_core.base.errors import InputError
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.teaching.lesson import Lesson, Page
from perceptron_core.teaching.questions.table import QUESTIONS

from .quiz import Quiz
from .session import Session
from .sources import Opened, open_file


@cache
def our_lessons() -> dict[str, Path]:
    """By title, in order."""
    paths = sorted((FOLDER / "lessons").glob("*.plab"))
    return {json.loads(path.read_bytes())["lesson"]: path for path in paths}


def _read(title: str) -> Opened:
    """Without its path, so that saving asks for another."""
    return replace(open_file(our_lessons()[title], ReadOptions()), path=None)


def with_question_hidden(page: Page) -> Page:
    shown = page.moment.shown
    if not (shown and page.question in QUESTIONS):
        return page
    return replace(page, moment=replace(page.moment, shown=replace(shown, hides_future=True)))


class Lessons(QObject):
    def __init__(self, session: Session, quiz: Quiz) -> None:
        super().__init__(session)
        self._session, self._document, self._quiz = session, session.document, quiz

    # Reading.

    def start(self, title: str) -> None:
        self._document.lend(title, partial(_read, title))

    @property
    def following(self) -> str:
        """The title of our next lesson, if one of ours is on its last page."""
        work, titles = self._document.work, list(our_lessons())
        if work.number != len(work.lesson.pages) - 1:
            return ""
        pairs = pairwise(titles)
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
            self._session.noted.emit("That was the last page.")

    def onward(self) -> None:
        """A clicker's forward key: reveal the answer, play the page's steps, turn the page."""
        page, playback = self._document.work.page, self._session.playback
        if self._session.runner.is_busy("run"):  # nobody has seen the page yet
            return
        if self._quiz.is_waiting:
            self._quiz.reveal()
        elif (
            not page
            or playback.is_within_update
            or playback.cursor.place < min(playback.last, page.moment.cursor.place + page.plays)
        ):
            playback.forward()
        else:
            self.turn(1)

    def backward(self) -> None:
        """Its back key always turns a page. On the first, it begins that page again."""
        if (number := self._document.work.number) is None:
            self._session.playback.back()
        else:
            self._document.turn_to(max(0, number - 1))

    def end(self) -> None:
        document, work = self._document, self._document.work
        if not document.is_lent:
            document.turn_to(None)
            return
        document.take_back()
        if work.is_unsaved:
            self._session.noted.emit(
                "What you changed stays on its page of the lesson. Go back there to use or save it."
            )

    def reset_page(self) -> None:
        if page := self._document.work.page:
            self._document.edit("Reset the page", page.moment.lab)
            self._document.turn_to(self._document.work.number)

    # Writing.

    def add(self, page: Page, title: str) -> None:
        """After the page on show, whose edits move to the new one; or else at the end."""
        work, page = self._document.work, with_question_hidden(page)
        lesson, number = work.lesson, work.number
        try:
            if number is None:
                lesson = lesson.spliced(len(lesson.pages), len(lesson.pages), page)
            else:
                original, number = replace(lesson.pages[number], edited=None), number + 1
                lesson = lesson.spliced(number - 1, number, original, page)
        except InputError as error:
            self._session.report(error)
            return
        self._document.edit_lesson("Add a page", replace(lesson, title=title), number)
        place = len(lesson.pages) if number is None else number + 1
        self._session.noted.emit(f"Added page {place}.")

    def rewrite(self, page: Page, title: str) -> None:
        self._change("Edit the page", replace(self._lesson, title=title), page)

    def retake(self) -> None:
        """What is on show becomes the page."""
        if page := self._document.work.page:
            taken = replace(page, moment=self._session.moment(), edited=None)
            self._change("Retake the page", self._lesson, taken)

    def move(self, by: int) -> None:
        number, pages = self._document.work.number, list(self._lesson.pages)
        if number is not None and 0 <= number + by < len(pages):
            pages.insert(number + by, pages.pop(number))
            moved = replace(self._lesson, pages=tuple(pages))
            self._document.edit_lesson("Move the page", moved, number + by)

    def delete(self) -> None:
        if (number := self._document.work.number) is not None:
            lesson = self._lesson.spliced(number, number + 1)
            then = min(number, len(lesson.pages) - 1) if lesson.pages else None
            self._document.edit_lesson(
                "Delete the page", lesson if lesson.pages else Lesson(), then
            )

    @property
    def _lesson(self) -> Lesson:
        return self._document.work.lesson

    def _change(self, text: str, lesson: Lesson, page: Page) -> None:
        if (number := self._document.work.number) is not None:
            changed = lesson.spliced(number, number + 1, with_question_hidden(page))
            self._document.edit_lesson(text, changed, number)
