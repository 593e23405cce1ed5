"""The parts (beats) in which an update is animated, with one sentence for each."""

from enum import Enum, auto

from ..base.language import _
from ..base.phrases import joined
from ..exact.geometry import angle_between
from ..exact.vector import signed_float
from ..learning.events import Step
from ..learning.forms.words import label_text
from ..learning.spaces.linear import LinearSpace
from ..runs.snapshot import Snapshot
from .narration import GAP, addend_name, heading, reason, title, working

_RIGHT_ANGLE = 90
_HALF_TURN = 180


class Beat(Enum):
    """One part of an update as it is drawn."""

    POINT = auto()
    CHECK = auto()
    """Why the point is a mistake: the side that it is on, or without a bias its angle to w."""
    FLIP = auto()
    SLIDE = auto()
    SWING = auto()


HURRIED = (Beat.SLIDE, Beat.SWING)
_LINES_KNOWN = {Beat.POINT: 0, Beat.CHECK: 1, Beat.FLIP: 1}


def beats_of(snapshot: Snapshot) -> tuple[Beat, ...]:
    """Return the parts in which an update is animated. Without arrows, there is only the turn."""
    run = snapshot.run
    has_arrows = isinstance(run.space, LinearSpace) and run.settings.polynomial == 1
    if not (snapshot.step and has_arrows and run.data.features <= 2):
        return (Beat.SWING,)
    if not run.space.visits_single_rows:
        return HURRIED
    if not run.space.is_binary:
        return (Beat.POINT, Beat.FLIP, *HURRIED)
    return tuple(Beat)


def angle_of_point(snapshot: Snapshot) -> float | None:
    """Return the angle between x and the w before the update, if it is the one on the canvas."""
    step = snapshot.step
    if not (step and snapshot.run.is_true_in_plane):
        return None
    if step.weights_before is None or step.x is None:
        return None
    return angle_between(step.weights_before, step.x)


def degrees_text(angle: float, dot: float) -> str:
    """Write an angle in whole degrees. It reads 90° only if the dot product is 0.

    >>> degrees_text(90.2, -0.01), degrees_text(90.0, 0), degrees_text(45.2, 3)
    ('just over 90°', '90°', '45°')
    """
    if not dot or round(angle) != _RIGHT_ANGLE:
        return f"{angle:.0f}°"
    return _("just under 90°") if dot > 0 else _("just over 90°")


def exact_score(step: Step) -> float:
    """Return the score before the update, with an exact sign."""
    return signed_float(step.space.score(step.before, step.visited))


def narrate_beat(snapshot: Snapshot, beat: Beat, explains: bool = True) -> list[str]:
    """Return the lines of text for the parts of the update that have been drawn so far.

    With `explains`, the first line describes the current part.
    """
    assert snapshot.step
    lines = working(snapshot)[: _LINES_KNOWN.get(beat)]
    if not explains:
        return [heading(snapshot), *lines]
    beats = beats_of(snapshot)
    place = _("part {number} of {count}").format(number=beats.index(beat) + 1, count=len(beats))
    sentence = joined(title(snapshot), _sentence(snapshot, beat))
    return [f"{sentence}«quiet|{GAP}{place}»", *lines]


def _sentence(snapshot: Snapshot, beat: Beat) -> str:
    step = snapshot.step
    assert step
    name = f"«step|{addend_name(snapshot)}»"
    match beat:
        case Beat.POINT:
            return _("x is the arrow from the origin to point {row:,}.").format(row=step.row)
        case Beat.CHECK:
            return _check(snapshot, step)
        case Beat.FLIP if step.space.is_binary:
            return _flip(step).format(y=label_text(step), step=name)
        case Beat.FLIP:
            sentence = _("Add {step} to the correct class, and subtract it from the wrong ones.")
            return sentence.format(step=name)
        case Beat.SLIDE | Beat.SWING if step.after == step.before:
            return _("Nothing is added, so w and the boundary stay where they are.")
        case Beat.SLIDE if step.space.is_binary:
            return _("To add {step} to w, put its tail at the tip of w.").format(step=name)
        case Beat.SLIDE:
            return _("The vector {step} is drawn from the tip of each w that changes.").format(
                step=name
            )
        case Beat.SWING:
            return _("w moves to the new tip, and the boundary turns with it.")


def _flip(step: Step) -> str:
    assert step.added is not None and step.x is not None
    turn = angle_between(step.added, step.x)
    if turn is None:
        return _("{step} is 0, so there is nothing to add.")
    if round(turn) == 0:
        return _("The label is {y}. The update {step} points the same way as x.")
    if round(turn) == _HALF_TURN:
        return _("The label is {y}. The update {step} points the opposite way to x.")
    return _("The label is {y}. The update {step} points in another direction.")


def _check(snapshot: Snapshot, step: Step) -> str:
    angle = angle_of_point(snapshot)
    if angle is None:
        return reason(snapshot)
    dot = exact_score(step)
    if dot > 0:
        sentence = _("The angle between w and x is {angle}, which is acute, so w·x > 0.")
    elif dot < 0:
        sentence = _("The angle between w and x is {angle}, which is obtuse, so w·x < 0.")
    else:
        sentence = _("The angle between w and x is {angle}, a right angle, so w·x = 0.")
    label = _("The label is {y}.").format(y=label_text(step))
    return joined(sentence.format(angle=degrees_text(angle, dot)), label)
