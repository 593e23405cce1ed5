"""Voted: make the primal's updates, and let each w_k vote once for each visit after which it stood.

The prediction is sign(Σ c_k·sign(w_k·x)).
"""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from ...base.job import Job
from ...base.text import counted
from ...exact.arrays import Floats, Ints, chunks
from ...exact.rows import Rows
from ..spaces.hypothesis import Curved, Hypothesis
from ..spaces.linear import LinearSpace
from . import primal
from .form import History, Result

_MOST_LISTED = 10_000


class Vote(Result):
    def __init__(self, history: History, job: Job) -> None:
        assert isinstance(history.space, LinearSpace)
        self._history, self._space, self.voters = history, history.space, history.updates + 1
        self._counts = np.diff(
            history.visits_before_updates, prepend=0, append=history.visits_in_all_passes
        )
        self._known: tuple[int, Any] = 0, 0

    def _latest(self, t: int) -> int:
        """The count of w_t at step t, where it has stood for one visit unless the run is over."""
        return int(self._counts[t]) if t == self._history.updates else min(t, 1)

    def _votes(self, rows: Rows, start: int, counts: Ints) -> Floats:
        """Σ c_k·sign(w_k·x) over the k from `start` on."""
        conventions, total = self._space.conventions, np.zeros(len(rows))
        for part in chunks(len(counts), len(rows) + self._space.dimensions):
            weights = self._history.states(start + np.arange(part.start, part.stop))
            scores = rows.signed_scores(weights, conventions.threshold) * rows.labels
            total += counts[part] @ conventions.predictions(scores)
        return total

    def hypothesis(self, t: int) -> Hypothesis:
        counts = np.append(self._counts[:t], self._latest(t))
        return Curved(
            math.nan, lambda x: self._votes(self._space.new_rows(x), 0, counts), lambda: 0.0
        )

    def errors(self, steps: Ints) -> Ints:
        # Counting on from the last answer keeps a whole trace linear in T.
        space, errors, known = self._space, [], self._known
        for t in steps.tolist():
            start, earlier = known if known[0] <= t else (0, 0)
            known = t, earlier + self._votes(space.rows, start, self._counts[start:t])
            votes = known[1] + self._votes(space.rows, t, np.array([self._latest(t)]))
            errors.append(np.count_nonzero(space.are_mistakes(votes * space.labels)))
        self._known = known
        return np.array(errors)

    def describe(self, t: int) -> str:
        voters = int(np.count_nonzero(self._counts[:t])) + bool(self._latest(t))
        return f"the vote of {counted(voters, 'weight vector')}"

    def summary(self) -> dict[str, Any]:
        (voters,) = self._counts.nonzero()
        if len(voters) > _MOST_LISTED:
            return {"votes": None}
        each = zip(self._history.states(voters), self._counts[voters].tolist(), strict=True)
        return {"votes": [{"weights": (w.floats() + 0.0).tolist(), "count": c} for w, c in each]}


FORM = replace(primal.FORM, result=Vote)
