"""perceptron-lab render: a figure, a GIF or a web page, with no display."""

import argparse
import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from perceptron_core.base import limits, parsers
from perceptron_core.base.disk import write_text
from perceptron_core.base.errors import InputError
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.course.lesson import Lesson, Page
from perceptron_core.runs.cursor import LAST, Cursor
from perceptron_core.runs.moment import LINES, Detail, Moment, Overlay, Shown, ViewName
from perceptron_core.runs.trials import MEASURES

from ..workspace.sources import Opened
from . import options
from .console import note, progress
from .desktop import start_drawing, warn_of_missing_font

if TYPE_CHECKING:  # Qt is loaded only once the command is known to need it
    from PySide6.QtCore import QSize

_SUFFIXES = (".png", ".pdf", ".svg", ".gif", ".html")
_WHOLE = "whole"
_SHOWN = (*Overlay, "errors", "cosine", Detail.LOSS)


def _parser() -> argparse.ArgumentParser:
    parser = options.parser_for("render", _("Draw a run as PNG, PDF, SVG, GIF or HTML."))
    add = parser.add_argument_group(_("figure")).add_argument
    any_of = _("any of {words}")
    add(
        "--out",
        type=Path,
        required=True,
        help=_("the file to write, ending in {ends}").format(ends=", ".join(_SUFFIXES)),
    )
    add(
        "--step",
        metavar="T",
        help=_("the update to draw (default: the last, or the one saved in a lab)"),
    )
    add("--page", metavar="N", help=_("one page of a lesson. Without it, a PDF has them all"))
    add("--part", choices=(_WHOLE, *(name.value for name in ViewName)), default=_WHOLE)
    add(
        "--stage",
        metavar="LIST",
        help=_("the one or two views to draw, such as canvas,squeeze"),
    )
    add("--theme", choices=("light", "dark"), default="light")
    add("--show", metavar="LIST", help=any_of.format(words=",".join(_SHOWN)))
    add("--hide", metavar="LIST", help=any_of.format(words=",".join(Detail)))
    add("--size", metavar="WxH", help=_("the size of the figure, in pixels of 1/96 inch"))
    add(
        "--type-size",
        metavar="POINTS",
        help=_("the size of ordinary text (default: chosen for each view)"),
    )
    add("--runs", metavar="N", help=_("the number of runs in a histogram (default: 1000)"))
    add("--measure", choices=MEASURES, help=_("what a histogram counts (default: updates)"))
    add("--width", metavar="PIXELS", help=_("the width of a GIF"))
    add("--speed", metavar="N", help=_("the speed of a GIF, in updates per second"))
    return parser


def main(arguments: list[str]) -> int:
    start_drawing()
    flags = options.parse(_parser(), arguments)
    suffix = flags.out.suffix.lower()
    _require_suited_flags(flags, suffix)
    with progress() as job:
        opened = options.open_and_report(flags, job, flags.out)
        warn_of_missing_font(opened.words)
        if suffix == ".html":
            _write_player(flags, opened, job)
        elif suffix == ".pdf" and opened.lesson.pages and not flags.page:
            _write_slides(flags, opened, job)
        else:
            _draw(flags, opened, job)
    return 0


def _require_suited_flags(flags: argparse.Namespace, suffix: str) -> None:
    if suffix not in _SUFFIXES:
        raise InputError(_("--out must end in one of {ends}.").format(ends=", ".join(_SUFFIXES)))
    if suffix == ".gif" and (flags.step or flags.part == ViewName.HISTOGRAM):
        raise InputError(_("A GIF shows a whole run, so it takes neither --step nor a histogram."))
    if suffix == ".html" and flags.step:
        raise InputError(_("A web page shows a whole run, so it takes no --step."))
    if suffix == ".html" and (flags.size or flags.type_size):
        raise InputError(
            _("A web page adapts to the screen, so it takes no --size or --type-size.")
        )
    if suffix != ".gif" and (flags.width or flags.speed):
        raise InputError(_("--width and --speed are for a GIF."))


def _page(flags: argparse.Namespace, opened: Opened) -> Page | None:
    pages = opened.lesson.pages
    if not flags.page:
        return None
    if not pages:
        raise InputError(_("--page needs a .plab file that has lesson pages."))
    return pages[parsers.named("page", parsers.whole(1, len(pages)), flags.page) - 1]


def _page_for_no_points(opened: Opened) -> Page | None:
    """Return the first page of a lesson that has no points outside its pages."""
    return None if len(opened.lab.data) else next(iter(opened.lesson.pages), None)


def _staged(flags: argparse.Namespace, opened: Opened, page: Page | None) -> Moment:
    """Return the scene with only the view that --part names."""
    moment = _moment(flags, opened, page)
    if flags.part == _WHOLE:
        return moment
    return replace(moment, shown=replace(moment.shown or Shown(), stage=(ViewName(flags.part),)))


def _lesson(flags: argparse.Namespace, opened: Opened) -> Lesson:
    """Return the requested lesson pages, with the command-line options applied to them."""
    chosen = _page(flags, opened)
    pages = [chosen] if chosen else opened.lesson.pages
    changed = (page.with_moment(_staged(flags, opened, page)) for page in pages)
    return Lesson(opened.lesson.title, tuple(changed))


