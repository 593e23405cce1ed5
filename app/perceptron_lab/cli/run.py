"""perceptron-lab run: one run, as a summary, as JSON or as a trace."""

import json
from pathlib import Path

import numpy as np

from perceptron_core.base import parsers
from perceptron_core.base.advice import Advice, as_flags, with_advice
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, ngettext
from perceptron_core.base.phrases import with_commas
from perceptron_core.exact.arrays import Ints
from perceptron_core.exact.writing import exact_text, vector_text
from perceptron_core.explain.verdict import UNSCALED, report, verdict
from perceptron_core.files.points_csv import predictions_csv
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.learning.spaces.conventions import BiasPlace
from perceptron_core.runs.run import Run
from perceptron_core.runs.trace_csv import parse_every, trace_csv
from perceptron_core.runs.visit_sheet import as_latex, as_markdown
from perceptron_core.runs.visit_table import require_single_rows, visit_bytes, visits_csv

from . import options
from .console import note, print_rows, progress

_TABLES = {"markdown": as_markdown, "latex": as_latex}
_LARGE_BYTES = 10_000_000


def main(arguments: list[str]) -> int:
    parser = options.parser_for("run", _("Run the perceptron once, and report the result."))
    output = parser.add_argument_group(_("output"))
    output.add_argument("--json", action="store_true", help=_("print one JSON object"))
    output.add_argument(
        "--trace", type=Path, metavar="OUT.csv", help=_("write one row for each update")
    )
    output.add_argument(
        "--every", default=1, metavar="K", help=_("write only every K-th update, and the last one")
    )
    output.add_argument(
        "--all-columns",
        action="store_true",
        help=_("write x and w even with more than 100 features"),
    )
    output.add_argument(
        "--visits", type=Path, metavar="OUT.csv", help=_("write one row for each visit to a point")
    )
    output.add_argument(
        "--table", choices=_TABLES, help=_("print the table of visits instead of the summary")
    )
    output.add_argument(
        "--predictions",
        type=Path,
        metavar="OUT.csv",
        help=_("write the predictions for the test points"),
    )
    flags = options.parse(parser, arguments)
    every = parsers.named("every", parse_every, flags.every)

    with progress() as job:
        lab = options.open_and_report(flags, job, flags.trace, flags.visits, flags.predictions).lab
        if flags.predictions and not lab.test:
            raise InputError(_("--predictions needs --test FILE or --test-share."))
        run = lab.train(job)
        if flags.trace:
            trace_csv(run.trace, every, flags.all_columns, job).write(flags.trace)
        if flags.visits:
            require_single_rows(run)
            if (size := visit_bytes(run)) > _LARGE_BYTES:
                sentence = _("Writing {count:,} visits, about {megabytes:,.0f} MB.")
                note(sentence.format(count=run.trace.visit_total, megabytes=size / 1e6))
            visits_csv(run, job).write(flags.visits)
        if flags.predictions:
            predictions_csv(run, job).write(flags.predictions)
    if verdict(run).offers_standardizing:
        reason = _(UNSCALED) if flags.json or flags.table else ""  # the summary has it already
        note(with_advice(reason, [Advice({"standardize": True})], as_flags))
    if flags.json:
        print(json.dumps(run.summary(as_flags), allow_nan=False))
    elif flags.table:
        print(_TABLES[flags.table](run), end="")
    else:
        _print_summary(run)
    return 0


def _counts(counts: Ints | None) -> str | None:
    return None if counts is None else vector_text(counts.astype(float), 12, exact_text)


def _weights(run: Run) -> str | None:
    if run.weights is None:
        return None
    placed = map(Notation.of(run.space.conventions).entries, np.atleast_2d(run.weights))
    text = "; ".join(vector_text(w, 12, "{:.10g}".format) for w in placed)
    is_bias_last = run.settings.x0 and run.settings.show_bias is BiasPlace.LAST
    return _("{w}, bias last").format(w=text) if is_bias_last else text


def _print_summary(run: Run) -> None:
    summary = run.summary()
    alpha = run.alpha
    points = ngettext("{count:,} point", "{count:,} points", len(run.data))
    features = ngettext("{count:,} feature", "{count:,} features", run.data.features)
    size = [points.format(count=len(run.data)), features.format(count=run.data.features)]
    has_b = summary["bias"] is not None and (
        alpha is not None or run.settings.show_bias is BiasPlace.APART
    )
    votes = summary.get("votes")
    rows = {
        _("data"): with_commas([*size, run.problem.transform.describe()]),
        _("algorithm"): run.name,
        _("updates"): f"{run.updates:,}",
        _("passes"): f"{run.passes:,}",
        _("per pass"): _counts(run.updates_per_pass),
        _("per row"): _counts(run.updates_per_row),
        _("last row"): summary["last_row"],
        _("weights"): _weights(run),
        _("classes"): ", ".join(map(str, summary.get("classes", ()))),
        _("votes"): votes and _counts(np.array([vote["count"] for vote in votes])),
        _("alpha"): None if alpha is None else vector_text(alpha, 12, exact_text),
        "b": f"{summary['bias']:.12g}" if has_b else None,
        _("errors"): _("{errors:,} of {count:,}").format(errors=run.errors, count=len(run.data)),
        "w_f": None if run.w_f is None else vector_text(run.w_f.ravel().round(12), 12),
        _("bound"): None if run.bound is None else f"{run.bound:.9g}",
    }
    print(report(run), end="\n\n")
    print_rows([(name, str(text).replace("−", "-")) for name, text in rows.items() if text])
