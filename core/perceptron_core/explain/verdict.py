"""Says in words how a run ended. Each claim is made only under the condition that makes it true."""

from dataclasses import dataclass, replace
from functools import cached_property

from ..base.language import N_, _, ngettext
from ..base.phrases import as_sentences, joined, listing, with_commas
from ..base.word import Word
from ..exact.writing import short_text
from ..learning.engine.outcome import Outcome
from ..learning.forms.form import Updates
from ..learning.spaces.classes import OneVsRestSpace
from ..learning.spaces.order import OrderKind
from ..runs.run import Run
from ..runs.snapshot import count_ties
from .claims import bound_name
from .narration import ties_text

UNSCALED = N_("The points are unscaled: standardizing them may take far fewer updates.")
_MOST_LISTED = 8
_SAMPLED_POINTS = 10_000
_FAR_MEAN = 3  # deviations from 0
_FAR_DEVIATION = 10  # times 1, or a share of it
_FEW_POINTS = 6


class Tone(Word):
    """Each tone is also the name of its colour."""

    GOOD = "good"
    UNFINISHED = "unfinished"
    BAD = "bad"
    QUIET = "quiet"
    NEUTRAL = "ink"


@dataclass(frozen=True)
class Verdict:
    tone: Tone
    headline: str
    sentences: tuple[str, ...] = ()
    """These give the detail, with the most telling one first."""
    headline_ahead: str = ""
    """This is the headline while the end is still to come, where that reads differently."""
    offers_standardizing: bool = False
    bound_name: str = ""

    @property
    def short_headline(self) -> str:
        """This leaves out the name of the bound, where the headline says that T is below it."""
        return self.headline.replace(f"≤ {self.bound_name} = ", "≤ ")

    @property
    def detail(self) -> str:
        return joined(*self.sentences)

    @cached_property
    def ahead(self) -> "Verdict":
        """This is the verdict while the cursor has not reached the end."""
        tone = Tone.NEUTRAL if self.tone is Tone.GOOD else self.tone
        return replace(self, tone=tone, headline=self.headline_ahead or self.headline)


def hidden() -> Verdict:
    return Verdict(Tone.QUIET, _("The future is hidden"))


def verdict(run: Run) -> Verdict:
    found = _ending(run)
    sentences = [*_remarks(run), *_errors(run), *_facts(run)]
    if found.offers_standardizing:
        sentences.insert(0, _(UNSCALED))
    name = "" if run.bound is None else bound_name(run)
    return replace(found, sentences=tuple(filter(None, sentences)), bound_name=name)


# The headline.


def _headlines(tone: Tone, at_the_end: str, ahead: str, **fields: object) -> Verdict:
    return Verdict(tone, at_the_end.format(**fields), headline_ahead=ahead.format(**fields))


def ceiling_text(run: Run) -> str:
    """Write the bound with its formula. The answer is empty where there is none."""
    return "" if run.bound is None else f"{bound_name(run)} = {short_text(run.bound)}"


def _ending(run: Run) -> Verdict:
    count = f"T = {run.updates:,}"
    match run.outcome:
        case Outcome.CONVERGED:
            claim = f"{count} ≤ {ceiling_text(run)}" if ceiling_text(run) else count
            return _headlines(
                Tone.GOOD, _("Converged: {claim}"), _("Will converge: {claim}"), claim=claim
            )
        case Outcome.DIVERGED:
            return _headlines(
                Tone.BAD,
                _("Blew up: w passed 10⁶⁰ at update {t:,}"),
                _("Will blow up: w passes 10⁶⁰ at update {t:,}"),
                t=run.updates,
            )
        case Outcome.STREAK if run.settings.stop_after_correct:
            return _headlines(
                Tone.UNFINISHED,
                _("Stopped after {right:,} right in a row, short of converging: {count}"),
                _("Will stop after {right:,} right in a row, short of converging: {count}"),
                right=run.settings.stop_after_correct,
                count=count,
            )
        case Outcome.STREAK:
            return _headlines(
                Tone.UNFINISHED,
                _("Stopped after a pass with no update, with mistakes left: {count}"),
                _("Will stop after a pass with no update, with mistakes left: {count}"),
                count=count,
            )
        case Outcome.LIMIT:
            return _at_the_limit(run, count)


def _at_the_limit(run: Run, count: str) -> Verdict:
    if not run.problem.max_updates:
        return Verdict(Tone.QUIET, _("The start weights only: no update is allowed"))
    if not run.updates and run.problem.order_kind.is_random:
        return Verdict(Tone.UNFINISHED, _("Cut off with no update: it drew no mistake"))
    if not run.updates:
        return Verdict(Tone.UNFINISHED, _("Cut off with no update: it met no mistake"))
    if run.settings.max_passes and run.trace.visit_total >= run.problem.max_visits:
        return _after_the_passes_asked_for(run, count)
    if run.form.updates is Updates.ON_EVERY_VISIT:
        passes = run.passes
        return _headlines(
            Tone.UNFINISHED if run.errors else Tone.GOOD,
            _("Stopped in pass {passes:,}, as it has no end of its own: {count}"),
            _("Will stop in pass {passes:,}, as it has no end of its own: {count}"),
            passes=passes,
            count=count,
        )
    if run.margin.separable is False and run.problem.cannot_converge:
        return _headlines(
            Tone.BAD,
            ngettext(
                "Not separable: cut off after {t:,} update",
                "Not separable: cut off after {t:,} updates",
                run.updates,
            ),
            ngettext(
                "Not separable: will be cut off after {t:,} update",
                "Not separable: will be cut off after {t:,} updates",
                run.updates,
            ),
            t=run.updates,
        )
    claim = with_commas([count, ceiling_text(run)])
    at_the_end = _("Cut off at the limit: {claim}")
    ahead = _("Will be cut off at the limit: {claim}")
    if run.margin.separable:
        at_the_end = _("Separable, but cut off at the limit: {claim}")
        ahead = _("Separable, but will be cut off at the limit: {claim}")
    found = _headlines(Tone.UNFINISHED, at_the_end, ahead, claim=claim)
    may_help = run.margin.separable is not False and not run.cycle
    return replace(found, offers_standardizing=may_help and is_unscaled(run))


