"""Keeps a copy of unsaved points on disk, for the next start after a crash."""

import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import UNWATCHED, Job
from perceptron_core.base.language import _
from perceptron_core.files.lab_file import SUFFIX, write_lab
from perceptron_core.teaching.lesson import Lesson, Moment, Shown

from .runner import Channel
from .session import Session
from .work import Work

_DELAY_MS = 700
Contents = tuple[Moment, Lesson]


def recovery_folder() -> Path:
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(QStandardPaths.writableLocation(place)) / "recovery"


def _lock_for(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # a lock is stale when its process has gone, not when it is old
    return lock


class _Copy:
    def __init__(self, folder: Path) -> None:
        self.path = folder / f"{uuid.uuid4().hex}{SUFFIX}"
        self.lock = _lock_for(self.path)
        self._written: Contents | None = None

    def keep(self, contents: Contents | None, job: Job) -> None:
        """None removes the copy."""
        with suppress(OSError):  # if the folder cannot be made, writing says why
            if contents is None:
                self.path.unlink()
            else:
                self.path.parent.mkdir(parents=True, exist_ok=True)
        if contents and contents != self._written:
            if self.path.parent.is_dir():
                self.lock.tryLock(0)
            write_lab(contents[0], self.path, contents[1], job)
        self._written = contents


def _contents(work: Work) -> Contents:
    pinned = work.unsaved_pin
    return Moment(work.desk.lab, shown=Shown() if pinned else None, pinned=pinned), work.lesson


class Recovery(QObject):
    trouble_changed = Signal(str)
    """Why no copy is being kept; empty once one is again."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._folder = recovery_folder()
        self._copies: dict[Work, _Copy] = {}
        self._claims: dict[Path, QLockFile] = {}
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._store)
        session.document.changed.connect(self._schedule)
        session.document.unsaved_changed.connect(self._schedule)

    def claim_orphan(self) -> Path | None:
        """The latest copy that a dead window left behind. Other windows will not offer it too."""
        with suppress(OSError):
            for copy in sorted(self._folder.glob(f"*{SUFFIX}"), key=lambda p: -p.stat().st_mtime):
                if (lock := _lock_for(copy)).tryLock(0):
                    self._claims[copy] = lock
                    return copy
        return None

    def adopt(self, orphan: Path) -> None:
        """Its points are open again, and its copy is now this window's."""
        copy = self._copy_of(self._session.document.own)
        with suppress(OSError):
            copy.lock.tryLock(0)
            orphan.replace(copy.path)
        self._claims.pop(orphan, None)

    def discard(self, orphan: Path) -> None:
        with suppress(OSError):
            orphan.unlink()
        self._claims.pop(orphan, None)

    def close(self, keep_copy: bool) -> None:
        """Call this once the runner has stopped, so that no copy is still being written."""
        self._timer.stop()
        for copy, contents in self._wanted():
            with suppress(InputError):
                copy.keep(contents if keep_copy else None, UNWATCHED)
            copy.lock.unlock()
        self._claims.clear()

    def _copy_of(self, work: Work) -> _Copy:
        if work not in self._copies:
            self._copies[work] = _Copy(self._folder)
        return self._copies[work]

    def _wanted(self) -> list[tuple[_Copy, Contents | None]]:
        """The user's own lab comes last, so that its copy is the first to be offered."""
        works = reversed(self._session.document.works)
        return [
            (self._copy_of(work), _contents(work) if work.is_unsaved else None) for work in works
        ]

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _store(self) -> None:
        wanted = self._wanted()

        def keep_all(job: Job) -> None:
            for copy, contents in wanted:
                copy.keep(contents, job)

        runner = self._session.runner
        runner.drop(Channel.RECOVERY)  # in one queue, so that the latest copy is the last
        runner.submit(
            Channel.RECOVERY, keep_all, self._reassure, self._warn, supersede=False, quiet=True
        )

    def _warn(self, error: InputError) -> None:
        if not self._has_warned:
            self._has_warned = True
            sentence = _("No copy of your unsaved points is being kept. {cause}")
            self.trouble_changed.emit(sentence.format(cause=error))

    def _reassure(self, result: None) -> None:
        if self._has_warned:
            self._has_warned = False
            self.trouble_changed.emit("")
