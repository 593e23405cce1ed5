"""Multiclass algorithms built from two-class rules. `spaces.classes` explains the construction."""

from collections.abc import Callable, Mapping
from functools import partial

import numpy as np

from ...base.language import _, ngettext
from ...base.marks import unmarked
from ...exact.writing import number_text, vector_text
from ..events import Step, Visit
from ..proof import Proof
from ..spaces.base import Space
from ..spaces.classes import ClassesSpace, OneVsRestSpace, RivalsSpace
from .algorithm import Algorithm, PointRule, Updates
from .words import Wording, notation_of, point_text, without_unit_eta

ANY_CHANGE = "Δw"
"""Name of the update of a rule that may change the weights of any class in any way."""
_MOST_SCORES = 10
_MOST_MOVES = 3


def for_classes(
    update: PointRule,
    space: type[ClassesSpace],
    step_name: str,
    guarantee: type[Proof] | None = None,
    usual: Mapping[str, Callable[[Space], float]] | None = None,
) -> Algorithm:
    """Return the algorithm that applies `update` to the stacked points of this space."""
    return Algorithm(
        update,
        Updates.ON_MISTAKES,
        uses=frozenset({"eta", "margin"} if space is RivalsSpace else {"eta"}),
        usual=usual or {},
        words=words_for_classes(step_name),
        guarantee=guarantee,
        space=space,
    )


def words_for_classes(step_name: str) -> Wording:
    return Wording(partial(_explain, step_name), step_name, _scores_line)


def _scores_line(visit: Visit) -> str:
    space = visit.space
    assert isinstance(space, ClassesSpace)
    scores = np.array(space.scores(visit.before, visit.visited), float)
    sentence = _("x⟦ = {x}⟧ scores «before|{scores}», so class {name} is predicted")
    if visit.output == visit.label and space.calls_for_update(visit.before, visit.visited):
        sentence = _(
            "x⟦ = {x}⟧ scores «before|{scores}»: class {name} is predicted, but another scores as "
            "high"
        )
        if space.conventions.margin:
            sentence = _(
                "x⟦ = {x}⟧ scores «before|{scores}»: class {name} wins, but within the margin"
            )
        if isinstance(space, OneVsRestSpace):
            sentence = _(
                "x⟦ = {x}⟧ scores «before|{scores}»: class {name} wins, but one score has the "
                "wrong sign"
            )
    return sentence.format(
        x=point_text(visit),
        scores=vector_text(scores, _MOST_SCORES, number_text),
        name=unmarked(space.label_text(visit.output or 0)),
    )


def _explain(step_name: str, step: Step) -> list[str]:
    space = step.space
    assert isinstance(space, ClassesSpace)
    signs = space.signs(space.scores(step.before, step.visited), space.places.item(step.visited))
    if step_name == ANY_CHANGE:
        pairs = zip(space.each_class(step.before), space.each_class(step.after), strict=True)
        signs = [int(before != after) for before, after in pairs]
    term = without_unit_eta(step_name, space.conventions)
    moves = []
    for label, sign, w in zip(space.class_labels, signs, space.each_class(step.after), strict=True):
        if sign:
            name = unmarked(space.label_text(label))
            change = "+" if sign > 0 else "−"
            after = notation_of(step).with_b(w.floats())
            moves.append(f"w^{{{name}}} «step|{change} {term}»⟦ = «after|{after}»⟧")
    line = ",  ".join(moves[:_MOST_MOVES])
    if more := len(moves[_MOST_MOVES:]):
        sentence = ngettext("{moves},  and {count} more", "{moves},  and {count} more", more)
        line = sentence.format(moves=line, count=more)
    return [_scores_line(step), line]
