"""Limits on the size of the input. Larger input is refused immediately."""

from .errors import InputError
from .language import N_, _


class Limit(int):
    """A maximum count, with the error message for exceeding it."""

    refusal: str

    def __new__(cls, most: int, refusal: str) -> "Limit":
        limit = super().__new__(cls, most)
        limit.refusal = refusal
        return limit

    def require(self, count: int) -> None:
        if count > self:
            raise InputError(_(self.refusal).format(count=count, most=int(self)))


POINTS = Limit(10_000_000, N_("Too many points: {count:,}. The limit is {most:,}."))
FEATURES = Limit(1_000_000, N_("Too many features: {count:,}. The limit is {most:,}."))
CELLS = Limit(
    100_000_000, N_("Too many values (points × features): {count:,}. The limit is {most:,}.")
)
KERNEL_POINTS = Limit(
    100_000, N_("Too many points for a kernel: {count:,}. The limit is {most:,}.")
)
OWN_RULE_CELLS = Limit(
    20_000_000,
    N_(
        "Your rule makes too many updates to store: {count:,} weights in total. The limit is "
        "{most:,}."
    ),
)
CLASSES = Limit(100, N_("Too many classes: {count:,}. The limit is {most:,}."))
STUDENTS = Limit(3_000, N_("Too many students: {count:,}. The limit is {most:,}."))
PAGES = Limit(10_000, N_("Too many pages: {count:,}. The limit is {most:,}."))
SLIDES = Limit(
    5_000, N_("Too many slides. The limit is {most:,}. Reduce the number of steps on each page.")
)
TITLE = Limit(80, N_("Too many characters in the title: {count:,}. The limit is {most:,}."))
CAPTION = Limit(600, N_("Too many characters for one page: {count:,}. The limit is {most:,}."))
CAPTION_LINES = Limit(
    12, N_("Too many lines of text for one page: {count:,}. The limit is {most:,}.")
)
TEXT_ALONE = Limit(1_200, CAPTION.refusal)
TEXT_ALONE_LINES = Limit(18, CAPTION_LINES.refusal)
ENTRIES = Limit(20_000, N_("Too many rows of students: {count:,}. The limit is {most:,}."))
ANSWER_TEXT = Limit(
    100_000, N_("Too many characters in the answer: {count:,}. The limit is {most:,}.")
)
ANSWER_CELLS = Limit(
    2_000_000, N_("Too many cells in the table: {count:,}. The limit is {most:,}.")
)
LAB_CELLS = Limit(3 * CELLS, N_("Too many values in the lab: {count:,}. The limit is {most:,}."))

_TOO_LARGE_A_FILE = N_("Too many bytes in the file: {count:,}. The limit is {most:,}.")
FILE_BYTES = Limit(300_000_000, _TOO_LARGE_A_FILE)
ANSWER_BYTES = Limit(30_000_000, _TOO_LARGE_A_FILE)
CATALOGUE_BYTES = Limit(10_000_000, _TOO_LARGE_A_FILE)
RULE_BYTES = Limit(1_000_000, _TOO_LARGE_A_FILE)
LAB_BYTES = Limit(4_000_000_000, _TOO_LARGE_A_FILE)  # above any lab within the other limits
ARCHIVE_BYTES = Limit(
    600_000_000, N_("Too many bytes in the file, once unpacked: {count:,}. The limit is {most:,}.")
)

UPDATES = 100_000_000
PASSES = 10**9
TRIALS = 1_000_000
ROW_NUMBER = 10 * POINTS  # a file may have many more rows than are kept

# Products of several such values, summed over every update, still fit a float.
LARGEST_VALUE = 1e50
SMALLEST_VALUE = 1e-50
LARGEST_WEIGHT = 10**60
"""Size of w above which a run counts as diverged."""

NO_CAP = 1e200
"""The value that means "no cap" where η caps the size of an update. No update comes near it."""

MARGIN_SIZE = 1_500
"""Size limit for the margin solver, whose time grows with the cube of min(points, dimensions)."""


def require_table_size(points: int, features: int) -> None:
    POINTS.require(points)
    FEATURES.require(features)
    CELLS.require(points * features)
