"""What is open in the window: the user's own file, and at most one scratch copy."""

from copy import copy
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from perceptron_core.base.disk import FilePath
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.moment import Moment, Revision

from ..state.history import Edit, new_history
from ..state.session import Session
from .privacy import unseen_points
from .scratch import Scratch
from .sources import Opened, built_in_lesson
from .workbook import Contents, Workbook


class Workspace(QObject):
    """The open workbooks, which determine the scene that the document edits.

    The workspace never prompts the user. `Saving` does that first.
    """

    changed = Signal()
    """Emitted when the contents have changed or have been saved."""

    def __init__(self, session: Session, own: Workbook) -> None:
        super().__init__(session)
        self._session = session
        self._document = session.document
        self.own = own
        self.scratch: Scratch | None = None
        self._is_presenting = False
        self._document.changed.connect(self.changed)
        self._document.pin_changed.connect(self.changed)
        self._document.view_edited.connect(self._on_view_edited)

    def _on_view_edited(self) -> None:
        if self.page:
            self.changed.emit()

    @property
    def current(self) -> Workbook:
        return self.scratch or self.own

    @property
    def workbooks(self) -> list[Workbook]:
        return [self.own, self.scratch] if self.scratch else [self.own]

    @property
    def lesson(self) -> Lesson:
        return self.current.lesson

    @property
    def page(self) -> Page | None:
        return self.current.page

    @property
    def number(self) -> int | None:
        return self.current.number

    @property
    def built_in(self) -> str:
        """The English title of the built-in lesson that is open, if any."""
        return self.scratch.built_in if self.scratch else ""

    @property
    def saved_file(self) -> Workbook:
        """The workbook that Save writes. A built-in lesson is saved as a file of its own."""
        return self.current if self.built_in else self.own

    @property
    def as_written(self) -> Lesson:
        """The open lesson, without the changes made in the scratch copy."""
        return self.scratch.original if self.scratch else self.own.lesson

    def files_in_use(self) -> list[FilePath]:
        """Return the files that an export must not replace."""
        return [path for workbook in self.workbooks for path in workbook.files]

    def contents_of(self, workbook: Workbook) -> Contents:
        """Return a workbook's contents. A plain lab on screen includes its step and views."""
        if workbook is self._document.store and not workbook.page:
            return self._session.moment().with_lab(workbook.scene.lab)
        return workbook.contents

    # Opening.

    def open(self, opened: Opened, can_be_had_again: bool = True) -> None:
        """Replace everything that is open. A pinned run stays, unless a saved lab has its own."""
        self.end_built_in()
        old = self.own
        contents = opened.contents
        if isinstance(contents, Moment) and not (contents.shown or contents.pinned):
            contents = replace(contents, pinned=None if old.page else old.scene.pinned)
        own = Workbook(new_history(self), contents)
        own.path = opened.path
        own.stamp = opened.stamp
        own.on_disk = old.on_disk_for_pin()
        own.note_source(opened)
        if opened.path:
            own.agreed = unseen_points(opened.contents)  # this file holds them already
            own.on_disk += [lab.data for lab in opened.contents.labs]
        if not can_be_had_again:
            own.stored = None
        self.own = own
        old.history.deleteLater()
        self._replace_scratch(None)

    def bring(self, opened: Opened, as_new_page: bool) -> None:
        """Put other points on the current page, or on a new page after it."""
        page, number = self.page, self.number
        assert page and number is not None
        shown = self._session.shown.for_other_points()
        scene = Moment(opened.lab, self._session.cursor.to(0), shown, page.moment.pinned)
        if as_new_page:
            self.edit(self.lesson.spliced(number + 1, number + 1, Page(scene)), number + 1)
        else:
            self.edit(self.lesson.with_page(number, page.with_moment(scene)), number)
        self.current.note_source(opened)
        self.changed.emit()

    def start_built_in(self, title: str) -> None:
        """Show a built-in lesson. The user's own file is kept, and is shown again afterwards."""
        self.own.contents = self.contents_of(self.own)
        self._replace_scratch(Scratch(new_history(self), built_in_lesson(title), title))

    def end_built_in(self) -> None:
        if self.built_in:
            self.discard_scratch()

    def take_over(self, other: "Workspace") -> None:
        """Take over the work of a window in another language. The undo history is not kept."""
        other._document.keep_draft()
        self.own = copy(other.own)
        self.own.contents = other.contents_of(other.own)
        self.own.history = new_history(self)
        scratch = copy(other.scratch)
        if scratch:
            scratch.history = new_history(self)
            if scratch.built_in and not scratch.is_rewritten:
                scratch.translate(built_in_lesson(scratch.built_in))
        self._replace_scratch(scratch)

    # Pages.

    def turn_to(self, number: int) -> None:
        self.current.number = number
        self._document.open(self.current)

    def edit(self, contents: Contents, number: int | None) -> None:
        """Replace the contents as one undoable edit, and show the page with this number."""
        self._edit(self.current, contents, number)
        self._replace_scratch(self.scratch)

    def _edit(self, workbook: Workbook, contents: Contents, number: int | None) -> None:
        redo = partial(self._restore, workbook, contents, number)
        undo = partial(self._restore, workbook, self.contents_of(workbook), workbook.number)
        workbook.history.push(Edit(redo, undo))
        workbook.contents = contents
        workbook.number = number

    def _restore(self, workbook: Workbook, contents: Contents, number: int | None) -> None:
        workbook.contents = contents
        workbook.number = number
        self._replace_scratch(self.scratch)

    def revise(self, revise: Revision, pinned_too: bool = False) -> None:
        """Apply a function to every open lab. This cannot be undone, and needs no saving."""
        before = self._document.scene
        for workbook in self.workbooks:
            workbook.revise(revise, pinned_too)
        if self._document.scene is not before:
            self._document.changed.emit()

    # The scratch copy.

    def start_presenting(self) -> None:
        self._document.keep_draft()
        self._is_presenting = True
        if self.own.page and not self.scratch:
            self._replace_scratch(None)

    def stop_presenting(self) -> None:
        is_ending = self.ends_with_the_presentation
        self._is_presenting = False
        if is_ending:
            self.discard_scratch()

    @property
    def ends_with_the_presentation(self) -> bool:
        """Whether the scratch copy exists only because the lesson is being presented."""
        return bool(self.scratch) and not (self.built_in or self.own.lesson.is_homework)

    def keep_scratch(self) -> None:
        """Put the changes that were made in the copy into the user's own lesson."""
        scratch = self.scratch
        assert scratch and not scratch.built_in
        lesson = scratch.to_keep()
        self._edit(self.own, lesson, _place_of(scratch.page, lesson))
        self._replace_scratch(None)

    def discard_scratch(self) -> None:
        if self.scratch and not self.built_in:
            self.own.number = _place_of(self.scratch.page, self.own.lesson)
        self._replace_scratch(None)

    def _replace_scratch(self, scratch: Scratch | None) -> None:
        """Set the scratch copy and show the current page.

        A lesson that must not change always gets a scratch copy.
        """
        own = self.own
        if not scratch and own.page and (self._is_presenting or own.lesson.is_homework):
            scratch = Scratch(new_history(self), own.lesson)
            scratch.number = own.number
        if self.scratch and self.scratch is not scratch:
            self.scratch.history.deleteLater()
        self.scratch = scratch
        self._document.open(self.current)


def _place_of(page: Page | None, lesson: Lesson) -> int:
    """Return the page's number in this lesson, or 0 if it is not there."""
    places = (number for number, each in enumerate(lesson.pages) if page and each.key is page.key)
    return next(places, 0)
