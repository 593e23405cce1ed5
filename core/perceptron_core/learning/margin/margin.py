"""R, ρ and w_f of the points with x₀, or else a few points (a witness) that no w separates.

A floating-point solver proposes an answer, which is accepted only after a check. If the check
fails, Wolfe's exact method continues from the points that the solver found. If that would take too
long, the result is "undecided".
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ...base import limits
from ...base.job import Job
from ...base.language import N_, _
from ...exact.arrays import Floats, Ints
from ...exact.rounding import EPSILON, significant
from ...exact.vector import Vector
from ..spaces.base import Space, State, as_expansion
from ..spaces.kernel import KernelSpace
from ..spaces.linear import LinearSpace
from .solver import Solution, solve, solve_gram
from .witness import opposite_twins, surround_the_origin
from .wolfe import TooCostlyError, nearest_point

_NEAREST_KEPT = 50
_NARROWEST = 1e-50  # relative to R; below this, the bound would overflow
_TIGHT = 1 - 1e-7
_FEW_ROWS = 12
_TINY_COUNT = 200
_TINY_DIMENSIONS = 5
_TYPED_UNIT = 100  # two decimals
_EXACT_KERNEL_ROWS = 60
_NOT_THE_LARGEST = N_("ρ is a valid margin, but it may not be the largest one.")
_NEARLY_CANCELS = 1e-2
_AS_NEAR = 1e-6  # a margin within this relative distance of ρ counts as ρ
_RADIUS_DIGITS = 15


def _no_rows() -> Ints:
    return np.empty(0, int)


@dataclass(frozen=True, eq=False)
class Margin:
    """What is known about the radius, the margin and the linear separability of some points."""

    r_squared: float
    farthest: int
    """Index of the point that determines R."""
    separable: bool | None = None
    """Whether the points are linearly separable, or None if that is undecided."""
    rho: float | None = None
    separator: Vector | None = None
    """The exact w_f, of norm 1 up to rounding. With a kernel, w_f has no coordinates."""
    margins: Floats | None = None
    """Each point's y·(w_f·x), if a kernel is used."""
    nearest: Ints = field(default_factory=_no_rows)
    """Indices of the points that determine ρ."""
    witness: Ints = field(default_factory=_no_rows)
    witness_shares: Floats | None = None
    """For points that no w separates: coefficients that sum to 1 and give Σ share·y·x = 0."""
    is_given: bool = False
    """Whether w_f was supplied, in which case it may not have the largest margin."""
    note: str = ""

    @cached_property
    def w_f(self) -> Floats | None:
        return None if self.separator is None else self.separator.floats() + 0.0

    def alignments(self, space: Space, states: Sequence[State]) -> Floats:
        """Return w_f·w for each state, or NaN where there is no w_f."""
        if self.margins is not None:
            expansions = map(as_expansion, states)
            return np.array([each.alpha @ self.margins[each.support] for each in expansions])
        if self.separator is None or self.w_f is None:
            return np.full(len(states), np.nan)
        assert isinstance(space, LinearSpace)
        vectors = space.vectors(states)
        weights = vectors.floats()
        dots: Floats = np.einsum("ij,j->i", weights, self.w_f)
        for k in np.flatnonzero(
            abs(dots) < _NEARLY_CANCELS * (abs(weights) @ abs(self.w_f))
        ).tolist():
            dots[k] = float(vectors[k] @ self.separator)  # its terms nearly cancel
        return dots


def only_radius(space: Space) -> Margin:
    """Return a margin of which only R is known."""
    lengths = space.squared_lengths
    return Margin(float(significant(lengths.max(), _RADIUS_DIGITS)), int(lengths.argmax()))


def find_margin(space: Space, job: Job, target: Vector | None = None) -> Margin:
    """Find ρ and w_f for two classes. `target` is used as w_f if it separates the points."""
    margin = only_radius(space)
    if isinstance(space, KernelSpace):
        return _kernel_margin(space, margin, job)
    assert isinstance(space, LinearSpace)
    if target is not None and (found := _measured(space, margin, target)):
        return replace(found, is_given=True)
    if min(space.count, int(np.count_nonzero(space.rows.column_sizes[1:]))) > limits.MARGIN_SIZE:
        note = _(
            "The margin would take too long to compute: the number of points or the "
            "number of features must be at most {most:,}."
        )
        return replace(margin, note=note.format(most=limits.MARGIN_SIZE))
    is_tiny = space.count <= _TINY_COUNT and space.dimensions <= _TINY_DIMENSIONS
    if is_tiny and space.rows.is_whole and space.rows.unit <= _TYPED_UNIT:
        return _tiny_margin(space, margin, job)
    return _linear_margin(space, margin, job)


def _tiny_margin(space: LinearSpace, margin: Margin, job: Job) -> Margin:
    """Find the margin exactly, which for a few short numbers is faster than loading a solver."""
    if (twins := opposite_twins(space.points, space.labels)) is not None:
        return _not_separable(margin, twins, np.full(2, 0.5))  # the simplest possible witness
    return _exactly(space, margin, np.array([space.squared_lengths.argmin()]), job, None)


