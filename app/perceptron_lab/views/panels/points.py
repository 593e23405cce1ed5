"""The points as a table, in which to type exact coordinates."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QWidget

from perceptron_core.base import parsers
from perceptron_core.base.errors import InputError
from perceptron_core.base.numerals import read_number
from perceptron_core.data.dataset import Dataset
from perceptron_core.exact.writing import typed_text
from perceptron_core.files.tables.cells import folded

from ...graphics.theme import class_role
from ...state.session import Session
from ..widgets import ROOT, Index, button, column, row, table_view

_MOST_COLUMNS = 200


def _label_named(data: Dataset, text: str) -> int:
    names = [folded(name) for name in data.classes.names]
    if (typed := folded(text)) in names:
        return names.index(typed) + 1
    number = read_number(text)
    if not names and number in (-1, 0, 1):
        return 1 if number == 1 else -1
    if number not in range(max(2, len(names)) + 1, 11):
        classes = ", ".join(data.classes.names[:10]) or "+1, −1"
        raise InputError(f"A label is one of {classes}, or the number of a further class up to 10.")
    return int(number)


class PointsModel(QAbstractTableModel):
    """The label comes first, so that it stays in sight however many features there are."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._document = session, session.document
        self.points = self._document.lab.data
        self._document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        new, old = self._document.lab.data, self.points
        if (new.points.shape, new.names) != (old.points.shape, old.names):
            self.beginResetModel()
            self.points = new
            self.endResetModel()
        elif new is not old and len(new):
            self.points = new
            self.layoutChanged.emit()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.points)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + min(_MOST_COLUMNS, self.points.features)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(self.points.row_number(section))
        return self.points.name(section - 1) if section else "label"

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = 0) -> Any:
        label = int(self.points.labels[index.row()])
        if role == Qt.ItemDataRole.ForegroundRole and not index.column():
            return self._session.view.theme.colour(class_role(label))
        if role not in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return None
        return (
            typed_text(self.points.points[index.row(), index.column() - 1])
            if index.column()
            else self.points.classes.name(label)
            if self.points.classes.names
            else f"{label:+}"
        )

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        data, at, feature = self.points, index.row(), index.column() - 1
        try:
            if feature < 0:
                if (label := _label_named(data, str(value))) != data.labels[at]:
                    self._document.edit_points("Change label", data.with_label(at, label))
                return True
            point = data.points[at].copy()
            point[feature] = parsers.named(data.name(feature), parsers.number, value)
            if point[feature] != data.points[at, feature]:
                self._document.edit_points("Type a coordinate", data.with_moved(at, point))
                self._session.point_typed.emit(at)
        except InputError as error:
            self._session.report(error)
            return False
        return True


class PointsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._document = session, session.document
        self.model = PointsModel(session, self)
        self.table = table_view("Points")
        self.table.setModel(self.model)
        self.table.itemDelegate().closeEditor.connect(self._after_tab)
        self.table.horizontalHeader().setDefaultSectionSize(80)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.table.installEventFilter(self)
        self.buttons = {
            "Add": button("Add", self._add, "Add a point, and type its coordinates"),
            "Flip": button("Flip", self._flip, "Flip the labels of the selected rows"),
            "Delete": button("Delete", self._delete, "Delete the selected rows"),
            "↑": button("↑", lambda: self._move(-1), "Move the row up"),
            "↓": button("↓", lambda: self._move(1), "Move the row down"),
        }
        for each in self.buttons.values():
            each.setMinimumWidth(34)
            each.setAccessibleName(each.toolTip())
        self.setLayout(column(self.table, row(*self.buttons.values(), spacing=3), margin=4))
        self.table.selectionModel().currentRowChanged.connect(self._select_on_canvas)
        session.view_changed.connect(self._select_in_table)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Delete removes the rows. Backspace starts the cell afresh, as in a spreadsheet."""
        is_press = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress
        key = event.key() if is_press and isinstance(event, QKeyEvent) else None
        # Qt opens the cell for a Chinese keyboard's first character, but does not pass it on.
        is_composed = isinstance(event, QInputMethodEvent) and bool(
            event.commitString() or event.preeditString()
        )
        has_control = isinstance(event, QKeyEvent) and bool(
            event.modifiers() & Qt.KeyboardModifier.ControlModifier
        )
        if key == Qt.Key.Key_Delete and not has_control:
            self._delete()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) or is_composed:
            self._edit_current_cell()
            if isinstance(editor := self.table.focusWidget(), QLineEdit):
                editor.event(event)
        else:
            return False
        return True

    def _selected(self) -> list[int]:
        spans = self.table.selectionModel().selection().toList()
        return [index for span in spans for index in range(span.top(), span.bottom() + 1)]

    def _select_on_canvas(self, current: QModelIndex) -> None:
        if 0 <= current.row() < len(self._document.lab.data):
            self._session.set_view(selected=current.row())

    def _select_in_table(self) -> None:
        selected = self._session.view.selected
        if selected is not None and selected != self.table.currentIndex().row():
            self.table.selectRow(selected)

    def _add(self, place: int = 1) -> None:
        data = self._document.lab.data
        self._document.edit_points("Add point", data.with_added(np.zeros((1, data.features)), 1))
        self.table.setCurrentIndex(self.model.index(len(data), place))
        self.table.setFocus()
        self._edit_current_cell()

    def _edit_current_cell(self) -> None:
        if self.table.currentIndex().isValid():
            self.table.edit(self.table.currentIndex())

    def _after_tab(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Qt wraps from the last cell to the first, where the next row would overwrite row 1."""
        at = self.table.currentIndex()
        if hint == hint.EditNextItem and (at.row(), at.column()) == (0, 0):
            self._add(place=0)

    def _flip(self) -> None:
        if rows := self._selected():
            self._document.edit_points("Flip labels", self._document.lab.data.with_flipped(rows))

    def _delete(self) -> None:
        if rows := self._selected():
            self._document.edit_points("Delete points", self._document.lab.data.without(rows))

    def _move(self, by: int) -> None:
        data, index = self._document.lab.data, self.table.currentIndex().row()
        if index >= 0 and 0 <= index + by < len(data):
            self._document.edit_points("Reorder", data.with_swapped(index, index + by))
            self.table.selectRow(index + by)
