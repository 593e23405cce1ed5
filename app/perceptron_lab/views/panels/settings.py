"""The settings form, made from the core's declarations."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.numerics.writing import typed_text
from perceptron_core.settings.presets import PRESETS
from perceptron_core.settings.settings import DEFAULTS, SPECS, Settings, Spec

from ...graphics.sketch import rich
from ...state.session import Session
from ..widgets import button


def _as_text(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(typed_text, value))
    return typed_text(value) if isinstance(value, float) else "" if value is None else str(value)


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

        body = QWidget()
        form = QFormLayout(body)
        form.setVerticalSpacing(3)
        form.addRow("Preset", self.preset)
        self.fields = {name: self._field(name, spec) for name, spec in SPECS.items()}
        self._labels = {}
        for name, spec in SPECS.items():
            self.fields[name].setAccessibleName(spec.title)
            self._labels[name] = QLabel(f"<span>{rich(spec.title, session.view.theme)}</span>")
            form.addRow(self._labels[name], self.fields[name])
        reset = partial(session.document.edit_settings, "Reset settings", Settings())
        form.addRow("", button("Reset all", reset))
        self.setWidget(body)
        self.setMinimumWidth(body.minimumSizeHint().width() + 16)
        self._shown: Settings | None = None
        self._parked: dict[str, Any] = {}
        session.document.changed.connect(self._refresh)
        self._refresh()

    def _field(self, name: str, spec: Spec) -> QWidget:
        if DEFAULTS[name] is False:
            box = QCheckBox()
            box.clicked.connect(lambda: self._change(name, box.isChecked()))
            return box
        if not spec.choices:
            # A spin box would round 0.001 to 0.
            line = QLineEdit(placeholderText=spec.unset)
            line.editingFinished.connect(lambda: self._typed(name, line))
            return line
        combo = QComboBox(editable=spec.takes_numbers, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        combo.addItems(spec.choices)
        combo.textActivated.connect(partial(self._change, name))
        if editor := combo.lineEdit():
            editor.editingFinished.connect(lambda: self._typed(name, editor))
        return combo

    def _typed(self, name: str, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self._change(name, line.text().strip() or DEFAULTS[name])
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

    def _refresh(self) -> None:
        settings = self._session.document.lab.settings
        if settings == self._shown:
            return
        self._shown, self._parked = settings, {}
        self.preset.setCurrentIndex(-1)
        for name, field in self.fields.items():
            spec, value = SPECS[name], getattr(settings, name)
            reason = settings.ruled_out(name)
            why = f"<b>Not available: {reason}.</b><br>" if reason else ""
            for widget in (field, self._labels[name]):
                widget.setEnabled(not reason)
                widget.setToolTip(f"<p>{why}{spec.help}</p>")
            if isinstance(field, QCheckBox):
                field.setChecked(value)
            elif isinstance(field, QComboBox):
                field.setCurrentText(_as_text(value))
            elif isinstance(field, QLineEdit):
                field.setText(_as_text(value))
