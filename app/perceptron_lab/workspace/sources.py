"""Where a lab comes from: a data file, a saved lab, an example or pasted text."""

import filecmp
import json
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

from perceptron_assets import EXAMPLES, FOLDER, example_path
from perceptron_core.base.disk import Stamp, stamp_of
from perceptron_core.base.job import UNWATCHED, Job
from perceptron_core.base.language import ENGLISH, _, language_in_use, pgettext
from perceptron_core.course.lesson import NO_LESSON, Lesson, Page
from perceptron_core.course.lesson_file import read_lab
from perceptron_core.course.lesson_words import reworded, words_of
from perceptron_core.data.dataset import Dataset
from perceptron_core.files.columns.advised import read_points
from perceptron_core.files.columns.choose import choose
from perceptron_core.files.lab_file import is_lab_file
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.files.tables.reader import read_table
from perceptron_core.files.tables.table import Table
from perceptron_core.learning.forms.own_rule import OwnRule
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment


@dataclass(frozen=True)
class Source:
    """A table that can be read again with different options."""

    title: str
    origin: Path | bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    credit: str = ""

    def table(self, job: Job = UNWATCHED) -> Table:
        return read_table(self.origin, self.options, job)


@dataclass(frozen=True)
class Opened:
    """The result of opening a file, an example or pasted text."""

    lab: Lab
    moment: Moment | None = None
    """The step and the views with which the lab was saved."""
    lesson: Lesson = NO_LESSON
    source: Source | None = None
    path: Path | None = None
    """The path of the .plab file, if one was opened."""
    stamp: Stamp = None
    """The version of the file at `path` that was read."""
    test_file: tuple[Path, ReadOptions] | None = None

    def given(self, rule: OwnRule) -> Self:
        """Return the opened file with the user's rule loaded wherever its name is used."""

        def revise(lab: Lab) -> Lab:
            return lab.given(rule)

        moment = self.moment and self.moment.revised(revise, pinned_too=True)
        return replace(self, moment=moment, lesson=self.lesson.revised(revise, pinned_too=True))

    @cached_property
    def contents(self) -> Moment | Lesson:
        """The contents that the window edits.

        An old lesson file can have a scene that is on no page. That scene becomes the last page.
        """
        pages = self.lesson.pages
        if not pages:
            return replace(self.moment or Moment(), lab=self.lab)
        scene = self.moment or Moment()
        has_points = any(len(lab.data) for lab in scene.labs)
        if has_points and not any(page.moment.has_runs_of(scene) for page in pages):
            return self.lesson.spliced(len(pages), len(pages), Page(scene))
        return self.lesson

    @property
    def fetched(self) -> Dataset | None:
        """The points, if they were read from a data file."""
        return self.lab.data if self.source and isinstance(self.source.origin, Path) else None

    @property
    def words(self) -> str:
        """The user's own text, which a figure may have to draw."""
        return "".join(text for _context, text in words_of(self.lab, self.lesson))

    @property
    def credit(self) -> str:
        return _(self.source.credit) if self.source else ""


def example_source(name: str, options: ReadOptions | None = None) -> Source:
    example = EXAMPLES[name]
    options = options or ReadOptions()
    is_chosen = options.all_classes or (options.positive, options.negative) != (None, None)
    if example.classes and not is_chosen:
        options = replace(options, negative=example.classes[0], positive=example.classes[1])
    return Source(example.title, example_path(name), options, example.credit)


def open_source(source: Source, job: Job = UNWATCHED) -> Opened:
    data = read_points(lambda options: read_table(source.origin, options, job), source.options)
    return Opened(Lab(data, title=source.title), source=source)


def opened_from(source: Source, table: Table) -> Opened:
    return Opened(Lab(choose(table, source.options), title=source.title), source=source)


@cache
def our_lessons() -> dict[str, Path]:
    """Return the paths of the built-in lessons, in order, keyed by their English titles."""
    paths = sorted((FOLDER / "lessons").glob("*.plab"))
    return {json.loads(path.read_bytes())["lesson"]: path for path in paths}


def built_in_lesson(title: str) -> Lesson:
    """Read a built-in lesson, in the language that is in use."""
    return open_file(our_lessons()[title], ReadOptions()).lesson


def _is_ours(path: Path, lesson: Lesson) -> bool:
    """Return whether a file is a built-in lesson, or an unchanged copy of one."""
    original = our_lessons().get(lesson.title)
    return bool(original and filecmp.cmp(path, original, shallow=False))


def open_file(path: Path, options: ReadOptions, job: Job = UNWATCHED) -> Opened:
    if is_lab_file(path):
        stamp = stamp_of(path)
        moment, lesson = read_lab(path, job)
        if language_in_use() != ENGLISH and _is_ours(path, lesson):
            moment, lesson = reworded(moment, lesson, pgettext)
            return Opened(moment.lab, moment, lesson)  # no path, so Save asks for a new one
        return Opened(moment.lab, moment, lesson, path=path, stamp=stamp)
    return open_source(Source(path.name, path, options), job)
