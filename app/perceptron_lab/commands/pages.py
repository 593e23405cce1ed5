"""Asks for the words of a lesson's pages."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_core.base.language import _
from perceptron_core.teaching.lesson import Page

from ..dialogs.basic import present
from ..dialogs.page import Chosen, PageDialog
from ..state.model import Model


class PageWriting(QObject):
    lesson_begun = Signal()

    def __init__(self, window: QWidget, model: Model) -> None:
        super().__init__(window)
        self._window = window
        self._session = model.session
        self._lessons = model.lessons

    def ask_new(self) -> None:
        self._session.playback.pause()
        frame = self._session.frame
        page = Page(self._session.moment(), question=frame.asks, plays=frame.shown.lines_to_come)
        self._ask(_("Add the page"), page, self._add)

    def ask_change(self) -> None:
        self._session.playback.pause()
        if page := self._session.document.work.page:
            self._ask(_("Change the page"), page, self._lessons.rewrite)

    def _ask(self, verb: str, page: Page, chosen: Chosen) -> None:
        title = self._session.document.work.lesson.title
        present(PageDialog(self._window, verb, title, page, self._session.frame, chosen))

    def _add(self, page: Page, title: str) -> None:
        is_first = not self._session.document.work.lesson.pages
        self._lessons.add(page, title)
        if is_first and not self._session.frame.is_presenting:
            self.lesson_begun.emit()
