"""Points and weights as images, for features that are the pixels of a square image."""

import math
from dataclasses import dataclass
from typing import cast

import numpy as np

from ..exact.arrays import Floats, largest_size
from ..learning.spaces.hypothesis import Linear
from ..learning.spaces.linear import LinearSpace
from ..runs.run import Run
from ..runs.snapshot import Snapshot

_LEAST_SIDE = 4


def image_side(run: Run) -> int | None:
    side = math.isqrt(run.data.features)
    has_pixel_weights = isinstance(run.space, LinearSpace) and run.settings.polynomial == 1
    return (
        side if side >= _LEAST_SIDE and side**2 == run.data.features and has_pixel_weights else None
    )


@dataclass(frozen=True, eq=False)
class Tile:
    """One square image, of a point or of a weight vector."""

    pixels: Floats
    """Pixel values between −1 and 1."""
    label: int | None
    """The class of the point or of the w. None for the single w of a two-class run."""
    change: int = 0
    """The change to this w: +1 if the update added the point, and −1 if it subtracted it."""


def _scaled(values: Floats, side: int) -> Floats:
    return values.reshape(-1, side, side) / (largest_size(values) or 1.0)


def row_tile(snapshot: Snapshot, side: int) -> Tile | None:
    visit = snapshot.visit
    return (
        None
        if not visit or visit.point is None
        else Tile(_scaled(visit.point, side)[0], visit.label)
    )


def weight_tiles(snapshot: Snapshot, side: int) -> list[Tile]:
    """Return a tile for each w, all on one scale."""
    weights = np.atleast_2d(cast(Linear, snapshot.after).weights)
    changes, step = np.zeros(len(weights)), snapshot.step
    if step and step.x is not None:
        changes = np.sign(np.atleast_2d(cast(Floats, step.added)) @ step.x)
    labels = [None] if snapshot.run.space.is_binary else snapshot.run.data.class_labels.tolist()
    each = zip(_scaled(weights[:, 1:], side), labels, changes.astype(int).tolist(), strict=True)
    return [Tile(*parts) for parts in each]
