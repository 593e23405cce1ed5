"""The initial weights of a run, built from the setting `init`."""

import numpy as np

from ...base.errors import InputError
from ...base.language import _, ngettext
from ...base.phrases import joined
from ...exact import seeded
from ...exact.arrays import Floats
from ...exact.typed_numbers import typed
from ...exact.vector import Vector
from ..margin.least_squares import least_squares
from ..settings.start import GivenStart, Start
from ..spaces.base import Space, State
from ..spaces.linear import LinearSpace


def start_in(space: Space, init: GivenStart, seed: int, counts: tuple[int, ...] | None) -> State:
    """Return the initial state. With `counts`, point i has already been added counts[i] times."""
    start = _given_start(space, init, seed)
    if counts is None:
        return start
    if len(counts) != space.count:
        sentence = _("counts has {given:,} numbers, but there are {count:,} points.")
        raise InputError(sentence.format(given=len(counts), count=space.count))
    assert isinstance(space, LinearSpace)
    added = space.combination(np.arange(space.count), Vector(list(counts)))
    return space.vector(start) + space.conventions.eta * added if any(counts) else start


def _given_start(space: Space, init: GivenStart, seed: int) -> State:
    if init is Start.ZERO:
        return space.zero
    assert isinstance(space, LinearSpace)
    if init is Start.LEAST_SQUARES:
        if not space.is_binary:
            raise InputError(
                _(
                    "Initial weights from least squares need two classes and a single weight "
                    "vector w."
                )
            )
        weights = least_squares(space)
    elif isinstance(init, Start):
        count = space.weight_count
        weights = np.ones(count) if init is Start.ONES else seeded.random_weights(seed, count)
        if not space.x0:  # no score would use w₀, but it would increase the norm of w
            space.shaped(weights)[..., 0] = 0
    else:
        weights = _from_numbers(space, np.array(init))
    return Vector.of(map(typed, weights.tolist())) if weights.any() else space.zero


def _from_numbers(space: LinearSpace, given: Floats) -> Floats:
    """Arrange the numbers in the layout of the state. Without a bias, each w₀ may be omitted."""
    count = space.weight_count
    classes = count // space.dimensions
    if given.ndim == 2 and classes > 1 and len(given) != classes:
        sentence = _(
            "The initial weights (init) have {rows} rows, but there are {classes} classes."
        )
        raise InputError(sentence.format(rows=len(given), classes=classes))
    if given.size == count:
        return given.ravel()
    if given.size == count - classes and not space.x0:
        return np.insert(given.reshape(classes, -1), 0, 0, axis=1).ravel()
    has = ngettext(
        "The initial weights (init) have {count:,} number.",
        "The initial weights (init) have {count:,} numbers.",
        given.size,
    )
    if classes > 1:
        needs = _(
            "These points need {count:,} weights: w₀ and one for each feature, for each class."
        )
    else:
        needs = _("These points need {count:,} weights: w₀ and one for each feature.")
    raise InputError(joined(has.format(count=given.size), needs.format(count=count)))
