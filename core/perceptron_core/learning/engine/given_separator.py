"""Checks a w_f that the user has given, as an exercise may."""

from ...base.errors import InputError
from ...base.language import _
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ...exact.writing import number_text
from ..spaces.base import Space


def checked_separator(space: Space, numbers: tuple[float, ...]) -> Vector:
    """Return the numbers as a w, or refuse them. Without a bias they may leave w₀ out."""
    count = space.weight_count
    if len(numbers) == count - 1 and not space.x0:
        numbers = (0.0, *numbers)
    if len(numbers) != count:
        sentence = _("The given w_f needs {count:,} numbers: w₀ and one for each feature.")
        raise InputError(sentence.format(count=count))
    w = Vector.of(map(typed, numbers))
    index, least, _every_score = space.least(w)
    if least <= 0:
        sentence = _(
            "The given w_f does not separate the points: row {row:,} has y·(w_f·x) = {score}."
        )
        row = space.data.row_number(index)
        raise InputError(sentence.format(row=row, score=number_text(least)))
    return w
