"""A look at a table, in which to choose its label, classes and features."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QListWidget,
    QListWidgetItem,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from perceptron_core.decimals import counted
from perceptron_core.errors import InputError
from perceptron_core.formats.choose import ReadOptions, find_features, find_label, why_left_out
from perceptron_core.formats.labels import values_of
from perceptron_core.formats.table import Table

from ..sources import Opened, Source, opened_from
from ..state.session import Session
from ..widgets import column, row, text_label
from .basic import ok_and_cancel

_ROWS, _COLUMNS, _CLASSES = 100, 300, 100
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PreviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: Source,
        table: Table,
        chosen: Callable[[Opened], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Read {source.title}")
        self.resize(860, 520)
        self._session, self._source, self._table = session, source, table
        self._opened: Opened | None = None
        # Of a very wide table only the first columns and the last are listed; the rest stay in.
        self._columns = sorted({*range(min(_COLUMNS, table.width)), table.width - 1})
        self.label, self.positive, self.negative = QComboBox(), QComboBox(), QComboBox()
        self.label.setPlaceholderText("Choose…")
        self.features = QListWidget()
        self.drop = QCheckBox("Leave out incomplete rows")
        self.message = text_label()
        buttons, self.ok = ok_and_cancel(self, "Open")
        side = QWidget()
        side.setFixedWidth(310)
        form = QFormLayout(side)
        for name, field in (
            ("Label", self.label),
            ("Class +1", self.positive),
            ("Class −1", self.negative),
            ("Features", self.features),
        ):
            form.addRow(name, field)
        form.addRow(self.drop)
        self.setLayout(column(row(self._cells(), side), self.message, buttons, margin=12))

        self._fill(source.options)
        self.label.currentIndexChanged.connect(self._on_label)
        for signal in (
            self.positive.currentIndexChanged,
            self.negative.currentIndexChanged,
            self.features.itemChanged,
            self.drop.toggled,
        ):
            signal.connect(self._try)
        self.accepted.connect(lambda: self._opened and chosen(self._opened))
        self._try()

    def _title(self, column: int) -> str:
        return self._table.name(column) or f"column {column + 1}"

    def _cells(self) -> QTableWidget:
        cells = QTableWidget(min(_ROWS, self._table.height), len(self._columns))
        cells.setAccessibleName("The first rows")
        cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        cells.setTabKeyNavigation(False)
        cells.setHorizontalHeaderLabels(list(map(self._title, self._columns)))
        for index in range(cells.rowCount()):
            for place, source in enumerate(self._columns):
                cells.setItem(index, place, QTableWidgetItem(self._table.cell(index, source)))
        cells.resizeColumnsToContents()
        return cells

    def _fill(self, options: ReadOptions) -> None:
        table = self._table
        try:
            label = find_label(table, options)
            wanted = options.features and find_features(table, options.features)
        except InputError:
            label, wanted = None, None
        for place in self._columns:
            self.label.addItem(self._title(place), place)
            item = QListWidgetItem(self._title(place), self.features)
            is_feature = place in wanted if wanted else not why_left_out(table, place)
            item.setCheckState(_CHECKED if is_feature else _UNCHECKED)
        self.label.setCurrentIndex(self.label.findData(label))
        self.drop.setChecked(options.drop_incomplete)
        self._list_classes(options.positive, options.negative)

    def _on_label(self) -> None:
        self._list_classes(None, None)
        self._try()

    def _list_classes(self, positive: str | None, negative: str | None) -> None:
        label = self.label.currentData()
        for index, place in enumerate(self._columns):
            self.features.item(index).setHidden(place == label)
        names = [] if label is None else values_of(self._table, label).names[:_CLASSES]
        for combo, unset, value in (
            (self.positive, "automatic", positive),
            (self.negative, "the rest", negative),
        ):
            with QSignalBlocker(combo):
                combo.clear()
                combo.addItem("Choose…" if unset == "automatic" and len(names) > 2 else unset)
                for name in names:
                    combo.addItem(name, name)
                combo.setCurrentIndex(max(0, combo.findData(value)))

    def _try(self) -> None:
        label = self.label.currentData()
        unchecked = {
            place
            for index, place in enumerate(self._columns)
            if self.features.item(index).checkState() != _CHECKED
        }
        options = replace(
            self._source.options,
            label=None if label is None else label + 1,
            features=tuple(
                j + 1 for j in range(self._table.width) if j != label and j not in unchecked
            ),
            positive=self.positive.currentData(),
            negative=self.negative.currentData(),
            drop_incomplete=self.drop.isChecked(),
        )
        if label is None:
            options = replace(options, features=None)
        source, table = replace(self._source, options=options), self._table
        self._show(None, "Reading…")
        self._session.runner.submit(
            "preview",
            lambda job: opened_from(source, table),
            lambda opened: self._show(opened, " ".join([_size(opened), *opened.notes])),
            lambda error: self._show(None, str(error)),
            patience=0.1,
            quiet=True,
        )

    def _show(self, opened: Opened | None, message: str) -> None:
        self._opened = opened
        self.ok.setEnabled(opened is not None)
        self.message.setText(message[:700])

    def done(self, result: int) -> None:
        self._session.runner.drop("preview")
        super().done(result)


def _size(opened: Opened) -> str:
    data = opened.lab.data
    return f"{counted(len(data), 'point')} with {counted(data.features, 'feature')}."
