"""Parsing of an answer in free text into claims.

Every number must end up in a claim. Otherwise the answer is left for the teacher to review.
"""

import operator
import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ...base import limits
from ...base.errors import InputError
from ...base.language import _
from ...base.numerals import with_a_point
from ...exact.arrays import Floats
from ...learning.forms.notation import Notation
from ...runs.run import Run
from ..answer import BIAS, Answer, Kind
from . import arithmetic
from .arithmetic import CHAIN, NUMBER, RELATION, SYMBOL
from .claims import Claim, Topic, When
from .final_answer import line_answer
from .typed_weights import final_weights, usual_name
from .vocabulary import expresses_doubt, in_standard_words

_END_OF_SENTENCE = re.compile(r"\n|(?<=[.!]) +(?=[A-Z][a-z ])|(?:(?<=\))|(?<= )) (?=\d+\) )")
_NUMBERS_DOWN = re.compile(rf"(?m)^ *[-+]?{NUMBER}(?: *,? *\n+ *[-+]?{NUMBER})+ *$")
_OPEN_BRACKETS = re.compile(r"[(\[][-+\d\s.,;()\[\]]*+")
_PIECE = re.compile(
    r"^(?P<list_number>\d+)(?:[):]|\.(?= [^\d-]))|^[(#](?P<in_brackets>\d+)(?:\) |[.: ])"
    r"|\b(?P<position>update(?! \d+ updates)|step|pass|row) ?[#=:]? ?(?P<at>\d+)(?![.,]?\d)"
    r"(?!, ?-?\d+(?:[,.]|$| (?!(?:[a-z]+ )?(?:updates|passes|steps|rows))))"
    r"|(?P<count>\d+) ?(?:[a-z]+ |w )??(?P<counted>updates|steps|passes|rows)\b(?! ?[=:] ?\d)"
    r"|\b(?P<order>bias(?:first|last))\b"
    rf"|(?P<chain>{CHAIN})"
    r"|\b(?P<word>updates?|steps|passes|rows?|gram|threshold|start|before|end|answer|ok|unused|others0)\b"
    r"|(?P<comma>[,;])|(?P<stray>\d)"
)
_WEIGHT_WITHOUT_A_NUMBER = re.compile(rf"\b(?:b|[wα]\d+) ?= ?(?!{SYMBOL}|sum)[-+]?[a-z#]")
_NAME_LIST = re.compile(r"[(\[]? ?[wbαθ]\d*(?:(?: ?[,;] ?| )[wbαθ]\d*)+ ?[)\]]?")
_LINKING_WORDS = re.compile(r"(?:[\s:=→(]|is|are|was|were|of|by|vector|matrix)*")
_TOPICS = {
    **dict.fromkeys(("w", "θ"), Topic.WEIGHTS),
    **dict.fromkeys(("δw", "δb"), Topic.CHANGE),
    **dict.fromkeys(("g", "gram"), Topic.GRAM),
    **dict.fromkeys(("row", "rows"), Topic.ROW),
    "b": Topic.BIAS,
    "α": Topic.ALPHAS,
    "x": Topic.POINT,
    "y": Topic.LABEL,
    "ŷ": Topic.OUTPUT,
    "η": Topic.ETA,
    "score": Topic.SCORE,
    "yscore": Topic.SIGNED_SCORE,
    "updates": Topic.UPDATES,
    "steps": Topic.STEPS,
    "passes": Topic.PASSES,
}
_POSITIONS = {
    "update": Topic.UPDATE_NUMBER,
    "step": Topic.STEP_NUMBER,
    "pass": Topic.PASS_NUMBER,
    "row": Topic.ROW,
}
_TIMES = {"start": When.START, "before": When.EARLIER, "end": When.END, "answer": When.END}
_COMPARISONS = {"<": operator.lt, ">": operator.gt, "≤": operator.le, "≥": operator.ge}
_MOST_CLAIMS = 10_000
_LONGEST_SENTENCE = 20_000  # enough for the weights of an image
_MOST_NAMED = 100
"""Maximum number of features in a line's equation, and of α that are named one by one."""


