"""How a run ended, in words."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from ..base.text import counted
from ..exact.writing import short_text
from ..runs.run import Run

UNSCALED = "The points are unscaled: standardizing them may take far fewer updates."
_WILL = {
    "Converged": "Will converge",
    "Stopped": "Will stop",
    "stopped": "will stop",
    "Blew up: w passed": "Will blow up: w passes",
}


@dataclass(frozen=True)
class Verdict:
    tone: str
    """'good', 'unfinished', 'bad', 'quiet' or 'ink'"""
    headline: str
    detail: str
    offers_standardizing: bool = False

    @cached_property
    def ahead(self) -> "Verdict":
        """As it reads while the cursor has not reached the end."""
        headline = re.sub("|".join(_WILL), lambda found: _WILL[found[0]], self.headline)
        return replace(self, tone="ink" if self.tone == "good" else self.tone, headline=headline)


HIDDEN = Verdict("quiet", "The future is hidden", "")


def verdict(run: Run) -> Verdict:
    margin, updates, bound = run.margin, f"{run.updates:,}", run.bound
    ceiling = (
        f"{run.proof.formula} = {short_text(bound)}" if run.proof and bound is not None else ""
    )
    named = [f"{name} {short_text(value)}" for name, value in run.problem.kernel_settings.items()]
    facts = [f"Kernel {run.settings.kernel}, {', '.join(named)}."] if named else []
    if run.cycle:
        facts.append(
            "It can never stop: passes {:,} and {:,} start from the same w.".format(*run.cycle)
        )
    if margin.rho and run.proof:
        facts.append(f"R² = {short_text(margin.r_squared)}, ρ = {short_text(margin.rho)}.")
    if margin.is_target:
        facts.append("w_f is the target.")
    if margin.separable is False:
        facts.append(witness_text(run))
    remarks = run.form.remarks(run.trace) if run.form.remarks else []
    if run.problem.rule:
        remarks.append(f"The rule is {run.name}, for which no bound is claimed.")
    detail = " ".join(filter(None, [*remarks, *_errors(run), *facts, margin.note]))

    if run.outcome == "converged":
        return Verdict(
            "good", f"Converged: T = {updates}" + (f" ≤ {ceiling}" if ceiling else ""), detail
        )
    if run.outcome == "streak":
        streak = "a pass with no update"
        if run.settings.stop_after_correct:
            streak = f"{run.settings.stop_after_correct:,} right in a row"
        headline = f"Stopped after {streak}, with mistakes left: T = {updates}"
        return Verdict("unfinished", headline, detail)
    if not run.updates:
        return Verdict("quiet", "The start weights only: no update is allowed", detail)
    if run.outcome == "diverged":
        return Verdict(
            "bad", f"Blew up: w passed 10⁶⁰ after {counted(run.updates, 'update')}", detail
        )
    if not run.form.updates_on_mistakes:
        passes = f"{run.passes:,} pass" + "es" * (run.passes != 1)
        return Verdict(
            "unfinished" if run.errors else "good", f"Stopped after {passes}: T = {updates}", detail
        )
    if margin.separable is False:
        headline = f"Not separable: stopped after {counted(run.updates, 'update')}"
        return Verdict("bad", headline, detail)
    opening = "Separable, but stopped" if margin.separable else "Stopped"
    headline = f"{opening} at the limit: T = {updates}" + (f", {ceiling}" if ceiling else "")
    if not is_unscaled(run):
        return Verdict("unfinished", headline, detail)
    return Verdict("unfinished", headline, f"{UNSCALED} {detail}", offers_standardizing=True)


def is_unscaled(run: Run) -> bool:
    """Whether some feature is far from mean 0 and deviation 1, which makes R large beside ρ."""
    sample = run.problem.points[:: len(run.data) // 10_000 + 1]
    deviations = sample.std(axis=0)
    varies = deviations > 0
    offsets, deviations = abs(sample.mean(axis=0))[varies], deviations[varies]
    is_odd = (offsets > 3 * deviations) | (deviations > 10) | (deviations < 0.1)
    return not run.settings.standardize and bool(is_odd.any())


def kernel_to_try(run: Run) -> str:
    """A quadratic can be followed by hand, and suits a few points. rbf separates any."""
    return "poly" if run.linear and len(run.data) <= 6 else "rbf"


def witness_text(run: Run) -> str:
    numbers = run.data.row_numbers(run.margin.witness).tolist()
    rows = ", ".join(map(str, numbers[:8])) + (
        f", … ({len(numbers)} rows)" if len(numbers) > 8 else ""
    )
    rows = ("rows " if len(numbers) > 1 else "row ") + rows
    if not run.space.is_binary:
        return f"No weights are right on all of {rows}."
    space = (
        ""
        if run.is_straight
        else " among the products"
        if run.linear
        else " in the kernel's feature space"
    )
    if run.settings.x0 or run.settings.threshold or not run.linear:
        return f"The hulls of the two classes meet{space}: {rows}."
    if len(numbers) == 1:
        return f"Without a bias, {rows} is at the origin, and so on every line."
    return f"Without a bias no line will do, since y·x surrounds the origin: {rows}."


def _errors(run: Run) -> list[str]:
    facts = []
    if run.errors or run.kept:
        whose = f" ({run.settings.algorithm})" if run.kept else ""
        facts.append(f"Errors at the end{whose}: {run.errors:,} of {len(run.data):,}.")
    if run.e_test is not None:
        facts.append(f"Test error: {short_text(run.e_test, 4)}.")
    if run.e_out is not None:
        facts.append(f"P[f ≠ g] = {short_text(run.e_out, 3)}.")
    return facts
