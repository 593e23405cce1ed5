"""The text and arithmetic of one step, in the markup of `base.marks`."""

from fractions import Fraction

from ..base.language import _, ngettext
from ..base.phrases import joined, with_colon, with_commas
from ..exact.writing import number_text, rounded_text, short_text, texts_apart
from ..learning.engine.outcome import Outcome
from ..learning.forms.algorithm import Updates
from ..learning.forms.notation import Notation
from ..learning.forms.words import label_text, score_equation, sign_of, without_unit_eta
from ..learning.spaces.conventions import BiasPlace, Ties
from ..learning.spaces.expansion import Expansion
from ..learning.spaces.hypothesis import Hypothesis, Linear, Several
from ..runs.run import Run
from ..runs.snapshot import Snapshot

GAP = "  ·  "


def narrate(snapshot: Snapshot, hides_loss: bool = False) -> list[str]:
    """Describe this step: what happens and why, its calculation, and any pocket or average."""
    lines = [f"{heading(snapshot)}⟦«quiet|{_standing(snapshot, hides_loss)}»⟧", *working(snapshot)]
    lines[-1] += _new_score(snapshot)
    if not snapshot.visit and snapshot.run.updates:
        lines.append(f"«quiet|{_how_it_goes_on(snapshot.run)}»")
    return [*lines, *kept_lines(snapshot)]


def narrate_end(snapshot: Snapshot, detail: str, hides_loss: bool = False) -> list[str]:
    """Describe the result of a run. Its last update follows, so that it can still be checked."""
    run = snapshot.run
    first = _("«title|The run is over.»")
    if run.outcome is Outcome.CONVERGED:
        first = _("«good|«title|Finished.»» Every point is classified correctly.")
        if run.kept and run.errors:
            first = _("«good|«title|Finished.»» The last w classifies every point correctly.")
    if not hides_loss and snapshot.loss is not None:
        first = joined(first, _("The loss is {loss}.").format(loss=rounded_text(snapshot.loss)))
    first = joined(first, detail and f"⟦«quiet|{detail}»⟧")
    lines = working(snapshot) if snapshot.step else [_weights(snapshot)]
    if snapshot.step and snapshot.step.row:
        opening = _("Last update, on point {row:,}").format(row=snapshot.step.row)
        lines[0] = f"«quiet|{with_colon(opening, '')}»{lines[0]}"
    return [first, *lines, *kept_lines(snapshot)]


def heading(snapshot: Snapshot) -> str:
    return joined(title(snapshot), reason(snapshot), _action(snapshot))


def title(snapshot: Snapshot) -> str:
    visit = snapshot.visit
    if not visit:
        return _("«title|Start.»")
    name = _("«title|Update {t:,}.»") if visit.updated else _("«title|No update.»")
    name = name.format(t=visit.t)
    if not snapshot.counts_visits:
        return name
    return joined(_("«quiet|Pass {number:,}.»").format(number=visit.pass_number), name)


def reason(snapshot: Snapshot) -> str:
    """Say which point is visited, and why it does or does not lead to an update."""
    visit = snapshot.visit
    if not visit:
        return _at_the_start(snapshot)
    if visit.row is None:
        return _about_the_batch(snapshot)
    fields = {"row": visit.row, "y": label_text(visit)}
    space = snapshot.run.space
    if not space.is_binary or snapshot.run.algorithm.updates is Updates.ON_EVERY_VISIT:
        return _("Point {row:,} has label {y}.").format(**fields)

    conventions = space.conventions
    y = visit.label or 0
    score = space.score(visit.before, visit.visited)
    if conventions.margin and not conventions.is_mistake(score, y):
        signed, margin = texts_apart(y * score, conventions.margin)
        sentence = _("Point {row:,} has label {y}, and y·score = {signed} > {margin}, the margin.")
        if conventions.calls_for_update(score, y):
            sentence = _(
                "Point {row:,} has label {y}, but y·score = {signed} ≤ {margin}, the margin."
            )
        return sentence.format(**fields, signed=signed, margin=margin)
    sentence = _about_the_sign(score, conventions.is_mistake(score, y), conventions.ties)
    return sentence.format(**fields, sign=space.label_text(conventions.sign_of_zero))


