"""The preview's fields that say how a file's text becomes a table."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from perceptron_core.files.tables.options import ReadOptions

from ..widgets import button, row
from .basic import ask_to_open

_AUTOMATIC = "automatic"
_ENCODINGS = ("utf-8", "windows-1252", "windows-1250", "windows-1251", "gbk", "big5", "shift_jis")


class LayoutForm(QWidget):
    changed = Signal()

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self.skip_rows = QLineEdit(str(options.skip_rows or ""), placeholderText="0")
        self.transpose = QCheckBox("Each column is a point")
        self.transpose.setChecked(options.transpose)
        self.encoding, self.decimal = QComboBox(editable=True), QComboBox()
        self.encoding.addItems([_AUTOMATIC, *_ENCODINGS])
        self.encoding.setCurrentText(options.encoding or _AUTOMATIC)
        self.decimal.addItems([_AUTOMATIC, "point", "comma"])
        self.decimal.setCurrentText(options.decimal or _AUTOMATIC)
        self.sheet = QLineEdit(options.sheet or "", placeholderText=_AUTOMATIC)
        self.labels = QLineEdit(str(options.labels or ""), placeholderText="none")
        self.labels.setAccessibleName("File of labels")
        self.browse = button("Choose…", self._ask_for_labels)

        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Skip lines", self.skip_rows)
        form.addRow("Layout", self.transpose)
        form.addRow("File of labels", row(self.labels, self.browse))
        form.addRow("Encoding", self.encoding)
        form.addRow("Decimal mark", self.decimal)
        form.addRow("Sheet or array", self.sheet)
        for signal in (
            self.skip_rows.textChanged,
            self.transpose.toggled,
            self.labels.textChanged,
            self.encoding.currentTextChanged,
            self.decimal.currentTextChanged,
            self.sheet.textChanged,
        ):
            signal.connect(self.changed)

    def options(self) -> ReadOptions:
        texts = {
            "skip_rows": self.skip_rows.text(),
            "labels": self.labels.text(),
            "encoding": self.encoding.currentText(),
            "decimal": self.decimal.currentText(),
            "sheet": self.sheet.text(),
        }
        given = {name: text for name, text in texts.items() if text not in ("", _AUTOMATIC)}
        return ReadOptions.taken_from({**given, "transpose": self.transpose.isChecked()})

    def _ask_for_labels(self) -> None:
        def use(path: Path) -> None:
            self.labels.setText(str(path))

        ask_to_open(self.window(), "The file of labels", use)
