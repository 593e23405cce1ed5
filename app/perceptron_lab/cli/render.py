"""perceptron-lab render: a figure, a GIF or a web page, with no display."""

import argparse
from dataclasses import replace
from pathlib import Path

from perceptron_core.base import limits, parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.marks import plain
from perceptron_core.runs.cursor import LAST, Cursor
from perceptron_core.runs.trials import MEASURES
from perceptron_core.teaching.lesson import OVERLAYS, VIEWS, Lesson, Moment, Page, Shown

from ..state.sources import Opened
from . import options
from .console import note, progress
from .desktop import start_qt

_SUFFIXES = (".png", ".pdf", ".svg", ".gif", ".html")


def _parser() -> argparse.ArgumentParser:
    parser = options.parser_for("render", "Draw a run as PNG, PDF, SVG, GIF or HTML.")
    add = parser.add_argument_group("figure").add_argument
    add("--out", type=Path, required=True, help="ends in " + ", ".join(_SUFFIXES))
    add("--step", metavar="T", help="default: the last, or a lab's own")
    add("--page", metavar="N", help="one page of a lesson")
    add("--part", choices=("whole", *VIEWS), default="whole")
    add("--stage", metavar="LIST", help="the one or two views of the whole, such as canvas,squeeze")
    add("--theme", choices=("light", "dark"), default="light")
    add("--show", metavar="LIST", help="any of margin,radius,trail,errors")
    add("--runs", metavar="N", help="for a histogram (default: 1000)")
    add("--measure", choices=MEASURES, help="for a histogram (default: updates)")
    add("--width", metavar="PIXELS", help="of a GIF")
    add("--speed", metavar="N", help="of a GIF, in updates a second")
    return parser


def main(arguments: list[str]) -> int:
    flags = options.parse(_parser(), arguments)
    suffix = flags.out.suffix.lower()
    if suffix not in _SUFFIXES:
        raise InputError(f"--out must end in one of {', '.join(_SUFFIXES)}.")
    if suffix == ".gif" and (flags.step or flags.part == "histogram"):
        raise InputError("A GIF shows a whole run, so it takes neither --step nor a histogram.")
    if suffix == ".html" and flags.step:
        raise InputError("A web page shows a whole run, so it takes no --step.")
    if suffix != ".gif" and (flags.width or flags.speed):
        raise InputError("--width and --speed are for a GIF.")
    start_qt(off_screen=True)
    with progress() as job:
        opened = options.open_and_report(flags, job, flags.out)
        if suffix == ".html":
            _write_player(flags, opened, job)
        else:
            _draw(flags, _moment(flags, opened, _page(flags, opened)), job)
    return 0


def _page(flags: argparse.Namespace, opened: Opened) -> Page | None:
    pages = opened.lesson.pages
    if flags.page and not pages:
        raise InputError("--page needs a lab that has pages.")
    return (
        pages[parsers.named("page", parsers.whole(1, len(pages)), flags.page) - 1]
        if flags.page
        else None
    )


def _write_player(flags: argparse.Namespace, opened: Opened, job: Job) -> None:
    from ..export.player import Player, write_page
    from ..graphics.theme import Theme

    def moment(page: Page | None) -> Moment:
        found = _moment(flags, opened, page)
        alone = (
            replace(found.shown or Shown(), stage=(flags.part,), panel="")
            if flags.part in VIEWS
            else None
        )
        return replace(found, shown=alone or found.shown)

    player, chosen = Player(Theme(flags.theme == "dark"), job), _page(flags, opened)
    pages = [chosen] if chosen else opened.lesson.pages
    lesson = Lesson(
        opened.lesson.title, tuple(replace(p, moment=moment(p), edited=None) for p in pages)
    )
    write_page(player.of_lesson(lesson) if pages else player.of_run(moment(None)), flags.out)


def _words(name: str, text: str, choices: tuple[str, ...]) -> list[str]:
    return [parsers.named(name, parsers.one_of(choices), word) for word in text.split(",") if word]


def _moment(flags: argparse.Namespace, opened: Opened, page: Page | None) -> Moment:
    """As a lab or its page was on show, with what the flags change."""
    moment = replace(opened.moment or Moment(cursor=Cursor(LAST)), lab=opened.lab)
    if page:
        lab = page.lab.with_settings(options.settings_from(flags, page.lab.settings))
        if flags.rule and flags.page and lab.rule:  # even if the file has been renamed since
            lab = replace(lab, rule=opened.lab.rule)
        moment = page.as_edited(lab)
    shown = moment.shown or Shown(measure="updates")
    if flags.stage is not None:
        shown = replace(shown, stage=tuple(_words("stage", flags.stage, tuple(VIEWS))))
    if flags.show is not None:
        words = frozenset(_words("show", flags.show, (*OVERLAYS, "errors")))
        shown = replace(shown, overlays=words - {"errors"}, shows_errors="errors" in words)
    runs = parsers.named("runs", parsers.whole(1, limits.TRIALS), flags.runs or shown.runs)
    shown = replace(shown, runs=runs, measure=flags.measure or shown.measure)
    return replace(moment, shown=shown)


def _draw(flags: argparse.Namespace, moment: Moment, job: Job) -> None:
    from ..export.animation import WIDTHS, Animation
    from ..export.figure import figure_of
    from ..export.stills import write_still
    from ..graphics.theme import Theme
    from ..state.frame import Frame

    width = flags.width and parsers.named("width", parsers.whole(*WIDTHS), flags.width)
    speed = flags.speed and parsers.named("speed", parsers.between(0.05, 1e8), flags.speed)
    figure, frame = figure_of(moment, flags.part, Theme(flags.theme == "dark"), job)
    assert frame.results
    if obstacle := figure.obstacle(frame.results.run):
        raise InputError(plain(obstacle))
    if trials := figure.options.trials:
        if flags.measure and not trials.statistics(flags.measure):
            raise InputError(f"These runs have no {flags.measure}.")
        for line in trials.notes():
            note(line)
    if flags.step:
        t = parsers.named("step", parsers.whole(0, frame.results.run.updates), flags.step)
        frame = Frame.at(frame.shown, frame.results, Cursor(t))
    if flags.out.suffix.lower() == ".gif":
        Animation(figure, frame, width, speed).write(flags.out, job)
    else:
        write_still(figure.sheet(frame), flags.out)
