"""Removal of hidden data from a lab before it is saved.

A saved lab should contain only what its reader can see after opening it. A pinned run shows only
its decision boundary, but the file would contain all its points. The name of a data file is not
shown at all.
"""

from dataclasses import replace

from perceptron_assets import EXAMPLES
from perceptron_core.course.lesson import Lesson
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import GENERATORS
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment

from .workbook import Contents

_OUR_TITLES = {each.title for each in EXAMPLES.values()} | {
    each.title for each in GENERATORS.values()
}


def unseen_points(contents: Contents, allowed: list[Dataset] | None = None) -> list[Dataset]:
    """Return the private data sets that saving would reveal.

    These come from the user's files, and are used only by runs that are pinned for comparison. The
    data sets in `allowed` are skipped, because the user has agreed to save them.
    """
    scenes = _scenes_in(contents)
    known = [data for scene in scenes for data in (scene.lab.data, scene.lab.test) if data]
    known += allowed or []
    pinned = (data for scene in scenes if scene.pinned for data in _read_from_files(scene.pinned))
    return [data for data in dict.fromkeys(pinned) if not any(map(data.has_table_of, known))]


def to_share(contents: Contents, left_out: list[Dataset]) -> Contents:
    """Return a copy to save, without file names or pinned runs on the points in `left_out`."""

    def cleared(scene: Moment) -> Moment:
        if scene.pinned and any(data in left_out for data in _read_from_files(scene.pinned)):
            scene = replace(scene, pinned=None)
        return scene.revised(_without_file_name, pinned_too=True)

    if isinstance(contents, Moment):
        return cleared(contents)
    pages = tuple(
        page.with_moment(cleared(page.moment) if page.has_a_stage else Moment())
        for page in contents.pages
    )
    return replace(contents, pages=pages)


def _scenes_in(contents: Contents) -> list[Moment]:
    if isinstance(contents, Lesson):
        return [page.moment for page in contents.pages if page.has_a_stage]
    return [contents]


def _read_from_files(lab: Lab) -> list[Dataset]:
    is_from_a_table = lab.data.columns and lab.title not in _OUR_TITLES
    return [data for data in (lab.data if is_from_a_table else None, lab.test) if data]


def _without_file_name(lab: Lab) -> Lab:
    return lab if lab.title in _OUR_TITLES else replace(lab, title="")
