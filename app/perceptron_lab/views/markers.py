"""The markers of labelled points, which several views draw."""

from dataclasses import replace

from perceptron_core.exact.arrays import Floats, Ints

from ..graphics.items import Symbol
from ..graphics.scene_items import SceneItems, Z
from ..graphics.theme import class_corners, class_role


def marker(label: int, size: float, is_hollow: bool = False) -> Symbol:
    """Return the symbol for a label: a circle for +1, and a square for −1.

    A test point without a label is a grey circle.
    """
    role = class_role(label) if label else "quiet"
    symbol = Symbol(size, "", role, 1.4) if is_hollow else Symbol(size, role, "paper")
    return replace(symbol, corners=class_corners(label))


def show_markers(
    parts: SceneItems,
    name: str,
    places: Floats,
    labels: Ints,
    size: float,
    is_hollow: bool = False,
    z: Z = Z.POINTS,
) -> None:
    for label in sorted(set(labels.tolist())):
        parts.marks(f"{name} {label:+}", places[labels == label], marker(label, size, is_hollow), z)
