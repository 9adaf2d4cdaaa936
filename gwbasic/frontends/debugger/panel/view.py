"""What the window and the page share: the scrollback, and the debugger's panel a key away."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gwbasic.debug.background_history import BackgroundHistory
from gwbasic.debug.events import ENTRY, PAUSED
from gwbasic.frontends.frontend import Frontend
from gwbasic.frontends.keycodes import text_keys
from gwbasic.frontends.magnifier import Lens
from gwbasic.frontends.messages import tell_of_kept
from gwbasic.frontends.screen_view import ScreenView
from gwbasic.frontends.scrollback import Scrollback
from gwbasic.frontends.settings import Settings

if TYPE_CHECKING:
    from gwbasic.frontends.debugger.panel.controller import PanelController

_STOPPED = "Stopped in the debugger. F5 goes on, and Ctrl+click finds what drew a pixel."


class PanelView(ScreenView):
    def __init__(self, frontend: Frontend, settings: Settings) -> None:
        super().__init__(frontend, settings)
        self.scrollback = Scrollback(self.devices.console)
        #: The panel, while it is open.
        self.panel: PanelController | None = None
        self._controller: PanelController | None = None
        self._background: BackgroundHistory | None = None

    def show_panel(self, panel: PanelController | None) -> None:
        """Called as the panel opens and as it closes."""
        self.panel = panel

    def ask_for_panel(self) -> None:
        """Have it open soon, unless an editor's debugger drives the run."""
        if self._background:
            self.frontend.paused = False
            self._background.interrupt()

    def drive(self, debug: bool) -> int:
        # Made only now that the program has started, since its history begins here.
        self._background = background = BackgroundHistory(self.session)
        try:
            if debug:
                self._debug(background, at_entry=True)
            while (status := background.drive()) is None:
                self._debug(background, at_entry=False)
            return status
        finally:
            if self._controller:
                tell_of_kept(*self._controller.debugger.edits.copies)

    def _debug(self, background: BackgroundHistory, at_entry: bool) -> None:
        from gwbasic.debug.engine import Debugger
        from gwbasic.frontends.debugger.panel.controller import PanelController

        event = ENTRY if at_entry else PAUSED
        if self._controller is None:
            debugger = Debugger(background.timeline, event)
            debugger.reloads = at_entry
            self._controller = PanelController(self.frontend, debugger)
        else:
            self._controller.debugger.attach(event)
        self.show_panel(self._controller)
        self._controller.work()
        self.show_panel(None)
        self._controller.debugger.detach()

    def hint(self) -> str:
        return _STOPPED if self.panel and not self.panel.layout.busy else super().hint()

    def lens(self) -> Lens | None:
        return None if self.scrollback.back else super().lens()

    def paste(self, text: str) -> None:
        self.devices.keyboard.typed.extend(text_keys(text, self.devices.codepage))
