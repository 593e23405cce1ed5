"""The table of visits, as on an exam sheet: one row for each, with the weights after it."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ..base.disk import FilePath
from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..data.dataset import subscripted
from ..exact.arrays import Floats, chunks
from ..exact.typed_numbers import typed
from ..learning.events import Visit
from ..learning.forms.words import number_text
from .csv_out import number_lines, write_csv
from .record import Record
from .trace_table import MOST_FEATURES, has_vectors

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
    return about + run.space.weight_names()


def visit_row(visit: Visit) -> Floats:
    point, weights = visit.space.rows.point(visit.visited), visit.weights_after
    if weights is None:  # of a kernel's w, only the bias weight is a number
        weights = np.append(float(visit.space.bias_weight(visit.after)), point * np.nan)
    label, output = visit.space.data.classes.numbers(np.array([visit.label, visit.output]))
    about, result = (visit.pass_number, visit.row, label), (visit.score, output, visit.updated)
    return np.array([*about, *point, *result, *weights.ravel()], float)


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
    names = _placed(
        run,
        ["b" if run.settings.show_bias == "apart" else "w₀"],
        [subscripted("w", j) for j in features],
    )
    if run.space.is_binary:
        return about + names
    return about + [
        f"{name} of {run.space.label_text(k)}"
        for k in run.data.class_labels.tolist()
        for name in names
    ]


def sheet_row(run: Record, visit: Visit) -> list[str]:
    values, space, features = visit_row(visit), run.space, run.space.points.shape[1]
    weights = values[features + 6 :].reshape(-1, features + 1)
    if run.settings.show_bias == "apart":
        weights[:, 0] = [float(typed(w0) * space.conventions.x0) for w0 in weights[:, 0]]

    def texts(numbers: Floats) -> list[str]:
        return ["" if math.isnan(value) else number_text(value) for value in numbers.tolist()]

    label, output = (space.label_text(each or 0) for each in (visit.label, visit.output))
    if (
        space.conventions.margin
        and abs(space.score(visit.before, visit.visited)) <= space.conventions.margin
    ):
        output = "0"  # undecided, as Fausett writes it
    about = [str(visit.pass_number), str(visit.row), label, *texts(values[3 : features + 4])]
    after = [cell for row in map(texts, weights) for cell in _placed(run, row[:1], row[1:])]
    return [*about, output, "yes" if visit.updated else "no", *after]


def _placed(run: Record, bias: list[str], others: list[str]) -> list[str]:
    bias = bias if run.settings.x0 else []
    return bias + others if run.settings.show_bias == "first" else others + bias
