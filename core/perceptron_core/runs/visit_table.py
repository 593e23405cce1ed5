"""The table of visits, as on an exam sheet: one row for each, with the weights after it."""

import math
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..data.dataset import subscripted
from ..forms.events import Visit
from ..forms.words import number_text, sign
from ..numerics.arrays import Floats, chunks
from ..storage.csv_out import number_lines, write_csv
from ..storage.disk import FilePath
from .record import Record
from .trace_table import MOST_FEATURES, has_vectors

MOST_COPIED = 2_000


_NO_VISITS = "The batch algorithm looks at all rows at once, so it has no table of visits."


def require_single_rows(run: Record) -> None:
    if run.space.row_visited(0) is None:
        raise InputError(_NO_VISITS)


def why_no_sheet(run: Record) -> str:
    """Empty where the table can be shown."""
    if run.space.row_visited(0) is None:
        return _NO_VISITS
    return "" if has_vectors(run) else f"Above {MOST_FEATURES} features, export the table as CSV."


def visit_names(run: Record) -> list[str]:
    features = range(1, run.space.points.shape[1] + 1)
    about = ["pass", "row", "label", *(f"x{j}" for j in features), "score", "output", "updated"]
    return [*about, "w0", *(f"w{j}" for j in features)]


def visit_row(visit: Visit) -> Floats:
    point, weights = visit.space.points[visit.visited], visit.weights_after
    if weights is None:  # of a kernel's w, only the bias weight is a number
        weights = np.append(float(visit.space.bias_weight(visit.after)), point * np.nan)
    about, result = (
        (visit.pass_number, visit.row, visit.label),
        (visit.score, visit.output, visit.updated),
    )
    return np.array([*about, *point, *result, *weights], float)


def write_visits(run: Record, path: FilePath, job: Job = UNWATCHED) -> None:
    require_single_rows(run)
    names, total = visit_names(run), run.trace.visit_total

    def blocks() -> Iterator[Floats]:
        events = run.visits()
        for part in chunks(total, 64 * len(names)):
            job.tick("Writing the visits", part.start, total)
            yield np.array(list(map(visit_row, islice(events, part.stop - part.start))))

    write_csv(path, names, blocks())


def visit_bytes(run: Record) -> int:
    """About how large the table's file would be."""
    total = run.trace.visit_total
    return (
        sum(len(number_lines(visit_row(v)[None])) for v in run.trace.visits(max(0, total - 1)))
        * total
    )


def sheet_names(run: Record) -> list[str]:
    """As people read them, with the bias where the course writes it."""
    features = range(1, run.space.points.shape[1] + 1)
    about = ["pass", "row", "y", *(subscripted("x", j) for j in features), "score", "ŷ", "update"]
    return about + _placed(
        run,
        ["b" if run.settings.show_bias == "apart" else "w₀"],
        [subscripted("w", j) for j in features],
    )


def sheet_row(run: Record, visit: Visit) -> list[str]:
    values, features = visit_row(visit), run.space.points.shape[1]
    if run.settings.show_bias == "apart":
        values[-features - 1] = float(run.space.bias_weight(visit.after) * run.space.conventions.x0)
    cells = ["" if math.isnan(value) else number_text(value) for value in values.tolist()]
    cells[:3] = str(visit.pass_number), str(visit.row), sign(visit.label)
    cells[-features - 3 : -features - 1] = sign(visit.output), "yes" if visit.updated else "no"
    return cells[: -features - 1] + _placed(
        run, cells[-features - 1 : -features], cells[-features:]
    )


def _placed(run: Record, bias: list[str], others: list[str]) -> list[str]:
    bias = bias if run.settings.x0 else []
    return bias + others if run.settings.show_bias == "first" else others + bias


def _sheet(run: Record) -> list[tuple[bool, list[str]]]:
    """Each row, with whether it begins a pass."""
    if reason := why_no_sheet(run):
        raise InputError(reason)
    if (total := run.trace.visit_total) > MOST_COPIED:
        raise InputError(f"A table of {total:,} visits is too long to copy. Export it as CSV.")
    return [
        ((visit.number - 1) % len(run.data) == 0, sheet_row(run, visit)) for visit in run.visits()
    ]


def as_markdown(run: Record) -> str:
    names = sheet_names(run)
    rows = [[f"**{cells[0]}**" if begins else "", *cells[1:]] for begins, cells in _sheet(run)]
    return "".join(f"| {' | '.join(row)} |\n" for row in (names, ["--:"] * len(names), *rows))


def as_latex(run: Record) -> str:
    def cell(text: str) -> str:
        if text.isascii() and text.isalpha() and len(text) > 1:
            return text
        text = re.sub(
            "[₀-₉]+", lambda digits: f"_{{{unicodedata.normalize('NFKC', digits[0])}}}", text
        )
        return "$" + text.replace("−", "-").replace("ŷ", r"\hat{y}") + "$" if text else ""

    names = sheet_names(run)
    lines = [rf"\begin{{tabular}}{{{'r' * len(names)}}}", " & ".join(map(cell, names)) + r" \\"]
    for begins, cells in _sheet(run):
        lines += [r"\hline"] * begins + [
            " & ".join(map(cell, [cells[0] * begins, *cells[1:]])) + r" \\"
        ]
    return "\n".join([*lines, r"\end{tabular}", ""])
