"""The preview of a data file before it is opened."""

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

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _, ngettext, pgettext
from perceptron_core.base.phrases import joined
from perceptron_core.files.columns.choose import findings_beside, proposal, with_one_hot_label
from perceptron_core.files.columns.classes import values_of
from perceptron_core.files.tables.table import Table

from ..state.runner import Channel
from ..state.session import Session
from ..widgets import column, row, text_label
from ..workspace.sources import Opened, Source, opened_from
from .basic import ok_and_cancel
from .layout_form import LayoutForm

_ROWS = 100
_COLUMNS = 300
_CLASSES = 100
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PreviewDialog(QDialog):
    """A dialog for choosing how a table is read, and its label and feature columns."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: Source,
        table: Table | None,
        question: str,
        chosen: Callable[[Opened], None],
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("How to read {name}").format(name=pgettext("title", source.title)))
        self.resize(900, 580)
        self._runner, self._source = session.runner, source
        self._table: Table | None = None
        self._opened: Opened | None = None
        self._columns: list[int] = []
        self._is_filling = False
        self.question, self.message = text_label(question[:700]), text_label()
        self.question.setFont(session.theme.font(13, bold=True))
        self.cells = QTableWidget()
        self.cells.setAccessibleName(_("The first rows"))
        self.cells.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.cells.setTabKeyNavigation(False)
        self.layout_form = LayoutForm(source.options)
        self.label = QComboBox()
        self.positive = QComboBox()
        self.negative = QComboBox()
        self.label.setPlaceholderText(_("Choose…"))
        self.features = QListWidget()
        self.all_classes = QCheckBox(_("Learn all the classes"))
        self.all_classes.setChecked(source.options.all_classes)
        self.drop = QCheckBox(_("Leave out incomplete rows"))
        self.drop.setChecked(source.options.drop_incomplete)
        buttons, self.ok = ok_and_cancel(self, _("Open"))
        self._lay_out(buttons)

        self.layout_form.changed.connect(self._read_again)
        self.label.currentIndexChanged.connect(self._on_label)
        for signal in (
            self.positive.currentIndexChanged,
            self.negative.currentIndexChanged,
            self.features.itemChanged,
            self.drop.toggled,
            self.all_classes.toggled,
        ):
            signal.connect(self._try)
        self.accepted.connect(lambda: self._opened and chosen(self._opened))
        self._show(None, question)
        if table:
            self._fill(table)

    def _lay_out(self, buttons: QWidget) -> None:
        form = QFormLayout()
        form.addRow(_("Label"), self.label)
        form.addRow(_("Class +1"), self.positive)
        form.addRow(_("Class −1"), self.negative)
        form.addRow("", self.all_classes)
        form.addRow(_("Features"), self.features)
        form.addRow(self.drop)
        side = QWidget()
        side.setFixedWidth(330)
        side.setLayout(column(form, self.layout_form, spacing=12))
        body = row(self.cells, side, spacing=12)
        layout = column(self.question, body, self.message, buttons, margin=12, spacing=10)
        layout.setStretchFactor(body, 1)
        self.setLayout(layout)

    def _read_again(self) -> None:
        """Read the file with the new options.

        The columns may change, so the choice of label and features is reset.
        """
        self._table = None
        self._runner.drop(Channel.PREVIEW)
        self.question.clear()
        try:
            self._source = replace(self._source, options=self.layout_form.options())
        except InputError as error:
            self._refuse(error)
            return
        self._show(None, _("Reading…"))
        self._runner.submit(
            Channel.PREVIEW,
            self._source.table,
            self._fill,
            self._refuse,
            wait_seconds=0.1,
            quiet=True,
        )

    def _fill(self, table: Table) -> None:
        options = self._source.options
        table = self._table = with_one_hot_label(table, options)
        self._is_filling = True
        # For a very wide table, list only the first columns and the last. The rest are still used.
        self._columns = sorted({*range(min(_COLUMNS, table.width)), table.width - 1})
        titles = [table.name(j) or table.describe(j) for j in self._columns]
        self.cells.setRowCount(min(_ROWS, table.height))
        self.cells.setColumnCount(len(titles))
        self.cells.setHorizontalHeaderLabels(titles)
        for index in range(self.cells.rowCount()):
            for place, j in enumerate(self._columns):
                self.cells.setItem(index, place, QTableWidgetItem(table.cell(index, j)))
        self.cells.resizeColumnsToContents()

        label, features = proposal(table, options)
        self.label.clear()
        self.features.clear()
        for j, title in zip(self._columns, titles, strict=True):
            self.label.addItem(title, j)
            item = QListWidgetItem(title, self.features)
            item.setCheckState(_CHECKED if j in features else _UNCHECKED)
        self.label.setCurrentIndex(self.label.findData(label))
        self._list_classes(table, options.positive, options.negative)
        self._is_filling = False
        self._try()

    def _on_label(self) -> None:
        if self._table and not self._is_filling:
            with QSignalBlocker(self.features):
                self._list_classes(self._table, None, None)
            self._try()

    def _list_classes(self, table: Table, positive: str | None, negative: str | None) -> None:
        label = self.label.currentData()
        for index, j in enumerate(self._columns):
            self.features.item(index).setHidden(j == label)
        names = [] if label is None else values_of(table, label).names[:_CLASSES]
        for combo, unset, value in (
            (self.positive, _("Choose…") if len(names) > 2 else _("automatic"), positive),
            (self.negative, _("the rest"), negative),
        ):
            with QSignalBlocker(combo):
                combo.clear()
                combo.addItem(unset)
                for name in names:
                    combo.addItem(name, name)
                combo.setCurrentIndex(max(0, combo.findData(value)))

    def _try(self) -> None:
        table = self._table
        if self._is_filling or not table:
            return
        label = self.label.currentData()
        unchecked = {
            j
            for index, j in enumerate(self._columns)
            if self.features.item(index).checkState() != _CHECKED
        }
        unchecked |= findings_beside(table, label).keys() - set(self._columns)
        features = tuple(j + 1 for j in range(table.width) if j != label and j not in unchecked)
        wants_all = self.all_classes.isChecked()
        for combo in (self.positive, self.negative):
            combo.setEnabled(not wants_all)
        options = replace(
            self._source.options,
            label=None if label is None else label + 1,
            features=None if label is None else features,
            positive=None if wants_all else self.positive.currentData(),
            negative=None if wants_all else self.negative.currentData(),
            all_classes=wants_all,
            drop_incomplete=self.drop.isChecked(),
        )
        source = replace(self._source, options=options)
        self._show(None, _("Reading…"))
        self._runner.submit(
            Channel.PREVIEW,
            lambda job: opened_from(source, table),
            lambda opened: self._show(opened, _description(opened)),
            self._refuse,
            wait_seconds=0.1,
            quiet=True,
        )

    def _refuse(self, error: InputError) -> None:
        self._show(None, error.cause)

    def _show(self, opened: Opened | None, message: str) -> None:
        self._opened = opened
        self.ok.setEnabled(opened is not None)
        self.message.setText(message[:700])
        self.message.setVisible(self.message.text() != self.question.text())
        self.question.setVisible(bool(self.question.text()))

    def done(self, result: int) -> None:
        self._runner.drop(Channel.PREVIEW)
        super().done(result)


def _description(opened: Opened) -> str:
    data = opened.lab.data
    points = ngettext("{count:,} point", "{count:,} points", len(data)).format(count=len(data))
    size = ngettext(
        "{points} with {count:,} feature.", "{points} with {count:,} features.", data.features
    ).format(points=points, count=data.features)
    return joined(size, *(note.text for note in data.notes))
