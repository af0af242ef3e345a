"""The row of what anyone can do between matches. The actions are the room's page's."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.widgets.button import ActionButton
from kermis_protocol.text import counted
from kermis_protocol.updates import Room

_LABELS = {
    "look": "<k> Your character",
    "vote": "<o> Vote for a game",
    "change_game": "<o> Another game",
    "big_screen": "<j> Big screen",
}


class PartyKeys(Horizontal):
    def __init__(self) -> None:
        super().__init__()
        self._buttons = {action: ActionButton(label, action, classes="link") for action, label in _LABELS.items()}

    def compose(self) -> ComposeResult:
        yield from self._buttons.values()

    def show(self, room: Room) -> None:
        votes = sum(map(len, room.votes.values()))
        self._buttons["change_game"].relabel(_LABELS["change_game"] + (f" ({counted(votes, 'vote')})" if votes else ""))
        for action, button in self._buttons.items():
            button.display = bool(self.screen.check_action(action, ()))
