"""CSV export of the trace."""

import numpy as np

from ..base import parsers
from ..base.job import UNWATCHED, Job
from ..base.language import _
from ..learning.engine.trace import Trace
from .csv_out import Csv, number_lines
from .series import in_parts
from .trace_table import has_vectors, trace_columns

parse_every = parsers.whole(1, 10**12)
_CELLS_PER_COLUMN = 16  # the numbers are temporarily stored as text
_BYTES_OF_THE_ERRORS = 16


def trace_csv(trace: Trace, every: int = 1, all_columns: bool = False, job: Job = UNWATCHED) -> Csv:
    every = parsers.named("every", parse_every, every)
    steps = range(0, trace.updates + every, every)  # the last is cut back to T
    vectors = all_columns or has_vectors(trace)
    names = list(trace_columns(trace, np.array([0]), vectors))
    cells = max(trace.space.count, _CELLS_PER_COLUMN * len(names))
    uncut = in_parts(trace, steps, job, _("Writing the trace"), cells)
    parts = (np.minimum(part, trace.updates) for part in uncut)
    blocks = (np.column_stack(list(trace_columns(trace, part, vectors).values())) for part in parts)
    return Csv(names, blocks)


def estimated_bytes(trace: Trace) -> int:
    """Estimate how large the whole trace's file would be."""
    last = trace_columns(trace, np.array([trace.updates]), has_vectors(trace), errors=False)
    line = number_lines(np.column_stack(list(last.values())))
    return (len(line) + _BYTES_OF_THE_ERRORS) * (trace.updates + 1)
