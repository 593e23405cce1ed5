"""The schema of a .plab file, which msgspec uses to validate it."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Raw, Struct

from ..base import limits, parsers
from ..base.errors import InputError
from ..base.job import Job
from ..base.language import _
from ..data.dataset import Classes, Columns, Dataset
from ..data.generators import Recipe
from ..data.target import Target
from ..exact.arrays import Floats, Ints
from ..exact.geometry import area
from ..learning.forms.own_rule import OwnRule
from ..learning.settings.settings import Settings
from ..runs.cursor import Cursor, Stride
from ..runs.lab import Lab
from ..runs.moment import Moment, Panel, Shown

FORMAT = "perceptron-lab"
VERSION = 6
"""The current format version. A field that an older file lacks gets its default.

Version 5 lacks the neuron view, the test share and students' other ids, and its pages may have a
second scene. Version 4 could open a view as a panel, has no formulas, and stores only the lab for a
page's changes. Version 3 also lacks the rule's name and one-hot columns, and stores the stride
elsewhere. Version 2 also lacks what was displayed and the lesson. Version 1 also lacks some
settings and the class names.
"""

_OLD_PANELS = {"trace": Panel.TABLES, "visits": Panel.TABLES, "histogram": Panel.TRIALS}
_NULL = Raw(b"null")
_NO_PAGES = Raw(b"[]")
_PIECE_BYTES = 1 << 19
_QUOTED_BYTES = 20
_HEAD_BYTES = 1 << 16
# A title that came from a file name which is not Unicode. Python's json writes it as it is.
_LONE_SURROGATE = re.compile(rb"(?<!\\ud[89ab][0-9a-f]{2})\\udc[0-9a-f]{2}")


Result = TypeVar("Result")


class _Version(Struct):
    format: str = ""
    version: Annotated[int, Meta(ge=1)] = 1


class _SavedData(Struct):
    """A saved dataset. The long lists stay as JSON text, and are decoded piece by piece."""

    features: Annotated[int, Meta(ge=1)]
    names: tuple[str, ...]
    classes: Classes
    columns: Columns | None
    target: Target | None
    file_rows: Raw
    labels: Raw
    points: Raw
    keeps_empty_classes: bool = False


class _SavedRecipe(Struct):
    name: str
    points: int
    gap: float | None
    noise: float
    dimension: int = 2
    thickness: float | None = None
    updates: tuple[int, int] | None = None


Count = Annotated[int, Meta(ge=0, le=1 << 62)]


class OtherLab(Struct):
    """A page's lab or a pinned lab. Refers to its points by their index among the datasets."""

    title: str
    settings: dict[str, object]
    recipe: _SavedRecipe | None
    data: Count
    test: Count | None
    rule: str | None = None


class _SavedStride(Struct):
    """The fields of `shown` in file version 3 that say how far one press of Step goes."""

    by_visit: bool = False
    by_beat: bool = False


class _OldPlaces(Struct):
    """The layout fields of `shown` up to version 4."""

    stage: tuple[str, ...] = Shown.stage
    panel: str = ""


class _SavedPlace(Struct, kw_only=True):
    cursor: int
    stride: Stride | None = None
    visit: Count = 0
    shown: Raw = _NULL
    pinned: OtherLab | None = None


class SavedMoment(_SavedPlace):
    """A saved lab, with the position in its run and what was displayed."""

    lab: OtherLab


class _SavedLab(_SavedPlace):
    version: int
    title: str
    settings: dict[str, object]
    recipe: _SavedRecipe | None
    data: _SavedData
    test: _SavedData | None = None
    datasets: tuple[_SavedData, ...] = ()
    rule: str | None = None
    lesson: str = ""
    pages: Raw = _NO_PAGES


@dataclass(frozen=True)
class LabFile:
    """A decoded file. Its pages are still JSON, since only the course knows what a page is."""

    version: int
    moment: Moment
    lesson_title: str
    pages: Raw
    sets: list[Dataset]

    def moment_of(self, saved: SavedMoment) -> Moment:
        return _moment(saved, saved.lab, self.sets, self.version)

    def lab_of(self, saved: OtherLab) -> Lab:
        return _lab(saved, self.sets)


