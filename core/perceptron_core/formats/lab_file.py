"""The .plab file: a lab and its cursor, as versioned JSON."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import IO, Any

import numpy as np

from ..base.job import UNWATCHED, Job
from ..data.dataset import Dataset
from ..numerics.arrays import Ints, chunks
from ..runs.lab import Lab
from ..storage.disk import FilePath, read_bytes, whole_file
from .lab_schema import FORMAT, VERSION, decode_lab

SUFFIX = ".plab"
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


def _write_whole_numbers(numbers: Ints | None, file: IO[bytes]) -> None:
    if numbers is None:
        file.write(b"null")
        return
    parts = (json.dumps(numbers[part].tolist())[1:-1] for part in chunks(len(numbers), 16))
    file.write(f"[{', '.join(parts)}]".encode())


def _write_dataset(data: Dataset, file: IO[bytes], job: Job) -> None:
    """The points go out in parts, so that a large save shows progress and can be cancelled."""
    head = {
        "features": data.features,
        "names": data.names,
        "classes": asdict(data.classes),
        "columns": data.columns and asdict(data.columns),
        "target": data.target and asdict(data.target),
    }
    file.write(_open_object(head))
    for key, numbers in (("file_rows", data.file_rows), ("labels", data.labels)):
        file.write(f',\n"{key}": '.encode())
        _write_whole_numbers(numbers, file)
    file.write(b',\n"points": [')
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


def read_lab(path: FilePath, job: Job = UNWATCHED) -> tuple[Lab, int]:
    """The lab and its cursor."""
    return decode_lab(read_bytes(path, _MOST_BYTES), Path(path).name, job)
