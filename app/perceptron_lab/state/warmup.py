"""Background loading of the solver and the compiled loop, so that no run waits for them.

Loading starts once the window is open. Compiling holds Python's global interpreter lock for
seconds, which would make the window stutter. So another process compiles into numba's cache, and
this one only reads the result.
"""

import subprocess
import sys
from contextlib import suppress

from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.learning.engine.fast import compiler

from .runner import Channel, Runner


def warm_up(runner: Runner) -> None:
    compiler.loading_elsewhere.set()
    runner.submit(Channel.WARM_UP, _load, lambda _: None, lambda _: None, quiet=True)


def _load(job: Job) -> None:
    try:
        import scipy.optimize  # noqa: F401

        job.tick(_("Compiling"))
        _compile_in_another_process(job)
        job.tick(_("Loading"))
        compiler.load_all()
    finally:
        compiler.loading_elsewhere.clear()


def _compile_in_another_process(job: Job) -> None:
    # -P prevents importing a student's own numba.py or random.py from the current folder.
    command = [
        sys.executable,
        "-I" if sys.flags.isolated else "-P",
        "-m",
        "perceptron_core.learning.engine.fast.compiler",
    ]
    silent = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=silent, stdout=silent, stderr=silent) as helper:
        try:
            while helper.poll() is None:
                job.tick(_("Compiling"))
                with suppress(subprocess.TimeoutExpired):
                    helper.wait(0.05)
        finally:
            helper.kill()
