"""A moment is a lab as it is on show. A lesson's pages are such moments, each with a caption."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.language import _
from ..base.word import Word
from ..geometry.plane import Box
from ..runs.cursor import Cursor
from ..runs.lab import Lab
from ..runs.trials import MEASURES
from .derivation import LINES
from .dollars import length_of
from .questions.choices import Choice, require_sound
from .questions.table import Asked
from .tasks import Task

DERIVATION = "derivation"
"""This view is built up line by line."""

_SMALLEST_BOX = 1e-62
_LARGEST_BOX = 1e60
_FINEST_SHARE = 1e-13  # of its distance from the origin. Floats could not draw a smaller box

Revision = Callable[[Lab], Lab]
"""A revision changes every lab, but is no edit of the user's: a rule was read again, say."""


class Overlay(Word):
    """The canvas can draw these over the points."""

    MARGIN = "margin"
    RADIUS = "radius"
    TRAIL = "trail"


class Detail(Word):
    """A page or a figure can hide these."""

    HEADLINE = "headline"
    ARITHMETIC = "arithmetic"
    LOSS = "loss"
    LINE = "line"
    ARROWS = "arrows"
    RINGS = "rings"
    """These are all the marks on points: rings, halos, and the sizes that show α."""
    HULLS = "hulls"


class Panel(Word):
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

    stage: tuple[str, ...] = ("canvas", "plots")
    """The stage has a view, and perhaps its companion."""
    panel: Panel = Panel.NONE
    """This panel is open in front."""
    overlays: frozenset[Overlay] = frozenset()
    hidden: frozenset[Detail] = frozenset()
    lines: int = LINES
    """The derivation has been built up to this line."""
    shows_errors: bool = False
    """If so, the plots show loss and errors, although there is a w_f."""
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
        return replace(self, axes=None, box=None, steers=False, hidden=frozenset())

    def with_stage(self, stage: tuple[str, ...]) -> Self:
        """The derivation begins at its first line whenever it comes on the stage."""
        lines = self.lines if DERIVATION in self.stage else 1
        return replace(self, stage=stage, lines=lines if DERIVATION in stage else LINES)

    @property
    def lines_to_come(self) -> int:
        return LINES - self.lines if DERIVATION in self.stage else 0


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

    def with_lab(self, lab: Lab) -> Self:
        """Return the moment with another lab. Other features need another view."""
        shown = self.shown
        if shown and lab.data.features != self.lab.data.features:
            shown = replace(shown, axes=None, box=None)
        return replace(self, lab=lab, shown=shown)

    def is_same_as(self, other: "Moment") -> bool:
        if self.pinned and other.pinned:
            has_same_pin = self.pinned.is_same_as(other.pinned)
        else:
            has_same_pin = self.pinned is other.pinned
        is_shown_alike = self.cursor == other.cursor and self.shown == other.shown
        return has_same_pin and is_shown_alike and self.lab.is_same_as(other.lab)

    @property
    def labs(self) -> list[Lab]:
        return [self.lab, self.pinned] if self.pinned else [self.lab]

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pinned = revise(self.pinned) if self.pinned and pinned_too else self.pinned
        return replace(self, lab=revise(self.lab), pinned=pinned)


@dataclass(frozen=True)
class Page:
    moment: Moment
    caption: str = ""
    plays: int = 0
    """A clicker plays so many lines of the derivation, and then steps, before it turns the page."""
    question: Asked = Asked.NOTHING
    prompt: str = ""
    """This is the question in the author's own words."""
    answer: str = ""
    """The author says this once the answer is revealed."""
    suggestion: str = ""
    """This follows the caption, and invites the reader to try something."""
    needs_the_app: bool = True
    """If not, the suggestion can be followed by stepping and playing, as on a web page."""
    title: str = ""
    is_text_alone: bool = False
    choices: tuple[Choice, ...] = ()
    task: Task | None = None
    student: str = ""
    """In a set of homework, this is the id of the student whose problem it holds."""
    edited: Moment | None = None
    """What has been changed on the page stays with it here, until it is kept or reset."""

    def __post_init__(self) -> None:
        limits.TITLE.require(length_of(self.title))
        _require_room(self.caption + self.suggestion, is_alone=self.is_text_alone)
        _require_room(self.prompt + self.answer)
        _require_room("".join(choice.text + choice.reason for choice in self.choices))
        if self.question == Asked.CHOICE:
            require_sound(self.choices)
        if self.plays < 0:
            raise InputError(_("A page cannot play fewer than 0 steps."))

    @property
    def current(self) -> Moment:
        """This is what the page shows."""
        return self.edited or self.moment

    @property
    def lab(self) -> Lab:
        return self.current.lab

    @property
    def has_a_stage(self) -> bool:
        """Points that are pasted onto a page of text must not be out of sight."""
        return not self.is_text_alone or bool(len(self.lab.data))

    @property
    def lines_played(self) -> int:
        shown = self.current.shown
        return min(self.plays, shown.lines_to_come) if shown else 0

    @property
    def steps_played(self) -> int:
        return self.plays - self.lines_played

    def changed_to(self, moment: Moment) -> Self:
        return replace(self, edited=None if moment.is_same_as(self.moment) else moment)

    def with_lab(self, lab: Lab) -> Self:
        return self.changed_to(self.current.with_lab(lab))

    def kept_as(self, moment: Moment) -> Self:
        """Return the page as if it had been written with this moment."""
        return replace(self, moment=moment, edited=None)

    def with_each_moment(self, change: Callable[[Moment], Moment]) -> Self:
        return self.kept_as(change(self.moment)).changed_to(change(self.current))


def _require_room(text: str, is_alone: bool = False) -> None:
    (limits.TEXT_ALONE if is_alone else limits.CAPTION).require(length_of(text))
    (limits.TEXT_ALONE_LINES if is_alone else limits.CAPTION_LINES).require(text.count("\n") + 1)


@dataclass(frozen=True)
class Lesson:
    title: str = ""
    pages: tuple[Page, ...] = ()

    def __post_init__(self) -> None:
        limits.PAGES.require(len(self.pages))
        limits.TITLE.require(len(self.title))

    @property
    def labs(self) -> list[Lab]:
        moments = (each for page in self.pages for each in (page.moment, page.edited) if each)
        return [lab for moment in moments for lab in moment.labs]

    @property
    def as_written(self) -> Self:
        """This is the lesson without what has been changed on its pages."""
        return replace(self, pages=tuple(replace(page, edited=None) for page in self.pages))

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        def revised(moment: Moment) -> Moment:
            return moment.revised(revise, pinned_too)

        return replace(self, pages=tuple(page.with_each_moment(revised) for page in self.pages))

    def with_page(self, number: int, page: Page) -> Self:
        return self.spliced(number, number + 1, page)

    def spliced(self, start: int, stop: int, *pages: Page) -> Self:
        """Return the lesson with these pages in place of those from `start` up to `stop`."""
        return replace(self, pages=(*self.pages[:start], *pages, *self.pages[stop:]))


NO_LESSON = Lesson()


def labs_in(moment: Moment, lesson: Lesson) -> list[Lab]:
    """Return every lab that a file holds, with the one on show first."""
    return [*moment.labs, *lesson.labs]
