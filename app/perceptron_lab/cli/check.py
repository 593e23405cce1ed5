"""perceptron-lab check: check one answer, or mark a whole class."""

import argparse
import json
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.marks import plain
from perceptron_core.base.phrases import as_sentences, joined, with_colon
from perceptron_core.course.grading.report import Grader
from perceptron_core.course.grading.submission import TableText
from perceptron_core.course.homework.marking import Attempt, ClassMarker, MarkingOptions
from perceptron_core.course.homework.outputs import Outputs
from perceptron_core.files.tables.options import ReadOptions

from . import options
from .console import note, print_rows, progress


def main(arguments: list[str]) -> int:
    parser = options.parser_for(
        "check", _("Check an answer. If it differs, find the convention that explains it.")
    )
    group = parser.add_argument_group(_("answer"))
    given = group.add_mutually_exclusive_group(required=True)
    given.add_argument(
        "--answer", metavar="W", help=_("your final weights, such as --answer=-3,1,1")
    )
    given.add_argument(
        "--table",
        type=Path,
        metavar="MINE.csv",
        help=_("a table of your weights after each update"),
    )
    given.add_argument(
        "--answers", type=Path, metavar="CLASS.csv", help=_("a whole class's answers")
    )
    group.add_argument("--show-answers", action="store_true", help=_("also give the right answer"))
    group.add_argument("--json", action="store_true", help=_("print one JSON object"))
    add = parser.add_argument_group(_("marking a class")).add_argument
    of_a_class = [
        add("--student", metavar="COL", help=_("the column that identifies the students")),
        add("--answer-column", metavar="COL", help=_("the column with the answers")),
        add(
            "--attempt",
            choices=[each.value for each in Attempt],
            type=str.lower,
            help=_("which of a student's submissions counts"),
        ),
        add("--csv", type=Path, metavar="MARKS.csv", help=_("write the class's marks")),
        add("--roster", type=Path, metavar="FILE", help=_("a table with a row for each student")),
        add(
            "--gradebook",
            type=Path,
            metavar="OUT.csv",
            help=_("write a copy of the roster, with a column for the grades"),
        ),
        add(
            "--grades",
            metavar="right=10,convention=5",
            help=_("the grade for each verdict, such as right=10,convention=5 (default: right=1)"),
        ),
        add("--feedback", type=Path, metavar="FOLDER", help=_("write a file for each student")),
    ]
    flags = options.parse(parser, arguments)
    if flags.answers:
        _mark_class(flags)
    elif unused := [each.option_strings[0] for each in of_a_class if getattr(flags, each.dest)]:
        raise InputError(_("{flag} needs --answers.").format(flag=unused[0]))
    else:
        _check_one(flags)
    return 0


def _check_one(flags: argparse.Namespace) -> None:
    with progress() as job:
        opened = options.open_and_report(flags, job)
        if opened.lesson.is_homework:
            raise InputError(
                _(
                    "This file is a homework set, with a different problem for each student. "
                    "Give the class's answers with --answers."
                )
            )
        grader = Grader(opened.lab, job)
        given = TableText.of_file(flags.table, flags.encoding) if flags.table else flags.answer
        report = grader.check(given)
    solution = {"solution": grader.solution} if flags.show_answers else {}
    if flags.json:
        print(json.dumps(report.summary() | solution, allow_nan=False))
        return
    shown = [*report.working, grader.solution] if solution and not report.matches else []
    print(*map(plain, filter(None, [*report.lines, *shown])), sep="\n")
    for each in report.causes:
        changes = " ".join(
            f"--{name.replace('_', '-')}={value}" for name, value in each.settings.items()
        )
        print(joined(each.text, changes and _("Use {ways}.").format(ways=changes)))


def _mark_class(flags: argparse.Namespace) -> None:
    names = ("csv", "gradebook", "roster", "grades", "feedback", "show_answers", "encoding")
    outputs = Outputs(**{name: getattr(flags, name) for name in names})
    outputs.require_safe([flags.answers])
    with progress() as job:
        opened = options.open_and_report(flags, job, flags.csv, flags.gradebook)
        lesson = opened.lesson.revised(
            lambda lab: lab.with_settings(options.settings_from(flags, lab.settings)),
            pinned_too=False,
        )
        reading = MarkingOptions(
            student=flags.student,
            answer_column=flags.answer_column,
            attempt=flags.attempt,
            roster=flags.roster,
            reading=ReadOptions(encoding=flags.encoding),
        )
        marker = ClassMarker(flags.answers, opened.lab, lesson, reading)
        marks = marker.marks(job)
        notes = [*marker.notes, *outputs.write(marker, marks, job)]
    for each in notes:
        note(each.as_text(as_flags))
    if flags.json:
        print(json.dumps(marks.summary(), allow_nan=False))
        return
    if not (flags.csv or flags.gradebook):
        for mark in marks.each:
            print(
                joined(
                    as_sentences(with_colon(repr(mark.student), _(mark.verdict))), mark.explanation
                )
            )
        print()
    print_rows([(_(verdict), f"{count:,}") for verdict, count in marks.verdicts.items()])
    if marks.common_errors:
        print(f"\n{_('The most common errors:')}")
        print_rows([(f"{count:,}", error.words) for error, count in marks.common_errors])
