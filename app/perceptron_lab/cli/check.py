"""perceptron-lab check: is my answer right, and if not, why? Or the same for a whole class."""

import argparse
import json
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.disk import require_unused
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.marks import plain
from perceptron_core.base.phrases import as_sentences, joined, with_colon
from perceptron_core.course.grading.answer_table import table_in
from perceptron_core.course.grading.report import Grader
from perceptron_core.course.homework.class_lists import marks_from, write_list
from perceptron_core.files.tables.options import ReadOptions

from . import options
from .console import note, print_rows, progress


def main(arguments: list[str]) -> int:
    parser = options.parser_for("check", _("Check an answer, and find the convention behind it."))
    group = parser.add_argument_group(_("answer"))
    given = group.add_mutually_exclusive_group(required=True)
    given.add_argument(
        "--answer", metavar="W", help=_("your final weights, such as --answer=-3,1,1")
    )
    given.add_argument(
        "--table", type=Path, metavar="MINE.csv", help=_("your weights, step by step")
    )
    given.add_argument(
        "--answers", type=Path, metavar="CLASS.csv", help=_("a whole class's answers")
    )
    group.add_argument(
        "--student", metavar="COL", help=_("the column of the students in --answers")
    )
    group.add_argument("--csv", type=Path, metavar="MARKS.csv", help=_("write the class's marks"))
    group.add_argument("--json", action="store_true", help=_("print one JSON object"))
    flags = options.parse(parser, arguments)
    if flags.answers:
        _mark_class(flags)
    elif flags.csv or flags.student:
        raise InputError(_("--csv and --student need --answers."))
    else:
        _check_one(flags)
    return 0


def _check_one(flags: argparse.Namespace) -> None:
    with progress() as job:
        opened = options.open_and_report(flags, job)
        if opened.lesson.is_homework:
            raise InputError(_("This lab has a problem for each student. Mark it with --answers."))
        report = Grader(opened.lab, job).check(
            table_in(flags.table) if flags.table else flags.answer
        )
    if flags.json:
        print(json.dumps(report.summary(), allow_nan=False))
        return
    print(*map(plain, report.lines), sep="\n")
    for each in report.explanations:
        changes = " ".join(
            f"--{name.replace('_', '-')}={value}" for name, value in each.settings.items()
        )
        print(joined(each.text, changes and _("Use {ways}.").format(ways=changes)))


def _mark_class(flags: argparse.Namespace) -> None:
    if flags.csv:
        require_unused(flags.csv, [flags.answers])
    with progress() as job:
        opened = options.open_and_report(flags, job, flags.csv)
        lesson = opened.lesson.revised(
            lambda lab: lab.with_settings(options.settings_from(flags, lab.settings)),
            pinned_too=False,
        )
        reading = ReadOptions(encoding=flags.encoding)
        marks, notes = marks_from(flags.answers, opened.lab, lesson, job, flags.student, reading)
    for each in notes:
        note(each.told(as_flags))
    if flags.csv:
        write_list(marks.rows, flags.csv)
    if flags.json:
        print(json.dumps(marks.summary(), allow_nan=False))
        return
    if not flags.csv:
        for mark in marks.each:
            print(
                joined(
                    as_sentences(with_colon(repr(mark.student), _(mark.verdict))), mark.explanation
                )
            )
        print()
    print_rows([(_(verdict), f"{count:,}") for verdict, count in marks.verdicts.items()])
    if marks.slips:
        print(f"\n{_('The most common slips:')}")
        print_rows([(f"{count:,}", slip.words) for slip, count in marks.slips])