def _write_player(flags: argparse.Namespace, opened: Opened, job: Job) -> None:
    from ..course.web.player import Player
    from ..graphics.theme import Theme

    player = Player(Theme(flags.theme == "dark"), job)
    lesson = _lesson(flags, opened)
    if lesson.pages:
        write_text(flags.out, player.of_lesson(lesson))
    else:
        write_text(flags.out, player.of_run(_staged(flags, opened, None)))


def _write_slides(flags: argparse.Namespace, opened: Opened, job: Job) -> None:
    from ..course.slides import write_slides
    from ..graphics.theme import Theme

    if flags.step or flags.size or flags.type_size:
        sentence = _("Slides take no --step, --size or --type-size. For one figure, add --page.")
        raise InputError(sentence)
    write_slides(_lesson(flags, opened), Theme(flags.theme == "dark"), flags.out, job)


def _words(name: str, text: str, choices: tuple[str, ...]) -> list[str]:
    return [parsers.named(name, parsers.one_of(choices), word) for word in text.split(",") if word]


def _moment(flags: argparse.Namespace, opened: Opened, page: Page | None) -> Moment:
    """Return the saved scene of a lab or page, with the changes that the flags ask for."""
    moment = replace(opened.moment or Moment(cursor=Cursor(LAST)), lab=opened.lab)
    if page:
        lab = page.lab.with_settings(options.settings_from(flags, page.lab.settings))
        if flags.rule and flags.page and lab.rule:  # even if the file has been renamed since
            lab = replace(lab, rule=opened.lab.rule)
        moment = page.moment.with_lab(lab)
    shown = moment.shown or Shown(measure="updates")
    if flags.stage is not None:
        names = _words("stage", flags.stage, (*ViewName,))
        shown = replace(shown, stage=tuple(map(ViewName, names)))
    if flags.hide is not None:
        hidden = frozenset(map(Detail, _words("hide", flags.hide, (*Detail,))))
        shown = replace(shown, hidden=hidden | (shown.hidden & {Detail.LOSS}))
    if flags.show is not None:
        words = _words("show", flags.show, _SHOWN)
        shown = replace(
            shown,
            overlays=frozenset(each for each in Overlay if each in words),
            hidden=frozenset(each for each in shown.hidden if each not in words),
            shows_errors="errors" in words,
            shows_cosine="cosine" in words,
        )
    if flags.stage is not None or ViewName.DERIVATION not in shown.stage:
        shown = replace(shown, lines=LINES)
    runs = parsers.named("runs", parsers.whole(1, limits.TRIALS), flags.runs or shown.runs)
    shown = replace(shown, runs=runs, measure=flags.measure or shown.measure)
    return replace(moment, shown=shown)


def _size(text: str) -> "QSize":
    from PySide6.QtCore import QSize

    from ..export.figure import LARGEST_SIDE, SMALLEST_SIDE

    sides = re.split("[xX×,]", text)
    if len(sides) != 2:
        raise InputError(_("--size is a width and a height, such as 800x600."))
    parse = parsers.whole(SMALLEST_SIDE, LARGEST_SIDE)
    width, height = (parsers.named("size", parse, side) for side in sides)
    return QSize(width, height)


def _draw(flags: argparse.Namespace, opened: Opened, job: Job) -> None:
    from ..course.page_frames import PageFrames
    from ..course.slides import slides_of
    from ..export.animation import WIDTHS, Animation
    from ..export.figure import Figure, parse_type_size
    from ..export.stills import write_still
    from ..graphics.theme import Theme
    from ..state.frame import Frame
    from ..state.results import Results

    width = flags.width and parsers.named("width", parsers.whole(*WIDTHS), flags.width)
    speed = flags.speed and parsers.named("speed", parsers.between(0.05, 1e8), flags.speed)
    type_size = flags.type_size and parsers.named("type-size", parse_type_size, flags.type_size)
    size = flags.size and _size(flags.size)
    theme = Theme(flags.theme == "dark").with_type_size(type_size or None)
    page = _page(flags, opened) or _page_for_no_points(opened)
    moment = _moment(flags, opened, page)
    if page and not len(page.lab.data) and flags.out.suffix.lower() != ".gif":
        lesson = opened.lesson
        slide = next(slides_of(lesson, lesson.pages.index(page), theme, job))
        write_still(slide.sheet, flags.out, job)
        return
    results = Results.compute(moment.lab, job)
    frame = Frame.of(moment, results, theme)
    if page and not flags.step and flags.out.suffix.lower() != ".gif":
        frame = PageFrames(page.with_moment(moment), results, theme, job).opening
    figure = Figure.of(None if flags.part == _WHOLE else ViewName(flags.part), frame.shown, size)
    figure.require_suited(frame)
    frame = figure.completed(frame, job)
    if frame.trials:
        if flags.measure and not frame.trials.statistics(flags.measure):
            raise InputError(_("These runs have no {measure}.").format(measure=flags.measure))
        for line in frame.trials.notes():
            note(line)
    if flags.step:
        t = parsers.named("step", parsers.whole(0, results.run.updates), flags.step)
        frame = frame.at(Cursor(t))
    if flags.out.suffix.lower() == ".gif":
        Animation(figure, frame, width, speed).write(flags.out, job)
    else:
        write_still(figure.sheet(frame), flags.out, job)
