"""The compiled loop for the multiclass rules "highest score" and "all rivals"."""

from typing import NamedTuple

from ....exact.arrays import Floats, Ints
from .position import BY_HAND, PAUSED, ScanPosition, ScanResult, UpdateLog, after_visit


class ClassesArrays(NamedTuple):
    """The arrays that the loop reads and changes."""

    x: Floats
    places: Ints
    """The class of each point, counted from 0."""
    w: Floats
    """One row for each class."""
    scores: Floats
    """Buffer for the scores of one point."""
    signs: Ints
    """For each update, +1 for the class to which x is added, and −1 where it is subtracted."""


class ClassesOptions(NamedTuple):
    """The rule, and a bound on the rounding errors."""

    updates_all_rivals: bool
    last_wins_ties: bool
    margin: float
    error: float
    """The largest error of any score."""


def scan_classes(
    arrays: ClassesArrays, options: ClassesOptions, place: ScanPosition, found: UpdateLog
) -> ScanResult:
    x, places, w, scores, signs = arrays
    updates_all_rivals, last_wins_ties, margin, error = options
    queue, starts_over, position, streak, gap, goal, budget = place
    updated_rows, gaps = found
    classes, width = w.shape
    reason = PAUSED
    visits = 0
    updates = 0
    while visits < budget and streak < goal and updates < len(updated_rows):
        row = queue[position]
        own = places[row]
        winner = 0
        for k in range(classes):
            score = 0.0
            for j in range(width):
                score += w[k, j] * x[row, j]
            scores[k] = score
            if score > scores[winner] or (last_wins_ties and score == scores[winner]):
                winner = k

        judged = own if updates_all_rivals else winner
        is_update = False
        for k in range(classes):
            lead = scores[judged] - scores[k] - margin
            if k != judged and abs(lead) < 2 * error:
                reason = BY_HAND
            loses = k != own and (lead <= 0 if updates_all_rivals else k == winner)
            signs[updates, k] = -1 if loses else 0
            is_update |= loses
        if reason == BY_HAND:
            break

        if is_update:
            signs[updates, own] = 1
            for k in range(classes):
                if signs[updates, k]:
                    for j in range(width):
                        w[k, j] += signs[updates, k] * x[row, j]
            updated_rows[updates] = row
            gaps[updates] = gap + 1
            updates += 1
        visits += 1
        position, streak, gap = after_visit(
            is_update, starts_over, len(queue), position, streak, gap
        )
    return ScanResult(reason, visits, updates, position, streak, gap)
