"""Notes and progress, which go to standard error so that results can be piped."""

import codecs
import io
import os
import signal
import sys
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from perceptron_core.base.job import Job, Progress
from perceptron_core.base.phrases import columns_taken, padding

_QUIET_SECONDS = 2.0
_SPELT = {
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "−": "-",
    "–": "-",
    "×": "x",
    "·": "*",
    "√": "sqrt ",
    "±": "+-",
    "‖": "||",
    "→": "->",
    "←": "<-",
    "…": "...",
    "“": '"',
    "”": '"',
    "′": "'",
    "ŷ": "y^",
    "²": "^2",
    "⁶": "^6",
}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    symbol = error.object[error.start]
    name, plain = unicodedata.name(symbol, ""), unicodedata.normalize("NFKC", symbol)
    if name.startswith("GREEK"):
        plain = name.split()[-1].lower()
    return _SPELT.get(symbol, plain.encode("ascii", "backslashreplace").decode()), error.start + 1


def spell_out_symbols() -> None:
    """Write ρ and ≤ as rho and <= if the encoding of a pipe lacks them."""
    codecs.register_error("spell out", _spell_out)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="spell out")


def note(text: str) -> None:
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:  # the terminal has hung up, or the log's disk is full
        discard(sys.stderr)


def discard(stream: TextIO) -> None:
    """Redirect a broken stream, so that flushing it at exit does not fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def on_ending(handler: Callable[[int, Any], object]) -> None:
    """Handle Ctrl+C, kill and a closed terminal. Ignored signals, as under nohup, stay ignored."""
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, handler)


def print_rows(rows: list[tuple[str, str]]) -> None:
    width = max(columns_taken(name) for name, _ in rows)
    for name, value in rows:
        print(f"  {name}{padding(name, width)}  {value}")


class _Bar:
    """A progress bar that appears only after the work has taken a while."""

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
            self._stage = stage
            self._bar = tqdm(
                desc=stage,
                total=total or None,
                initial=done,
                unit="",
                unit_scale=True,
                leave=False,
            )
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress() -> Iterator[Job]:
    bar = _Bar()
    try:
        yield Job(bar.show) if sys.stderr.isatty() else Job()
    finally:
        bar.close()
