"""The points for the dual form without a kernel, which stores α and b instead of w."""

from collections.abc import Sequence
from typing import ClassVar

from ...base.language import N_
from ...data.dataset import Dataset
from ...exact.features import Features
from ...exact.vector import Vector
from ...exact.vectors import Vectors
from .base import State, as_expansion
from .conventions import Conventions
from .expansion import Expansion, Expansions
from .linear import LinearSpace


class DualSpace(LinearSpace):
    """Points that are scored by a dot product with w, where w is stored as α and b."""

    refuses: ClassVar = {"init": N_("The dual algorithm starts from zero.")}

    def __init__(self, data: Dataset, features: Features, conventions: Conventions) -> None:
        super().__init__(data, features, conventions)
        self.zero = Expansion.zero(self.rows, conventions.eta, Vector([0] * self.dimensions))

    def example(self, state: State, index: int) -> tuple[int, int]:
        return index, int(self.labels[index])

    def vector(self, state: State) -> Vector:
        vector = as_expansion(state).vector
        assert vector is not None
        return vector

    def vectors(self, states: Sequence[State]) -> Vectors:
        if isinstance(states, Expansions):
            return states.vectors
        return Vectors.of([*map(self.vector, states)])
