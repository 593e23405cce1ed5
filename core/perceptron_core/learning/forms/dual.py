"""The dual form, which keeps α and b in place of w. With a kernel, K stands for G."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np

from ...exact.arrays import Floats, Ints
from ..events import Step
from ..proof import Proof
from ..spaces.conventions import Conventions
from ..spaces.expansion import DualSpace, Expansion
from .form import Form
from .words import factor, number_text, vector, why_wrong

_MOST_TERMS = 4


def visit(state: Expansion, i: int, y: int, conventions: Conventions) -> Expansion:
    eta, x0 = conventions.eta, conventions.x0
    score = state.score(i)  # Σ_j α_j y_j G_ji + b
    if conventions.calls_for_update(score, y):
        return state.plus(i, alpha=eta, b=eta * y * x0**2)
    return state


def explain(step: Step) -> list[str]:
    before, after, space, i = step.before, step.after, step.space, step.visited
    used = before.multiples != 0
    support, alpha = before.support[used], before.alpha[used]
    gram = space.gram(support, np.array([i]))[:, 0]
    shown = np.arange(len(support))
    if len(support) > _MOST_TERMS:  # those that are written out should be those that matter
        sizes = -abs(alpha * gram)
        shown = np.flatnonzero(sizes <= np.partition(sizes, _MOST_TERMS)[_MOST_TERMS])
        shown = shown[np.argsort(sizes[shown], kind="stable")][:_MOST_TERMS]
    terms = _terms(space.labels[support[shown]], alpha[shown], map(factor, gram[shown]), len(alpha))
    letter = "K" if after.vector is None else "G"
    first = np.array([float(after.alpha_of(j)) for j in range(min(9, space.count))])
    alphas = vector(first, 8 if len(first) <= 8 else 4)
    lines = [
        f"score = Σ α_{{j}}y_{{j}}{letter}_{{j,{step.row}}} + b = "
        f"⟦«before|{terms} + {factor(before.b)}» = ⟧{number_text(step.score)}, {why_wrong(step)}",
        f"«after|α_{{{step.row}}}» = {_raised(before.alpha_of(i), after.alpha_of(i))},  "
        f"«after|b» = {_raised(before.b, after.b)}⟦,  α = {alphas}⟧",
    ]
    if step.weights_after is not None:
        used = np.flatnonzero(after.multiples)
        rows, alpha = after.support[used[: _MOST_TERMS - 1]], after.alpha[used[: _MOST_TERMS - 1]]
        terms = _terms(
            space.labels[rows], alpha, (vector(x, 3) for x in space.points[rows]), len(used)
        )
        lines.append(f"«after|w» = Σ α·y·x = ⟦{terms} = ⟧«after|{vector(step.weights_after[1:])}»")
    return lines


def _raised(before: Fraction, after: Fraction) -> str:
    old, new = number_text(before), number_text(after)
    return f"«before|{old}» + «step|{factor(after - before)}» = «after|{new}»"


def _terms(labels: Ints, alpha: Floats, factors: Iterable[str], count: int) -> str:
    """The first terms of Σ α·y·factor, with each y written as the sign in front."""
    each = zip(labels, alpha, factors, strict=True)
    terms = [f"{'+' if y > 0 else '−'} {number_text(size)}·{text}" for y, size, text in each]
    return (" ".join(terms + ["+ …"] * (count > len(terms))) or "0").removeprefix("+ ")


FORM = Form(
    visit,
    explain,
    step_name="η·y·x",
    start_text=lambda weights, conventions: "«after|α = 0, b = 0»",
    guarantee=Proof,
    space=DualSpace,
    takes_kernels=True,
    columns=lambda step: {"alpha": float(step.after.alpha_of(step.visited))},
    refuses={"init": "the dual algorithm starts from zero", "threshold": "the dual learns its b"},
    is_accelerated=True,
)
