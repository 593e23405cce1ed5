"""Frames: immutable records of everything that a view needs in order to draw."""

import math
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import Self, TypedDict, Unpack

import numpy as np

from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import Box
from perceptron_core.explain.beats import HURRIED, Beat, beats_of
from perceptron_core.explain.claims import ProofStep
from perceptron_core.explain.derivation import Quantity
from perceptron_core.explain.verdict import Verdict
from perceptron_core.geometry.plane import box_around, in_plane, steady_share, widened_for
from perceptron_core.learning.events import Step
from perceptron_core.runs.cursor import PHASE_SLACK, Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Asked, Detail, Moment, Overlay, Shown, ViewChanges, ViewName
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.trials import Trials

from ..graphics.theme import LIGHT, Theme
from .results import Pinned, Results, SeenPoints

HOME: Box = (-4.0, -3.4, 4.0, 3.4)
"""The region that an empty canvas shows."""

_MOVING_SHARE = 0.8  # fraction of a beat with movement. The remainder is a pause
_SWING_WEIGHT = 7  # the boundary's turn takes this many times as long as another beat
_EXPLAINED_SWING_WEIGHT = 2  # where each beat has a sentence to read
_CIRCLE_MARGIN = 1.08
_VIEWS_OF_THE_PROOF = {ViewName.SQUEEZE, ViewName.PROOF, ViewName.DERIVATION}
_LIT_OVERLAYS: dict[object, set[Overlay]] = {
    Quantity.MARGIN: {Overlay.MARGIN},
    Quantity.RADIUS: {Overlay.RADIUS},
    ProofStep.ALIGNMENT: {Overlay.MARGIN},
    ProofStep.LENGTH: {Overlay.RADIUS},
    ProofStep.COSINE: {Overlay.MARGIN},
    ProofStep.BOUND: {Overlay.MARGIN, Overlay.RADIUS},
}


class Pace(Enum):
    """The level of detail with which an update is animated."""

    SLOW = auto()
    """Each beat (one part of an update's animation) is explained in words."""
    USUAL = auto()
    HURRIED = auto()
    """The first parts of each update's animation are left out."""


class FrameChanges(TypedDict, total=False):
    """New values for those fields of a frame that do not follow from the lab and the cursor."""

    shown: Shown
    theme: Theme
    is_presenting: bool
    pinned: Pinned | None
    trials: Trials | None
    lit: ProofStep | Quantity | None
    selected: int | None
    asks: Asked
    guess: tuple[float, float] | None
    arrow_scale: float | None