def decode_lab(content: bytes, name: str, job: Job, finish: Callable[[LabFile], Result]) -> Result:
    """Decode a file and pass it to `finish`. An error in either is reported as damage."""
    titles_end = max(_HEAD_BYTES, content.find(b'"file_rows"'))  # the long lists follow
    if _LONE_SURROGATE.search(content, 0, titles_end):
        content = _LONE_SURROGATE.sub(rb"\\ufffd", content)
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        head = msgspec.json.decode(content, type=_Version | list[Raw])
        if isinstance(head, list) or head.format != FORMAT:
            raise ValueError(_("it is not a Perceptron Lab file"))
        if head.version <= VERSION:
            job.tick(_("Reading"))
            return finish(_contents(msgspec.json.decode(content, type=_SavedLab), job))
    except (ValueError, msgspec.MsgspecError, OverflowError, RecursionError) as error:
        sentence = _("{name} is damaged: {cause}.")
        raise InputError(sentence.format(name=name, cause=_cause(error, content))) from None
    sentence = _(
        "{name} was saved by a newer Perceptron Lab, in format version {version}; this one "
        "reads version {other_version}. Upgrade to open it."
    )
    raise InputError(sentence.format(name=name, version=head.version, other_version=VERSION))


def _cause(error: Exception, content: bytes) -> str:
    text = str(error).rstrip(".")
    if at := re.search(r"\(byte (\d+)\)", text):
        place = content[int(at[1]) :][:_QUOTED_BYTES].decode(errors="replace")
        return _("{cause}, at “{place}”").format(cause=text, place=place)
    return text


def _contents(saved: _SavedLab, job: Job) -> LabFile:
    sets: list[Dataset] = []
    for each in filter(None, (saved.data, saved.test, *saved.datasets)):
        sets.append(_dataset(each, job))
        limits.LAB_CELLS.require(sum(data.points.size for data in sets))
    if saved.version == 1 and saved.settings.get("eta") == 1:
        del saved.settings["eta"]  # version 1 wrote the default out
    test = 1 if saved.test else None
    own = OtherLab(saved.title, saved.settings, saved.recipe, 0, test, saved.rule)
    moment = _moment(saved, own, sets, saved.version)
    return LabFile(saved.version, moment, saved.lesson, saved.pages, sets)


def _moment(saved: _SavedPlace, lab: OtherLab, sets: list[Dataset], version: int) -> Moment:
    pinned = _lab(saved.pinned, sets) if saved.pinned else None
    fields = msgspec.json.decode(saved.shown, type=dict[str, Any] | None)
    if fields and version < 5:
        fields |= _with_views_on_stage(msgspec.convert(fields, _OldPlaces))
    return Moment(_lab(lab, sets), _cursor(saved), msgspec.convert(fields, Shown | None), pinned)


def _with_views_on_stage(old: _OldPlaces) -> dict[str, object]:
    """Convert an old layout. A view that was open as a panel becomes the second view."""
    is_a_tool = old.panel in list(Panel)
    is_a_view = not is_a_tool and old.panel != "trace"
    stage = (*old.stage[:1], old.panel) if is_a_view and old.panel not in old.stage else old.stage
    panel = old.panel if is_a_tool else _OLD_PANELS.get(old.panel, Panel.NONE)
    return {"stage": stage, "panel": panel}


def _cursor(saved: _SavedPlace) -> Cursor:
    if saved.stride:
        return Cursor(max(0, saved.cursor), saved.stride)
    flags = msgspec.json.decode(saved.shown, type=_SavedStride | None) or _SavedStride()
    place = saved.visit if flags.by_visit else max(0, saved.cursor)
    return Cursor(place, Stride.of(visits=flags.by_visit, beats=flags.by_beat))


