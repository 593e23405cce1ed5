"""Background jobs, which run on worker threads."""

import gc
import math
import time
from collections import deque
from collections.abc import Callable, Collection
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from perceptron_core.base.errors import CancelledError, InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _

Result = TypeVar("Result")
_STUCK_SECONDS = 5


class Channel(StrEnum):
    """The kinds of background work. Each kind has its own channel."""

    RUN = auto()
    ERRORS = auto()
    PIN = auto()
    TRIALS = auto()
    EDIT = auto()
    CHECK = auto()
    MARKS = auto()
    OPEN = auto()
    PREVIEW = auto()
    FIGURE = auto()
    THUMBNAILS = auto()
    PAGE_THUMBNAILS = auto()
    SAVE = auto()
    EXPORT = auto()
    RECOVERY = auto()
    WARM_UP = auto()


@dataclass(eq=False)
class _Request:
    channel: Channel
    job: Job
    future: Future[Any]
    done: Callable[[Any], None]
    failed: Callable[[InputError], None]
    cancelled: Callable[[], None] | None
    is_quiet: bool


class Runner(QObject):
    """Runner of background jobs, which delivers their results on the window's thread.

    Each channel has one current job, or a queue.
    """

    activity_changed = Signal()
    _finished = Signal()
    _called = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._workers: dict[Channel, ThreadPoolExecutor] = {}
        self._requests: list[_Request] = []
        self._unfinished: set[Future[Any]] = set()
        self._is_closed = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._calls: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._called.connect(self._answer_calls, Qt.ConnectionType.QueuedConnection)
        # A collection that starts in a worker may free a widget there, which crashes Qt.
        gc.disable()
        self._collector = QTimer(self, interval=1_000)
        self._collector.timeout.connect(collect_garbage)
        self._collector.start()

    def submit(
        self,
        channel: Channel,
        work: Callable[[Job], Result],
        done: Callable[[Result], None],
        failed: Callable[[InputError], None],
        *,
        cancelled: Callable[[], None] | None = None,
        supersede: bool = True,
        wait_seconds: float = 0.0,
        quiet: bool = False,
    ) -> None:
        """Start `work` in the background, and pass its result to `done` or its error to `failed`.

        Work that ends within `wait_seconds` seconds is delivered before this returns. `cancelled`
        is called if the user cancels. Quiet work shows no progress.
        """
        if self._is_closed:
            return
        if supersede:
            self.drop(channel)
        if channel not in self._workers:
            # A second thread lets new work start while cancelled work is still in a library.
            self._workers[channel] = ThreadPoolExecutor(2 if supersede else 1, f"runner-{channel}")
        job = Job()
        future = self._workers[channel].submit(work, job)
        self._requests.append(_Request(channel, job, future, done, failed, cancelled, quiet))
        self._unfinished.add(future)
        future.add_done_callback(self._unfinished.discard)
        future.add_done_callback(self._announce)
        if wait_seconds and wait([future], wait_seconds).done:
            self._deliver(channel)
        self.activity_changed.emit()

    def _announce(self, finished: Future[Any]) -> None:
        if not self._is_closed:  # work that was stuck may outlive the window
            self._finished.emit()

    def call(self, function: Callable[[], Result], job: Job) -> Result:
        """Run a function on the window's thread, and wait for its result. Called by workers."""
        future: Future[Result] = Future()
        self._calls.append((function, future))
        self._called.emit()
        while not wait([future], 0.02).done:
            if job.cancelled and future.cancel():
                raise CancelledError
        return future.result()

    def _answer_calls(self) -> None:
        if not self._calls:
            return
        function, future = self._calls.popleft()  # each call has sent its own signal
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(function())
            except Exception as error:
                future.set_exception(error)

    def drop(self, channel: Channel) -> None:
        """Cancel a channel's work, and forget it: its result would be stale."""
        for request in [each for each in self._requests if each.channel == channel]:
            self._forget(request)
        self.activity_changed.emit()

    def cancel_shown(self) -> None:
        """Cancel the job whose progress the user sees."""
        if request := self._shown():
            self._forget(request)
            if request.cancelled:
                request.cancelled()
            self.activity_changed.emit()

    def is_busy(self, channel: Channel | None = None) -> bool:
        return any(channel in (None, request.channel) for request in self._requests)

    def shown_job(self) -> Job | None:
        request = self._shown()
        return request.job if request else None

    def finish(self, channel: Channel, seconds: float | None = None) -> None:
        """Wait for a channel's work, and deliver it."""
        futures = [request.future for request in self._requests if request.channel == channel]
        self._wait_for(futures, math.inf if seconds is None else seconds)
        self._deliver(channel)

    def _wait_for(self, futures: Collection[Future[Any]], seconds: float) -> None:
        """Wait for the futures, and meanwhile run the calls that workers need to finish."""
        give_up = time.monotonic() + seconds
        while wait(futures, 0.01).not_done and time.monotonic() < give_up:
            self._answer_calls()

    def close(self) -> None:
        self._is_closed = True
        for request in list(self._requests):
            self._forget(request)
        unfinished = self._unfinished.copy()
        self._wait_for(unfinished, _STUCK_SECONDS)
        stuck = not all(future.done() for future in unfinished)
        for worker in self._workers.values():
            worker.shutdown(wait=not stuck)
        self._calls.clear()
        self._collector.stop()
        gc.enable()

    @property
    def is_stuck(self) -> bool:
        """Whether cancelled work is still running, for example a user's rule that is blocked."""
        return self._is_closed and bool(self._unfinished)

    def _shown(self) -> _Request | None:
        return next((each for each in self._requests if not each.is_quiet), None)

    def _forget(self, request: _Request) -> None:
        self._requests.remove(request)
        request.job.cancel()
        request.future.cancel()

    def _deliver(self, channel: Channel | None = None) -> None:
        for request in list(self._requests):
            is_wanted = request in self._requests and channel in (None, request.channel)
            if not (is_wanted and request.future.done()):
                continue
            self._requests.remove(request)
            self.activity_changed.emit()
            error = request.future.exception()
            match error:
                case None:
                    request.done(request.future.result())
                case InputError():
                    request.failed(error)
                case MemoryError():
                    request.failed(InputError(_("There is not enough memory for this.")))
                case _:
                    sentence = _("Internal error in Perceptron Lab: {error!r}")
                    request.failed(InputError(sentence.format(error=error)))
                    raise error


def collect_garbage() -> None:
    """Run the garbage collection that Python would have run since the last call."""
    young, middle, old = gc.get_count()
    if young <= 700:
        return
    if old > 10:
        gc.collect(2)
    else:
        gc.collect(1 if middle > 3 else 0)
