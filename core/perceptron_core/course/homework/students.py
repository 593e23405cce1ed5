"""A student is known by an id, as the course's own system writes it."""

import hashlib
import unicodedata
from dataclasses import dataclass

from ...base.numerals import in_ascii
from ...learning.settings.declared import SEEDS


def key_of(student: str) -> str:
    """Return what stays of an id in any spreadsheet, which may drop zeros and add an apostrophe.

    >>> key_of(" 00417 "), key_of("417.0"), key_of("Ab12")
    ('417', '417', 'ab12')
    """
    text = unicodedata.normalize("NFC", " ".join(in_ascii(student).split())).casefold()
    text = text.removeprefix("'")
    number = text.removesuffix(".0")
    return (number.lstrip("0") or "0") if number.isascii() and number.isdecimal() else text


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""

    @property
    def in_full(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    def own_seed(self, seed: int) -> int:
        """It depends on nothing else, so that a late student changes nobody's problem."""
        digest = hashlib.sha256(f"{seed} {key_of(self.id)}".encode()).digest()
        return int.from_bytes(digest) % SEEDS


def numbered_students(count: int) -> list[Student]:
    return [Student(str(number)) for number in range(1, count + 1)]
