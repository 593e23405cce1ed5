"""perceptron-lab trials: many runs with fresh seeds."""

import json
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.language import _, ngettext
from perceptron_core.learning.engine.outcome import Outcome
from perceptron_core.runs.trials import MEASURES, STATISTICS, Trials, run_trials

from . import options
from .console import note, print_rows, progress


def main(arguments: list[str]) -> int:
    parser = options.parser_for(
        "trials", "Repeat the run with fresh seeds, and fresh generated data."
    )
    output = parser.add_argument_group("trials")
    output.add_argument("--runs", default=1000, metavar="N", help="how many (default: 1000)")
    output.add_argument("--csv", type=Path, metavar="OUT.csv", help="write one row per run")
    output.add_argument("--json", action="store_true", help="print one JSON object")
    flags = options.parse(parser, arguments)

    with progress() as job:
        trials = run_trials(options.open_and_report(flags, job, flags.csv).lab, flags.runs, job)
        if flags.csv:
            trials.write_csv(flags.csv, job)
    for line in trials.notes():
        note(line)
    if flags.json:
        print(json.dumps(trials.summary(as_flags), allow_nan=False))
    else:
        _print_summary(trials)
    return 0


def _print_summary(trials: Trials) -> None:
    heading = ngettext(
        "{count:,} run, {converged:,} converged",
        "{count:,} runs, {converged:,} converged",
        len(trials),
    )
    print(heading.format(count=len(trials), converged=trials.count(Outcome.CONVERGED)), end="\n\n")
    rows = [("", "".join(f"{name:>13}" for name in (*STATISTICS, "runs")))]
    for measure, title in (MEASURES | {"bound": "Bound on T"}).items():
        if figures := trials.statistics(measure):
            rows.append(
                (
                    _(title),
                    "".join(
                        f"{value:>13.{7 if name == 'runs' else 6}g}"
                        for name, value in figures.items()
                    ),
                )
            )
    print_rows(rows)
