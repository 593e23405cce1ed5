"""Every scanning loop is given a course through the rows, and says how far it has got."""

from ....exact.arrays import Ints

# A loop hands control back for one of these reasons. Plain numbers keep numba's cache simple.
PAUSED, BY_HAND, NEEDS_GRAM_ROW, BLEW_UP = range(4)

Course = tuple[Ints, bool, int, int, int, int, int]
"""These are the queue, whether it starts over, the position, streak, gap, goal and budget.

The loop visits the queue's rows in a circle. It pauses after `budget` visits, or once the streak of
visits with no update has reached `goal`. The gap counts the visits since the last update.
"""
Found = tuple[Ints, Ints]
"""The loop writes each update's row and gap into these, and pauses when they are full."""
Scanned = tuple[int, int, int, int, int, int]
"""These are the reason to return, the visits and updates made, the position, streak and gap."""


def after_visit(
    is_update: bool, starts_over: bool, count: int, position: int, streak: int, gap: int
) -> tuple[int, int, int]:
    """Return the position in a queue of `count` rows, the streak and the gap, one visit later."""
    following = position + 1 if position + 1 < count else 0
    if not is_update:
        return following, streak + 1, gap + 1
    return (0 if starts_over else following), 0, 0
