"""What the panels of a room have in common."""

from collections.abc import Mapping
from typing import Literal, cast

from textual.containers import Vertical
from textual.widget import Widget

from kermis_client.connection import State
from kermis_client.page import Page
from kermis_client.widgets.keys import name_keys
from kermis_protocol.updates import Room

PanelKind = Literal["unknown", "name", "finale", "vote", "results", "playlist", "lobby", "match", "countdown"]


class Panel(Vertical, can_focus=True):
    """It has the keyboard whenever the chat has not."""

    HELP = ""
    KEY_SCOPE = ""

    @property
    def page(self) -> Page:
        return cast(Page, self.screen)

    @property
    def state(self) -> State:
        return self.page.visit.state

    @property
    def help_text(self) -> str:
        return name_keys(self.HELP or "", self.KEY_SCOPE)

    def show(self, room: Room) -> None:
        raise NotImplementedError

    def offers(self) -> Mapping[str, bool]:
        """Whether each action is there now; one that is left out always is. What is permitted is `state.may`."""
        return {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.offers().get(action, True)

    def show_offered(self, buttons: Mapping[str, Widget]) -> None:
        """Of these buttons, by action."""
        offered = self.offers()
        for action, button in buttons.items():
            button.display = offered.get(action, True)

    def take_focus(self) -> None:
        self.screen.set_focus(self)
