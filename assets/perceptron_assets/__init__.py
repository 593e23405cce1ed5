"""The files that come with Perceptron Lab: icons, examples and lessons."""

from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent
MANUAL = FOLDER / "manual" if (FOLDER / "manual").exists() else FOLDER.parents[1] / "docs"
"""A wheel has a copy of the clone's docs."""


@dataclass(frozen=True)
class Example:
    title: str
    classes: tuple[str, str] | None = None
    """The negative and the positive class, for a file that has more than two."""
    credit: str = ""


EXAMPLES = {
    "li-hang": Example("Li Hang's three points"),
    "and": Example("AND"),
    "or": Example("OR"),
    "xor": Example("XOR"),
    "wide-margin": Example("Wide margin"),
    "narrow-margin": Example("Narrow margin"),
    "tight": Example("Tight bound"),
    "iris": Example(
        "Iris",
        ("Iris-setosa", "Iris-versicolor"),
        "Iris was measured by Edgar Anderson (1935) and published by R. A. Fisher (1936).",
    ),
    "digits": Example(
        "Handwritten digits",
        ("8", "3"),
        "The digits were collected by E. Alpaydin and C. Kaynak (1998).",
    ),
}


def example_path(name: str) -> Path:
    return FOLDER / "examples" / f"{name}.csv"
