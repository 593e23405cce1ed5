"""The run's two tables: one row for each update, or for each visit."""

from collections.abc import Callable

from PySide6.QtWidgets import QTabWidget

from perceptron_core.base.language import _

from ..state.model import Model
from ..widgets import Tool, button, column
from .run_table import RunTable
from .trace import TraceTable
from .visits import VisitsTable


class TablesPanel(Tool):
    """The panel with tabs for the trace table and the table of visits."""

    def __init__(
        self, model: Model, export_trace: Callable[[], None], export_visits: Callable[[], None]
    ) -> None:
        super().__init__()
        self.trace = TraceTable(model.session)
        self.visits = VisitsTable(model)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setAccessibleName(_("Tables"))
        self.tabs.addTab(self.trace, _("Trace"))
        self.tabs.addTab(self.visits, _("Visits"))
        if model.session.cursor.stride.counts_visits:
            self.tabs.setCurrentWidget(self.visits)
        self.export = button(
            _("Export…"),
            lambda: export_trace() if self._in_front is self.trace else export_visits(),
        )
        self.tabs.setCornerWidget(self.export)
        self.setLayout(column(self.tabs))

    @property
    def _in_front(self) -> RunTable:
        return self.trace if self.tabs.currentWidget() is self.trace else self.visits

    def take_keyboard(self) -> None:
        self._in_front.table.setFocus()
