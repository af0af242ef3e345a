"""What the panels of a room have in common."""

from typing import cast

from textual.containers import Vertical

from kermis_client.connection import State
from kermis_client.page import Page
from kermis_protocol.updates import Room


class Panel(Vertical, can_focus=True):
    """It has the keyboard whenever the chat has not."""

    HELP = ""

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    @property
    def state(self) -> State:
        return self.page.visit.state

    @property
    def help_text(self) -> str:
        return self.HELP or ""

    def show(self, room: Room) -> None:
        raise NotImplementedError

    def take_focus(self) -> None:
        self.screen.set_focus(self)
