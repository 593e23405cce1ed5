"""Saving labs, and the questions that keep work from being lost."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings
from PySide6.QtWidgets import QWidget

from perceptron_core.base.job import Job
from perceptron_core.formats.lab_file import SUFFIX, is_lab_file, write_lab
from perceptron_core.storage.disk import Stamp, is_same_file, real_path, stamp_of

from ..dialogs.basic import ask_about_changed_file, ask_about_unsaved, ask_to_save
from ..state.session import Session
from ..state.work import Work

_RECENT = 8
_PATIENCE = 0.15
Then = Callable[[], None]


def recent_files() -> list[str]:
    return [str(path) for path in QSettings().value("recent", [], list)]  # type: ignore[attr-defined]


def remember(path: Path) -> None:
    latest = str(real_path(path))
    QSettings().setValue("recent", list(dict.fromkeys([latest, *recent_files()]))[:_RECENT])


class Saving(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session, self._document = window, session, session.document

    def when_safe(self, then: Then) -> None:
        """Go on at once if the user's own lab is saved, and otherwise once they have said so."""
        own = self._document.own
        if own.is_unsaved:
            self._document.take_back()  # show what the question is about
            save = partial(self.save, then, own)
            what = "lesson" if own.lesson.pages else "points"
            ask_about_unsaved(self._window, f"Save your {what} first?", save, then)
        else:
            then()

    def when_all_is_safe(self, then: Then) -> None:
        """Our lessons keep what was changed in them only for as long as the window is open."""

        def ask_about_pages() -> None:
            unsaved = {name: work for name, work in self._document.lent.items() if work.is_unsaved}
            if not unsaved:
                then()
                return
            name, work = unsaved.popitem()
            others = f" Discard also drops your changes to {len(unsaved)} more." if unsaved else ""
            question = f"Save what you changed in “{name}”?{others}"
            save = partial(self.save, ask_about_pages, work)
            ask_about_unsaved(self._window, question, save, then)

        self.when_safe(ask_about_pages)

    def save(self, then: Then = lambda: None, work: Work | None = None) -> None:
        work = work or self._document.work
        if work.path:
            self._write(work, work.path, then)
        else:
            self.save_as(then, work)

    def save_as(self, then: Then = lambda: None, work: Work | None = None) -> None:
        work = work or self._document.work

        def write(path: Path) -> None:
            if is_lab_file(path):
                self._write(work, path, then)
            elif (named := path.with_name(path.name + SUFFIX)).exists():
                self._session.failed.emit(
                    f"Not saved: {named.name} exists. Choose it to replace it."
                )
            else:
                self._write(work, named, then)

        title = re.sub(r"\W+", " ", work.lesson.title).strip()
        name = work.path.stem if work.path else title or "lab"
        ask_to_save(self._window, "Save the lab", name, [SUFFIX], write)

    def _write(self, work: Work, path: Path, then: Then, accepted: Stamp = None) -> None:
        """`accepted` is a version of the file that the user has agreed to replace."""
        desk, lesson, opening = self._document.desk_of(work), work.lesson, work.openings
        lab = desk.lab
        is_own_file = bool(work.path and is_same_file(path, work.path))

        def write(job: Job) -> Stamp:
            """Returns what stands in the way. Saves run in turn, so the last one has finished."""
            if is_own_file and (found := stamp_of(path)) not in (None, work.stamp, accepted):
                return found
            write_lab(desk, path, lesson, job)
            if work.openings == opening:
                work.stamp = stamp_of(path)
            return None

        def done(obstacle: Stamp) -> None:
            if obstacle:
                overwrite = partial(self._write, work, path, then, obstacle)
                ask_about_changed_file(
                    self._window, path.name, overwrite, partial(self.save_as, then, work)
                )
                return
            remember(path)
            if work.openings == opening:  # or else the file belongs to a lab that has been closed
                self._document.mark_saved(work, lab, lesson, path)
            self._session.noted.emit(
                f"Saved {path.name}."
                + " A lab holds no code, so your rule is not in it."
                * any(each.rule for each in (lab, desk.pinned or lab, *lesson.labs))
            )
            if not work.is_unsaved:
                then()

        self._session.runner.submit(
            "save", write, done, self._session.report, supersede=False, patience=_PATIENCE
        )
