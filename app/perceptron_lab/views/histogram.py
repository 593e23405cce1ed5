"""The histogram of a set of trials. A click on a bar replays one of its runs."""

from dataclasses import dataclass, replace

import numpy as np
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from perceptron_core.base.job import Job
from perceptron_core.base.language import N_, _, ngettext
from perceptron_core.base.phrases import with_colon, with_commas
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.writing import short_text
from perceptron_core.explain.comparison import what_differs
from perceptron_core.explain.verdict import hidden
from perceptron_core.geometry.histogram import Histogram, histogram_of, histograms_of
from perceptron_core.runs.cursor import LAST
from perceptron_core.runs.snapshot import Snapshot
from perceptron_core.runs.trials import (
    ALL_EQUAL,
    STATISTICS,
    Trials,
    can_vary,
    run_trials,
)

from ..graphics.plot import PlainPlot
from ..graphics.scene_items import SceneItems
from ..graphics.shapes import LEFT, RIGHT, TOP_LEFT
from ..graphics.text import Backing, label_size
from ..state.frame import Frame
from ..state.model import Model
from .view import LOWEST_PLOT, Sample, View

_TITLE_HEIGHT = 26
_KEY_TYPE = 12
_FEWEST_BARS = 9  # the axis always has space for this many bars


@dataclass(frozen=True)
class _Mark:
    """A vertical line that marks a value, such as the mean."""

    name: str
    value: float
    role: str
    is_dashed: bool = True

    @property
    def key(self) -> str:
        return f"«{self.role}|{self.name} {short_text(self.value, 4)}»"


