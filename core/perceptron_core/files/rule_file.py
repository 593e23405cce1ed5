"""Reads the user's own rule from its file. That runs nothing."""

from pathlib import Path

from ..base import limits
from ..base.disk import FilePath, read_bytes
from ..learning.forms.own_rule import OwnRule


def read_rule(path: FilePath) -> OwnRule:
    return OwnRule(Path(path).name, read_bytes(path, limits.RULE_BYTES), Path(path))
