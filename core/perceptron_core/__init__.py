"""This is the mathematics and the files of Perceptron Lab. Nothing in here imports Qt."""

from .api import check, train, train_many
from .base.catalogues import use_language
from .base.errors import InputError
from .base.notes import ColumnLeftOutWarning
from .learning.events import Step, Visit
from .learning.settings.settings import Settings
from .runs.run import Run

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
