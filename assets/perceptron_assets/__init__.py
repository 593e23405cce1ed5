"""The files that come with Perceptron Lab: icons, examples and lessons."""

from dataclasses import dataclass
from pathlib import Path

from perceptron_core.base.language import N_, NP_

FOLDER = Path(__file__).parent
MANUAL = FOLDER / "manual" if (FOLDER / "manual").exists() else FOLDER.parents[1] / "docs"
"""Folder of the manual: a copy of the docs in a wheel, or the docs themselves in a clone."""


@dataclass(frozen=True)
class Example:
    """A built-in example data set."""

    title: str
    classes: tuple[str, str] | None = None
    """The negative and the positive class, for a file that has more than two."""
    credit: str = ""


EXAMPLES = {
    "li-hang": Example(NP_("title", "Li Hang's three points")),
    "and": Example(NP_("title", "AND")),
    "or": Example(NP_("title", "OR")),
    "xor": Example(NP_("title", "XOR")),
    "wide-margin": Example(NP_("title", "Wide margin")),
    "narrow-margin": Example(NP_("title", "Narrow margin")),
    "tight": Example(NP_("title", "Tight bound")),
    "iris": Example(
        NP_("title", "Iris"),
        ("Iris-setosa", "Iris-versicolor"),  # not translated: the file's labels
        N_("Iris was measured by Edgar Anderson (1935) and published by R. A. Fisher (1936)."),
    ),
    "digits": Example(
        NP_("title", "Handwritten digits"),
        ("8", "3"),
        N_("The digits were collected by E. Alpaydin and C. Kaynak (1998)."),
    ),
}


def example_path(name: str) -> Path:
    return FOLDER / "examples" / f"{name}.csv"
