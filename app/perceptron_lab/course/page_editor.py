"""Lesson editing: adding, changing, moving and deleting pages."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.course.lesson import Lesson, Page

from ..dialogs.basic import present
from ..state.session import Session
from ..workspace.workspace import Workspace
from .page_dialog import Chosen, PageDialog


class PageEditor(QObject):
    """The commands that change a lesson's pages. Each can be undone."""

    lesson_begun = Signal()

    def __init__(self, window: QWidget, session: Session, workspace: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._workspace = workspace

    def ask_new(self) -> None:
        self._session.playback.pause()
        frame = self._session.frame
        page = Page(self._session.moment(), question=frame.asks, plays=frame.shown.lines_to_come)
        self._ask(_("Add the page"), page, self._add)

    def ask_change(self) -> None:
        self._session.playback.pause()
        if page := self._workspace.page:
            self._ask(_("Change the page"), page, self._rewrite)

    def _ask(self, verb: str, page: Page, chosen: Chosen) -> None:
        title = self._workspace.lesson.title
        present(PageDialog(self._window, verb, title, page, self._session.frame, chosen))

    def _add(self, page: Page, title: str) -> None:
        """Insert a page after the current one. A plain lab becomes the first page of a lesson."""
        workspace = self._workspace
        place = 0 if workspace.number is None else workspace.number + 1
        try:
            lesson = replace(workspace.lesson, title=title).spliced(place, place, page)
        except InputError as error:
            self._session.report(error)
            return
        workspace.edit(lesson, place)
        sentence = _("This is now page {number}. Changes to the points or views change this page.")
        self._session.noted.emit(sentence.format(number=place + 1))
        if not (place or self._session.frame.is_presenting):
            self.lesson_begun.emit()

    def _rewrite(self, page: Page, title: str) -> None:
        self._put(page, replace(self._workspace.lesson, title=title))

    def start_here(self) -> None:
        """Make the page open with the current step, derivation line and tool."""
        page = self._workspace.page
        if not (page and page.has_a_stage):
            return
        now = self._session.moment()
        on_screen = self._session.shown
        shown = page.moment.shown or on_screen
        shown = replace(shown, lines=on_screen.lines, steers=on_screen.steers)
        scene = replace(page.moment, cursor=now.cursor, shown=shown)
        self._put(page.with_moment(scene), self._workspace.lesson)
        self._session.noted.emit(_("The page now starts at this step."))

    def reset(self) -> None:
        """Restart the page. In the scratch copy, also revert the changes to it."""
        workspace = self._workspace
        page, scratch = workspace.page, workspace.scratch
        if page and scratch and not page.moment.is_same_as(scratch.original_of(page)):
            self._put(page.with_moment(scratch.original_of(page)), workspace.lesson)
        elif workspace.number is not None:
            workspace.turn_to(workspace.number)

    def move(self, number: int, to: int) -> None:
        lesson = self._workspace.lesson
        pages = list(lesson.pages)
        if number != to and 0 <= min(number, to) <= max(number, to) < len(pages):
            pages.insert(to, pages.pop(number))
            self._workspace.edit(replace(lesson, pages=tuple(pages)), to)

    @property
    def can_delete(self) -> bool:
        """Whether a page can be deleted. A scratch copy must keep at least one page."""
        return len(self._workspace.lesson.pages) > (1 if self._workspace.scratch else 0)

    def delete(self) -> None:
        """Delete the current page. If it is the only one, its scene stays open as a plain lab."""
        workspace = self._workspace
        number = workspace.number
        if number is None or not self.can_delete:
            return
        lesson = workspace.lesson.spliced(number, number + 1)
        if lesson.pages:
            workspace.edit(lesson, min(number, len(lesson.pages) - 1))
        else:
            workspace.edit(workspace.current.scene, None)

    def _put(self, page: Page, lesson: Lesson) -> None:
        """Replace the current page with `page`."""
        number = self._workspace.number
        if number is not None:
            self._workspace.edit(lesson.with_page(number, page), number)
