"""The perceptron-lab command. Only `render` and the window import Qt."""

import io
import os
import signal
import sys

from perceptron_core.errors import ChoiceError, InputError

from . import render, run, trials, window
from .console import note

COMMANDS = {"run": run, "trials": trials, "render": render}
_FLAGS = {
    "label": "--label COLUMN",
    "features": "--features COLUMN,…",
    "positive": "--positive VALUE, with or without --negative VALUE",
    "drop_incomplete": "--drop-incomplete",
    "decimal": "--decimal point, or --decimal comma",
    "sheet": "--sheet NAME",
}
BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Being told to end is handled like Ctrl+C, so that no partial file is left either way.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    command = COMMANDS.get(arguments[0]) if arguments else None
    try:
        status: int = command.main(arguments[1:]) if command else window.main(arguments)
        sys.stdout.flush()
        return status
    except InputError as error:
        hint = f" Use {_FLAGS[error.option]}." if isinstance(error, ChoiceError) else ""
        note(f"perceptron-lab: {error}{hint}")
        return BAD_INPUT
    except MemoryError:
        note("perceptron-lab: There is not enough memory for this many points or updates.")
        return BAD_INPUT
    except KeyboardInterrupt:
        note("Stopped.")
        return INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
