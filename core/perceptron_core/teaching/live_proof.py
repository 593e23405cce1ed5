"""The four steps of the convergence proof, as they read for one run at one step."""

import math
from dataclasses import dataclass

import numpy as np

from ..exact.writing import short_text
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .verdict import witness_text


@dataclass(frozen=True)
class Check:
    text: str
    """The claim with this step's numbers, in the marks of `base.marks`."""
    slack: float | None = None
    """None where the claim cannot be made."""


def why_no_bound(run: Run) -> str:
    """Empty where there is one."""
    if not run.proof:
        return "No bound is claimed for this rule."
    if run.margin.rho is not None:
        return ""
    reason = "The points are not separable." if run.margin.separable is False else run.margin.note
    return f"No w_f, so no alignment and no bound. {reason}"


def _compared(left: str, sign: str, right: str, slack: float) -> Check:
    return Check(f"{left} {sign} {right}«quiet|  ·  slack {short_text(slack, 4)}»", slack)


def _gap(larger: float, smaller: float) -> float:
    return 0.0 if math.isclose(larger, smaller, rel_tol=1e-11) else larger - smaller


def checks(snapshot: Snapshot) -> list[Check]:
    run, proof, value = snapshot.run, snapshot.run.proof, snapshot.values
    assert proof
    total, squares = (float(each[0]) for each in run.trace.work(np.array([snapshot.t])))

    def text(number: float) -> str:
        return short_text(number, 4)

    square, most = value["norm_w"] ** 2, value["norm_w_max"] ** 2
    start = f"{text(proof.start_norm**2)} + " if proof.start_norm else ""
    each = f"{text(proof.eta)}²·{text(proof.growth)}"
    room = f"{start}{text(squares)}·{each} = {text(most)}"
    length = _compared(f"«after|{text(square)}»", "≤", f"«radius|{room}»", _gap(most, square))
    bound = proof.bound
    if proof.rho is None or bound is None:
        failure = run.margin.note
        if run.margin.separable is False:
            failure = f"«bad|This step fails:» no w_{{f}} has ρ > 0. {witness_text(run)}"
        needs = "«quiet|It needs step 1.»"
        return [Check(failure), length, Check(needs), Check(needs)]

    dot, least = value["wf_dot_w"], value["wf_dot_w_min"]
    start = f"{text(proof.start_alignment)} + " if proof.start_norm else ""
    gain = f"{start}{text(total)}·{text(proof.eta)}·{text(proof.rho)} = {text(least)}"
    alignment = _compared(f"«after|{text(dot)}»", "≥", f"«margin|{gain}»", _gap(dot, least))

    cosine, floor = value["cosine"], value["cosine_min"]
    if math.isnan(cosine):
        squeeze = Check("«quiet|w = 0 has no direction yet.»")
    elif math.isnan(floor):
        squeeze = _compared(f"«after|{text(cosine)}»", "≤", "1", _gap(1, cosine))
    else:
        right = f"«after|{text(cosine)}» ≤ 1"
        squeeze = _compared(f"«margin|{text(floor)}»", "≤", right, _gap(cosine, floor))
    halt = _compared(f"t = «after|{snapshot.t:,}»", "≤", short_text(bound), bound - snapshot.t)
    return [alignment, length, squeeze, halt]
