"""How a run ended, in words. Each statement is made only when it is true."""

from dataclasses import dataclass, replace

import numpy as np

from ..base.keyword import Keyword
from ..base.language import N_, _, ngettext
from ..base.phrases import as_sentences, joined, listing, with_colon, with_commas
from ..exact.arrays import Floats
from ..exact.writing import equals_text, rounded_text, short_text
from ..learning.engine.outcome import Outcome
from ..learning.forms.algorithm import Updates
from ..learning.spaces.classes import OneVsRestSpace
from ..learning.spaces.order import OrderKind
from ..runs.run import Run
from ..runs.snapshot import count_ties
from .claims import bound_name, has_a_start
from .narration import ties_text

UNSCALED = N_(
    "The features are unscaled. If you standardize them, the run may need far fewer updates."
)
_MOST_LISTED = 8
_SAMPLED_POINTS = 10_000
_FAR_MEAN = 3  # deviations from 0
_FAR_DEVIATION = 10  # times 1, or a share of it
_FEW_POINTS = 6
_COLLINEAR_VARIANCE = 1e-4  # across the line, as a share of that along it
_MOST_FEATURES_COMPARED = 100


class Tone(Keyword):
    """How good a result is. Each value also names a colour."""

    GOOD = "good"
    UNFINISHED = "unfinished"
    BAD = "bad"
    QUIET = "quiet"
    NEUTRAL = "ink"


@dataclass(frozen=True)
class Verdict:
    """A short title for the state of a run, one sentence about it, and further details."""

    tone: Tone
    title: str
    summary: str = ""
    sentences: tuple[str, ...] = ()
    """The details, with the most important one first."""
    offers_standardizing: bool = False

    @property
    def detail(self) -> str:
        return joined(*self.sentences)

    @property
    def in_words(self) -> str:
        return joined(as_sentences(self.title), self.summary)


def hidden() -> Verdict:
    return Verdict(Tone.QUIET, _("Later steps are hidden"))


def verdict(run: Run) -> Verdict:
    """Say how the run ended."""
    found = _ending(run)
    sentences = [*_remarks(run), *_errors(run), *_facts(run)]
    if found.offers_standardizing:
        sentences.insert(0, _(UNSCALED))
    return replace(found, sentences=tuple(filter(None, sentences)))


def outlook(run: Run) -> Verdict:
    """Say what is known before the run is played. This follows from the points and settings."""
    if run.settings.max_updates == 0:
        return verdict(run)
    margin = run.margin
    if margin.separable:
        title = _("Linearly separable") if run.is_straight else _("Separable")
        return Verdict(Tone.NEUTRAL, title, _guarantee(run))
    if margin.separable is None:
        return Verdict(Tone.NEUTRAL, _("No bound is known"), margin.note)
    if not run.problem.cannot_converge:
        summary = _(
            "No boundary separates the points with a margin, so the theorem gives no bound."
        )
        return Verdict(Tone.NEUTRAL, _("No margin"), summary)
    summary = _("Some point will always be misclassified.")
    if run.algorithm.updates is Updates.ON_MISTAKES and not run.space.conventions.margin:
        summary = _("Some point will always be misclassified, so the run cannot converge.")
    return Verdict(Tone.BAD, _not_separable(run), summary)


def _guarantee(run: Run) -> str:
    if run.bound is None:
        return _("The convergence theorem gives no bound for this run.")
    sentence = ngettext(
        "The perceptron needs at most {bound} update.",
        "The perceptron needs at most {bound} updates.",
        1 if rounded_text(run.bound) == "1" else 2,
    )
    return sentence.format(bound=bound_text(run))


def _not_separable(run: Run) -> str:
    if run.space.is_binary and not (run.space.x0 or run.space.conventions.threshold):
        return _("Not separable without a bias")
    return _("Not linearly separable") if run.is_straight else _("Not separable")


def bound_text(run: Run) -> str:
    """Write the bound, rounded, after its formula if that is short."""
    assert run.bound is not None
    if has_a_start(run):
        return rounded_text(run.bound)
    return f"{bound_name(run)} {equals_text(run.bound)}"


def ceiling_text(run: Run) -> str:
    """Write the bound with its formula and six digits. The answer is empty where there is none."""
    return "" if run.bound is None else f"{bound_name(run)} = {short_text(run.bound)}"


def report(run: Run) -> str:
    """Return the verdict as two lines of plain text, with the proof's constants in full."""
    found = verdict(run)
    first = found.in_words
    if run.outcome is Outcome.CONVERGED:
        claim = " ≤ ".join(filter(None, [f"T = {run.updates:,}", ceiling_text(run)]))
        first = with_colon(found.title, claim)
    constants = ""
    if run.margin.rho and run.proof:
        values = [f"R² = {short_text(run.margin.r_squared)}", f"ρ = {short_text(run.margin.rho)}"]
        constants = as_sentences(with_commas(values))
    return f"{first}\n{joined(found.detail, constants)}"


