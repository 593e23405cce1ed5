"""Recovery copies of unsaved points, kept on disk for the next start after a crash."""

import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from perceptron_core.base.errors import InputError
from perceptron_core.base.job import UNWATCHED, Job
from perceptron_core.base.language import _
from perceptron_core.files.lab_file import SUFFIX

from ..state.runner import Channel
from ..state.session import Session
from .workbook import Contents, Workbook, write_contents
from .workspace import Workspace

_DELAY_MS = 700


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

    def take_over(self, orphan: Path) -> None:
        with suppress(OSError):
            self.lock.tryLock(0)
            orphan.replace(self.path)
        self._written = None

    def keep(self, contents: Contents | None, job: Job) -> None:
        """Write the contents to the copy, or remove the copy if `contents` is None."""
        with suppress(OSError):  # if the folder cannot be made, the write below reports why
            if contents is None:
                self.path.unlink()
            else:
                self.path.parent.mkdir(parents=True, exist_ok=True)
        if contents and contents != self._written:
            if self.path.parent.is_dir():
                self.lock.tryLock(0)
            write_contents(contents, self.path, job)
        self._written = contents


def _unsaved_in(workbook: Workbook | None) -> Contents | None:
    return workbook.to_recover() if workbook and workbook.is_unsaved else None


class Recovery(QObject):
    """The manager of this window's recovery copies, and of those that other windows left."""

    trouble_changed = Signal(str)
    """Emitted with the reason why no copy can be kept, or with "" once copies work again."""

    def __init__(self, session: Session, workspace: Workspace) -> None:
        super().__init__(session)
        self._session = session
        self._folder = recovery_folder()
        self._workspace = workspace
        self._of_own = _Copy(self._folder)
        self._of_scratch = _Copy(self._folder)
        self._claims: dict[Path, QLockFile] = {}
        self._has_warned = False
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._store)
        workspace.changed.connect(self._schedule)

    def claim_orphans(self) -> list[Path]:
        """Return the copies left by windows that are no longer running, latest first.

        The copies are locked, so that no other window offers them.
        """
        with suppress(OSError):
            for copy in sorted(self._folder.glob(f"*{SUFFIX}"), key=lambda p: -p.stat().st_mtime):
                if copy not in self._claims and (lock := _lock_for(copy)).tryLock(0):
                    self._claims[copy] = lock
        return list(self._claims)

    def adopt(self, orphan: Path) -> None:
        """Make an orphaned copy this window's own, after its points have been opened again."""
        self._session.runner.finish(Channel.RECOVERY)
        self._of_own.take_over(orphan)
        self._claims.pop(orphan, None)

    def discard(self, orphan: Path) -> None:
        with suppress(OSError):
            orphan.unlink()
        self._claims.pop(orphan, None)

    def close(self, keep_copy: bool) -> None:
        """Write or remove the copies, and release the locks.

        Call this after the runner has stopped, so that no copy is still being written.
        """
        self._timer.stop()
        for copy, contents in self._wanted():
            with suppress(InputError):
                copy.keep(contents if keep_copy else None, UNWATCHED)
            copy.lock.unlock()
        self._claims.clear()

    def _wanted(self) -> list[tuple[_Copy, Contents | None]]:
        """Return each recovery file, with the unsaved work that it should contain.

        The user's own lab comes last, so that its copy is the newest and is offered first.
        """
        workspace = self._workspace
        return [
            (self._of_scratch, _unsaved_in(workspace.scratch)),
            (self._of_own, _unsaved_in(workspace.own)),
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
        runner.drop(Channel.RECOVERY)  # a single queue, so that the latest copy is written last
        runner.submit(
            Channel.RECOVERY, keep_all, self._reassure, self._warn, supersede=False, quiet=True
        )

    def _warn(self, error: InputError) -> None:
        if not self._has_warned:
            self._has_warned = True
            sentence = _("No copy of your unsaved points can be kept for recovery. {cause}")
            self.trouble_changed.emit(sentence.format(cause=error))

    def _reassure(self, result: None) -> None:
        if self._has_warned:
            self._has_warned = False
            self.trouble_changed.emit("")
