"""One file's worth of work: a lab on the desk, perhaps some pages, and their history."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtGui import QUndoStack

from perceptron_core.data.dataset import Dataset
from perceptron_core.formats.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_core.storage.disk import Stamp
from perceptron_core.teaching.lesson import NO_LESSON, Lesson, Moment, Page

from .sources import Source


@dataclass(eq=False)
class Work:
    stack: QUndoStack
    desk: Moment = field(default_factory=Moment)
    """The lab that is on no page, and how it was last shown."""
    lesson: Lesson = NO_LESSON
    number: int | None = None
    """Of the page on show, from 0."""
    stored: Lab | None = None
    """The desk's lab as it can be had again: as it was opened or last saved."""
    stored_lesson: Lesson = NO_LESSON
    path: Path | None = None
    stamp: Stamp = None
    """Of the file at `path`, as it was last read or written here."""
    source: Source | None = None
    test_file: tuple[Path, ReadOptions] | None = None
    openings: int = 0
    fetched: Dataset | None = None
    """Points from an example or a data file, which can be had again."""

    @property
    def page(self) -> Page | None:
        return None if self.number is None else self.lesson.pages[self.number]

    @property
    def moment(self) -> Moment:
        return page.as_edited(page.lab) if (page := self.page) else self.desk

    @property
    def lab(self) -> Lab:
        return page.lab if (page := self.page) else self.desk.lab

    @lab.setter
    def lab(self, lab: Lab) -> None:
        if self.number is None:
            self.desk = Moment(lab)
        else:
            page = self.lesson.pages[self.number].with_lab(lab)
            self.lesson = self.lesson.spliced(self.number, self.number + 1, page)

    @property
    def has_loose_points(self) -> bool:
        """Whether the desk's points are nowhere else: on no page, and not as they were fetched."""
        lab, elsewhere = self.desk.lab, [self.fetched, *(each.data for each in self.lesson.labs)]
        is_kept = any(data and lab.data.has_rows_of(data) for data in elsewhere)
        return bool(len(lab.data)) and not (is_kept or lab.recipe)

    @property
    def is_unsaved(self) -> bool:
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
        if self.path and (lab.settings, lab.test) != (stored.settings, stored.test):
            return True
        return not (lab.recipe and not self.path) and not lab.data.has_rows_of(stored.data)
