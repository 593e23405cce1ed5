"""R, ρ and w_f of the augmented points, and the verdict on separability with its witness."""

import math
from dataclasses import dataclass, field, replace

import numpy as np

from . import limits, solver
from .arrays import Floats, Ints
from .decimals import significant
from .job import Job
from .spaces import KernelSpace, LinearSpace, Space

_NEAREST_KEPT = 50
_NARROWEST = 1e-50  # of R; beyond it the bound would overflow


def _no_rows() -> Ints:
    return np.empty(0, int)


@dataclass(frozen=True, eq=False)
class Margin:
    r_squared: float
    farthest: int
    """The point that sets R."""
    separable: bool | None = None
    """None where it was too costly to find out."""
    rho: float | None = None
    direction: Floats | None = None
    """w_f. A kernel's w_f has no coordinates, so there this holds w_f·z for each point."""
    nearest: Ints = field(default_factory=_no_rows)
    """The points that set ρ."""
    witness: Ints = field(default_factory=_no_rows)
    witness_shares: Floats | None = None
    """Weights that sum to 1 and make the witness's y·x sum to 0."""
    is_target: bool = False
    note: str = ""


def find_margin(space: Space, job: Job, target: Floats | None = None) -> Margin:
    """`target` is a w that should stand as w_f, if it separates the points."""
    lengths = space.squared_lengths
    margin = Margin(float(significant(lengths.max(), 15)), int(lengths.argmax()))
    if isinstance(space, KernelSpace):
        return _kernel_margin(space, margin, job)
    assert isinstance(space, LinearSpace)
    if target is not None:
        direction = solver.unit_vector(target)
        if solver.smallest_margin(space.z, direction):
            return replace(_separated_by(direction, space, margin), is_target=True)
    if min(space.count, space.width - 1) > limits.MARGIN_SIZE:
        return _too_costly(margin, "points or as many features")
    found = solver.solve(space.z, job)
    if found.is_optimal and found.direction is not None:
        return _separated_by(found.direction, space, margin)
    return _decide_in_round_units(space, margin, found, job)


def _too_costly(margin: Margin, what: str) -> Margin:
    limit = f"the limit is {limits.MARGIN_SIZE:,} {what}"
    return replace(margin, note=f"The margin is too costly to find: {limit}.")


def _with_margins(margin: Margin, margins: Floats, direction: Floats) -> Margin:
    # ρ is measured over all the points, so it is a true margin even if the solver is a bit off.
    rho = float(margins.min())
    if rho < _NARROWEST * math.sqrt(margin.r_squared):
        return _too_narrow(margin)
    nearest = np.flatnonzero(margins <= rho * (1 + 1e-6))[:_NEAREST_KEPT]
    return replace(margin, separable=True, rho=rho, direction=direction, nearest=nearest)


def _separated_by(direction: Floats, space: LinearSpace, margin: Margin) -> Margin:
    return _with_margins(margin, space.z @ direction / space.unit, space.widened(direction))


def _not_separable(margin: Margin, found: solver.Solution) -> Margin:
    needed = np.flatnonzero(found.shares > 1e-13)
    needed = needed[np.argsort(found.rows[needed])]
    return replace(
        margin, separable=False, witness=found.rows[needed], witness_shares=found.shares[needed]
    )


def _decide_in_round_units(
    space: LinearSpace, margin: Margin, first_try: solver.Solution, job: Job
) -> Margin:
    """Units and offset cannot change the verdict, but they can hide it from the solver."""
    signs = space.labels[:, None]
    points: Floats = space.z * signs.astype(float)
    centre = np.zeros(space.width)
    if space.x0:
        centre[1:] = np.median(points[:: space.count // 1024 + 1, 1:], axis=0)
    points -= centre
    spread = np.maximum(points.max(axis=0), -points.min(axis=0))
    spread[spread == 0] = 1
    points *= signs
    points /= spread
    found = solver.solve(points, job)
    if found.direction is None:
        return _not_separable(margin, found)

    mapped = found.direction * (spread.min() / spread)
    if space.x0:
        mapped[0] -= mapped @ centre / (space.x0 * space.unit)
    candidates = [solver.unit_vector(mapped), solver.touching(space.z[found.rows])]
    candidates += [] if first_try.direction is None else [first_try.direction]
    best = max(candidates, key=lambda direction: solver.smallest_margin(space.z, direction))
    if not solver.smallest_margin(space.z, best):
        return _too_narrow(margin)
    return _separated_by(best, space, margin)


def _too_narrow(margin: Margin) -> Margin:
    return replace(margin, separable=True, note="The margin is too narrow to measure.")


def _kernel_margin(space: KernelSpace, margin: Margin, job: Job) -> Margin:
    if space.count > limits.MARGIN_SIZE:
        return _too_costly(margin, "points with a kernel")
    if (twins := _opposite_twins(space)) is not None:
        return _not_separable(margin, solver.Solution(twins, np.full(2, 0.5), None))
    job.tick("Finding the margin")
    gram = space.signed_gram(space.all_rows, space.all_rows)
    axes, lengths = _principal_axes(gram)
    found = solver.solve(axes * lengths, job)
    if found.direction is not None:
        # w_f = Σ a·z, measured with the true Gram matrix.
        a = axes @ (found.direction / lengths)
        products = gram @ a
        if products.min() > 0 and a @ products > 0:
            margins = products / math.sqrt(a @ products)
            return _with_margins(margin, margins, margins)
    if space.kernel.separates_distinct_points or found.direction is not None:
        return _too_narrow(margin)
    return _decide_on_standard_points(space, margin, job)


def _principal_axes(gram: Floats) -> tuple[Floats, Floats]:
    """axes · lengths are points that have this Gram matrix, and so the same margin."""
    values, vectors = np.linalg.eigh(gram)
    above_noise = values > values.max() * 1e-14
    return vectors[:, above_noise], np.sqrt(values[above_noise])


def _decide_on_standard_points(space: KernelSpace, margin: Margin, job: Job) -> Margin:
    """A polynomial of the points is one of the standardised points too, and those round less."""
    spread = np.ptp(space.points, axis=0)
    points = (space.points - space.points.mean(axis=0)) / np.where(spread > 0, spread / 2, 1)
    gram = space.kernel(points, points) * np.outer(space.labels, space.labels)
    axes, lengths = _principal_axes(gram)
    found = solver.solve(axes * lengths, job)
    return _not_separable(margin, found) if found.direction is None else _too_narrow(margin)


def _opposite_twins(space: Space) -> Ints | None:
    """Two equal points with opposite labels: nothing can separate those."""
    order = np.lexsort(space.points.T)
    same_place = (np.diff(space.points[order], axis=0) == 0).all(axis=1)
    pairs = np.flatnonzero(same_place & (np.diff(space.labels[order]) != 0))
    return order[pairs[0] : pairs[0] + 2] if len(pairs) else None
