"""The application that holds the screens, and sees that no way out of it loses a match."""

import asyncio
import os
import signal
from collections.abc import Callable
from typing import ClassVar

from textual.app import App
from textual.binding import Binding, BindingType
from textual.screen import Screen

from lanista_cli.output import complain
from lanista_cli.table.session import Session


class Lanista(App[None]):
    CSS_PATH = "lanista.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("f9", "toggle_dark", "Theme", show=False),
        Binding("ctrl+c,ctrl+q", "quit", "Quit", priority=True, show=False),
    ]

    def __init__(self, first: Callable[[], Screen[None]], pace: float = 0.3) -> None:
        """`pace` is the seconds for which each thing that an agent does stays on show."""
        super().__init__()
        self._first, self.pace = first, pace
        self.sessions: list[Session] = []
        self.failure: Exception | None = None

    def on_mount(self) -> None:
        # Some terminals give their background here, as a colour's number.
        if os.environ.get("COLORFGBG", "").rpartition(";")[2] in ("7", "15"):
            self.theme = "textual-light"
        if hasattr(signal, "SIGHUP") and not self.is_headless:
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, self._hang_up)
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, self.exit)
        self.push_screen(self._first())

    def _hang_up(self) -> None:
        """There is no terminal left to put in order, and writing to it could block."""
        try:
            for session in self.sessions:
                session.close()
        finally:
            os._exit(128 + signal.SIGHUP)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print a traceback. `run` raises the error as any command does."""
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()


def run(first: Callable[[], Screen[None]]) -> None:
    app = Lanista(first)
    try:
        app.run()
    finally:
        for session in app.sessions:
            if farewell := session.close():
                complain(farewell)
    if app.failure:
        raise app.failure
