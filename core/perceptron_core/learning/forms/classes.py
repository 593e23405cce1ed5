"""The three rules for more than two classes. W has one w for each class, and y is a place in it."""

from dataclasses import replace
from typing import cast

import numpy as np

from ...base.marks import unmarked
from ...exact.vector import Vector
from ..events import Step, Visit
from ..margin.class_margins import joint_margin, separate_margins
from ..proof import WinnerProof
from ..spaces.classes import ClassesSpace, Weights
from ..spaces.conventions import Conventions
from . import primal
from .form import Form
from .words import point_text, vector, weights_text


def winner(W: Weights, x: Vector, y: int, conventions: Conventions) -> Weights:
    """Berkeley's: reward the right class, and punish the one that won."""
    k = conventions.winner([w @ x for w in W])
    return _moved(W, conventions.eta * x, y, [k] if k != y else [])


def rivals(W: Weights, x: Vector, y: int, conventions: Conventions) -> Weights:
    """Punish every other class that scores at least as much."""
    own = W[y] @ x
    return _moved(
        W, conventions.eta * x, y, [k for k, w in enumerate(W) if k != y and w @ x >= own]
    )


def one_vs_rest(W: Weights, x: Vector, y: int, conventions: Conventions) -> Weights:
    """Each w is a perceptron of its own, for its class against all others."""
    after = tuple(primal.visit(w, x, 1 if k == y else -1, conventions) for k, w in enumerate(W))
    return W if all(new is old for new, old in zip(after, W, strict=True)) else after


def _moved(W: Weights, step: Vector, y: int, losers: list[int]) -> Weights:
    if not losers:
        return W
    return tuple(w + step if k == y else w - step if k in losers else w for k, w in enumerate(W))


def _names(visit: Visit) -> list[str]:
    space = cast(ClassesSpace, visit.space)
    return [unmarked(space.label_text(label)) for label in space.class_labels.tolist()]


def scores_line(visit: Visit) -> str:
    x = visit.space.rows[visit.visited]
    scores = vector(np.array([float(w @ x) for w in visit.before]), 10)
    predicted = unmarked(visit.space.label_text(visit.output or 0))
    return f"x⟦ = {point_text(visit)}⟧ scores «before|{scores}», so class {predicted} is predicted"


def explain(step: Step) -> list[str]:
    conventions, x, moves = step.space.conventions, step.space.rows[step.visited], []
    for name, old, new in zip(_names(step), step.before, step.after, strict=True):
        if new is not old:
            change = "−" if (new - old) @ x < 0 else "+"
            after = weights_text(new.floats(), conventions)
            moves.append(f"w^{{{name}}} «step|{change} η·x»⟦ = «after|{after}»⟧")
    return [
        scores_line(step),
        ",  ".join(moves[:3]) + f",  and {len(moves) - 3} more" * (len(moves) > 3),
    ]


_UNUSED = dict.fromkeys(
    ("algorithm", "margin", "threshold", "update", "stop_after_correct", "wf"),
    "a rule for several classes is in use",
)
_NO_SIGN = _UNUSED | {"ties": "the highest score wins, whatever its sign"}
_ANY = Form(
    winner,
    explain,
    step_name="η·x",
    explain_visit=scores_line,
    start_text=lambda weights, conventions: "«after|One w for each class»",
    space=ClassesSpace,
    find_margin=joint_margin,
    refuses=_NO_SIGN,
)
WINNER = replace(_ANY, guarantee=WinnerProof)
RIVALS = replace(_ANY, visit=rivals)
ONE_VS_REST = replace(
    _ANY, visit=one_vs_rest, find_margin=separate_margins, parts=primal.FORM, refuses=_UNUSED
)
