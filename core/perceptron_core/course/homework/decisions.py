"""The teacher's own decisions on answers, which are kept for the next time a class is marked."""

import hashlib
from pathlib import Path

import msgspec

from ...base import limits
from ...base.disk import FilePath, read_bytes, whole_file
from ...base.errors import InputError
from ...base.language import _
from ...runs.lab import Lab
from .entries import Entry
from .marks import Result
from .students import key_of

FILE_NAME = "marking-decisions.json"


class Decision(msgspec.Struct, frozen=True, omit_defaults=True):
    """A verdict that overrides ours, or a corrected answer or id that is marked instead."""

    verdict: Result | None = None
    answer: str | None = None
    student: str | None = None


class Decisions:
    """The decisions in the folder of a file of answers.

    Each is stored under a hash of the problem, the student and the answer. So it applies to a
    new download of the same answers, and not to a new answer or to another homework.
    """

    def __init__(self, answers: FilePath | None) -> None:
        self._path = Path(answers).with_name(FILE_NAME) if answers else None
        self._by_key = self._read()

    def _read(self) -> dict[str, Decision]:
        if not (self._path and self._path.exists()):
            return {}
        try:
            content = read_bytes(self._path, limits.ANSWER_BYTES)
            return msgspec.json.decode(content, type=dict[str, Decision])
        except msgspec.DecodeError as error:
            sentence = _("Your saved marking decisions in {path} cannot be read: {error}.")
            raise InputError(sentence.format(path=self._path, error=error)) from None

    def of(self, entry: Entry, lab: Lab) -> Decision | None:
        return self._by_key.get(_key(entry, lab)) if self._by_key else None

    def store(self, entry: Entry, lab: Lab, decision: Decision | None) -> None:
        """Save a decision. None removes it."""
        stored = self._read()  # another window may have added some
        stored.pop(_key(entry, lab), None)
        stored |= {_key(entry, lab): decision} if decision else {}
        if self._path:
            with whole_file(self._path) as file:
                file.write(msgspec.json.format(msgspec.json.encode(stored)))
        self._by_key = stored


def _key(entry: Entry, lab: Lab) -> str:
    about = [key_of(entry.student), entry.answer, lab.settings.unusual()]
    digest = hashlib.sha256(msgspec.json.encode(about, order="sorted"))
    digest.update(lab.data.points.astype("<f8").tobytes())
    digest.update(lab.data.labels.astype("<i8").tobytes())
    return digest.hexdigest()
