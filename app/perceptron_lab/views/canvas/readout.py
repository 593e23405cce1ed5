"""What the current w makes of the place under the pointer."""

from perceptron_core.base.marks import unmarked
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.features import Features
from perceptron_core.exact.writing import short_text, vector_text
from perceptron_core.geometry.plane import probe
from perceptron_core.learning.spaces.conventions import Ties
from perceptron_core.learning.spaces.hypothesis import Several
from perceptron_core.runs.snapshot import errors_are_quick

from ...state.frame import Frame


def readout(frame: Frame, raw: Floats, index: int | None, tells_scores: bool) -> str:
    """`index` is the point at that place, if there is one."""
    text, now = vector_text(raw, write=lambda value: short_text(value, 10)), frame.standing
    if index is not None:
        text = f"row {frame.shown.lab.data.row_number(index):,}: {text}"
    if not (now and tells_scores):
        return text
    space, point = now.run.space, Features(raw[None], now.run.problem.transform)
    if isinstance(now.after, Several):
        scores = vector_text(now.after.scores(point)[0], 10)
        winner = unmarked(space.label_text(int(space.predictions(now.after, point)[0])))
        return f"{text}«quiet|  scores» {scores}«quiet|  predicted» {winner}"
    if not (now.run.linear or errors_are_quick(now.run)):
        return text
    score, label, distance = probe(now.after, point, space.conventions.sign_of_zero)
    text += f"«quiet|  score» {short_text(score)}"
    if not score and space.conventions.ties is Ties.MISTAKE:
        return f"{text}«quiet|  a tie, which is a mistake whatever y is»"
    text += f"«quiet|  {'predicted' if score else 'a tie, predicted'}» {space.label_text(label)}"
    return text + ("" if distance is None else f"«quiet|  distance» {short_text(distance, 3)}")
