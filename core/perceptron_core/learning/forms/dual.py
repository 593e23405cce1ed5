"""The dual form, which stores α and b instead of w. The score of point i is Σ_j α_j y_j G_ji + b.

G is the Gram matrix of the points' dot products. With a kernel, K replaces G.
"""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from ...base.language import _
from ...exact.arrays import Floats, Ints
from ...exact.vector import Number
from ...exact.writing import factor_text, number_text, vector_text
from ..events import Step
from ..proof import Proof
from ..spaces.base import as_expansion
from ..spaces.dual import DualSpace
from ..spaces.expansion import Expansion
from .algorithm import Algorithm, Updates
from .notation import MOST_ENTRIES
from .words import Wording

_MOST_TERMS = 4  # terms shown in the sum for the score
_MOST_POINTS = 3  # points shown in the sum for w, and coordinates shown for each point
_ALL_ALPHAS = 8  # α is written in full up to this many entries
_SOME_ALPHAS = 4  # entries shown of a longer α


def update(state: Expansion, i: int, y: int, eta: Number) -> Expansion:
    return state.plus(i, alpha=eta, b=eta * y * state.x0**2)


def explain(step: Step) -> list[str]:
    lines = [_score_equation(step), _raises_line(step)]
    return lines if step.weights_after is None else [*lines, _weights_line(step)]


def _score_equation(step: Step) -> str:
    before, space = as_expansion(step.before), step.space
    is_used = before.multiples != 0
    support, alpha = before.support[is_used], before.alpha[is_used]
    gram = space.gram(support, np.array([step.visited]))[:, 0]
    shown = np.arange(len(support))
    if len(support) > _MOST_TERMS:  # show the largest terms
        shown = np.argsort(-abs(alpha * gram), kind="stable")[:_MOST_TERMS]
    factors = map(factor_text, gram[shown])
    terms = _terms(space.labels[support[shown]], alpha[shown], factors, len(alpha))
    letter = "K" if before.vector is None else "G"
    return (
        f"{_('score')} = Σ α_{{j}}y_{{j}}{letter}_{{j,{step.row}}} + b = "
        f"⟦«before|{terms} + {factor_text(before.b)}» = ⟧{number_text(step.score)}"
    )


def _raises_line(step: Step) -> str:
    before, after = as_expansion(step.before), as_expansion(step.after)
    first = after.alphas(np.arange(min(_ALL_ALPHAS + 1, step.space.count)))
    most = _ALL_ALPHAS if len(first) <= _ALL_ALPHAS else _SOME_ALPHAS
    alpha = _raised(before.alpha_of(step.visited), after.alpha_of(step.visited))
    return (
        f"«after|α_{{{step.row}}}» = {alpha},  «after|b» = {_raised(before.b, after.b)}"
        f"⟦,  α = {vector_text(first, most, number_text)}⟧"
    )


def _weights_line(step: Step) -> str:
    after, space = as_expansion(step.after), step.space
    weights = step.weights_after
    assert weights is not None
    used = np.flatnonzero(after.multiples)
    rows = after.support[used[:_MOST_POINTS]]
    points = (vector_text(space.rows.point(row), _MOST_POINTS, number_text) for row in rows)
    terms = _terms(space.labels[rows], after.alpha[used[:_MOST_POINTS]], points, len(used))
    total = vector_text(weights[1:], MOST_ENTRIES, number_text)
    return f"«after|w» = Σ α·y·x = ⟦{terms} = ⟧«after|{total}»"


def _raised(before: Fraction, after: Fraction) -> str:
    raise_text = factor_text(after - before)
    return f"«before|{number_text(before)}» + «step|{raise_text}» = «after|{number_text(after)}»"


def _terms(labels: Ints, alpha: Floats, factors: Iterable[str], count: int) -> str:
    """Write the first terms of Σ α·y·factor, with each y as the sign in front."""
    terms = []
    for y, size, factor in zip(labels, alpha, factors, strict=True):
        terms.append(f"{'+' if y > 0 else '−'} {number_text(size)}·{factor}")
    if count > len(terms):
        terms.append("+ …")
    return (" ".join(terms) or "0").removeprefix("+ ")


def columns(step: Step) -> dict[str, float | Floats]:
    return {"alpha": float(as_expansion(step.after).alpha_of(step.visited))}


ALGORITHM = Algorithm(
    update,
    Updates.ON_MISTAKES,
    uses=frozenset({"eta", "update", "margin", "kernel"}),
    words=Wording(explain, "η·y·x", adds_the_point=True, columns=columns),
    guarantee=Proof,
    space=DualSpace,
)
