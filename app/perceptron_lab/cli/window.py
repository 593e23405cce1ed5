"""perceptron-lab with no command: the window."""

import argparse
import gc
import os
import sys
from pathlib import Path

from perceptron_core.base.errors import ChoiceError, InputError
from perceptron_core.base.language import N_, _
from perceptron_core.learning.forms.own_rule import read_rule
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab

from ..workspace.sources import Opened
from . import options
from .console import on_ending, progress
from .desktop import has_display, require_display, start_qt

_COMMANDS = {
    "run": N_("run the algorithm once, and print the result"),
    "trials": N_("repeat a run many times, and print statistics"),
    "render": N_("draw a figure, a GIF, slides or a web page"),
    "check": N_("check an answer, or mark a whole class"),
    "sheets": N_("make a different problem for each student"),
}
_EXAMPLES = (
    "--example li-hang",
    "run points.csv --trace trace.csv",  # not translated: a command
    "check --example li-hang --answer=-3,1,1",  # not translated
    "sheets --count 30 --out week3",  # not translated
)


def _description() -> str:
    lines = [
        _("Watch the perceptron learn. Without a command, this opens the window."),
        "",
        _("Commands, each with its own --help:"),
        *(f"  {name:<8}{_(purpose)}" for name, purpose in _COMMANDS.items()),
        "",
        _("Examples:"),
        *(f"  perceptron-lab {example}" for example in _EXAMPLES),
    ]
    return "\n".join(lines)


def main(arguments: list[str], language: str | None) -> int:
    flags = options.parse(options.parser_for("", _description()), arguments)
    if not has_display():
        _what_to_open(flags)  # report an error in the flags or the file first
    require_display()
    application = start_qt()

    from PySide6.QtCore import QSettings, QTimer

    from ..shell.application import Application
    from ..shell.host import Host

    why_english = _choose_language(language)  # first, because reading a file makes notes
    opened = _what_to_open(flags)
    gc.freeze()
    # Python's default lets a busy worker hold up each of a frame's many calls for 5 ms.
    sys.setswitchinterval(0.0005)
    host = Host()
    if opened:
        host.window.files.show(opened)
    else:
        settings = options.settings_from(flags, Settings())
        host.window.files.open_path(flags.file, options.read_options(flags), settings)
    if isinstance(application, Application):
        application.file_opened.connect(lambda path: host.window.files.open_path(Path(path)))
    host.window.centre.banner.warn(why_english)
    host.window.restoring.offer()
    host.warm_up_soon()

    def end() -> None:
        host.window.close_without_asking(keep_copy=True)
        application.exit()

    on_ending(lambda *signal: QTimer.singleShot(0, host, end))
    status = application.exec()
    if host.is_stuck:  # Python would wait for that thread for ever
        QSettings().sync()
        os._exit(status)
    return status


def _choose_language(given: str | None) -> str:
    """Set the window's language. If that fails, return the reason."""
    from ..shell.languages import chosen_language, code_for, set_language

    try:
        set_language(given or code_for(chosen_language()))
    except InputError as error:
        return str(error)
    return ""


def _what_to_open(flags: argparse.Namespace) -> Opened | None:
    """Open what the flags name. Return None if the window must ask how to read the file."""
    if not (flags.file or flags.example or flags.generate):
        settings = options.settings_from(flags, Settings())
        return Opened(Lab(settings=settings, rule=flags.rule and read_rule(flags.rule)))
    try:
        with progress() as job:
            return options.open_from(flags, job)
    except ChoiceError:
        if not flags.file or flags.test or options.names_a_lab(flags):
            raise
        return None