def _about_the_sign(score: Fraction, is_mistake: bool, ties: Ties) -> str:
    if score > 0 and is_mistake:
        return _("Point {row:,} has label {y} but a positive score, so it is a mistake.")
    if score < 0 and is_mistake:
        return _("Point {row:,} has label {y} but a negative score, so it is a mistake.")
    if score > 0:
        return _("Point {row:,} has label {y} and a positive score, which is correct.")
    if score < 0:
        return _("Point {row:,} has label {y} and a negative score, which is correct.")
    if ties is Ties.MISTAKE:
        return _("Point {row:,} has label {y} and a score of 0, which counts as a mistake.")
    if is_mistake:
        return _("Point {row:,} has label {y}, but a score of 0 predicts {sign}: a mistake.")
    return _("Point {row:,} has label {y}, and a score of 0 predicts {sign}, which is correct.")


def _about_the_batch(snapshot: Snapshot) -> str:
    if not snapshot.step:
        return _("No mistake is left.")
    count = snapshot.step.size
    sentence = ngettext(
        "{count:,} point is a mistake.", "{count:,} points are mistakes, and are all used.", count
    )
    return sentence.format(count=count)


def _at_the_start(snapshot: Snapshot) -> str:
    if not snapshot.run.updates:
        return _("No update is made.")
    if snapshot.values["norm_w"]:
        return _("These are the initial weights.")
    return _("All weights are 0, so w has no boundary yet.")


def _how_it_goes_on(run: Run) -> str:
    if not run.space.visits_single_rows:
        return _("Each update will use all the mistakes at once.")
    if run.algorithm.updates is Updates.ON_MISTAKES and run.linear and not run.settings.threshold:
        return _("The sign of the score w·x predicts a point's class. Each mistake will update w.")
    return _("The algorithm will visit the points one by one, and apply its rule to each.")


def addend_name(snapshot: Snapshot) -> str:
    """Name what this update adds to w as simply as possible, such as −x."""
    run, step = snapshot.run, snapshot.step
    if not (step and _adds_the_point(run)):
        return run.step_name
    return sign_of(step) + without_unit_eta("η·x", run.space.conventions)


def _adds_the_point(run: Run) -> bool:
    return run.algorithm.words.adds_the_point and not run.space.conventions.doubles_eta


def _action(snapshot: Snapshot) -> str:
    run, step = snapshot.run, snapshot.step
    if not (step and _adds_the_point(run) and run.linear):
        return ""
    sentence = _("Add {x} to w.") if step.label == 1 else _("Subtract {x} from w.")
    return sentence.format(x=without_unit_eta("η·x", run.space.conventions))


def working(snapshot: Snapshot) -> list[str]:
    """Return the calculation of the score and of the update, as lines of text."""
    visit = snapshot.visit
    if snapshot.step:
        lines = snapshot.run.algorithm.words.explain_step(snapshot.step)
        if snapshot.run.linear and snapshot.run.alpha is None and visit and visit.row:
            lines[0] += _about_the_bias(snapshot)
        return lines
    if not visit:
        return [_weights(snapshot)]
    if visit.row is None:
        return []
    if not snapshot.run.space.is_binary:
        return [snapshot.run.algorithm.words.explain_visit(visit)]
    ending = _("w stays as it is.")
    if snapshot.run.space.calls_for_update(snapshot.state, visit.visited):
        ending = _("The rule adds nothing here, so w stays as it is.")
    return [score_equation(visit), ending]


def _weights(snapshot: Snapshot) -> str:
    if isinstance(snapshot.state, Expansion) and not snapshot.t:
        return "«after|α = 0, b = 0»"
    if isinstance(snapshot.after, Several):
        return _("There is one w for each class, and the highest score wins.")
    if not isinstance(snapshot.after, Linear):
        return f"«after|b = {number_text(snapshot.after.bias)}»"
    notation = Notation.of(snapshot.after.conventions)
    return f"«after|{notation.text(snapshot.after.weights)}»{_about_the_bias(snapshot)}"


