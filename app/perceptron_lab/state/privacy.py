"""Points from the user's files that a lab would hold, although they are nowhere on show.

Whoever gets the lab could read them. So they are saved only if the user asks for that.
"""

from dataclasses import dataclass, replace

from perceptron_assets import EXAMPLES
from perceptron_core.data.dataset import Dataset
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import Lesson, Moment

from .work import Work

_OUR_TITLES = {example.title for example in EXAMPLES.values()}


@dataclass(frozen=True)
class Contents:
    """What goes into a lab's file."""

    desk: Moment
    lesson: Lesson
    withheld: tuple[str, ...] = ()
    """The titles of the labs that were left out."""


def _read_from_files(lab: Lab) -> list[Dataset]:
    """Its sets of points that came from a table of the user's."""
    is_from_a_table = lab.data.columns and lab.title not in _OUR_TITLES
    return [data for data in (lab.data if is_from_a_table else None, lab.test) if data]


def without_unseen_points(work: Work, desk: Moment) -> Contents:
    """A pinned run shows only its boundary, and beside a page the desk shows nothing at all."""
    lesson, is_desk_on_show = work.lesson, work.page is None
    on_pages = [lab for page in lesson.pages for lab in (page.moment.lab, page.lab)]
    seen = [*on_pages, *([desk.lab] if is_desk_on_show else [])]
    already_saved = work.stored_labs if work.path else []
    allowed = [data for lab in (*seen, *already_saved) for data in (lab.data, lab.test) if data]
    withheld: list[str] = []

    def is_withheld(lab: Lab | None) -> bool:
        if not lab or all(any(map(d.has_rows_of, allowed)) for d in _read_from_files(lab)):
            return False
        withheld.append(lab.title or "your test file")
        return True

    def cleared(moment: Moment) -> Moment:
        return replace(moment, pinned=None) if is_withheld(moment.pinned) else moment

    pages = tuple(replace(page, moment=cleared(page.moment)) for page in lesson.pages)
    desk = Moment() if is_withheld(desk.lab) else cleared(desk)
    return Contents(desk, replace(lesson, pages=pages), tuple(dict.fromkeys(withheld)))
