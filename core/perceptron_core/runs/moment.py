"""Scenes, each made of a lab, a position in its run, and the display options."""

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
"""A change to every lab that is not an edit by the user, such as reloading a rule."""


class ViewName(Keyword):
    """The names of the views, as used in labs and on the command line."""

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
"""A main view, and optionally a second one beside it."""


class Overlay(Keyword):
    """Extra drawings that the canvas can show over the points."""

    MARGIN = "margin"
    RADIUS = "radius"
    TRAIL = "trail"
    DISTANCES = "distances"
    """The distance of each misclassified point from the boundary."""
    DISAGREEMENT = "disagreement"
    """The region in which the boundary and the target of generated points disagree."""


class Detail(Keyword):
    """Parts of the picture that a page or a figure can hide."""

    HEADLINE = "headline"
    ARITHMETIC = "arithmetic"
    LOSS = "loss"
    LINE = "line"
    ARROWS = "arrows"
    RINGS = "rings"
    """All the marks on points: rings, halos, and the sizes that show α."""
    HULLS = "hulls"


class Panel(Keyword):
    """The panels that open beside the views."""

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
    """The display options of a run that are saved in a file."""

    stage: Stage = (ViewName.CANVAS, ViewName.PLOTS)
    panel: Panel = Panel.NONE
    """The panel that is open in front."""
    overlays: frozenset[Overlay] = frozenset()
    hidden: frozenset[Detail] = frozenset({Detail.LOSS})
    lines: int = LINES
    """Number of lines of the derivation that are shown."""
    shows_errors: bool = False
    """Whether the plots show the loss and errors even when there is a w_f."""
    shows_cosine: bool = False
    """Whether the third plot is the cosine, in place of the two bounds that cross."""
    hides_future: bool = False
    steers: bool = False
    """Whether the mouse sets the initial weights and chooses the next update."""
    axes: tuple[int, int] | None = None
    """The two features that are shown when there are more. None selects the projection."""
    box: Box | None = None
    """The region that the canvas shows. None fits it to the points."""
    camera: tuple[float, float] = (-0.45, 0.42)
    """Rotation and tilt of the lifted view."""
    runs: int = 1_000
    measure: str = ""
    """The quantity that the histogram shows. If empty, it is chosen to suit the trials."""

    def __post_init__(self) -> None:
        if not 1 <= len(set(self.stage)) == len(self.stage) <= 2:
            raise InputError(_("Choose one view, or two different views."))
        if self.measure not in ("", *MEASURES):
            raise InputError(_("The quantity chosen for the histogram is not recognised."))
        parsers.named("runs", parsers.whole(1, limits.TRIALS), self.runs)
        parsers.named("lines", parsers.whole(1, LINES), self.lines)
        if self.box:
            left, bottom, right, top = self.box
            size = min(right - left, top - bottom)
            finest = max(_SMALLEST_BOX, _FINEST_SHARE * max(map(abs, self.box)))
            if not finest < size < _LARGEST_BOX:
                raise InputError(_("The region shown on the canvas is empty or too large."))

    def for_other_points(self) -> Self:
        """Return a copy with the same views, without the options that depend on the points."""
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
    """Display options. None leaves the window as it is."""
    pinned: Lab | None = None

    def __post_init__(self) -> None:
        axes = self.shown.axes if self.shown else None
        if axes and not 0 <= min(axes) < max(axes) < self.lab.data.features:
            raise InputError(_("The points do not have the features chosen for the axes."))

    def with_lab(self, lab: Lab) -> Self:
        """Return a copy with other points or settings. The zoom is reset if the axes differ."""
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
        """Return whether this scene has the other's run, and its pinned run if it has one."""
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
    """The kinds of question that a page or the window can ask."""

    NOTHING = ""
    ROW = "mistake"
    WEIGHTS = "weights"
    UPDATES = "updates"
    SCORE = "score"
    OPEN = "open"
    """An open question by the author, which is not marked."""
    CHOICE = "choice"
    """A multiple-choice question by the author."""
