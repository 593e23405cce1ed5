"""The folder of a homework set: the sheets to print, their solutions, and the files for marking."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from perceptron_core.base import limits
from perceptron_core.base.disk import (
    FilePath,
    make_folder,
    read_bytes,
    require_own,
    require_unused,
    whole_file,
)
from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _
from perceptron_core.base.notes import Note
from perceptron_core.base.numerals import without_subscripts
from perceptron_core.course.homework import wording
from perceptron_core.course.homework.outputs import list_content, write_list
from perceptron_core.course.homework.problem_set import key_rows, problem_set
from perceptron_core.course.homework.students import Student, file_names
from perceptron_core.course.lesson import NO_LESSON, Lesson
from perceptron_core.course.lesson_file import read_lab, write_lab
from perceptron_core.data.generators import Recipe
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.moment import Moment

from ...export.figure import Sheet
from ...export.stills import PDF_SIGN, OnWindowThread, booklet_of, draw_here
from ...state.results import Results
from .paper import PAPER, Paper

SET_FILE = "set.plab"
HANDING_OUT = N_(
    "Give each student their own file from the folder “problems”, or print problems.pdf. "
    "To collect the answers, use a form with the fields of answers.csv. "
    "Keep the other files private: they contain the solutions."
)
_KEY_SIGN = b"student,points,updates"
_SPARE_ROWS = 3


@dataclass(frozen=True)
class Assignment:
    """The students of a class, and the kind of problem that they get."""

    students: list[Student]
    recipe: Recipe
    settings: Settings
    title: str = ""
    seed: int | str | None = None

    @property
    def _heading(self) -> str:
        return self.title or _("The perceptron by hand")

    @property
    def words(self) -> str:
        """The text on the sheets that comes from the user: the title and the students' names."""
        return self.title + "".join(student.in_full for student in self.students)

    def write(
        self, folder: Path, in_use: list[FilePath], job: Job, call: OnWindowThread = draw_here
    ) -> list[Note]:
        """Write all the files once all of them are ready. An existing homework set is extended."""
        limits.TITLE.require(len(self.title))
        has_set = (folder / SET_FILE).exists()
        earlier = read_lab(folder / SET_FILE)[1] if has_set else NO_LESSON
        if not earlier.is_homework:
            require_own(folder / SET_FILE, None)
        lesson = problem_set(self.students, self.recipe, self.settings, self.seed, earlier, job)
        lesson = replace(lesson, title=self.title)
        names = file_names(page.student for page in lesson.pages[: len(self.students)])
        paths = {
            kind: [folder / f"{kind}.pdf", *(folder / kind / f"{name}.pdf" for name in names)]
            for kind in ("problems", "solutions")
        }
        signs = dict.fromkeys([*paths["problems"], *paths["solutions"]], PDF_SIGN)
        for path, sign in (signs | {folder / "key.csv": _KEY_SIGN}).items():
            require_unused(path, in_use)
            require_own(path, sign if has_set else None)

        key = key_rows(lesson, job)
        assert self.recipe.updates
        contents: dict[Path, bytes] = {}
        for kind, rows in (("problems", self.recipe.updates[1] + _SPARE_ROWS), ("solutions", None)):
            contents |= zip(paths[kind], self._pdfs(lesson, rows, job, call), strict=True)
        for kind in paths:
            make_folder(folder / kind)
        write_lab(Moment(), folder / SET_FILE, lesson, job)
        write_list(key, folder / "key.csv")
        for path, content in contents.items():
            with whole_file(path) as file:
                file.write(content)
        return _write_template(folder / "answers.csv", lesson, earlier)

    def _pdfs(
        self, lesson: Lesson, blank_rows: int | None, job: Job, call: OnWindowThread
    ) -> list[bytes]:
        """Return the PDF of the whole class, and then that of each student."""
        stage = _("Drawing the problems") if blank_rows else _("Drawing the solutions")
        singles = []

        def papers() -> Iterator[Iterator[Sheet]]:
            for done, (student, page) in enumerate(zip(self.students, lesson.pages, strict=False)):
                job.tick(stage, done, len(self.students))
                results = Results.compute(page.lab, job.silent_part())
                paper = Paper(self._heading, student, page.moment, results, blank_rows)
                singles.append(booklet_of([paper.sheets()], PAPER, self._heading, job, call))
                yield paper.sheets()

        whole = booklet_of(papers(), PAPER, self._heading, job, call)
        return [whole, *singles]


def _template(lesson: Lesson) -> list[list[str]]:
    pages = [page for page in lesson.pages if page.student]
    names = wording.answer_names(pages[0].lab.train()) if pages else []
    heading = ["student", *map(without_subscripts, names)]
    return [heading, *([page.student, *[""] * len(names)] for page in pages)]


def _write_template(path: Path, lesson: Lesson, earlier: Lesson) -> list[Note]:
    """Write the blank table of answers, unless somebody has already written in it."""
    if path.exists() and read_bytes(path) != list_content(_template(earlier)):
        return [
            Note(_("{name} has been edited, so it was not overwritten.").format(name=path.name))
        ]
    write_list(_template(lesson), path)
    return []
