"""The voted perceptron: the primal form's updates, with a vote among all the w_k.

w_k has c_k votes, one for each visit after which it was the current w. The prediction is sign(Σ
c_k·sign(w_k·x)).
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from ...base.job import Job
from ...base.language import ngettext
from ...exact.arrays import Floats, Ints, chunks
from ...exact.features import Features
from ...exact.rows import Rows
from ...exact.vector import Vector
from ...exact.vectors import Vectors
from ..spaces.base import Space
from ..spaces.hypothesis import Curved, Hypothesis
from ..spaces.linear import LinearSpace
from . import primal
from .results import KeptResult, PastUpdates

_MOST_LISTED = 10_000
_CELLS_PER_WEIGHT = 16
_CELLS_PER_SCORE = 6  # so that one part's scores stay in the processor's cache


@dataclass(frozen=True)
class Ballot:
    """The weight vectors that have votes at the end of a run, and the number of votes of each."""

    voters: list[Vector]
    counts: Ints

    def hypothesis(self, space: Space) -> Hypothesis:
        conventions = space.conventions

        def scores(points: Features) -> Floats:
            rows = space.new_rows(points)
            total = np.zeros(len(rows))
            for few in chunks(len(self.voters), len(rows) * _CELLS_PER_SCORE):
                chosen = Vectors.of(self.voters[few])
                signs = rows.signs(chosen, conventions.threshold, conventions.sign_of_zero)
                total += self.counts[few] @ signs
            return np.rint(total)

        return Curved(bias=math.nan, scores=scores, find_slope=lambda: 0.0)


class Vote(KeptResult):
    """The weighted vote of all weight vectors so far."""

    space: LinearSpace

    def __init__(self, past: PastUpdates, job: Job) -> None:
        super().__init__(past)
        self.voters = past.updates + 1
        self._counts = np.diff(
            past.visits_before_updates, prepend=0, append=past.visits_in_all_passes
        )
        self._known: dict[Features, tuple[Rows, int, Floats]] = {}
        """Cache for each set of points: its `Rows`, a step, and the votes of the earlier w_k."""

    def _latest_count(self, t: int, visits: int | None = None) -> int:
        """Return the votes that w_t has gathered so far."""
        visits_before = int(self._past.visits_before_updates[t - 1]) if t else 0
        return self._visits_by(t, visits) - visits_before

    def _signs(self, rows: Rows, steps: Ints) -> Iterator[tuple[slice, Floats]]:
        """Yield a slice of `steps` and sign(w_k·x) for every point, for a few k at a time."""
        conventions = self.space.conventions
        for part in chunks(len(steps), self.space.dimensions * _CELLS_PER_WEIGHT):
            voters = self.space.vectors(self._past.states(steps[part]))
            for few in chunks(len(voters), len(rows) * _CELLS_PER_SCORE):
                chosen = voters.taking(np.arange(few.start, few.stop))
                signs = rows.signs(chosen, conventions.threshold, conventions.sign_of_zero)
                yield slice(part.start + few.start, part.start + few.stop), signs

    def _votes(self, rows: Rows, start: int, counts: Ints) -> Floats:
        """Return Σ c_k·sign(w_k·x) over the k from `start` on."""
        total = np.zeros(len(rows))
        for places, signs in self._signs(rows, start + np.arange(len(counts))):
            total += counts[places].astype(float) @ signs
        return np.rint(total)  # a sign may be slightly less than 1

    def hypothesis(self, t: int, visits: int | None = None) -> Hypothesis:
        counts = np.append(self._counts[:t], self._latest_count(t, visits))

        def scores(points: Features) -> Floats:
            return self._votes(self.space.new_rows(points), 0, counts)

        return Curved(bias=math.nan, scores=scores, find_slope=lambda: 0.0)

    def errors(self, steps: Ints) -> Ints:
        space = self.space
        is_mistake = space.conventions.is_mistake
        all_votes = self._tallies(steps, space.features)
        return np.array([np.count_nonzero(is_mistake(votes, space.labels)) for votes in all_votes])

    def predictions(self, steps: Ints, points: Features) -> Floats:
        return self.space.conventions.predictions(np.array(list(self._tallies(steps, points))))

    def _tallies(self, steps: Ints, points: Features) -> Iterator[Floats]:
        # Continuing from the last result keeps the cost of a whole trace linear in T.
        rows, known_at, known = self._known.get(points) or self._before_any_vote(points)
        each_w = (np.rint(signs) for _, few in self._signs(rows, steps) for signs in few)
        for t, signs in zip(steps.tolist(), each_w, strict=True):
            if known_at > t:
                known_at, known = 0, np.zeros(len(rows))
            if known_at < t:
                known = known + self._votes(rows, known_at, self._counts[known_at:t])
            self._known[points] = rows, t, known
            yield known + self._latest_count(t) * signs
            known_at, known = t + 1, known + self._counts[t] * signs

    def _before_any_vote(self, points: Features) -> tuple[Rows, int, Floats]:
        rows = self.space.new_rows(points)
        return rows, 0, np.zeros(len(rows))

    def describe(self, t: int, visits: int | None = None) -> str:
        count = int(np.count_nonzero(self._counts[:t])) + bool(self._latest_count(t, visits))
        sentence = ngettext(
            "Vote among {count:,} weight vector",
            "Vote among {count:,} weight vectors",
            count,
        )
        return sentence.format(count=count)

    def ballot(self) -> Ballot:
        (steps,) = self._counts.nonzero()
        return Ballot(list(self.space.vectors(self._past.states(steps))), self._counts[steps])

    def summary(self) -> dict[str, object]:
        if np.count_nonzero(self._counts) > _MOST_LISTED:
            return {"votes": None}
        ballot = self.ballot()
        pairs = zip(ballot.voters, ballot.counts.tolist(), strict=True)
        return {"votes": [{"weights": (w.floats() + 0.0).tolist(), "count": c} for w, c in pairs]}


ALGORITHM = replace(primal.FOR_TWO_CLASSES, result=Vote)
