"""The trace of a run made by the plain (not compiled) loop."""

from array import array
from collections.abc import Sequence

import numpy as np

from ...exact.arrays import Ints
from ..events import Step
from ..spaces.base import State
from ..spaces.expansion import Expansion
from .outcome import Outcome
from .problem import Problem
from .trace import Trace

_KEPT_CELLS = 1 << 20
_FEWEST_KEPT = 8
_CELLS_OF_A_VECTOR = 16  # memory overhead of a vector, measured in entries
_USUAL_SUPPORT = 5_000  # the α of the dual form rarely need more cells than this


class Recorder:
    """A recorder of the loop's updates. When it holds too many states, it drops every other one."""

    def __init__(self, problem: Problem) -> None:
        self.states = [problem.start]
        self.stride = 1
        """Number of updates between stored states."""
        self.rows = array("I")
        self.gaps = array("I")
        self.sizes = array("I")
        self._last_visit = 0
        cells = problem.space.weight_count + _CELLS_OF_A_VECTOR
        if isinstance(problem.start, Expansion):
            cells += min(problem.space.count // 4, _USUAL_SUPPORT)
        self._room = max(_FEWEST_KEPT, _KEPT_CELLS // cells)

    def add(self, step: Step) -> None:
        self.rows.append(step.visited)
        self.gaps.append(step.number - self._last_visit)
        self.sizes.append(step.size)
        self._last_visit = step.number
        if step.t % self.stride:
            return
        self.states.append(step.after)
        if len(self.states) > self._room:
            self.states = self.states[::2]
            self.stride *= 2


class RecordedTrace(Trace):
    """A trace built from the states that a `Recorder` stored."""

    def __init__(self, problem: Problem, outcome: Outcome, visits: int, recorder: Recorder) -> None:
        super().__init__(problem, outcome, visits, np.array(recorder.rows), np.array(recorder.gaps))
        self._states = recorder.states
        self.stride = recorder.stride
        if max(recorder.sizes, default=1) > 1:
            self.sizes = np.array(recorder.sizes)

    def _after(self, before: State, t: int) -> State:
        return self._states[t] if self.stride == 1 else super()._after(before, t)

    def states(self, steps: Ints) -> Sequence[State]:
        found = []
        known_at = 0
        state = self._states[0]
        for t in steps.tolist():
            latest_kept = t - t % self.stride
            if known_at < latest_kept:
                known_at = latest_kept
                state = self._states[t // self.stride]
            for later in range(known_at + 1, t + 1):
                state = self._after(state, later)
            known_at = t
            found.append(state)
        return found
