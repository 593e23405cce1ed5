"""The mathematics and the files of Perceptron Lab. Nothing in here imports Qt."""

from .api import train, train_many
from .errors import InputError
from .run import Run, Step
from .settings import Settings

__all__ = ["InputError", "Run", "Settings", "Step", "train", "train_many"]
