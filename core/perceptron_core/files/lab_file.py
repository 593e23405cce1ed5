"""The .plab file: a lab as it was displayed, and the pages of its lesson, as versioned JSON."""

import json
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import IO

import numpy as np

from ..base import limits
from ..base.disk import FilePath, read_bytes, whole_file
from ..base.job import UNWATCHED, Job
from ..base.language import _
from ..data.dataset import Dataset
from ..exact.arrays import Ints, chunks
from ..runs.lab import Lab
from ..runs.moment import Moment
from .lab_schema import FORMAT, VERSION, LabFile, Result, decode_lab

SUFFIX = ".plab"
_SPARSE_FROM = 100
_SPARSE_SHARE = 1 / 3  # a wide table with a smaller nonzero share is saved without its zeros
_CELLS_PER_NUMBER = 32  # each number is held as text temporarily, which takes more memory


def is_lab_file(path: FilePath) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def write_moment(
    moment: Moment,
    path: FilePath,
    job: Job = UNWATCHED,
    lesson_title: str = "",
    pages: Sequence[tuple[dict[str, object], Moment]] = (),
) -> None:
    """Write a lab. Each of a lesson's `pages` is given as its own JSON keys and its scene."""
    lab = moment.lab
    labs = [*moment.labs, *(each for _keys, scene in pages for each in scene.labs)]
    # Pages mostly share their points, so each set is written once, and referred to by index.
    sets = list(dict.fromkeys(d for each in labs for d in (each.data, each.test) if d is not None))
    limits.LAB_CELLS.require(sum(data.points.size for data in sets))
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": lab.title,
        "settings": lab.settings.as_dict(),
        "recipe": lab.recipe and asdict(lab.recipe),
        "rule": lab.rule and lab.rule.name,
        **_place(moment, sets),
        "lesson": lesson_title,
    }
    listed = ",\n".join(json.dumps(keys | _moment(scene, sets)) for keys, scene in pages)
    with whole_file(path) as file:
        file.write(_open_object(head) + f',\n"pages": [\n{listed}]'.encode())
        own = {key: d for key, d in (("data", lab.data), ("test", lab.test)) if d is not None}
        for key, data in own.items():
            file.write(f',\n"{key}": '.encode())
            _write_dataset(data, file, job)
        file.write(b',\n"datasets": [')
        for number, data in enumerate(sets[len(own) :]):
            if number:
                file.write(b",\n")
            _write_dataset(data, file, job)
        file.write(b"]}\n")


def _other_lab(lab: Lab | None, sets: list[Dataset]) -> dict[str, object] | None:
    if not lab:
        return None
    settings = lab.settings.as_dict()
    return {
        "title": lab.title,
        "settings": {name: settings[name] for name in lab.settings.unusual()},
        "recipe": lab.recipe and asdict(lab.recipe),
        "rule": lab.rule and lab.rule.name,
        "data": sets.index(lab.data),
        "test": None if lab.test is None else sets.index(lab.test),
    }


def _place(moment: Moment, sets: list[Dataset]) -> dict[str, object]:
    shown = moment.shown and asdict(moment.shown) | {
        "overlays": sorted(moment.shown.overlays),
        "hidden": sorted(moment.shown.hidden),
    }
    pinned = _other_lab(moment.pinned, sets)
    return {
        "cursor": moment.cursor.place,
        "stride": moment.cursor.stride,
        "shown": shown,
        "pinned": pinned,
    }


def _moment(moment: Moment, sets: list[Dataset]) -> dict[str, object]:
    return _place(moment, sets) | {"lab": _other_lab(moment.lab, sets)}


def _open_object(members: dict[str, object]) -> bytes:
    lines = (f'"{key}": {json.dumps(value)}' for key, value in members.items())
    return ("{\n" + ",\n".join(lines)).encode()


def _write_whole_numbers(numbers: Ints | None, file: IO[bytes]) -> None:
    if numbers is None:
        file.write(b"null")
        return
    parts = (
        json.dumps(numbers[part].tolist())[1:-1] for part in chunks(len(numbers), _CELLS_PER_NUMBER)
    )
    file.write(f"[{', '.join(parts)}]".encode())


def _write_dataset(data: Dataset, file: IO[bytes], job: Job) -> None:
    """Write a dataset in parts, so that a large save shows progress and can be cancelled."""
    head = {
        "features": data.features,
        "names": data.names,
        "classes": asdict(data.classes),
        "keeps_empty_classes": data.keeps_empty_classes,
        "columns": data.columns and asdict(data.columns),
        "target": data.target and asdict(data.target),
    }
    file.write(_open_object(head))
    for key, numbers in (("file_rows", data.file_rows), ("labels", data.labels)):
        file.write(f',\n"{key}": '.encode())
        _write_whole_numbers(numbers, file)
    file.write(b',\n"points": [')
    is_wide = data.features > _SPARSE_FROM
    sparse = is_wide and np.count_nonzero(data.points) < _SPARSE_SHARE * data.points.size
    for part in chunks(len(data), _CELLS_PER_NUMBER * data.features):
        job.tick(_("Saving"), part.start, len(data))
        block = data.points[part]
        rows = (
            [{int(j): row[j] for j in np.flatnonzero(row)} for row in block]
            if sparse
            else block.tolist()
        )
        file.write(((", " if part.start else "") + json.dumps(rows)[1:-1]).encode())
    file.write(b"]}")


def read_lab_file(path: FilePath, job: Job, finish: Callable[[LabFile], Result]) -> Result:
    return decode_lab(read_bytes(path, limits.LAB_BYTES), Path(path).name, job, finish)


def read_moment(path: FilePath, job: Job = UNWATCHED) -> Moment:
    """Read a lab without its pages."""
    return read_lab_file(path, job, lambda file: file.moment)
