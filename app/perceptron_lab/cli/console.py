"""Notes and progress, which go to standard error so that results can be piped."""

import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from perceptron_core.base.job import Job, Progress

_QUIET_SECONDS = 2.0


def note(text: str) -> None:
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:  # the terminal has hung up, or the log's disk is full
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """What is left in it would fail again when Python ends."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def on_ending(handler: Callable[[int, Any], object]) -> None:
    """For Ctrl+C, kill and a closed terminal. What is being ignored, as under nohup, stays so."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def print_rows(rows: list[tuple[str, str]]) -> None:
    width = max(len(name) for name, _ in rows)
    for name, value in rows:
        print(f"  {name:<{width}}  {value}")


class _Bar:
    """Appears only once the work has taken a while."""

    def __init__(self) -> None:
        self._show_at = time.monotonic() + _QUIET_SECONDS
        self._bar: Any = None
        self._stage = ""

    def show(self, progress: Progress) -> None:
        stage, done, total = progress
        if time.monotonic() < self._show_at:
            return
        if stage != self._stage:
            from tqdm import tqdm

            self.close()
            pause = 0.1 if sys.stderr.isatty() else 2.0
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                total=total or None,
                initial=done,
                unit="",
                unit_scale=True,
                leave=False,
                mininterval=pause,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress() -> Iterator[Job]:
    bar = _Bar()
    try:
        yield Job(bar.show)
    finally:
        bar.close()
