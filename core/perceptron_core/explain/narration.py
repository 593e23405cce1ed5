"""Tells one step in numbers, in the marks of `base.marks`. The form writes out its own update."""

from ..base.language import _, ngettext
from ..base.phrases import joined, with_colon, with_commas
from ..exact.writing import short_text
from ..learning.events import Visit
from ..learning.forms.notation import Notation
from ..learning.forms.words import label_text
from ..learning.spaces.conventions import BiasPlace
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several
from ..runs.run import Run
from ..runs.snapshot import Snapshot

GAP = "  ·  "


def narrate(snapshot: Snapshot, is_cut_short: bool = False, hides_loss: bool = False) -> list[str]:
    """Return the title with what the step leaves, its working, and any result that is kept."""
    lines = [f"{title(snapshot)}«quiet|{_standing(snapshot, hides_loss)}»", *working(snapshot)]
    if not snapshot.visit and not is_cut_short:
        lines.append(f"«quiet|{_upcoming(snapshot)}»")
    if snapshot.run.kept:
        lines.append(_kept(snapshot))
    return lines


def title(snapshot: Snapshot) -> str:
    visit = snapshot.visit
    if not visit:
        return f"«title|{_('Start')}»"
    text = f"«title|{_name_of(visit, snapshot.step.size if snapshot.step else 0)}»"
    if not snapshot.counts_visits:
        return text
    return f"«quiet|{_('Pass {number:,}').format(number=visit.pass_number)}{GAP}»{text}"


def _name_of(visit: Visit, size: int) -> str:
    if visit.row is None and not visit.updated:
        return _("No mistake is left")
    if visit.row is None:
        sentence = ngettext(
            "Update {t:,}: {count:,} mistake", "Update {t:,}: {count:,} mistakes at once", size
        )
        return sentence.format(t=visit.t, count=size)
    sentence = (
        _("Update {t:,}: row {row:,}, y = {y}") if visit.updated else _("Row {row:,}, y = {y}")
    )
    return sentence.format(t=visit.t, row=visit.row, y=label_text(visit))


def working(snapshot: Snapshot) -> list[str]:
    """Return the lines of arithmetic."""
    words = snapshot.run.form.words
    if snapshot.step:
        return words.explain_step(snapshot.step)
    if not snapshot.visit:
        return [_start(snapshot)]
    if snapshot.visit.row is None:
        return []
    ending = _("«good|No update:» w stays as it is.")
    is_on_the_margin = (
        snapshot.run.space.conventions.margin
        and snapshot.run.space.calls_for_update(snapshot.state, snapshot.visit.visited)
    )
    if is_on_the_margin:
        ending = _("«good|No update:» the rule's step is 0 here.")
    return [words.explain_visit(snapshot.visit), ending]


def _start(snapshot: Snapshot) -> str:
    if isinstance(snapshot.state, Expansion):
        return "«after|α = 0, b = 0»"
    if not isinstance(snapshot.after, Linear):
        return f"«after|{_('One w for each class')}»"
    notation = Notation.of(snapshot.after.conventions)
    w = f"«after|{notation.text(snapshot.after.weights)}»"
    if not notation.x0:
        return w
    match notation.place:
        case BiasPlace.FIRST:
            return _("{w}, bias weight first").format(w=w)
        case BiasPlace.LAST:
            return _("{w}, bias weight last").format(w=w)
        case BiasPlace.APART:
            return w


def _upcoming(snapshot: Snapshot) -> str:
    step = snapshot.upcoming
    if not step:
        return _("No update is made.")
    if step.row is None:
        return _("Step forward to add up all the mistakes.")
    return _("The first update is on row {row:,}. Step forward to see it.").format(row=step.row)


def name_of_w(run: Run) -> str:
    """Where no update is allowed, there is no t to count."""
    return "w" if run.settings.max_updates == 0 else "w_{t}"


def unsettled_name(snapshot: Snapshot) -> str:
    """Name the rows that are right, and yet would make an update."""
    return _("inside the margin") if snapshot.run.space.conventions.margin else _("not yet settled")


def ties_text(count: int) -> str:
    """Say how many of some mistakes have a score of exactly 0."""
    return ngettext("({count:,} tie)", "({count:,} ties)", count).format(count=count)


def _standing(snapshot: Snapshot, hides_loss: bool) -> str:
    if snapshot.mistakes is None or snapshot.loss is None:
        return ""
    count = int(snapshot.mistakes.sum())
    if snapshot.step:
        mistakes = ngettext("leaves {count:,} mistake", "leaves {count:,} mistakes", count)
    else:
        mistakes = ngettext("{count:,} mistake", "{count:,} mistakes", count)
    parts = [mistakes.format(count=count)]
    if ties := snapshot.ties:
        parts[0] = joined(parts[0], ties_text(ties))
    if snapshot.unsettled is not None and snapshot.unsettled.any():
        others = _("{count:,} more not yet settled")
        if snapshot.run.space.conventions.margin:
            others = _("{count:,} inside the margin")
        parts.append(others.format(count=int(snapshot.unsettled.sum())))
    if not hides_loss:
        parts.append(_("loss {loss}").format(loss=short_text(snapshot.loss)))
    return GAP + with_commas(parts)


def _kept(snapshot: Snapshot) -> str:
    result = snapshot.run.kept
    assert result
    line = f"«kept|{result.describe(snapshot.t, snapshot.visits_counted)}»"
    if isinstance(snapshot.kept, Linear):
        weights = Notation.of(snapshot.kept.conventions).with_b(snapshot.kept.weights)
        line += f"⟦«kept|{with_colon('', weights)}»⟧"
    if (errors := snapshot.kept_errors) is not None:
        counted = ngettext("{count:,} error", "{count:,} errors", errors).format(count=errors)
        line = with_commas([line, counted])
    return line


def why_no_line(hypothesis: Hypothesis) -> list[str]:
    """Say why no boundary can be drawn. The list is empty if one can."""
    if hypothesis.slope:
        return []
    if isinstance(hypothesis, Several):
        return [_("No boundary: every point has the same winner.")]
    sentence = _("No line: only the bias is not 0, so every score is {score}.")
    if not hypothesis.bias:
        sentence = _("No line: w = 0, so every score is {score}.")
    return [sentence.format(score=short_text(hypothesis.score_at_origin))]
