"""The toolbar, with the commands that are always visible."""

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

from perceptron_core.base.language import _

from ..state.model import Model
from ..widgets import check_box_for
from .menus.edit import EditMenu, PointTools
from .menus.view import ViewMenu

_STYLE = Qt.ToolButtonStyle


class FixedBar(QToolBar):
    """A toolbar that the user cannot move or hide."""

    def __init__(self, title: str, name: str) -> None:
        super().__init__(title, movable=False)
        self.setObjectName(name)
        self.toggleViewAction().setVisible(False)


class ToolBar(FixedBar):
    """The main toolbar, with the point tools, the views, the settings and export."""

    def __init__(
        self,
        model: Model,
        tools: PointTools,
        edit: EditMenu,
        view: ViewMenu,
        settings: QAction,
        export_trace: QAction,
    ) -> None:
        super().__init__(_("Tools"), "tools")
        self._document = model.session.document
        self._views = view.views
        # When the bar is too narrow, these buttons switch from text to an icon, in this order.
        self._giving_way = (view.fit, edit.undo, tools.brush, tools.steer, settings, export_trace)
        self._session = model.session
        self._add(_STYLE.ToolButtonTextBesideIcon, tools.positive, tools.negative)
        self._classes = QMenu(self)
        self._classes.addActions(list(tools.further.values()))
        self.more_classes = QToolButton()
        self.more_classes.clicked.connect(self._list_classes)
        self._classes_place = self.addWidget(self.more_classes)
        text_only = _STYLE.ToolButtonTextOnly
        self._add(
            text_only, tools.brush, tools.steer, edit.undo, tools.clear, view.fit, view.features
        )
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        self.bias = check_box_for(tools.bias)
        self.bias.setStyleSheet("QCheckBox { margin-right: 8px }")
        self.addWidget(self.bias)
        self._add(text_only, view.views, settings, export_trace)
        self._shown: object = None
        for signal in (
            self._document.changed,
            model.editor.tool_changed,
            model.session.view_changed,
        ):
            signal.connect(self._refresh)
        self._refresh()

    def below_views(self) -> QPoint:
        """Return the screen position for the top right corner of the view picker."""
        tool = self.widgetForAction(self._views)
        return QPoint(self.mapToGlobal(self.rect().topRight()).x(), _below(tool).y())

    def _add(self, style: Qt.ToolButtonStyle, *actions: QAction) -> None:
        for action in actions:
            self.addAction(action)
            self._style(action, style)
            self.widgetForAction(action).setAccessibleName(action.toolTip())

    def _style(self, action: QAction, style: Qt.ToolButtonStyle) -> None:
        if isinstance(tool := self.widgetForAction(action), QToolButton):
            tool.setToolButtonStyle(style)

    def _list_classes(self) -> None:
        self._classes.popup(_below(self.more_classes))

    def _refresh(self) -> None:
        """Update the buttons' fonts and the button for further classes.

        That button is hidden with two classes. With more, it names the class that a click adds.
        """
        chosen = [action.text() for action in self._classes.actions() if action.isChecked()]
        has_more = bool(self._document.lab.data.classes.names or chosen)
        theme = self._session.theme
        texts = [(each.iconText(), each.isVisible()) for each in self.actions()]
        shown = (chosen, has_more, texts, theme.scale)
        if shown != self._shown:
            self._shown = shown
            self.setIconSize(QSize(18, 18) * theme.scale)
            for control in self.findChildren(QAbstractButton):
                control.setFont(theme.font(14))
            self._classes_place.setVisible(has_more)
            self.more_classes.setText(f"{chosen[0] if chosen else _('More')} ▾")
            self.more_classes.setDown(bool(chosen))
            self._fit()

    def _fit(self) -> None:
        for action in self._giving_way:
            self._style(action, _STYLE.ToolButtonTextOnly)
        for action in self._giving_way:
            if self.sizeHint().width() > self.width():
                self._style(action, _STYLE.ToolButtonIconOnly)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


def _below(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(widget.rect().bottomLeft())
