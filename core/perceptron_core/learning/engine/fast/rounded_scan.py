"""The compiled loops for the rules in `forms.shapes`. They always sum in the same order."""

import math
from typing import NamedTuple

from ....exact.arrays import Floats, Ints
from ....exact.rounding import EPSILON, TINY
from ...forms.shapes import InFloats, dot, never_zero
from .position import BY_HAND, PAUSED, ScanPosition, ScanResult, UpdateLog, after_visit

_SAFE_NORM = 1e59  # no weight has diverged while ‖w‖ is below this
_LEAST_NORMAL = 1e-300  # below it, even halving may round


class RoundedArrays(NamedTuple):
    """The arrays that the loops read and change."""

    z: Floats
    """y·x for each point."""
    labels: Ints
    squares: Floats
    """‖x‖² for each point, or −1 until it is needed."""
    w: Floats
    after: Floats
    """Buffer for the next w."""


class Numbers(NamedTuple):
    """The settings as floats."""

    eta: float
    margin: float
    threshold: float
    row_error: float
    """The relative error of a point."""


class RoundedOptions(NamedTuple):
    """Which updates the compiled loop makes, and which it leaves to the exact rule."""

    updates_always: bool
    may_update: bool
    """Whether w is held in floats. Otherwise each update is left to the exact rule."""
    is_exact: bool
    """Whether the floats equal the exact weights."""


def squared_length(z: Floats, squares: Floats, row: int) -> float:
    if squares[row] < 0:
        squares[row] = dot(z[row], z[row])
    return float(squares[row])


def scan_rounded(
    step_size: InFloats | None,
    entry_rule: InFloats | None,
    arrays: RoundedArrays,
    numbers: Numbers,
    options: RoundedOptions,
    place: ScanPosition,
    found: UpdateLog,
) -> ScanResult:
    """Visit the points with the rule that is given. Leave an uncertain visit to the caller."""
    z, labels, squares, w, after = arrays
    eta, margin, threshold, row_error = numbers
    updates_always, may_update, is_exact = options
    queue, starts_over, position, streak, gap, goal, budget = place
    updated_rows, gaps = found
    share = (len(w) + 4) * EPSILON + row_error
    floor = 4 * EPSILON * (abs(threshold) + margin) + TINY * len(w)
    norm = math.sqrt(dot(w, w))  # from here on it is only an upper bound
    reason = PAUSED
    visits = 0
    updates = 0
    while visits < budget and streak < goal and updates < len(updated_rows):
        row = queue[position]
        y = float(labels[row])
        signed = dot(w, z[row])
        square = squared_length(z, squares, row)
        is_update = True
        if not updates_always:
            lead = signed - y * threshold - margin
            if abs(lead) <= share * norm * math.sqrt(square) + floor:
                size = 0.0
                for j in range(len(w)):
                    size += abs(w[j] * z[row, j])
                if abs(lead) <= share * size + floor * (1 + math.sqrt(square)):
                    reason = BY_HAND
                    break
            is_update = lead < 0

        if is_update:
            is_safe = may_update
            if step_size is not None:
                factor = step_size(y * signed, y, square, eta, margin) * y
                norm += abs(factor) * math.sqrt(square)
                is_safe &= norm < _SAFE_NORM
                if margin:  # a step that changes nothing may be no update
                    moves = False
                    for j in range(len(w)):
                        moves |= w[j] + factor * z[row, j] != w[j]
                    is_safe &= moves
                if is_safe:
                    for j in range(len(w)):
                        w[j] += factor * z[row, j]
            if entry_rule is not None:
                moves = False
                for j in range(len(w)):
                    after[j] = never_zero(entry_rule(w[j], y * z[row, j], y, eta), w[j])
                    moves |= after[j] != w[j]
                    is_safe &= not (is_exact and after[j] != w[j] and abs(after[j]) < _LEAST_NORMAL)
                norm = math.sqrt(dot(after, after)) + _LEAST_NORMAL**0.5
                is_safe &= moves and norm < _SAFE_NORM
                if is_safe:
                    for j in range(len(w)):
                        w[j] = after[j]
            if not is_safe:
                reason = BY_HAND
                break
            updated_rows[updates] = row
            gaps[updates] = gap + 1
            updates += 1
        visits += 1
        position, streak, gap = after_visit(
            is_update, starts_over, len(queue), position, streak, gap
        )
    return ScanResult(reason, visits, updates, position, streak, gap)


def replay_rounded(
    step_size: InFloats | None,
    entry_rule: InFloats | None,
    arrays: RoundedArrays,
    numbers: Numbers,
    rows: Ints,
    wanted: Ints,
    states: Floats,
) -> None:
    """Update on these points in turn, and store w in `states` after each `wanted` count."""
    z, labels, squares, w, _after = arrays
    eta, margin, _threshold, _row_error = numbers
    done = 0
    for place in range(len(wanted)):
        while done < wanted[place]:
            row = rows[done]
            y = float(labels[row])
            if step_size is not None:
                square = squared_length(z, squares, row)
                factor = step_size(y * dot(w, z[row]), y, square, eta, margin) * y
                for j in range(len(w)):
                    w[j] += factor * z[row, j]
            if entry_rule is not None:
                for j in range(len(w)):
                    w[j] = never_zero(entry_rule(w[j], y * z[row, j], y, eta), w[j])
            done += 1
        for j in range(len(w)):
            states[place, j] = w[j]
