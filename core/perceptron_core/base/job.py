"""A job gives progress and cancelling to work that may take long."""

import ctypes
import threading
from collections.abc import Callable
from typing import TypeVar

from .errors import CancelledError
from .language import _

Progress = tuple[str, int, int]
"""Progress is what is being done, how much of it is done, and the total (0 when unknown)."""

Result = TypeVar("Result")


class _Interrupt(BaseException):
    """Like Ctrl+C, it gets past the `except Exception` of the code that it interrupts."""


def _raise_in(thread: int, error: type[BaseException] | None) -> None:
    """None takes back an error that the thread has not met yet."""
    pending = error and ctypes.py_object(error)
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), pending)


class Job:
    """Long work calls `tick` now and then; any thread may read `progress` or call `cancel`."""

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
        """Run code that never ticks, such as the user's own. Cancelling ends any loop in it."""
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
        """Return a job that stops with this one, but leaves its progress as it is."""
        return _SilentPart(self)


class _SilentPart(Job):
    def __init__(self, whole: Job) -> None:
        super().__init__(lambda progress: whole.tick(*whole.progress))
        self._whole = whole

    def interruptibly(self, work: Callable[[], Result]) -> Result:
        return self._whole.interruptibly(work)


UNWATCHED = Job()
"""This job is for callers who want neither progress nor cancelling."""
