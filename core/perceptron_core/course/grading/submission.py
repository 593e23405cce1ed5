"""A whole answer, read as a table, final weights and other statements."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import numpy as np

from ...base import limits
from ...base.disk import FilePath, read_bytes
from ...base.errors import InputError
from ...base.language import _
from ...exact.writing import typed_text
from ...files.tables import array_loading, spreadsheet
from ...files.tables.options import ReadOptions
from ...files.tables.reader import decoded, read_table
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ..answer import Answer
from .cells import table_and_text
from .claims import Claim, Topic, When
from .final_answer import weights_of_each_class, weights_or_alphas
from .markup import plain_text
from .matching import written_at
from .sentences import UnclearError, claims_in
from .statements import Statement, is_located, is_state, statements_of, with_whole_vectors
from .table_answer import Column, table_answer
from .typed_weights import final_weights

_FEWEST_STEPS = 3


@dataclass(frozen=True)
class TableText:
    """Text that the user has given as a table, even if it has only one row."""

    text: str

    @classmethod
    def of_numbers(cls, rows: Iterable[Iterable[float]], names: Iterable[str] = ()) -> "TableText":
        return cls._of_cells([names, *(map(typed_text, row) for row in rows)])

    @classmethod
    def of_file(cls, path: FilePath, encoding: str | None = None) -> "TableText":
        content = read_bytes(path, limits.ANSWER_BYTES)
        if array_loading.is_array_file(content):
            return cls.of_numbers(read_table(content, ReadOptions()).numbers.tolist())
        if spreadsheet.is_workbook(content):
            return cls._of_cells(
                row.cells for row in spreadsheet.records_as_typed(content, ReadOptions())
            )
        return cls(decoded(content, encoding)[0])

    @classmethod
    def _of_cells(cls, rows: Iterable[Iterable[str]]) -> "TableText":
        lines = ("\t".join(" ".join(cell.split()) for cell in row) for row in rows)
        return cls("\n".join(line.rstrip("\t") for line in lines))


@dataclass(frozen=True)
class Submission:
    """Everything that an answer claims."""

    finals: list[Answer] = field(default_factory=list)
    """The final weights, α or line. The first is the main one."""
    table: Answer | None = None
    columns: list[Column] = field(default_factory=list)
    """The other columns of the table."""
    steps: list[Claim] = field(default_factory=list)
    """All the weights in the text, other than a line, in their order."""
    sequence: list[Claim] = field(default_factory=list)
    """The earlier weights that do not say which visit they belong to."""
    statements: list[Statement] = field(default_factory=list)
    has_gaps: bool = False
    """Whether dots show that steps are left out."""

    @property
    def has_loose_weights(self) -> bool:
        """Whether the answer has a weight such as w1 = 2 that is not part of any complete w."""
        loose = (claim for each in self.statements if not is_located(each) for claim in each)
        return any(claim.topic is Topic.WEIGHTS and not is_state(claim) for claim in loose)

    @property
    def steps_as_table(self) -> Answer | None:
        """The weight vectors in the text as rows of a table, if that reading is unambiguous."""
        steps = [each for each in self.steps if each.value.kind is self.finals[0].kind]
        are_plain = all(each.is_named or not re.search("[a-z]", each.sentence) for each in steps)
        if len(steps) < _FEWEST_STEPS or self.has_gaps or not are_plain:
            return None
        return as_table([each.value for each in steps])


def as_table(rows: list[Answer]) -> Answer | None:
    """Stack vectors, or return None if they are not written alike."""
    if len({(each.length, each.names, each.kind) for each in rows}) > 1:
        return None
    return replace(rows[0], rows=np.vstack([each.rows for each in rows]), is_table=True, texts=())


def read_submission(given: object, run: Run) -> Submission:
    """Read text, a table or a list of numbers. Raise InputError unless all of it is understood."""
    if not isinstance(given, str | TableText):
        answer = final_weights(np.ravel(np.asarray(given, object)))
        return Submission([weights_or_alphas(answer, run) if run.space.is_binary else answer])
    is_table = isinstance(given, TableText)
    text = plain_text(given.text if isinstance(given, TableText) else given)
    cells, around = table_and_text(text, run, is_table)
    is_one_w_for_each_class = not run.space.is_binary and not is_table
    if is_one_w_for_each_class and (not cells or len(cells) == len(run.data.class_labels)):
        return Submission([weights_of_each_class(text, run)])
    submission = _of_text(around, run, has_table=bool(cells))
    if cells:
        table, columns = table_answer(cells, run)
        submission = replace(submission, table=table, columns=columns)
    elif not submission.finals:
        raise InputError(_("No final weights were found. Write them like w = (1, 2), b = −3."))
    return replace(submission, has_gaps="…" in text)


def _of_text(text: str, run: Run, has_table: bool) -> Submission:
    statements = statements_of(with_whole_vectors(claims_in(text, run), run))
    states = []
    unlocated = []
    for statement in statements:
        for claim in statement:
            if (
                claim.topic is Topic.UNNAMED
                and claim.value.length == 1
                and not is_located(statement)
            ):
                raise UnclearError(claim.sentence)
        own = [each for each in statement if is_state(each) and each.when is not When.START]
        is_update = is_located(statement) and len({each.topic for each in own}) < len(own)
        states += [replace(each, when=When.EARLIER) for each in own[:1] if is_update]
        states += own[is_update:]
        unlocated += [] if is_located(statement) else own
    finals = _finals(states, unlocated, run, has_table)
    is_counted = {
        claim
        for each in statements
        if any(c.topic is Topic.UPDATES for c in each)
        for claim in each
    }
    sequence = [each for each in unlocated if each not in finals and each not in is_counted]
    if run.alpha is None:
        sequence = [each for each in sequence if each.topic is not Topic.ALPHAS]
    unchecked = set(sequence)
    return Submission(
        finals=[claim.value for claim in finals],
        steps=[each for each in states if each.topic is not Topic.LINE],
        sequence=sequence,
        statements=[[claim for claim in each if claim not in unchecked] for each in statements],
    )


def _finals(states: list[Claim], unlocated: list[Claim], run: Run, has_table: bool) -> list[Claim]:
    """Choose the weights and α that the student calls “final”, or else the last ones."""
    finals: list[Claim] = []
    for topic in (Topic.WEIGHTS, Topic.ALPHAS):
        if topic is Topic.ALPHAS and run.alpha is None and finals:
            continue  # beside the weights of a primal run, α is one more statement
        own = [each for each in states if each.topic is topic]
        called_final = [each for each in own if each.when is When.END]
        free = [each for each in unlocated if each.topic is topic]
        if len(own) > 1 or has_table:
            free = [each for each in free if not _is_start(each.value, run)]
        finals += called_final or free[-1:]
    finals += [each for each in unlocated if each.topic is Topic.LINE]
    if finals or has_table:
        return finals
    return [each for each in states if each.topic is Topic.WEIGHTS][-1:] or states[-1:]


def _is_start(answer: Answer, run: Run) -> bool:
    start = written_at(answer, run, np.array([0]), Notation.of(run.space.conventions))
    return start is not None and bool(answer.agrees(start)[0])
