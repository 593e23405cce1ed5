"""The bound, derived line by line with the numbers of one update."""

import math
from dataclasses import dataclass, replace
from enum import Enum

from ..base.language import _
from ..base.phrases import as_sentences, joined
from ..exact.vector import signed_float
from ..exact.writing import equals_text, rounded_text, short_text
from ..learning.spaces.kernel import KernelSpace
from ..runs.run import Run
from ..runs.snapshot import Snapshot
from .claims import bound_name, greatest_norm_name, least_alignment_name, simplest, terms_of

FIRST_ABOUT_THE_LENGTH = 4
"""Number of the first line about ‖w_t‖. The earlier lines are about w_f·w_t."""
_DIGITS = 4
_USUAL_ETA = ("η", "2η", "η²")
_DOUBLED_ETA = ("2η", "4η", "(2η)²")


class Quantity(Enum):
    """What a term is about. Each value names its colour, as on the canvas."""

    NEW_W = "after"
    OLD_W = "before"
    STEP = "step"
    MARGIN = "margin"
    RADIUS = "radius"


@dataclass(frozen=True)
class Term:
    """One term of a line, with its value in the current update."""

    sign: str
    """The operator before the term, such as = or +."""
    symbol: str
    """The formula, in the markup of `base.marks`."""
    quantity: Quantity
    value: float
    """NaN before the first update."""
    at_most: str = ""
    """The upper limit of the middle term of the square, on which the proof depends."""

    @property
    def number(self) -> str:
        return "" if math.isnan(self.value) else short_text(self.value, _DIGITS)


@dataclass(frozen=True)
class Line:
    """One line of the derivation, and the reason why it holds."""

    terms: tuple[Term, ...]
    """If the first term has a sign, the line continues the previous one."""
    reason: str

    @property
    def in_words(self) -> str:
        symbols = " ".join(f"{term.sign} {term.symbol}".strip() for term in self.terms)
        numbers = " ".join(f"{term.sign} {term.number}".strip() for term in self.terms)
        if not self.terms[0].number:
            return joined(as_sentences(symbols), self.reason)
        sentence = _("{symbols}, which here is {numbers}.")
        return joined(sentence.format(symbols=symbols, numbers=numbers), self.reason)


@dataclass(frozen=True)
class Update:
    """Dot products of the vector that one update adds to w. NaN before the first update."""

    gain: float = math.nan
    """Its dot product with w_f."""
    middle: float = math.nan
    """Twice its dot product with the old w."""
    square: float = math.nan
    """Its squared norm."""
    points: int = 1
    """Number of points that it adds up."""

    @classmethod
    def of(cls, now: Snapshot) -> "Update":
        step = now.step
        if not step:
            return cls()
        space = now.run.space
        margin = now.run.margin
        before = space.vector(step.before)
        after = space.vector(step.after)
        if before is not None and after is not None and margin.separator is not None:
            added = after - before
            middle = signed_float(2 * (before @ added))
            return cls(float(added @ margin.separator), middle, float(added @ added), step.size)
        # A kernel's w has no coordinates, but these products are known all the same.
        assert margin.margins is not None and step.label and step.score is not None
        eta = float(space.conventions.eta)
        return cls(
            gain=eta * float(margin.margins[step.visited]),
            middle=2 * eta * step.label * step.score + 0.0,
            square=eta**2 * float(space.squared_lengths[step.visited]),
        )


@dataclass(frozen=True)
class _Symbols:
    """The terms in one convention, and the reasons for lines 2, 5 and 6."""

    gain: str
    least_gain: str
    middle: str
    square: str
    greatest_square: str
    right_by_rho: str
    only_on_mistakes: str
    none_longer: str


def _symbols(run: Run) -> _Symbols:
    space = run.space
    x = "φ(x)" if isinstance(space, KernelSpace) else "x"
    right_by_rho = _("Every point has y·(w_f·x) ≥ ρ.")
    only_on_mistakes = _(
        "«title|We update only on a mistake,» so the middle term is at most 0: "
        "the angle is not acute."
    )
    none_longer = _("No {x} is longer than R, and there have been t updates.").format(x=x)
    if not space.visits_single_rows:
        return _Symbols(
            gain="η·(w_f·z)",
            least_gain="mηρ",
            middle="2η·(w_{t−1}·z)",
            square="η²‖z‖²",
            greatest_square="η²m²R²",
            right_by_rho=_("z is the sum of y·x over the m mistakes. Each adds at least ρ."),
            only_on_mistakes=only_on_mistakes,
            none_longer=_("No x is longer than R, so ‖z‖ ≤ mR. Σ adds up the t updates."),
        )
    if not space.is_binary:
        return _Symbols(
            gain="η·(w_f·z)",
            least_gain="ηρ",
            middle="2η·(w_{t−1}·z)",
            square="η²‖z‖²",
            greatest_square="2η²R²",
            right_by_rho=_(
                "z is +x for the correct class and −x for the predicted one, so w_f·z ≥ ρ."
            ),
            only_on_mistakes=only_on_mistakes,
            none_longer=_("z contains x twice, and no x is longer than R."),
        )
    if space.conventions.margin:
        only_on_mistakes = _(
            "«title|We update only where y·score ≤ θ,» so the middle term is at most 2ηθ."
        )
    eta, twice, squared = _DOUBLED_ETA if space.conventions.doubles_eta else _USUAL_ETA
    return _Symbols(
        gain=f"{eta}·y·(w_f·{x})",
        least_gain=f"{eta}ρ",
        middle=f"{twice}·y·(w_{{t−1}}·{x})",
        square=f"{squared}‖{x}‖²",
        greatest_square=f"{squared}R²",
        right_by_rho=right_by_rho,
        only_on_mistakes=only_on_mistakes,
        none_longer=none_longer,
    )


