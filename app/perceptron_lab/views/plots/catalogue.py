"""Which plots there are. A new one is a function and a row of PLOTS."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_core.base.language import _
from perceptron_core.explain.claims import (
    ProofStep,
    circle_name,
    floor_name,
    length_name,
    wall_name,
)
from perceptron_core.explain.live_proof import why_no_bound
from perceptron_core.runs.run import Run


@dataclass(frozen=True)
class PlottedSeries:
    series: str
    name: str
    role: str
    is_envelope: bool = False


@dataclass(frozen=True)
class Plot:
    title: str
    curves: tuple[PlottedSeries, ...]
    lit_by: tuple[ProofStep, ...] = ()
    """The steps of the proof that are about this plot."""
    shows_bound: bool = False
    needs_errors: bool = False


def _envelope(
    run: Run | None, name: Callable[[Run], str], series: str, role: str
) -> tuple[PlottedSeries, ...]:
    """As the form's guarantee names it. There is none without a guarantee."""
    if not (run and run.proof):
        return ()
    return (PlottedSeries(series, name(run), role, is_envelope=True),)


def _alignment(run: Run | None) -> Plot:
    curves = (
        PlottedSeries("wf_dot_w", "w_f·w_t", "after"),
        *_envelope(run, wall_name, "wf_dot_w_min", "margin"),
    )
    return Plot(_("Alignment grows"), curves, (ProofStep.ALIGNMENT,))


def _norm(run: Run | None) -> Plot:
    curves = (
        PlottedSeries("norm_w", length_name(run) if run else "‖w_t‖", "after"),
        *_envelope(run, circle_name, "norm_w_max", "radius"),
    )
    title = _("Length") if run and not run.proof else _("Length can grow only slowly")
    return Plot(title, curves, (ProofStep.LENGTH,))


def _cosine(run: Run | None) -> Plot:
    curves = (
        PlottedSeries("cosine", "cos θ_{t}", "after"),
        *_envelope(run, floor_name, "cosine_min", "margin"),
    )
    return Plot(_("So it must halt"), curves, (ProofStep.COSINE, ProofStep.BOUND), shows_bound=True)


def _errors(run: Run | None) -> Plot:
    curves = [PlottedSeries("errors", _("train"), "after")]
    if run and run.problem.has_test_labels:
        curves.append(PlottedSeries("test_errors", _("test"), "bad"))
    if run and run.kept:
        curves.append(PlottedSeries("result_errors", run.name, "kept"))
        if run.problem.has_test_labels:
            curves.append(PlottedSeries("result_test_errors", _("its test"), "kept", True))
    return Plot(_("Error rate"), tuple(curves), needs_errors=True)


def _loss(run: Run | None) -> Plot:
    if not run:
        return Plot(_("Loss"), (PlottedSeries("loss", "", "after"),), needs_errors=True)
    loss = run.form.words.loss
    return Plot(_(loss.title), (PlottedSeries("loss", loss.symbol, "after"),), needs_errors=True)


PLOTS: dict[str, Callable[[Run | None], Plot]] = {
    "alignment": _alignment,
    "norm": _norm,
    "cosine": _cosine,
    "errors": _errors,
    "loss": _loss,
}


def plots_for(run: Run | None, wants_errors: bool) -> list[Plot]:
    if wants_errors or (run and why_no_bound(run)):
        names = ["errors", "loss", "norm"]
    else:
        names = ["alignment", "norm", "cosine"]
        if run and run.kept:
            names.append("errors")
    return [PLOTS[name](run) for name in names]


def needs_errors(run: Run, wants_errors: bool) -> bool:
    return any(plot.needs_errors for plot in plots_for(run, wants_errors))
