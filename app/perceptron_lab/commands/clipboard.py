"""The Copy and Select All commands, for when no text field has the keyboard focus."""

import html
from collections.abc import Callable

from PySide6.QtCore import QLocale, QMimeData, QModelIndex, Qt
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from perceptron_core.base.language import _
from perceptron_core.base.numerals import DECIMAL, FRACTION, in_ascii, read_number
from perceptron_core.exact.writing import exact_text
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
        session.noted.emit(
            _("The selection is too large to copy. Use File ▸ Export to save it as CSV.")
        )
        return
    rows = sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})
    lines = [[model.headerData(k, Qt.Orientation.Horizontal) for k in columns]]
    lines += [[_in_full(model.index(row, k)) for k in columns] for row in rows]
    content = QMimeData()
    content.setText("".join("\t".join(map(_as_text, line)) + "\n" for line in lines))
    table_rows = "".join(f"<tr>{''.join(map(_as_html, line))}</tr>" for line in lines)
    content.setHtml(f'<meta charset="utf-8"><table>{table_rows}</table>')
    QApplication.clipboard().setMimeData(content)


def decimal_mark() -> str:
    """Return the system's decimal mark, which is the one that a spreadsheet expects."""
    return QLocale.system().decimalPoint()


def _in_full(cell: QModelIndex) -> str:
    """Return a cell's full text. Its tooltip has the digits that do not fit in the cell."""
    return str(cell.data(Qt.ItemDataRole.ToolTipRole) or cell.data())


def _number_in(cell: str) -> str | None:
    """Return the number in a cell, or None.

    A fraction is converted to a decimal, because a spreadsheet would read it as a date.
    """
    text = in_ascii(cell)
    if FRACTION.fullmatch(text):
        return exact_text(read_number(text))
    return text if DECIMAL.fullmatch(text) else None


def _as_text(cell: str) -> str:
    number = _number_in(cell)
    return number.replace(".", decimal_mark()) if number else as_text(" ".join(cell.split()))


def _as_html(cell: str) -> str:
    """Return a cell as HTML.

    A number's value is given once for Excel and once for LibreOffice, so that both read it
    correctly with any decimal mark.
    """
    shown = html.escape(_as_text(cell))
    if number := _number_in(cell):
        value = number.removeprefix("+")
        return f'<td x:num="{value}" sdval="{value}" sdnum="1033;">{shown}</td>'
    return f"<td>{shown}</td>"
