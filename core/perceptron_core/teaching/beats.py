"""An update told in beats: which beats it has, and one sentence for each."""

from typing import cast

import numpy as np

from ..exact.arrays import Floats
from ..exact.geometry import angle_between
from ..learning.events import Step
from ..learning.forms.words import number_text, sign
from ..learning.spaces.linear import LinearSpace
from ..runs.snapshot import Snapshot
from .narration import narrate

BEATS = ("point", "angle", "flip", "slide", "swing")
HURRIED = BEATS[-2:]


def beats_of(snapshot: Snapshot) -> tuple[str, ...]:
    """Only where w is an arrow in the plane is there more to see than the swing."""
    run, step = snapshot.run, snapshot.step
    has_arrows = isinstance(run.space, LinearSpace) and run.settings.polynomial == 1
    if not (step and has_arrows and run.data.features <= 2):
        return BEATS[-1:]
    if step.index is None:
        return HURRIED
    return BEATS if run.space.is_binary else tuple(beat for beat in BEATS if beat != "angle")


def angle_of_point(step: Step) -> float | None:
    """Between x and the w before. x₀ counts, so this is not quite the angle on the canvas."""
    return angle_between(cast(Floats, step.weights_before), cast(Floats, step.x))


def narrate_beat(snapshot: Snapshot, beat: str) -> list[str]:
    """The step's lines as far as the picture has got, and what happens in it now."""
    step, beats, lines = snapshot.step, beats_of(snapshot), narrate(snapshot)
    assert step
    title = lines[0].partition("«quiet|  ·  leaves")[0]
    count = f"«quiet|  ·  beat {beats.index(beat) + 1} of {len(beats)}»"
    known = {"point": 0, "angle": 1, "flip": 1}.get(beat, 2)
    return [title + count, f"«step|{_sentence(snapshot, step, beat)}»", *lines[1 : 1 + known]]


def _sentence(snapshot: Snapshot, step: Step, beat: str) -> str:
    name, is_binary = snapshot.run.step_name, step.space.is_binary
    if beat == "point":
        return f"x is the arrow from the origin to point {step.row:,}."
    if beat == "angle":
        return _angle(step)
    if beat == "flip" and not is_binary:
        return "The right class gains η·x. A class that loses it has it turned round."
    if beat == "flip":
        turn = angle_between(cast(Floats, step.added), cast(Floats, step.x))
        if turn is None:
            return f"{name} is 0, so there is nothing to add."
        way = {0: "points the same way as x", 180: "is x turned round"}.get(round(turn))
        return f"y = {sign(step.label)}, and {name} {way or 'points elsewhere'}."
    if beat == "slide":
        return f"{name} slides to the tip of " + ("w_{t−1}." if is_binary else "each w that moves.")
    return "w moves to the new tip, and the boundary swings with it."


def _angle(step: Step) -> str:
    if (angle := angle_of_point(step)) is None:
        return "w = 0 has no direction, so w·x = 0." if np.any(step.x) else "x = 0, so w·x = 0."
    dot = (step.score or 0) + float(step.space.conventions.threshold)
    size = "a right angle" if not dot else "acute" if dot > 0 else "obtuse"
    counting = "The arc leaves out x₀. With it, the" if step.space.x0 else "The"
    return f"{counting} angle of x to w is {angle:.0f}°: {size}, so w·x = {number_text(dot)}."
