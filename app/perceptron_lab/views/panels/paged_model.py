"""A table of a run that may have millions of rows: one page of them, worked out block by block."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QWidget

from perceptron_core.runs.run import Run

from ..widgets import ROOT, Index

_PAGE = 100_000  # Qt's header spends time and memory on every row that it is told of
BLOCK = 16
Block = TypeVar("Block")


class PagedModel(QAbstractTableModel, Generic[Block]):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.run: Run | None = None
        self.first = 0
        self._known: int | None = None
        self.names: list[str] = []
        self._blocks: dict[int, Block] = {}

    def _count(self, run: Run) -> int:
        raise NotImplementedError

    def _column_names(self, run: Run) -> list[str]:
        raise NotImplementedError

    def _new_block(self, run: Run, start: int) -> Block:
        raise NotImplementedError

    def show(self, run: Run | None, row: int, known: int | None = None) -> None:
        """While the future is hidden, only the `known` rows are there."""
        if (run, known) != (self.run, self._known) or not 0 <= row - self.first < _PAGE:
            self.beginResetModel()
            self._known = known
            self.run, self.first, self._blocks = run, max(0, row - _PAGE // 2), {}
            self.names = self._column_names(run) if run else []
            self.endResetModel()

    def _block_at(self, row: int) -> tuple[Block, int]:
        """For a row of the page, with its place in the block."""
        assert self.run
        number, offset = divmod(self.first + row, BLOCK)
        if number not in self._blocks:
            if len(self._blocks) > 20:
                self._blocks.clear()
            self._blocks[number] = self._new_block(self.run, number * BLOCK)
        return self._blocks[number], offset

    def rowCount(self, parent: Index = ROOT) -> int:
        if not self.run:
            return 0
        return min(
            _PAGE, (self._count(self.run) if self._known is None else self._known) - self.first
        )

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_name = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.names[section] if is_name else None
