"""Python API for creating problem sheets. Use `perceptron_core.check` to mark the answers."""

from pathlib import Path
from typing import Any

from perceptron_core.base.disk import FilePath
from perceptron_core.base.job import UNWATCHED
from perceptron_core.course.homework.roster import students_from
from perceptron_core.data.generators import PENCIL, Recipe
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.learning.settings.presets import with_preset
from perceptron_core.learning.settings.settings import Settings

from .cli.desktop import start_drawing, warn_of_missing_font


def sheets(
    out: FilePath,
    *,
    roster: FilePath | None = None,
    student: str | int | None = None,
    count: int | None = None,
    points: int = 5,
    dimension: int = 2,
    updates: tuple[int, int] | str | None = None,
    title: str = "",
    preset: str | None = None,
    seed: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    **settings: Any,
) -> None:
    """Write a problem and its solution for each student into the folder `out`.

    Give a `roster`, or a `count`. The other keywords are those of `perceptron-lab sheets`.
    """
    students = students_from(roster, count, student, ReadOptions(encoding=encoding, sheet=sheet))[0]
    recipe = Recipe.usual(PENCIL, points=points, dimension=dimension, updates=updates)
    conventions = with_preset(Settings(), preset).changed(**settings)
    start_drawing()

    from .course.homework.sheets import Assignment

    in_use = [roster] if roster else []
    assignment = Assignment(students, recipe, conventions, title, seed)
    warn_of_missing_font(assignment.words)
    assignment.write(Path(out), in_use, UNWATCHED)
