"""Tests of whether a problem's points are linearly separable under its settings."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...data.dataset import Dataset
from ...exact.arrays import Floats
from ...exact.features import Features
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ...exact.writing import number_text
from ..margin.class_margins import joint_margin, separate_margins
from ..margin.last_digits import unless_rounding_separates
from ..margin.margin import Margin, find_margin
from ..spaces.base import Space
from ..spaces.classes import ClassesSpace, OneVsRestSpace
from ..spaces.conventions import Conventions
from ..spaces.linear import LinearSpace


def margin_of(
    space: Space, space_of: Callable[[Floats], Space], job: Job, target: Vector | None = None
) -> Margin:
    """Find the margin ρ and w_f of a problem's points.

    `space_of` prepares other points with the same settings. `target` is a candidate for w_f.

    `space_of` builds the same kind of space for other points. `target` is a candidate for w_f.
    """
    margin = _checked(space, space_of, job, target)
    if margin.separable is not False or space.x0:
        return margin
    if not space.conventions.threshold:
        return _with_a_strict_witness(space, margin, job)
    # A threshold moves the boundary off the origin, so test separability with a bias.
    of_any_line = _checked(_with_a_bias(space), lambda points: _with_a_bias(space_of(points)), job)
    if not of_any_line.separable:
        return replace(of_any_line, r_squared=margin.r_squared)
    note = _(
        "The points are linearly separable, but with a fixed threshold the "
        "run is not guaranteed to converge."
    )
    return Margin(margin.r_squared, margin.farthest, separable=True, note=note)


def rules_out_an_end(space: Space, margin: Margin, job: Job) -> bool:
    """Return whether it is proved that, for every w, some point needs an update."""
    threshold = space.conventions.threshold
    if margin.separable is False:
        # A bias can move the boundary off the points on it. Without one, ties may be unavoidable.
        if space.x0 or threshold or not space.forgives_ties:
            return True
        # Each witness point scores 0 at best, which is a mistake for points of one class.
        return space.is_binary and bool(space.updates_on_the_edge[margin.witness].any())
    if space.x0 or not threshold or not space.rows.is_whole:
        return False
    # With a fixed threshold and no bias, the class of the origin is fixed in advance.
    points = np.vstack([space.points, np.zeros(space.points.shape[1])])
    labels = np.append(space.labels, np.int8(-1 if threshold > 0 else 1))
    with_origin = LinearSpace(Dataset(points, labels), Features(points), Conventions())
    return find_margin(with_origin, job).separable is False


def _with_a_strict_witness(space: Space, margin: Margin, job: Job) -> Margin:
    """Look for other points that prove that the run cannot converge.

    The points found so far (the witness) only show that some score must be 0 or wrong. If a score
    of 0 counts as correct for all of them, they prove nothing, so try the points of the other
    class.
    """
    if not (isinstance(space, LinearSpace) and space.is_binary and space.rows.is_whole):
        return margin
    (strict,) = space.updates_on_the_edge.nonzero()
    if not len(strict) or space.updates_on_the_edge[margin.witness].any():
        return margin
    data = Dataset(space.points[strict], space.labels[strict])
    found = find_margin(LinearSpace(data, Features(data.points), space.conventions), job)
    if found.separable is not False:
        return margin
    return replace(margin, witness=strict[found.witness], witness_shares=found.witness_shares)


def _with_a_bias(space: Space) -> LinearSpace:
    return LinearSpace(space.data, space.features, Conventions())


def _checked(
    space: Space, space_of: Callable[[Floats], Space], job: Job, target: Vector | None = None
) -> Margin:
    margin = _by_kind(space, job, target)
    return unless_rounding_separates(margin, space, lambda points: _by_kind(space_of(points), job))


def _by_kind(space: Space, job: Job, target: Vector | None = None) -> Margin:
    if isinstance(space, OneVsRestSpace):
        return separate_margins(space, job)
    if isinstance(space, ClassesSpace):
        return joint_margin(space, job)
    return find_margin(space, job, target)


def checked_separator(space: Space, numbers: tuple[float, ...]) -> Vector:
    """Return the numbers as a separating w, or raise InputError.

    Without a bias, w₀ may be omitted.
    """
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
            "The given w_f does not separate the points: point {row:,} has y·(w_f·x) = {score}."
        )
        row = space.data.row_number(index)
        raise InputError(sentence.format(row=row, score=number_text(least)))
    return w
