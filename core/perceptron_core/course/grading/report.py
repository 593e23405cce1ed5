"""The verdict on one answer: whether it is right, and if not, why."""

from dataclasses import dataclass, replace
from typing import Any

from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.language import _, ngettext
from ...base.marks import plain, unmarked
from ...base.phrases import joined, listing, with_commas
from ...explain.narration import narrate
from ...learning.forms.notation import Notation
from ...runs.lab import Lab
from ...runs.run import Run
from ..answer import Answer, Kind
from .claims import Claim
from .columns import Misfit, misfits
from .explanation import MOST_CHANGES, Explanation
from .matching import (
    RowFor,
    TableMatch,
    class_count,
    has_weights,
    matches_result,
    table_matches,
)
from .search import Search
from .statements import StatementChecker
from .submission import Submission, as_table, read_submission
from .table_answer import Column
from .their_weights import count_mistakes, in_words

_MOST_ROWS = 8
_LONGEST_READING = 400


@dataclass(frozen=True)
class Report:
    """The result of checking one answer. Its sentences use the markup of `base.marks`."""

    matches: bool
    findings: tuple[str, ...]
    """What is right or wrong. This does not give the right answer away."""
    step: int
    """The update at which the answer goes wrong, as far as can be told."""
    first_wrong: int | None = None
    wrong_scores: tuple[int, ...] = ()
    read: str = ""
    """The answer as it was read, in plain text."""
    mistakes: int = 0
    explanations: tuple[Explanation, ...] = ()
    working: tuple[str, ...] = ()
    """The right calculation for the first wrong row of a table. It is shown on request."""

    @property
    def separates(self) -> bool:
        return not self.mistakes

    @property
    def causes(self) -> list[Explanation]:
        """The explanations that are too unlikely to be an accident. Only these are shown."""
        return [each for each in self.explanations if each.is_confident]

    @property
    def lines(self) -> list[str]:
        read = _("Read as {answer}.").format(answer=unmarked(self.read, _LONGEST_READING))
        return [f"«quiet|{read}»", *self.findings, _about_mistakes(self.mistakes)]

    def summary(self) -> dict[str, Any]:
        """Return the dictionary that `perceptron-lab check --json` prints."""
        return {
            "read": self.read,
            "matches": self.matches,
            "separates": self.separates,
            "first_wrong": self.first_wrong,
            "wrong_scores": list(self.wrong_scores),
            "explanations": [each.summary() for each in self.explanations],
        }


