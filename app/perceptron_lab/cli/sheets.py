"""perceptron-lab sheets: a different problem for each student, with its solution."""

import argparse
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.language import _, ngettext
from perceptron_core.course.homework.roster import students_from
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.tables.options import READ_HELP, ReadOptions
from perceptron_core.learning.settings.presets import PRESETS, with_preset
from perceptron_core.learning.settings.settings import Settings

from . import options
from .console import note, progress
from .desktop import start_drawing, warn_of_missing_font
from .parser import new_parser

OFFERED: options.Offered = {
    "preset": tuple(
        name for name in PRESETS if not with_preset(Settings(), name).order_in_use.is_random
    ),
    "algorithm": ("primal", "dual"),
    "order": ("cyclic", "first"),
    "init": ("zero", "ones", "W0,W1,W2"),
    **dict.fromkeys(("start_row", "ties", "update", "margin", "threshold"), ()),
    **dict.fromkeys(("eta", "x0", "show_bias"), ()),
}


def _parser() -> argparse.ArgumentParser:
    parser = new_parser(
        "sheets",
        _("(--roster FILE | --count N) [options] --out FOLDER"),
        _("Make a different problem for each student, to be solved by hand."),
    )
    add = parser.add_argument_group(_("sheets")).add_argument
    add("--roster", type=Path, metavar="FILE", help=_("a table with a row for each student"))
    add(
        "--student",
        metavar="COL",
        help=_("the column with the student IDs (default: found by its name)"),
    )
    add("--encoding", metavar="NAME", help=_(READ_HELP["encoding"]))
    add("--sheet", metavar="NAME", help=_("the workbook's sheet"))
    add("--count", metavar="N", help=_("make this many numbered sheets, without a roster"))
    add("--points", metavar="N", help=_("the number of points in each problem (default: 5)"))
    add("--dimension", metavar="D", help=_("the number of features (default: 2)"))
    add("--updates", metavar="A-B", help=_("how many updates each problem takes (default: 4-7)"))
    add(
        "--seed",
        metavar="N",
        help=_("the random seed from which the problems are made (default: a new one)"),
    )
    add("--title", default="", help=_("the title at the top of each sheet"))
    add("--out", type=Path, required=True, metavar="FOLDER", help=_("the folder to write to"))
    options.add_settings(parser, only=OFFERED, own_flags=("--seed",))
    return parser


def main(arguments: list[str]) -> int:
    flags = _parser().parse_args(options.with_values_joined(arguments))
    settings = options.settings_from(flags, Settings())
    given = {name: getattr(flags, name) for name in ("points", "dimension", "updates")}
    recipe = Recipe.usual(PENCIL, **given)
    reading = ReadOptions(encoding=flags.encoding, sheet=flags.sheet)
    students, notes = students_from(flags.roster, flags.count, flags.student, reading)
    for each in notes:
        note(each.as_text(as_flags))
    start_drawing()

    from ..course.homework.sheets import HANDING_OUT, Assignment

    assignment = Assignment(students, recipe, settings, flags.title, flags.seed)
    warn_of_missing_font(assignment.words)
    with progress() as job:
        in_use = [flags.roster] if flags.roster else []
        notes = assignment.write(flags.out, in_use, job)
    for each in notes:
        note(each.text)
    sentence = ngettext(
        "Wrote {count:,} sheet to {folder}.",
        "Wrote {count:,} sheets to {folder}.",
        len(students),
    )
    print(sentence.format(count=len(students), folder=flags.out))
    note(_(HANDING_OUT))
    return 0
