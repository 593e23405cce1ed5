"""The table of visits, as in an exam. Each visit has a row, with the weights after it."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

import numpy as np

from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..base.language import N_, _
from ..exact.arrays import Floats, chunks
from ..exact.writing import number_text, subscripted
from ..learning.engine.trace import Trace
from ..learning.events import Visit
from ..learning.forms.notation import Notation
from ..learning.forms.words import notation_of
from ..learning.spaces.classes import ClassesSpace, RivalsSpace
from ..learning.spaces.conventions import Ties
from ..learning.spaces.kernel import KernelSpace
from .csv_out import Csv, number_lines
from .readings import readings_of
from .run import Run
from .trace_table import MOST_FEATURES, has_vectors

_NO_VISITS = N_("The batch algorithm uses all points at once, so it has no table of visits.")
_CELLS_PER_COLUMN = 16  # the numbers are temporarily stored as text


# As numbers, for CSV.


def require_single_rows(run: Run) -> None:
    if not run.space.visits_single_rows:
        raise InputError(_(_NO_VISITS))


def visit_names(run: Run) -> list[str]:
    features = [f"x{j + 1}" for j in range(run.space.points.shape[1])]
    about = ["pass", "row", "label", *features, "score", "output", "updated"]
    classes = 0 if run.space.is_binary else len(run.data.class_labels)
    return about + run.space.weight_names() + [f"score{k + 1}" for k in range(classes)]


def _visit_rows(trace: Trace, done: int, count: int) -> Floats:
    """Return the table's rows for `count` visits, after skipping the first `done` visits."""
    space = trace.space
    rows, are_updates = trace.visited(done, count)
    after = trace.updates_by(done) + are_updates.cumsum()
    before = after - are_updates
    readings = readings_of(trace, np.append(before[0], after))
    scores = readings.scores(before, rows)
    columns = [
        np.arange(done, done + count) // space.visits_per_pass + 1,
        space.data.row_numbers(rows),
        space.data.classes.numbers(space.labels[rows]),
        space.rows.points_of(rows),
        scores,
        space.data.classes.numbers(readings.outputs(before, rows, scores)),
        are_updates,
        readings.weights(after),
    ]
    if not space.is_binary:
        columns.append(readings.scores_of_classes(before, rows))
    return np.column_stack(columns)


def _weights(visit: Visit) -> Floats:
    """Return the weights after a visit. With a kernel, all but the bias weight are NaN."""
    if (weights := visit.weights_after) is not None:
        return weights
    unknown = np.full(visit.space.points.shape[1], np.nan)
    return np.append(float(visit.space.bias_weight(visit.after)), unknown)


def visits_csv(run: Run, job: Job = UNWATCHED) -> Csv:
    require_single_rows(run)
    names = visit_names(run)
    total = run.trace.visit_total

    def blocks() -> Iterator[Floats]:
        of_a_state = run.space.count if isinstance(run.space, KernelSpace) else 0
        for part in chunks(total, _CELLS_PER_COLUMN * len(names) + of_a_state):
            job.tick(_("Writing the visits"), part.start, total)
            yield _visit_rows(run.trace, part.start, part.stop - part.start)

    return Csv(names, blocks())


def visit_bytes(run: Run) -> int:
    """Estimate how large the table's file would be, from its last row."""
    total = run.trace.visit_total
    if not total:
        return 0
    return total * len(number_lines(_visit_rows(run.trace, total - 1, 1)))


# As text, for people.


def why_no_sheet(run: Run) -> str:
    """Return the reason why the table cannot be shown, or an empty string if it can."""
    if not run.space.visits_single_rows:
        return _(_NO_VISITS)
    if not has_vectors(run.trace):
        return _("With more than {most} features, export the table as CSV.").format(
            most=MOST_FEATURES
        )
    return ""


def sheet_names(run: Run) -> list[str]:
    """Return the columns' headings, with the bias where the course writes it."""
    count = run.space.points.shape[1]
    features = [subscripted("x", j + 1) for j in range(count)]
    scores = [_("score")]
    weights = Notation.of(run.space.conventions).names(count)
    if not run.space.is_binary:
        classes = list(map(run.space.label_text, run.data.class_labels.tolist()))
        scores = [score_heading(name) for name in classes]
        weights = [weight_heading(weight, name) for name in classes for weight in weights]
    return [_("pass"), _("row"), "y", *features, *scores, "ŷ", _("update"), *weights]


def score_heading(class_name: str) -> str:
    return _("score of {name}").format(name=class_name)


def weight_heading(weight: str, class_name: str) -> str:
    return _("{weight} of {name}").format(weight=weight, name=class_name)


def sheet_row(visit: Visit) -> list[str]:
    space = visit.space
    weights = notation_of(visit).written(_weights(visit), with_bias=bool(space.x0))
    scores: Sequence[Fraction | float | None] = [visit.score]
    if isinstance(space, ClassesSpace):
        scores = space.scores(visit.before, visit.visited)
    return [
        str(visit.pass_number),
        str(visit.row),
        space.label_text(visit.label or 0),
        *map(number_text, space.rows.point(visit.visited).tolist()),
        *map(number_text, scores),
        _output_text(visit),
        _("yes") if visit.updated else _("no"),
        *("" if math.isnan(each) else number_text(each) for each in weights.ravel().tolist()),
    ]


def _output_text(visit: Visit) -> str:
    conventions = visit.space.conventions
    score = visit.space.score(visit.before, visit.visited)
    is_within_the_margin = conventions.margin and abs(score) <= conventions.margin
    if visit.space.is_binary and visit.updated and is_within_the_margin:
        return "0"  # undecided, as Fausett writes it
    if visit.space.is_binary and score == 0 and conventions.ties is Ties.MISTAKE:
        return _("tie")
    if isinstance(visit.space, RivalsSpace) and visit.updated and visit.output == visit.label:
        return _("close") if conventions.margin else _("tie")
    return visit.space.label_text(visit.output or 0)
