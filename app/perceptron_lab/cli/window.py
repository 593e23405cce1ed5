"""perceptron-lab with no command: the window."""

import gc
import os
import sys
from pathlib import Path

from perceptron_core.base.errors import ChoiceError
from perceptron_core.files.rule_file import read_rule
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab

from ..state.sources import Opened
from . import options
from .console import on_ending, progress
from .desktop import require_display, start_qt

_COMMANDS = (
    "Without a window: 'perceptron-lab run' reports one run, 'perceptron-lab trials' repeats it, "
    "'perceptron-lab render' draws it, 'perceptron-lab check' checks answers, and "
    "'perceptron-lab sheets' sets homework. Each has its own --help."
)
_WARM_UP_MS = 150


def main(arguments: list[str]) -> int:
    parser = options.parser_for(
        "", "Watch the perceptron learn, and see its proof hold.", _COMMANDS
    )
    flags = options.parse(parser, arguments)
    settings = options.settings_from(flags, Settings()) if not options.names_a_lab(flags) else None
    opened: Opened | None = Opened(
        Lab(settings=settings or Settings(), rule=flags.rule and read_rule(flags.rule))
    )
    if flags.file or flags.example or flags.generate:
        try:
            with progress() as job:
                opened = options.open_from(flags, job)
        except ChoiceError:
            if not flags.file or flags.test:
                raise
            opened = None  # the window asks
    require_display()
    gc.disable()  # loading makes no garbage, and the window's runner collects from then on
    application = start_qt()

    from PySide6.QtCore import QSettings, QTimer

    from ..shell.application import Application
    from ..shell.window import Window
    from ..state.warmup import warm_up

    gc.freeze()
    # Python's default lets a busy worker hold up each of a frame's many calls for 5 ms.
    sys.setswitchinterval(0.0005)
    window = Window()
    window.show()
    if opened:
        window.files.show(opened)
    else:
        window.files.open_path(flags.file, options.read_options(flags), settings)
    if isinstance(application, Application):
        application.file_opened.connect(lambda path: window.files.open_path(Path(path)))
    window.offer_recovery()
    QTimer.singleShot(_WARM_UP_MS, window, lambda: warm_up(window.session.runner))

    def end() -> None:
        window.close_without_asking(keep_copy=True)
        application.exit()

    on_ending(lambda *_: QTimer.singleShot(0, window, end))
    status = application.exec()
    if window.session.runner.is_stuck:  # Python would wait for that thread for ever
        QSettings().sync()
        os._exit(status)
    return status
