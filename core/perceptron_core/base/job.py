"""Progress and cancelling, for work that may take long."""

from collections.abc import Callable

from .errors import CancelledError

Progress = tuple[str, int, int]
"""What is being done, how much of it is done, and the total (0 when unknown)."""


class Job:
    """Long work calls `tick` now and then; any thread may read `progress` or call `cancel`."""

    def __init__(self, on_progress: Callable[[Progress], None] | None = None) -> None:
        self.progress: Progress = ("Working", 0, 0)
        self.cancelled = False
        self._on_progress = on_progress

    def cancel(self) -> None:
        self.cancelled = True

    def tick(self, stage: str, done: int = 0, total: int = 0) -> None:
        if self.cancelled:
            raise CancelledError
        self.progress = (stage, done, total)
        if self._on_progress:
            self._on_progress(self.progress)

    def silent_part(self) -> "Job":
        """A job that stops with this one, but leaves its progress as it is."""
        return Job(lambda _: self.tick(*self.progress))


UNWATCHED = Job()
"""For callers who want neither progress nor cancelling."""
