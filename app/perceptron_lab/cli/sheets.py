"""perceptron-lab sheets: a problem of their own for each student, and its solution."""

import argparse
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.language import ngettext
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.class_lists import students_from
from perceptron_core.files.tables.options import READ_HELP, ReadOptions
from perceptron_core.learning.settings.settings import Settings

from . import options
from .console import note, progress
from .desktop import start_qt


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="perceptron-lab sheets",
        usage="%(prog)s (--roster FILE | --count N) [options] --out FOLDER",
        description="Give each student a problem of their own, to work by hand.",
    )
    add = parser.add_argument_group("sheets").add_argument
    add("--roster", type=Path, metavar="FILE", help="a table with a row for each student")
    add("--student", metavar="COL", help="the column of their ids (default: student, or the like)")
    add("--encoding", metavar="NAME", help=READ_HELP["encoding"])
    add("--sheet", metavar="NAME", help="the workbook's sheet")
    add("--count", metavar="N", help="in place of a roster: so many numbered sheets")
    add("--points", metavar="N", help="in each problem (default: 5)")
    add("--dimension", metavar="D", help="how many features (default: 2)")
    add("--updates", metavar="A-B", help="the range of T (default: 4-7)")
    add("--title", default="", help="at the top of each sheet")
    add("--out", type=Path, required=True, metavar="FOLDER", help="for the four files")
    options.add_settings(parser, with_rule=False)
    return parser


def main(arguments: list[str]) -> int:
    flags = _parser().parse_args(options.with_values_joined(arguments))
    settings = options.settings_from(flags, Settings())
    given = {name: getattr(flags, name) for name in ("points", "dimension", "updates")}
    recipe = Recipe.usual(PENCIL, **given)
    reading = ReadOptions(encoding=flags.encoding, sheet=flags.sheet)
    students, notes = students_from(flags.roster, flags.count, flags.student, reading)
    for each in notes:
        note(each.told(as_flags))
    start_qt(off_screen=True)

    from ..export.sheets import FILES, Assignment

    with progress() as job:
        in_use = [flags.roster] if flags.roster else []
        Assignment(students, recipe, settings, flags.title).write(flags.out, in_use, job)
    sentence = ngettext(
        "Wrote {count:,} sheet to {folder}: {files}.",
        "Wrote {count:,} sheets to {folder}: {files}.",
        len(students),
    )
    print(sentence.format(count=len(students), folder=flags.out, files=", ".join(FILES)))
    note("Hand out problems.pdf alone. The other three hold the answers.")
    return 0