def update_name(run: Run) -> str:
    """Name the vector that an update adds to w, in the symbols of the derivation."""
    if not (run.space.visits_single_rows and run.space.is_binary):
        return simplest("η·z", run)
    eta = "2η" if run.space.conventions.doubles_eta else "η"
    x = "φ(x)" if isinstance(run.space, KernelSpace) else "x"
    return simplest(f"{eta}·y·{x}", run)


def latest_update(snapshot: Snapshot) -> Snapshot:
    """Return the snapshot of update t, since a visit without an update has no numbers."""
    return snapshot if snapshot.step or not snapshot.t else Snapshot(snapshot.run, snapshot.t)


def derive(snapshot: Snapshot) -> list[Line]:
    """Return the seven lines. The run must have a bound."""
    now = latest_update(snapshot)
    update = Update.of(now)
    symbols = _symbols(now.run)
    lines = [
        *_about_the_alignment(now, update, symbols),
        *_about_the_length(now, update, symbols),
        _both_together(now),
    ]
    return [_simplified(line, now.run) for line in lines]


def _simplified(line: Line, run: Run) -> Line:
    terms = (
        replace(term, symbol=simplest(term.symbol, run), at_most=simplest(term.at_most, run))
        for term in line.terms
    )
    return Line(tuple(terms), simplest(line.reason, run))


def _values(now: Snapshot) -> tuple[dict[str, float], dict[str, float]]:
    """Return the proof's numbers before the update, and after it."""
    if now.step:
        return now.previous.values, now.values
    unknown = dict.fromkeys(now.values, math.nan)
    return unknown, unknown


def _about_the_alignment(now: Snapshot, update: Update, symbols: _Symbols) -> list[Line]:
    proof = now.run.proof
    assert proof and proof.rho
    before, after = _values(now)
    least_gain = update.points * proof.eta * proof.rho if now.step else math.nan

    def old(sign: str) -> Term:
        return Term(sign, "w_f·w_{t−1}", Quantity.OLD_W, before["wf_dot_w"])

    new = Term("", "w_f·w_t", Quantity.NEW_W, after["wf_dot_w"])
    gain = Term("+", symbols.gain, Quantity.STEP, update.gain)
    at_least = Term("+", symbols.least_gain, Quantity.MARGIN, least_gain)
    lower_limit = Term("≥", least_alignment_name(now.run), Quantity.MARGIN, after["wf_dot_w_min"])
    from_start = _("There have been t such updates, starting from the initial weights v.")
    return [
        Line((new, old("="), gain), _("Take the dot product of the update with w_f.")),
        Line((old("≥"), at_least), symbols.right_by_rho),
        Line(
            (lower_limit,),
            from_start
            if proof.start_norm
            else _("There have been t such updates, starting from w = 0."),
        ),
    ]


def _about_the_length(now: Snapshot, update: Update, symbols: _Symbols) -> list[Line]:
    proof = now.run.proof
    assert proof
    before, after = _values(now)
    eta = proof.eta if now.step else math.nan

    def old(sign: str) -> Term:
        return Term(sign, "‖w_{t−1}‖²", Quantity.OLD_W, before["norm_w"] ** 2)

    new = Term("", "‖w_t‖²", Quantity.NEW_W, after["norm_w"] ** 2)
    limit = "2ηθ" if proof.margin else "0"
    middle = Term("+", symbols.middle, Quantity.STEP, update.middle, at_most=limit)
    square = Term("+", symbols.square, Quantity.STEP, update.square)
    greatest = (update.points * eta) ** 2 * proof.r_squared
    at_most = Term("+", symbols.greatest_square, Quantity.RADIUS, greatest)
    leeway = [Term("+", "2ηθ", Quantity.STEP, 2 * eta * proof.margin)] if proof.margin else []
    total = terms_of(now.run).square
    if proof.start_norm:
        total = f"‖v‖² + {total}"
    circle = Term("≤", total, Quantity.RADIUS, after["norm_w_max"] ** 2)
    return [
        Line((new, old("="), middle, square), _("Take the squared norm of the update.")),
        Line((old("≤"), *leeway, square), symbols.only_on_mistakes),
        Line((old("≤"), *leeway, at_most, circle), symbols.none_longer),
    ]


def _both_together(now: Snapshot) -> Line:
    run = now.run
    assert run.bound is not None
    after = _values(now)[1]
    terms = (
        Term("", least_alignment_name(run), Quantity.MARGIN, after["wf_dot_w_min"]),
        Term("≤", "w_f·w_t", Quantity.NEW_W, after["wf_dot_w"]),
        Term("≤", "‖w_t‖", Quantity.NEW_W, after["norm_w"]),
        Term("≤", greatest_norm_name(run), Quantity.RADIUS, after["norm_w_max"]),
    )
    sentence = _("A projection is never longer than its vector. «title|So {claim}.»")
    reason = sentence.format(
        claim=f"t ≤ {bound_name(run)} {equals_text(run.bound)}".replace(" ", "\xa0")
    )
    if not run.space.visits_single_rows:
        reason = joined(_("For N points, 1 ≤ m ≤ N, so Σm² ≤ N·Σm and t ≤ Σm."), reason)
    if (widest := run.problem.widest_bound) is not None:
        sentence = _("The widest margin gives {bound}.")
        reason = joined(reason, sentence.format(bound=rounded_text(widest)))
    return Line(terms, reason)