class UnclearError(InputError):
    """The error raised when part of a sentence cannot be read as a claim."""

    def __init__(self, sentence: str) -> None:
        message = _("This part of the answer is not understood: “{sentence:.120}”")
        super().__init__(message.format(sentence=sentence.strip()))


def claims_in(text: str, run: Run) -> list[Claim]:
    """Read plain text. Raise InputError if it expresses doubt or has an unexplained number."""
    limits.ANSWER_TEXT.require(len(text))
    text = _NUMBERS_DOWN.sub(lambda found: ", ".join(found[0].replace(",", " ").split()), text)
    text = _OPEN_BRACKETS.sub(_on_one_line, text)
    reader = _Reader(run)
    for sentence in filter(str.strip, _END_OF_SENTENCE.split(text)):
        reader.read(sentence)
    return reader.finish()


def _on_one_line(found: re.Match[str]) -> str:
    """Join the lines of a vector or a matrix."""
    text = ""
    depth = 0
    for line in found[0].split("\n"):
        text += f"{' ' if depth > 0 else chr(10)}{line}"
        depth += sum(map(line.count, "([")) - sum(map(line.count, ")]"))
    return text[1:]


def _numbers(values: Floats | list[float]) -> Answer:
    return Answer(np.array([values], float) + 0.0)


