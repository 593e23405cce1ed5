"""Support for the user's own `update(w, x, y, t)`, given as a Python file or as a function."""

import math
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar, cast

import numpy as np

from ...base import limits
from ...base.advice import Advice, Blank
from ...base.disk import FilePath, read_bytes
from ...base.errors import CancelledError, ChoiceError, InputError
from ...base.job import Job
from ...base.language import _
from ...base.phrases import joined
from ...exact.arrays import Floats
from ..spaces.classes import WinnerSpace
from .algorithm import Algorithm
from .classes import ANY_CHANGE, words_for_classes

Result = TypeVar("Result")
Update = Callable[[Floats, Floats, int, int], object]

LEFT_TO_THE_RULE = frozenset({"algorithm", "eta", "update", "margin"})
"""Settings that do not apply, because the user's rule makes the whole update."""


STAND_IN = Algorithm(lambda w, x, y, eta: w)
"""Provides general descriptions for the user's own rule. Its update is never called."""
STAND_IN_FOR_CLASSES = Algorithm(
    STAND_IN.update, words=words_for_classes(ANY_CHANGE), space=WinnerSpace
)


@dataclass(frozen=True)
class OwnRule:
    """An update rule written by the user. A lab file stores only its name, never its code."""

    name: str
    origin: Update | bytes | None = None
    """The function, or the source code that defines it. None until the user supplies it again."""
    path: Path | None = None

    @property
    def is_missing(self) -> bool:
        return self.origin is None

    def require_code(self) -> None:
        if self.is_missing:
            sentence = _(
                "This run used the rule {rule}, but a lab file does not store Python code."
            )
            advice = Advice({"rule": Blank.FILE}, _("to load the rule again"))
            raise ChoiceError(sentence.format(rule=self.name), advice)

    def load(self, job: Job) -> Update:
        """Return the function. A file is executed again each time, so that runs are independent."""
        if callable(self.origin):
            return self.origin
        source = cast(bytes, self.origin)
        names: dict[str, object] = {"__name__": "rule", "__file__": str(self.path)}
        self.watched(
            lambda: exec(compile(source, str(self.path), "exec"), names), job, lambda: None
        )
        if not callable(update := names.get("update")):
            sentence = _("{rule} must define a function update(w, x, y, t).")
            raise InputError(sentence.format(rule=self.name))
        return cast(Update, update)

    def checked(self, result: object, count: int, t: int) -> Floats:
        """Validate what the rule returned on visit t, and return it as `count` weights."""
        try:
            after = np.array(result, dtype=float)
            if after.shape == (count,) and all(map(math.isfinite, after.tolist())):
                return after
        except (TypeError, ValueError):
            pass
        sentence = _(
            "{rule} must return the new w, as {count:,} finite numbers in the same shape as the "
            "old w. On visit {t:,} it returned {result:.80}."
        )
        raise InputError(sentence.format(rule=self.name, count=count, t=t, result=repr(result)))

    def watched(
        self, call: Callable[[], Result], job: Job, visit: Callable[[], int | None]
    ) -> Result:
        """Run the user's code so that it can be cancelled. `visit` says where it failed."""
        try:
            return job.interruptibly(call)
        except (CancelledError, InputError):
            raise
        except (Exception, SystemExit) as error:
            if not self.path:
                raise  # in Python, the traceback is the best report
            raise InputError(self._report(error, visit())) from None

    def _report(self, error: BaseException, t: int | None) -> str:
        """Describe the error and the line in which it occurred."""
        if t is None:
            sentence = _("{rule} failed on loading: {error:.200}.")
        else:
            sentence = _("{rule} failed on visit {t:,}: {error:.200}.")
        report = sentence.format(rule=self.name, t=t, error=repr(error))

        frames = traceback.extract_tb(error.__traceback__)
        numbers = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        number = numbers[-1] if numbers else getattr(error, "lineno", None)
        lines = cast(bytes, self.origin).decode(errors="replace").splitlines()
        if not number or number > len(lines):
            return report
        place = _("See line {number} “{line:.80}”.")
        return joined(report, place.format(number=number, line=lines[number - 1].strip()))


def read_rule(path: FilePath) -> OwnRule:
    return OwnRule(Path(path).name, read_bytes(path, limits.RULE_BYTES), Path(path))
