"""How large the input may be. Past these figures it is refused before memory is spent."""

from .errors import InputError

POINTS = 10_000_000
FEATURES = 1_000_000
CELLS = 100_000_000
KERNEL_POINTS = 100_000
UPDATES = 100_000_000
OWN_RULE_CELLS = 20_000_000
CLASSES = 100
TRIALS = 1_000_000
PAGES = 500
TITLE = 80
CAPTION = 600
CAPTION_LINES = 6
LAB_CELLS = 3 * CELLS
FILE_BYTES = 300_000_000
ARCHIVE_BYTES = 600_000_000

# Products of several such values, summed over every update, still fit a float.
LARGEST_VALUE = 1e50
SMALLEST_VALUE = 1e-50

# The margin solver's time grows with the cube of min(points, dimensions).
MARGIN_SIZE = 1_500


def require_at_most(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise InputError(f"Too many {what}: {count:,}. The limit is {limit:,}.")


def require_table_size(points: int, features: int) -> None:
    require_at_most(points, POINTS, "points")
    require_at_most(features, FEATURES, "features")
    require_at_most(points * features, CELLS, "values (points × features)")
