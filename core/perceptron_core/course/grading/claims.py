"""Claims: the things that an answer says about a run, such as its weights or a score."""

from dataclasses import dataclass
from enum import Enum, auto

from ..answer import Answer


class Topic(Enum):
    """What the numbers of a claim stand for."""

    WEIGHTS = auto()
    BIAS = auto()
    ALPHAS = auto()
    LINE = auto()
    """The constant and the coefficients of the decision boundary."""
    CHANGE = auto()
    """What an update adds to the weights."""
    UPDATE_NUMBER = auto()
    STEP_NUMBER = auto()
    """The number of a step or iteration, which may mean an update, a visit or a pass."""
    PASS_NUMBER = auto()
    LIST_NUMBER = auto()
    """The number at the start of a line."""
    ROW = auto()
    UPDATES = auto()
    UPDATES_LEFT = auto()
    """The number of updates that follow the statement before."""
    STEPS = auto()
    PASSES = auto()
    ALL_PASSES = auto()
    """The number of passes, said to include the last one, which finds no mistake."""
    POINTS = auto()
    POINT = auto()
    LABEL = auto()
    OUTPUT = auto()
    SCORE = auto()
    SIGNED_SCORE = auto()
    UPDATED = auto()
    """1 if the visit made an update, and otherwise 0."""
    ETA = auto()
    GRAM = auto()
    UNNAMED = auto()


POSITIONS = frozenset(
    {Topic.UPDATE_NUMBER, Topic.STEP_NUMBER, Topic.PASS_NUMBER, Topic.LIST_NUMBER, Topic.ROW}
)
"""The quantities, such as a pass number, that say which visit a sentence is about."""


class When(Enum):
    """The part of the run that the words before a claim refer to."""

    UNSAID = auto()
    START = auto()
    EARLIER = auto()
    END = auto()


@dataclass(frozen=True, eq=False)
class Claim:
    """Some numbers from an answer, with their meaning."""

    topic: Topic
    value: Answer
    sentence: str
    """The sentence that contains the claim, as the student wrote it."""
    place: int
    """The position of `sentence` in the answer."""
    when: When = When.UNSAID
    index: int | None = None
    """The subscript, if the claim is about one entry of a vector."""
    is_named: bool = True

    @property
    def number(self) -> float:
        return float(self.value.rows[0, 0])

    @property
    def is_position(self) -> bool:
        return self.topic in POSITIONS and self.value.length == 1