class Grader:
    """A checker for the answers to one problem.

    An answer is right only if every claim in it holds. It is wrong only if all of it was
    understood, and its weights differ. In every other case `check` raises InputError, so that a
    person decides.
    """

    def __init__(self, lab: Lab, job: Job = UNWATCHED, most_changes: int = MOST_CHANGES) -> None:
        self.run = lab.train(job)
        self._notation = Notation.of(self.run.space.conventions)
        self._search = None if lab.rule else Search(lab, self.run, job, most_changes)
        self._statements = StatementChecker(self.run)

    def check(self, given: object) -> Report:
        """Compare a student's answer with the run. It can be text, a table or a list of numbers."""
        submission = read_submission(given, self.run)
        for each in filter(None, (submission.table, *submission.finals)):
            _require_comparable(each, self.run)
        if submission.table:
            answer, report = submission.table, self._about_a_table_with_text(submission)
        else:
            answer, report = self._about_text(submission)
        if report.matches:
            self._require_true_statements(submission)
        elif answer.doubt:
            raise InputError(answer.doubt)
        return self._explained(report, answer)

    @property
    def solution(self) -> str:
        """The right answer as a sentence. It is empty if the result is not one list of numbers."""
        run = self.run
        answers = [] if run.alpha is None else [Answer(run.alpha[None], kind=Kind.ALPHAS)]
        if run.weights is not None:
            written = self._notation.written(run.weights, with_bias=bool(run.space.x0))
            answers.append(Answer(written.reshape(1, -1)))
        text = with_commas(in_words(each.rows[0], each, run) for each in answers)
        return text and _("The right answer is {answer}.").format(answer=text)

    def _is_result(self, answer: Answer) -> bool:
        last = replace(answer, rows=answer.rows[-1:])
        return matches_result(last if answer.is_table else answer, self.run, self._notation)

    def _about_text(self, submission: Submission) -> tuple[Answer, Report]:
        final = submission.finals[0]
        are_right = list(map(self._is_result, submission.finals))
        table = submission.steps_as_table
        if all(are_right):
            is_false = table and not all(
                self._statements.is_a_state(each.value) for each in submission.steps
            )
            if table and is_false and self._first_match(table).right_rows:
                return table, self._about_a_table(table, [])
            return final, Report(True, (_("«good|Your answer matches.»"),), self.run.updates)
        if any(are_right) or any(self._is_result(each.value) for each in submission.steps):
            raise InputError(
                _("The answer gives several results, and only some of them are right.")
            )
        if submission.has_loose_weights:
            raise InputError(_("It is not clear which numbers are the final weights."))
        if table and self._first_match(table).right_rows:
            report = self._about_a_table(table, [])
            if not report.matches:
                return table, report
        return final, Report(False, (_("«bad|Your answer differs.»"),), self.run.updates)

    def _about_a_table_with_text(self, submission: Submission) -> Report:
        table = submission.table
        assert table
        report = self._about_a_table(table, submission.columns)
        are_right = list(map(self._is_result, submission.finals))
        only_stops_early = not report.matches and report.first_wrong is None
        if are_right and all(are_right) and only_stops_early and submission.has_gaps:
            return Report(True, (_("«good|Your answer matches.»"),), self.run.updates)
        if report.matches and not all(are_right):
            raise InputError(_("The table is right, but the final answer differs from it."))
        has_unknown_layout = submission.has_gaps or not self._first_match(table).right_rows
        if not report.matches and (
            any(are_right) or (has_unknown_layout and self._is_result(table))
        ):
            raise InputError(
                joined(
                    _("The final weights are right, but the table is not."),
                    plain(report.findings[0]),
                )
            )
        return report

    def _require_true_statements(self, submission: Submission) -> None:
        false = self._statements.first_false(submission.statements) or self._false_steps(submission)
        if false:
            sentences = listing(list(dict.fromkeys(claim.sentence.strip() for claim in false)))
            message = _(
                "The final weights are right, but this statement does not match the run: "
                "“{text:.160}”"
            )
            raise InputError(message.format(text=sentences))

    def _false_steps(self, submission: Submission) -> list[Claim]:
        """Return the weights in the student's working that do not match the run.

        Weights without a position must follow the run from its start, unless the answer marks the
        gaps.
        """
        for kind in Kind:
            steps = [each for each in submission.sequence if each.value.kind is kind]
            steps = [each for each in steps if not self._is_result(each.value)]
            if false := [each for each in steps if not self._statements.is_a_state(each.value)]:
                return false[:1]
            if steps and not submission.has_gaps:
                table = as_table([each.value for each in steps])
                if not table or not self._leads_to_the_result(table):
                    return steps
        return []

    def _leads_to_the_result(self, table: Answer) -> bool:
        for match in table_matches(table, self.run, self._notation):
            is_start_alone = len(table.rows) == 1 and not match.first_place
            following = match.next_step(self.run)
            is_whole = following is None or following.t == self.run.updates
            if match.right_rows == len(table.rows) and (is_start_alone or is_whole):
                return True
        return False

    def _first_match(self, table: Answer) -> TableMatch:
        return table_matches(table, self.run, self._notation)[0]

    def _about_a_table(self, table: Answer, columns: list[Column]) -> Report:
        run = self.run
        matches = table_matches(table, run, self._notation)
        if len(table.rows) == 1 and self._is_result(table):
            matches = [TableMatch(1, True, RowFor.UPDATE, run.updates)]
        is_all_right = matches[0].right_rows == len(table.rows)
        match, wrong = misfits(columns if is_all_right else [], run, matches)
        _require_only_scores(wrong)
        wrong_scores = sorted({row for misfit in wrong for row in misfit.rows})
        read = _rows_in_words(len(table.rows), match.row_for if match.right_rows > 1 else None)
        if is_all_right and match.reaches_end and not wrong:
            return Report(True, (_("«good|Your table matches.»"),), run.updates, read=read)

        row = wrong_scores[0] if wrong_scores else match.right_rows
        step = match.snapshot(run, row)
        if not is_all_right:
            finding = _("«bad|Row {row:,} is the first that differs.»").format(row=row + 1)
        elif wrong_scores:
            finding = ngettext(
                "«bad|The weights match, but the score of row {rows} does not.»",
                "«bad|The weights match, but the scores of rows {rows} do not.»",
                len(wrong_scores),
            ).format(rows=listing([str(each + 1) for each in wrong_scores], _MOST_ROWS))
        else:
            finding = _("«unfinished|Every row is right, but the run has not ended yet.»")
        working = narrate(step, hides_loss=True) if step else [_("The run ends before that row.")]
        return Report(
            matches=False,
            findings=(finding,),
            step=step.t if step else run.updates,
            first_wrong=row + 1 if row < len(table.rows) else None,
            wrong_scores=tuple(each + 1 for each in wrong_scores),
            read=read,
            working=tuple(working),
        )

    def _explained(self, report: Report, answer: Answer) -> Report:
        """Add to the report how the answer was read, and any conventions that would give it."""
        last = in_words(answer.rows[-1], answer, self.run)
        read = with_commas([report.read or last, answer.source])
        if report.read:
            read = _("{table}. The table ends at {weights}").format(table=read, weights=last)
        report = replace(report, read=read, mistakes=count_mistakes(answer, self.run))
        if report.matches or report.wrong_scores or not self._search:
            return report
        is_one_row = len(answer.rows) == 1
        found = self._search.explanations(replace(answer, is_table=not is_one_row))
        report = replace(report, explanations=tuple(found))
        if answer.is_table:
            return report
        if report.causes:
            return replace(report, step=self._search.first_differing_step(report.causes[0]))
        advice = _("To find the update where it goes wrong, check your table of updates.")
        return replace(report, findings=(*report.findings, advice))


