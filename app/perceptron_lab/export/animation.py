"""A whole run as a GIF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from perceptron_core.base.disk import whole_file
from perceptron_core.base.job import Job
from perceptron_core.base.language import _
from perceptron_core.runs.cursor import Cursor

from ..state.frame import Frame, Pace
from ..state.playback import beat_ends
from .figure import Figure
from .palette import Palette
from .stills import OnWindowThread, draw_here, image

WIDTHS = 200, 2_400
_MOST_SAMPLES = 120
_MOST_FRAMES = 320
_FRAME_MS = 60
_SAMPLE_MS = 120
_HOLD_MS = 3_000
_WATCHED_SPEED = 0.4  # updates a second
_EXPLAINED_BELOW = 0.3
_HURRIED_ABOVE = 2
_REST = 0.15  # the pause after an update, as a fraction of its time
_WATCHED_UP_TO = 24


def timeline(updates: int, speed: float | None = None) -> list[tuple[int, float, int]]:
    """Return the update number, phase and duration in milliseconds of each frame.

    `speed` is in updates per second. By default, it is chosen to suit the run's length. A long or
    fast run is sampled.
    """
    if not speed:
        speed = (
            _WATCHED_SPEED
            if updates <= _WATCHED_UP_TO
            else 1000 / _SAMPLE_MS * max(1, updates / _MOST_SAMPLES)
        )
    each = 1000 / speed
    tweens = min(round(each * (1 - _REST) / _FRAME_MS), _MOST_FRAMES // max(1, updates))
    frames = [(0, 1.0, min(1000, each))]
    if tweens >= 4:
        for t in range(1, updates + 1):
            frames += [(t, k / tweens, each * (1 - _REST) / (tweens - 1)) for k in range(1, tweens)]
            frames.append((t, 1.0, each * _REST))
    else:
        count = max(1, min(updates, _MOST_SAMPLES - 1, round(updates * each / _FRAME_MS)))
        steps = np.linspace(0, updates, count + 1)[1:].round().astype(int).tolist()
        frames += [(t, 1.0, updates * each / count) for t in steps]
    frames[-1] = updates, 1.0, _HOLD_MS
    return [(t, phase, round(min(60_000, max(20, ms)))) for t, phase, ms in frames]


def _pace_at(speed: float) -> Pace:
    if speed < _EXPLAINED_BELOW:
        return Pace.SLOW
    return Pace.USUAL if speed <= _HURRIED_ABOVE else Pace.HURRIED


class Animation:
    """An animated GIF of a whole run.

    `write` can run on any thread, provided that `call` draws on the GUI thread.
    """

    def __init__(
        self,
        figure: Figure,
        frame: Frame,
        width: int | None = None,
        speed: float | None = None,
        call: OnWindowThread = draw_here,
    ) -> None:
        assert frame.results
        self._figure = figure
        self._frame = replace(frame, pace=_pace_at(speed or _WATCHED_SPEED), holds_axes=True)
        self._updates = frame.results.run.updates
        self._ratio = (width or figure.size.width()) / figure.size.width()
        self._speed = speed
        self._call = call

    def _picture(self, t: int, share: float, job: Job) -> QImage:
        """Draw update `t` when the fraction `share` of its time has passed."""
        frame = self._frame.at(Cursor(t))
        phases, times = beat_ends(frame.beat_weights)
        frame = replace(frame, phase=float(np.interp(share, times, phases)))
        return self._call(lambda: image(self._figure.sheet(frame), self._ratio), job)

    def write(self, path: Path, job: Job) -> None:
        from PIL import Image

        plan = timeline(self._updates, self._speed)
        # With one palette for all frames, static areas do not change, which keeps the file small.
        palette = Palette(*(self._picture(*plan[k][:2], job) for k in (-1, len(plan) // 3)))

        def frames() -> Iterator[Image.Image]:
            for number, (t, phase, _milliseconds) in enumerate(plan):
                job.tick(_("Drawing the GIF"), number, len(plan))
                indexed = Image.fromarray(palette.places_of(self._picture(t, phase, job)))
                indexed.putpalette(palette.as_bytes())
                yield indexed

        pictures = frames()
        durations = [each[-1] for each in plan]
        with whole_file(path) as file:
            next(pictures).save(
                file,
                "GIF",
                save_all=True,
                append_images=pictures,
                duration=durations,
                loop=0,
                optimize=False,
            )
