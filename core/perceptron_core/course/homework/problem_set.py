"""Homework sets: lessons with one page for each student, which holds that student's problem."""

import json
import secrets
from dataclasses import replace

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...data.generators import Recipe
from ...exact.writing import exact_text
from ...learning.settings.declared import SEEDS
from ...learning.settings.settings import Settings
from ...runs.lab import Lab
from ...runs.moment import Moment, Shown
from ...runs.pencil import generated_points
from ..dollars import literal
from ..lesson import Lesson, Page
from .roster import Directory
from .students import Student, key_of
from .wording import require_workable

_LATER_ID = "later id"


def problem_set(
    students: list[Student],
    recipe: Recipe,
    settings: Settings,
    seed: object,
    earlier: Lesson,
    job: Job,
) -> Lesson:
    """Make a page for each student, in their order, and keep the problems of an `earlier` set.

    Without a seed, that of the earlier set is used, or else a random one. A known seed would let
    anyone work out the problems in advance.
    """
    limits.STUDENTS.require(len(students))
    require_workable(settings)
    handed_out = _earlier_pages(students, earlier)
    if seed is None:
        seeds = (page.lab.settings.seed for page in handed_out.values())
        seed = next(seeds, secrets.randbelow(SEEDS))
    settings = settings.changed(seed=seed)
    pages = []
    for done, student in enumerate(students):
        job.tick(_("Making the problems"), done, len(students))
        if page := handed_out.get(student):
            _require_same_kind(page.lab, recipe, settings)
        else:
            data = generated_points(
                recipe, settings, student.own_seed(settings.seed), job.silent_part()
            )
            page = Page(Moment(Lab(data, settings), shown=Shown()), student=student.id)
        pages.append(_named(page, student))
    return Lesson(earlier.title, (*pages, *(page for page in earlier.pages if not page.student)))


def _named(page: Page, student: Student) -> Page:
    """Return the page with all of the student's IDs in its text."""
    others = dict(page.identifiers) | dict(student.identifiers)
    if key_of(student.id) != key_of(page.student):
        others[_LATER_ID] = student.id
    title = literal(student.in_full[: limits.TITLE // 2])
    listed = literal(", ".join(dict.fromkeys(others.values()))[: limits.CAPTION // 2])
    caption = page.caption if page.caption not in listed else listed
    return replace(page, title=title, caption=caption, identifiers=tuple(others.items()))


def _earlier_pages(students: list[Student], earlier: Lesson) -> dict[Student, Page]:
    """Match the students with the pages of the earlier set. None of these may be lost."""
    found = Directory(students).matches([page.student for page in earlier.pages if page.student])
    pages = (page for page in earlier.pages if page.student)
    matched = {student: page for student, page in zip(found, pages, strict=True) if student}
    if len(matched) < len(found) or (earlier.pages and not found):
        raise _other_set()
    return matched


def _require_same_kind(lab: Lab, recipe: Recipe, settings: Settings) -> None:
    """Check that an earlier problem fits these options, so that a late student's is similar."""
    has_same_size = lab.data.points.shape == (recipe.points, recipe.dimension)
    if lab.settings != settings or not has_same_size:
        raise _other_set()
    assert recipe.updates
    if not recipe.updates[0] <= lab.train().updates <= recipe.updates[1]:
        raise _other_set()


def _other_set() -> InputError:
    return InputError(
        _(
            "That folder has problem sheets with other students or problems, which may have been "
            "handed out. Choose another folder, or use the same students, seed and settings."
        )
    )


def students_of(lesson: Lesson) -> list[Student]:
    return [Student(page.student, "", page.identifiers) for page in lesson.pages if page.student]


def pages_by_student(lesson: Lesson) -> dict[str, int]:
    """Return the number of each student's page, by the key of their id."""
    return {key_of(page.student): k for k, page in enumerate(lesson.pages) if page.student}


def key_rows(lesson: Lesson, job: Job) -> list[list[str | float]]:
    """Return the answer key: a header, and each student's points and right answer."""
    rows: list[list[str | float]] = []
    for done, page in enumerate(page for page in lesson.pages if page.student):
        job.tick(_("Solving"), done, len(lesson.pages))
        run = page.lab.train(job.silent_part())
        assert run.weights is not None
        if not rows:
            rows.append(["student", "points", "updates", *run.space.weight_names()])
        pairs = zip(run.data.points.tolist(), run.data.labels.tolist(), strict=True)
        points = [[*map(json.loads, map(exact_text, point)), label] for point, label in pairs]
        rows.append([page.student, json.dumps(points), run.updates, *run.weights.tolist()])
    return rows
