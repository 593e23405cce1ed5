"""This table has every view, by the name that labs and the command line know it by."""

from perceptron_core.base.language import N_, _
from perceptron_core.runs.run import Run
from perceptron_core.teaching.lesson import DERIVATION

from .canvas.view import Canvas
from .derivation.view import Derivation
from .gram import Gram
from .histogram import TrialsHistogram
from .lifted import Lifted
from .plots.view import Plots
from .proof import ProofSteps
from .squeeze import Squeeze
from .view import Obstacle, View
from .visits import VisitTable
from .weight_image import WeightImage
from .weight_space import WeightSpaceMap

VIEWS: dict[str, type[View]] = {
    "canvas": Canvas,
    "plots": Plots,
    "squeeze": Squeeze,
    "proof": ProofSteps,
    DERIVATION: Derivation,
    "lifted": Lifted,
    "weight-space": WeightSpaceMap,
    "gram": Gram,
    "visits": VisitTable,
    "weight-image": WeightImage,
    "histogram": TrialsHistogram,
}


class Unknown(View):
    """This stands in for a name that the table lacks, as a damaged lab may have."""

    title = N_("Unknown view")
    about = title

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle:
        sentence = _("There is no such view. There are: {names}.")
        return Obstacle(sentence.format(names=", ".join(VIEWS)))


def view_named(name: str) -> type[View]:
    return VIEWS.get(name, Unknown)


def main_share(stage: tuple[str, ...]) -> float:
    """Return the main view's share of the stage's width."""
    return 1 - sum(view_named(name).share_as_companion for name in stage[1:])
