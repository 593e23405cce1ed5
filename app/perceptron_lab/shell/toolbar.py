"""The commands that are always in sight."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolBar, QToolButton, QWidget

_STYLE = Qt.ToolButtonStyle


class ToolBar(QToolBar):
    def __init__(
        self, named: dict[str, QAction], examples: QMenu, classes: QMenu, menus: tuple[QMenu, ...]
    ) -> None:
        super().__init__("Tools", movable=False)
        self._named = named
        self.setObjectName("tools")
        self.setIconSize(QSize(18, 18))
        self.toggleViewAction().setVisible(False)
        self._add_menu(examples)
        self.addSeparator()
        self._add(_STYLE.ToolButtonTextBesideIcon, "positive", "negative")
        self._classes = classes
        self._class_tool, self._class_place = self._add_menu(classes)
        self._add(_STYLE.ToolButtonTextBesideIcon, "brush")
        self.addSeparator()
        self._add(_STYLE.ToolButtonIconOnly, "flip", "delete", "undo", "redo", "fit")
        self._add(_STYLE.ToolButtonTextOnly, "clear", "features")
        spacer = QWidget()
        spacer.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(spacer)
        for menu in menus:
            self._add_menu(menu)
        self._add(_STYLE.ToolButtonTextBesideIcon, "panel_settings", "export_trace")

    def show_further_classes(self, are_in_use: bool) -> None:
        """Two classes keep the toolbar plain. With more, it names the one that a click adds."""
        chosen = [action.text() for action in self._classes.actions() if action.isChecked()]
        self._class_place.setVisible(are_in_use or bool(chosen))
        self._class_tool.setText(f"{chosen[0] if chosen else 'More'} ▾")
        self._class_tool.setDown(bool(chosen))

    def _add(self, style: Qt.ToolButtonStyle, *names: str) -> None:
        for action in (self._named[name] for name in names):
            self.addAction(action)
            if isinstance(tool := self.widgetForAction(action), QToolButton):
                tool.setToolButtonStyle(style)
                tool.setAccessibleName(action.toolTip())

    def _add_menu(self, menu: QMenu) -> tuple[QToolButton, QAction]:
        tool = QToolButton()
        tool.setText(menu.title().replace("&", "") + " ▾")
        tool.clicked.connect(lambda: menu.popup(tool.mapToGlobal(tool.rect().bottomLeft())))
        return tool, self.addWidget(tool)
