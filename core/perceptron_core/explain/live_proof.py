"""The four steps of the proof, with the numbers of one update."""

import math
from dataclasses import dataclass

import numpy as np

from ..base.language import _
from ..base.phrases import joined
from ..exact.writing import rounded_text, short_text
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .verdict import witness_text

_DIGITS = 4
_EQUAL_ON_PAPER = 1e-11


@dataclass(frozen=True)
class Check:
    """One inequality with the current numbers."""

    text: str
    """The inequality, in the markup of `base.marks`."""
    slack: float | None = None
    """The difference between its sides, or None if the inequality does not apply."""


def why_no_bound(run: Run) -> str:
    """Say why the run has no bound. The answer is empty where it has one."""
    if not run.proof:
        return _("The proof is for the standard update rule, so it does not apply here.")
    if run.margin.rho is not None:
        return ""
    if run.problem.cannot_converge:
        return _("No w_f separates these points, so the convergence proof does not apply.")
    if run.margin.separable is False:
        return _("No w_f has a margin ρ > 0, so the proof does not apply.")
    return joined(_("No w_f is known, so the proof gives no bound."), run.margin.note)


def checks(snapshot: Snapshot) -> list[Check]:
    run = snapshot.run
    if run.bound is not None:
        return [_alignment(snapshot), _length(snapshot), _cosine(snapshot), _halt(snapshot)]
    failure = run.margin.note
    if run.margin.separable is False:
        failure = joined(_("«bad|This step fails:» no w_{f} has ρ > 0."), witness_text(run))
    needs = Check(f"«quiet|{_('This step depends on step 1.')}»")
    return [Check(failure), _length(snapshot), needs, needs]


def _alignment(snapshot: Snapshot) -> Check:
    proof = snapshot.run.proof
    assert proof and proof.rho
    alignment = snapshot.values["wf_dot_w"]
    least = snapshot.values["wf_dot_w_min"]
    total, _of_squares = _points_added(snapshot)
    gain = f"{_text(total)}{_eta_text(proof.eta)}·{_text(proof.rho)}"
    if proof.start_norm:
        gain = f"{_text(proof.start_alignment)} + {gain}"
    claim = f"«after|{_text(alignment)}» ≥ «margin|{gain} = {_text(least)}»"
    return _with_slack(claim, _gap(alignment, least))


def _length(snapshot: Snapshot) -> Check:
    proof = snapshot.run.proof
    assert proof
    square = snapshot.values["norm_w"] ** 2
    most = snapshot.values["norm_w_max"] ** 2
    _total, of_squares = _points_added(snapshot)
    room = f"{_text(of_squares)}{_eta_text(proof.eta, '²')}·{_text(proof.growth)}"
    if proof.start_norm:
        room = f"{_text(proof.start_norm**2)} + {room}"
    claim = f"«after|{_text(square)}» ≤ «radius|{room} = {_text(most)}»"
    return _with_slack(claim, _gap(most, square))


def _cosine(snapshot: Snapshot) -> Check:
    cosine = snapshot.values["cosine"]
    floor = snapshot.values["cosine_min"]
    if math.isnan(cosine):
        return Check(f"«quiet|{_('w = 0 has no direction.')}»")
    claim = f"«after|{_text(cosine)}» ≤ 1"
    if math.isnan(floor):
        return _with_slack(claim, _gap(1, cosine))
    return _with_slack(f"«margin|{_text(floor)}» ≤ {claim}", _gap(cosine, floor))


def _halt(snapshot: Snapshot) -> Check:
    bound = snapshot.run.bound
    assert bound is not None
    return _with_slack(f"t = «after|{snapshot.t:,}» ≤ {rounded_text(bound)}", bound - snapshot.t)


def _points_added(snapshot: Snapshot) -> tuple[float, float]:
    total, of_squares = snapshot.run.trace.points_added(np.array([snapshot.t]))
    return total.item(), of_squares.item()


def _eta_text(eta: float, power: str = "") -> str:
    return "" if eta == 1 else f"·{_text(eta)}{power}"


def _text(number: float) -> str:
    return short_text(number, _DIGITS)


def _with_slack(claim: str, slack: float) -> Check:
    words = _("the sides differ by {slack}").format(slack=_text(slack))
    return Check(f"{claim}«quiet|  ·  {words}»", slack)


def _gap(larger: float, smaller: float) -> float:
    return 0.0 if math.isclose(larger, smaller, rel_tol=_EQUAL_ON_PAPER) else larger - smaller