def _lab(saved: OtherLab, sets: list[Dataset]) -> Lab:
    if max(saved.data, saved.test or 0) >= len(sets):
        raise ValueError(_("a page's points are missing"))
    data = sets[saved.data]
    test = None if saved.test is None else sets[saved.test]
    if not data.is_labelled:
        raise ValueError(_("a label is missing"))
    recipe = Recipe(*msgspec.structs.astuple(saved.recipe)) if saved.recipe else None
    rule = None if saved.rule is None else OwnRule(saved.rule)
    return Lab(data, Settings(**saved.settings), test, recipe, saved.title, rule)


def _pieces(listed: Raw, end: bytes, entry: Any, key: str, job: Job) -> Iterator[list[Any]]:
    """Decode a list in pieces, split after `end`. A single call would freeze the window."""
    text = memoryview(listed)
    start = 1
    if bytes(text[:1]) != b"[":
        raise ValueError(_("“{key}” is not a list").format(key=key))
    cut = re.compile(end + rb"\s*,")
    decoder = msgspec.json.Decoder(list[entry])
    while start < len(text):
        job.tick(_("Reading"), start, len(text))
        found = cut.search(text, start + _PIECE_BYTES)
        stop = found.end() if found else len(text)
        try:
            yield decoder.decode(b"".join([b"[", text[start : stop - 1], b"]"]))
        except msgspec.MsgspecError as error:
            cause = str(error).partition(" - at")[0]
            raise ValueError(
                _("the entries of “{key}” are not all of the same type. {cause}").format(
                    key=key, cause=cause
                )
            ) from None
        start = stop


def _whole_numbers(listed: Raw, entry: Any, kind: type, key: str, job: Job) -> Ints:
    return np.concatenate([np.array(each, kind) for each in _pieces(listed, b"", entry, key, job)])


def _dataset(saved: _SavedData, job: Job) -> Dataset:
    labels = _whole_numbers(
        saved.labels, Annotated[int, Meta(ge=-1, le=int(limits.CLASSES))], np.int8, "labels", job
    )
    limits.require_table_size(len(labels), saved.features)
    lowest, highest = (0, len(saved.classes.names)) if saved.classes.names else (-1, 1)
    if ((labels < lowest) | (labels > highest)).any():
        raise ValueError(_("a label is not one of the classes"))
    rows = None
    if saved.file_rows != _NULL:
        rows = _whole_numbers(saved.file_rows, int, np.int64, "file_rows", job)
        if len(rows) != len(labels) or (np.diff(rows, prepend=0) <= 0).any():
            raise ValueError(_("the row numbers do not match the points"))
    if len(saved.names) not in (0, saved.features):
        raise ValueError(_("the names do not match the points"))
    if columns := saved.columns:
        places = (*columns.features, columns.label)
        if len(places) != saved.features + 1 or not all(
            0 <= j < columns.width for j in (*places, *columns.one_hot)
        ):
            raise ValueError(_("the saved column numbers do not match the points' features"))
    if target := saved.target:
        line = [parsers.number(value) for value in target.line]
        is_plane = saved.features == 2 and any(line[1:]) and 0 <= target.gap <= 1
        if not (is_plane and any(map(area, target.sides()))):
            raise ValueError(_("the target does not match the points"))
    points = _points(saved, len(labels), job)
    data = Dataset(points, labels, rows, saved.names, saved.classes, columns, target)
    return replace(
        data, keeps_empty_classes=saved.keeps_empty_classes and bool(saved.classes.names)
    )


def _points(saved: _SavedData, count: int, job: Job) -> Floats:
    points = np.zeros((count, saved.features))
    done = 0
    is_sparse = bool(re.match(rb"\[\s*\{", memoryview(saved.points)))
    entry: Any = dict[Annotated[int, Meta(ge=0, lt=saved.features)], float]
    if not is_sparse:
        entry = Annotated[list[float], Meta(min_length=saved.features, max_length=saved.features)]
    for rows in _pieces(saved.points, rb"[\]}]", entry, "points", job):
        room = points[done : done + len(rows)]
        done += len(rows)
        if done > count:
            break
        if is_sparse:
            for point, row in zip(room, rows, strict=True):
                point[list(row)] = list(row.values())
        elif rows:
            room[:] = rows
    if done != count:
        raise ValueError(_("the points and the labels differ in number"))
    return points
