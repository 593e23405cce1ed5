"""The proof in words and formulas, for the conventions of one run."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache

from ..base.language import _
from ..base.phrases import joined
from ..learning.spaces.conventions import BiasPlace
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.kernel import KernelSpace
from ..runs.run import Run
from ..runs.snapshot import Snapshot

_ETA = re.compile(r"/?(η·|η²?|\\eta(\^2)?)")
_DOUBLE_SQUARED = re.compile(r"\(2η\)²|\(2\\eta\)\^2")


class ProofStep(Enum):
    """One of the four steps of the convergence proof."""

    ALIGNMENT = auto()
    LENGTH = auto()
    COSINE = auto()
    BOUND = auto()


@dataclass(frozen=True)
class Inequality:
    """One step of the proof, as a formula with a title and a reason."""

    step: ProofStep
    title: str
    latex: str
    reason: str


@dataclass(frozen=True)
class Terms:
    """The right sides of the proof's inequalities, starting from w = 0."""

    gain: str
    gain_latex: str
    norm: str
    square: str
    square_latex: str
    bound: str
    bound_latex: str


_PLAIN = Terms(
    gain="tηρ",
    gain_latex=r"t\,\eta\rho",
    norm="ηR√t",
    square="tη²R²",
    square_latex=r"t\,\eta^2 R^2",
    bound="R²/ρ²",
    bound_latex=r"\frac{R^2}{\rho^2}",
)
_DOUBLED = Terms(
    gain="2tηρ",
    gain_latex=r"t\cdot 2\eta\rho",
    norm="2ηR√t",
    square="t·(2η)²R²",
    square_latex=r"t\cdot (2\eta)^2 R^2",
    bound=_PLAIN.bound,
    bound_latex=_PLAIN.bound_latex,
)
_WITH_MARGIN = Terms(
    gain=_PLAIN.gain,
    gain_latex=_PLAIN.gain_latex,
    norm="√t·√(η²R² + 2ηθ)",
    square="t(η²R² + 2ηθ)",
    square_latex=r"t\,(\eta^2 R^2 + 2\eta\theta)",
    bound="(R² + 2θ/η)/ρ²",
    bound_latex=r"\frac{R^2 + 2\theta/\eta}{\rho^2}",
)
_WINNER = Terms(
    gain=_PLAIN.gain,
    gain_latex=_PLAIN.gain_latex,
    norm="ηR√(2t)",
    square="2tη²R²",
    square_latex=r"t\cdot 2\eta^2 R^2",
    bound="2R²/ρ²",
    bound_latex=r"\frac{2R^2}{\rho^2}",
)
_BATCH = Terms(
    gain="ηρ·Σm",
    gain_latex=r"\eta\rho \sum m_s",
    norm="ηR·√Σm²",
    square="η²R²Σm²",
    square_latex=r"\eta^2 R^2 \sum m_s^2",
    bound="N·R²/ρ²",
    bound_latex=r"\frac{N R^2}{\rho^2}",
)


def terms_of(run: Run) -> Terms:
    conventions = run.space.conventions
    if not run.space.visits_single_rows:
        return _BATCH
    if not run.space.is_binary:
        return _WINNER
    if conventions.margin:
        return _WITH_MARGIN
    return _DOUBLED if conventions.doubles_eta else _PLAIN


def simplest_terms(run: Run) -> Terms:
    return Terms(*(simplest(text, run) for text in vars(terms_of(run)).values()))


def simplest(formula: str, run: Run) -> str:
    """Return a formula without η where it is 1."""
    return _without_eta(formula) if run.problem.eta == 1 else formula


@cache
def _without_eta(formula: str) -> str:
    return _ETA.sub("", _DOUBLE_SQUARED.sub("4", formula))


def has_a_start(run: Run) -> bool:
    """Return whether the initial weights are not 0, which adds terms to the proof."""
    return bool(run.proof and run.proof.start_norm)


def _has_the_textbooks_cosine_limit(run: Run) -> bool:
    return terms_of(run) in (_PLAIN, _DOUBLED) and not has_a_start(run)


def short_reason(run: Run, step: ProofStep) -> str:
    """Return a one-line reason for a step of the proof. Empty unless the settings are simple."""
    if least_alignment_name(run) != "tρ" or greatest_norm_name(run) != "R√t":
        return ""
    return {
        ProofStep.ALIGNMENT: _("Each update adds at least ρ, the margin of the unit vector w_f."),
        ProofStep.LENGTH: _("A mistake adds at most R² to ‖w‖², as no x is longer than R."),
        ProofStep.BOUND: _("Updates are possible only while tρ is at most R√t."),
    }.get(step, "")


# Names for the plots and the verdict.


def bound_name(run: Run) -> str:
    if not has_a_start(run):
        return simplest_terms(run).bound
    return "N·R²/ρ² + 2‖v‖/(ηρ)" if terms_of(run) is _BATCH else _("the bound for this initial w")


def least_alignment_name(run: Run) -> str:
    """Return the formula for the lower limit of w_f·w_t."""
    gain = simplest_terms(run).gain
    return f"w_f·v + {gain}" if has_a_start(run) else gain