def _about_the_bias(snapshot: Snapshot) -> str:
    """Say why the vectors have one more entry than the points have coordinates."""
    notation = Notation.of(snapshot.run.space.conventions)
    if not notation.x0 or notation.place is BiasPlace.APART:
        return ""
    sentence = _("the first entries are the bias w₀ and x₀ = {x0}")
    if notation.place is BiasPlace.LAST:
        sentence = _("the last entries are the bias w₀ and x₀ = {x0}")
    return f"⟦«aside|     {sentence.format(x0=number_text(notation.x0))}»⟧"


def _new_score(snapshot: Snapshot) -> str:
    """Describe the new score of the point that caused the update."""
    step = snapshot.step
    if not (step and step.row and snapshot.run.linear and snapshot.run.alpha is None):
        return ""
    score = number_text(step.space.score(step.after, step.visited))
    return f"⟦«aside|     {_('the point now scores {score}').format(score=score)}»⟧"


def name_of_w(run: Run) -> str:
    """Return w_t, or plain w if no update is allowed."""
    return "w" if run.settings.max_updates == 0 else "w_{t}"


def unsettled_name(snapshot: Snapshot) -> str:
    """Name the points that are classified correctly but would still cause an update."""
    return (
        _("inside the margin")
        if snapshot.run.space.conventions.margin
        else _("still causes an update")
    )


def ties_text(count: int) -> str:
    """Say how many of some mistakes have a score of exactly 0."""
    return _("({count:,} with a score of 0)").format(count=count)


def _standing(snapshot: Snapshot, hides_loss: bool) -> str:
    """Describe how many points are still misclassified, once there is a boundary."""
    if snapshot.mistakes is None or snapshot.loss is None or not has_begun(snapshot):
        return ""
    count = int(snapshot.mistakes.sum())
    parts = [_("now {count:,} misclassified").format(count=count)]
    if ties := snapshot.ties:
        parts[0] = joined(parts[0], ties_text(ties))
    if snapshot.unsettled is not None and snapshot.unsettled.any():
        others = _("{count:,} more would cause an update")
        if snapshot.run.space.conventions.margin:
            others = _("{count:,} inside the margin")
        parts.append(others.format(count=int(snapshot.unsettled.sum())))
    if not hides_loss:
        parts.append(_("loss {loss}").format(loss=rounded_text(snapshot.loss)))
    return GAP + with_commas(parts)


def has_begun(snapshot: Snapshot) -> bool:
    """Return whether there is a boundary to show. There is none while w is the initial 0."""
    return bool(snapshot.t or snapshot.values["norm_w"])


def kept_lines(snapshot: Snapshot) -> list[str]:
    """Describe the pocket, the average or the vote, if the algorithm keeps one."""
    result = snapshot.run.kept
    if not result:
        return []
    line = f"«kept|{result.describe(snapshot.t, snapshot.visits_counted)}»"
    if isinstance(snapshot.kept, Linear):
        weights = Notation.of(snapshot.kept.conventions).with_b(snapshot.kept.weights)
        line += f"⟦«kept|{with_colon('', weights)}»⟧"
    if (errors := snapshot.kept_errors) is not None:
        counted = ngettext("{count:,} error", "{count:,} errors", errors).format(count=errors)
        line = with_commas([line, counted])
    return [line]


def why_no_line(hypothesis: Hypothesis) -> list[str]:
    """Say why no boundary can be drawn. The list is empty if one can."""
    if hypothesis.slope:
        return []
    if isinstance(hypothesis, Several):
        return [_("No boundary: the same class is predicted everywhere.")]
    sentence = _("No boundary: only the bias is not 0, so every score is {score}.")
    if not hypothesis.bias:
        sentence = _("No boundary: w = 0, so every score is {score}.")
    return [sentence.format(score=short_text(hypothesis.score_at_origin))]
