"""Restoring the recovery copies that a crash left behind, one at a time."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, ngettext
from perceptron_core.files.tables.options import ReadOptions

from ..bars.banner import Banner
from ..workspace.recovery import Recovery
from ..workspace.sources import open_file
from ..workspace.workspace import Workspace
from .saving import Saving


class Restoring:
    """The offer to restore work, shown in the banner until every copy is restored or discarded."""

    def __init__(
        self, workspace: Workspace, recovery: Recovery, saving: Saving, banner: Banner
    ) -> None:
        self._workspace = workspace
        self._recovery = recovery
        self._saving = saving
        self._banner = banner
        self._unreadable: set[Path] = set()

    def offer(self) -> None:
        orphans = [each for each in self._recovery.claim_orphans() if each not in self._unreadable]
        if not orphans:
            self._banner.offer("", {})
            return
        sentence = ngettext(
            "Perceptron Lab closed before your work was saved. There is {count} recovery copy.",
            "Perceptron Lab closed before your work was saved. There are {count} recovery copies.",
            len(orphans),
        )
        is_only = len(orphans) == 1
        restore = _("Restore my work") if is_only else _("Restore the latest")
        discard = _("Discard") if is_only else _("Discard the latest")
        choices = {
            restore: partial(self._restore_when_safe, orphans[0]),
            discard: partial(self._discard, orphans[0]),
        }
        self._banner.offer(sentence.format(count=len(orphans)), choices)

    def _restore_when_safe(self, orphan: Path) -> None:
        self.offer()  # the user may still cancel
        self._saving.when_safe(partial(self._restore, orphan))

    def _restore(self, orphan: Path) -> None:
        try:
            opened = replace(open_file(orphan, ReadOptions()), path=None)
        except InputError as error:
            self._unreadable.add(orphan)
            self.offer()
            self._banner.error(error.cause)
            return
        self._workspace.open(opened, can_be_had_again=False)
        self._recovery.adopt(orphan)
        self.offer()

    def _discard(self, orphan: Path) -> None:
        self._recovery.discard(orphan)
        self.offer()
