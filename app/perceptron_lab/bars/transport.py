"""Play, step, scrub and speed; and the progress of long work."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, QSize, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QProgressBar, QToolButton, QWidget

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import with_colon
from perceptron_core.runs.cursor import Cursor, Stride

from ..state.model import Model
from ..state.playback import SPEEDS
from ..state.results import horizon
from ..state.runner import Runner
from ..widgets import JumpSlider, button, row, text_label

_PROGRESS_MS = 200
_MOST_NOTCHES = 2**30  # a slider overflows past 2³¹
_STRIDES = {
    Stride.UPDATE: N_("by update"),
    Stride.VISIT: N_("by visit"),
    Stride.BEAT: N_("by beat"),
    Stride.VISIT_OR_BEAT: N_("by visit and beat"),
}


def position_text(cursor: Cursor, end: str) -> str:
    sentence = (
        _("visit {place:,} / {end}") if cursor.stride.counts_visits else "t = {place:,} / {end}"
    )
    return sentence.format(place=cursor.place, end=end)


class Transport(QWidget):
    def __init__(self, model: Model, actions: Sequence[QAction], extra: QWidget) -> None:
        """`extra` stands beside the timeline."""
        super().__init__()
        session = model.session
        playback = session.playback
        self._session = session
        self._buttons = [_button_for(action) for action in actions]
        self.stride = _stride_control()
        self.timeline = JumpSlider(_("Timeline"))
        self.position = text_label(wrap=False)
        self.speed = JumpSlider(_("Speed"))
        self.speed.setRange(0, len(SPEEDS) - 1)
        self.speed.setFixedWidth(90)
        self._rate = text_label(wrap=False)
        self.activity = Activity(session.runner)
        layout = row(
            row(*self._buttons, spacing=2),
            self.stride,
            self.timeline,
            extra,
            self.position,
            self.speed,
            self._rate,
            self.activity,
            margin=3,
            spacing=8,
        )
        layout.setStretchFactor(self.timeline, 1)
        self.setLayout(layout)

        self.stride.activated.connect(lambda: session.set_stride(Stride(self.stride.currentData())))
        self.timeline.valueChanged.connect(lambda notch: playback.seek(notch * self._per_notch))
        self.speed.valueChanged.connect(lambda index: playback.set_speed(SPEEDS[index]))
        session.frame_changed.connect(self._show_position)
        session.results_changed.connect(self._fit_labels)
        session.view_changed.connect(self._fit_labels)
        session.view_changed.connect(self._show_position)
        playback.state_changed.connect(self._show_speed)
        self._fit_labels()
        self._show_position()
        self._show_speed()

    @property
    def _per_notch(self) -> int:
        return self._session.playback.last // _MOST_NOTCHES + 1

    def _fit_labels(self) -> None:
        """A label of fixed size does not ask for a new layout at every step."""
        session = self._session
        theme = session.theme
        most = max(99_999 if session.frame.visible.is_cut_short else 99, session.playback.last)
        widest = position_text(session.cursor.to(most), f"{most:,}")
        for label, text in (
            (self.position, widest),
            (self._rate, _("{speed}/s").format(speed="100,000")),
        ):
            label.setFont(theme.font(14))
            width = label.fontMetrics().horizontalAdvance(text) + 8
            label.setFixedSize(width, round(22 * theme.scale))
        self.stride.setFont(theme.font(12))
        self.stride.setCurrentIndex(self.stride.findData(session.cursor.stride.value))
        for each in self._buttons:
            each.setIconSize(QSize(22, 22) * theme.scale**0.5)

    def _show_position(self) -> None:
        session = self._session
        cursor = session.cursor
        is_ready = session.results is not None
        last = session.playback.last
        end = f"{last:,}"
        if session.frame.visible.is_cut_short:
            last = horizon(cursor.place)
            end = "?"
        self.position.setText(position_text(cursor, end) if is_ready else "")
        self.timeline.setEnabled(is_ready)
        with QSignalBlocker(self.timeline):
            self.timeline.setMaximum(last // self._per_notch)
            self.timeline.setValue(cursor.place // self._per_notch)

    def _show_speed(self) -> None:
        speed = self._session.playback.speed
        self._rate.setText(_("{speed}/s").format(speed=f"{speed:,g}"))
        self.speed.setValue(SPEEDS.index(speed))


def _button_for(action: QAction) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setDefaultAction(action)
    made.setAccessibleName(action.iconText())
    return made


def _stride_control() -> QComboBox:
    control = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
    control.setAccessibleName(_("One step"))
    control.setToolTip(
        _(
            "<p>How far one step goes: to the next update, to the next row that is visited (V), "
            "or through one beat of an update, such as the flip of x by y (U).</p>"
        )
    )
    for stride, title in _STRIDES.items():
        control.addItem(_(title), stride.value)
    return control


class Activity(QWidget):
    """This shows itself only while some work has been going on for a moment."""

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self._runner = runner
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(_("Progress"))
        self._bar.setFixedSize(70, 10)
        self._stage = text_label(wrap=False)
        self.cancel = button(_("Cancel"), runner.cancel_shown)
        self.cancel.setFixedHeight(24)
        self.setLayout(row(self._stage, self._bar, self.cancel))
        self.hide()
        self._timer = QTimer(self, interval=_PROGRESS_MS)
        self._timer.timeout.connect(self._refresh)
        runner.activity_changed.connect(self._on_activity)

    def _on_activity(self) -> None:
        if not self._runner.shown_job():
            self._timer.stop()
            self.hide()
        elif not self._timer.isActive():
            self._timer.start()

    def _refresh(self) -> None:
        if job := self._runner.shown_job():
            stage, done, total = job.progress
            self._stage.setText(
                with_colon(stage, f"{done:,}") if done and not total else f"{stage}…"
            )
            self._bar.setMaximum(1000 if total else 0)
            self._bar.setValue(1000 * done // total if total else 0)
            self.show()
