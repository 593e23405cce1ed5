"""Which illustrations there are, by their names in VIEWS."""

from collections.abc import Callable

from ...state.session import Session
from .base import Illustration, IllustrationView
from .gram import Gram
from .lifted import Lifted, LiftedView
from .proof import ProofSteps, ProofView
from .squeeze import Squeeze
from .visits import VisitTable
from .weight_image import WeightImage
from .weight_space import WeightSpaceMap, WeightSpaceView

ILLUSTRATIONS: dict[str, type[Illustration]] = {
    "squeeze": Squeeze,
    "proof": ProofSteps,
    "lifted": Lifted,
    "weight-space": WeightSpaceMap,
    "gram": Gram,
    "visits": VisitTable,
    "weight-image": WeightImage,
}
_WITH_GESTURES: dict[str, Callable[[Session], IllustrationView]] = {
    "proof": ProofView,
    "lifted": LiftedView,
    "weight-space": WeightSpaceView,
}


def illustration_view(name: str, session: Session) -> IllustrationView:
    if name in _WITH_GESTURES:
        return _WITH_GESTURES[name](session)
    return IllustrationView(session, ILLUSTRATIONS[name]())
