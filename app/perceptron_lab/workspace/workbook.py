"""One file's contents as they are being edited: a plain lab, or the pages of a lesson."""

from pathlib import Path

from PySide6.QtGui import QUndoStack

from perceptron_core.base.disk import FilePath, Stamp
from perceptron_core.base.job import Job
from perceptron_core.course.lesson import NO_LESSON, Lesson, Page
from perceptron_core.course.lesson_file import write_lab
from perceptron_core.data.dataset import Dataset
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Revision

from .sources import Opened, Source

Contents = Moment | Lesson
"""The contents of a file: the one scene of a plain lab, or a lesson with a scene on each page."""


class Workbook:
    """The contents of one file, with their undo history and the state of that file."""

    def __init__(self, history: QUndoStack, contents: Contents) -> None:
        self.history = history
        self.contents = contents
        self.number: int | None = 0 if isinstance(contents, Lesson) else None
        self.stored: Contents | None = contents
        """The contents as they were opened or last saved. None if they exist nowhere else."""
        self.path: Path | None = None
        self.stamp: Stamp = None
        """Identifies the version of the file at `path` that was last read or written here."""
        self.agreed: list[Dataset] = []
        """Points that are not shown, which the user has allowed into the file at `path`."""
        self.on_disk: list[Dataset] = []
        """Points that can be read again from a file, so that closing does not lose them."""
        self.source: Source | None = None
        self.test_file: tuple[Path, ReadOptions] | None = None
        self._data_files: list[FilePath] = []

    # The contents.

    @property
    def lesson(self) -> Lesson:
        return self.contents if isinstance(self.contents, Lesson) else NO_LESSON

    @property
    def page(self) -> Page | None:
        return None if self.number is None else self.lesson.pages[self.number]

    @property
    def scene(self) -> Moment:
        if isinstance(self.contents, Moment):
            return self.contents
        return self.contents.pages[self.number or 0].moment

    @scene.setter
    def scene(self, moment: Moment) -> None:
        if self.page and self.number is not None:
            self.contents = self.lesson.with_page(self.number, self.page.with_moment(moment))
        else:
            self.contents = moment

    @property
    def authored(self) -> Lab | None:
        return self.page.lab if self.page else None

    def revise(self, revise: Revision, pinned_too: bool) -> None:
        """Apply a function to every lab. This does not count as an unsaved change."""
        self.contents = self.contents.revised(revise, pinned_too)
        self.stored = self.stored and self.stored.revised(revise, pinned_too)

    # Where the points came from.

    def note_source(self, opened: Opened) -> None:
        self.source = opened.source
        self.test_file = opened.test_file
        if opened.fetched:
            self.on_disk = [*self.on_disk_for_pin(), opened.fetched]
        if opened.source:
            paths = (opened.source.origin, opened.source.options.labels)
            self._data_files += [path for path in paths if path and not isinstance(path, bytes)]

    def on_disk_for_pin(self) -> list[Dataset]:
        """Return the pinned run's points if they can be read again from a file."""
        pinned = self.scene.pinned
        return [data for data in self.on_disk if pinned and data.has_rows_of(pinned.data)][:1]

    @property
    def files(self) -> list[FilePath]:
        """The files that the workbook was made from, which an export must not overwrite."""
        rule = self.scene.lab.rule
        others = (
            self.path,
            rule.path if rule else None,
            self.test_file[0] if self.test_file else None,
        )
        return [*self._data_files, *filter(None, others)]

    # What is unsaved.

    def mark_saved(self, contents: Contents, path: Path, written: list[Lab]) -> None:
        self.stored = contents
        self.path = path
        self.on_disk = [*self.on_disk_for_pin(), *(lab.data for lab in written)]

    @property
    def is_unsaved(self) -> bool:
        return self.has_unsaved_edits or self.has_unsaved_pin

    @property
    def has_unsaved_pin(self) -> bool:
        """Whether a plain lab's pinned run has the only copy of its points."""
        pinned = self.scene.pinned
        if self.page or not pinned or pinned.recipe or self.on_disk_for_pin():
            return False
        return not pinned.data.has_rows_of(self.scene.lab.data)

    @property
    def has_unsaved_edits(self) -> bool:
        """Whether there are changes that the user should be asked to save.

        On an example, edited points count but changed settings do not.
        """
        contents, stored = self.contents, self.stored
        if isinstance(contents, Lesson):
            return not (isinstance(stored, Lesson) and contents.matches(stored, Page.is_same_as))
        lab = contents.lab
        if not (len(lab.data) and isinstance(stored, Moment)):
            return bool(len(lab.data))
        if self.path:
            return not lab.is_same_as(stored.lab)
        return not (lab.recipe or lab.data.has_rows_of(stored.lab.data))

    def to_recover(self) -> Contents:
        """Return the contents for a recovery copy.

        The views of a plain lab are omitted, because they would only cause more frequent writes.
        """
        if isinstance(self.contents, Lesson):
            return self.contents
        return Moment(self.scene.lab, pinned=self.scene.pinned if self.has_unsaved_pin else None)


def write_contents(contents: Contents, path: Path, job: Job) -> None:
    if isinstance(contents, Lesson):
        write_lab(contents.cover, path, contents, job)
    else:
        write_lab(contents, path, job=job)
