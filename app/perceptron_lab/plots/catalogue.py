"""Which plots there are. A new one is a function and a row of PLOTS."""

from collections.abc import Callable
from dataclasses import dataclass

from perceptron_core.run import Run


@dataclass(frozen=True)
class Curve:
    series: str
    name: str
    role: str
    is_envelope: bool = False


@dataclass(frozen=True)
class Plot:
    title: str
    curves: tuple[Curve, ...]
    lit_by: tuple[str, ...] = ()
    """The steps of the proof that are about this plot."""
    shows_bound: bool = False
    needs_errors: bool = False


def _kind(run: Run | None) -> tuple[bool, bool]:
    """Whether it is a batch run, and whether it starts away from zero."""
    return (bool(run.proof.batch_size), run.proof.start_norm > 0) if run else (False, False)


def _alignment(run: Run | None) -> Plot:
    batch, started = _kind(run)
    least = ("w_f·v + " if started else "") + ("ηρ·Σm" if batch else "tηρ")
    curves = (Curve("wf_dot_w", "w_f·w_t", "after"), Curve("wf_dot_w_min", least, "margin", True))
    return Plot("Alignment grows", curves, ("alignment",))


def _norm(run: Run | None) -> Plot:
    batch, started = _kind(run)
    most = "ηR·√Σm²" if batch else "√t·ηR"
    if started:
        most = "√(‖v‖² + η²R²Σm²)" if batch else "√(‖v‖² + tη²R²)"
    curves = (Curve("norm_w", "‖w_t‖", "after"), Curve("norm_w_max", most, "radius", True))
    return Plot("Length grows slowly", curves, ("norm",))


def _cosine(run: Run | None) -> Plot:
    least = "floor" if any(_kind(run)) else "√t·ρ/R"
    curves = (Curve("cosine", "cos θ_{t}", "after"), Curve("cosine_min", least, "margin", True))
    return Plot("So it must halt", curves, ("cosine", "bound"), shows_bound=True)


def _errors(run: Run | None) -> Plot:
    curves = [Curve("errors", "train", "after")]
    if run and run.has_test_labels:
        curves.append(Curve("test_errors", "test", "bad"))
    if run and run.companion:
        curves.append(Curve("result_errors", run.settings.algorithm, "companion"))
        if run.has_test_labels:
            curves.append(Curve("result_test_errors", "its test", "companion", True))
    return Plot("Error rate", tuple(curves), needs_errors=True)


def _loss(run: Run | None) -> Plot:
    return Plot("Perceptron loss", (Curve("loss", "L(w_t)", "after"),), needs_errors=True)


PLOTS: dict[str, Callable[[Run | None], Plot]] = {
    "alignment": _alignment,
    "norm": _norm,
    "cosine": _cosine,
    "errors": _errors,
    "loss": _loss,
}


def plots_for(run: Run | None, wants_errors: bool) -> list[Plot]:
    if wants_errors or (run and run.margin.rho is None):
        names = ["errors", "loss", "norm"]
    else:
        names = ["alignment", "norm", "cosine"] + (["errors"] if run and run.companion else [])
    return [PLOTS[name](run) for name in names]


def needs_errors(run: Run, wants_errors: bool) -> bool:
    return any(plot.needs_errors for plot in plots_for(run, wants_errors))
