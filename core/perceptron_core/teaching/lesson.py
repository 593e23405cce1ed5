"""What is on show, and lessons, whose pages are such moments with a caption."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ..base import limits, parsers
from ..base.errors import InputError
from ..geometry.plane import Box
from ..runs.lab import Lab
from ..runs.trials import MEASURES
from .questions import QUESTIONS

VIEWS = {
    "canvas": "Canvas",
    "plots": "Plots",
    "squeeze": "The squeeze",
    "proof": "Proof",
    "lifted": "Lifted view",
    "weight-space": "Weight space",
    "gram": "Gram matrix",
    "visits": "Table of visits",
    "weight-image": "Weights as a picture",
    "histogram": "Histogram of trials",
}
OVERLAYS = {
    "margin": "w_f and its margin band",
    "radius": "R's circle",
    "trail": "Trail of past lines",
}
OPEN_QUESTION = "open"

Revision = Callable[[Lab], Lab]
"""A change to every lab that is no edit of the user's, such as a rule that was read again."""


@dataclass(frozen=True)
class Shown:
    """How a run is shown, as far as a file keeps that."""

    stage: tuple[str, ...] = ("canvas", "plots")
    """A view, and perhaps its companion."""
    panel: str = ""
    """The one that is open in front."""
    overlays: frozenset[str] = frozenset()
    shows_errors: bool = False
    """Whether the plots show loss and errors, although there is a w_f."""
    by_visit: bool = False
    """Whether the cursor stops at every visit, and not only at the updates."""
    by_beat: bool = False
    """Whether a step forward shows only the next beat of an update."""
    hides_future: bool = False
    axes: tuple[int, int] | None = None
    """With more than two features: the two to view, or None for the projection."""
    box: Box | None = None
    """What the canvas shows, or None to fit the points."""
    camera: tuple[float, float] = (-0.45, 0.42)
    """The lifted view's turn and tilt."""
    runs: int = 1_000
    measure: str = ""
    """What the histogram counts. Empty leaves that to the trials."""

    def __post_init__(self) -> None:
        if not (1 <= len(set(self.stage) & VIEWS.keys()) == len(self.stage) <= 2):
            raise InputError(f"The stage takes one or two of {', '.join(VIEWS)}.")
        if self.overlays - OVERLAYS.keys() or self.measure not in ("", *MEASURES):
            raise InputError("An overlay or the histogram's measure is unknown.")
        parsers.named("runs", parsers.whole(1, limits.TRIALS), self.runs)
        if self.box:
            left, bottom, right, top = self.box
            size = min(right - left, top - bottom)
            if not max(1e-62, 1e-13 * max(map(abs, self.box))) < size < 1e60:
                raise InputError("The canvas's box is empty, or too large.")

    @property
    def presented(self) -> tuple[str, ...]:
        """A presentation has no panels, so one that is a view takes the companion's place."""
        is_extra = self.panel in VIEWS and self.panel not in self.stage
        return (self.stage[0], self.panel) if is_extra else self.stage


@dataclass(frozen=True)
class Moment:
    lab: Lab = field(default_factory=Lab)
    cursor: int = 0
    """In updates."""
    shown: Shown | None = None
    """None leaves the window as it is."""
    pinned: Lab | None = None
    visit: int = 0
    """The cursor in visits, where it counts those."""

    def __post_init__(self) -> None:
        axes = self.shown.axes if self.shown else None
        if axes and not 0 <= min(axes) < max(axes) < self.lab.data.features:
            raise InputError("The features on show are not among the points' own.")

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pinned = revise(self.pinned) if self.pinned and pinned_too else self.pinned
        return replace(self, lab=revise(self.lab), pinned=pinned)

    @property
    def place(self) -> int:
        """The cursor, in what it counts."""
        return self.visit if self.shown and self.shown.by_visit else self.cursor


@dataclass(frozen=True)
class Page:
    moment: Moment
    caption: str = ""
    plays: int = 0
    """The steps that a clicker plays before it turns the page."""
    question: str = ""
    """One of QUESTIONS, which the engine can mark, or OPEN_QUESTION."""
    prompt: str = ""
    """The question in the author's own words."""
    answer: str = ""
    """What the author says once it is revealed."""
    edited: Lab | None = None
    """What a reader has made of the page's lab."""

    def __post_init__(self) -> None:
        for text in (self.caption, self.prompt + self.answer):
            limits.require_at_most(len(text), limits.CAPTION, "characters for one page")
            limits.require_at_most(text.count("\n") + 1, limits.CAPTION_LINES, "lines for one page")
        if self.question not in ("", OPEN_QUESTION, *QUESTIONS) or self.plays < 0:
            raise InputError("A page's question is unknown, or its steps are below 0.")

    @property
    def lab(self) -> Lab:
        return self.edited or self.moment.lab

    def as_edited(self, lab: Lab) -> Moment:
        """Its moment, with another lab. Other features need another view."""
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
        limits.require_at_most(len(self.pages), limits.PAGES, "pages")
        limits.require_at_most(len(self.title), limits.TITLE, "characters in the title")

    @property
    def labs(self) -> list[Lab]:
        each = ((page.moment.lab, page.moment.pinned, page.edited) for page in self.pages)
        return [lab for labs in each for lab in labs if lab]

    @property
    def as_written(self) -> Self:
        """Without the readers' edits."""
        return replace(self, pages=tuple(replace(page, edited=None) for page in self.pages))

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pages = (
            replace(page, moment=page.moment.revised(revise, pinned_too)).with_lab(revise(page.lab))
            for page in self.pages
        )
        return replace(self, pages=tuple(pages))

    def spliced(self, start: int, stop: int, *pages: Page) -> Self:
        """With these pages in place of those from `start` up to `stop`."""
        return replace(self, pages=(*self.pages[:start], *pages, *self.pages[stop:]))


NO_LESSON = Lesson()


def labs_in(moment: Moment, lesson: Lesson) -> list[Lab]:
    """Every lab that a file holds, with the one on show first."""
    return [moment.lab, *filter(None, [moment.pinned]), *lesson.labs]
