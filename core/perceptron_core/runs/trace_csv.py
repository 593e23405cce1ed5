"""Writes the trace's table as CSV."""

import numpy as np

from ..base import parsers
from ..base.disk import FilePath
from ..base.job import UNWATCHED, Job
from .csv_out import number_lines, write_csv
from .record import Record
from .series import in_parts
from .trace_table import has_vectors, trace_columns


def write_trace(
    run: Record, path: FilePath, every: int = 1, all_columns: bool = False, job: Job = UNWATCHED
) -> None:
    every = parsers.named("every", parsers.whole(1, 10**12), every)
    steps = np.append(np.arange(0, run.updates, every), run.updates)
    vectors = all_columns or has_vectors(run)
    names = list(trace_columns(run, steps[:1], vectors))
    blocks = (
        np.column_stack(list(trace_columns(run, part, vectors).values()))
        for part in in_parts(
            run, steps, job, "Writing the trace", max(len(run.data), 32 * len(names))
        )
    )
    write_csv(path, names, blocks)


def estimated_bytes(run: Record) -> int:
    """About how large the whole trace's file would be."""
    last = trace_columns(run, np.array([run.updates]), has_vectors(run), errors=False)
    return (len(number_lines(np.column_stack(list(last.values())))) + 16) * (run.updates + 1)
