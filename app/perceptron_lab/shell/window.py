"""The main window."""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow

from perceptron_core.base.language import _
from perceptron_core.learning.settings.settings import Settings
from perceptron_core.runs.moment import Moment, Panel

from ..bars.transport import Transport
from ..commands.exports import Exports
from ..commands.opening import Files
from ..commands.own_rule import RuleWatcher
from ..commands.restoring import Restoring
from ..commands.saving import Saving
from ..course.course import LessonTools
from ..course.pages_panel import PagesPanel
from ..export.subjects import TRACE, TRIALS, VISITS
from ..graphics.theme import app_icon
from ..panels.points import PointsPanel
from ..panels.settings import SettingsPanel
from ..panels.tables import TablesPanel
from ..panels.trials import TrialsPanel
from ..state.history import new_history
from ..state.model import Model
from ..state.runner import Channel
from ..widgets import Tool
from ..workspace.recovery import Recovery
from ..workspace.sources import example_source, our_lessons
from ..workspace.workbook import Workbook
from ..workspace.workspace import Workspace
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
from .menus.view import PanelSwitches, ViewMenu
from .toolbar import FixedBar, ToolBar
from .typing_guard import TypingGuard
from .welcome import Welcome

if TYPE_CHECKING:
    from ..course.homework.commands import Homework
    from ..dialogs.view_picker import ViewPicker

_WAIT_SECONDS = 3.0


class Window(QMainWindow):
    """The main window, which builds its parts and connects them."""

    language_chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_UseStyleSheetPropagationInWidgetStyles)
        self.setWindowIcon(app_icon())
        self.setAcceptDrops(True)
        self._may_close = False
        own = Workbook(new_history(self), Moment())
        self.model = Model(self, own)
        session = self.model.session
        self.session = session
        workspace = Workspace(session, own)
        self.workspace = workspace
        self.saving = Saving(self, session, workspace)
        self.course = LessonTools(self, self.model, workspace, self.saving.when_scratch_is_safe)
        welcome = Welcome(session, self._play_example, self._start_first_lesson)
        self.centre = Centre(self.model, self.course, welcome)
        self.setCentralWidget(self.centre)
        self.setFocusProxy(self.centre.stage)

        self.files = Files(self, session, workspace, self.centre.banner, self.saving)
        self.exports = Exports(self, session, workspace)
        self.rules = RuleWatcher(self, session, workspace)
        self.recovery = Recovery(session, workspace)
        self.restoring = Restoring(workspace, self.recovery, self.saving, self.centre.banner)
        self.docks = Docks(self, session, self._build_tool)
        self.arrangement = Arrangement(
            self, session, workspace, self.saving, self.centre, self.docks
        )
        self._closing = Closing(self, session, self.saving, self.close_without_asking)
        self._add_menus_and_bars()
        OwnKeys(self, self.centre.question)
        TypingGuard(self)

        offers = self.centre.stage.verdict.offers
        offers.rule_wanted.connect(self.rules.ask)
        offers.rule_unwanted.connect(self.rules.stop)
        self.course.editor.lesson_begun.connect(partial(self.docks.show, Panel.PAGES))
        self.recovery.trouble_changed.connect(self.centre.banner.warn)
        workspace.changed.connect(self._show_title)
        focus_by_tab_only(self)
        self.setFocus()
        self.arrangement.restore()
        self._show_title()

    def _play_example(self, name: str) -> None:
        def play() -> None:
            self.session.runner.finish(Channel.RUN, _WAIT_SECONDS)
            self.session.playback.toggle()

        self.files.open_table(example_source(name), Settings(), then=play)

    def _start_first_lesson(self) -> None:
        self.course.lessons.start(next(iter(our_lessons())))

    def _add_menus_and_bars(self) -> None:
        model = self.model
        actions = Actions(self, model)
        file = FileMenu(
            actions, self.session, self.workspace, self.files, self.saving, self.exports, self.rules
        )
        self.tools = PointTools(actions, model)
        edit = EditMenu(actions, model, self.tools, self.exports.copy_stage, self.files.paste)
        languages = LanguageMenu(self, self.language_chosen.emit)
        panels = PanelSwitches(actions, model, self.docks)
        view = ViewMenu(actions, model, self.arrangement, self._pick_views, panels, languages.menu)
        examples = ExamplesMenu(actions, self.files, lambda: self.homework.practise())
        lessons = LessonsMenu(actions, self.course)
        self.menus = (file, edit, view, examples, lessons, HelpMenu(actions, self.session))
        for each in self.menus:
            self.menuBar().addMenu(each.menu)

        self.toolbar = ToolBar(model, self.tools, edit, view, panels.settings, file.export_trace)
        self.addToolBar(self.toolbar)
        run = RunCommands(actions, model, self.course.lessons)
        self.transport = Transport(model, run.for_transport)
        bar = FixedBar(_("Playback controls"), "transport")
        bar.addWidget(self.transport)
        self.addToolBar(Qt.ToolBarArea.BottomToolBarArea, bar)
        self.arrangement.manage_bars(self.toolbar, bar)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)  # hide Qt's list of panels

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
                return self.homework.check_panel(model)
            case Panel.HOMEWORK:
                return self.homework.panel()
            case _:
                return PagesPanel(self.course, self.arrangement.toggle_presentation)

    @cached_property
    def homework(self) -> "Homework":
        from ..course.homework.commands import Homework  # not needed at startup

        return Homework(self, self.course, self.files)

    @cached_property
    def picker(self) -> "ViewPicker":
        from ..dialogs.view_picker import ViewPicker

        return ViewPicker(self, self.session)

    def _pick_views(self) -> None:
        self.picker.pop_up(self.toolbar.below_views())

    def _show_title(self) -> None:
        workspace = self.workspace
        file = workspace.saved_file
        title = file.lesson.title or file.scene.lab.shown_title or _("Untitled")
        name = file.path.name if file.path else title
        mark = " •" if file.is_unsaved or workspace.current.is_unsaved else ""
        self.setWindowTitle(f"{name}{mark} – Perceptron Lab")

    def take_over(self, other: "Window") -> None:
        """Take over all the work of another window, whether or not it is saved."""
        self.workspace.take_over(other.workspace)
        self.homework.take_over(other.homework)
        if typed := other.homework.typed_answer:
            self.docks.tool(Panel.CHECK)
            self.homework.typed_answer = typed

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
