"""A run in a notebook: its result, and its first steps."""

from html import escape

import numpy as np

from ..learning.events import Step
from ..learning.forms.words import number_text, vector, weights_text
from .record import Record

_FIRST_STEPS = 10


def _cells(step: Step) -> dict[str, str]:
    cells, conventions = {"t": str(step.t)}, step.space.conventions
    if step.row is None:
        cells["mistakes"] = f"{step.size:,}"
    else:
        cells |= {"row": str(step.row), "y": step.space.label_text(step.label or 0)}
        cells |= {"x": vector(step.point), "score": number_text(step.score)}
    if (weights := step.weights_after) is not None:
        rows = weights.reshape(-1, weights.shape[-1])
        cells["w after"] = "; ".join(weights_text(w, conventions) for w in rows[:4]) + "; …" * (
            len(rows) > 4
        )
    return cells


def as_html(run: Record, result: str) -> str:
    rows = list(map(_cells, run.trace.steps(np.arange(min(run.updates, _FIRST_STEPS)) + 1)))
    table = [("th", list(rows[0])), *(("td", row.values()) for row in rows)] if rows else []
    lines = ("".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) for tag, cells in table)
    more = f"<p>… and {run.updates - len(rows):,} more.</p>" * (run.updates > len(rows))
    body = "".join(f"<tr>{line}</tr>" for line in lines)
    return f"<p><b>{escape(result)}</b></p><table>{body}</table>{more}"
