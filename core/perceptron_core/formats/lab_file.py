"""The .plab file: a lab and its cursor, as versioned JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from .. import limits, parsers
from ..arrays import Floats, chunks
from ..dataset import Classes, Columns, Dataset
from ..errors import InputError
from ..generators import Recipe
from ..geometry import area
from ..job import UNWATCHED, Job
from ..lab import Lab
from ..settings import Settings
from ..target import Target
from .disk import FilePath, read_bytes, whole_file

SUFFIX = ".plab"
FORMAT = "perceptron-lab"
VERSION = 1
_SPARSE_FROM = 100
_MOST_BYTES = 4_000_000_000  # above the size of any lab that is within the other limits


def is_lab_file(path: FilePath) -> bool:
    return Path(path).suffix.lower() == SUFFIX


def write_lab(lab: Lab, cursor: int, path: FilePath, job: Job = UNWATCHED) -> None:
    head = {
        "format": FORMAT,
        "version": VERSION,
        "title": lab.title,
        "cursor": cursor,
        "settings": lab.settings.as_dict(),
        "recipe": lab.recipe and asdict(lab.recipe),
    }
    with whole_file(path) as file:
        file.write(_open_object(head))
        for key, data in (("data", lab.data), ("test", lab.test)):
            if data is not None:
                file.write(f',\n"{key}": '.encode())
                _write_dataset(data, file, job)
        file.write(b"}\n")


def _open_object(members: dict[str, Any]) -> bytes:
    lines = (f'"{key}": {json.dumps(value)}' for key, value in members.items())
    return ("{\n" + ",\n".join(lines)).encode()


def _write_dataset(data: Dataset, file: IO[bytes], job: Job) -> None:
    """The points go out in parts, so that a large save shows progress and can be cancelled."""
    head = {
        "features": data.features,
        "names": data.names,
        "classes": asdict(data.classes),
        "columns": data.columns and asdict(data.columns),
        "target": data.target and asdict(data.target),
        "file_rows": None if data.file_rows is None else data.file_rows.tolist(),
        "labels": data.labels.tolist(),
    }
    file.write(_open_object(head) + b',\n"points": [')
    sparse = data.features > _SPARSE_FROM and 3 * np.count_nonzero(data.points) < data.points.size
    for part in chunks(len(data), 32 * data.features):
        job.tick("Saving", part.start, len(data))
        block = data.points[part]
        rows = (
            [{int(j): row[j] for j in np.flatnonzero(row)} for row in block]
            if sparse
            else block.tolist()
        )
        file.write(((", " if part.start else "") + json.dumps(rows)[1:-1]).encode())
    file.write(b"]}")


def read_lab(path: FilePath) -> tuple[Lab, int]:
    """The lab and its cursor."""
    content = read_bytes(path, _MOST_BYTES)
    try:
        saved = json.loads(content)
        if not isinstance(saved, dict) or saved.get("format") != FORMAT:
            raise ValueError("it is not a Perceptron Lab file")
        version = _of_type(saved["version"], int)
        if version < 1:
            raise ValueError(f"there is no format version {version}")
        if version <= VERSION:
            return _lab(saved), max(0, _of_type(saved["cursor"], int))
    except KeyError as error:
        raise InputError(f"{Path(path).name} is damaged: {error} is missing.") from None
    except (ValueError, TypeError, IndexError, OverflowError, RecursionError) as error:
        raise InputError(f"{Path(path).name} is damaged: {str(error).rstrip('.')}.") from None
    raise InputError(
        f"{Path(path).name} was saved by a newer Perceptron Lab, in format version {version}; "
        f"this one reads version {VERSION}. Upgrade to open it."
    )


def _of_type(value: Any, kind: type) -> Any:
    if type(value) is not kind:
        raise ValueError(f"{value!r:.40} is not of type {kind.__name__}")
    return value


def _all_of_type(values: Any, kind: type) -> tuple[Any, ...]:
    return tuple(_of_type(value, kind) for value in _of_type(values, list))


def _lab(saved: dict[str, Any]) -> Lab:
    data = _dataset(saved["data"])
    test = _dataset(saved["test"]) if "test" in saved else None
    if not data.is_labelled or (test and test.labels.any() and not test.is_labelled):
        raise ValueError("a label is not +1 or −1")
    return Lab(
        data,
        Settings.from_dict(_of_type(saved["settings"], dict)),
        test,
        None if saved["recipe"] is None else Recipe(**saved["recipe"]),
        _of_type(saved["title"], str),
    )


def _dataset(saved: dict[str, Any]) -> Dataset:
    labels = np.array(_all_of_type(saved["labels"], int), np.int8)
    features = _of_type(saved["features"], int)
    limits.require_table_size(len(labels), features)
    names = _all_of_type(saved["names"], str)
    rows = saved["file_rows"]
    file_rows = None if rows is None else np.array(_all_of_type(rows, int), np.int64)
    if file_rows is not None and (np.diff(file_rows, prepend=0) <= 0).any():
        raise ValueError("the row numbers are out of order")
    if {len(saved["points"]), len(labels if rows is None else rows)} != {len(labels)}:
        raise ValueError("the points, rows and labels differ in number")
    if len(names) not in (0, features) or not np.isin(labels, (-1, 0, 1)).all():
        raise ValueError("the names or the labels do not fit the points")
    classes = Classes(**{key: _of_type(text, str) for key, text in dict(saved["classes"]).items()})
    return Dataset(
        _points(saved["points"], features),
        labels,
        file_rows,
        names,
        classes,
        None if saved["columns"] is None else _columns(saved["columns"], features),
        None if saved["target"] is None else _target(saved["target"], features),
    )


def _points(rows: list[Any], features: int) -> Floats:
    if not rows or isinstance(rows[0], dict):
        points = np.zeros((len(rows), features))
        for point, row in zip(points, rows, strict=True):
            point[np.array(list(map(int, _of_type(row, dict))), np.uint32)] = list(row.values())
        return points
    points = np.array(rows, dtype=float)
    if points.shape != (len(rows), features):
        raise ValueError(f"the points do not have {features} features")
    return points


def _columns(saved: dict[str, Any], count: int) -> Columns:
    features = _all_of_type(saved["features"], int)
    label, width = _all_of_type([saved["label"], saved["width"]], int)
    if len(features) != count or not all(0 <= column < width for column in (*features, label)):
        raise ValueError("the columns do not fit the points")
    return Columns(features, label, _of_type(saved["label_name"], str), width)


def _target(saved: dict[str, Any], features: int) -> Target:
    bias, across, up = map(parsers.number, saved["line"])
    target = Target((bias, across, up), parsers.between(0, 1)(saved["gap"]))
    if features != 2 or not (across or up) or not any(map(area, target.sides())):
        raise ValueError("the target does not fit the points")
    return target
