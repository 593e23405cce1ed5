"""An update can be told in beats. This says which beats it has, with one sentence for each."""

from enum import Enum, auto

import numpy as np

from ..base.language import _
from ..base.phrases import joined
from ..exact.geometry import angle_between
from ..exact.vector import signed_float
from ..exact.writing import number_text
from ..learning.events import Step
from ..learning.forms.words import label_text
from ..learning.spaces.linear import LinearSpace
from ..runs.snapshot import Snapshot
from .narration import GAP, title, working

_RIGHT_ANGLE = 90
_HALF_TURN = 180


class Beat(Enum):
    POINT = auto()
    ANGLE = auto()
    FLIP = auto()
    SLIDE = auto()
    SWING = auto()


HURRIED = (Beat.SLIDE, Beat.SWING)
_LINES_KNOWN = {Beat.POINT: 0, Beat.ANGLE: 1, Beat.FLIP: 1}


def beats_of(snapshot: Snapshot) -> tuple[Beat, ...]:
    """Only where w is an arrow in the plane is there more to see than the swing."""
    run = snapshot.run
    has_arrows = isinstance(run.space, LinearSpace) and run.settings.polynomial == 1
    if not (snapshot.step and has_arrows and run.data.features <= 2):
        return (Beat.SWING,)
    if not run.space.visits_single_rows:
        return HURRIED
    if not run.space.is_binary:
        return (Beat.POINT, Beat.FLIP, *HURRIED)
    return tuple(Beat)


def angle_of_point(step: Step) -> float | None:
    """Return the angle of x to the w before. x₀ counts, so it is not quite that on the canvas."""
    assert step.weights_before is not None and step.x is not None
    return angle_between(step.weights_before, step.x)


def degrees_text(angle: float, dot: float) -> str:
    """Write an angle in whole degrees. It reads 90° only if the dot product is 0.

    >>> degrees_text(90.2, -0.01), degrees_text(90.0, 0), degrees_text(45.2, 3)
    ('just over 90°', '90°', '45°')
    """
    if not dot or round(angle) != _RIGHT_ANGLE:
        return f"{angle:.0f}°"
    return _("just under 90°") if dot > 0 else _("just over 90°")


def dot_product(step: Step) -> float:
    """Return w·x before the update, with an exact sign."""
    threshold = step.space.conventions.threshold
    return signed_float(step.space.score(step.before, step.visited) + threshold)


def narrate_beat(snapshot: Snapshot, beat: Beat) -> list[str]:
    """Return the step's lines as far as the picture has got, and what happens in it now."""
    assert snapshot.step
    beats = beats_of(snapshot)
    place = _("beat {number} of {count}").format(number=beats.index(beat) + 1, count=len(beats))
    return [
        f"{title(snapshot)}«quiet|{GAP}{place}»",
        f"«step|{_sentence(snapshot.step, snapshot.run.step_name, beat)}»",
        *working(snapshot)[: _LINES_KNOWN.get(beat, 2)],
    ]


def _sentence(step: Step, name: str, beat: Beat) -> str:
    match beat:
        case Beat.POINT:
            return _("x is the arrow from the origin to point {row:,}.").format(row=step.row)
        case Beat.ANGLE:
            return _angle(step)
        case Beat.FLIP if step.space.is_binary:
            return _flip(step).format(y=label_text(step), step=name)
        case Beat.FLIP:
            sentence = _(
                "A class that gains {step} has it as it is. One that loses it turns it round."
            )
            return sentence.format(step=name)
        case Beat.SLIDE | Beat.SWING if step.after == step.before:
            return _("Nothing is added, so w and the boundary stay where they are.")
        case Beat.SLIDE if step.space.is_binary:
            return _("{step} slides to the tip of w_{{t−1}}.").format(step=name)
        case Beat.SLIDE:
            return _("{step} slides to the tip of each w that moves.").format(step=name)
        case Beat.SWING:
            return _("w moves to the new tip, and the boundary swings with it.")


def _flip(step: Step) -> str:
    assert step.added is not None and step.x is not None
    turn = angle_between(step.added, step.x)
    if turn is None:
        return _("{step} is 0, so there is nothing to add.")
    if round(turn) == 0:
        return _("y = {y}, and {step} points the same way as x.")
    if round(turn) == _HALF_TURN:
        return _("y = {y}, and {step} is x turned round.")
    return _("y = {y}, and {step} points elsewhere.")


def _angle(step: Step) -> str:
    angle = angle_of_point(step)
    if angle is None and np.any(step.space.rows[step.visited].numerators):
        return _("w = 0 has no direction, so w·x = 0.")
    if angle is None:
        return _("x = 0, so w·x = 0.")
    dot = dot_product(step)
    if dot > 0:
        sentence = _("The angle of x to w is {angle}: acute, so w·x = {dot}.")
    elif dot < 0:
        sentence = _("The angle of x to w is {angle}: obtuse, so w·x = {dot}.")
    else:
        sentence = _("The angle of x to w is {angle}: a right angle, so w·x = {dot}.")
    sentence = sentence.format(angle=degrees_text(angle, dot), dot=number_text(dot))
    if step.space.x0:
        return joined(sentence, _("That counts x₀, which the arc leaves out."))
    return sentence
