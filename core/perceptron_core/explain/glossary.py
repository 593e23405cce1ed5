"""Says what the symbols on screen stand for."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass

from ..base.language import N_, _
from ..base.marks import plain
from ..exact.writing import short_text
from ..runs.snapshot import Snapshot


@dataclass(frozen=True)
class GlossaryEntry:
    symbol: str
    """This is in the marks of `base.marks`, as is the meaning."""
    english_meaning: str
    spellings: str = ""
    """This pattern finds the symbol in plain text or LaTeX. Without one, it is only listed."""
    value: Callable[[Snapshot], float | None] = lambda now: None

    @property
    def meaning(self) -> str:
        return _(self.english_meaning)

    def told(self, now: Snapshot | None) -> str:
        """Return the symbol, its value with all the digits that matter, and its meaning."""
        name = _(self.symbol)
        value = self.value(now) if now else None
        if value is not None and not math.isnan(value):
            name += f" = {short_text(value, _FULL_DIGITS)}"
        return f"«title|{name}»  {self.meaning}"


_FULL_DIGITS = 9
_LOSS = N_("loss")
_SCORE = N_("score")


def _plain_bound(now: Snapshot) -> float | None:
    margin = now.run.margin
    return margin.r_squared / margin.rho / margin.rho if margin.rho else None


GLOSSARY = (
    GlossaryEntry("x, y", N_("A point, and its label: +1 or −1.")),
    GlossaryEntry(
        "x₀",
        N_("The constant that stands in front of every x. Its weight, w₀, makes the bias."),
        "x₀",
    ),
    GlossaryEntry("w_t", N_("The weights after t updates. w₀, w₁, w₂ are the entries of one w.")),
    GlossaryEntry("b", N_("The bias, w₀x₀. It slides the line without turning it.")),
    GlossaryEntry(_SCORE, N_("w·x. Its sign is the class that w predicts for x.")),
    GlossaryEntry(
        N_("mistake"), N_("A point with y·score ≤ 0, unless the settings treat ties otherwise.")
    ),
    GlossaryEntry("η", N_("The size of the step: an update adds η·y·x to w."), r"η|\\eta"),
    GlossaryEntry("t", N_("The number of updates so far.")),
    GlossaryEntry("T", N_("The number of updates in the whole run."), r"\bT (=|\\le)"),
    GlossaryEntry(N_("visit"), N_("A look at one row. Only a visit to a mistake makes an update.")),
    GlossaryEntry(
        N_("pass"),
        N_(
            "As many visits as there are rows: in the usual order, one to each. "
            "It is also called an epoch."
        ),
    ),
    GlossaryEntry(
        "v", N_("The start: w before the first update, where that is not 0."), r"·v|‖v‖|\\\|v"
    ),
    GlossaryEntry(
        "w_f",
        N_(
            "A w of length 1 that is right on every point: the one with the widest margin, "
            "unless another was chosen. The algorithm never sees it. Only the proof does."
        ),
        r"w_f\b",
    ),
    GlossaryEntry(
        "ρ",
        N_("The margin: the smallest y·(w_f·x) of all points. The narrower, the higher the bound."),
        r"ρ|\\rho",
        lambda now: now.run.margin.rho,
    ),
    GlossaryEntry(
        "R",
        N_("The length of the longest x, with x₀ counted."),
        r"(?<![A-Za-z])R(?![A-Za-z])",
        lambda now: math.sqrt(now.run.margin.r_squared),
    ),
    GlossaryEntry(
        "R²/ρ²",
        N_("The bound: from a start at zero, no run makes more updates."),
        "(?<![·2])R²/ρ²",
        _plain_bound,
    ),
    GlossaryEntry(
        "w_f·w_t",
        N_("The projection of w_t on w_f: how far w has come in the right direction."),
        r"w_f·w_t",
        lambda now: now.values["wf_dot_w"],
    ),
    GlossaryEntry(
        "‖w_t‖", N_("The length of w_t."), r"‖w_t‖|\\\|w_t", lambda now: now.values["norm_w"]
    ),
    GlossaryEntry("θ_{t}", N_("The angle between w_t and w_f."), r"θ_t|\\theta_t"),
    GlossaryEntry(
        _LOSS,
        N_(
            "The perceptron loss, L: the sum of −y·score over the mistakes. It says how wrong "
            "w is, and not only how often."
        ),
        r"L\(w_t\)",
        lambda now: now.loss,
    ),
    GlossaryEntry("α", N_("In the dual form, η times the number of updates on a point."), "α"),
)


def terms_in(marked: str) -> list[GlossaryEntry]:
    """Return the terms that a piece of text on screen uses."""
    text = plain(marked)

    def is_used(term: GlossaryEntry) -> bool:
        if term.symbol in (_LOSS, _SCORE) and _(term.symbol) in text:
            return True
        return bool(term.spellings and re.search(term.spellings, text))

    return list(filter(is_used, GLOSSARY))
