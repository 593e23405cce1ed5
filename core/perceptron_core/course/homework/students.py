"""Students, identified by the ids that the course management system uses."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from ...base.numerals import in_ascii
from ...learning.settings.declared import SEEDS

_RESERVED_ON_WINDOWS = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?")
_LONGEST_FILE_NAME = 60


def without_hash(student: str) -> str:
    """Remove the # that Brightspace writes in front of an id."""
    return student.removeprefix("#")


def file_names(ids: Iterable[str]) -> list[str]:
    """Return a different file name for each id, which is valid on every system.

    >>> file_names(["a@b.org", "../Jo", "con"])
    ['a@b.org', '___Jo-7c993810', 'con-1143da2b']
    """
    names = []
    for student in ids:
        name = re.sub(r"[^\w@.-]|(?<!\w)[.-]|\.$", "_", student)[:_LONGEST_FILE_NAME]
        is_changed = name != student or _RESERVED_ON_WINDOWS.fullmatch(name)
        digest = hashlib.sha256(student.encode()).hexdigest()[:8]
        names.append(f"{name.replace('.', '_')}-{digest}" if is_changed else name)
    return names


def key_of(student: str) -> str:
    """Normalize an id, since a spreadsheet may drop leading zeros or add an apostrophe.

    >>> key_of(" 00417 "), key_of("417.0"), key_of("Ab12")
    ('417', '417', 'ab12')
    """
    text = unicodedata.normalize("NFC", " ".join(in_ascii(student).split())).casefold()
    text = without_hash(text.removeprefix("'"))
    number = text.removesuffix(".0")
    return (number.lstrip("0") or "0") if number.isascii() and number.isdecimal() else text


@dataclass(frozen=True)
class Student:
    """One member of a class."""

    id: str
    name: str = ""
    identifiers: tuple[tuple[str, str], ...] = ()
    """The other columns of the roster that identify them, as pairs of heading and value."""

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    def own_seed(self, seed: int) -> int:
        """Derive the student's seed from `seed` and their id.

        Nothing else is used, so adding a student later does not change anyone else's problem.
        """
        digest = hashlib.sha256(f"{seed} {key_of(self.id)}".encode()).digest()
        return int.from_bytes(digest) % SEEDS


def numbered_students(count: int) -> list[Student]:
    return [Student(str(number)) for number in range(1, count + 1)]
