"""The mathematics and the file formats of Perceptron Lab. Nothing in this package imports Qt."""

from typing import TYPE_CHECKING

from .api import train, train_many
from .base.catalogues import use_language
from .base.errors import InputError
from .base.notes import ColumnLeftOutWarning
from .learning.events import Step, Visit
from .learning.settings.settings import Settings
from .runs.run import Run

if TYPE_CHECKING:
    from .course.api import check

__all__ = [
    "ColumnLeftOutWarning",
    "InputError",
    "Run",
    "Settings",
    "Step",
    "Visit",
    "check",
    "train",
    "train_many",
    "use_language",
]


def __getattr__(name: str) -> object:
    """Import `check` on first use, so that `train` does not load the grader."""
    if name != "check":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")  # not translated
    from .course.api import check

    return check


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
