"""The fields of the file preview that control how a file is parsed into a table."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QWidget

from perceptron_core.base.language import NP_, _, pgettext
from perceptron_core.files.tables.options import ReadOptions

from ..widgets import button, row
from .basic import ask_to_open

_DECIMAL_MARKS = {"point": NP_("decimal mark", "point"), "comma": NP_("decimal mark", "comma")}
_ENCODINGS = ("utf-8", "windows-1252", "windows-1250", "windows-1251", "gbk", "big5", "shift_jis")


class EncodingBox(QComboBox):
    """A combo box of common text encodings. Any other encoding name can be typed."""

    def __init__(self, encoding: str | None = None) -> None:
        super().__init__(editable=True)
        self.addItems([_("automatic"), *_ENCODINGS])
        self.setCurrentText(encoding or _("automatic"))

    @property
    def encoding(self) -> str | None:
        text = self.currentText().strip()
        return None if text in ("", _("automatic")) else text


class LayoutForm(QWidget):
    """A form for the options used to read a file, such as its encoding and decimal mark."""

    changed = Signal()

    def __init__(self, options: ReadOptions) -> None:
        super().__init__()
        self.skip_rows = QLineEdit(str(options.skip_rows or ""), placeholderText="0")
        self.transpose = QCheckBox(_("Each column is a point"))
        self.transpose.setChecked(options.transpose)
        self.encoding, self.decimal = EncodingBox(options.encoding), QComboBox()
        self.decimal.addItem(_("automatic"), "")
        for mark, name in _DECIMAL_MARKS.items():
            self.decimal.addItem(pgettext("decimal mark", name), mark)
        self.decimal.setCurrentIndex(self.decimal.findData(options.decimal or ""))
        self.sheet = QLineEdit(options.sheet or "", placeholderText=_("automatic"))
        self.labels = QLineEdit(str(options.labels or ""), placeholderText=_("none"))
        self.labels.setAccessibleName(_("File of labels"))
        self.browse = button(_("Choose…"), self._ask_for_labels)

        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(_("Skip lines"), self.skip_rows)
        form.addRow(_("Layout"), self.transpose)
        form.addRow(_("File of labels"), row(self.labels, self.browse))
        form.addRow(_("Encoding"), self.encoding)
        form.addRow(_("Decimal mark"), self.decimal)
        form.addRow(_("Sheet or array"), self.sheet)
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
            "encoding": self.encoding.encoding,
            "decimal": self.decimal.currentData(),
            "sheet": self.sheet.text(),
        }
        given = {name: text for name, text in texts.items() if text}
        return ReadOptions.taken_from({**given, "transpose": self.transpose.isChecked()})

    def _ask_for_labels(self) -> None:
        def use(path: Path) -> None:
            self.labels.setText(str(path))

        ask_to_open(self.window(), _("The file of labels"), use)
