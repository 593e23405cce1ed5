"""Detection of points that are linearly separable only because of rounding errors.

Such points differ only after the 15th digit, as 0.1 + 0.2 differs from 0.3. Their bound would
promise convergence after more updates than any run can make.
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

_WIDE = 1e-9  # relative to R; rounding cannot create a margin this wide
_LAST_DIGIT = 0.5 * 10.0 ** (1 - DIGITS)  # largest relative size of the digits after the 15th
_MOST_LISTED = 8
_MOST_ROUNDED = 1_000_000


def unless_rounding_separates(
    margin: Margin, space: Space, margin_of: Callable[[Floats], Margin]
) -> Margin:
    """Return the margin, unless only rounding errors make the points separable.

    In that case the result is "undecided", and names the points where the classes touch.
    """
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
        where = _("Points {rows} lie on one line, apart from rounding error.")
    else:
        where = _("The classes touch at points {rows}, apart from rounding error.")
    why = _("The points are separable only because of digits after the 15th significant digit.")
    return joined(where.format(rows=listing(list(map(str, numbers)), _MOST_LISTED)), why)
