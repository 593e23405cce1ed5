"""The lab that is open, with its history and its file."""

from dataclasses import dataclass, field
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from perceptron_core.data.dataset import Dataset
from perceptron_core.formats.tables.options import ReadOptions
from perceptron_core.runs.lab import Lab
from perceptron_core.settings.settings import Settings
from perceptron_core.storage.disk import FilePath, Stamp

from .history import Edit, Patch
from .sources import Opened, Source

_UNDO_STEPS = 500


@dataclass(eq=False)
class Work:
    """The user's own lab, or that of one page of a lesson."""

    stack: QUndoStack
    lab: Lab = field(default_factory=Lab)
    stored: Lab | None = None
    """The lab as it can be had again: as it was opened or last saved."""
    path: Path | None = None
    stamp: Stamp = None
    """Of the file at `path`, as it was last read or written here."""
    source: Source | None = None
    test_file: tuple[Path, ReadOptions] | None = None
    openings: int = 0

    @property
    def is_unsaved(self) -> bool:
        """Trying settings on an example is not work worth a prompt. Editing its points is."""
        lab, stored = self.lab, self.stored
        if not len(lab.data) or stored is None:
            return bool(len(lab.data))
        if self.path and (lab.settings, lab.test) != (stored.settings, stored.test):
            return True
        return not (lab.recipe and not self.path) and not lab.data.has_rows_of(stored.data)


class Document(QObject):
    changed = Signal()
    opened = Signal(object)
    """Another lab has taken this one's place. Carries its cursor, or None."""
    saved = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.history = QUndoGroup(self)
        self.work = self.own = self._new_work()
        self.pages: dict[str, Work] = {}
        """The lessons' pages that have been shown, each with its edits and its history."""
        self._own_cursor = 0
        self._draft: Lab | None = None
        self.history.setActiveStack(self.own.stack)

    def _new_work(self) -> Work:
        work = Work(QUndoStack(self, undoLimit=_UNDO_STEPS))
        self.history.addStack(work.stack)
        return work

    @property
    def works(self) -> list[Work]:
        return [self.own, *self.pages.values()]

    def files_in_use(self) -> list[FilePath]:
        """Those that an export must not replace."""
        origins: list[FilePath | bytes | None] = []
        for work in self.works:
            origins += [
                work.lab.rule.path if work.lab.rule else None,
                work.path,
                work.test_file[0] if work.test_file else None,
            ]
            origins += [work.source.origin, work.source.options.labels] if work.source else []
        return [origin for origin in origins if origin and not isinstance(origin, bytes)]

    @property
    def lab(self) -> Lab:
        return self._draft or self.work.lab

    @property
    def is_lent(self) -> bool:
        return self.work is not self.own

    @property
    def has_draft(self) -> bool:
        return self._draft is not None

    def edit(self, text: str, lab: Lab) -> None:
        old, self.work.lab, self._draft = self.work.lab, lab, None
        if lab != old:
            self.work.stack.push(Edit(text, old, lab, self._apply))
        self.changed.emit()

    def edit_points(self, text: str, data: Dataset) -> None:
        self.edit(text, self.lab.with_data(data))

    def edit_settings(self, text: str, settings: Settings) -> None:
        self.edit(text, self.lab.with_settings(settings))

    def draft(self, data: Dataset) -> None:
        """Show an edit that is still under way. The whole gesture is one step of undo."""
        self._draft = self.lab.with_data(data)
        self.changed.emit()

    def keep_draft(self, text: str) -> None:
        if self._draft:
            self.edit(text, self._draft)

    def open(self, opened: Opened, can_be_had_again: bool = True) -> None:
        self._fill(self.own, opened, can_be_had_again)
        self._switch_to(self.own, opened.cursor)

    def lend(self, page: str, opened: Opened, cursor: int) -> None:
        """Show a lesson's lab. The user's own waits, with its history and its cursor."""
        if not self.is_lent:
            self._own_cursor = cursor
        if page not in self.pages:
            self.pages[page] = self._new_work()
            self._fill(self.pages[page], opened, can_be_had_again=True)
        self._switch_to(self.pages[page], opened.cursor)

    def take_back(self) -> None:
        if self.is_lent:
            self._switch_to(self.own, self._own_cursor)

    def mark_saved(self, work: Work, lab: Lab, path: Path) -> None:
        work.stored, work.path = lab, path
        self.saved.emit()

    def _fill(self, work: Work, opened: Opened, can_be_had_again: bool) -> None:
        work.stack.clear()
        work.test_file, work.openings = opened.test_file, work.openings + 1
        work.lab, work.path, work.source = opened.lab, opened.path, opened.source
        work.stored, work.stamp = opened.lab if can_be_had_again else None, opened.stamp

    def _switch_to(self, work: Work, cursor: int | None) -> None:
        self.work, self._draft = work, None
        self.history.setActiveStack(work.stack)
        self.opened.emit(cursor)
        self.changed.emit()

    def _apply(self, patch: Patch) -> None:
        self.work.lab, self._draft = patch.applied_to(self.work.lab), None
        self.changed.emit()
