"""perceptron-lab trials: many runs with fresh seeds."""

import json
from collections.abc import Iterable
from pathlib import Path

from perceptron_core.base.advice import as_flags
from perceptron_core.base.language import N_, _, ngettext
from perceptron_core.base.phrases import padding
from perceptron_core.learning.engine.outcome import Outcome
from perceptron_core.runs.trials import MEASURES, STATISTICS, Trials, run_trials

from . import options
from .console import note, print_rows, progress

_COLUMN_WIDTH = 13


def main(arguments: list[str]) -> int:
    parser = options.parser_for(
        "trials",
        _("Repeat the run with different seeds. Generated data is drawn again for each run."),
    )
    output = parser.add_argument_group(_("trials"))
    output.add_argument(
        "--runs", default=1000, metavar="N", help=_("the number of runs (default: 1000)")
    )
    output.add_argument("--csv", type=Path, metavar="OUT.csv", help=_("write one row per run"))
    output.add_argument("--json", action="store_true", help=_("print one JSON object"))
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
    rows = [("", _in_columns(map(_, (*STATISTICS, N_("runs")))))]
    titles = {measure: trials.title_of(measure) for measure in MEASURES}
    for measure, title in (titles | {"bound": _("Bound on T")}).items():
        if figures := trials.statistics(measure):
            cells = (f"{value:.{7 if name == 'runs' else 6}g}" for name, value in figures.items())
            rows.append((title, _in_columns(cells)))
    print_rows(rows)


def _in_columns(cells: Iterable[str]) -> str:
    return "".join(padding(cell, _COLUMN_WIDTH) + cell for cell in cells)
