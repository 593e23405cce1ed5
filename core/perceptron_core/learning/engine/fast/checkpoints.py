"""Traces that store the weights only at some steps (checkpoints), and recompute the others."""

from bisect import bisect_right
from collections.abc import Sequence

from ....exact.arrays import Ints
from ...spaces.base import State
from ..trace import Trace


class CheckpointTrace(Trace):
    """A trace that stores some exact states, and replays the others from the previous one."""

    def keep(self, checkpoints: dict[int, State]) -> None:
        """Store these states, which are keyed by step in ascending order."""
        self._checkpoints = checkpoints
        self._steps = list(checkpoints)
        self._latest = 0, checkpoints[0]

    def _known_before(self, t: int) -> tuple[int, State]:
        """Return the latest known step up to t, and its state.

        The most recently computed state counts as known, which makes playback fast.
        """
        step = self._steps[bisect_right(self._steps, t) - 1]
        latest = self._latest
        return latest if step <= latest[0] <= t else (step, self._checkpoints[step])

    def states(self, steps: Ints) -> Sequence[State]:
        found = []
        for t in steps.tolist():
            start, state = self._known_before(t)
            found.append(self._replayed(state, start, t))
            self._latest = t, found[-1]
        return found

    def _replayed(self, state: State, start: int, stop: int) -> State:
        for t in range(start + 1, stop + 1):
            state = self._after(state, t)
        return state
