"""The work that is open. Every change to it goes through here, and can be undone."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoGroup, QUndoStack

from perceptron_core.base.disk import FilePath
from perceptron_core.base.errors import InputError
from perceptron_core.data.dataset import Dataset
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import Lesson, Moment, Revision

from .history import Edit, Patch
from .sources import Opened
from .work import Origin, Work

_UNDO_STEPS = 500


class Document(QObject):
    changed = Signal()
    opened = Signal(object)
    """Another lab has taken this one's place. This carries the moment to show."""
    unsaved_changed = Signal()
    """What is unsaved has changed, although the lab has not."""
    settings_reset = Signal(object, object)
    """This carries the settings before and after an edit that was not about them."""

    def __init__(self, parent: QObject, on_show: Callable[[], Moment]) -> None:
        super().__init__(parent)
        self.history = QUndoGroup(self)
        self._on_show = on_show
        self.own = Work(self._new_stack())
        self.work = self.own
        self.lent: dict[str, Work] = {}
        """These are our lessons that have been shown, each with its edits and its history."""
        self._draft: Lab | None = None
        self._is_presenting = False
        self._experiments: dict[int, Lab] = {}
        """In a presentation, the edits of each page go here, and not into the lesson."""
        self._experiments_stack = self._new_stack()
        self.history.setActiveStack(self.own.stack)

    def _new_stack(self) -> QUndoStack:
        stack = QUndoStack(self, undoLimit=_UNDO_STEPS)
        self.history.addStack(stack)
        return stack

    @property
    def works(self) -> list[Work]:
        return [self.own, *self.lent.values()]

    def files_in_use(self) -> list[FilePath]:
        """Return the files that an export must not replace."""
        return [path for work in self.works for path in work.files]

    @property
    def lab(self) -> Lab:
        return self._draft or self._settled_lab

    @property
    def _settled_lab(self) -> Lab:
        return self.experiment or self.work.lab

    @property
    def is_lent(self) -> bool:
        return self.work is not self.own

    @property
    def has_steps_to_undo(self) -> bool:
        return any(work.stack.count() for work in self.works)

    @property
    def has_draft(self) -> bool:
        return self._draft is not None

    def desk_of(self, work: Work) -> Moment:
        """Return its desk, with the cursor and the view as they are now if it is on show."""
        is_on_show = work is self.work and not work.page
        return replace(self._on_show(), lab=work.desk.lab) if is_on_show else work.desk

    # Edits.

    def edit(self, lab: Lab, tells_of_resets: bool = False) -> None:
        old = self._settled_lab
        self._put_lab(lab)
        if lab != old:
            apply = partial(self._apply, self.work.number)
            self._push(partial(apply, Patch(old, lab)), partial(apply, Patch(lab, old)))
        self.changed.emit()
        if tells_of_resets and lab.settings != old.settings:
            self.settings_reset.emit(old.settings, lab.settings)

    def edit_points(self, data: Dataset) -> None:
        self.edit(self.lab.with_data(data), tells_of_resets=True)

    def edit_settings(self, settings: Settings) -> None:
        try:
            lab = self.lab.with_settings(settings)
        except InputError:  # no problem can be found for the new seed, so the points stay
            lab = replace(self.lab, settings=settings, recipe=None)
        self.edit(lab)

    def edit_lesson(self, lesson: Lesson, number: int | None) -> None:
        """`number` is the page to show then."""
        work = self.work
        forward = partial(self._put_lesson, lesson, number)
        work.stack.push(Edit(forward, partial(self._put_lesson, work.lesson, work.number)))
        forward()

    def note_page(self, moment: Moment) -> None:
        """The page on show keeps its step, views and pin. As on the desk, Undo passes them by."""
        work = self.work
        if work.page and not self._is_presenting and not moment.is_same_as(work.page.current):
            work.put_page(work.page.changed_to(moment))
            self.unsaved_changed.emit()

    def draft(self, lab: Lab) -> None:
        """Show an edit that is still under way. The whole gesture is one step of undo."""
        self._draft = lab
        self.changed.emit()

    def keep_draft(self) -> None:
        if self._draft:
            self.edit(self._draft, tells_of_resets=self._draft.data is not self._settled_lab.data)

    def revise(self, revise: Revision, pinned_too: bool = False) -> None:
        """Change every lab that is open. It is no step of undo, and leaves nothing unsaved."""
        shown = self.lab
        for work in self.works:
            work.revise(revise, pinned_too)
        self._experiments = {number: revise(lab) for number, lab in self._experiments.items()}
        self._draft = self._draft and revise(self._draft)
        if self.lab is not shown:
            self.changed.emit()

    def note_pinned(self, lab: Lab | None) -> None:
        """A pinned run may come to hold the only copy of its points."""
        is_unsaved = lab and not self.work.can_have_again(lab)
        self.work.unsaved_pin = lab if is_unsaved else None
        self.unsaved_changed.emit()

    def _push(self, forward: Callable[[], None], back: Callable[[], None]) -> None:
        self._stack.push(Edit(forward, back))

    def _put_lab(self, lab: Lab) -> None:
        self._draft = None
        if self._experimenting_on is None:
            self.work.lab = lab
        elif lab.is_same_as(self.work.lab):
            self._experiments.pop(self._experimenting_on, None)
        else:
            self._experiments[self._experimenting_on] = lab

    def _apply(self, number: int | None, patch: Patch) -> None:
        if number != self.work.number:  # an undo out of sight would look like none
            self.turn_to(number)
        self._put_lab(patch.applied_to(self._settled_lab))
        self.changed.emit()

    def _put_lesson(self, lesson: Lesson, number: int | None) -> None:
        self._leave()
        self._forget_experiments(unless_in=lesson)
        is_desk_staying = number is None and not self.work.page
        self.work.lesson = lesson
        if is_desk_staying:
            self.changed.emit()
        else:
            self._show(self.work, number)

    # Presenting never edits the lesson.

    @property
    def _experimenting_on(self) -> int | None:
        return self.work.number if self._is_presenting else None

    @property
    def experiment(self) -> Lab | None:
        """This is what the presenter has made of the page on show."""
        number = self._experimenting_on
        return None if number is None else self._experiments.get(number)

    @property
    def _stack(self) -> QUndoStack:
        return self.work.stack if self._experimenting_on is None else self._experiments_stack

    def start_presenting(self) -> None:
        self.keep_draft()
        self._is_presenting = True
        if self.work.lesson.pages and not self.work.page:
            self.turn_to(0)
        self.history.setActiveStack(self._stack)

    def stop_presenting(self) -> dict[int, Lab]:
        """Show the page as it was before. Return the experiments, by their pages' numbers."""
        experiments = self._experiments
        self._forget_experiments()
        if self.work.page:
            self.turn_to(self.work.number)
        self._is_presenting = False
        self.history.setActiveStack(self._stack)
        return experiments

    def _forget_experiments(self, unless_in: Lesson | None = None) -> None:
        """Those on pages that keep their place and their lab in the given lesson can stay."""
        staying = unless_in.pages if unless_in else ()
        pages = self.work.lesson.pages
        self._experiments = {
            number: lab
            for number, lab in self._experiments.items()
            if number < len(staying) and staying[number] is pages[number]
        }
        self._experiments_stack.clear()

    # What is on show.

    def open(self, opened: Opened, can_be_had_again: bool = True) -> None:
        self.take_back()
        self._forget_experiments()
        self.own.fill(opened, can_be_had_again)
        self._show(self.own, 0 if opened.lesson.pages else None)

    @property
    def being_written(self) -> Work | None:
        """Other points would be for this lesson. One of ours counts once it has been rewritten."""
        work = self.work
        if work.is_rewritten and work.lesson.pages:
            return work
        return self.own if self.own.lesson.pages else None

    def bring(self, work: Work, opened: Opened) -> None:
        """Put other points on its desk. The pages stay, so Undo goes back to what was on show."""
        if work is not self.work:
            self.take_back()

        def put(desk: Moment, origin: Origin, number: int | None) -> None:
            work.desk = desk
            work.origin = origin
            self._show(work, number)

        forward = partial(put, Moment(opened.lab), Origin.of(opened), None)
        work.stack.push(Edit(forward, partial(put, self.desk_of(work), work.origin, work.number)))
        forward()

    def lend(self, name: str, read: Callable[[], Opened]) -> None:
        """Show one of our lessons. The user's own work waits."""
        self._leave()
        work = self.lent.get(name)
        if not (work and (work.lesson.pages or work.desk.lab is not work.stored)):
            work = Work(self._new_stack())
            work.fill(read(), can_be_had_again=True)
            self.lent[name] = work
        self._show(work, 0 if work.lesson.pages else None)

    def take_over(self, other: "Document", read: Callable[[str], Opened]) -> None:
        """Go on with another window's work. `read` gives one of our lessons in today's language."""
        other.keep_draft()
        other._leave()
        self.own = replace(other.own, stack=self._new_stack())
        on_show = self.own
        for name, work in other.lent.items():
            moved = work if work.is_rewritten else work.in_the_words_of(read(name).lesson)
            self.lent[name] = replace(moved, stack=self._new_stack())
            if work is other.work:
                on_show = self.lent[name]
        self._show(on_show, on_show.number)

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
        work.stored = lab
        work.stored_lesson = lesson
        work.path = path
        work.stored_labs = held
        if work.unsaved_pin and work.can_have_again(work.unsaved_pin):
            work.unsaved_pin = None
        self.unsaved_changed.emit()

    def _leave(self) -> None:
        self.work.desk = self.desk_of(self.work)

    def _show(self, work: Work, number: int | None) -> None:
        if work is not self.work:
            self._forget_experiments()
        self.work = work
        work.number = number
        self._draft = None
        self.history.setActiveStack(self._stack)
        self.opened.emit(work.moment.with_lab(self.lab))
        self.changed.emit()
