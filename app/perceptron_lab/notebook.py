"""The web player in a notebook."""

import base64
import html
from dataclasses import dataclass, field

from perceptron_core import Run
from perceptron_core.base import parsers
from perceptron_core.base.disk import FilePath, write_text
from perceptron_core.base.job import UNWATCHED
from perceptron_core.base.language import _
from perceptron_core.runs.cursor import LAST, Cursor
from perceptron_core.runs.lab import Lab
from perceptron_core.runs.moment import Moment, Shown, ViewName

from .cli.desktop import start_drawing

_HEIGHT = 780
_STILL_WIDTH = 840


@dataclass(frozen=True)
class Embedded:
    """The web player of a run, in a form that a notebook can display."""

    document: str = field(repr=False)
    still: bytes = field(repr=False)
    """A PNG of the end of the run, shown where scripts are not allowed."""

    def _repr_html_(self) -> str:
        """Return the player in an iframe, which isolates its key handling and styles.

        An untrusted notebook removes the iframe, and also the style that hides the still image.
        """
        picture = base64.b64encode(self.still).decode()
        remark = _("Trust this notebook, or run the cell again, to step through the run.")
        cell = (
            '<iframe sandbox="allow-scripts" title="Perceptron Lab" width="100%" '
            f'height="{_HEIGHT}" style="border: 0" srcdoc="{html.escape(self.document)}"></iframe>'
            "<style>.perceptron-lab-still { display: none }</style>"
            '<div class="perceptron-lab-still">'
            f'<img alt="Perceptron Lab" width="{_STILL_WIDTH}" '
            f'src="data:image/png;base64,{picture}">'
            f"<p>{remark}</p></div>"
        )
        return cell.encode("ascii", "xmlcharrefreplace").decode()  # the page may lack a charset

    def _repr_png_(self) -> bytes:
        return self.still

    def save(self, path: FilePath) -> None:
        write_text(path, self.document)


def player(run: Run, *views: str, dark: bool = False) -> Embedded:
    """Return a player for the run. To display it, make this call the last line of a cell.

    `views` names one or two views, such as "canvas" and "squeeze".
    """
    stage = tuple(ViewName(parsers.named("view", parsers.one_of(ViewName), name)) for name in views)
    shown = Shown(stage) if stage else Shown()
    start_drawing()

    from .course.web.player import Player
    from .export.figure import Figure
    from .export.stills import content_of
    from .graphics.theme import Theme
    from .state.frame import Frame
    from .state.results import Results

    lab = Lab(run.data, run.settings, run.problem.test, rule=run.problem.rule)
    moment = Moment(lab, Cursor(LAST), shown)
    results = Results.of(run, UNWATCHED)
    figure = Figure.of(None, shown)
    at_the_end = figure.completed(Frame.of(moment, results, Theme(dark)), UNWATCHED)
    document = Player(Theme(dark), UNWATCHED).of_run(moment, results)
    return Embedded(document, content_of(figure.sheet(at_the_end), ".png"))