@dataclass(frozen=True, eq=False)
class Frame:
    """Everything that a view needs in order to draw one picture."""

    seen: SeenPoints
    shown: Shown = field(default_factory=Shown)
    """Display options that are saved in a lab's file."""
    theme: Theme = LIGHT
    is_presenting: bool = False

    # The run, and the place in it.
    results: Results | None = None
    trouble: str = ""
    """Reason why there are no results. Empty if there are no points or the run is in progress."""
    snapshot: Snapshot | None = None
    phase: float = 1.0
    """Progress of the animation of the snapshot's update, from 0 to 1."""
    pace: Pace = Pace.USUAL
    holds_axes: bool = False
    """Whether the plots keep the same axes at every step, as an animation needs."""

    # Other runs.
    pinned: Pinned | None = None
    trials: Trials | None = None

    # What the user is doing.
    lit: ProofStep | Quantity | None = None
    """The step of the proof, or the quantity of a term, that the mouse is over."""
    selected: int | None = None
    asks: Asked = Asked.NOTHING
    """The question that is waiting for the user's guess."""
    guess: tuple[float, float] | None = None
    """The user's guess for the new w, made by dragging."""
    arrow_scale: float | None = None
    """Scale of the arrows, fixed during a drag because every move changes the run."""

    @classmethod
    def of(cls, moment: Moment, results: Results, theme: Theme) -> Self:
        """Return the frame of a saved lab or a page, with no window."""
        pinned = Pinned(moment.pinned) if moment.pinned else None
        shown = moment.shown or Shown()
        frame = cls(SeenPoints(moment.lab), shown, theme, results=results, pinned=pinned)
        return frame.at(moment.cursor)

    def at(self, cursor: Cursor) -> Self:
        assert self.results
        return replace(self, snapshot=cursor.snapshot(self.results.run), phase=cursor.phase)

    def showing(self, **changes: Unpack[ViewChanges]) -> Self:
        """Return the frame with these fields of `shown` changed."""
        return replace(self, shown=replace(self.shown, **changes))

    @property
    def lab(self) -> Lab:
        return self.seen.lab

    # The beats of an update.

    @cached_property
    def beats(self) -> tuple[Beat, ...]:
        beats = beats_of(self.snapshot) if self.snapshot else HURRIED
        return beats[-len(HURRIED) :] if self.pace is Pace.HURRIED else beats

    @property
    def beat(self) -> Beat | None:
        """The part of the update that is being animated. None once the update is complete."""
        if self.phase >= 1:
            return None
        return self.beats[max(0, math.ceil(self.phase * len(self.beats) - PHASE_SLACK) - 1)]

    def progress(self, beat: Beat) -> float:
        """Return how far one part of the animation has got, from 0 to 1. A skipped part gives 1."""
        if self.phase >= 1 or beat not in self.beats:
            return 1.0
        return _eased((self.phase * len(self.beats) - self.beats.index(beat)) / _MOVING_SHARE)

    @property
    def beat_weights(self) -> tuple[int, ...]:
        """The relative duration of each part of the update's animation."""
        swing = _EXPLAINED_SWING_WEIGHT if self.pace is Pace.SLOW else _SWING_WEIGHT
        return tuple(swing if beat is Beat.SWING else 1 for beat in self.beats)

    @cached_property
    def sweep(self) -> float:
        """How far w has moved toward its new value, from 0 to 1. It turns at a steady rate."""
        share = self.progress(Beat.SWING)
        step = self.snapshot and self.snapshot.step
        if share in (0, 1) or not step or step.weights_before is None or step.weights_after is None:
            return share
        return steady_share(step.weights_before.ravel(), step.weights_after.ravel(), share)

    @property
    def standing(self) -> Snapshot | None:
        """The step whose numbers are shown. An update counts once w has reached its new value."""
        return self.snapshot.previous if self.snapshot and self.sweep < 1 else self.snapshot

    @property
    def is_finished(self) -> bool:
        """Whether the picture shows the run's result, with nothing left of its last update."""
        return bool(self.snapshot and self.snapshot.is_finished and self.phase == 1)

    @property
    def update(self) -> Step | None:
        """The update that the picture shows, if any."""
        return self.snapshot.step if self.snapshot and not self.is_finished else None

    @property
    def point_in_focus(self) -> int:
        """The index of the point that the neuron shows, or that a question is about."""
        snapshot = self.snapshot
        assert snapshot
        if self.asks in (Asked.SCORE, Asked.WEIGHTS):
            return snapshot.next_point
        if self.selected is not None:
            return self.selected
        index = snapshot.visit.index if snapshot.visit else None
        return snapshot.run.problem.first_index if index is None else index

    # What may be seen.

    @cached_property
    def visible(self) -> Self:
        """The frame that views are given. While the future is hidden, it ends at the cursor."""
        if self.is_cut_short or self.has_arrived or not self.shown.hides_future:
            return self
        results = self.results.until(self.snapshot) if self.results and self.snapshot else None
        # A pinned copy of the same run would reveal the hidden steps.
        pinned = None if self.pinned and self.pinned.lab.is_same_as(self.lab) else self.pinned
        return replace(self, results=results, pinned=pinned, trials=None)

    @property
    def has_arrived(self) -> bool:
        """Whether the run has been played to its end."""
        return bool(self.snapshot and self.snapshot.is_at_end and self.sweep == 1)

    @property
    def is_cut_short(self) -> bool:
        """Whether the results stop at the cursor."""
        return bool(self.results and not self.results.is_whole)

    def hides(self, detail: Detail) -> bool:
        return detail in self.shown.hidden

    @property
    def verdict(self) -> Verdict | None:
        if not (self.results and self.snapshot):
            return None
        return self.results.verdict if self.has_arrived else self.results.outlook

    @property
    def pinned_results(self) -> Results | None:
        return self.pinned.results if self.pinned else None

    @property
    def shows_separator(self) -> bool:
        """Whether the canvas draws w_f's boundary, which it does if another view uses w_f."""
        stage = set(self.shown.stage)
        has_proof_plots = ViewName.PLOTS in stage and not self.shown.shows_errors
        is_relied_on = has_proof_plots or bool(stage & _VIEWS_OF_THE_PROOF)
        return is_relied_on and bool(self.results and self.results.run.proof)

    @property
    def overlays(self) -> set[Overlay]:
        """The overlays that are on. Without a bias, the margin adds the circle of radius R."""
        chosen = set(self.shown.overlays)
        if Overlay.MARGIN in chosen and self.results and self.results.run.is_true_in_plane:
            chosen.add(Overlay.RADIUS)
        return chosen

    @property
    def lit_overlays(self) -> set[Overlay]:
        return _LIT_OVERLAYS.get(self.lit, set())

    # The canvas's plane.

    @property
    def is_projected(self) -> bool:
        return self.lab.data.features > 2 and self.shown.axes is None

    @property
    def axes(self) -> tuple[int, int]:
        return self.shown.axes or (0, 1)

    @property
    def flat_points(self) -> Floats:
        return in_plane(self.seen.points, self.axes)

    @property
    def fitted_box(self) -> Box:
        if self.is_projected:
            return self.results.geometry.projection.box if self.results else HOME
        if not len(self.lab.data):
            return HOME
        box = _box_around(self.seen, self.axes)
        results = self.results
        if not (results and results.geometry.has_arrows):
            return box
        if Overlay.RADIUS in self.overlays:
            radius = _CIRCLE_MARGIN * results.geometry.radius
            box = widened_for(box, np.array([[-radius, -radius], [radius, radius]]), 0)
        return box if self.hides(Detail.ARROWS) else results.geometry.with_room_for_arrows(box)

    @property
    def box(self) -> Box:
        return self.shown.box or self.fitted_box


@lru_cache(2)  # a million points are too many to measure for every frame
def _box_around(seen: SeenPoints, axes: tuple[int, int]) -> Box:
    return box_around(in_plane(seen.points, axes))


def _eased(share: float) -> float:
    share = max(0.0, min(1.0, share))
    return share * share * (3 - 2 * share)
