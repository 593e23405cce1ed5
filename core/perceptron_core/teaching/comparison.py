"""What differs between a pinned run and the one on show."""

from ..base.marks import unmarked
from ..base.text import counted
from ..exact.writing import short_text
from ..learning.settings.settings import SPECS
from ..runs.lab import Lab
from ..runs.run import Run

_MOST_NAMED = 2


def what_differs(lab: Lab, other: Lab) -> str:
    """As it is in `lab`. Nothing in it can be taken for a mark."""
    parts = [
        unmarked(lab.settings.told(name), 40)
        for name in SPECS
        if getattr(lab.settings, name) != getattr(other.settings, name)
    ]
    if lab.rule != other.rule:
        parts.insert(0, unmarked(lab.rule.name) if lab.rule else "the usual rule")
    if not lab.data.has_rows_of(other.data):
        has_own_title = lab.title and lab.title != other.title
        has_own_count = len(lab.data) != len(other.data)
        points = counted(len(lab.data), "point") if has_own_count else "other points"
        parts.insert(0, unmarked(lab.title) if has_own_title else points)
    more = len(parts) - _MOST_NAMED
    return ", ".join(parts[:_MOST_NAMED]) + f" and {more} more" * (more > 0) or "the same run"


def result_in_brief(run: Run) -> str:
    bound = f" ≤ {short_text(run.bound)}" if run.bound is not None else ""
    text = f"T = {run.updates:,}{bound}, {counted(run.errors, 'error')}"
    return text + ("" if run.e_test is None else f", test error {short_text(run.e_test, 3)}")
