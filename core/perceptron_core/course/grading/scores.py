"""Checks the scores in a table whose weights are right."""

from collections.abc import Iterator

import numpy as np

from ...exact.arrays import Floats
from ...learning.spaces.classes import ClassesSpace
from ...runs.run import Run
from ...runs.snapshot import Snapshot
from .answer import Answer
from .matching import RowFor, TableMatch


def _ways_to_score(step: Snapshot | None, width: int) -> Floats:
    """Return a visit's score in each way that tables write it. All are NaN if there is no visit.

    A table may multiply by y, leave the threshold out, or score the row again after its update.
    """
    visit = step.visit if step else None
    if not visit or visit.index is None:
        return np.full((6, width), np.nan)
    space = visit.space
    if isinstance(space, ClassesSpace):
        return np.tile(np.array(space.scores(visit.before, visit.index), float), (6, 1))
    before = float(space.score(visit.before, visit.index))
    after = float(space.score(visit.after, visit.index))
    plain = np.array([[before], [before + float(space.conventions.threshold)], [after]])
    return np.vstack([plain, (visit.label or 1) * plain])


def _each_reading(answer: Answer, run: Run, match: TableMatch) -> Iterator[list[int]]:
    """A row's score may have led to its weights, or have been made with them."""
    assert answer.scores is not None
    theirs = answer.scores[: match.right_rows]
    tolerance = Answer(np.nan_to_num(answer.scores)).tolerance[: match.right_rows]
    steps = [match.snapshot(run, row) for row in range(len(theirs) + 1)]
    ours = np.array([_ways_to_score(step, theirs.shape[1]) for step in steps])
    for shift in (0, 1):
        for way in ours[shift : shift + len(theirs)].transpose(1, 0, 2):
            is_wrong = (abs(way - theirs) > tolerance).any(axis=1)
            # A reading must account for every score but that of a start or a closing row.
            if (np.isnan(way) & ~np.isnan(theirs)).any(axis=1)[1:-1].sum() <= len(run.data):
                yield np.flatnonzero(is_wrong).tolist()


def wrong_scores(
    answer: Answer, run: Run, matches: list[TableMatch]
) -> tuple[TableMatch, list[int]]:
    """Return the layout under which the fewest scores are wrong, and their rows from 0."""
    if answer.scores is None or not matches[0].right_rows:
        return matches[0], []
    readings = [
        (match, wrong)
        for match in matches
        if match.row_for is not RowFor.PASS
        for wrong in _each_reading(answer, run, match)
    ]
    return min(readings, key=lambda each: len(each[1]), default=(matches[0], []))
