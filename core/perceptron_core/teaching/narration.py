"""One step in numbers. The form writes out its own update, in the marks of `base.marks`."""

import numpy as np

from ..base.text import counted
from ..exact.writing import short_text
from ..learning.events import Step, Visit
from ..learning.forms.form import Form
from ..learning.forms.words import label_text, weights_text
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several
from ..runs.snapshot import Snapshot, errors_are_quick


def narrate(snapshot: Snapshot, hides_future: bool = False) -> list[str]:
    run, step = snapshot.run, snapshot.step
    if step:
        lines = [_title(step), *run.form.explain(step)]
    elif snapshot.visit:
        lines = _no_update(snapshot.visit, run.form)
    else:
        lines = _start(snapshot)[: 2 if hides_future else 3]
    if snapshot.by_visit and (visit := snapshot.visit):
        lines[0] = f"«quiet|Pass {visit.pass_number:,}  ·  »{lines[0]}"
    lines[0] += f"«quiet|{_standing(snapshot)}»"
    if run.kept:
        errors, weights, name = "", "", run.name.capitalize()
        if errors_are_quick(run):
            errors = ", " + counted(int(run.kept.errors(np.array([snapshot.t]))[0]), "error")
        if isinstance(snapshot.kept, Linear):
            weights = f"⟦«kept|: {weights_text(snapshot.kept.weights, run.space.conventions)}»⟧"
        lines.append(f"«kept|{name}»{weights}, {run.kept.describe(snapshot.t)}{errors}")
    return lines


def why_no_line(hypothesis: Hypothesis) -> list[str]:
    """Nothing if there is one."""
    if hypothesis.slope:
        return []
    if isinstance(hypothesis, Several):
        return ["No boundary: every point has the same winner."]
    if not hypothesis.bias:
        return ["No line: w = 0, so every score is 0."]
    return [f"No line: only the bias is not 0, so every score is {short_text(hypothesis.bias)}."]


def _title(step: Step) -> str:
    if step.row is None:
        return f"«title|Update {step.t:,}: {counted(step.size, 'mistake')} at once»"
    return f"«title|Update {step.t:,}: row {step.row:,}, y = {label_text(step)}»"


def _no_update(visit: Visit, form: Form) -> list[str]:
    if visit.row is None:
        return ["«title|No mistake is left»"]
    title = f"«title|Row {visit.row:,}, y = {label_text(visit)}»"
    return [title, form.explain_visit(visit), "«good|No update:» w stays as it is."]


def _standing(snapshot: Snapshot) -> str:
    if snapshot.mistakes is None or snapshot.loss is None:
        return ""
    mistakes = counted(int(snapshot.mistakes.sum()), "mistake")
    return f"  ·  {'leaves ' if snapshot.t else ''}{mistakes}, loss {short_text(snapshot.loss)}"


def _start(snapshot: Snapshot) -> list[str]:
    run, start = snapshot.run, snapshot.after
    if not run.updates:
        upcoming = "No update is made."
    elif (index := run.space.row_visited(int(run.trace.rows[0]))) is None:
        upcoming = "Step forward to add up all the mistakes."
    else:
        upcoming = (
            f"The first update is on row {run.data.row_number(index):,}. Step forward to see it."
        )
    weights = start.weights if isinstance(start, Linear) else None
    return [
        "«title|Start»",
        run.form.start_text(weights, run.space.conventions),
        f"«quiet|{upcoming}»",
    ]
