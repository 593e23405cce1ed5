"""The window's picture in matplotlib, with its artists updated in place."""

import itertools
from pathlib import Path
from typing import Any, cast

import numpy as np
from matplotlib.animation import FuncAnimation, PillowWriter
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from perceptron_core.base.marks import plain
from perceptron_core.exact.geometry import chord, clip, rectangle
from perceptron_core.explain.narration import narrate
from perceptron_core.runs.snapshot import Snapshot
from perceptron_lab.state.results import Results

_VIEW = rectangle(-2, -1.4, 2, 1.4)


class Redrawn:
    def __init__(self, results: Results, size: tuple[int, int], blit: bool) -> None:
        self._run, self._blit = results.run, blit
        self._steps = itertools.cycle(range(1, self._run.updates + 1))
        self._figure = Figure((size[0] / 100, size[1] / 100), dpi=100)
        self._canvas = cast(Any, FigureCanvasAgg(self._figure))
        grid = self._figure.add_gridspec(3, 2, width_ratios=(7, 3), bottom=0.15)
        plane = self._figure.add_subplot(grid[:, 0], xlim=(-2, 2), ylim=(-1.4, 1.4), aspect=1)
        plane.set_title(results.verdict.in_words)
        plane.grid()
        data = self._run.data
        for label, marker in ((1, "o"), (-1, "s")):
            x, y = data.points[data.labels == label].T
            plane.scatter(x, y, s=25, marker=marker, label=f"{label:+}")
        plane.legend(loc="upper right")
        self._tints = [plane.fill([0], [0], colour, alpha=0.1)[0] for colour in ("C0", "C1")]
        self._line = plane.plot([], [], "k")[0]
        self._rings = plane.scatter([], [], s=90, facecolors="none", edgecolors="r")
        self._arrows = [plane.arrow(0, 0, 1, 1, width=0.005) for _ in range(3)]
        self._text = self._figure.text(0.1, 0.02, "")
        self._cursors = []
        for place, pair in enumerate(
            (("wf_dot_w", "wf_dot_w_min"), ("norm_w", "norm_w_max"), ("cosine", "cosine_min"))
        ):
            plot = self._figure.add_subplot(
                grid[place, 1], xscale="log" if place == 2 else "linear"
            )
            for name in pair:
                plot.plot(results.curves["t"][1:], results.curves[name][1:], label=name)
            plot.legend(loc="upper left")
            plot.grid()
            self._cursors.append(plot.axvline(1))
        self._moving = [
            *self._tints,
            self._line,
            self._rings,
            *self._arrows,
            self._text,
            *self._cursors,
        ]
        for artist in self._moving:
            artist.set_animated(blit)
        self._canvas.draw()
        self._background = self._canvas.copy_from_bbox(self._figure.bbox)

    def write_gif(self, steps: list[int], path: Path) -> None:
        animation = FuncAnimation(self._figure, self._show, steps, init_func=list)
        animation.save(path, PillowWriter(fps=8), dpi=100)

    def _show(self, t: int) -> list[Any]:
        snapshot = Snapshot(self._run, t)
        step = snapshot.step
        assert step and step.weights_before is not None and step.weights_after is not None
        for tint, sign in zip(self._tints, (1, -1), strict=True):
            tint.set_xy(clip(_VIEW, sign * step.weights_after))
        self._line.set_data(chord(_VIEW, step.weights_after).T)
        self._rings.set_offsets(self._run.data.points[snapshot.mistakes])
        before, after, origin = (
            step.weights_before[1:] / 20,
            step.weights_after[1:] / 20,
            np.zeros(2),
        )
        ends = ((origin, before), (origin, after), (before, after))
        for arrow, (tail, tip) in zip(self._arrows, ends, strict=True):
            arrow.set_data(x=tail[0], y=tail[1], dx=tip[0] - tail[0], dy=tip[1] - tail[1])
        self._text.set_text("\n".join(map(plain, narrate(snapshot))))
        for cursor in self._cursors:
            cursor.set_xdata([snapshot.t])
        return self._moving

    def frame(self) -> None:
        self._show(next(self._steps))
        if not self._blit:
            self._canvas.draw()
            return
        self._canvas.restore_region(self._background)
        for artist in self._moving:
            self._figure.draw_artist(artist)
