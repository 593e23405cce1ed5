"""Decides whether several classes can be separated, and by what margin."""

from dataclasses import replace

import numpy as np

from ...base.job import Job
from ...base.language import _
from ...exact.vector import Vector
from ...exact.writing import short_text
from ..spaces.classes import ClassesSpace
from .margin import Margin, find_margin, only_radius

_MOST_CELLS = 3_000_000


def joint_margin(space: ClassesSpace, job: Job) -> Margin:
    """Find ρ = min (w_y − w_k)·x over the rows and rivals k, with the w's of length 1 in all."""
    margin = only_radius(space)
    rivals = space.class_count - 1
    if space.rows.z.size * rivals * (rivals + 1) > _MOST_CELLS:
        return replace(margin, note=_("The margin is too costly to find."))
    found = find_margin(space.against_each_rival(), job)
    w_f = found.separator
    return replace(
        margin,
        separable=found.separable,
        rho=found.rho,
        separator=None if w_f is None else Vector(w_f.numerators[1:], w_f.denominator),
        nearest=np.unique(found.nearest // rivals),
        witness=np.unique(found.witness // rivals),
        note=found.note,
    )


def separate_margins(space: ClassesSpace, job: Job) -> Margin:
    """Each class against the rest has a margin of its own, and so a bound of its own."""
    margin = only_radius(space)
    bounds = []
    for place, label in enumerate(space.class_labels.tolist()):
        found = find_margin(space.against_the_rest(place), job)
        name = space.label_text(label)
        if found.separable is False:
            note = _("No line parts class {name} from the rest.")
            if not space.x0:
                note = _(
                    "No line through the origin has class {name} strictly apart from the rest."
                )
            note = note.format(name=name)
            return replace(margin, separable=False, witness=found.witness, note=note)
        if found.rho is None:
            return replace(margin, note=found.note)
        bounds.append(f"{name}: {short_text(found.r_squared / found.rho**2)}")
    note = _("From zero, each class has its own bound R²/ρ² ({bounds}).")
    return replace(margin, separable=True, note=note.format(bounds="; ".join(bounds)))
