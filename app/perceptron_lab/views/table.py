"""The table of all views, by the names used in labs and on the command line."""

from perceptron_core.runs.moment import Stage, ViewName

from .canvas.view import Canvas
from .derivation.view import Derivation
from .gram import Gram
from .histogram import TrialsHistogram
from .lifted import Lifted
from .neuron import NeuronDiagram
from .plots.view import Plots
from .proof import ProofSteps
from .squeeze import Squeeze
from .view import View
from .visits import VisitTable
from .weight_image import WeightImage
from .weight_space import WeightSpaceMap

VIEWS: dict[ViewName, type[View]] = {
    ViewName.CANVAS: Canvas,
    ViewName.PLOTS: Plots,
    ViewName.SQUEEZE: Squeeze,
    ViewName.PROOF: ProofSteps,
    ViewName.DERIVATION: Derivation,
    ViewName.NEURON: NeuronDiagram,
    ViewName.LIFTED: Lifted,
    ViewName.WEIGHT_SPACE: WeightSpaceMap,
    ViewName.GRAM: Gram,
    ViewName.VISITS: VisitTable,
    ViewName.WEIGHT_IMAGE: WeightImage,
    ViewName.HISTOGRAM: TrialsHistogram,
}


def main_share(stage: Stage) -> float:
    """Return the fraction of the central area that the main view takes."""
    return 1 - sum(VIEWS[name].share_as_second_view for name in stage[1:])


def is_stacked(stage: Stage) -> bool:
    """Return whether the second view is below the main one, instead of beside it."""
    return any(VIEWS[name].goes_below for name in stage[1:])
