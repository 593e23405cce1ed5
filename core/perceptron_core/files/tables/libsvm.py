"""LIBSVM: a label, then index:value for each feature that is not 0."""

import math
import re
from array import array
from itertools import islice

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.notes import Note
from ...base.numerals import read_number
from .delimited import without_comments
from .table import Table

_ROW = re.compile(r"\s*[^\s:;]+(\s+(\d+|qid):[^\s:]+)+\s*")


def is_libsvm(text: str) -> bool:
    sample = islice(without_comments(text[:1_000_000].split("\n")), 50)
    rows = [line for line in sample if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_ROW.match(row)) for row in rows) > len(rows)


def read_libsvm(text: str, job: Job) -> Table:
    lines = [line for line in without_comments(text.split("\n")) if line.strip()]
    notes = ["Read as LIBSVM."]
    while ":" not in lines[0] and len(lines[0].split()) > 1:
        notes.append(f"Skipped a title: “{lines.pop(0):.60}”.")
    labels: list[str] = []
    rows, indices, values = array("q"), array("q"), array("d")
    for row, line in enumerate(lines):
        if row % 64 == 0:
            job.tick("Reading", row, len(lines))
        label, *pairs = line.split()
        if ":" in label:
            raise InputError(f"Row {row + 1:,} has no label before its features.")
        features = dict(_feature(pair, row) for pair in pairs if not pair.startswith("qid:"))
        if len(features) < len(pairs) - ("qid:" in line):
            raise InputError(f"Row {row + 1:,} gives one feature twice.")
        labels.append(label)
        rows.extend([row] * len(features))
        indices.extend(features)
        values.extend(features.values())

    columns = np.array(indices)
    if columns.min(initial=1) == 0:
        notes.append("Its features are numbered from 0, so feature 0 is x₁.")
    else:
        columns -= 1
    width = int(columns.max(initial=0)) + 1
    limits.require_table_size(len(labels), width)
    table = Table(
        np.zeros((len(labels), width + 1)),
        notes=list(map(Note, notes)),
        marked_label=width,
        is_sparse=True,
        is_bare=True,
    )
    table.numbers[np.array(rows), columns] = values
    table.set_column(width, labels)
    return table


def _feature(pair: str, row: int) -> tuple[int, float]:
    index, _, text = pair.partition(":")
    value = read_number(text)
    if not (index.isdecimal() and len(index) < 15 and math.isfinite(value)):
        raise InputError(f"Row {row + 1:,}: “{pair:.40}” is not index:number.")
    limits.FEATURES.require(int(index))
    return int(index), value
