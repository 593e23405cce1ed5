"""A moment is a lab as it is on show. A lesson's pages are such moments, each with a caption."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.language import N_, _
from ..geometry.plane import Box
from ..runs.cursor import Cursor
from ..runs.lab import Lab
from ..runs.trials import MEASURES
from .questions.table import Asked

VIEWS = {
    "canvas": N_("Canvas"),
    "plots": N_("Plots"),
    "squeeze": N_("The squeeze"),
    "proof": N_("Proof"),
    "lifted": N_("Lifted view"),
    "weight-space": N_("Weight space"),
    "gram": N_("Gram matrix"),
    "visits": N_("Table of visits"),
    "weight-image": N_("Weights as a picture"),
    "histogram": N_("Histogram of trials"),
}
OVERLAYS = {
    "margin": N_("w_f and its margin band"),
    "radius": N_("R's circle"),
    "trail": N_("Trail of past lines"),
}

_SMALLEST_BOX = 1e-62
_LARGEST_BOX = 1e60
_FINEST_SHARE = 1e-13  # of its distance from the origin. Floats could not draw a smaller box

Revision = Callable[[Lab], Lab]
"""A revision changes every lab, but is no edit of the user's: a rule was read again, say."""


@dataclass(frozen=True)
class Shown:
    """This says how a run is shown, as far as a file keeps that."""

    stage: tuple[str, ...] = ("canvas", "plots")
    """The stage has a view, and perhaps its companion."""
    panel: str = ""
    """This panel is open in front."""
    overlays: frozenset[str] = frozenset()
    shows_errors: bool = False
    """If so, the plots show loss and errors, although there is a w_f."""
    hides_future: bool = False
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
        if not (1 <= len(set(self.stage) & VIEWS.keys()) == len(self.stage) <= 2):
            sentence = _("The stage takes one or two of {views}.")
            raise InputError(sentence.format(views=", ".join(VIEWS)))
        if self.overlays - OVERLAYS.keys() or self.measure not in ("", *MEASURES):
            raise InputError(_("An overlay or the histogram's measure is unknown."))
        parsers.named("runs", parsers.whole(1, limits.TRIALS), self.runs)
        if self.box:
            left, bottom, right, top = self.box
            size = min(right - left, top - bottom)
            finest = max(_SMALLEST_BOX, _FINEST_SHARE * max(map(abs, self.box)))
            if not finest < size < _LARGEST_BOX:
                raise InputError(_("The canvas's box is empty, or too large."))

    @property
    def presented(self) -> tuple[str, ...]:
        """A presentation has no panels, so one that is a view takes the companion's place."""
        is_extra = self.panel in VIEWS and self.panel not in self.stage
        return (self.stage[0], self.panel) if is_extra else self.stage


@dataclass(frozen=True)
class Moment:
    lab: Lab = field(default_factory=Lab)
    cursor: Cursor = field(default_factory=Cursor)
    shown: Shown | None = None
    """None leaves the window as it is."""
    pinned: Lab | None = None

    def __post_init__(self) -> None:
        axes = self.shown.axes if self.shown else None
        if axes and not 0 <= min(axes) < max(axes) < self.lab.data.features:
            raise InputError(_("The features on show are not among the points' own."))

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pinned = revise(self.pinned) if self.pinned and pinned_too else self.pinned
        return replace(self, lab=revise(self.lab), pinned=pinned)


@dataclass(frozen=True)
class Page:
    moment: Moment
    caption: str = ""
    plays: int = 0
    """A clicker plays so many steps before it turns the page."""
    question: Asked = Asked.NOTHING
    prompt: str = ""
    """This is the question in the author's own words."""
    answer: str = ""
    """The author says this once the answer is revealed."""
    edited: Lab | None = None
    """This is what a reader has made of the page's lab."""

    def __post_init__(self) -> None:
        for text in (self.caption, self.prompt + self.answer):
            limits.CAPTION.require(len(text))
            limits.CAPTION_LINES.require(text.count("\n") + 1)
        if self.plays < 0:
            raise InputError(_("A page cannot play fewer than 0 steps."))

    @property
    def lab(self) -> Lab:
        return self.edited or self.moment.lab

    def as_edited(self, lab: Lab) -> Moment:
        """Return its moment with another lab. Other features need another view."""
        shown = self.moment.shown
        if shown and lab.data.features != self.moment.lab.data.features:
            shown = replace(shown, axes=None, box=None)
        return replace(self.moment, lab=lab, shown=shown)

    def with_lab(self, lab: Lab) -> Self:
        return replace(self, edited=None if lab.is_same_as(self.moment.lab) else lab)


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    pages: tuple[Page, ...] = ()

    def __post_init__(self) -> None:
        limits.PAGES.require(len(self.pages))
        limits.TITLE.require(len(self.title))

    @property
    def labs(self) -> list[Lab]:
        each = ((page.moment.lab, page.moment.pinned, page.edited) for page in self.pages)
        return [lab for labs in each for lab in labs if lab]

    @property
    def as_written(self) -> Self:
        """This is the lesson without the readers' edits."""
        return replace(self, pages=tuple(replace(page, edited=None) for page in self.pages))

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pages = (
            replace(page, moment=page.moment.revised(revise, pinned_too)).with_lab(revise(page.lab))
            for page in self.pages
        )
        return replace(self, pages=tuple(pages))

    def spliced(self, start: int, stop: int, *pages: Page) -> Self:
        """Return the lesson with these pages in place of those from `start` up to `stop`."""
        return replace(self, pages=(*self.pages[:start], *pages, *self.pages[stop:]))


NO_LESSON = Lesson()


def labs_in(moment: Moment, lesson: Lesson) -> list[Lab]:
    """Return every lab that a file holds, with the one on show first."""
    return [moment.lab, *filter(None, [moment.pinned]), *lesson.labs]
