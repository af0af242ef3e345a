"""What every screen has: a status line, its keys, help, and a way back."""

from functools import partial
from typing import cast

from textual.app import ComposeResult
from textual.screen import Screen

from kermis_client.base_app import BaseApp
from kermis_client.compositor import SparingCompositor
from kermis_client.visit import Visit
from kermis_client.widgets.dialogs import Help, too_small_notice
from kermis_client.widgets.keys import KeyBar, active_keys, key
from kermis_client.widgets.line import Line
from kermis_protocol.requests import BaseRequest


class Page(Screen[None]):
    HELP = ""
    BINDINGS = [key("question_mark,f1", "help", "Help"), key("escape", "back", "Back")]

    def __init__(self) -> None:
        super().__init__()
        self._compositor = SparingCompositor()
        self._status = Line(classes="status")
        self._status.display = False

    @property
    def kermis(self) -> BaseApp:
        return cast(BaseApp, self.app)

    @property
    def visit(self) -> Visit:
        return self.kermis.visit

    @property
    def help_text(self) -> str:
        return self.HELP or ""

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield from (self._status, KeyBar(), too_small_notice())

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def show_state(self) -> None:
        """Called whenever anything may have changed."""

    def catch_up(self) -> None:
        status = self._link_status() or self.kermis.flash_text
        self._status.set(status)
        self._status.display = bool(status)
        self.show_state()

    def on_screen_resume(self) -> None:
        self.kermis.refresh_state()

    def send(self, request: BaseRequest) -> None:
        self.kermis.attempt(partial(self.visit.request, request))

    def action_help(self) -> None:
        self.app.push_screen(Help(self.help_text, active_keys(self)))

    def action_back(self) -> None:
        if self.app.screen is self:
            self.dismiss()

    def _link_status(self) -> str:
        connection = self.visit.connection
        if connection and connection.status == "reconnecting":
            reason = connection.problem.message if connection.problem else "The connection is lost."
            return f"{reason} Reconnecting…"
        return ""
