"""The base class of scanners: fast loops that make many visits at once, in floats."""

from abc import ABC, abstractmethod

import numpy as np

from ....exact.arrays import Ints
from ...forms.algorithm import Algorithm
from ...spaces.base import State
from ..outcome import Outcome
from ..problem import Problem
from ..trace import Trace
from .position import ScanPosition, ScanResult, UpdateLog

_MOST_UPDATES = 1 << 16


class Scanner(ABC):
    """An object that makes many visits at once, and stops at any that floats cannot decide."""

    most_updates = _MOST_UPDATES
    """Maximum number of updates in one scan."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.cells_per_visit = problem.space.weight_count

    @abstractmethod
    def scan(self, place: ScanPosition, found: UpdateLog) -> ScanResult: ...

    @abstractmethod
    def state(self) -> State:
        """Return the exact state after the updates so far."""

    def algorithm_after(self, visits_done: int) -> Algorithm:
        """Return the algorithm that tests whether another update would follow.

        Subclasses override this if the rule depends on the number of visits so far.
        """
        return self.problem.algorithm

    def sees_an_update(self) -> bool:
        """Return whether floats alone can show that some point still needs an update."""
        return False

    @abstractmethod
    def take(self, index: int, after: State | None) -> None:
        """Continue after a visit made by the plain loop. `after` is None if it made no update."""

    @abstractmethod
    def trace(self, outcome: Outcome, visits: int, rows: Ints, gaps: Ints) -> Trace: ...


def joined(parts: list[Ints]) -> Ints:
    return parts[0] if len(parts) == 1 else np.concatenate(parts or [np.empty(0, np.uint32)])
