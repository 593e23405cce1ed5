"""perceptron-lab render: a figure or a GIF, with no display."""

from pathlib import Path

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.runs.trials import MEASURES, run_trials

from . import options
from .console import note, progress
from .desktop import start_qt

_SUFFIXES = (".png", ".pdf", ".svg", ".gif")


def main(arguments: list[str]) -> int:
    parser = options.parser_for("render", "Draw a run as PNG, PDF, SVG or GIF.")
    figure = parser.add_argument_group("figure")
    figure.add_argument("--out", type=Path, required=True, help="ends in " + ", ".join(_SUFFIXES))
    figure.add_argument("--step", metavar="T", help="default: the last, or a lab's own")
    figure.add_argument(
        "--part", choices=("whole", "canvas", "plots", "histogram"), default="whole"
    )
    figure.add_argument("--theme", choices=("light", "dark"), default="light")
    figure.add_argument(
        "--show", default="", metavar="LIST", help="any of margin,radius,trail,errors"
    )
    figure.add_argument("--runs", default=1000, metavar="N", help="for a histogram (default: 1000)")
    figure.add_argument("--measure", choices=MEASURES, default="updates", help="for a histogram")
    flags = options.parse(parser, arguments)
    is_gif = flags.out.suffix.lower() == ".gif"
    if flags.out.suffix.lower() not in _SUFFIXES:
        raise InputError(f"--out must end in one of {', '.join(_SUFFIXES)}.")
    if is_gif and (flags.step or flags.part == "histogram"):
        raise InputError("A GIF shows a whole run, so it takes neither --step nor a histogram.")
    start_qt(off_screen=True)

    from ..export.animation import Animation
    from ..export.figure import Figure, histogram_page
    from ..export.stills import write_still
    from ..views.plots.catalogue import needs_errors

    pass
    from ..graphics.theme import Theme
    from ..state.frame import Frame, Results, ShownPoints
    from ..state.view_options import OVERLAYS, ViewOptions

    can_show = parsers.one_of((*OVERLAYS, "errors"))
    shown = frozenset(
        parsers.named("show", can_show, word) for word in flags.show.split(",") if word
    )
    view = ViewOptions(Theme(flags.theme == "dark"), shown, shows_errors="errors" in shown)
    with progress() as job:
        opened = options.open_and_report(flags, job, flags.out)
        if flags.part == "histogram":
            trials = run_trials(opened.lab, flags.runs, job)
            if not trials.statistics(flags.measure):
                raise InputError(f"These runs have no {flags.measure}.")
            for line in trials.notes():
                note(line)
            write_still(histogram_page(trials, flags.measure, view.theme), flags.out)
            return 0

        results = Results.compute(opened.lab, job)
        if needs_errors(results.run, view.shows_errors):
            results = results.with_errors(job)
        last = results.run.updates
        t = last if opened.cursor is None else min(opened.cursor, last)
        if flags.step:
            t = parsers.named("step", parsers.whole(0, last), flags.step)
        frame, drawn = Frame.at(ShownPoints(opened.lab), results, t), Figure(flags.part, view)
        if is_gif:
            Animation(drawn, frame).write(flags.out, job)
        else:
            write_still(drawn.page(frame), flags.out)
    return 0
