"""CSV output of points, and of a run's predictions for its test points."""

import numpy as np

from ..base.errors import InputError
from ..base.job import UNWATCHED, Job
from ..base.language import _
from ..data.dataset import Dataset
from ..runs.csv_out import Csv, blocks_of
from ..runs.run import Run


def _feature_names(data: Dataset) -> list[str]:
    return list(data.names) or [f"x{j + 1}" for j in range(data.features)]


def points_csv(data: Dataset, job: Job = UNWATCHED) -> Csv:
    columns = [data.points, data.classes.numbers(data.labels)]
    return Csv([*_feature_names(data), "label"], blocks_of(columns, job))


def predictions_csv(run: Run, job: Job = UNWATCHED) -> Csv:
    test = run.problem.test
    if not test:
        raise InputError(_("There are no test points to predict. Load a test file first."))
    scores = run.decision_function(test.points)
    predicted = run.space.predictions(run.result, run.problem.test_features)
    scores = scores.max(axis=1) if scores.ndim > 1 else scores  # the highest class score
    columns = [
        test.row_numbers(np.arange(len(test))).astype(float),
        test.points,
        run.data.classes.numbers(test.labels),
        np.array([float(f"{score:.14g}") for score in scores.tolist()]),
        run.data.classes.numbers(predicted),
    ]
    names = ["row", *_feature_names(test), "label", "score", "prediction"]
    return Csv(names, blocks_of(columns, job))
