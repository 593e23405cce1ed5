"""The perceptron-lab command. Only `render`, `sheets` and the window import Qt."""

import signal
import sys

from perceptron_core.base.advice import as_flags
from perceptron_core.base.disk import is_closed_pipe
from perceptron_core.base.errors import ChoiceError, InputError

from . import check, render, run, sheets, trials, window
from .console import discard, note, on_ending, spell_out_symbols

COMMANDS = {"run": run, "trials": trials, "render": render, "check": check, "sheets": sheets}
BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    spell_out_symbols()
    # Being told to end is handled like Ctrl+C, so that no partial file is left either way.
    on_ending(signal.default_int_handler)
    command = COMMANDS.get(arguments[0]) if arguments else None
    try:
        try:
            status: int = command.main(arguments[1:]) if command else window.main(arguments)
        finally:
            sys.stdout.flush()
        return status
    except ChoiceError as error:
        note(f"perceptron-lab: {error.told(as_flags)}")
        return BAD_INPUT
    except InputError as error:
        note(f"perceptron-lab: {error}")
        return BAD_INPUT
    except MemoryError:
        note("perceptron-lab: There is not enough memory for this many points or updates.")
        return BAD_INPUT
    except KeyboardInterrupt:
        note("Stopped.")
        return INTERRUPTED
    except OSError as error:
        discard(sys.stdout)
        if is_closed_pipe(error):  # the reader has seen enough, as `head` does
            return 0
        note(f"perceptron-lab: Cannot write the result: {error.strerror or error}.")
        return BAD_INPUT
