"""The differences between a pinned run and the current one."""

from ..base.language import _, ngettext
from ..base.marks import unmarked
from ..base.phrases import with_colon, with_commas
from ..exact.writing import rounded_text, short_text
from ..learning.settings.declared import SPECS
from ..runs.lab import Lab
from ..runs.run import Run

_MOST_NAMED = 2
_LONGEST_VALUE = 40


def what_differs(lab: Lab, other: Lab) -> str:
    """List the differences, with their values in `lab`. The result contains no markup."""
    parts = []
    if not lab.data.has_rows_of(other.data):
        parts.append(_its_points(lab, other))
    if lab.rule != other.rule:
        parts.append(unmarked(lab.rule.name) if lab.rule else _("the usual rule"))
    for name in SPECS:
        if getattr(lab.settings, name) != getattr(other.settings, name):
            value = unmarked(lab.settings.value_text(name), _LONGEST_VALUE)
            parts.append(with_colon(unmarked(SPECS[name].title, _LONGEST_VALUE), value))
    if not parts:
        return _("the same run")
    named = with_commas(parts[:_MOST_NAMED])
    if len(parts) <= _MOST_NAMED:
        return named
    return _("{named} and {count} more").format(named=named, count=len(parts) - _MOST_NAMED)


def _its_points(lab: Lab, other: Lab) -> str:
    """Describe the points without their title, which may be the name of a private file."""
    count = len(lab.data)
    if count != len(other.data):
        return ngettext("{count:,} point", "{count:,} points", count).format(count=count)
    return _("other points")


def result_in_brief(run: Run) -> str:
    parts = [f"T = {run.updates:,}"]
    if run.bound is not None:
        parts[0] += f" ≤ {rounded_text(run.bound)}"
    parts.append(
        ngettext("{count:,} error", "{count:,} errors", run.errors).format(count=run.errors)
    )
    if run.e_test is not None:
        parts.append(_("test error {share}").format(share=short_text(run.e_test, 3)))
    return with_commas(parts)