def _after_the_passes_asked_for(run: Run, count: str) -> Verdict:
    """The run did what it was told to, so this is no warning."""
    passes = run.settings.max_passes or 0
    return _headlines(
        Tone.NEUTRAL,
        ngettext(
            "Made {passes:,} pass, as asked: {count}",
            "Made {passes:,} passes, as asked: {count}",
            passes,
        ),
        ngettext(
            "Will make {passes:,} pass, as asked: {count}",
            "Will make {passes:,} passes, as asked: {count}",
            passes,
        ),
        passes=passes,
        count=count,
    )


def is_unscaled(run: Run) -> bool:
    """Tell whether a feature is far from mean 0 and deviation 1, which makes R large beside ρ."""
    sample = run.problem.points[:: len(run.data) // _SAMPLED_POINTS + 1]
    sample = sample[:, sample.std(axis=0) > 0]
    deviations = sample.std(axis=0)
    is_off_centre = abs(sample.mean(axis=0)) > _FAR_MEAN * deviations
    is_off_scale = (deviations > _FAR_DEVIATION) | (deviations < 1 / _FAR_DEVIATION)
    return not run.settings.standardize and bool((is_off_centre | is_off_scale).any())


def kernel_to_try(run: Run) -> str:
    """A quadratic can be followed by hand, and suits a few points. rbf separates any."""
    return "poly" if run.linear and len(run.data) <= _FEW_POINTS else "rbf"


# The detail.


def _remarks(run: Run) -> list[str]:
    if run.problem.rule:
        return [_("No bound is claimed for {rule}.").format(rule=run.name)]
    return run.form.words.remarks(run.trace) if run.form.words.remarks else []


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
        sentences.append(_("Every visit is an update, so it goes on to the next row each time."))
    if cycle := run.cycle:
        sentence = _("It would never stop: updates {first:,} and {second:,} leave the same w.")
        if cycle.counts_passes:
            sentence = _(
                "It would never stop: passes {first:,} and {second:,} start from the same w."
            )
        elif not cycle.first:
            sentence = _("It would never stop: update {second:,} brings w back to the start.")
        sentences.append(sentence.format(first=cycle.first, second=cycle.second))
    if run.trace.is_rounded and run.form.updates is not Updates.ON_EVERY_VISIT:
        sentences.append(
            _("Its fractions grew long, so w was rounded. On paper it may end otherwise.")
        )
    if margin.rho and run.proof:
        constants = [f"R² = {short_text(margin.r_squared)}", f"ρ = {short_text(margin.rho)}"]
        sentences.append(as_sentences(with_commas(constants)))
    if (widest := run.problem.widest_bound) is not None:
        sentence = _("w_f was given. The widest margin gives the bound {bound}.")
        sentences.insert(0, sentence.format(bound=short_text(widest)))
    elif margin.is_given and run.problem.given_separator is None:
        sentences.append(_("w_f is the target."))
    sentences.append(margin.note)
    if margin.separable is False:
        sentences.append(witness_text(run))
    return sentences


def witness_text(run: Run) -> str:
    """Say why no w has a margin, and name the rows that show it."""
    numbers = run.data.row_numbers(run.margin.witness).tolist()
    rows = ngettext("row {numbers}", "rows {numbers}", len(numbers))
    if len(numbers) > _MOST_LISTED:
        rows = _("rows {numbers} ({count:,} rows)")
    rows = rows.format(numbers=listing(list(map(str, numbers)), _MOST_LISTED), count=len(numbers))
    return _witness_sentence(run, len(numbers)).format(rows=rows)


def _witness_sentence(run: Run, count: int) -> str:
    space = run.space
    if not run.problem.cannot_converge:
        if run.outcome is not Outcome.CONVERGED:
            return _(
                "No w has a margin on {rows}, but with this tie rule that alone rules nothing out."
            )
        if run.is_straight:
            return _("No line has a margin on {rows}, but this tie rule needs none.")
        return _("No w has a margin on {rows}, but this tie rule needs none.")
    if isinstance(space, OneVsRestSpace):
        return _("That is shown by {rows}.")
    if not space.is_binary:
        return _("No weights make each row's own class win outright on {rows}.")
    if space.x0 or space.conventions.threshold:
        if run.is_straight:
            return _("The hulls of the two classes meet: {rows}.")
        if run.linear:
            return _("The hulls of the two classes meet among the products: {rows}.")
        return _("The hulls of the two classes meet in the kernel's feature space: {rows}.")
    if not run.linear:
        return _("Without a bias, y·φ(x) surrounds the origin of the kernel's space: {rows}.")
    if count == 1:
        return _("Without a bias, {rows} is at the origin, and so on every line.")
    if not run.is_straight:
        return _("Without a bias, y times the products surrounds the origin: {rows}.")
    return _("Without a bias no line will do, since y·x surrounds the origin: {rows}.")
