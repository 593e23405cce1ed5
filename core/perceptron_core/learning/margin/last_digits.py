"""Finds points that only their digits past the 15th keep apart, as 0.1 + 0.2 is apart from 0.3.

Such digits come from rounding. Their bound would promise an end that no run will ever reach.
"""

import math
from collections.abc import Callable

import numpy as np

from ...base.language import _
from ...base.phrases import joined, listing
from ...exact.arrays import Floats, Ints
from ...exact.typed_numbers import DIGITS, is_computed
from ..spaces.base import Space
from .margin import Margin

_WIDE = 1e-9  # of R. No rounding opens so wide a margin
_LAST_DIGIT = 0.5 * 10.0 ** (1 - DIGITS)  # the most that lies past the 15th digit, as a share
_MOST_LISTED = 8
_MOST_ROUNDED = 1_000_000


def unless_rounding_separates(
    margin: Margin, space: Space, margin_of: Callable[[Floats], Margin]
) -> Margin:
    """Return the margin as it is, or else an open verdict that names the rows which touch."""
    is_wide = margin.rho and margin.rho > _WIDE * math.sqrt(margin.r_squared)
    if is_wide or not margin.separable or space.rows.is_whole:
        return margin
    rows = _rows_that_touch(margin, space, margin_of)
    if rows is None:
        return margin
    return Margin(margin.r_squared, margin.farthest, note=_note(space, rows))


def _rows_that_touch(
    margin: Margin, space: Space, margin_of: Callable[[Floats], Margin]
) -> Ints | None:
    points = space.data.points
    is_long = is_computed(points)
    if not is_long.any():
        return None
    if np.count_nonzero(is_long) <= _MOST_ROUNDED:
        rounded = points.copy()
        rounded[is_long] = [float(f"{value:.{DIGITS}g}") for value in points[is_long].tolist()]
        found = margin_of(rounded)
        if found.separable is False:
            return found.witness
    # Points such as k·√2 lie on one line, but rounding them does not put them back on it.
    if margin.rho and margin.w_f is not None and space.is_binary:
        nearest = margin.nearest
        features = slice(1, 1 + space.data.features)
        long_values = abs(space.rows.z[nearest, features]) * is_long[nearest]
        if margin.rho <= _LAST_DIGIT * (long_values @ abs(margin.w_f[features])).sum():
            return nearest
    return None


def _note(space: Space, rows: Ints) -> str:
    numbers = space.data.row_numbers(rows).tolist()
    is_plain = space.is_binary and space.vector(space.zero) is not None
    if is_plain and space.x0 and space.points.shape[1] == 2 and len(rows) == 3:
        where = _("Rows {rows} lie on one line, to within rounding.")
    else:
        where = _("At rows {rows} the classes touch, to within rounding.")
    why = _("Only digits past the 15th make the points separable.")
    return joined(where.format(rows=listing(list(map(str, numbers)), _MOST_LISTED)), why)
