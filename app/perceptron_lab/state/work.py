"""One file's worth of work: a lab on the desk, perhaps some pages, and their history."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from PySide6.QtGui import QUndoStack

from perceptron_core.base.disk import FilePath, Stamp
from perceptron_core.data.dataset import Dataset
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import NO_LESSON, Lesson, Moment, Page, Revision, labs_in

from .sources import Opened, Source


@dataclass(frozen=True)
class Origin:
    """This says where the desk's points came from."""

    source: Source | None = None
    test_file: tuple[Path, ReadOptions] | None = None
    fetched: Dataset | None = None
    """These points are in an example or a data file, and so can be had again."""

    @classmethod
    def of(cls, opened: Opened) -> "Origin":
        return cls(opened.source, opened.test_file, opened.fetched)


@dataclass(eq=False)
class Work:
    stack: QUndoStack
    desk: Moment = field(default_factory=Moment)
    """This is the lab that is on no page, as it was last shown."""
    lesson: Lesson = NO_LESSON
    number: int | None = None
    """This is the number of the page on show, from 0."""
    stored: Lab | None = None
    """The desk's lab as it can be had again: as it was opened or last saved."""
    stored_lesson: Lesson = NO_LESSON
    stored_labs: list[Lab] = field(default_factory=list)
    """Every lab in the file, pinned ones included."""
    unsaved_pin: Lab | None = None
    """The pinned run, if its points were in no file when it was pinned."""
    path: Path | None = None
    stamp: Stamp = None
    """The file at `path` had this stamp when it was last read or written here."""
    origin: Origin = field(default_factory=Origin)
    openings: int = 0

    def fill(self, opened: Opened, can_be_had_again: bool) -> None:
        """Start afresh, with what has been opened."""
        self.stack.clear()
        self.openings += 1
        self.desk = replace(opened.moment or Moment(), lab=opened.lab)
        self.lesson = opened.lesson
        self.path = opened.path
        self.stamp = opened.stamp
        self.origin = Origin.of(opened)
        if opened.moment and opened.moment.shown:  # which has a pin of its own, or none
            self.unsaved_pin = None if can_be_had_again else opened.moment.pinned
        self.stored_labs = labs_in(self.desk, opened.lesson) if can_be_had_again else []
        self.stored = opened.lab if can_be_had_again else None
        self.stored_lesson = opened.lesson if can_be_had_again else NO_LESSON

    @property
    def files(self) -> list[FilePath]:
        """These are the files that it was made from."""
        source = self.origin.source
        test_file = self.origin.test_file
        every = [
            self.path,
            self.lab.rule.path if self.lab.rule else None,
            test_file[0] if test_file else None,
            source.origin if source else None,
            source.options.labels if source else None,
        ]
        return [each for each in every if each and not isinstance(each, bytes)]

    @property
    def is_rewritten(self) -> bool:
        """One of our lessons becomes the user's own once its pages are rewritten or saved."""
        return bool(self.path) or self.lesson.as_written != self.stored_lesson.as_written

    def in_the_words_of(self, lesson: Lesson) -> "Work":
        """Return it with the same lesson in other words. What was changed on a page stays."""
        pairs = zip(lesson.pages, self.lesson.pages, strict=True)
        pages = tuple(replace(new, edited=old.edited) for new, old in pairs)
        return replace(self, lesson=replace(lesson, pages=pages), stored_lesson=lesson)

    @property
    def page(self) -> Page | None:
        return None if self.number is None else self.lesson.pages[self.number]

    @property
    def moment(self) -> Moment:
        return self.page.current if self.page else self.desk

    @property
    def lab(self) -> Lab:
        return self.moment.lab

    @lab.setter
    def lab(self, lab: Lab) -> None:
        if self.page:
            self.put_page(self.page.with_lab(lab))
        else:
            self.desk = Moment(lab)

    def put_page(self, page: Page) -> None:
        """Put this in place of the page on show."""
        assert self.number is not None
        self.lesson = self.lesson.with_page(self.number, page)

    def revise(self, revise: Revision, pinned_too: bool) -> None:
        labs = labs_in(self.desk, self.lesson)
        if all(revise(lab) is lab for lab in labs):
            return
        self.desk = self.desk.revised(revise, pinned_too)
        self.lesson = self.lesson.revised(revise, pinned_too)
        self.stored = self.stored and revise(self.stored)
        self.stored_lesson = self.stored_lesson.revised(revise, pinned_too)

    def can_have_again(self, lab: Lab) -> bool:
        """Whether its points are in a file, or come from a generator."""
        in_files = filter(None, [self.origin.fetched, *(each.data for each in self.stored_labs)])
        return bool(lab.recipe) or any(map(lab.data.has_rows_of, in_files))

    @property
    def has_loose_pin(self) -> bool:
        """Whether the pinned run has the only copy of its points."""
        others = (lab.data for lab in (self.desk.lab, *self.lesson.labs))
        return bool(self.unsaved_pin and not any(map(self.unsaved_pin.data.has_rows_of, others)))

    @property
    def has_loose_points(self) -> bool:
        """Whether the desk's points are nowhere else: on no page, and not as they were fetched."""
        lab = self.desk.lab
        elsewhere = [self.origin.fetched, *(each.data for each in self.lesson.labs)]
        is_kept = any(data and lab.data.has_rows_of(data) for data in elsewhere)
        return bool(len(lab.data)) and not (is_kept or lab.recipe)

    @property
    def is_unsaved(self) -> bool:
        return self.has_unsaved_edits or self.has_loose_pin

    @property
    def has_unsaved_edits(self) -> bool:
        """Trying settings on an example is not work worth a prompt. Editing its points is."""
        return self._has_unsaved_pages or self._has_unsaved_desk

    @property
    def _has_unsaved_pages(self) -> bool:
        lesson, stored = self.lesson, self.stored_lesson
        if lesson is stored or self.path:
            return lesson != stored
        is_edited = (not page.lab.data.has_rows_of(page.moment.lab.data) for page in lesson.pages)
        return lesson.as_written != stored.as_written or any(is_edited)

    @property
    def _has_unsaved_desk(self) -> bool:
        lab, stored = self.desk.lab, self.stored
        if not len(lab.data) or stored is None:
            return bool(len(lab.data))
        if self.path and not replace(lab, data=stored.data).is_same_as(stored):
            return True
        return not (lab.recipe and not self.path) and not lab.data.has_rows_of(stored.data)
