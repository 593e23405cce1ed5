"""The available plots, and the position of each one."""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

from perceptron_core.base.language import _
from perceptron_core.exact.writing import rounded_text
from perceptron_core.explain.claims import (
    ProofStep,
    greatest_norm_name,
    least_alignment_name,
    least_cosine_name,
    length_name,
    short_reason,
)
from perceptron_core.explain.verdict import bound_text
from perceptron_core.runs.moment import Shown
from perceptron_core.runs.run import Run

from ...state.results import Results


@dataclass(frozen=True)
class Curve:
    """A series that grows as the run plays."""

    series: str
    name: str
    role: str = "after"
    is_dashed: bool = False


@dataclass(frozen=True)
class ProofLimit:
    """A lower or upper bound from the proof. The side that the curves cannot reach is shaded."""

    series: str
    name: str
    role: str
    is_lower: bool


class Across(Enum):
    """The range of the horizontal axis."""

    TO_THE_END = auto()
    TO_THE_BOUND = auto()
    TO_THE_BOUND_IN_LOGS = auto()


@dataclass(frozen=True)
class Plot:
    """The specification of one plot."""

    title: str
    curves: tuple[Curve, ...]
    limits: tuple[ProofLimit, ...] = ()
    step: ProofStep | None = None
    """The step of the proof that the plot illustrates."""
    across: Across = Across.TO_THE_END
    needs_errors: bool = False
    chain: str = ""
    """A line of symbols to show in place of the current numbers."""
    reason: str = ""
    """The reason why the inequality holds, shown if the plot has enough space."""

    def heading(self, values: dict[str, float], t: int) -> tuple[str, str]:
        """Return the title, and the inequality or the curve values, filled in from `values`."""
        title = self.title.replace("{t}", f"{t:,}")
        if self.chain:
            return title, self.chain
        readings = [_reading(curve, values) for curve in self.curves]
        for limit in self.limits:
            if not math.isnan(values.get(limit.series, math.nan)):
                readings += ["≥" if limit.is_lower else "≤", _reading(limit, values)]
        return title, "  ".join(readings)


def _reading(each: Curve | ProofLimit, values: dict[str, float]) -> str:
    value = values.get(each.series, math.nan)
    text = each.name if math.isnan(value) else f"{each.name} = {rounded_text(value)}"
    return f"«{each.role}|{text}»"


_PROJECTION = Curve("wf_dot_w", "«margin|w_f»·w_t")


def _lower_limit(run: Run) -> ProofLimit:
    return ProofLimit("wf_dot_w_min", least_alignment_name(run), "margin", is_lower=True)


def _upper_limit(run: Run) -> ProofLimit:
    return ProofLimit("norm_w_max", greatest_norm_name(run), "radius", is_lower=False)


def _alignment(run: Run) -> Plot:
    title = _("«title|1. Progress along «margin|w_f» is steady»")
    step = ProofStep.ALIGNMENT
    return Plot(title, (_PROJECTION,), (_lower_limit(run),), step, reason=short_reason(run, step))


def _norm(run: Run, is_numbered: bool) -> Plot:
    curves = (Curve("norm_w", length_name(run)),)
    if not run.proof:
        return Plot(_("«title|Length of w»"), curves)
    title = _("«title|The length of w can grow only slowly»")
    if is_numbered:
        title = _("«title|2. The length of w can grow only slowly»")
    step = ProofStep.LENGTH
    return Plot(title, curves, (_upper_limit(run),), step, reason=short_reason(run, step))


def _bound_title(run: Run) -> str:
    return f"{_('«title|3. So it must stop:»')} t = {{t}} ≤ {bound_text(run)}"


def _crossing(run: Run) -> Plot:
    lower, upper = _lower_limit(run), _upper_limit(run)
    chain = f"«margin|{lower.name}» ≤ {_PROJECTION.name} ≤ ‖w_t‖ ≤ «radius|{upper.name}»"
    curves = (Curve("norm_w", "‖w_t‖"),)
    limits = (lower, upper)
    plot = Plot(_bound_title(run), curves, limits, ProofStep.BOUND, Across.TO_THE_BOUND)
    return replace(plot, chain=chain, reason=short_reason(run, ProofStep.BOUND))


def _cosine(run: Run) -> Plot:
    title = _bound_title(run) if run.bound is not None else _("«title|3. So it must stop»")
    lower_limit = ProofLimit("cosine_min", least_cosine_name(run), "margin", is_lower=True)
    curves = (Curve("cosine", "cos θ"),)
    return Plot(title, curves, (lower_limit,), ProofStep.COSINE, Across.TO_THE_BOUND_IN_LOGS)


def _errors(run: Run) -> Plot:
    curves = [Curve("errors", _("training"))]
    if run.problem.has_test_labels:
        curves.append(Curve("test_errors", _("test"), "bad"))
    if run.kept:
        curves.append(Curve("result_errors", run.name, "kept"))
        if run.problem.has_test_labels:
            curves.append(Curve("result_test_errors", _("its test error (dashed)"), "kept", True))
    return Plot(f"«title|{_('Error rate')}»", tuple(curves), needs_errors=True)


def _loss(run: Run) -> Plot:
    loss = run.algorithm.words.loss
    return Plot(f"«title|{_(loss.title)}»", (Curve("loss", loss.symbol),), needs_errors=True)


def plots_for(results: Results, shown: Shown) -> list[Plot | str]:
    """Return the content of each position: a plot, or a sentence on why it is missing.

    The plot of the norm is always second, and the error rate is always last.
    """
    run = results.run
    if shown.shows_errors or not run.proof:
        return [_loss(run), _norm(run, is_numbered=False), _errors(run)]
    if run.margin.rho is None:
        first = results.why_no_bound or _loss(run)
        third = [_loss(run)] if run.kept and results.why_no_bound else []
        return [first, _norm(run, is_numbered=False), *third, _errors(run)]
    can_be_drawn_ahead = run.proof.depends_on_t_alone and run.bound is not None
    last = _crossing(run) if can_be_drawn_ahead and not shown.shows_cosine else _cosine(run)
    plots: list[Plot | str] = [_alignment(run), _norm(run, is_numbered=True), last]
    return [*plots, _errors(run)] if run.kept else plots


def needs_errors(results: Results, shown: Shown) -> bool:
    return any(isinstance(each, Plot) and each.needs_errors for each in plots_for(results, shown))
