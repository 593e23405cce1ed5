"""A whole run as a GIF."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from perceptron_core.arrays import Ints
from perceptron_core.formats.disk import whole_file
from perceptron_core.job import Job

from ..state.frame import Frame
from .figure import Figure
from .stills import image

_MOST_FRAMES = 120
_TWEENED_UP_TO = 24
_PHASES = (0.12, 0.24, 0.35, 0.45, 0.53, 0.61, 0.7)
_TWEEN_MS, _REST_MS, _SAMPLE_MS, _HOLD_MS = 60, 500, 120, 3_000


def timeline(updates: int) -> list[tuple[int, float, int]]:
    """The step, phase and milliseconds of each frame. A long run is sampled."""
    steps = np.unique(np.linspace(0, updates, _MOST_FRAMES).round().astype(int)).tolist()
    frames = []
    for t in steps:
        if updates <= _TWEENED_UP_TO:
            frames += [(t, phase, _TWEEN_MS) for phase in _PHASES if t] + [(t, 1.0, _REST_MS)]
        else:
            frames.append((t, 1.0, _SAMPLE_MS))
    return [*frames[:-1], (updates, 1.0, _HOLD_MS)]


def _pixels(picture: QImage) -> Ints:
    return np.frombuffer(bytes(picture.constBits()), np.uint32).reshape(picture.height(), -1)


def _channels(colours: Ints) -> Ints:
    return np.column_stack([(colours >> shift) & 255 for shift in (16, 8, 0)]).astype(np.int32)


def _commonest_colours(*pictures: QImage) -> Ints:
    colours, counts = np.unique([_pixels(each) for each in pictures], return_counts=True)
    return _channels(colours[np.argsort(-counts)[:256]])


def _nearest(picture: QImage, palette: Ints) -> Ints:
    """Pillow's own matching is too coarse: it turns white paper and pale tints grey."""
    pixels = _pixels(picture)
    colours = np.unique(pixels)
    distances = ((_channels(colours)[:, None] - palette) ** 2).sum(axis=2)
    places: Ints = distances.argmin(axis=1).astype(np.uint8)[np.searchsorted(colours, pixels)]
    return places


class Animation:
    """Make this on the window's thread. `write` may then run on any."""

    def __init__(self, figure: Figure, frame: Frame) -> None:
        assert frame.results
        self._figure, self._stage, self._results = figure, frame.stage, frame.results
        # The axes are pyqtgraph's widgets, so they are drawn now, once, into the figure's layers.
        figure.hold_axes()
        self._last = self._picture(self._results.run.updates, 1.0)

    def _picture(self, t: int, phase: float) -> QImage:
        frame = replace(Frame.at(self._stage, self._results, t), phase=phase)
        return image(self._figure.page(frame), ratio=1.0)

    def write(self, path: Path, job: Job) -> None:
        from PIL import Image

        plan = timeline(self._results.run.updates)
        # One palette for all frames keeps still areas still, and so the file small.
        palette = _commonest_colours(self._last, self._picture(*plan[len(plan) // 3][:2]))

        def frames() -> Iterator[Image.Image]:
            for number, (t, phase, _) in enumerate(plan):
                job.tick("Drawing the GIF", number, len(plan))
                indexed = Image.fromarray(_nearest(self._picture(t, phase), palette))
                indexed.putpalette(palette.astype(np.uint8).tobytes())
                yield indexed

        pictures = frames()
        durations = [milliseconds for _, _, milliseconds in plan]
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
