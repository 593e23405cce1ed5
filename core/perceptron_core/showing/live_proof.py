"""The four steps of the convergence proof, as they read for one run at one moment."""

import math
from dataclasses import dataclass

import numpy as np

from ..decimals import short_text
from ..run import Run
from ..verdict import witness_text
from .moment import Moment


@dataclass(frozen=True)
class Claim:
    key: str
    title: str
    latex: str
    reason: str


@dataclass(frozen=True)
class Check:
    text: str
    """The claim with this step's numbers, in the marks of `narration`."""
    slack: float | None = None
    """None where the claim cannot be made."""


def claims(run: Run) -> list[Claim]:
    batch, started = run.proof.batch_size is not None, run.proof.start_norm > 0
    gain = (r"w_f \cdot v + " if started else "") + (
        r"\eta\rho \sum m_s" if batch else r"t\,\eta\rho"
    )
    room = (r"\|v\|^2 + " if started else "") + (
        r"\eta^2 R^2 \sum m_s^2" if batch else r"t\,\eta^2 R^2"
    )
    least = (
        rf"\frac{{{gain}}}{{\sqrt{{{room}}}}}" if batch or started else r"\sqrt{t}\,\frac{\rho}{R}"
    )
    if batch:
        bound = r"T \le \frac{N R^2}{\rho^2}" + (r" + \frac{2\|v\|}{\eta\rho}" if started else "")
    elif started:
        bound = r"w_f \cdot v + T\eta\rho \le \sqrt{\|v\|^2 + T\eta^2 R^2}"
    else:
        bound = r"T \le \frac{R^2}{\rho^2}"
    each = "Each of a step's m mistakes" if batch else "Each update"
    point = "x" if run.linear else "φ(x)"
    lengths = "" if run.linear else " Here ‖φ(x)‖² = K(x, x) + x₀²."
    return [
        Claim(
            "alignment",
            "The alignment grows",
            rf"w_f \cdot w_t \ge {gain}",
            f"{each} adds η·y·(w_{{f}}·{point}) ≥ ηρ." + (" v is the start." if started else ""),
        ),
        Claim(
            "norm",
            "The length grows slowly",
            rf"\|w_t\|^2 \le {room}",
            f"A mistake has y·(w·{point}) ≤ 0, and ‖{point}‖ ≤ R.{lengths}",
        ),
        Claim(
            "cosine",
            "The cosine cannot pass 1",
            rf"{least} \le \cos\theta_t \le 1",
            "Divide step 1 by the root of step 2.",
        ),
        Claim("bound", "So it must halt", bound, "One more update would push the cosine past 1."),
    ]


def why_no_w_f(run: Run) -> str:
    return "The points are not separable." if run.margin.separable is False else run.margin.note


def _compared(left: str, sign: str, right: str, slack: float) -> Check:
    return Check(f"{left} {sign} {right}«quiet|  ·  slack {short_text(slack, 4)}»", slack)


def _gap(larger: float, smaller: float) -> float:
    return 0.0 if math.isclose(larger, smaller, rel_tol=1e-11) else larger - smaller


def checks(moment: Moment) -> list[Check]:
    run, proof, value = moment.run, moment.run.proof, moment.values
    total, squares = (float(each[0]) for each in run.trace.work(np.array([float(moment.t)])))

    def text(number: float) -> str:
        return short_text(number, 4)

    square, most = value["norm_w"] ** 2, value["norm_w_max"] ** 2
    start = f"{text(proof.start_norm**2)} + " if proof.start_norm else ""
    room = f"{start}{text(squares)}·{text(proof.eta)}²·{text(proof.r_squared)} = {text(most)}"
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
    halt = _compared(f"t = «after|{moment.t:,}»", "≤", short_text(bound), bound - moment.t)
    return [alignment, length, squeeze, halt]
