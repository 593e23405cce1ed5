"""What Copy and Select All do where no field has the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from perceptron_core.base.numerals import DECIMAL, in_ascii
from perceptron_core.runs.csv_out import as_text

from ..state.session import Session

_MOST_CELLS = 50_000


def select_all(window: QWidget) -> None:
    if isinstance(table := window.focusWidget(), QTableView):
        table.selectAll()


def copy(window: QWidget, session: Session, copy_stage: Callable[[], None]) -> None:
    """Copy a table's selected rows, or else the picture."""
    if not isinstance(table := window.focusWidget(), QTableView):
        copy_stage()
        return
    model, spans = table.model(), table.selectionModel().selection().toList()
    columns = range(model.columnCount())
    if sum(span.height() for span in spans) * len(columns) > _MOST_CELLS:
        session.noted.emit("That is too much to copy. File ▸ Export writes it as CSV.")
        return
    rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
    lines = [[model.headerData(k, Qt.Orientation.Horizontal) for k in columns]]
    lines += [[model.index(row, k).data() for k in columns] for row in rows]
    QApplication.clipboard().setText("".join("\t".join(map(_cell, line)) + "\n" for line in lines))


def _cell(text: str) -> str:
    number = in_ascii(text)
    return number if DECIMAL.fullmatch(number) else as_text(" ".join(text.split()))
