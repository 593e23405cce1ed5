"""Definitions of the symbols on screen."""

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
    """A symbol or a term, with its meaning. Both use the markup of `base.marks`."""

    symbol: str
    english_meaning: str
    spellings: str = ""
    """A pattern that finds the symbol in plain text or LaTeX. Without one, it is only listed."""
    value: Callable[[Snapshot], float | None] = lambda now: None

    @property
    def meaning(self) -> str:
        return _(self.english_meaning)

    def describe(self, now: Snapshot | None) -> str:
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
        N_("A constant first entry of every x. Its weight w₀ gives the bias."),
        "x₀",
    ),
    GlossaryEntry("w_t", N_("The weights after t updates. w₀, w₁, w₂ are the entries of one w.")),
    GlossaryEntry("b", N_("The bias, w₀x₀. It moves the boundary without turning it.")),
    GlossaryEntry(_SCORE, N_("w·x. Its sign is the class that w predicts for x.")),
    GlossaryEntry(
        N_("mistake"), N_("A point with y·score ≤ 0, unless the settings treat ties otherwise.")
    ),
    GlossaryEntry("η", N_("The learning rate. An update adds η·y·x to w."), r"η|\\eta"),
    GlossaryEntry("t", N_("The number of updates so far.")),
    GlossaryEntry("T", N_("The number of updates in the whole run."), r"\bT (=|\\le)"),
    GlossaryEntry(
        N_("visit"), N_("The algorithm checks one point, and updates w if the point is a mistake.")
    ),
    GlossaryEntry(
        N_("pass"),
        N_(
            "As many visits as there are points. In the usual order, each point is visited "
            "once. A pass is also called an epoch."
        ),
    ),
    GlossaryEntry("v", N_("The initial weights, if they are not 0."), r"·v|‖v‖|\\\|v"),
    GlossaryEntry(
        "w_f",
        N_(
            "A weight vector of length 1 that classifies every point correctly. It has the "
            "widest margin, unless you chose another. Only the proof uses it, not the "
            "algorithm."
        ),
        r"w_f\b",
    ),
    GlossaryEntry(
        "ρ",
        N_(
            "The margin: the smallest y·(w_f·x) of all points. A smaller margin gives a larger "
            "bound."
        ),
        r"ρ|\\rho",
        lambda now: now.run.margin.rho,
    ),
    GlossaryEntry(
        "R",
        N_("The largest norm (length) of any x, including x₀."),
        r"(?<![A-Za-z])R(?![A-Za-z])",
        lambda now: math.sqrt(now.run.margin.r_squared),
    ),
    GlossaryEntry(
        "R²/ρ²",
        N_(
            "The bound for the plain perceptron with two classes: starting from w = 0, it makes at"
            " most this many updates. Other settings have larger bounds."
        ),
        "(?<![·2])R²/ρ²",
        _plain_bound,
    ),
    GlossaryEntry(
        N_("bound"),
        N_("The bound for this run: with these settings, it makes at most this many updates."),
        r"[·2]R²/ρ²|\)/ρ²",
        lambda now: now.run.bound,
    ),
    GlossaryEntry("N", N_("The number of training points."), "N·R²", lambda now: len(now.run.data)),
    GlossaryEntry(
        "m", N_("In the batch algorithm, the number of mistakes that one update adds up."), "Σm"
    ),
    GlossaryEntry("φ(x)", N_("The point x in the feature space of the kernel."), "φ"),
    GlossaryEntry(
        "w_f·w_t",
        N_("The projection of w_t on w_f: how far w has come in the right direction."),
        r"w_f·w_t",
        lambda now: now.values["wf_dot_w"],
    ),
    GlossaryEntry(
        "‖w_t‖", N_("The norm (length) of w_t."), r"‖w_t‖|\\\|w_t", lambda now: now.values["norm_w"]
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
