"""Progress reporting and cancellation for long-running work."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from .errors import CancelledError
from .language import _

Progress = tuple[str, int, int]
"""The current stage, the amount done, and the total (0 when unknown)."""

Result = TypeVar("Result")


class _Interrupt(BaseException):
    """An interrupt that, like Ctrl+C, is not caught by `except Exception`."""


def _raise_in(thread: int, error: type[BaseException] | None) -> None:
    """Raise an exception in a thread. Pass None to withdraw one that is still pending."""
    pending = error and ctypes.py_object(error)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), pending)


class Job:
    """The progress and cancellation state of one long-running task.

    The task calls `tick` regularly. Any thread may read `progress` or call `cancel`.
    """

    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self.progress: Progress = (_("Working"), 0, 0)
        self.cancelled = False
        self._on_progress = on_progress
        self._lock = threading.Lock()
        self._interruptible_thread: int | None = None

    def cancel(self) -> None:
        with self._lock:
            self.cancelled = True
            if self._interruptible_thread is not None:
                _raise_in(self._interruptible_thread, _Interrupt)
                self._interruptible_thread = None

    def tick(self, stage: str, done: int = 0, total: int = 0) -> None:
        if self.cancelled:
            raise CancelledError
        self.progress = (stage, done, total)
        if self._on_progress:
            self._on_progress(self.progress)

    def interruptibly(self, work: Callable[[], Result]) -> Result:
        """Run code that never calls `tick`, such as user code, so that it can be cancelled."""
        thread = threading.get_ident()
        try:
            try:
                with self._lock:
                    if self.cancelled:
                        raise CancelledError
                    self._interruptible_thread = thread
                return work()
            finally:
                with self._lock:
                    self._interruptible_thread = None
                    if self.cancelled:
                        _raise_in(thread, None)
        except _Interrupt:
            raise CancelledError from None

    def silent_part(self) -> "Job":
        """Return a sub-job that is cancelled together with this one, but reports no progress."""
        return _SilentPart(self)


class _SilentPart(Job):
    def __init__(self, whole: Job) -> None:
        super().__init__(lambda progress: whole.tick(*whole.progress))
        self._whole = whole

    def interruptibly(self, work: Callable[[], Result]) -> Result:
        return self._whole.interruptibly(work)


UNWATCHED = Job()
"""A job for callers that need neither progress nor cancellation."""