class _Reader:
    """A left-to-right reader of sentences. It keeps each name until its numbers follow."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._notation = Notation.of(run.space.conventions)
        self._features = run.space.weight_count - 1
        self._claims: list[Claim] = []
        self._sentence = ""
        self._words = ""
        self._place = 0
        self._when = When.UNSAID
        self._waiting: list[str] = []
        self._order: tuple[str, ...] = ()
        """The order of the weights, if the answer states it."""

    def read(self, sentence: str) -> None:
        if len(self._claims) > _MOST_CLAIMS or len(sentence) > _LONGEST_SENTENCE:
            raise InputError(_("The answer is too long to be read. Give it as a table."))
        self._sentence = sentence
        self._place += 1
        self._words = words = in_standard_words(sentence).strip()
        if expresses_doubt(words):
            message = _(
                "The answer cannot be marked automatically, because this part contains a doubt or "
                "a negation: “{sentence:.120}”"
            )
            raise InputError(message.format(sentence=sentence.strip()))
        if _WEIGHT_WITHOUT_A_NUMBER.search(words):
            raise UnclearError(sentence)
        says_end = False
        end_of_name = 0
        for piece in _PIECE.finditer(words):
            if piece["word"]:
                says_end |= piece["word"] == "end"
                self._take_word(piece["word"])
            elif piece["chain"]:
                is_linked = bool(_LINKING_WORDS.fullmatch(words, end_of_name, piece.start()))
                if re.match(r" ?→ ?[w(\[…]", words[piece.end() :]) and self._when is When.END:
                    self._when = When.UNSAID
                self._take_chain(piece["chain"], is_linked)
            else:
                self._take_other(piece, says_end)
            if not piece["comma"]:
                end_of_name = piece.end()
        if not words.endswith((":", "=")):
            self._waiting.clear()
            if self._claims and self._claims[-1].place == self._place:
                self._when = When.UNSAID

    def finish(self) -> list[Claim]:
        """Return the claims, with the weights in the order that the answer has stated."""
        return [
            replace(claim, value=replace(claim.value, names=self._order))
            if claim.topic is Topic.WEIGHTS
            and claim.value.length == len(self._order)
            and not claim.value.names
            else claim
            for claim in self._claims
        ]

    def _add(self, topic: Topic, value: Answer, index: int | None = None) -> None:
        self._claims.append(Claim(topic, value, self._sentence, self._place, self._when, index))

    def _add_number(self, topic: Topic, number: float, when: When = When.UNSAID) -> None:
        self._claims.append(Claim(topic, _numbers([number]), self._sentence, self._place, when))

    @property
    def _follows_a_row(self) -> bool:
        """Whether the sentence has already referred to one particular point."""
        latest = self._claims[-8:]
        return any(
            each.place == self._place and each.topic is Topic.ROW and each.is_position
            for each in latest
        )

    def _take_word(self, word: str) -> None:
        if word in _TIMES:
            self._when = _TIMES[word]
        elif word == "threshold":
            self._waiting.append(word)
        elif word == "unused":
            if self._claims and self._claims[-1].topic is Topic.ROW:
                self._add_number(Topic.UPDATES, 0)
        elif word == "others0":
            named = {each.index for each in self._claims if each.topic is Topic.ALPHAS}
            for row in sorted(set(range(1, len(self._run.data) + 1)) - named)[:_MOST_NAMED]:
                self._take_value(f"α{row}", _numbers([0.0]))
        elif word in ("ok", "update"):
            latest = [each.topic for each in self._claims[-1:] if each.place == self._place]
            if self._follows_a_row and latest != [Topic.UPDATED]:
                self._add_number(Topic.UPDATED, word == "update")
            elif latest == [Topic.PASS_NUMBER] and word == "ok" and "after" not in self._words:
                self._add_number(Topic.UPDATES, 0)
        else:
            self._waiting.append(word)

    def _take_other(self, piece: re.Match[str], says_end: bool) -> None:
        if number := piece["list_number"] or piece["in_brackets"]:
            self._add_number(Topic.LIST_NUMBER, float(number))
            self._when = When.UNSAID
        elif piece["position"]:
            is_at_end = says_end and self._when is When.END
            when = When.END if is_at_end else When.UNSAID
            self._add_number(_POSITIONS[piece["position"]], float(piece["at"]), when)
            self._when = When.EARLIER if self._when is When.EARLIER else when
            self._waiting = [name for name in self._waiting if name in ("w", "score", "α")]
        elif piece["count"]:
            topic = Topic.POINTS if piece["counted"] == "rows" else _TOPICS[piece["counted"]]
            if topic is Topic.PASSES and re.search(r"includ|counting|incl\b", self._words):
                topic = Topic.ALL_PASSES
            if topic is Topic.UPDATES and " more " in piece[0]:
                topic = Topic.UPDATES_LEFT
            self._add_number(topic, float(piece["count"]))
        elif piece["order"]:
            others = [f"w{j + 1}" for j in range(self._features)]
            is_first = piece["order"].endswith("first")
            self._order = (BIAS, *others) if is_first else (*others, BIAS)
        elif piece["comma"]:
            self._when = When.UNSAID if self._when is When.START else self._when
        else:
            raise UnclearError(self._sentence)

    # Equations.

    def _take_chain(self, chain: str, is_linked: bool) -> None:
        parts = re.split(RELATION, chain)
        sides, relations = parts[::2], parts[1::2]
        if sides[0] == "score" and self._is_line(sides[1:]):
            sides, relations = sides[1:], relations[1:]
        if self._is_line(sides):
            self._take_line(sides, relations)
            return
        if not any(map(arithmetic.has_numbers, sides)):
            self._take_name(sides[0])
            return
        equal = next((k for k, each in enumerate(relations, 1) if each != "="), len(sides))
        names = [side for side in sides[:equal] if re.fullmatch(SYMBOL, side)]
        if _NAME_LIST.fullmatch(sides[0]):
            names = [sides[0]]
        value = self._value_of(sides[:equal], names)
        if equal < len(sides):
            self._check_comparison(value, relations[equal - 1], sides[equal:])
        if value is not None:
            for name in names or [self._waiting_name(value, is_linked)]:
                self._take_value(name, value)
            self._waiting.clear()
            if value.length > 1:
                self._when = When.UNSAID

    def _take_name(self, name: str) -> None:
        if point := re.fullmatch(r"x([1-9]\d*)", name):
            self._add_number(Topic.ROW, float(point[1]))
        elif _NAME_LIST.fullmatch(name) or re.fullmatch(SYMBOL, name):
            listed = re.findall(r"[wbθ]\d*", name)
            if len(listed) == self._features + 1 and "w" not in map(usual_name, listed):
                self._order = tuple(map(usual_name, listed))
            self._waiting.append(name)

    def _is_line(self, sides: list[str]) -> bool:
        symbols = [each for side in sides for each in re.findall(SYMBOL, side)]
        if not symbols or not all(re.fullmatch(r"x[1-9]\d*", each) for each in symbols):
            return False
        if sides[0] != symbols[0]:
            return "w" not in self._waiting[-1:] or sides[-1] == "0"
        is_a_point = len(sides) == 1 or "," in sides[1] or self._follows_a_row
        return not is_a_point

    def _take_line(self, sides: list[str], relations: list[str]) -> None:
        features = min(self._features, _MOST_NAMED)
        found = [arithmetic.coefficients(side, features) for side in sides]
        numbers = [each for each in found if each is not None]
        if len(numbers) < len(sides) or len(sides) > 2 or features < self._features:
            message = _(
                "“{text:.40}” is not a line in the features of these points. "
                "Write a line like 2x1 + x2 − 3 = 0."
            )
            raise InputError(message.format(text=" = ".join(sides)))
        line = numbers[0] - sum(numbers[1:])
        self._add(Topic.LINE, line_answer(line, self._run, is_equation=bool(relations)))

    def _value_of(self, sides: list[str], names: list[str]) -> Answer | None:
        """Return the value of equal expressions, and check that they are equal."""
        values: list[Answer] = []
        for side in reversed([side for side in sides if arithmetic.has_numbers(side)]):
            if change := re.fullmatch(r"([wbα])\d* ?([-+].*)", side):
                added = self._evaluated(change[2], names, values)
                self._add(Topic.ETA if change[1] == "α" else Topic.CHANGE, added)
            else:
                values.append(self._evaluated(side, names, values))
        for later, earlier in pairwise(values):
            is_zero = not (later.rows.any() or earlier.rows.any())
            if not is_zero and not (later.length == earlier.length and later.agrees(earlier.rows)):
                self._refuse_arithmetic()
        return values[0] if values else None

    def _evaluated(self, side: str, names: list[str], later: list[Answer]) -> Answer:
        if arithmetic.is_plain(side):
            is_one_number = bool(names) and bool(re.fullmatch(r"b|η|[wθ]\d+", names[0]))
            value = final_weights(with_a_point(side) if is_one_number else side)
            return replace(value, names=self._names_by_shape(side, value.length))
        with_x0 = bool(later) and later[0].length > self._features
        points: dict[str, Floats] = {}
        for number in map(int, re.findall(r"x(\d{1,6})", side)):
            if 0 < number <= len(self._run.data):
                point = self._run.space.rows.point(number - 1)
                whole = np.append(self._run.space.x0, point)
                points[f"x{number}"] = (
                    np.array(self._notation.arranged(whole.tolist())) if with_x0 else point
                )
        numbers = arithmetic.evaluate(side, points)
        if numbers is None or not np.isfinite(numbers).all():
            raise UnclearError(self._sentence)
        return _numbers(numbers)

    def _names_by_shape(self, side: str, count: int) -> tuple[str, ...]:
        """Infer names from brackets: in ((1, 1), −3) or [−3, [1, 1]], the lone number is b."""
        others = tuple(f"w{j}" for j in range(1, count))
        if count == self._features + 1 > 2:
            if re.fullmatch(r"[(\[]{1,2}[^()\[\]]+[)\]][,; ]+[^()\[\], ]+[)\]]?", side):
                return (*others, BIAS)
            if re.fullmatch(r"[(\[][^()\[\], ]+[,; ]+[(\[][^()\[\]]+[)\]]{2}", side):
                return (BIAS, *others)
        return ()

    def _check_comparison(self, value: Answer | None, relation: str, rest: list[str]) -> None:
        """Check an inequality. With no value on the left, it must be the rule: y·score ≤ 0."""
        limit = arithmetic.evaluate(rest[0], {})
        if limit is None or len(rest) > 1 or len(limit) > 1:
            raise UnclearError(self._sentence)
        if value is None:
            if limit.item() not in (0, float(self._run.space.conventions.margin)):
                raise UnclearError(self._sentence)
        elif not _COMPARISONS[relation](value.rows, limit).all():
            self._refuse_arithmetic()

    def _refuse_arithmetic(self) -> None:
        message = _("This calculation does not seem to be right: “{sentence:.120}”")
        raise InputError(message.format(sentence=self._sentence.strip()))

    # Names.

    def _waiting_name(self, value: Answer, is_linked: bool) -> str:
        """Return the most recent name, such as w or b, that these numbers could belong to."""
        could_be_weights = value.length > 1 and value.length - self._features in (0, 1)
        for distance, name in enumerate(reversed(self._waiting)):
            is_near = is_linked and not distance
            is_state = bool(re.match(r"[(\[ ]*[wθα]", name))
            if name == "threshold" and is_near:
                return name
            if self._fits(name, value) and (is_near or is_state or not could_be_weights):
                return name
        return ""

    def _fits(self, name: str, value: Answer) -> bool:
        count = len(self._run.data)
        if _NAME_LIST.fullmatch(name):
            return value.length > 1
        topic = _TOPICS.get(name.rstrip("0123456789ij"))
        if value.length == 1:
            return topic is not Topic.POINT and (name not in ("w", "α") or not value.rows.any())
        match topic:
            case Topic.WEIGHTS | Topic.POINT | Topic.CHANGE:
                return value.length - self._features in (0, 1)
            case Topic.ALPHAS:
                return value.length - count in (0, 1)
            case Topic.ROW:
                return bool(((value.rows >= 1) & (value.rows <= count)).all())
        return topic in (Topic.SCORE, Topic.SIGNED_SCORE, Topic.LABEL, Topic.GRAM)

    def _take_value(self, name: str, value: Answer) -> None:
        if _NAME_LIST.fullmatch(name):
            self._take_listed(re.findall(r"[wbαθ]\d*", name), value)
            return
        letters = name.rstrip("0123456789ij") if name[:1] != "u" else name
        index = int(digits) if (digits := re.sub(r"\D", "", name)[:9]) else None
        topic = _TOPICS.get(letters, Topic.ALPHAS if letters == "a" and index else None)
        if name == "threshold" or (name == "θ" and value.length == 1 < self._features):
            raise InputError(
                _(
                    "Is θ the bias, or a threshold? Write the bias as b. "
                    "If θ is a threshold, then b = −θ."
                )
            )
        if topic is None or (topic is Topic.BIAS and value.length > 1):
            self._take_unnamed(value)
        elif index is None or (value.length == 1 and topic is not Topic.BIAS):
            self._add(topic, self._as_state(topic, value, index), index)
        else:  # w7 = (…) is the seventh w, and x2 = (…) is the second point
            self._add_number(Topic.ROW if topic is Topic.POINT else Topic.STEP_NUMBER, index)
            self._add(topic, self._as_state(topic, value, None))

    def _as_state(self, topic: Topic, value: Answer, index: int | None) -> Answer:
        """Turn a claim into one about all weights or all α. The 0 in w = 0 becomes a vector."""
        is_zero_vector = value.length == 1 and index is None and not value.rows.any()
        if topic is Topic.ALPHAS:
            zeros = _numbers(np.zeros(len(self._run.data)))
            return replace(zeros if is_zero_vector else value, kind=Kind.ALPHAS, names=())
        if topic is Topic.WEIGHTS and is_zero_vector:
            return _numbers(np.zeros(self._features + bool(self._notation.x0)))
        return value

    def _take_listed(self, names: list[str], value: Answer) -> None:
        """Assign the numbers of (w0, w1, w2) = (…) or (w, b) = (…) to their names."""
        sizes = [self._features if name in ("w", "θ") else 1 for name in names]
        sizes = [len(self._run.data) if n == "α" else s for n, s in zip(names, sizes, strict=True)]
        if value.length == 1 and not value.rows.any():
            value = _numbers(np.zeros(sum(sizes)))
        if sum(sizes) != value.length:  # the earlier names were only words of the sentence
            self._take_value(names[-1], value)
            return
        ends = np.cumsum(sizes).tolist()
        for name, (start, end) in zip(names, pairwise([0, *ends]), strict=True):
            part = Answer(value.rows[:, start:end], texts=value.texts[start:end])
            self._take_value(name, part)

    def _take_unnamed(self, value: Answer) -> None:
        is_scalar = value.length == 1 and (self._features > 1 or self._notation.x0)
        if is_scalar and self._when is When.START and not value.rows.any():
            self._take_value("w", value)
            self._when = When.UNSAID
        else:
            topic = Topic.UNNAMED if is_scalar else Topic.WEIGHTS
            self._add(topic, value)
            self._claims[-1] = replace(self._claims[-1], is_named=False)
