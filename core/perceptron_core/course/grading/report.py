"""Says whether a student's answer is right, and if not, why."""

from dataclasses import dataclass, replace
from typing import Any

from ...base.errors import InputError
from ...base.job import UNWATCHED, Job
from ...base.language import _, ngettext
from ...base.marks import unmarked
from ...base.phrases import listing, with_commas
from ...exact.writing import number_text, vector_text
from ...explain.narration import narrate
from ...learning.forms.notation import Notation
from ...runs.lab import Lab
from ...runs.run import Run
from .answer import Answer, Kind
from .cells import Cells, cells_of
from .explanation import MOST_CHANGES, Explanation
from .final_answer import final_answer
from .matching import (
    RowFor,
    class_count,
    has_weights,
    matches_result,
    table_matches,
    written_result,
)
from .scores import wrong_scores
from .search import Search
from .spellings import ARROW
from .table_answer import table_answer
from .their_weights import count_mistakes, in_words

_MOST_WEIGHTS = 12
_MOST_ROWS = 8
_LONGEST_READING = 400


@dataclass(frozen=True)
class Table:
    """This is a student's table, as it has come out of a file."""

    cells: Cells


@dataclass(frozen=True)
class Report:
    matches: bool
    findings: tuple[str, ...]
    """These say what is right or wrong, in the marks of `base.marks`."""
    step: int
    """At this update of our run the answer goes wrong, as far as can be told."""
    first_wrong: int | None = None
    wrong_scores: tuple[int, ...] = ()
    read: str = ""
    """This is the answer as it was read, in plain text."""
    mistakes: int = 0
    explanations: tuple[Explanation, ...] = ()

    @property
    def separates(self) -> bool:
        return not self.mistakes

    @property
    def lines(self) -> list[str]:
        """These are for people, in the marks of `base.marks`."""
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
    """A grader checks answers to one problem."""

    def __init__(self, lab: Lab, job: Job = UNWATCHED, most_changes: int = MOST_CHANGES) -> None:
        self.run = lab.train(job)
        self._notation = Notation.of(self.run.space.conventions)
        self._search = None if lab.rule else Search(lab, self.run, job, most_changes)

    def check(self, given: object) -> Report:
        """Check a Table, a list of numbers, or text. Text of several lines may be a table."""
        run = self.run
        answer = self._read(given)
        _require_comparable(answer, run)
        report = self._about_a_table(answer) if answer.is_table else self._about_the_end(answer)
        if answer.doubt and not report.matches:
            raise InputError(answer.doubt)
        last = in_words(answer.rows[-1], answer, run)
        read = with_commas([report.read or last, answer.source])
        if answer.is_table:
            read = _("{table}. It ends at {weights}").format(table=read, weights=last)
        report = replace(report, read=read, mistakes=count_mistakes(answer, run))
        if report.matches or report.wrong_scores or not self._search:
            return report

        found = tuple(self._search.explanations(answer))
        if answer.is_table:
            return replace(report, explanations=found)
        if found:
            return replace(report, explanations=found, step=self._search.parting_step(found[0]))
        advice = _("None of the usual conventions gives them. Check your table, to find the step.")
        return replace(report, findings=(*report.findings, advice))

    @property
    def right_answer(self) -> str:
        """It is empty where the result is not one list of weights."""
        weights = self.run.weights
        if weights is None:
            return ""
        written = self._notation.written(weights, with_bias=bool(self.run.space.x0)).ravel()
        return in_words(written, Answer(written[None]), self.run)

    def _read(self, given: object) -> Answer:
        if isinstance(given, str) and "\n" not in given and ARROW.search(given):
            given = Table([[step] for step in ARROW.split(given)])
        if isinstance(given, str) and "\n" in given.strip():
            try:
                answer = final_answer(given.replace("\n", "; "), self.run)
                _require_comparable(answer, self.run)
            except InputError:
                given = Table(cells_of(given))
            else:
                return answer
        if not isinstance(given, Table):
            return final_answer(given, self.run)
        answer = table_answer(given.cells, self.run)
        is_final = len(answer.rows) == 1 and matches_result(answer, self.run, self._notation)
        return replace(answer, is_table=not is_final)

    def _about_the_end(self, answer: Answer) -> Report:
        run = self.run
        if matches_result(answer, run, self._notation):
            return Report(True, (_("«good|Your answer matches.»"),), run.updates)
        ours = written_result(answer, run, self._notation)
        if ours is not None and (
            answer.names or answer.kind is Kind.ALPHAS or class_count(run) > 1
        ):
            text = in_words(ours[0], answer, run)
        else:
            assert run.weights is not None
            written = self._notation.written(run.weights).ravel()
            text = vector_text(written, _MOST_WEIGHTS, number_text)
        finding = _("«bad|It differs.» These settings give {weights}.").format(weights=text)
        return Report(False, (finding,), run.updates)

    def _about_a_table(self, answer: Answer) -> Report:
        run = self.run
        match, wrong = wrong_scores(answer, run, table_matches(answer, run, self._notation))
        read = _rows_in_words(len(answer.rows), match.row_for if match.right_rows > 1 else None)
        is_all_right = match.right_rows == len(answer.rows)
        if is_all_right and match.reaches_end and not wrong:
            return Report(True, (_("«good|Your table matches.»"),), run.updates, read=read)

        row = wrong[0] if wrong and is_all_right else match.right_rows
        step = match.snapshot(run, row)
        arithmetic = (
            narrate(step, hides_loss=True) if step else [_("The run has ended before that row.")]
        )
        if not is_all_right:
            heading = _("«bad|Row {row:,} is the first that differs.»").format(row=row + 1)
        elif wrong:
            heading = ngettext(
                "«bad|The weights match, but the score of row {rows} does not.»",
                "«bad|The weights match, but the scores of rows {rows} do not.»",
                len(wrong),
            ).format(rows=listing([str(each + 1) for each in wrong], _MOST_ROWS))
        else:
            heading = _("«unfinished|Every row is right, but the run goes on:»")
        return Report(
            matches=False,
            findings=(heading, *arithmetic),
            step=step.t if step else run.updates,
            first_wrong=row + 1 if row < len(answer.rows) else None,
            wrong_scores=tuple(each + 1 for each in wrong) if is_all_right else (),
            read=read,
        )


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
            sentence = _("Give one α for each of the {count:,} points, and then b if you like.")
            raise InputError(sentence.format(count=len(run.data)))
        return
    if not has_weights(run) or (run.weights is None and not answer.is_table):
        raise InputError(
            _("This run's result is not one list of weights, so there is none to check.")
        )
    count = run.space.weight_count
    if answer.length not in (count, count - class_count(run)):
        has = ngettext(
            "The answer has {length:,} weight", "The answer has {length:,} weights", answer.length
        )
        sentence = _("{has}, but these points need {count:,}: the bias and one for each feature.")
        if not run.space.is_binary:
            sentence = _("{has}, but these points need {count:,}: a whole w for each class.")
        raise InputError(sentence.format(has=has.format(length=answer.length), count=count))


def _about_mistakes(wrong: int) -> str:
    if not wrong:
        return _("Your final weights separate the points.")
    sentence = ngettext(
        "As written, your final weights get {count:,} point wrong.",
        "As written, your final weights get {count:,} points wrong.",
        wrong,
    )
    return sentence.format(count=wrong)
