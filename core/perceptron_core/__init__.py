"""The mathematics and the files of Perceptron Lab. Nothing in here imports Qt."""

from .api import check, train, train_many
from .base.errors import InputError
from .base.notes import ColumnLeftOutWarning
from .forms.events import Step, Visit
from .runs.run import Run
from .settings.settings import Settings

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
]
