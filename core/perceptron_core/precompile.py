"""Compiles the loop of every form ahead of need. Run as a module, it fills numba's cache."""

import numpy as np

from .algorithms import FORMS
from .dataset import Dataset
from .job import UNWATCHED
from .lab import Lab
from .settings import Settings


def precompile() -> None:
    data = Dataset(np.array([[1.0], [2.0]]), np.array([1, -1], np.int8))
    for name, form in FORMS.items():
        problem = Lab(data, Settings(algorithm=name)).problem()
        form.learn(problem.task(0, UNWATCHED, compile_at_once=True))


if __name__ == "__main__":
    precompile()
