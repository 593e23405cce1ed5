"""The web player in a notebook."""

import html
from dataclasses import dataclass, field

from perceptron_core import Run
from perceptron_core.base import parsers
from perceptron_core.base.disk import FilePath, write_text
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
        write_text(path, self.document)


def player(run: Run, *views: str, dark: bool = False) -> Embedded:
    """Make this the last line of a cell. `views` are one or two, such as "canvas", "squeeze"."""
    shown = Shown(views) if views else Shown()
    start_qt(off_screen=True)

    from .export.player import Player
    from .graphics.theme import Theme
    from .state.results import Results
    from .views.table import VIEWS

    for name in views:
        parsers.named("view", parsers.one_of(VIEWS), name)

    lab = Lab(run.data, run.settings, run.problem.test, rule=run.problem.rule)
    drawn = Player(Theme(dark), UNWATCHED).of_run(
        Moment(lab, shown=shown), Results.of(run, UNWATCHED)
    )
    return Embedded(drawn)