# The ending.


def _ending(run: Run) -> Verdict:
    updates = ngettext("T = {count:,} update", "T = {count:,} updates", run.updates)
    updates = updates.format(count=run.updates)
    match run.outcome:
        case Outcome.CONVERGED if run.bound is None:
            return Verdict(Tone.GOOD, _("Converged"), as_sentences(updates))
        case Outcome.CONVERGED:
            sentence = _("{updates}, within the bound of {bound}.")
            summary = sentence.format(updates=updates, bound=bound_text(run))
            return Verdict(Tone.GOOD, _("Converged"), summary)
        case Outcome.DIVERGED:
            sentence = _("The weights grew beyond 10⁶⁰ after {updates}.")
            return Verdict(Tone.BAD, _("Diverged"), sentence.format(updates=updates))
        case Outcome.STREAK:
            sentence = _("After {updates}, a whole pass changed nothing, although mistakes remain.")
            if run.settings.stop_after_correct:
                sentence = _(
                    "After {updates}, {right:,} visits in a row found no mistake, but mistakes"
                    " remain."
                )
            summary = sentence.format(updates=updates, right=run.settings.stop_after_correct)
            return Verdict(Tone.UNFINISHED, _("Stopped early"), summary)
        case Outcome.LIMIT:
            return _at_the_limit(run, updates)


def _at_the_limit(run: Run, updates: str) -> Verdict:
    if not run.problem.max_updates:
        return Verdict(Tone.QUIET, _("Initial weights"), _("No update is allowed."))
    if not run.updates:
        summary = _("None of the points that were visited was a mistake.")
        return Verdict(Tone.UNFINISHED, _("Stopped with no update"), summary)
    passes = ngettext("{count:,} pass", "{count:,} passes", run.passes).format(count=run.passes)
    if run.settings.max_passes and run.trace.visit_total >= run.problem.max_visits:
        summary = _("It made {passes} as you asked, with {updates}.")
        return Verdict(Tone.NEUTRAL, _("Stopped"), summary.format(passes=passes, updates=updates))
    if run.algorithm.updates is Updates.ON_EVERY_VISIT:
        summary = _("This algorithm does not stop by itself. It made {updates} in {passes}.")
        tone = Tone.UNFINISHED if run.errors else Tone.GOOD
        return Verdict(tone, _("Stopped"), summary.format(passes=passes, updates=updates))
    summary = _("The run was stopped at its limit of {updates}.").format(updates=updates)
    if run.margin.separable is False and run.problem.cannot_converge:
        return Verdict(Tone.BAD, _not_separable(run), summary)
    if run.bound is not None:
        summary = joined(summary, _("The bound is {bound}.").format(bound=bound_text(run)))
    title = _("Separable, but not finished") if run.margin.separable else _("Not finished")
    may_help = run.margin.separable is not False and not run.cycle
    offers_standardizing = may_help and is_unscaled(run)
    return Verdict(Tone.UNFINISHED, title, summary, offers_standardizing=offers_standardizing)


