"""Points from the user's files that a lab would hold, although they are nowhere on show.

Whoever gets the lab could read them. So they are saved only if the user asks for that.
"""

from dataclasses import dataclass, replace

from perceptron_assets import EXAMPLES
from perceptron_core.base.language import _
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
    """These name the sets of points that were left out."""


def _read_from_files(lab: Lab) -> list[Dataset]:
    """Its sets of points that came from a table of the user's."""
    is_from_a_table = lab.data.columns and lab.title not in _OUR_TITLES
    return [data for data in (lab.data if is_from_a_table else None, lab.test) if data]


def without_file_name(lab: Lab) -> Lab:
    """For a pinned run that goes on the web: the name of its file is the user's own affair."""
    return replace(lab, title="") if lab.data in _read_from_files(lab) else lab


def without_unseen_points(work: Work, desk: Moment, with_pin: bool = False) -> Contents:
    """A pinned run shows only its boundary, and beside a page the desk shows nothing at all."""
    lesson = work.lesson
    seen = [lab for page in lesson.pages for lab in (page.moment.lab, page.lab)]
    if not work.page:
        seen.append(desk.lab)
    if with_pin and work.unsaved_pin:
        seen.append(work.unsaved_pin)
    already_saved = work.stored_labs if work.path else []
    allowed = [data for lab in (*seen, *already_saved) for data in (lab.data, lab.test) if data]
    withheld: list[str] = []

    def is_withheld(lab: Lab | None) -> bool:
        if not lab:
            return False
        unseen = [data for data in _read_from_files(lab) if not any(map(data.has_rows_of, allowed))]
        for data in unseen:
            withheld.append(
                f"“{lab.shown_title}”" if data is lab.data and lab.title else _("a test file")
            )
        return bool(unseen)

    def cleared(moment: Moment) -> Moment:
        return replace(moment, pinned=None) if is_withheld(moment.pinned) else moment

    pages = tuple(page.with_each_moment(cleared) for page in lesson.pages)
    desk = Moment() if is_withheld(desk.lab) else cleared(desk)
    return Contents(desk, replace(lesson, pages=pages), tuple(dict.fromkeys(withheld)))
