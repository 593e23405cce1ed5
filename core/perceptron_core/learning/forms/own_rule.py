"""The user's own `update(w, x, y, t)`, from a Python file or as a function."""

import itertools
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, cast

import numpy as np

from ...base.advice import Advice, Blank
from ...base.errors import CancelledError, ChoiceError, InputError
from ...base.job import Job
from ...exact.arrays import Floats
from ...exact.vector import Vector
from ..spaces.conventions import Conventions
from .form import Form, Rule

Update = Callable[[Floats, Floats, int, int], Any]


@dataclass(frozen=True)
class OwnRule:
    """It is code, so a lab's file holds only its name."""

    name: str
    origin: Update | bytes | None = None
    """The function, or the source of a file that defines it. None until it is given again."""
    path: Path | None = None

    @property
    def is_missing(self) -> bool:
        return self.origin is None

    @property
    def form(self) -> Form:
        if self.is_missing:
            raise ChoiceError(
                f"This run was made with the rule {self.name}, and a lab holds no code.",
                Advice({"rule": Blank.FILE}, "to give it again"),
            )
        return Form(_unused, new_rule=self._new_rule, updates_on_mistakes=False)

    def _new_rule(self, job: Job) -> Rule:
        update, visits = self._function(job), itertools.count(1)

        def visit(w: Vector, x: Vector, y: int, conventions: Conventions) -> Vector:
            t = next(visits)
            call = partial(update, w.floats(), x.floats(), y, t)
            after = self._checked(self._watched(call, job, f"on visit {t:,}"), len(w), t)
            return w if np.array_equal(after, w.floats()) else Vector.of(after.tolist())

        return visit

    def _function(self, job: Job) -> Update:
        if callable(self.origin):
            return self.origin
        source = cast(bytes, self.origin)
        names: dict[str, Any] = {"__name__": "rule", "__file__": str(self.path)}
        self._watched(
            lambda: exec(compile(source, str(self.path), "exec"), names), job, "on loading"
        )
        if not callable(update := names.get("update")):
            raise InputError(f"{self.name} must define a function update(w, x, y, t).")
        return cast(Update, update)

    def _checked(self, result: object, count: int, t: int) -> Floats:
        with suppress(TypeError, ValueError):
            after = np.asarray(result, dtype=float)
            if after.shape == (count,) and np.isfinite(after).all():
                return after
        raise InputError(
            f"{self.name} must return the new w, as {count:,} finite numbers. "
            f"On visit {t:,} it returned {result!r:.80}."
        )

    def _watched(self, call: Callable[[], object], job: Job, when: str) -> object:
        """Run the user's code so that it can be cancelled, and give an error its line."""
        try:
            return job.interruptibly(call)
        except CancelledError:
            raise
        except (Exception, SystemExit) as error:
            if not self.path:
                raise  # in Python, the traceback is the best report
            raise InputError(f"{self.name}, {self._place(error)}{when}: {error!r:.200}") from None

    def _place(self, error: BaseException) -> str:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(self.path)]
        number = lines[-1] if lines else getattr(error, "lineno", None)
        source = cast(bytes, self.origin).decode(errors="replace").splitlines()
        return (
            f"line {number} “{source[number - 1].strip():.80}”, "
            if number and source[number - 1 :]
            else ""
        )


def _unused(w: Vector, *_: Any) -> Vector:
    raise AssertionError("such a run keeps every w, and is never replayed")
