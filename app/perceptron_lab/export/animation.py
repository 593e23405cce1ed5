"""A whole run as a GIF."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtGui import QImage

from perceptron_core.base.job import Job
from perceptron_core.numerics.arrays import Ints
from perceptron_core.storage.disk import whole_file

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


OnWindowThread = Callable[[Callable[[], QImage], Job], QImage]


class Animation:
    """`write` may run on any thread, if it is given a way to draw on the window's."""

    def __init__(
        self, figure: Figure, frame: Frame, call: OnWindowThread = lambda draw, _: draw()
    ) -> None:
        assert frame.results
        self._figure, self._shown, self._results, self._call = (
            figure,
            frame.shown,
            frame.results,
            call,
        )
        figure.hold_axes()

    def _picture(self, t: int, phase: float, job: Job) -> QImage:
        frame = replace(Frame.at(self._shown, self._results, t), phase=phase)
        return self._call(lambda: image(self._figure.page(frame), ratio=1.0), job)

    def write(self, path: Path, job: Job) -> None:
        from PIL import Image

        plan = timeline(self._results.run.updates)
        # One palette for all frames keeps still areas still, and so the file small.
        palette = _commonest_colours(
            *(self._picture(*plan[k][:2], job) for k in (-1, len(plan) // 3))
        )

        def frames() -> Iterator[Image.Image]:
            for number, (t, phase, _) in enumerate(plan):
                job.tick("Drawing the GIF", number, len(plan))
                indexed = Image.fromarray(_nearest(self._picture(t, phase, job), palette))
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
