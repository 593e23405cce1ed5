"""The main window: it builds its parts, and joins them."""

from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from perceptron_core.base.errors import InputError
from perceptron_core.base.language import _
from perceptron_core.files.tables.options import ReadOptions
from perceptron_core.teaching.lesson import Panel

from ..bars.transport import Transport
from ..commands.exports import Exports
from ..commands.homework import Homework
from ..commands.opening import Files
from ..commands.own_rule import RuleWatcher
from ..commands.pages import PageWriting
from ..commands.saving import Saving
from ..dialogs.view_picker import ViewPicker
from ..export.subjects import TRACE, TRIALS, VISITS
from ..graphics.theme import app_icon
from ..panels.check import CheckPanel
from ..panels.homework import HomeworkCommands, HomeworkPanel
from ..panels.pages import PagesPanel
from ..panels.points import PointsPanel
from ..panels.settings import SettingsPanel
from ..panels.tables import TablesPanel
from ..panels.trials import TrialsPanel
from ..state.model import Model
from ..state.recovery import Recovery
from ..state.runner import Channel
from ..state.sources import open_file
from ..widgets import Tool
from .actions import Actions
from .arrangement import Arrangement
from .centre import Centre
from .closing import Closing
from .docks import Docks
from .keys import OwnKeys, focus_by_tab_only
from .menus.edit import EditMenu, PointTools
from .menus.file import ExamplesMenu, FileMenu
from .menus.help import HelpMenu
from .menus.language import LanguageMenu
from .menus.lessons import LessonsMenu
from .menus.run import RunCommands
from .menus.view import PanelsMenu, ViewMenu
from .toolbar import FixedBar, ToolBar
from .typing_guard import TypingGuard


class Window(QMainWindow):
    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._may_close = False
        self.model = Model(self)
        session = self.model.session
        self.session = session
        self.centre = Centre(self.model)
        self.setCentralWidget(self.centre)
        self.setFocusProxy(self.centre.stage)

        self.saving = Saving(self, session)
        self.files = Files(self, session, self.centre.banner, self.saving)
        self.exports = Exports(self, session)
        self.rules = RuleWatcher(self, session)
        self.writing = PageWriting(self, self.model)
        self.homework = Homework(self, self.model, self.files)
        self.recovery = Recovery(session)
        self.docks = Docks(self, session, self._build_tool)
        self.arrangement = Arrangement(self, self.model, self.centre, self.docks)
        self._closing = Closing(self, session, self.saving, self.close_without_asking)
        self._add_menus_and_bars()
        OwnKeys(self, self.centre.question.waiting_field)
        TypingGuard(self)

        offers = self.centre.stage.verdict.offers
        offers.rule_wanted.connect(self.rules.ask)
        offers.rule_unwanted.connect(self.rules.stop)
        self.writing.lesson_begun.connect(partial(self.docks.show, Panel.PAGES))
        self.recovery.trouble_changed.connect(self.centre.banner.warn)
        session.document.changed.connect(self._show_title)
        session.document.unsaved_changed.connect(self._show_title)
        focus_by_tab_only(self)
        self.setFocus()
        self.arrangement.restore()
        self._show_title()

    def _add_menus_and_bars(self) -> None:
        model = self.model
        actions = Actions(self, model)
        file = FileMenu(actions, self.session, self.files, self.saving, self.exports, self.rules)
        edit = EditMenu(actions, model, self.exports.copy_stage, self.files.paste)
        languages = LanguageMenu(self, self.language_chosen.emit)
        view = ViewMenu(actions, model, self.arrangement, self._pick_views, languages.menu)
        panels = PanelsMenu(actions, model, self.docks)
        examples = ExamplesMenu(actions, self.files, self.homework.practise)
        lessons = LessonsMenu(actions, model.lessons, self.writing)
        self.menus = (file, edit, view, panels, examples, lessons, HelpMenu(actions, self.session))
        for each in self.menus:
            self.menuBar().addMenu(each.menu)

        self.tools = PointTools(actions, model)
        self.toolbar = ToolBar(model, self.tools, edit, view, panels.settings, file.export_trace)
        self.addToolBar(self.toolbar)
        self.arrangement.hidden_to_present.append(self.toolbar)
        self.transport = Transport(model, RunCommands(actions, model).buttons)
        bar = FixedBar(_("Transport"), "transport")
        bar.addWidget(self.transport)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # Qt's second list of panels

    def _build_tool(self, panel: Panel) -> Tool:
        model = self.model
        export = self.exports.ask
        match panel:
            case Panel.SETTINGS:
                return SettingsPanel(model)
            case Panel.TABLES:
                return TablesPanel(model, partial(export, TRACE), partial(export, VISITS))
            case Panel.POINTS:
                return PointsPanel(model)
            case Panel.TRIALS:
                return TrialsPanel(model, partial(export, TRIALS))
            case Panel.CHECK:
                return CheckPanel(model, self.homework.practise)
            case Panel.HOMEWORK:
                return self._homework_panel()
            case _:
                writing = self.writing
                present = self.arrangement.toggle_presentation
                return PagesPanel(model, writing.ask_new, writing.ask_change, present)

    def _homework_panel(self) -> HomeworkPanel:
        homework = self.homework
        commands = HomeworkCommands(
            homework.ask_for_sheets,
            homework.ask_for_answers,
            homework.export_marks,
            homework.look_at,
        )
        panel = HomeworkPanel(commands)
        homework.marked.connect(panel.show_marks)
        panel.show_marks(homework.marks)
        return panel

    @cached_property
    def picker(self) -> ViewPicker:
        return ViewPicker(self, self.session)

    def _pick_views(self) -> None:
        self.picker.pop_up(self.toolbar.below_views())

    def _show_title(self) -> None:
        work = self.session.document.work
        title = work.lesson.title or work.lab.shown_title or _("Untitled")
        name = work.path.name if work.path else title
        mark = " •" if work.is_unsaved else ""
        self.setWindowTitle(f"{name}{mark} – Perceptron Lab")

    def take_over(self, other: "Window") -> None:
        """Go on with all the work of another window, saved or not."""
        self.model.lessons.take_over(other.session.document)
        self.homework.take_over(other.homework)
        if typed := other.findChild(CheckPanel):
            check = self.docks.tool(Panel.CHECK)
            assert isinstance(check, CheckPanel)
            check.answer.setPlainText(typed.answer.toPlainText())

    def offer_recovery(self) -> None:
        orphan = self.recovery.claim_orphan()
        if not orphan:
            return

        def restore() -> None:
            try:
                opened = replace(open_file(orphan, ReadOptions()), path=None)
            except InputError as error:
                self.session.report(error)
                return
            self.session.document.open(opened, can_be_had_again=False)
            self.recovery.adopt(orphan)

        def discard() -> None:
            self.recovery.discard(orphan)
            self.offer_recovery()

        choices = {_("Restore it"): lambda: self.saving.when_safe(restore), _("Discard"): discard}
        self.centre.banner.offer(_("Perceptron Lab ended last time with unsaved work."), choices)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        files = [url.toLocalFile() for url in event.mimeData().urls() if url.isLocalFile()]
        if files:
            self.files.open_path(Path(files[0]))
        else:
            self.files.paste(event.mimeData().text())

    def close_without_asking(self, keep_copy: bool = False) -> None:
        self._may_close = True
        self.arrangement.store()
        self.docks.close()
        self.session.playback.pause()
        self.session.runner.finish(Channel.SAVE)
        self.session.runner.close()
        self.recovery.close(keep_copy)
        QTimer.singleShot(0, self, self.close)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            self._closing.begin()
        event.setAccepted(self._may_close)
