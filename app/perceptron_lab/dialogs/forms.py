"""Short forms for generating points, choosing two features, and exporting part of a long trace."""

import math
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QLineEdit, QWidget

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, pgettext
from perceptron_core.data.dataset import Dataset
from perceptron_core.data.generators import GENERATORS, PENCIL, Recipe
from perceptron_core.exact.writing import typed_text
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.lab import Lab

from ..widgets import button, row, text_label
from .basic import ok_and_cancel

_MOST_LISTED = 1_000
_SPREADSHEET_ROWS = 100_000


class GenerateDialog(QDialog):
    """A dialog for choosing a data generator and its parameters."""

    def __init__(
        self, parent: QWidget, lab: Lab, chosen: Callable[[Recipe, Settings], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Generate points"))
        self._settings = lab.settings
        self._chosen = chosen
        recipe = lab.recipe or Recipe("random-line")
        self.kind = QComboBox()
        for name, generator in GENERATORS.items():
            self.kind.addItem(pgettext("title", generator.title), name)
        self.kind.setCurrentIndex(list(GENERATORS).index(recipe.name))
        self.points = QLineEdit(str(recipe.points))
        self.gap = QLineEdit()
        self.noise = QLineEdit(typed_text(recipe.noise))
        self.seed = QLineEdit(str(lab.settings.seed))
        self.dimension = QLineEdit(str(recipe.dimension))
        self.thickness = QLineEdit(
            typed_text(recipe.thickness) if recipe.thickness else "", placeholderText="5"
        )
        self.updates = QLineEdit("-".join(map(str, recipe.updates or ())), placeholderText="4-7")
        self._gap_title = text_label(wrap=False)
        self.problem = text_label()
        self._gap_title.setBuddy(self.gap)
        self._gap_title.setMinimumWidth(150)
        form = self._form = QFormLayout(self)
        form.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)  # grow to fit a message
        form.addRow(_("Shape"), self.kind)
        form.addRow(pgettext("how many", "Points"), self.points)
        form.addRow(pgettext("how many", "Features"), self.dimension)
        form.addRow(self._gap_title, self.gap)
        form.addRow(_("Thickness"), self.thickness)
        form.addRow(_("Fraction of labels flipped"), self.noise)
        form.addRow(_("Updates"), self.updates)
        form.addRow(_("Seed"), self.seed)
        form.addRow(self.problem)
        form.addRow(ok_and_cancel(self, _("Generate"))[0])
        self.kind.currentIndexChanged.connect(self._show_gap)
        self._was_by_hand = recipe.name == PENCIL
        self._show_gap()
        self.gap.setText(typed_text(recipe.gap or 0))

    def _show_gap(self) -> None:
        generator = GENERATORS[self.kind.currentData()]
        self._form.setRowVisible(self.thickness, generator.has_thickness)
        is_by_hand = self.kind.currentData() == PENCIL
        self._form.setRowVisible(self.updates, is_by_hand)
        for field in (self.gap, self.noise):
            self._form.setRowVisible(field, not is_by_hand)
        if is_by_hand != self._was_by_hand:
            self._was_by_hand = is_by_hand
            self.points.setText(str(Recipe.usual(self.kind.currentData()).points))
            self.noise.setText("0")
        self._gap_title.setText(_(generator.gap_title))
        self.gap.setText(typed_text(generator.usual_gap))

    def accept(self) -> None:
        typed: list[Any] = [
            field.text() for field in (self.points, self.gap, self.noise, self.dimension)
        ]
        typed.append((self.thickness.isVisible() and self.thickness.text()) or None)
        typed.append((self.updates.isVisible() and self.updates.text()) or None)
        try:
            recipe = Recipe(self.kind.currentData(), *typed)
            settings = self._settings.changed(seed=self.seed.text())
        except InputError as error:
            self.problem.setText(str(error))
            return
        super().accept()
        self._chosen(recipe, settings)


class FeaturesDialog(QDialog):
    """A dialog for choosing two features to view or to train on."""

    def __init__(
        self,
        parent: QWidget,
        data: Dataset,
        view: Callable[[tuple[int, int] | None], None],
        train: Callable[[list[int]], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Choose two features"))
        self.across, self.up = QComboBox(), QComboBox()
        for place, combo in enumerate((self.across, self.up)):
            combo.addItems([data.name(j) for j in range(min(_MOST_LISTED, data.features))])
            combo.setCurrentIndex(place)
            combo.currentIndexChanged.connect(self._check)
        self.view = button(
            _("View them"), lambda: view(self._pair()), _("Keep training on all features")
        )
        self.train = button(_("Train on them alone"), lambda: train(list(self._pair())))
        project = button(_("Show the projection"), lambda: view(None))
        for each in (self.view, self.train, project):
            each.clicked.connect(self.accept)
        form = QFormLayout(self)
        form.addRow(_("Horizontal axis"), self.across)
        form.addRow(_("Vertical axis"), self.up)
        form.addRow(row(project, self.view, self.train))

    def _pair(self) -> tuple[int, int]:
        return self.across.currentIndex(), self.up.currentIndex()

    def _check(self) -> None:
        for each in (self.view, self.train):
            each.setEnabled(len(set(self._pair())) == 2)


class LongTraceDialog(QDialog):
    """A dialog for exporting only every k-th row of a long trace."""

    def __init__(
        self, parent: QWidget, rows: int, size: int, chosen: Callable[[int], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("A long trace"))
        self._rows, self._size = rows, size
        self.every = QLineEdit()
        self._estimate = text_label(wrap=False)
        buttons, self._ok = ok_and_cancel(self, _("Export"))
        form = QFormLayout(self)
        whole = _("The whole trace has {size}.").format(size=self._describe(1))
        form.addRow(text_label(whole, wrap=False))
        form.addRow(_("Write every k-th row, with k ="), self.every)
        form.addRow(self._estimate)
        form.addRow(buttons)
        self.every.textChanged.connect(self._check)
        self.every.setText(str(-(-rows // _SPREADSHEET_ROWS)))
        self.accepted.connect(lambda: chosen(self._every()))

    def _every(self) -> int:
        return parsers.named("k", parsers.whole(1, self._rows), self.every.text())

    def _check(self) -> None:
        try:
            text = _("The exported file will have {size}.").format(
                size=self._describe(self._every())
            )
            is_valid = True
        except InputError as error:
            text, is_valid = str(error), False
        self._estimate.setText(text)
        self._ok.setEnabled(is_valid)

    def _describe(self, every: int) -> str:
        rows = math.ceil((self._rows - 1) / every) + 1
        sentence = _("{rows:,} rows, about {megabytes:,.1f} MB")
        return sentence.format(rows=rows, megabytes=self._size / every / 1e6)
