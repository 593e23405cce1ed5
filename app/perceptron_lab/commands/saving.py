"""Saving labs, and the questions that keep work from being lost."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from perceptron_core.base.disk import Stamp, is_same_file, real_path, stamp_of
from perceptron_core.base.job import Job
from perceptron_core.base.language import OF_A_LESSON, _, pgettext
from perceptron_core.base.phrases import joined, listing
from perceptron_core.files.lab_file import SUFFIX, write_lab
from perceptron_core.teaching.lesson import labs_in

from ..dialogs.basic import ask_about_changed_file, ask_about_unsaved, ask_to_save
from ..state.privacy import Contents, without_unseen_points
from ..state.runner import Channel
from ..state.session import Session
from ..state.work import Work

_RECENT = 8
_PATIENCE = 0.15
Then = Callable[[], None] | None


class Scope(Enum):
    """Which points from the user's files go into a lab."""

    ON_SHOW = auto()
    WITH_PIN = auto()
    ALL = auto()


def recent_files() -> list[str]:
    return [str(path) for path in QSettings().value("recent", [], list)]  # type: ignore[attr-defined]


def remember(path: Path) -> None:
    latest = str(real_path(path))
    QSettings().setValue("recent", list(dict.fromkeys([latest, *recent_files()]))[:_RECENT])


class Saving(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window = window
        self._session = session
        self._document = session.document

    def when_safe(self, then: Callable[[], None], keeps_pin: bool = False) -> None:
        """Go on at once if the user's own lab is saved, and otherwise once they have said so."""
        own = self._document.own
        scope = Scope.ON_SHOW
        if own.has_unsaved_edits:
            question = (
                _("Save your lesson first?") if own.lesson.pages else _("Save your points first?")
            )
        elif own.has_loose_pin and not keeps_pin:
            scope = Scope.WITH_PIN
            question = _(
                "The pinned run has the only copy of its points. Save it first? "
                "Whoever gets the lab can then read them."
            )
        else:
            then()
            return
        self._document.take_back()  # show what the question is about
        ask_about_unsaved(self._window, question, partial(self.save, then, own, scope), then)

    def when_all_is_safe(self, then: Callable[[], None]) -> None:
        """Our lessons keep what was changed in them only for as long as the window is open."""

        def ask_about_pages() -> None:
            unsaved = {name: work for name, work in self._document.lent.items() if work.is_unsaved}
            if not unsaved:
                then()
                return
            name, work = unsaved.popitem()
            question = _("Save what you changed in “{name}”?").format(
                name=pgettext(OF_A_LESSON, name)
            )
            if unsaved:
                warning = _("Discard also drops your changes to {count} more.")
                question = joined(question, warning.format(count=len(unsaved)))
            save = partial(self.save, ask_about_pages, work)
            ask_about_unsaved(self._window, question, save, then)

        self.when_safe(ask_about_pages)

    def save(
        self, then: Then = None, work: Work | None = None, scope: Scope = Scope.ON_SHOW
    ) -> None:
        work = work or self._document.work
        if work.path:
            self._write(work, work.path, then, scope)
        else:
            self.save_as(then, work, scope)

    def save_as(
        self, then: Then = None, work: Work | None = None, scope: Scope = Scope.ON_SHOW
    ) -> None:
        work = work or self._document.work

        title = re.sub(r"\W+", " ", work.lesson.title).strip()
        name = work.path.stem if work.path else title or "lab"
        ask_to_save(
            self._window,
            _("Save the lab"),
            name,
            SUFFIX,
            lambda path: self._write(work, path, then, scope),
        )

    def _write(
        self, work: Work, path: Path, then: Then, scope: Scope, accepted: Stamp = None
    ) -> None:
        """`accepted` is a version of the file that the user has agreed to replace."""
        desk = self._document.desk_of(work)
        lesson = work.lesson
        opening = work.openings
        contents = Contents(desk, lesson)
        if scope is not Scope.ALL:
            contents = without_unseen_points(work, desk, with_pin=scope is Scope.WITH_PIN)
        held = labs_in(contents.desk, contents.lesson)
        is_own_file = bool(work.path and is_same_file(path, work.path))

        def write(job: Job) -> Stamp:
            """Returns what stands in the way. Saves run in turn, so the last one has finished."""
            if is_own_file and (found := stamp_of(path)) not in (None, work.stamp, accepted):
                return found
            write_lab(contents.desk, path, contents.lesson, job)
            if work.openings == opening:
                work.stamp = stamp_of(path)
            return None

        def save_whole() -> None:
            if work.openings == opening:
                self._write(work, path, then, Scope.ALL)

        def done(obstacle: Stamp) -> None:
            if obstacle:
                overwrite = partial(self._write, work, path, then, scope, obstacle)
                save_as = partial(self.save_as, then, work, scope)
                ask_about_changed_file(self._window, path.name, overwrite, save_as)
                return
            remember(path)
            if work.openings == opening:  # or else the file belongs to a lab that has been closed
                # Edits that were left out are still unsaved.
                is_kept = contents.desk.lab is desk.lab or work.can_have_again(desk.lab)
                stored = desk.lab if is_kept else contents.desk.lab
                self._document.mark_saved(work, stored, lesson, path, held)
            choices = {_("Save them too"): save_whole} if contents.withheld else {}
            report = _report(path, contents)
            if then and contents.withheld:
                report = joined(report, _("This lab stays open, so that you can decide."))
            self._session.offered.emit(report, choices)
            if then and not (work.is_unsaved or contents.withheld):
                then()

        self._session.runner.submit(
            Channel.SAVE, write, done, self._session.report, supersede=False, patience=_PATIENCE
        )


def _report(path: Path, contents: Contents) -> str:
    sentences = [_("Saved {name}.").format(name=path.name)]
    if contents.withheld:
        sentence = _(
            "Left out points that are not on show, from {sources}, with their run: "
            "whoever gets the lab could read them."
        )
        sentences.append(sentence.format(sources=listing(list(contents.withheld))))
    if any(lab.rule for lab in labs_in(contents.desk, contents.lesson)):
        sentences.append(_("A lab holds no code, so it has only the name of your rule."))
    return joined(*sentences)
