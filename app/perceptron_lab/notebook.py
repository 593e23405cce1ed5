"""The web player in a notebook."""

import html
from dataclasses import dataclass, field
from pathlib import Path

from perceptron_core import Run
from perceptron_core.base.disk import FilePath
from perceptron_core.base.job import UNWATCHED
from perceptron_core.runs.lab import Lab
from perceptron_core.teaching.lesson import Moment, Shown

from .cli.desktop import start_qt

_HEIGHT = 780


@dataclass(frozen=True)
class Embedded:
    document: str = field(repr=False)

    def _repr_html_(self) -> str:
        """In a frame of its own, which keeps its keys and styles apart from the notebook's."""
        return (
            '<iframe sandbox="allow-scripts" title="Perceptron Lab" width="100%" '
            f'height="{_HEIGHT}" style="border: 0" srcdoc="{html.escape(self.document)}"></iframe>'
        )

    def save(self, path: FilePath) -> None:
        from .export.player import write_page

        write_page(self.document, Path(path))


def player(run: Run, *views: str, dark: bool = False) -> Embedded:
    """Make this the last line of a cell. `views` are one or two, such as "canvas", "squeeze"."""
    shown = Shown(views) if views else Shown()
    start_qt(off_screen=True)

    from .export.player import Player
    from .graphics.theme import Theme
    from .state.frame import Results

    lab = Lab(run.data, run.settings, run.problem.test, rule=run.problem.rule)
    drawn = Player(Theme(dark), UNWATCHED).of_run(
        Moment(lab, shown=shown), Results.of(run, UNWATCHED)
    )
    return Embedded(drawn)
