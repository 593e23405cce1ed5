"""The mathematics and the files of Perceptron Lab. Nothing in here imports Qt."""

from .api import train, train_many
from .errors import InputError
from .notes import ColumnLeftOutWarning
from .run import Run, Step
from .settings import Settings

__all__ = ["ColumnLeftOutWarning", "InputError", "Run", "Settings", "Step", "train", "train_many"]
