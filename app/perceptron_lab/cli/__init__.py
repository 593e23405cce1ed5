"""The perceptron-lab command. Only `render`, `sheets` and the window import Qt."""

import gc
import signal
import sys
from importlib import import_module

from perceptron_core.base.advice import as_flags
from perceptron_core.base.catalogues import use_language
from perceptron_core.base.disk import cause_of, is_closed_pipe
from perceptron_core.base.errors import ChoiceError, InputError
from perceptron_core.base.language import ENGLISH, _

from .console import discard, note, on_ending, spell_out_symbols
from .parser import without_language

COMMANDS = ("run", "trials", "render", "check", "sheets")
"""The names of the commands. Each is a module here, which is imported only when it is used."""
BAD_INPUT, INTERRUPTED = 2, 130


def _run(arguments: list[str]) -> int:
    language, arguments = without_language(arguments)
    use_language(language or ENGLISH)
    if not (arguments and arguments[0] in COMMANDS):
        gc.disable()  # loading makes no garbage, and the window's runner collects from then on
        try:
            from . import window

            return window.main(arguments, language)
        finally:
            gc.enable()
    command = import_module(f"{__name__}.{arguments[0]}")
    return int(command.main(arguments[1:]))


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    spell_out_symbols()
    # Handle a request to terminate like Ctrl+C, so that no partial file is left.
    on_ending(signal.default_int_handler)
    try:
        try:
            status = _run(arguments)
        finally:
            sys.stdout.flush()
        return status
    except ChoiceError as error:
        return _refuse(error.as_text(as_flags))
    except InputError as error:
        return _refuse(str(error))
    except MemoryError:
        return _refuse(_("There is not enough memory for this many points or updates."))
    except KeyboardInterrupt:
        note(_("Stopped."))
        return INTERRUPTED
    except OSError as error:
        discard(sys.stdout)
        if is_closed_pipe(error):  # a program such as `head` has stopped reading
            return 0
        return _refuse(_("Cannot write the result: {cause}.").format(cause=cause_of(error)))


def _refuse(reason: str) -> int:
    note(f"perceptron-lab: {reason}")
    return BAD_INPUT
