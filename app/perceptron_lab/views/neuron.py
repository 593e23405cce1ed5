"""The perceptron as a neuron: inputs, weights, their sum, and its sign."""

import numpy as np
from PySide6.QtCore import QRectF, QSize

from perceptron_core.base.language import N_, _
from perceptron_core.base.phrases import joined, with_commas
from perceptron_core.exact.arrays import Floats
from perceptron_core.exact.geometry import with_length
from perceptron_core.exact.writing import number_text, rounded_text, subscripted
from perceptron_core.geometry.neuron import Neuron, neuron_of
from perceptron_core.learning.forms.notation import Notation
from perceptron_core.runs.moment import Asked
from perceptron_core.runs.run import Run
from perceptron_core.runs.snapshot import Snapshot

from ..graphics.items import Symbol
from ..graphics.scene_items import Z
from ..graphics.shapes import LEFT, RIGHT, outline_of
from ..graphics.text import label_size
from ..graphics.theme import Theme, class_role
from ..state.frame import Frame
from .view import Obstacle, Sample, View

_WIDEST = 760
_HIGHEST_ROW = 76
_RADIUS = 24
_TYPE = 16
_NARROW = 520  # in a narrower view, the text is smaller
_LONGEST_NUMBER = 5
_LEVEL_SHARE = 0.62  # horizontal fraction of an edge, with the weight written above it
# Positions of the inputs, the sum, the sign and the output, as fractions of the width.
_COLUMNS = (0.12, 0.5, 0.73, 0.86)


def _neuron_in(frame: Frame) -> Neuron:
    """Return the values to draw. While an update is animated, the weights are the old ones."""
    snapshot = frame.snapshot
    assert snapshot
    state = snapshot.state if frame.sweep == 1 else snapshot.state_before
    return neuron_of(snapshot.run, state, frame.point_in_focus)


def _short(number: float) -> str:
    text = number_text(number)
    return text if len(text) <= _LONGEST_NUMBER else rounded_text(number)


def _sign_text(sign: int) -> str:
    return {1: "+1", -1: "−1", 0: "0"}[sign]


def _weight_text(neuron: Neuron, row: int, run: Run) -> str:
    notation = Notation.of(run.space.conventions)
    place = neuron.places[row]
    name = "b" if not place and notation.has_b and notation.x0 == 1 else subscripted("w", place)
    return f"{name} = {_short(neuron.weights[row])}"


def _caption(neuron: Neuron, frame: Frame) -> str:
    assert frame.snapshot
    run = frame.snapshot.run
    row = run.data.row_number(frame.point_in_focus)
    sentence = _("Point {row:,} has label {y}, so this prediction is correct.")
    if neuron.is_mistake:
        sentence = _("Point {row:,} has label {y}, so this prediction is «bad|a mistake».")
    if frame.asks is Asked.SCORE:
        sentence = _("The inputs are those of point {row:,}.")
    threshold = run.space.conventions.threshold
    less = _("The threshold {number} is subtracted from the sum.").format(
        number=number_text(threshold)
    )
    return joined(sentence.format(row=row, y=_sign_text(neuron.label)), less if threshold else "")


