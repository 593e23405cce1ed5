"""The perceptron-lab command. Only `render` and the window import Qt."""

import io
import signal
import sys

from perceptron_core.base.errors import InputError

from . import check, render, run, trials, window
from .console import discard, note, on_ending

COMMANDS = {"run": run, "trials": trials, "render": render, "check": check}
BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Being told to end is handled like Ctrl+C, so that no partial file is left either way.
    on_ending(signal.default_int_handler)
    command = COMMANDS.get(arguments[0]) if arguments else None
    try:
        try:
            status: int = command.main(arguments[1:]) if command else window.main(arguments)
        finally:
            sys.stdout.flush()
        return status
    except InputError as error:
        note(f"perceptron-lab: {error}")
        return BAD_INPUT
    except MemoryError:
        note("perceptron-lab: There is not enough memory for this many points or updates.")
        return BAD_INPUT
    except KeyboardInterrupt:
        note("Stopped.")
        return INTERRUPTED
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        discard(sys.stdout)
        return 0
    except OSError as error:
        discard(sys.stdout)
        note(f"perceptron-lab: Cannot write the result: {error.strerror or error}.")
        return BAD_INPUT