def _require_only_scores(wrong: list[Misfit]) -> None:
    """Raise InputError if a column other than the scores differs from the run.

    A wrong score is a clear error, but we may have misunderstood any other column.
    """
    for misfit in wrong:
        if not misfit.is_score:
            message = _(
                "The weights in the table are right, but row {row:,} of the column "
                "“{name:.30}” does not match the run."
            )
            raise InputError(message.format(row=misfit.rows[0] + 1, name=misfit.heading or "–"))


def _rows_in_words(count: int, row_for: RowFor | None) -> str:
    rows = ngettext("a table of {count:,} row", "a table of {count:,} rows", count)
    sentences = {
        RowFor.UPDATE: _("{rows}, one for each update"),
        RowFor.VISIT: _("{rows}, one for each visit"),
        RowFor.PASS: _("{rows}, one for each pass"),
    }
    return (sentences[row_for] if row_for else "{rows}").format(rows=rows.format(count=count))


def _require_comparable(answer: Answer, run: Run) -> None:
    if answer.kind is Kind.ALPHAS:
        if run.alpha is None:
            raise InputError(_("α belongs to the dual form. Choose that algorithm, or give w."))
        if answer.length - len(run.data) not in (0, 1):
            sentence = _("Give one α for each of the {count:,} points. You may add b at the end.")
            raise InputError(sentence.format(count=len(run.data)))
        return
    if not has_weights(run) or (run.weights is None and not answer.is_table):
        raise InputError(
            _(
                "The result of this run is not a single list of weights, so the answer cannot be "
                "checked."
            )
        )
    count = run.space.weight_count
    if answer.length not in (count, count - class_count(run)):
        has = ngettext(
            "The answer has {length:,} weight", "The answer has {length:,} weights", answer.length
        )
        sentence = _(
            "{has}, but these points need {count:,} weights: the bias and one for each feature."
        )
        if not run.space.is_binary:
            sentence = _(
                "{has}, but these points need {count:,} weights: a whole w for each class."
            )
        raise InputError(sentence.format(has=has.format(length=answer.length), count=count))


def _about_mistakes(wrong: int) -> str:
    if not wrong:
        return _("Your final weights separate the points.")
    sentence = ngettext(
        "As written, your final weights misclassify {count:,} point.",
        "As written, your final weights misclassify {count:,} points.",
        wrong,
    )
    return sentence.format(count=wrong)
