"""HTML display of a run in a notebook: its result and its first updates."""

from collections.abc import Iterable
from html import escape

import numpy as np

from ..base.language import _
from ..exact.writing import number_text, vector_text
from ..learning.engine.trace import Trace
from ..learning.events import Step
from ..learning.forms.notation import MOST_ENTRIES
from ..learning.forms.words import notation_of

_FIRST_STEPS = 10
_MOST_CLASSES = 4


def as_html(trace: Trace, heading: str) -> str:
    steps = np.arange(min(trace.updates, _FIRST_STEPS)) + 1
    rows = list(map(_cells, trace.steps(steps)))
    lines = [_line("th", row) for row in rows[:1]] + [_line("td", row.values()) for row in rows]
    html = f"<p><b>{escape(heading)}</b></p><table>{''.join(lines)}</table>"
    if more := trace.updates - len(rows):
        html += f"<p>{_('… and {count:,} more.').format(count=more)}</p>"
    return html


def _line(tag: str, cells: Iterable[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _cells(step: Step) -> dict[str, str]:
    cells = {"t": str(step.t)}
    if step.point is None:
        cells[_("mistakes")] = f"{step.size:,}"
    else:
        cells[_("row")] = str(step.row)
        cells["y"] = step.space.label_text(step.label or 0)
        cells["x"] = vector_text(step.point, MOST_ENTRIES, number_text)
        cells[_("score")] = number_text(step.score)
    if step.weights_after is not None:
        each = np.atleast_2d(step.weights_after)
        texts = list(map(notation_of(step).with_b, each[:_MOST_CLASSES]))
        if len(each) > _MOST_CLASSES:
            texts.append("…")
        cells[_("w after")] = "; ".join(texts)
    return cells
