"""The keywords of `train`, written out so that an editor can suggest them."""

from collections.abc import Callable, Sequence
from typing import Any, TypedDict

from numpy.typing import ArrayLike

from .base.disk import FilePath
from .files.tables.options import Column

Rule = Callable[..., Any] | FilePath
"""A custom rule: a function update(w, x, y, t), or a file that defines one."""


class Keywords(TypedDict, total=False):
    """The keyword arguments of `train` and `train_many`, with their types."""

    algorithm: str
    multiclass: str
    class_ties: str
    kernel: str
    degree: int
    coef0: float
    gamma: float | None
    order: str
    start_row: int
    first_rows: Sequence[int] | None
    ties: str
    update: str
    margin: float
    threshold: float | None
    eta: float | None
    x0: float
    init: str | ArrayLike
    counts: Sequence[int] | None
    seed: int
    test_share: float
    max_updates: int | None
    max_passes: int | None
    stop_after_correct: int | None
    scale: float | None
    standardize: bool
    polynomial: int
    show_bias: str
    wf: str | ArrayLike
    preset: str | None
    rule: Rule | None
    test: tuple[ArrayLike, ArrayLike] | ArrayLike | FilePath | None

    # How a table is read:
    encoding: str | None
    sheet: str | None
    skip_rows: int
    transpose: bool
    decimal: str | None
    labels: FilePath | None
    label: Column | None
    features: Sequence[Column] | None
    classes: Sequence[object] | None
    positive: object
    negative: object
    drop_incomplete: bool
