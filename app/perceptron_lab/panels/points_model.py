"""The table model for viewing and editing the points."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.base.numerals import read_number
from perceptron_core.base.phrases import joined
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.writing import typed_text
from perceptron_core.files.tables.cells import folded

from ..graphics.theme import class_role
from ..state.session import Session
from ..widgets import ROOT, Index

_MOST_COLUMNS = 200
_MOST_CLASSES = 10
_ROLE = Qt.ItemDataRole


@dataclass(frozen=True)
class Refusal:
    """Invalid text entered in a cell. The cell keeps showing it until it is corrected."""

    row: int
    column: int
    text: str
    reason: str


def _label_named(data: Dataset, text: str) -> int:
    classes = data.classes
    names = [folded(name) for name in classes.names]
    if folded(text) in names:
        return names.index(folded(text)) + 1
    number = read_number(text)
    if not names and number in (-1, 0, 1):
        return 1 if number == 1 else -1
    if not names and folded(text) in (folded(classes.positive), folded(classes.negative)):
        return 1 if folded(text) == folded(classes.positive) else -1
    if number not in range(max(2, len(names)) + 1, _MOST_CLASSES + 1):
        sentence = _("A label must be one of {classes}, or a new class number up to {most}.")
        known = ", ".join(classes.names[:_MOST_CLASSES]) or "+1, −1"
        raise InputError(sentence.format(classes=known, most=_MOST_CLASSES))
    return int(number)


class PointsModel(QAbstractTableModel):
    """An editable table model with one row for each point.

    The label is the first column, so it stays visible however many features there are.
    """

    refusal_changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._document = session.document
        self.points = self._document.lab.data
        self.refusal: Refusal | None = None
        self._document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        new = self._document.lab.data
        old = self.points
        if (new.points.shape, new.names, new.columns) != (old.points.shape, old.names, old.columns):
            self.refuse(None)
            self.beginResetModel()
            self.points = new
            self.endResetModel()
        elif new is not old and len(new):
            self.points = new
            self.layoutChanged.emit()

    def refuse(self, refusal: Refusal | None) -> None:
        if refusal != self.refusal:
            self.refusal = refusal
            self.refusal_changed.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.points)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + min(_MOST_COLUMNS, self.points.features)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != _ROLE.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.points.row_number(section))
        columns = self.points.columns
        label_name = columns.label_name if columns else ""
        return self.points.name(section - 1) if section else label_name or _("label")

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def _refusal_at(self, index: Index) -> Refusal | None:
        refusal = self.refusal
        is_here = refusal and (refusal.row, refusal.column) == (index.row(), index.column())
        return refusal if is_here else None

    def _value_at(self, index: Index) -> str:
        if index.column():
            return typed_text(self.points.points[index.row(), index.column() - 1])
        label = int(self.points.labels[index.row()])
        return self.points.classes.name(label) if self.points.classes.names else f"{label:+}"

    def data(self, index: Index, role: int = 0) -> Any:
        refusal = self._refusal_at(index)
        if role in (_ROLE.DisplayRole, _ROLE.EditRole):
            return refusal.text if refusal else self._value_at(index)
        if role == _ROLE.ForegroundRole and refusal:
            return self._session.theme.colour("bad")
        if role == _ROLE.ForegroundRole and not index.column():
            return self._session.theme.colour(class_role(int(self.points.labels[index.row()])))
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        try:
            if index.column():
                self._set_coordinate(index.row(), index.column() - 1, value)
            else:
                self._set_label(index.row(), value)
        except InputError as error:
            still = _("Until you correct it, the value stays {value}.").format(
                value=self._value_at(index)
            )
            self.refuse(Refusal(index.row(), index.column(), value, joined(error.cause, still)))
            return False
        if self._refusal_at(index):
            self.refuse(None)
        return True

    def _set_label(self, row: int, text: str) -> None:
        label = _label_named(self.points, text)
        if label != self.points.labels[row]:
            self._document.edit_points(self.points.with_label(row, label))

    def _set_coordinate(self, row: int, feature: int, text: str) -> None:
        data = self.points
        point = data.points[row].copy()
        point[feature] = parsers.named(data.name(feature), parsers.number, text)
        if point[feature] != data.points[row, feature]:
            self._document.edit_points(data.with_moved(row, point))
            self._session.bring_into_view(row)
