"""The numbers in the diagram of the perceptron as a neuron."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from ..exact.arrays import Floats
from ..learning.spaces.base import State
from ..runs.run import Run

_MOST_INPUTS = 6


@dataclass(frozen=True, eq=False)
class Neuron:
    """The inputs, score and prediction for one point, with given weights."""

    places: list[int]
    """The subscripts of the inputs shown. If there are many, the middle ones are left out."""
    inputs: Floats
    weights: Floats
    score: Fraction | float
    prediction: int
    """+1 or −1, or 0 for a score of 0 that counts as a mistake."""
    label: int
    is_mistake: bool


def neuron_of(run: Run, state: State, index: int) -> Neuron:
    """Feed the point at `index` to the weights in `state`. The run must have one linear w."""
    space = run.space
    vector = space.vector(state)
    assert vector is not None
    inputs = np.append(space.x0, space.rows.point(index))
    places = list(range(0 if space.x0 else 1, len(inputs)))
    if len(places) > _MOST_INPUTS:
        places = [*places[: _MOST_INPUTS - 2], places[-1]]
    score = space.score(state, index)
    label = int(space.labels[index])
    conventions = space.conventions
    is_undecided = all(conventions.is_mistake(score, y) for y in (1, -1))
    return Neuron(
        places,
        inputs[places],
        vector.floats()[places] + 0.0,
        score,
        0 if is_undecided else space.output(state, index),
        label,
        conventions.is_mistake(score, label),
    )
