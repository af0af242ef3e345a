"""The player's own options."""

from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.page import Page
from kermis_client.profile import Preferences
from kermis_client.screens.own_keys import KeysPage
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.form import Form
from kermis_client.widgets.keys import key
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol.text import clean_text


class OptionsPage(Page):
    HELP = "These options are your own, and are remembered on this machine. A game's options are in its room."
    BINDINGS = [key("k", "keys", "Choose your keys")]

    def __init__(self) -> None:
        super().__init__()
        self._form = Form(Preferences, ["name", "animations", "bell", "volume", "muted", "music"])

    def body(self) -> ComposeResult:
        yield from (TitleBar("Options"), self._form)
        yield Horizontal(ActionButton("K  Choose your keys", "keys", classes="quiet"), classes="buttons")
        yield Skyline()

    def action_keys(self) -> None:
        self.app.push_screen(KeysPage())

    def show_state(self) -> None:
        self._form.show(self.visit.profile.preferences.model_dump() | {"name": self.visit.name})

    def on_form_changed(self, event: Form.Changed) -> None:
        visit, changes = self.visit, event.changes
        visit.profile.change(**{k: clean_text(v) if isinstance(v, str) else v for k, v in changes.items()})
        if "name" in changes:
            visit.name = visit.profile.name
            if visit.is_open:
                self.kermis.attempt(visit.reconnect)
        self.kermis.set_sound()
        if "volume" in changes:
            self.kermis.speaker.effect("right")
