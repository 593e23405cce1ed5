"""The user's own `update(w, x, y, t)`, from a Python file or as a function."""

import itertools
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, cast

import numpy as np

from ..base.errors import CancelledError, InputError
from ..base.job import UNWATCHED, Job
from ..numerics.arrays import Floats
from ..numerics.vector import Vector
from ..spaces.conventions import Conventions
from .form import Form, Rule

Update = Callable[[Floats, Floats, int, int], Any]


@dataclass(frozen=True)
class OwnRule:
    """It is code, so a lab's file never holds one."""

    origin: Update | bytes
    """The function, or the source of a file that defines it."""
    path: Path | None = None

    @property
    def name(self) -> str:
        return self.path.name if self.path else "your rule"

    @property
    def form(self) -> Form:
        return Form(_unused, new_rule=self._new_rule, updates_on_mistakes=False)

    def _new_rule(self, job: Job) -> Rule:
        update, visits = self._function(job), itertools.count(1)

        def visit(w: Vector, x: Vector, y: int, conventions: Conventions) -> Vector:
            t = next(visits)
            with self._watched(job, f"on visit {t:,}"):
                result = update(w.floats(), x.floats(), y, t)
            after = self._checked(result, len(w), t)
            return w if np.array_equal(after, w.floats()) else Vector.of(after.tolist())

        return visit

    def _function(self, job: Job) -> Update:
        if not isinstance(self.origin, bytes):
            return self.origin
        names: dict[str, Any] = {"__name__": "rule", "__file__": str(self.path)}
        with self._watched(job, "on loading"):
            exec(compile(self.origin, str(self.path), "exec"), names)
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

    @contextmanager
    def _watched(self, job: Job, when: str) -> Iterator[None]:
        """An error is given its line. And every line looks out for a cancel, to end any loop."""

        def on_line(frame: FrameType, event: str, _: object) -> Any:
            if job.cancelled:
                raise CancelledError
            return on_line

        debugger = sys.gettrace()
        sys.settrace(debugger if job is UNWATCHED else on_line)
        try:
            yield
        except CancelledError:
            raise
        except (Exception, SystemExit) as error:
            if not self.path:
                raise  # in Python, the traceback is the best report
            raise InputError(f"{self.name}, {self._place(error)}{when}: {error!r:.200}") from None
        finally:
            sys.settrace(debugger)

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
