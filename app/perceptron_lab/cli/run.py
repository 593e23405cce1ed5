"""perceptron-lab run: one run, as a summary, as JSON or as a trace."""

import json
from pathlib import Path

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.text import counted
from perceptron_core.explain.verdict import UNSCALED, verdict
from perceptron_core.formats.points_csv import write_predictions
from perceptron_core.numerics.writing import exact_text, vector_text
from perceptron_core.runs.run import Run
from perceptron_core.runs.trace_csv import write_trace

from . import options
from .console import note, print_rows, progress


def main(arguments: list[str]) -> int:
    parser = options.parser_for("run", "Run the perceptron once, and report the result.")
    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print one JSON object")
    output.add_argument("--trace", type=Path, metavar="OUT.csv", help="write every step")
    output.add_argument("--every", default=1, metavar="K", help="only every K-th, and the last")
    output.add_argument("--all-columns", action="store_true", help="x and w above 100 features too")
    output.add_argument("--predictions", type=Path, metavar="OUT.csv", help="for the test points")
    flags = options.parse(parser, arguments)
    every = parsers.named("every", parsers.whole(1, 10**12), flags.every)

    with progress() as job:
        lab = options.open_and_report(flags, job, flags.trace, flags.predictions).lab
        if flags.predictions and not lab.test:
            raise InputError("--predictions needs --test FILE.")
        run = lab.train(job)
        if flags.trace:
            write_trace(run, flags.trace, every, flags.all_columns, job)
        if flags.predictions:
            write_predictions(run, flags.predictions, job)
    if verdict(run).offers_standardizing:
        note(f"{UNSCALED} Use --standardize.")
    if flags.json:
        print(json.dumps(run.summary(), allow_nan=False))
    else:
        _print_summary(run)
    return 0


def _print_summary(run: Run) -> None:
    ending, summary = verdict(run), run.summary()
    alpha = run.alpha
    data = f"{counted(len(run.data), 'point')}, {counted(run.data.features, 'feature')}"
    rows = {
        "data": ", ".join(filter(None, [data, run.problem.transform.describe()])),
        "algorithm": run.settings.algorithm,
        "updates": f"{run.updates:,}",
        "last row": summary["last_row"],
        "weights": None if run.weights is None else vector_text(run.weights, 12, "{:.10g}".format),
        "alpha": None if alpha is None else vector_text(alpha, 12, exact_text),
        "b": None if alpha is None else f"{summary['bias']:.12g}",
        "errors": f"{run.errors:,} of {len(run.data):,}",
        "w_f": None if run.w_f is None else vector_text(run.w_f.round(12), 12),
        "bound": None if run.bound is None else f"{run.bound:.9g}",
    }
    print(ending.headline, ending.detail, "", sep="\n")
    print_rows([(name, str(text).replace("−", "-")) for name, text in rows.items() if text])
