"""Linear separability and margins for several classes."""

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
    """Find ρ = min (w_y − w_k)·x over all points and wrong classes k, with total norm 1."""
    margin = only_radius(space)
    rivals = space.class_count - 1
    if space.rows.z.size * rivals * (rivals + 1) > _MOST_CELLS:
        return replace(margin, note=_("The margin would take too long to compute."))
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
    """Find the margin, and so the bound, of each class against the rest."""
    margin = only_radius(space)
    bounds = []
    for place, label in enumerate(space.class_labels.tolist()):
        found = find_margin(space.against_the_rest(place), job)
        name = space.label_text(label)
        if found.separable is False:
            note = _("No line separates class {name} from the rest.")
            if not space.x0:
                note = _(
                    "No line through the origin strictly separates class {name} from the rest."
                )
            note = note.format(name=name)
            return replace(margin, separable=False, witness=found.witness, note=note)
        if found.rho is None:
            return replace(margin, note=found.note)
        bounds.append(f"{name}: {short_text(found.r_squared / found.rho**2)}")
    note = _("Starting from w = 0, each class has its own bound R²/ρ² ({bounds}).")
    return replace(margin, separable=True, note=note.format(bounds="; ".join(bounds)))
