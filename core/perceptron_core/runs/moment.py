"""A moment is one scene: a lab, a place in its run, and how the run is shown."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self, TypedDict

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.keyword import Keyword
from ..base.language import _
from ..exact.geometry import Box
from .cursor import Cursor
from .lab import Lab
from .trials import MEASURES

LINES = 7
"""The number of lines in the derivation."""

_SMALLEST_BOX = 1e-62
_LARGEST_BOX = 1e60
_FINEST_SHARE = 1e-13  # of its distance from the origin. Floats could not draw a smaller box

Revision = Callable[[Lab], Lab]
"""A revision changes every lab, but is no edit of the user's: a rule was read again, say."""


class ViewName(Keyword):
    """The views that can go on the stage, as labs and the command line name them."""

    CANVAS = "canvas"
    PLOTS = "plots"
    SQUEEZE = "squeeze"
    PROOF = "proof"
    DERIVATION = "derivation"
    LIFTED = "lifted"
    WEIGHT_SPACE = "weight-space"
    GRAM = "gram"
    VISITS = "visits"
    WEIGHT_IMAGE = "weight-image"
    HISTOGRAM = "histogram"
    NEURON = "neuron"


Stage = tuple[ViewName, ...]
"""A main view, and perhaps a second one beside it."""


class Overlay(Keyword):
    """The canvas can draw these over the points."""

    MARGIN = "margin"
    RADIUS = "radius"
    TRAIL = "trail"
    DISTANCES = "distances"
    """The distance of each misclassified point from the boundary."""
    DISAGREEMENT = "disagreement"
    """The region in which the boundary and the target of generated points disagree."""


class Detail(Keyword):
    """A page or a figure can hide these."""

    HEADLINE = "headline"
    ARITHMETIC = "arithmetic"
    LOSS = "loss"
    LINE = "line"
    ARROWS = "arrows"
    RINGS = "rings"
    """These are all the marks on points: rings, halos, and the sizes that show α."""
    HULLS = "hulls"


class Panel(Keyword):
    """These are the tools that open beside the stage."""

    NONE = ""
    SETTINGS = "settings"
    TABLES = "tables"
    POINTS = "points"
    TRIALS = "trials"
    CHECK = "check"
    HOMEWORK = "homework"
    PAGES = "pages"


@dataclass(frozen=True)
class Shown:
    """This says how a run is shown, as far as a file keeps that."""

    stage: Stage = (ViewName.CANVAS, ViewName.PLOTS)
    panel: Panel = Panel.NONE
    """This panel is open in front."""
    overlays: frozenset[Overlay] = frozenset()
    hidden: frozenset[Detail] = frozenset({Detail.LOSS})
    lines: int = LINES
    """The derivation has been built up to this line."""
    shows_errors: bool = False
    """If so, the plots show loss and errors, although there is a w_f."""
    shows_cosine: bool = False
    """Whether the third plot is the cosine, in place of the two bounds that cross."""
    hides_future: bool = False
    steers: bool = False
    """If so, the pointer sets the start and picks the next update."""
    axes: tuple[int, int] | None = None
    """Of more than two features, these two are on show. None stands for the projection."""
    box: Box | None = None
    """The canvas shows this box. None fits it to the points."""
    camera: tuple[float, float] = (-0.45, 0.42)
    """These are the lifted view's turn and tilt."""
    runs: int = 1_000
    measure: str = ""
    """The histogram counts this. If it is empty, the trials choose."""

    def __post_init__(self) -> None:
        if not 1 <= len(set(self.stage)) == len(self.stage) <= 2:
            raise InputError(_("The stage takes one view, or two different ones."))
        if self.measure not in ("", *MEASURES):
            raise InputError(_("The histogram's measure is unknown."))
        parsers.named("runs", parsers.whole(1, limits.TRIALS), self.runs)
        parsers.named("lines", parsers.whole(1, LINES), self.lines)
        if self.box:
            left, bottom, right, top = self.box
            size = min(right - left, top - bottom)
            finest = max(_SMALLEST_BOX, _FINEST_SHARE * max(map(abs, self.box)))
            if not finest < size < _LARGEST_BOX:
                raise InputError(_("The canvas's box is empty, or too large."))

    def for_other_points(self) -> Self:
        """The views stay, but not what was set up for particular points."""
        return replace(self, axes=None, box=None, steers=False, hidden=Shown.hidden)

    @property
    def lines_to_come(self) -> int:
        return LINES - self.lines if ViewName.DERIVATION in self.stage else 0


class ViewChanges(TypedDict, total=False):
    """New values for some fields of `Shown`."""

    stage: Stage
    panel: Panel
    overlays: frozenset[Overlay]
    hidden: frozenset[Detail]
    lines: int
    shows_errors: bool
    shows_cosine: bool
    hides_future: bool
    steers: bool
    axes: tuple[int, int] | None
    box: Box | None
    camera: tuple[float, float]
    runs: int
    measure: str


@dataclass(frozen=True)
class Moment:
    """One scene: what a saved lab or a lesson page shows when it is opened."""

    lab: Lab = field(default_factory=Lab)
    cursor: Cursor = field(default_factory=Cursor)
    shown: Shown | None = None
    """None leaves the window as it is."""
    pinned: Lab | None = None

    def __post_init__(self) -> None:
        axes = self.shown.axes if self.shown else None
        if axes and not 0 <= min(axes) < max(axes) < self.lab.data.features:
            raise InputError(_("The features on show are not among the points' own."))

    def with_lab(self, lab: Lab) -> Self:
        """Return the moment with another lab. Other coordinates need another view."""
        shown = self.shown
        if shown and not lab.has_coordinates_of(self.lab):
            shown = replace(shown, box=None)
        if shown and lab.data.features != self.lab.data.features:
            shown = replace(shown, axes=None)
        return replace(self, lab=lab, shown=shown)

    def is_same_as(self, other: "Moment") -> bool:
        is_shown_alike = self.cursor == other.cursor and self.shown == other.shown
        return is_shown_alike and self.has_runs_of(other) and other.has_runs_of(self)

    def has_runs_of(self, other: "Moment") -> bool:
        """Tell whether this scene has the other's run, and also its pinned run if it has one."""
        if other.pinned and not (self.pinned and self.pinned.is_same_as(other.pinned)):
            return False
        return self.lab.is_same_as(other.lab)

    @property
    def labs(self) -> list[Lab]:
        return [self.lab, self.pinned] if self.pinned else [self.lab]

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pinned = revise(self.pinned) if self.pinned and pinned_too else self.pinned
        lab = revise(self.lab)
        is_unchanged = lab is self.lab and pinned is self.pinned
        return self if is_unchanged else replace(self, lab=lab, pinned=pinned)


class Asked(Keyword):
    """This says what a page, or the window, asks for."""

    NOTHING = ""
    ROW = "mistake"
    WEIGHTS = "weights"
    UPDATES = "updates"
    SCORE = "score"
    OPEN = "open"
    """The author's own question has no marking."""
    CHOICE = "choice"
    """The author's own question has choices."""
