"""The voted perceptron makes the primal's updates, and lets every w_k vote.

w_k has one vote for each visit after which it stood: c_k in all. The prediction is
sign(Σ c_k·sign(w_k·x)).
"""

import math
from dataclasses import replace

import numpy as np

from ...base.job import Job
from ...base.language import ngettext
from ...exact.arrays import Floats, Ints, chunks
from ...exact.features import Features
from ...exact.rows import Rows
from ..spaces.hypothesis import Curved, Hypothesis
from ..spaces.linear import LinearSpace
from . import primal
from .results import PastUpdates, Result

_MOST_LISTED = 10_000


class Vote(Result):
    space: LinearSpace

    def __init__(self, past: PastUpdates, job: Job) -> None:
        super().__init__(past)
        self.voters = past.updates + 1
        self._counts = np.diff(
            past.visits_before_updates, prepend=0, append=past.visits_in_all_passes
        )
        self._known = 0, np.zeros(self.space.count)
        """The w_k before some step have cast these votes on the training points."""

    def _latest_count(self, t: int, visits: int | None = None) -> int:
        """Return the votes that w_t has gathered so far."""
        visits_before = int(self._past.visits_before_updates[t - 1]) if t else 0
        return self._visits_by(t, visits) - visits_before

    def _votes(self, rows: Rows, start: int, counts: Ints) -> Floats:
        """Return Σ c_k·sign(w_k·x) over the k from `start` on."""
        conventions = self.space.conventions
        total = np.zeros(len(rows))
        for part in chunks(len(counts), len(rows) + self.space.dimensions):
            states = self._past.states(start + np.arange(part.start, part.stop))
            signed = rows.signed_scores(self.space.vectors(states), conventions.threshold)
            total += counts[part] @ conventions.predictions(signed * rows.labels)
        return total

    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis:
        counts = np.append(self._counts[:t], self._latest_count(t, visits))

        def scores(points: Features) -> Floats:
            return self._votes(self.space.new_rows(points), 0, counts)

        return Curved(bias=math.nan, scores=scores, find_slope=lambda: 0.0)

    def errors(self, steps: Ints) -> Ints:
        # Counting on from the last answer keeps a whole trace linear in T.
        space = self.space
        known_at, known = self._known
        errors = []
        for t in steps.tolist():
            if known_at > t:
                known_at, known = 0, np.zeros(space.count)
            known = known + self._votes(space.rows, known_at, self._counts[known_at:t])
            known_at = t
            votes = known + self._votes(space.rows, t, np.array([self._latest_count(t)]))
            errors.append(np.count_nonzero(space.conventions.is_mistake(votes, space.labels)))
        self._known = known_at, known
        return np.array(errors)

    def describe(self, t: int, visits: int | None = None) -> str:
        count = int(np.count_nonzero(self._counts[:t])) + bool(self._latest_count(t, visits))
        sentence = ngettext(
            "Voted, the vote of {count:,} weight vector",
            "Voted, the vote of {count:,} weight vectors",
            count,
        )
        return sentence.format(count=count)

    def summary(self) -> dict[str, object]:
        (voters,) = self._counts.nonzero()
        if len(voters) > _MOST_LISTED:
            return {"votes": None}
        weights = self.space.vectors(self._past.states(voters))
        pairs = zip(weights, self._counts[voters].tolist(), strict=True)
        return {"votes": [{"weights": (w.floats() + 0.0).tolist(), "count": c} for w, c in pairs]}


FORM = replace(primal.FOR_TWO_CLASSES, result=Vote)
