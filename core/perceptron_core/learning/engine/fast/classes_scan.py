"""This is the compiled loop for several classes, under the winner's rule or the rivals'."""

from ....exact.arrays import Floats, Ints
from .course import BY_HAND, PAUSED, Course, Found, Scanned, after_visit

Memory = tuple[Floats, Ints, Floats, Floats, Ints]
"""These are the points, their classes, each class's w, room for the scores, each update's signs."""
Choices = tuple[bool, bool, float]
"""These say whether all rivals pay, whether the last wins a tie, and how far a score may be off."""


def scan_classes(memory: Memory, choices: Choices, course: Course, found: Found) -> Scanned:
    x, places, w, scores, signs = memory
    all_rivals_pay, last_wins_ties, error = choices
    queue, starts_over, position, streak, gap, goal, budget = course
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

        judged = own if all_rivals_pay else winner
        is_update = False
        for k in range(classes):
            if k != judged and abs(scores[k] - scores[judged]) < 2 * error:
                reason = BY_HAND
            loses = k != own and (scores[k] >= scores[own] if all_rivals_pay else k == winner)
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
    return reason, visits, updates, position, streak, gap