def greatest_norm_name(run: Run) -> str:
    """Return the formula for the upper limit of ‖w_t‖."""
    terms = simplest_terms(run)
    return f"√(‖v‖² + {terms.square})" if has_a_start(run) else terms.norm


def least_cosine_name(run: Run) -> str:
    """Return the formula for the lower limit of the cosine."""
    return "√t·ρ/R" if _has_the_textbooks_cosine_limit(run) else _("lower limit")


def length_hides_a_bias(run: Run) -> bool:
    """Return whether ‖w‖ counts a bias weight that is not written among the entries of w."""
    if not run.space.x0:  # a start that was typed may still have a w₀
        return run.space.is_binary and bool(run.space.bias_weight(run.problem.start))
    return run.settings.show_bias is BiasPlace.APART or isinstance(run.problem.start, Expansion)


def length_name(run: Run) -> str:
    return _("‖w_t‖ with the bias") if length_hides_a_bias(run) else "‖w_t‖"


# The four steps.


def claims(snapshot: Snapshot) -> list[Inequality]:
    """State the proof's steps as they hold at this snapshot."""
    run = snapshot.run
    terms = simplest_terms(run)
    gain = terms.gain_latex
    square = terms.square_latex
    grows, can_grow = _reasons(run)
    if has_a_start(run):
        gain = r"w_f \cdot v + " + gain
        square = r"\|v\|^2 + " + square
        grows = joined(grows, _("v is the initial w."))
    if length_hides_a_bias(run):
        can_grow = joined(can_grow, _("The length includes the bias."))
    return [
        Inequality(
            ProofStep.ALIGNMENT,
            _("Progress along w_f is steady"),
            rf"w_f \cdot w_t \ge {gain}",
            grows,
        ),
        Inequality(
            ProofStep.LENGTH,
            _("The length can grow only slowly"),
            rf"\|w_t\|^2 \le {square}",
            can_grow,
        ),
        _about_the_cosine(snapshot, gain, square),
        Inequality(
            ProofStep.BOUND,
            _("So it must stop"),
            _bound_latex(run),
            _("Beyond the bound, the cosine would be greater than 1."),
        ),
    ]


def _reasons(run: Run) -> tuple[str, str]:
    """Return the reasons why w_f·w_t grows, and why ‖w_t‖ can grow only slowly."""
    terms = terms_of(run)
    has_kernel = isinstance(run.space, KernelSpace)
    x = "φ(x)" if has_kernel else "x"
    step = "2η" if terms is _DOUBLED else "η"
    if run.problem.eta == 1:
        step = step.removesuffix("η")
    grows = _("Each update adds {step}y·(w_{{f}}·{x}) ≥ {step}ρ.")
    can_grow = _("A mistake has y·(w·{x}) ≤ 0, and ‖{x}‖ ≤ R.")
    if terms is _BATCH:
        grows = _("A batch update uses m mistakes. Each adds {step}y·(w_{{f}}·{x}) ≥ {step}ρ.")
    elif terms is _WITH_MARGIN:
        can_grow = _("An update has y·(w·{x}) ≤ θ, and ‖{x}‖ ≤ R.")
    elif terms is _WINNER:
        grows = _(
            "w is the weights of all classes as one vector. An update adds η·(w_{{fy}} − "
            "w_{{fk}})·x ≥ ηρ."
        )
        can_grow = _(
            "The predicted class k has (w_{{y}} − w_{{k}})·x ≤ 0, and two vectors change by "
            "‖x‖ ≤ R."
        )
    if has_kernel:
        can_grow = joined(can_grow, _("Here ‖φ(x)‖² = K(x, x) + x₀²."))
    return grows.format(step=step, x=x), can_grow.format(x=x)


def _about_the_cosine(snapshot: Snapshot, gain: str, square: str) -> Inequality:
    title = _("The cosine is at most 1")
    if snapshot.values["wf_dot_w_min"] < 0:
        reason = _(
            "Steps 1 and 2 give a lower limit only after the right side of step 1 reaches 0."
        )
        return Inequality(ProofStep.COSINE, title, r"\cos\theta_t \le 1", reason)
    floor = rf"\frac{{{gain}}}{{\sqrt{{{square}}}}}"
    if _has_the_textbooks_cosine_limit(snapshot.run):
        floor = r"\sqrt{t}\,\frac{\rho}{R}"
    reason = _("Divide step 1 by the square root of step 2.")
    return Inequality(ProofStep.COSINE, title, rf"{floor} \le \cos\theta_t \le 1", reason)


def _bound_latex(run: Run) -> str:
    terms = simplest_terms(run)
    if not has_a_start(run):
        return rf"T \le {terms.bound_latex}"
    if terms_of(run) is _BATCH:
        return rf"T \le {terms.bound_latex} + \frac{{2\|v\|}}{{\eta\rho}}"
    gain = "T" + terms.gain_latex.removeprefix("t")
    square = "T" + terms.square_latex.removeprefix("t")
    return rf"w_f \cdot v + {gain} \le \sqrt{{\|v\|^2 + {square}}}"
