"""Reader for the LIBSVM format: a label, then index:value for each nonzero feature."""

import math
import re
from array import array
from itertools import islice

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.job import Job
from ...base.language import _
from ...base.notes import Note
from ...base.numerals import read_number
from .delimited import without_comments
from .table import Table

_SAMPLE_CHARACTERS = 1_000_000
_SAMPLE_LINES = 50
_ROWS_PER_TICK = 64
_MOST_DIGITS = 14
_ROW = re.compile(r"\s*[^\s:;]+(\s+(\d+|qid):[^\s:]+)+\s*")


def is_libsvm(text: str) -> bool:
    sample = islice(without_comments(text[:_SAMPLE_CHARACTERS].split("\n")), _SAMPLE_LINES)
    rows = [line for line in sample if len(line.split(maxsplit=1)) > 1]
    return 2 * sum(bool(_ROW.match(row)) for row in rows) > len(rows)


def read_libsvm(text: str, job: Job) -> Table:
    lines = [line for line in without_comments(text.split("\n")) if line.strip()]
    notes = [Note(_("Read as LIBSVM."))]
    while ":" not in lines[0] and len(lines[0].split()) > 1:
        title = lines.pop(0)
        sentence = _("Skipped a title: “{title:.60}”.")
        notes.append(Note(sentence.format(title=title)))
    labels: list[str] = []
    rows = array("q")
    indices = array("q")
    values = array("d")
    for row, line in enumerate(lines):
        if row % _ROWS_PER_TICK == 0:
            job.tick(_("Reading"), row, len(lines))
        label, *pairs = line.split()
        if ":" in label:
            sentence = _("Row {row:,} has no label before its features.")
            raise InputError(sentence.format(row=row + 1))
        features = dict(_feature(pair, row) for pair in pairs if not pair.startswith("qid:"))
        if len(features) < len(pairs) - ("qid:" in line):
            sentence = _("Row {row:,} gives one feature twice.")
            raise InputError(sentence.format(row=row + 1))
        labels.append(label)
        rows.extend([row] * len(features))
        indices.extend(features)
        values.extend(features.values())

    columns = np.array(indices)
    if columns.min(initial=1) == 0:
        notes.append(Note(_("Its features are numbered from 0, so feature 0 is x₁.")))
    else:
        columns -= 1
    width = int(columns.max(initial=0)) + 1
    limits.require_table_size(len(labels), width)
    table = Table(
        np.zeros((len(labels), width + 1)),
        notes=notes,
        marked_label=width,
        is_sparse=True,
        is_bare=True,
    )
    table.numbers[np.array(rows), columns] = values
    table.set_column(width, labels)
    return table


def _feature(pair: str, row: int) -> tuple[int, float]:
    index, _colon, text = pair.partition(":")
    value = read_number(text)
    if not (index.isdecimal() and len(index) <= _MOST_DIGITS and math.isfinite(value)):
        sentence = _("Row {row:,}: “{pair:.40}” does not have the format index:number.")
        raise InputError(sentence.format(row=row + 1, pair=pair))
    limits.FEATURES.require(int(index))
    return int(index), value
