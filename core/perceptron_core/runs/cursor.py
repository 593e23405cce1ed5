"""The cursor: a position in a run, counted in updates, visits or parts of an update."""

import math
from dataclasses import dataclass, replace
from typing import Self

from ..base.keyword import Keyword
from .run import Run
from .snapshot import Snapshot

LAST = 1 << 60
"""A position that is at the end of any run."""
PHASE_SLACK = 1e-9
"""Tolerance for rounding error when testing whether a part of an animation has ended."""


class Stride(Keyword):
    """How far one step moves the cursor. A beat is one part of an update's animation."""

    UPDATE = "update"
    VISIT = "visit"
    BEAT = "beat"
    VISIT_OR_BEAT = "visit or beat"  # not translated: labs hold it
    """Stop at every visit, and at every part of the animation of an update."""

    @classmethod
    def of(cls, *, visits: bool, beats: bool) -> "Stride":
        if visits:
            return cls.VISIT_OR_BEAT if beats else cls.VISIT
        return cls.BEAT if beats else cls.UPDATE

    @property
    def counts_visits(self) -> bool:
        return self in (Stride.VISIT, Stride.VISIT_OR_BEAT)

    @property
    def stops_at_beats(self) -> bool:
        return self in (Stride.BEAT, Stride.VISIT_OR_BEAT)


@dataclass(frozen=True)
class Cursor:
    """A position in a run, with the progress of its animation."""

    place: int = 0
    """Number of updates so far, or of visits if the stride counts visits."""
    stride: Stride = Stride.UPDATE
    phase: float = 1.0
    """Progress of the animation of the update at this position, from 0 to 1."""

    def to(self, place: int, phase: float = 1.0) -> Self:
        return replace(self, place=place, phase=phase)

    def at_next_stop(self, beats: int) -> Self:
        """Return the cursor after the next part of the update's animation, or after all of it."""
        if not self.stride.stops_at_beats:
            return self.to(self.place)
        beats_done = math.floor(self.phase * beats + PHASE_SLACK)
        return self.to(self.place, min(1.0, (beats_done + 1) / beats))

    def last_place(self, run: Run) -> int:
        return run.trace.visit_total if self.stride.counts_visits else run.updates

    def within(self, run: Run) -> Self:
        """Return the cursor, moved back to the run's end if it lies beyond that."""
        return replace(self, place=min(self.place, self.last_place(run)))

    def at_update(self, run: Run, t: int) -> Self:
        """Return the cursor at update t, or at the last update if there are fewer."""
        t = min(t, run.updates)
        return self.to(run.trace.visit_number(t) if self.stride.counts_visits else t)

    def has_place_of(self, other: "Cursor") -> bool:
        counts_alike = self.stride.counts_visits == other.stride.counts_visits
        return counts_alike and self.place == other.place

    def snapshot(self, run: Run) -> Snapshot:
        place = self.within(run).place
        return Snapshot.at_visit(run, place) if self.stride.counts_visits else Snapshot(run, place)
