"""A set is a lesson with one page for each student, which holds their problem."""

import json

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...data.generators import Recipe
from ...exact.writing import exact_text
from ...learning.settings.settings import Settings
from ...runs.lab import Lab
from ...runs.moment import Moment, Shown
from ...runs.pencil import generated_points
from ..dollars import literal
from ..lesson import Lesson, Page
from .students import Student, key_of
from .wording import require_workable


def problem_set(
    students: list[Student], recipe: Recipe, settings: Settings, title: str, job: Job
) -> Lesson:
    limits.STUDENTS.require(len(students))
    limits.TITLE.require(len(title))
    require_workable(settings)
    pages = []
    for done, student in enumerate(students):
        job.tick(_("Making the problems"), done, len(students))
        seed = student.own_seed(settings.seed)
        data = generated_points(recipe, settings, seed, job.silent_part())
        moment = Moment(Lab(data, settings), shown=Shown())
        heading = literal(student.in_full[: limits.TITLE // 2])
        pages.append(Page(moment, title=heading, student=student.id))
    return Lesson(title, tuple(pages))


def pages_by_student(lesson: Lesson) -> dict[str, int]:
    """Return the number of each student's page, by the key of their id."""
    return {key_of(page.student): k for k, page in enumerate(lesson.pages) if page.student}


def require_same_problems(old: Lesson, new: Lesson) -> None:
    """Refuse to replace a set whose sheets may have been handed out, unless they stay valid."""
    places = pages_by_student(new)
    for page in old.pages or [Page(Moment())]:
        place = places.get(key_of(page.student))
        if place is None or not new.pages[place].lab.is_same_as(page.lab):
            raise InputError(
                _(
                    "That folder has a set with other students or problems, which may have been "
                    "handed out. Choose another folder, or keep its students, seed and settings."
                )
            )


def key_rows(lesson: Lesson, job: Job) -> list[list[str | float]]:
    """Return the key: a header, and each student's points and right answer."""
    rows: list[list[str | float]] = []
    for done, page in enumerate(lesson.pages):
        job.tick(_("Solving"), done, len(lesson.pages))
        run = page.lab.train(job.silent_part())
        assert run.weights is not None
        if not rows:
            rows.append(["student", "points", "updates", *run.space.weight_names()])
        pairs = zip(run.data.points.tolist(), run.data.labels.tolist(), strict=True)
        points = [[*map(json.loads, map(exact_text, point)), label] for point, label in pairs]
        rows.append([page.student, json.dumps(points), run.updates, *run.weights.tolist()])
    return rows
