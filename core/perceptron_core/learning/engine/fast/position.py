"""The inputs and results of a compiled loop."""

from typing import NamedTuple

from ....exact.arrays import Ints

# The reasons for which a loop returns. Plain numbers keep numba's cache simple.
PAUSED, BY_HAND, NEEDS_GRAM_ROW, DIVERGED = range(4)


class ScanPosition(NamedTuple):
    """Where a loop starts in the queue of points, and when it must pause."""

    queue: Ints
    """The indices of the points, which are visited in order, repeating."""
    starts_over: bool
    """Whether the loop returns to the first point after an update."""
    position: int
    streak: int
    """Number of consecutive visits without an update, counted toward `goal`."""
    gap: int
    """Number of visits since the last update."""
    goal: int
    """The loop pauses after this many consecutive visits without an update."""
    budget: int
    """The loop pauses after this many visits."""


class UpdateLog(NamedTuple):
    """The point of each update, and the visits since the last one. The loop pauses when full."""

    rows: Ints
    gaps: Ints


class ScanResult(NamedTuple):
    """Why a loop returned, how much it did, and where it stopped."""

    reason: int
    visits: int
    updates: int
    position: int
    streak: int
    gap: int


def after_visit(
    is_update: bool, starts_over: bool, count: int, position: int, streak: int, gap: int
) -> tuple[int, int, int]:
    """Return the `ScanPosition` counters after one more visit, in a queue of `count` points."""
    following = position + 1 if position + 1 < count else 0
    if not is_update:
        return following, streak + 1, gap + 1
    return (0 if starts_over else following), 0, 0
