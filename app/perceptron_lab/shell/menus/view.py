"""The View menu, and the shortcuts that change what is shown."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from perceptron_core.base.language import N_, _
from perceptron_core.geometry.plane import centre_of, zoomed
from perceptron_core.runs.moment import Detail, Overlay, Panel

from ...dialogs.basic import present
from ...dialogs.details import DETAIL_TITLES
from ...dialogs.forms import FeaturesDialog
from ...panels.settings_group import with_count
from ...state import staging
from ...state.model import Model
from ...views.table import VIEWS
from ..actions import Actions
from ..arrangement import Arrangement
from ..docks import DOCKS, Docks
from ..keys import presentation_keys

_ZOOM = 1.4
_OVERLAYS = {
    Overlay.MARGIN: (N_("w_f and its &margin band"), "M"),
    Overlay.RADIUS: (N_("Circle of radius &R"), "R"),
    Overlay.TRAIL: (N_("&Trail of earlier boundaries"), "T"),
    Overlay.DISTANCES: (N_("Distances of the mistakes"), ""),
    Overlay.DISAGREEMENT: (N_("Disagreement with the target function"), ""),
}


class PanelSwitches(QObject):
    """The commands that open and close the panels."""

    def __init__(self, actions: Actions, model: Model, docks: Docks) -> None:
        super().__init__(actions)
        self._document = model.session.document
        self.panels: dict[Panel, QAction] = {}
        for panel, spec in DOCKS.items():
            is_open = docks.docks[panel].toggleViewAction()
            toggle = partial(docks.toggle, panel)
            self.panels[panel] = actions.switch(_(spec.title), toggle, is_open.isChecked, spec.key)
            is_open.toggled.connect(self.panels[panel].setChecked)
        self.settings = self.panels[Panel.SETTINGS]
        actions.give_icon(self.settings, "settings")
        self._document.changed.connect(self._count_settings)

    def _count_settings(self) -> None:
        settings = self._document.lab.settings
        count = len(settings.unusual()) - (not settings.x0)  # the Bias switch already shows that
        self.settings.setIconText(with_count(_("Settings"), count))


class ViewMenu(QObject):
    """The View menu and the other commands that control what is shown."""

    def __init__(
        self,
        actions: Actions,
        model: Model,
        arrangement: Arrangement,
        pick_views: Callable[[], None],
        panels: PanelSwitches,
        languages: QMenu,
    ) -> None:
        super().__init__(actions)
        session = model.session
        self.languages = languages
        self._window = actions.window
        self._session = session
        self._editor = model.editor
        command = actions.command
        switch = actions.switch

        self.views = command(
            _("Choose &views…"), pick_views, "W", tip=_("Choose which views are shown")
        )
        self.views.setIconText(_("Views"))
        actions.give_icon(self.views, "views")
        self.overlays = {
            overlay: switch(
                _(title), partial(self._toggle_overlay, overlay), partial(self._shows, overlay), key
            )
            for overlay, (title, key) in _OVERLAYS.items()
        }
        self.errors = switch(
            _("Plot loss and &errors"),
            lambda: session.show(shows_errors=not session.shown.shows_errors),
            lambda: session.shown.shows_errors,
            "E",
        )
        self.hide_future = switch(
            _("&Hide the future, and predict"),
            lambda: session.show(hides_future=not session.shown.hides_future),
            lambda: session.shown.hides_future,
            "H",
        )
        self.pin = switch(
            _("Pi&n this run, to compare"),
            model.pinning.toggle,
            lambda: session.frame.pinned is not None,
            "P",
        )
        self.present = switch(
            _("&Presentation"),
            arrangement.toggle_presentation,
            lambda: session.frame.is_presenting,
            *presentation_keys(),
        )
        self.dark = switch(
            _("&Dark theme"), arrangement.toggle_dark, lambda: session.theme.is_dark, "Ctrl+D"
        )
        self.system_theme = switch(
            _("&Follow the system's theme"),
            arrangement.toggle_following,
            lambda: arrangement.follows_system,
        )
        self.reset_layout = command(_("Reset the &layout"), arrangement.reset)
        self.cosine = switch(
            _("Plot the &cosine"),
            lambda: session.show(shows_cosine=not session.shown.shows_cosine),
            lambda: session.shown.shows_cosine,
        )
        self.details = {
            detail: switch(
                _(title), partial(self._toggle_detail, detail), partial(self._has_detail, detail)
            )
            for detail, title in DETAIL_TITLES.items()
        }
        show = actions.menu(
            _("&Show"),
            list(self.overlays.values()),
            [self.errors, self.cosine],
            list(self.details.values()),
        )
        self.menu = actions.menu(
            _("&View"),
            [self.views, show.menuAction()],
            list(panels.panels.values()),
            [self.hide_future, self.pin, self.present],
            [self.dark, self.system_theme, languages.menuAction(), self.reset_layout],
        )

        # These are on the toolbar, or have only a shortcut.
        self.fit = command(_("Fit the points"), partial(session.show_box, None), "0", "Ctrl+0")
        self.fit.setIconText(_("Fit"))
        actions.give_icon(self.fit, "fit")
        self.features = command(_("Choose two features…"), self._ask_features, "Ctrl+F")
        command(_("Zoom in"), partial(self._zoom, _ZOOM), "+", "=", "Ctrl++")
        command(_("Zoom out"), partial(self._zoom, 1 / _ZOOM), "-", "Ctrl+-")
        command(_("Next view"), self._next_second_view, "C")
        command(_("Swap the views"), partial(staging.swap, session), "X")
        command(_("Cancel"), arrangement.escape, "Esc")
        session.document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        self.features.setVisible(self._session.document.lab.data.features > 2)

    def _shows(self, overlay: Overlay) -> bool:
        return overlay in self._session.shown.overlays

    def _toggle_overlay(self, overlay: Overlay) -> None:
        self._session.show(overlays=self._session.shown.overlays ^ {overlay})

    def _has_detail(self, detail: Detail) -> bool:
        return detail not in self._session.shown.hidden

    def _toggle_detail(self, detail: Detail) -> None:
        self._session.show(hidden=self._session.shown.hidden ^ {detail})

    def _zoom(self, factor: float) -> None:
        box = self._session.frame.box
        self._session.show_box(zoomed(box, factor, centre_of(box)))

    def _next_second_view(self) -> None:
        """Cycle the second view through the views that show steps and support the run."""
        results = self._session.results
        suited = [
            name
            for name, view in VIEWS.items()
            if view.has_step_text and not (results and view.obstacle(results.run))
        ]
        staging.next_second_view(self._session, suited)

    def _ask_features(self) -> None:
        def view(axes: tuple[int, int] | None) -> None:
            self._session.show(axes=axes, box=None)

        data = self._session.document.lab.data
        present(FeaturesDialog(self._window, data, view, self._editor.keep_features))
