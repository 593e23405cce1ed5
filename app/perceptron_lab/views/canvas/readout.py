"""The coordinates, score and prediction at the position of the pointer."""

from perceptron_core.base.language import _
from perceptron_core.base.marks import unmarked
from perceptron_core.base.phrases import with_colon
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.features import Features
from perceptron_core.exact.writing import short_text, vector_text
from perceptron_core.geometry.plane import probe
from perceptron_core.learning.spaces.conventions import Ties
from perceptron_core.learning.spaces.hypothesis import Several
from perceptron_core.runs.snapshot import Snapshot, errors_are_quick

from ...state.frame import Frame


def readout(frame: Frame, raw: Floats, index: int | None, shows_scores: bool) -> str:
    """Return the text for the position `raw`. `index` is the point there, if there is one."""
    text = vector_text(raw, write=lambda value: short_text(value, 10))
    if index is not None:
        row = _("point {row:,}").format(row=frame.lab.data.row_number(index))
        text = with_colon(row, text)
    if not (frame.standing and shows_scores):
        return text
    readings = _readings(frame.standing, raw).items()
    return text + "".join(f"«quiet|  {name}»\xa0{value}".rstrip() for name, value in readings)


def _readings(now: Snapshot, raw: Floats) -> dict[str, str]:
    space = now.run.space
    point = Features(raw[None], now.run.problem.transform)
    if isinstance(now.after, Several):
        winner = int(space.predictions(now.after, point)[0])
        return {
            _("scores"): vector_text(now.after.scores(point)[0], 10),
            _("predicted"): unmarked(space.label_text(winner)),
        }
    if not (now.run.linear or errors_are_quick(now.run)):
        return {}
    score, label, distance = probe(now.after, point, space.conventions.sign_of_zero)
    readings = {_("score"): short_text(score)}
    if not score and space.conventions.ties is Ties.MISTAKE:
        return readings | {_("a score of 0 is a mistake for either label"): ""}
    readings[_("predicted") if score else _("a tie, predicted")] = space.label_text(label)
    if distance is not None:
        readings[_("distance")] = short_text(distance, 3)
    return readings
