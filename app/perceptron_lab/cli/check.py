"""perceptron-lab check: is my answer right, and if not, why?"""

import json
from pathlib import Path

from perceptron_core.base.marks import plain
from perceptron_core.files.answer_table import answer_in
from perceptron_core.teaching.grading.answer import final_weights
from perceptron_core.teaching.grading.report import check_answer

from . import options
from .console import progress


def main(arguments: list[str]) -> int:
    parser = options.parser_for("check", "Check an answer, and find the convention behind it.")
    group = parser.add_argument_group("answer")
    given = group.add_mutually_exclusive_group(required=True)
    given.add_argument("--answer", metavar="W", help="your final weights, such as --answer=-3,1,1")
    given.add_argument("--table", type=Path, metavar="MINE.csv", help="your weights, step by step")
    group.add_argument("--json", action="store_true", help="print one JSON object")
    flags = options.parse(parser, arguments)

    with progress() as job:
        lab = options.open_and_report(flags, job).lab
        answer = answer_in(flags.table, lab) if flags.table else final_weights(flags.answer)
        report = check_answer(lab, answer, job)
    if flags.json:
        print(json.dumps(report.summary(), allow_nan=False))
        return 0
    print(*map(plain, report.lines), sep="\n")
    for each in report.explanations:
        changes = " ".join(
            f"--{name.replace('_', '-')}={value}" for name, value in each.settings.items()
        )
        print(f"{each.text} Use {changes}." if changes else each.text)
    return 0
