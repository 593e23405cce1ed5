"""Winnow (Littlestone), which multiplies the weights instead of adding to them.

It has no bias, starts at all ones, and compares w·x with a fixed threshold θ. Unless θ is given,
it is the number of features.
"""

from ...exact.vector import Number, Vector
from ...exact.writing import number_text
from ..events import Step
from ..spaces.base import Space
from .algorithm import Algorithm, Updates
from .shapes import EntryByEntry
from .words import Wording, label_text, notation_of, point_text, score_equation

_LARGEST_COUNT = 100


def update(w: Vector, x: Vector, y: int, eta: Number) -> Vector:
    """Multiply each weight by (1 + η)^(y·x_i).

    >>> update(Vector([1, 1, 1]), Vector([1, 0, 1]), -1, eta=1)
    Vector(1/2, 1, 1/2)
    """
    return w * (1 + eta) ** (y * x)


def _only_doubles_and_halves(space: Space) -> bool:
    """Return whether updates only double and halve weights, which is exact in the float range."""
    rows = space.rows
    are_small_counts = (
        rows.is_whole and rows.unit == 1 and rows.column_sizes.max() <= _LARGEST_COUNT
    )
    return space.conventions.eta == 1 and bool(are_small_counts)


def explain(step: Step) -> list[str]:
    notation = notation_of(step)
    base = number_text(1 + step.space.conventions.eta)
    exponents = f"({label_text(step)})·{point_text(step)}"
    return [
        score_equation(step),
        "«after|w_{t}» = «before|w_{t−1}» ⊙ «step|(1 + η)^{y·x}» = "
        f"⟦«before|{notation.vector(step.weights_before)}» ⊙ «step|{base}^{{{exponents}}}» = ⟧"
        f"«after|{notation.vector(step.weights_after)}»",
    ]


ALGORITHM = Algorithm(
    EntryByEntry(update, _only_doubles_and_halves),
    Updates.ON_MISTAKES,
    uses=frozenset({"eta", "margin", "threshold"}),
    usual={"x0": 0, "init": "ones", "threshold": lambda space: space.points.shape[1]},
    words=Wording(explain),
)