class NeuronDiagram(View):
    """A diagram with one point's inputs on the left, and the predicted class on the right."""

    title = N_("Neuron")
    about = N_(
        "The inputs, the weights, their sum and its sign. Select a point to see its numbers."
    )
    sample = Sample("li-hang", step=7)
    figure_size = QSize(760, 300)
    roomy_size = figure_size
    height_on_a_phone = 230
    share_as_second_view = 0.4
    goes_below = True

    @classmethod
    def obstacle(cls, run: Run) -> Obstacle | None:
        if run.linear:
            return None
        return Obstacle(
            _("This view needs two classes and no kernel, so that there is a single w.")
        )

    @classmethod
    def in_words(cls, snapshot: Snapshot, frame: Frame) -> list[str]:
        neuron = _neuron_in(frame)
        lines = [
            with_commas(
                [f"{subscripted('x', place)} = {_short(x)}", _weight_text(neuron, k, snapshot.run)]
            )
            for k, (place, x) in enumerate(zip(neuron.places, neuron.inputs, strict=True))
        ]
        if frame.asks is not Asked.SCORE:
            lines.append(
                f"w·x = {_short(float(neuron.score))}, h(x) = {_sign_text(neuron.prediction)}"
            )
        return [*lines, _caption(neuron, frame)]

    def theme_for(self, theme: Theme) -> Theme:
        """Return the theme, with text small enough for the diagram to fit a small view."""
        fit = min(self.width() / 400, self.height() / 170)
        grown = super().theme_for(theme)
        return grown if theme.is_fixed or grown.scale <= fit else Theme(theme.is_dark, max(1, fit))

    def draw_snapshot(self, snapshot: Snapshot, frame: Frame) -> None:
        neuron = _neuron_in(frame)
        scale = self.theme.scale
        area = self.caption(f"«quiet|{_caption(neuron, frame)}»", 1).adjusted(4, 6, -4, 0)
        pitch = min(_HIGHEST_ROW * scale, area.height() / len(neuron.places))
        if pitch < 20 * scale or area.width() < 280 * scale:
            self.say_it_is_too_small()
            return
        width = min(area.width(), _WIDEST * scale)
        inputs, total, sign, output = area.center().x() + (np.array(_COLUMNS) - 0.5) * width
        middle = area.center().y()
        radius = min(_RADIUS * scale, 0.44 * pitch, 0.055 * width)
        size = min(_TYPE if width > _NARROW * scale else 12, round(pitch / scale / 2.1) + 1)
        rows = middle + pitch * (np.arange(len(neuron.places)) - (len(neuron.places) - 1) / 2)
        places = np.column_stack([np.full(len(rows), inputs), rows])
        sum_at = np.array([total, middle])
        sum_radius = min(1.3 * _RADIUS * scale, 0.06 * width)
        self._show_inputs(neuron, snapshot.run, places, sum_at, (radius, sum_radius), size)
        self._circle("sum", sum_at[None], sum_radius)
        self.board.label("sigma", sum_at, "Σ", size + 6)

        half = 0.052 * width
        box = QRectF(sign - half, middle - 0.75 * sum_radius, 2 * half, 1.5 * sum_radius)
        self.board.stroke("sign box", outline_of(box), self.theme.pen("ink", 1.3), Z.LINE)
        self.board.label("sign", (sign, middle), "sign", size)
        self._arrow("to sign", total + sum_radius, box.left(), middle)
        self._arrow("to output", box.right(), output, middle)
        is_asked = frame.asks is Asked.SCORE
        score = "?" if is_asked else _short(float(neuron.score))
        above = ((total + sum_radius + box.left()) / 2, middle - 4 * scale)
        name = "w·x" if not snapshot.run.space.conventions.threshold else _("score")
        self.board.label("score", above, f"«step|{score}»", size, (0.5, 1))
        self.board.label(
            "score name", (above[0], middle + 4 * scale), f"«quiet|{name}»", size, (0.5, 0)
        )
        role = class_role(neuron.prediction) if neuron.prediction and not is_asked else "quiet"
        result = "?" if is_asked else _sign_text(neuron.prediction)
        text = f"h(x) = «{role}|{result}»"
        if label_size(text, size, self.theme).width() > area.right() - output - 4:
            text = f"h(x)\n«{role}|{result}»"
        self.board.label("output", (output + 4, middle), text, size, LEFT)

    def _show_inputs(
        self,
        neuron: Neuron,
        run: Run,
        places: Floats,
        sum_at: Floats,
        radii: tuple[float, float],
        size: int,
    ) -> None:
        """Draw the inputs and their edges. Colour shows a weight's sign, and width its size."""
        board = self.board
        largest = abs(neuron.weights).max() or 1.0
        self._circle("inputs", places, radii[0])
        for row, (at, weight) in enumerate(zip(places, neuron.weights.tolist(), strict=True)):
            role = class_role(1 if weight > 0 else -1) if weight else "quiet"
            start = at + np.array([radii[0], 0])
            bend = start + np.array([_LEVEL_SHARE * (sum_at[0] - radii[1] - start[0]), 0])
            end = sum_at - with_length(sum_at - bend, radii[1])
            pen = self.theme.pen(role, 1 + 4.5 * abs(weight) / largest, 0.85)
            board.stroke(f"edge {row}", np.array([start, bend, end]), pen, Z.TINT)
            text = f"«{role}|{_weight_text(neuron, row, run)}»"
            spot = start + np.array([4, -2]) * self.theme.scale
            board.label(f"weight {row}", spot, text, size, (0, 1))
            name = subscripted("x", neuron.places[row])
            has_gap = row and neuron.places[row] > neuron.places[row - 1] + 1
            if has_gap:
                name = f"…{name}"
            left = (at[0] - radii[0] - 4, at[1])
            board.label(f"name {row}", left, f"«quiet|{name}»", size, RIGHT)
            value = _short(neuron.inputs[row])
            fitting = min(size - 1, 3.4 * radii[0] / self.theme.scale / max(2, len(value)))
            board.label(f"input {row}", at, value, max(round(fitting), 11))

    def _circle(self, name: str, places: Floats, radius: float) -> None:
        symbol = Symbol(radius / self.theme.scale, "", "ink", 1.3)
        self.board.marks(name, places, symbol, Z.POINTS)

    def _arrow(self, name: str, left: float, right: float, height: float) -> None:
        self.board.arrow(name, np.array([left, height]), np.array([right, height]), "ink", 1.5)
