"""The settings form, built from the setting declarations in the core package."""

from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QScrollArea, QWidget

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.phrases import joined
from perceptron_core.learning.settings.declared import DEFAULTS, GROUPS, SPECS
from perceptron_core.learning.settings.presets import PRESETS
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.learning.settings.spec import Spec, as_typed

from ..state.model import Model
from ..widgets import ErrorLabel, Field, JumpSlider, Tool, button, column, holding, row, text_label
from .settings_group import Group


class SettingsPanel(Tool):
    """The panel for choosing a preset and editing the settings."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        session = model.session
        self._session = session
        self._document = session.document
        self._shown: Settings | None = None
        self._parked: dict[str, Any] = {}
        """Values that conflict with another setting, kept until they are allowed again."""

        self.preset = _narrow(QComboBox(placeholderText=_("Choose a course…")))
        self.preset.addItems([preset.title for preset in PRESETS.values()])
        self.preset.view().setMinimumWidth(self.preset.view().sizeHintForColumn(0))
        self.preset.setAccessibleName(_("Preset"))
        self.preset.activated.connect(self._apply_preset)
        self.assumes = text_label()
        self.fields = {name: self._field(name, spec) for name, spec in SPECS.items()}
        self.sliders = {name: self._slider(name) for name in SPECS if SPECS[name].notches}
        self.error_labels = {name: ErrorLabel() for name in SPECS}
        self.groups = {title: self._group(title) for title in GROUPS}
        next(iter(self.groups.values())).heading.setChecked(True)
        reset = button(_("Reset all"), self._reset)

        parts = (self.preset, self.assumes, *self.groups.values(), row(None, reset), None)
        scroller = QScrollArea(widgetResizable=True)
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroller.setWidget(holding(column(*parts, margin=8, spacing=4)))
        self.setLayout(column(scroller))
        self.setMinimumWidth(300)
        self._document.opened.connect(self._drop_refused_text)
        self._document.changed.connect(self._refresh)
        self._refresh()

    def take_keyboard(self) -> None:
        """Focus the first visible text field.

        A combo box is not used, because typing a letter there would change its value at once.
        """
        lines = (each for each in self.fields.values() if isinstance(each, Field))
        line = next((each for each in lines if each.isVisible()), None)
        if line:
            line.setFocus()
            line.selectAll()

    # The controls.

    def _group(self, title: str) -> Group:
        fields = {name: self.fields[name] for name in GROUPS[title]}
        return Group(_(title), fields, self.sliders, self.error_labels, self._session.theme)

    def _field(self, name: str, spec: Spec) -> QWidget:
        if DEFAULTS[name] is False:
            box = QCheckBox()
            box.clicked.connect(lambda: self._change(name, box.isChecked()))
            return box
        if not spec.choices:
            line = Field()  # a spin box would round 0.001 to 0
            line.editingFinished.connect(partial(self._typed, name, line))
            return line
        combo = _narrow(QComboBox(editable=spec.takes_numbers))
        combo.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        for choice in spec.choices:
            combo.addItem(spec.words_for(choice), choice)
        combo.view().setMinimumWidth(combo.view().sizeHintForColumn(0))
        combo.activated.connect(partial(self._chosen, name, combo))
        if editor := combo.lineEdit():
            editor.setPlaceholderText(_("numbers, such as 0, 1, -2"))
            combo.addItem(_("type numbers…"))
            editor.editingFinished.connect(partial(self._typed, name, editor))
        return combo

    def _slider(self, name: str) -> JumpSlider:
        """Return a slider that updates the run as it moves. A whole drag is one undo step."""
        spec = SPECS[name]
        document = self._document
        slider = JumpSlider(_("{setting}, as a slider").format(setting=spec.title))
        slider.setRange(0, len(spec.notches) - 1)

        def slide(notch: int) -> None:
            settings = document.lab.settings.changed(**{name: spec.notches[notch]})
            document.draft(document.lab.with_settings(settings))
            if not slider.is_held:
                document.keep_draft()

        slider.valueChanged.connect(slide)
        slider.let_go.connect(document.keep_draft)
        return slider

    # Changes.

    def _chosen(self, name: str, combo: QComboBox, index: int) -> None:
        if choice := combo.itemData(index):
            self._change(name, choice)
        else:  # the "type numbers…" entry was chosen
            combo.clearEditText()
            combo.setFocus()

    def _typed(self, name: str, line: QLineEdit) -> None:
        if line.isModified():
            line.setModified(False)
            self._change(name, line.text().strip() or self._document.lab.settings.usual(name))
        if line.hasFocus() and not self.error_labels[name].text():
            self.window().setFocus()  # after Enter, Space and the arrows control playback again

    def _change(self, name: str, value: Any) -> None:
        before = self._document.lab.settings
        wanted = before.unusual() | self._parked
        wanted.pop(name, None)
        try:
            if value is not None:  # parse first, so that an error uses the field's label
                parsers.named(SPECS[name].title, SPECS[name].parse, value)
            after, parked = before.changed(**{name: value}).restoring(wanted)
            self._document.edit_settings(after)
        except InputError as error:
            still = _("Until you correct it, the value stays {value}.").format(
                value=before.value_text(name)
            )
            self.error_labels[name].say(joined(error.cause, still), self._session.theme)
            return
        self.error_labels[name].say("", self._session.theme)
        self._show_value(name, after)  # reformat the text, even if the value is unchanged
        self._parked = parked

    def _apply_preset(self, index: int) -> None:
        preset = list(PRESETS.values())[index]
        self._document.edit_settings(preset.applied_to(self._document.lab.settings))
        self.preset.setCurrentIndex(index)
        self.assumes.setText(preset.assumes)
        self.assumes.show()

    def _reset(self) -> None:
        self._drop_refused_text()
        self._document.edit_settings(Settings())

    # Showing the settings.

    def _drop_refused_text(self) -> None:
        self._shown = None
        self._refresh()

    def _refresh(self) -> None:
        settings = self._document.lab.settings
        before = self._shown
        if settings == before:
            return
        self._shown = settings
        self._parked = {}
        self.preset.setCurrentIndex(-1)
        self.assumes.hide()
        for group in self.groups.values():
            group.show_what_applies(settings)
        for name, error_label in self.error_labels.items():
            is_as_before = before and getattr(before, name) == getattr(settings, name)
            if error_label.text() and (settings.ruled_out(name) or not is_as_before):
                error_label.say("", self._session.theme)
            if not error_label.text():
                self._show_value(name, settings)

    def _show_value(self, name: str, settings: Settings) -> None:
        field = self.fields[name]
        value = getattr(settings, name)
        if isinstance(field, QCheckBox):
            field.setChecked(value)
        elif isinstance(field, QComboBox):
            field.setCurrentIndex(field.findData(str(value)) if isinstance(value, str) else -1)
            field.setEditText(SPECS[name].words_for(as_typed(value)))
        elif isinstance(field, QLineEdit):
            field.setText(as_typed(value))
            field.setPlaceholderText(settings.unset_text(name))
        if slider := self.sliders.get(name):
            distances = abs(np.array(SPECS[name].notches) - (1 if value is None else value))
            with QSignalBlocker(slider):
                slider.setValue(int(distances.argmin()))


def _narrow(combo: QComboBox) -> QComboBox:
    """Stop the longest entry of a combo box from widening the panel."""
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    return combo
