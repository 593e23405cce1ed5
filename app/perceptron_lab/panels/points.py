"""The points as a table, in which to type exact coordinates."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, QModelIndex, QObject, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QLineEdit, QWidget

from perceptron_core.base.language import _

from ..state.model import Model
from ..widgets import ErrorLabel, Tool, arrow_button, button, column, row, table_view
from .points_model import PointsModel

_HINT = QAbstractItemDelegate.EndEditHint
_KEY = Qt.Key


class PointsPanel(Tool):
    """The panel with an editable table of the points."""

    def __init__(self, model: Model) -> None:
        super().__init__()
        session = model.session
        self._session = session
        self._document = session.document
        self._editor = model.editor
        self.model = PointsModel(session, self)
        self.table = table_view(_("Points"))
        self.table.setModel(self.model)
        self.table.horizontalHeader().setDefaultSectionSize(80)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        # Otherwise the header checks every row to see if a column is selected, which takes seconds.
        self.table.horizontalHeader().setSelectionModel(QItemSelectionModel(self.model))
        self.table.installEventFilter(self)
        self.error_label = ErrorLabel()

        self.add = button(_("Add"), self._add, _("Add a point, and type its coordinates"))
        self.flip = button(_("Flip"), self._flip, _("Flip the labels of the selected rows"))
        self.delete = button(_("Delete"), self._delete, _("Delete the selected rows"))
        self.up = arrow_button("↑", lambda: self._move(-1), _("Move the row up"))
        self.down = arrow_button("↓", lambda: self._move(1), _("Move the row down"))
        self.add_feature = button(
            _("Add a feature"), model.editor.add_feature, _("Add a column filled with zeros")
        )
        self.remove_feature = button(
            _("Remove a feature"),
            self._remove_feature,
            _("Remove the selected feature column, or the last one if none is selected"),
        )
        for each in (self.add, self.flip, self.delete):
            each.setMinimumWidth(50)
        rows = row(self.add, self.flip, self.delete, self.up, self.down, spacing=3)
        columns = row(self.add_feature, self.remove_feature, spacing=3)
        self.setLayout(column(self.table, self.error_label, rows, columns, margin=4, spacing=3))

        self.table.itemDelegate().closeEditor.connect(self._after_editing)
        self.table.selectionModel().currentRowChanged.connect(self._select_on_canvas)
        self.model.refusal_changed.connect(self._complain)
        session.view_changed.connect(self._select_in_table)
        self._document.opened.connect(lambda: self.model.refuse(None))

    def take_keyboard(self) -> None:
        if not self.table.currentIndex().isValid():
            self.table.setCurrentIndex(self.model.index(0, 1))
        self.table.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Handle key presses and input method events for the table.

        Delete removes the selected rows. Backspace clears the cell and starts editing it, as in a
        spreadsheet.
        """
        if isinstance(event, QInputMethodEvent):
            # Qt opens the cell for an input method's first character, but drops the character.
            return bool(event.commitString() or event.preeditString()) and self._type(event)
        if not isinstance(event, QKeyEvent):
            return False
        starts_a_number = event.text() in list("0123456789+-.") and not len(self.model.points)
        if event.type() == QEvent.Type.ShortcutOverride and starts_a_number:
            event.accept()
        if event.type() != QEvent.Type.KeyPress:
            return False
        has_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if event.key() == _KEY.Key_Delete and not has_control:
            self._delete()
            return True
        return (starts_a_number or event.key() in (_KEY.Key_Backspace, _KEY.Key_Delete)) and (
            self._type(event)
        )

    def _type(self, event: QEvent) -> bool:
        """Edit the current cell, adding a point if there is none, and send it the event.

        Always return True.
        """
        if len(self.model.points):
            self._edit_current_cell()
        else:
            self._add()
        if isinstance(editor := self.table.focusWidget(), QLineEdit):
            editor.event(event)
        return True

    def _complain(self) -> None:
        refusal = self.model.refusal
        self.error_label.say(refusal.reason if refusal else "", self._session.theme)
        self.table.viewport().update()

    def _selected(self) -> list[int]:
        spans = self.table.selectionModel().selection().toList()
        return [index for span in spans for index in range(span.top(), span.bottom() + 1)]

    def _select_on_canvas(self, current: QModelIndex) -> None:
        if 0 <= current.row() < len(self._document.lab.data):
            self._session.adjust(selected=current.row())

    def _select_in_table(self) -> None:
        selected = self._session.frame.selected
        if selected is not None and selected != self.table.currentIndex().row():
            self.table.selectRow(selected)

    def _add(self, place: int = 1) -> None:
        data = self._document.lab.data
        self._document.edit_points(data.with_added(np.zeros((1, data.features)), 1))
        self.table.setCurrentIndex(self.model.index(len(data), place))
        self.table.setFocus()
        self._edit_current_cell()

    def _edit_current_cell(self) -> None:
        if self.table.currentIndex().isValid():
            self.table.edit(self.table.currentIndex())

    def _after_editing(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Reopen a cell with invalid text, or add a row after the last cell is edited.

        Qt wraps from the last cell to the first, so further typing would overwrite row 1.
        """
        at = self.table.currentIndex()
        refusal = self.model.refusal
        if hint == _HINT.RevertModelCache:
            self.model.refuse(None)
        elif refusal and hint in (_HINT.EditNextItem, _HINT.SubmitModelCache):
            self.table.setCurrentIndex(self.model.index(refusal.row, refusal.column))
            self._edit_current_cell()
        elif hint == _HINT.EditNextItem and (at.row(), at.column()) == (0, 0):
            self._add(place=0)

    def _flip(self) -> None:
        if rows := self._selected():
            self._document.edit_points(self._document.lab.data.with_flipped(rows))

    def _delete(self) -> None:
        if rows := self._selected():
            self._document.edit_points(self._document.lab.data.without(rows))

    def _move(self, by: int) -> None:
        data = self._document.lab.data
        index = self.table.currentIndex().row()
        if index >= 0 and 0 <= index + by < len(data):
            self._document.edit_points(data.with_swapped(index, index + by))
            self.table.selectRow(index + by)

    def _remove_feature(self) -> None:
        count = self._document.lab.data.features
        current = self.table.currentIndex().column()
        gone = current - 1 if current > 0 else count - 1
        self._editor.keep_features([feature for feature in range(count) if feature != gone])
