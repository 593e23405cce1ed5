"""The pages of a .plab file."""

from collections.abc import Iterator
from dataclasses import asdict, replace

import msgspec

from ..base.disk import FilePath
from ..base.job import UNWATCHED, Job
from ..files.lab_file import read_lab_file, write_moment
from ..files.lab_schema import Count, LabFile, OtherLab, SavedMoment
from ..runs.moment import Asked, Moment, ViewName
from .dollars import literal
from .lesson import NO_LESSON, Lesson, Page
from .questions.choices import Choice
from .tasks import Task

_FIRST_VERSION_WITH_FORMULAS = 5


class _SavedPage(SavedMoment):
    caption: str
    plays: Count
    question: Asked
    prompt: str
    answer: str
    suggestion: str = ""
    needs_the_app: bool = True
    title: str = ""
    is_text_alone: bool = False
    choices: tuple[Choice, ...] = ()
    task: Task | None = None
    student: str = ""
    identifiers: tuple[tuple[str, str], ...] = ()
    changes: SavedMoment | None = None
    """A second scene, which pages had up to Perceptron Lab 1.5. It is no longer written."""
    edited: OtherLab | None = None
    """The field that files up to version 4 have instead of `changes`."""


def read_lab(path: FilePath, job: Job = UNWATCHED) -> tuple[Moment, Lesson]:
    """Read a lab's own scene, and its lesson."""
    return read_lab_file(path, job, _with_lesson)


def _with_lesson(file: LabFile) -> tuple[Moment, Lesson]:
    saved = msgspec.json.decode(file.pages, type=list[_SavedPage])
    pages = tuple(page for each in saved for page in _pages_of(each, file))
    return file.moment, Lesson(file.lesson_title, pages)


def _pages_of(saved: _SavedPage, file: LabFile) -> Iterator[Page]:
    """Yield one page, or two if an old file has a second scene with another run."""
    page = _page(saved, file)
    if saved.changes:
        changed = file.moment_of(saved.changes)
    elif saved.edited:
        changed = page.moment.with_lab(file.lab_of(saved.edited))
    else:
        yield page
        return
    if changed.has_runs_of(page.moment):
        yield page.with_moment(_starting_like(page.moment, changed))
    else:
        yield page
        yield page.copy_with(changed)


def _starting_like(written: Moment, changed: Moment) -> Moment:
    """Combine the changed views of a page with the starting step that its author chose."""
    shown = changed.shown
    if (
        shown
        and written.shown
        and ViewName.DERIVATION in set(shown.stage) & set(written.shown.stage)
    ):
        shown = replace(shown, lines=written.shown.lines)
    return replace(changed, cursor=written.cursor, shown=shown)


def _page(saved: _SavedPage, file: LabFile) -> Page:
    words = (saved.caption, saved.prompt, saved.answer)
    has_formulas = file.version >= _FIRST_VERSION_WITH_FORMULAS
    caption, prompt, answer = words if has_formulas else map(literal, words)
    return Page(
        file.moment_of(saved),
        caption=caption,
        plays=saved.plays,
        question=saved.question,
        prompt=prompt,
        answer=answer,
        suggestion=saved.suggestion,
        needs_the_app=saved.needs_the_app,
        title=saved.title,
        is_text_alone=saved.is_text_alone,
        choices=saved.choices,
        task=saved.task,
        student=saved.student,
        identifiers=saved.identifiers,
    )


def write_lab(
    moment: Moment, path: FilePath, lesson: Lesson = NO_LESSON, job: Job = UNWATCHED
) -> None:
    """Write a lab's own scene, and its lesson."""
    pages = [(_keys_of(page), page.moment) for page in lesson.pages]
    write_moment(moment, path, job, lesson.title, pages)


def _keys_of(page: Page) -> dict[str, object]:
    return {
        "title": page.title,
        "student": page.student,
        "identifiers": page.identifiers,
        "is_text_alone": page.is_text_alone,
        "caption": page.caption,
        "suggestion": page.suggestion,
        "needs_the_app": page.needs_the_app,
        "task": page.task and asdict(page.task),
        "plays": page.plays,
        "question": page.question,
        "prompt": page.prompt,
        "answer": page.answer,
        "choices": [asdict(choice) for choice in page.choices],
    }
