"""The work that is open. Every change to it goes through here, and can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from perceptron_core.base.disk import FilePath
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import NO_LESSON, Lesson, Moment, Revision, labs_in

from .history import Edit, Patch
from .sources import Opened
from .work import Work

_UNDO_STEPS = 500


class Document(QObject):
    changed = Signal()
    opened = Signal(object)
    """Another lab has taken this one's place. Carries the moment to show."""
    saved = Signal()
    """What is unsaved has changed, although the lab has not."""
    settings_reset = Signal(object, object)
    """The settings before and after an edit that was not about them."""

    def __init__(self, parent: QObject, on_show: Callable[[], Moment]) -> None:
        super().__init__(parent)
        self.history, self._on_show = QUndoGroup(self), on_show
        self.work = self.own = self._new_work()
        self.lent: dict[str, Work] = {}
        """Our lessons that have been shown, each with its edits and its history."""
        self._draft: Lab | None = None
        self.history.setActiveStack(self.own.stack)

    def _new_work(self) -> Work:
        work = Work(QUndoStack(self, undoLimit=_UNDO_STEPS))
        self.history.addStack(work.stack)
        return work

    @property
    def works(self) -> list[Work]:
        return [self.own, *self.lent.values()]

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

    def desk_of(self, work: Work) -> Moment:
        """With its cursor and view as they are now, if it is on show."""
        is_on_show = work is self.work and not work.page
        return replace(self._on_show(), lab=work.desk.lab) if is_on_show else work.desk

    # Edits.

    def edit(self, text: str, lab: Lab, tells_of_resets: bool = False) -> None:
        work = self.work
        old, work.lab, self._draft = work.lab, lab, None
        if lab != old:
            forward, back = (Patch(*labs) for labs in ((old, lab), (lab, old)))
            apply = partial(self._apply, work.number)
            work.stack.push(Edit(text, partial(apply, forward), partial(apply, back)))
        self.changed.emit()
        if tells_of_resets and lab.settings != old.settings:
            self.settings_reset.emit(old.settings, lab.settings)

    def edit_points(self, text: str, data: Dataset) -> None:
        self.edit(text, self.lab.with_data(data), tells_of_resets=True)

    def edit_settings(self, text: str, settings: Settings) -> None:
        self.edit(text, self.lab.with_settings(settings))

    def edit_lesson(self, text: str, lesson: Lesson, number: int | None) -> None:
        """`number` is the page to show then."""
        work, forward = self.work, partial(self._put_lesson, lesson, number)
        work.stack.push(Edit(text, forward, partial(self._put_lesson, work.lesson, work.number)))
        forward()

    def draft(self, lab: Lab) -> None:
        """Show an edit that is still under way. The whole gesture is one step of undo."""
        self._draft = lab
        self.changed.emit()

    def keep_draft(self, text: str) -> None:
        if self._draft:
            self.edit(text, self._draft, tells_of_resets=self._draft.data is not self.work.lab.data)

    def revise(self, revise: Revision, pinned_too: bool = False) -> None:
        """Change every lab that is open. It is no step of undo, and leaves nothing unsaved."""
        shown = self.lab
        for work in self.works:
            work.revise(revise, pinned_too)
        self._draft = self._draft and revise(self._draft)
        if self.lab is not shown:
            self.changed.emit()

    def note_pinned(self, lab: Lab | None) -> None:
        """A pinned run may come to hold the only copy of its points."""
        is_unsaved = lab and not self.work.can_have_again(lab)
        self.work.unsaved_pin = lab if is_unsaved else None
        self.saved.emit()

    def _apply(self, number: int | None, patch: Patch) -> None:
        if number != self.work.number:  # an undo out of sight would look like none
            self.turn_to(number)
        self.work.lab, self._draft = patch.applied_to(self.work.lab), None
        self.changed.emit()

    def _put_lesson(self, lesson: Lesson, number: int | None) -> None:
        if number is None and not self.work.page:
            self.work.lesson = lesson
            self.changed.emit()
        else:
            self._leave()
            self.work.lesson = lesson
            self._show(self.work, number)

    # What is on show.

    def open(self, opened: Opened, can_be_had_again: bool = True) -> None:
        self.take_back()
        self._fill(self.own, opened, can_be_had_again)
        self._show(self.own, 0 if opened.lesson.pages else None)

    @property
    def being_written(self) -> Work | None:
        """The lesson that other points would be for. One of ours, only once it has been changed."""
        work = self.work
        is_changed = work.path or work.lesson.as_written != work.stored_lesson.as_written
        if is_changed and work.lesson.pages:
            return work
        return self.own if self.own.lesson.pages else None

    def bring(self, work: Work, opened: Opened) -> None:
        """Other points for its desk. The pages stay, and so this is an edit."""
        if work is not self.work:
            self.take_back()
        if work.page:
            work.desk = Moment(work.desk.lab)  # so that the page's view stays
            self._show(work, None)
        work.source, work.test_file, work.fetched = opened.source, opened.test_file, opened.fetched
        self.edit(f"Open {opened.lab.title}", opened.lab)
        self._show(work, None)

    def lend(self, name: str, read: Callable[[], Opened]) -> None:
        """Show one of our lessons. The user's own work waits."""
        self._leave()
        known = self.lent.get(name)
        if not (known and (known.lesson.pages or known.desk.lab is not known.stored)):
            self.lent[name] = self._new_work()
            self._fill(self.lent[name], read(), can_be_had_again=True)
        self._show(self.lent[name], 0 if self.lent[name].lesson.pages else None)

    def take_back(self) -> None:
        if self.is_lent:
            self._leave()
            self._show(self.own, self.own.number)

    def turn_to(self, number: int | None) -> None:
        """None is the desk."""
        self._leave()
        self._show(self.work, number)

    def mark_saved(self, work: Work, lab: Lab, lesson: Lesson, path: Path, held: list[Lab]) -> None:
        """`held` are the labs that the file holds."""
        work.stored, work.stored_lesson, work.path, work.stored_labs = lab, lesson, path, held
        if work.unsaved_pin and work.can_have_again(work.unsaved_pin):
            work.unsaved_pin = None
        self.saved.emit()

    def _leave(self) -> None:
        self.work.desk = self.desk_of(self.work)

    def _fill(self, work: Work, opened: Opened, can_be_had_again: bool) -> None:
        work.stack.clear()
        work.test_file, work.openings = opened.test_file, work.openings + 1
        work.desk, work.lesson = replace(opened.moment or Moment(), lab=opened.lab), opened.lesson
        work.path, work.source, work.stamp = opened.path, opened.source, opened.stamp
        work.fetched = opened.fetched
        if opened.moment and opened.moment.shown:  # which has a pin of its own, or none
            work.unsaved_pin = None if can_be_had_again else opened.moment.pinned
        work.stored_labs = labs_in(work.desk, opened.lesson) if can_be_had_again else []
        work.stored = opened.lab if can_be_had_again else None
        work.stored_lesson = opened.lesson if can_be_had_again else NO_LESSON

    def _show(self, work: Work, number: int | None) -> None:
        self.work, work.number, self._draft = work, number, None
        self.history.setActiveStack(work.stack)
        self.opened.emit(work.moment)
        self.changed.emit()