def is_unscaled(run: Run) -> bool:
    """Return whether a feature is far from mean 0 and deviation 1, which makes R/ρ large."""
    sample = run.problem.points[:: len(run.data) // _SAMPLED_POINTS + 1]
    sample = sample[:, sample.std(axis=0) > 0]
    deviations = sample.std(axis=0)
    is_off_centre = abs(sample.mean(axis=0)) > _FAR_MEAN * deviations
    is_off_scale = (deviations > _FAR_DEVIATION) | (deviations < 1 / _FAR_DEVIATION)
    if run.settings.standardize or not (is_off_centre | is_off_scale).any():
        return False
    return not _is_nearly_collinear(sample)


def _is_nearly_collinear(points: Floats) -> bool:
    """Return whether points lie close to a slanted line, which no scaling of the axes changes."""
    if not 1 < points.shape[1] <= _MOST_FEATURES_COMPARED or len(points) <= 2:
        return False
    spreads = np.linalg.eigvalsh(np.corrcoef(points, rowvar=False))
    return bool(spreads[-2] < _COLLINEAR_VARIANCE * spreads[-1])


def kernel_to_try(run: Run) -> str:
    """Choose the kernel to suggest: poly for a few points, and otherwise rbf.

    A run with poly can be followed by hand, and rbf separates any distinct points.
    """
    return "poly" if run.linear and len(run.data) <= _FEW_POINTS else "rbf"


# The detail.


def _remarks(run: Run) -> list[str]:
    if run.problem.rule:
        return [_("No bound is claimed for {rule}.").format(rule=run.name)]
    return run.algorithm.words.remarks(run.trace) if run.algorithm.words.remarks else []


def _errors(run: Run) -> list[str]:
    sentences = []
    if run.errors or run.kept:
        share = _("{errors:,} of {count:,}").format(errors=run.errors, count=len(run.data))
        if run.errors and run.space.is_binary:
            signed_scores = run.result.scores(run.space.features) * run.data.labels
            if ties := count_ties(run.space, signed_scores):
                share = joined(share, ties_text(ties))
        sentence = _("Errors at the end: {share}.")
        if run.kept:
            sentence = _("Errors at the end ({name}): {share}.")
        sentences.append(sentence.format(name=run.name, share=share))
    if run.e_test is not None:
        sentences.append(_("Test error: {share}.").format(share=short_text(run.e_test, 4)))
    if run.e_out is not None:
        sentences.append(as_sentences(f"P[f ≠ g] = {short_text(run.e_out, 3)}"))
    return sentences


def _facts(run: Run) -> list[str]:
    margin = run.margin
    sentences = []
    if values := run.problem.kernel_settings:
        listed = with_commas(f"{name} {short_text(value)}" for name, value in values.items())
        sentences.append(
            _("Kernel {name}, {values}.").format(name=_(run.settings.kernel), values=listed)
        )
    if run.settings.order is OrderKind.FIRST and run.problem.order_kind is not OrderKind.FIRST:
        sentences.append(
            _(
                "This algorithm updates on every visit, so it continues with the next point "
                "instead of starting over."
            )
        )
    if cycle := run.cycle:
        sentence = _("It would never stop: w is the same after updates {first:,} and {second:,}.")
        if cycle.counts_passes:
            sentence = _(
                "It would never stop: passes {first:,} and {second:,} start from the same w."
            )
        elif not cycle.first:
            sentence = _("It would never stop: update {second:,} brings w back to the start.")
        sentences.append(sentence.format(first=cycle.first, second=cycle.second))
    if run.trace.is_rounded and run.algorithm.updates is not Updates.ON_EVERY_VISIT:
        sentences.append(
            _(
                "The fractions became too long, so w was rounded. An exact calculation may end "
                "differently."
            )
        )
    if (widest := run.problem.widest_bound) is not None:
        sentence = _("You chose this w_f. The one with the widest margin gives the bound {bound}.")
        sentences.insert(0, sentence.format(bound=short_text(widest)))
    elif margin.is_given and run.problem.given_separator is None:
        sentences.append(_("w_f is the target function that labelled the points."))
    sentences.append(margin.note)
    if margin.separable is False:
        sentences.append(witness_text(run))
    return sentences


def witness_text(run: Run) -> str:
    """Explain why no w separates the data, and name the points that show it."""
    numbers = run.data.row_numbers(run.margin.witness).tolist()
    rows = ngettext("point {numbers}", "points {numbers}", len(numbers))
    if len(numbers) > _MOST_LISTED:
        rows = _("points {numbers} ({count:,} points)")
    rows = rows.format(numbers=listing(list(map(str, numbers)), _MOST_LISTED), count=len(numbers))
    return _witness_sentence(run, len(numbers)).format(rows=rows)


def _witness_sentence(run: Run, count: int) -> str:
    space = run.space
    if not run.problem.cannot_converge:
        if run.outcome is not Outcome.CONVERGED:
            return _(
                "No w strictly separates {rows}. The run may still converge, because a score "
                "of 0 can count as correct."
            )
        if run.is_straight:
            return _(
                "No line strictly separates {rows}, but here a score of 0 can count as correct."
            )
        return _("No w strictly separates {rows}, but here a score of 0 can count as correct.")
    if isinstance(space, OneVsRestSpace):
        return _("You can see this from {rows}.")
    if not space.is_binary:
        return _("No weights give the correct class the highest score on all of {rows}.")
    if space.x0 or space.conventions.threshold:
        if run.is_straight:
            return _("The convex hulls of the two classes meet: {rows}.")
        if run.linear:
            return _(
                "With polynomial features, the convex hulls of the two classes still meet: {rows}."
            )
        return _("The convex hulls of the two classes meet in the kernel's feature space: {rows}.")
    if not run.linear:
        return _(
            "Without a bias, no boundary separates {rows}: their vectors y·φ(x) surround the "
            "origin."
        )
    if count == 1:
        return _("Without a bias, {rows} lies on every boundary, because it is at the origin.")
    if not run.is_straight:
        return _("Without a bias, no boundary separates {rows}, even with polynomial features.")
    return _("Without a bias, no line separates {rows}: their vectors y·x surround the origin.")