def _linear_margin(space: LinearSpace, margin: Margin, job: Job) -> Margin:
    z = space.rows.z
    checked: list[Margin] = []
    for propose in (_as_they_are, _recentred):
        proposal, candidate = propose(space, job)
        rows = proposal.rows
        if candidate is None:
            if surround_the_origin(z[rows], space.rows.error):
                return _not_separable(margin, rows, proposal.shares)
            if len(rows) <= _FEW_ROWS:
                break
        elif found := _measured(space, margin, candidate):
            # Any convex combination of the y·x bounds ρ from above, so a match proves optimality.
            binding = z[np.ix_(rows, space.rows.column_sizes > 0)]
            mixture = proposal.shares @ binding
            share = EPSILON * (len(rows) + 2) + space.rows.error
            rounding = share * (proposal.shares @ np.abs(binding, out=binding))
            most = math.hypot(*(abs(mixture) + rounding).tolist()) / space.rows.unit
            if found.rho and found.rho >= _TIGHT * most:
                return found
            checked.append(replace(found, note=found.note or _(_NOT_THE_LARGEST)))
    checked.sort(key=lambda each: each.rho or 0.0)
    return _exactly(space, margin, rows, job, checked[-1] if checked else None)


def _as_they_are(space: LinearSpace, job: Job) -> tuple[Solution, Vector | None]:
    found = solve(space.rows.z, job)
    return found, None if found.direction is None else Vector.of(found.direction.tolist())


def _recentred(space: LinearSpace, job: Job) -> tuple[Solution, Vector | None]:
    """Solve on centered and rescaled points.

    Units and offset do not change separability, but they can make the solver miss it.
    """
    points, centre, spread = space.recentred()
    found = solve(points, job)
    if found.direction is None:
        return found, None
    w = Vector.of((found.direction * (spread.min() / spread)).tolist())
    shift = w @ Vector.of(centre.tolist()) / (space.conventions.x0 * space.rows.unit or 1)
    return found, w - Vector.of([shift, *[0] * (len(w) - 1)])


def _exactly(space: Space, margin: Margin, start: Ints, job: Job, so_far: Margin | None) -> Margin:
    try:
        found = nearest_point(space, start, job)
    except TooCostlyError:
        note = _("Linear separability is undecided, because checking it would take too long.")
        return so_far or replace(margin, note=note)
    if not found.squared_length:
        return _not_separable(margin, found.rows, found.shares.floats())
    if isinstance(space, LinearSpace):
        assert isinstance(found.point, Vector)
        return _measured(space, margin, found.point) or _too_narrow(margin)
    length = math.sqrt(found.squared_length)
    return _kernel_separated(margin, found.scores / length) if length else _too_narrow(margin)


def _measured(space: LinearSpace, margin: Margin, w: Vector) -> Margin | None:
    """Measure the exact margin of this w. Return None if it does not separate the points."""
    if not any(w.numerators):
        return None
    w = Vector(w.numerators, max(abs(each) for each in w.numerators))
    w = Fraction(1 / math.sqrt(w @ w)) * w
    _row, least, margins = space.least(w)
    if least <= 0:
        return None
    return _separated(margin, replace(margin, rho=float(least), separator=w), margins)


def _separated(margin: Margin, found: Margin, each: Floats) -> Margin:
    """Add the points nearest to the boundary to a margin. `each` has every point's margin."""
    assert found.rho is not None
    if found.rho <= _NARROWEST * math.sqrt(margin.r_squared):
        return _too_narrow(margin)
    nearest = np.flatnonzero(each <= found.rho * (1 + _AS_NEAR))[:_NEAREST_KEPT]
    return replace(found, separable=True, nearest=nearest)


def _kernel_separated(margin: Margin, margins: Floats) -> Margin:
    return _separated(margin, replace(margin, rho=float(margins.min()), margins=margins), margins)


def _not_separable(margin: Margin, rows: Ints, shares: Floats) -> Margin:
    order = rows.argsort()
    return replace(margin, separable=False, witness=rows[order], witness_shares=shares[order])


def _too_narrow(margin: Margin) -> Margin:
    return replace(margin, separable=True, note=_("The margin is too narrow to measure."))


def _kernel_margin(space: KernelSpace, margin: Margin, job: Job) -> Margin:
    if space.count > limits.MARGIN_SIZE:
        note = _(
            "The margin would take too long to compute: with a kernel, "
            "the limit is {most:,} points."
        )
        return replace(margin, note=note.format(most=limits.MARGIN_SIZE))
    if (twins := opposite_twins(space.data.points, space.labels)) is not None:
        return _not_separable(margin, twins, np.full(2, 0.5))
    job.tick(_("Finding the margin"))
    gram = space.signed_gram(np.arange(space.count))
    proposal = solve_gram(gram, job)
    so_far = None
    if proposal.direction is not None:
        so_far = _measured_with_kernel(space, margin, proposal)
    if so_far and not so_far.note:
        return so_far
    if space.kernel.separates_distinct_points:
        return so_far or _too_narrow(margin)
    if not so_far:
        # A polynomial in the points is also one in the standardized points, which round less.
        spread = np.ptp(space.points, axis=0)
        points = (space.points - space.points.mean(axis=0)) / np.where(spread > 0, spread / 2, 1)
        proposal = solve_gram(
            space.kernel(points, points) * np.outer(space.labels, space.labels), job
        )
    return _exactly(space, margin, proposal.rows, job, so_far)


def _measured_with_kernel(space: KernelSpace, margin: Margin, proposal: Solution) -> Margin | None:
    """Measure the margin with w_f along the proposed convex combination of the y·x.

    The norm of that combination is an upper bound on ρ.
    """
    w = space.combination(proposal.rows, Vector.of(proposal.shares.tolist()))
    if len(proposal.rows) <= _EXACT_KERNEL_ROWS:
        lowest = highest = space.least(w)[2]
    else:
        lowest, highest = space.score_limits(w)
    if lowest.min() <= 0:
        return None
    length = math.sqrt(proposal.shares @ highest[proposal.rows])
    found = _kernel_separated(margin, lowest / length)
    is_tight = not found.rho or found.rho >= (1 - _AS_NEAR) * length
    return found if is_tight else replace(found, note=_(_NOT_THE_LARGEST))
