"""The settings form, made from the core's declarations."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QToolButton,
    QWidget,
)

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.learning.settings.declared import DEFAULTS, GROUPS, SPECS
from perceptron_core.learning.settings.presets import PRESETS
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.learning.settings.spec import Spec, as_typed

from ...graphics.sketch import rich
from ...graphics.theme import Theme
from ...state.session import Session
from ..widgets import JumpSlider, button, column, row, text_label


class _Group(QWidget):
    """Some settings under a heading that folds them away, and counts those that are set."""

    def __init__(
        self, title: str, fields: dict[str, QWidget], sliders: Mapping[str, QWidget], theme: Theme
    ) -> None:
        super().__init__()
        self._title, self._fields, self._set = title, fields, 0
        self.heading, self._body = QToolButton(autoRaise=True), QWidget()
        self.heading.setCheckable(True)
        self._form = QFormLayout(self._body)
        self._form.setContentsMargins(12, 0, 0, 6)
        self._form.setVerticalSpacing(3)
        for name, field in fields.items():
            label = QLabel(f"<span>{rich(SPECS[name].title, theme)}</span>")
            label.setMinimumWidth(112)
            field.setAccessibleName(SPECS[name].title)
            for widget in (label, field):
                widget.setToolTip(f"<p>{SPECS[name].help}</p>")
            if name in sliders:
                field.setFixedWidth(76)
                self._form.addRow(label, row(field, sliders[name]))
            else:
                self._form.addRow(label, field)
        self.setLayout(column(self.heading, self._body, spacing=0))
        self.heading.toggled.connect(self._fold)
        self._fold()

    def use_theme(self, theme: Theme) -> None:
        """A style sheet does not follow the palette."""
        rules = f"border: none; font-weight: bold; padding: 4px 0; color: {theme.hex('ink')}"
        style = f"QToolButton {{ {rules} }}"
        if self.heading.styleSheet() != style:
            self.heading.setStyleSheet(style)

    def show_what_applies(self, settings: Settings) -> None:
        for place, (name, field) in enumerate(self._fields.items()):
            field.setEnabled(not settings.ruled_out(name))
            self._form.setRowVisible(place, field.isEnabled())
        self._set = len(self._fields.keys() & settings.unusual().keys())
        self._fold()

    def _fold(self) -> None:
        is_open, count = self.heading.isChecked(), f" ({self._set} set)" * bool(self._set)
        self.heading.setText(f"{'▾' if is_open else '▸'} {self._title}{count}")
        self._body.setVisible(is_open)


class SettingsPanel(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session = session
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.preset = QComboBox(placeholderText="Choose a course…", minimumContentsLength=10)
        self.preset.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.preset.addItems([preset.title for preset in PRESETS.values()])
        self.preset.view().setMinimumWidth(self.preset.view().sizeHintForColumn(0))
        self.preset.setAccessibleName("Preset")
        self.preset.activated.connect(self._apply_preset)

        self.assumes = text_label()
        self.fields = {name: self._field(name, spec) for name, spec in SPECS.items()}
        self.sliders = {name: self._slider(name) for name in SPECS if SPECS[name].notches}
        self.groups = {
            title: _Group(
                _(title), {n: self.fields[n] for n in names}, self.sliders, session.view.theme
            )
            for title, names in GROUPS.items()
        }
        next(iter(self.groups.values())).heading.setChecked(True)
        reset = button(
            "Reset all", partial(session.document.edit_settings, "Reset settings", Settings())
        )
        body = QWidget()
        body.setLayout(
            column(
                self.preset,
                self.assumes,
                *self.groups.values(),
                row(None, reset),
                None,
                margin=8,
                spacing=4,
            )
        )
        self.setWidget(body)
        self.setMinimumWidth(310)
        self._shown: Settings | None = None
        self._parked: dict[str, Any] = {}
        session.document.changed.connect(self._refresh)
        session.view_changed.connect(self._use_theme)
        self._refresh()
        self._use_theme()

    def _use_theme(self) -> None:
        for group in self.groups.values():
            group.use_theme(self._session.view.theme)

    def _field(self, name: str, spec: Spec) -> QWidget:
        if DEFAULTS[name] is False:
            box = QCheckBox()
            box.clicked.connect(lambda: self._change(name, box.isChecked()))
            return box
        if not spec.choices:
            # A spin box would round 0.001 to 0.
            line = QLineEdit()
            line.editingFinished.connect(lambda: self._typed(name, line))
            return line
        combo = QComboBox(editable=spec.takes_numbers, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        for choice in spec.choices:
            combo.addItem(spec.words_for(choice), choice)
        combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0))
        combo.activated.connect(lambda index: self._change(name, spec.choices[index]))
        if editor := combo.lineEdit():
            editor.editingFinished.connect(lambda: self._typed(name, editor))
        return combo

    def _slider(self, name: str) -> JumpSlider:
        """The run follows it as it moves, and the whole drag is one step of undo."""
        slider, document = JumpSlider(f"{SPECS[name].title}, as a slider"), self._session.document
        slider.setRange(0, len(SPECS[name].notches) - 1)

        def keep() -> None:
            document.keep_draft("Change settings")

        def slide(notch: int) -> None:
            settings = document.lab.settings.changed(**{name: SPECS[name].notches[notch]})
            document.draft(document.lab.with_settings(settings))
            if not slider.is_held:
                keep()

        slider.valueChanged.connect(slide)
        slider.let_go.connect(keep)
        return slider

    def _typed(self, name: str, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self._change(
                name, line.text().strip() or self._session.document.lab.settings.usual(name)
            )
        if line.hasFocus():  # Enter hands Space and the arrows back to playback
            self.window().setFocus()

    def _change(self, name: str, value: Any) -> None:
        """A value that one choice rules out comes back with the next choice that allows it."""
        before, parked = self._session.document.lab.settings, self._parked
        try:
            if value is not None:  # so that a complaint names the field as the form does
                parsers.named(SPECS[name].title, SPECS[name].parse, value)
            after = before.changed(**{name: value})
        except InputError as error:
            self._session.report(error)
        else:
            wanted = before.unusual() | parked
            wanted.pop(name, None)
            after, parked = after.restoring(wanted)
            self._session.document.edit_settings("Change settings", after)
        self._shown = None
        self._refresh()
        self._parked = parked

    def _apply_preset(self, index: int) -> None:
        preset, document = list(PRESETS.values())[index], self._session.document
        document.edit_settings(preset.title, preset.applied_to(document.lab.settings))
        self.preset.setCurrentIndex(index)
        self.assumes.setText(preset.assumes)
        self.assumes.show()

    def _refresh(self) -> None:
        settings = self._session.document.lab.settings
        if settings == self._shown:
            return
        self._shown, self._parked = settings, {}
        self.preset.setCurrentIndex(-1)
        self.assumes.hide()
        for group in self.groups.values():
            group.show_what_applies(settings)
        for name, slider in self.sliders.items():
            value = 1 if getattr(settings, name) is None else getattr(settings, name)
            with QSignalBlocker(slider):
                slider.setValue(int(np.argmin(abs(np.array(SPECS[name].notches) - value))))
        for name, field in self.fields.items():
            value = getattr(settings, name)
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, QComboBox):
                field.setCurrentIndex(field.findData(str(value)) if isinstance(value, str) else -1)
                field.setEditText(as_typed(value))
            elif isinstance(field, QLineEdit):
                field.setText(as_typed(value))
                field.setPlaceholderText(settings.unset_text(name))