class TrialsHistogram(View):
    """A histogram of one measure over repeated runs with different seeds."""

    title = N_("Histogram of trials")
    about = N_(
        "The run repeated with different random seeds. Click a bar, or press Up and Down, "
        "to replay a run."
    )
    sample = Sample(settings={"order": "shuffled"})
    figure_size = QSize(700, 440)
    roomy_size = figure_size
    has_step_text = False

    def __init__(self) -> None:
        super().__init__()
        self.plot = PlainPlot()
        self.plot.up.is_whole = True
        self.add_layer(self.plot)
        self.histogram: Histogram | None = None
        self._chosen: int | None = None
        """The index of the bar that was clicked."""
        self._counted: object = None

    @classmethod
    def completed(cls, frame: Frame, job: Job) -> Frame:
        runs = frame.shown.runs
        return replace(
            frame,
            trials=frame.trials or run_trials(frame.lab, runs, job),
            pinned=frame.pinned and frame.pinned.completed(runs, job),
        )

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        trials = frame.trials
        if not trials:
            return super().in_words(snapshot, frame)
        measure = trials.measure_for(frame.shown.measure)
        figures = trials.statistics(measure) or {}
        values = (f"{_(name)} {short_text(figures[name], 4)}" for name in STATISTICS)
        runs = ngettext("{count:,} run", "{count:,} runs", len(trials)).format(count=len(trials))
        return [with_colon(trials.title_of(measure), with_commas([runs, *values]))]

    def draw(self, frame: Frame) -> None:
        counted = frame.trials, frame.shown.measure, frame.pinned
        if counted != self._counted:
            self._counted = counted
            self._chosen = None
        self.histogram = None
        if frame.is_cut_short:
            self.say(hidden().title)
        elif frame.trials:
            self._draw_trials(frame.trials, frame)
        elif len(frame.lab.data):
            self.say(_("Running trials…"))
        else:
            self.say(_("There is no run to repeat."))

    def _draw_trials(self, trials: Trials, frame: Frame) -> None:
        theme = self.theme
        measure = trials.measure_for(frame.shown.measure)
        figures = trials.statistics(measure)
        assert figures
        marks = _marks(trials, measure)
        keys = "  ".join(mark.key for mark in marks)
        histogram = histogram_of(trials.columns[measure])
        pinned_counts = None
        pinned = frame.pinned and frame.pinned.trials
        if pinned and (its_figures := pinned.statistics(measure)):
            histogram, pinned_counts = histograms_of(
                trials.columns[measure], pinned.columns[measure]
            )
            about_pin = _("Pinned · {difference} · mean {mean}").format(
                difference=what_differs(pinned.lab, trials.lab),
                mean=short_text(its_figures["mean"], 4),
            )
            keys += f"\n«pinned|{about_pin}»"
        self.histogram = histogram

        inside = self.bounds.adjusted(6, 0, 0, 0)
        keys_height = label_size(keys, _KEY_TYPE, theme, inside.width() - 4).height()
        heading = _TITLE_HEIGHT + keys_height / theme.scale + 8
        if self.height() < (heading + LOWEST_PLOT) * theme.scale:
            self.histogram = None
            self.say_it_is_too_small()
            return
        self.plot.across.is_whole = measure == "updates"
        self.plot.place(self.bounds.adjusted(0, 0, 0, -4), heading, theme)
        self._fit(histogram, pinned_counts, marks)

        parts = self.use(self.plot)
        self._show_bars(parts, histogram, figures["max"], 0.75 if pinned_counts is None else 0.35)
        _show_marks(parts, marks)
        if pinned_counts is not None:
            outline = np.column_stack(
                [histogram.edges.repeat(2), np.pad(pinned_counts.repeat(2), 1)]
            )
            parts.curve("pinned", outline, theme.pen("pinned", 3))
        if not can_vary(trials.lab):
            middle = parts.rect.center().x(), parts.rect.height() / 3
            parts.label("equal", middle, _(ALL_EQUAL), 12, inside=parts.rect, backing=Backing.PAPER)
        count = int(figures["runs"])
        runs = ngettext("in {count:,} run", "in {count:,} runs", count).format(count=count)
        title = f"«title|{trials.title_of(measure)}»  «quiet|{runs}»"
        self.board.label("title", (8, 14 * theme.scale), title, 13, LEFT)
        self.board.label(
            "keys", (0, _TITLE_HEIGHT * theme.scale), keys, _KEY_TYPE, TOP_LEFT, inside
        )

    def _fit(self, histogram: Histogram, pinned_counts: Floats | None, marks: list[_Mark]) -> None:
        """Set the axis ranges. They include the mean and the bound, unless those are far away."""
        edges = histogram.edges
        high = float(edges[-1])
        high = max([high, *(mark.value for mark in marks if mark.value < 2 * high)])
        pad = max(0.03 * (high - edges[0]), (edges[1] - edges[0]) * (_FEWEST_BARS - len(edges)) / 2)
        tallest = max(histogram.counts.max(), 0 if pinned_counts is None else pinned_counts.max())
        self.plot.show_ranges((edges[0] - pad, high + pad), (0.0, 1.15 * tallest))

    def _show_bars(
        self, parts: SceneItems, histogram: Histogram, most: float, opacity: float
    ) -> None:
        (bars,) = histogram.counts.nonzero()
        edges = histogram.edges
        pixel = abs(1 / parts.zoom)
        width = max(pixel[0], edges[1] - edges[0] - pixel[0])
        heights = np.maximum(histogram.counts[bars], 1.5 * pixel[1])
        boxes = np.column_stack(np.broadcast_arrays(edges[bars], 0, width, heights))
        roles = ("step" if bar == self._chosen else "positive" for bar in bars)
        parts.bars("bars", boxes, [parts.theme.colour(role, opacity) for role in roles])
        if histogram.is_open_ended:
            x, y = parts.to_screen(np.array([edges[-1], histogram.counts[-1]]))
            text = _("up to {most}").format(most=short_text(most, 4))
            parts.label("up to", (x, y - 12 * parts.theme.scale), f"«quiet|{text}»", 11, RIGHT)

    # In the window.

    def follow(self, model: Model) -> None:
        super().follow(model)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        model.session.frame_changed.disconnect(self.redraw)  # it is the same at every step
        model.session.document.changed.connect(self.redraw)

    def redraw(self) -> None:
        if self.is_in_window and self.isVisible():
            self.model.trials.want_trials()
        super().redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if histogram := self.histogram:
            bar = int(np.searchsorted(histogram.edges, self.plot.x_at(event.position().x()))) - 1
            if 0 <= bar < len(histogram.counts) and histogram.counts[bar]:
                self._replay(bar)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.histogram or event.key() not in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            super().keyPressEvent(event)
            return
        bars = np.flatnonzero(self.histogram.counts).tolist()
        place = bars.index(self._chosen) if self._chosen in bars else -1
        place += 1 if event.key() == Qt.Key.Key_Up else -1
        self._replay(bars[place % len(bars)])

    def _replay(self, bar: int) -> None:
        trials = self.session.frame.trials
        document = self.session.document
        assert trials and self.histogram
        runs = np.flatnonzero(self.histogram.bar_of_run == bar)
        # Another click on the same bar moves on to its next run.
        later = runs[trials.columns["seed"][runs] > document.lab.settings.seed]
        self._chosen = bar
        self.session.playback.start_from(LAST)
        document.edit(trials.lab_of(int(later[0] if len(later) else runs[0])))


def _marks(trials: Trials, measure: str) -> list[_Mark]:
    figures = trials.statistics(measure)
    assert figures
    marks = [
        _Mark(_("mean"), figures["mean"], "after", is_dashed=False),
        _Mark(_("median"), figures["median"], "negative"),
    ]
    bounds = trials.statistics("bound") if measure == "updates" else None
    if bounds:
        name = _("bound") if bounds["min"] == bounds["max"] else _("median bound")
        if bounds["runs"] < len(trials):
            name = _("{bound} of {count:,} runs").format(bound=name, count=bounds["runs"])
        marks.append(_Mark(name, bounds["median"], "margin"))
    return marks


def _show_marks(parts: SceneItems, marks: list[_Mark]) -> None:
    right, top = parts.corners[2]
    for mark in marks:
        if mark.value <= right:
            pen = parts.theme.pen(mark.role, 1.8, dashed=mark.is_dashed)
            parts.curve(mark.role, np.array([[mark.value, 0], [mark.value, top]]), pen)
        else:
            corner = (parts.rect.right(), 9 * parts.theme.scale)
            parts.label("beyond", corner, f"«{mark.role}|{_('bound')} →»", 12, RIGHT)
