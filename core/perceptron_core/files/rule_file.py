"""The user's own rule, from its file. Reading it runs nothing."""

from pathlib import Path

from ..base.disk import FilePath, read_bytes
from ..learning.forms.own_rule import OwnRule

_MOST_BYTES = 1_000_000


def read_rule(path: FilePath) -> OwnRule:
    return OwnRule(Path(path).name, read_bytes(path, _MOST_BYTES), Path(path))
