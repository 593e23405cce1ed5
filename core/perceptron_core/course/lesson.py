"""Lessons and their pages. Each page is one scene, with its text and an optional question."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Self

from ..base import limits
from ..base.errors import InputError
from ..base.language import _
from ..runs.lab import Lab
from ..runs.moment import Asked, Moment, Revision, Shown
from .dollars import length_of
from .questions.choices import Choice, require_sound
from .questions.table import QUESTIONS
from .tasks import Task


@dataclass(frozen=True)
class Page:
    """One page of a lesson."""

    moment: Moment
    caption: str = ""
    plays: int = 0
    """Number of derivation lines, and then steps, that Page Down plays before the page turns."""
    question: Asked = Asked.NOTHING
    prompt: str = ""
    """The question in the author's own words."""
    answer: str = ""
    """The author's text that is shown once the answer is revealed."""
    suggestion: str = ""
    """Text after the caption that invites the reader to try something."""
    needs_the_app: bool = True
    """Whether the suggestion needs more than the stepping and playing that a web page offers."""
    title: str = ""
    is_text_alone: bool = False
    choices: tuple[Choice, ...] = ()
    task: Task | None = None
    student: str = ""
    """In a homework set, the id of the student whose problem is on this page."""
    identifiers: tuple[tuple[str, str], ...] = ()
    """The student's other ids, such as an e-mail address, each with its column in the roster."""
    key: object = field(default_factory=object, compare=False, repr=False)
    """The page's identity, which stays the same when it is edited or moved."""

    def __post_init__(self) -> None:
        limits.TITLE.require(length_of(self.title))
        _require_room(self.caption + self.suggestion, is_alone=self.is_text_alone)
        _require_room(self.prompt + self.answer)
        _require_room("".join(choice.text + choice.reason for choice in self.choices))
        if self.question == Asked.CHOICE:
            require_sound(self.choices)
        if self.plays < 0:
            raise InputError(_("The number of steps on a page cannot be negative."))
        shown = self.moment.shown or Shown()
        if self.question in QUESTIONS and not shown.hides_future:  # or the answer would show
            hiding = replace(self.moment, shown=replace(shown, hides_future=True))
            object.__setattr__(self, "moment", hiding)

    @property
    def lab(self) -> Lab:
        return self.moment.lab

    @property
    def has_a_stage(self) -> bool:
        """Whether the views are shown. Points that were pasted onto a text page must be seen."""
        return not self.is_text_alone or bool(len(self.lab.data))

    def with_moment(self, moment: Moment) -> Self:
        return self if moment is self.moment else replace(self, moment=moment)

    def copy_with(self, moment: Moment) -> Self:
        """Return a new page with the same text. It is not any student's problem."""
        return replace(self, moment=moment, student="", identifiers=(), key=object())

    def has_words_of(self, other: "Page") -> bool:
        """Return whether the two pages differ at most in their scenes."""
        return self is other or self.with_moment(other.moment) == other

    def is_same_as(self, other: "Page") -> bool:
        return self is other or (self.has_words_of(other) and self.moment.is_same_as(other.moment))


def _require_room(text: str, is_alone: bool = False) -> None:
    (limits.TEXT_ALONE if is_alone else limits.CAPTION).require(length_of(text))
    (limits.TEXT_ALONE_LINES if is_alone else limits.CAPTION_LINES).require(text.count("\n") + 1)


@dataclass(frozen=True)
class Lesson:
    """A title and its pages. A homework set is a lesson with a page for each student."""

    title: str = ""
    pages: tuple[Page, ...] = ()

    def __post_init__(self) -> None:
        limits.PAGES.require(len(self.pages))
        limits.TITLE.require(len(self.title))

    @property
    def labs(self) -> list[Lab]:
        return [lab for page in self.pages for lab in page.moment.labs]

    @property
    def is_homework(self) -> bool:
        return any(page.student for page in self.pages)

    @property
    def cover(self) -> Moment:
        """The scene that stands for the lesson where a single run is needed."""
        pages = () if self.is_homework else self.pages
        return next((page.moment for page in pages if len(page.lab.data)), Moment())

    def matches(self, other: "Lesson", are_alike: Callable[[Page, Page], bool]) -> bool:
        """Compare two lessons page by page."""
        has_same_outline = self.title == other.title and len(self.pages) == len(other.pages)
        return has_same_outline and all(map(are_alike, self.pages, other.pages))

    def revised(self, revise: Revision, pinned_too: bool) -> Self:
        pages = (page.with_moment(page.moment.revised(revise, pinned_too)) for page in self.pages)
        return replace(self, pages=tuple(pages))

    def with_page(self, number: int, page: Page) -> Self:
        return self.spliced(number, number + 1, page)

    def spliced(self, start: int, stop: int, *pages: Page) -> Self:
        """Return the lesson with these pages in place of those from `start` up to `stop`."""
        return replace(self, pages=(*self.pages[:start], *pages, *self.pages[stop:]))


NO_LESSON = Lesson()


def labs_in(moment: Moment, lesson: Lesson) -> list[Lab]:
    """Return every lab in a file, starting with the one that is displayed."""
    return [*moment.labs, *lesson.labs]
