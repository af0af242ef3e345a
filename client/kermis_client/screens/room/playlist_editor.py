"""The host chooses a playlist's games, their options and its teams."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.page import Page
from kermis_client.screens.game_picker import choose_game
from kermis_client.screens.room import uploading
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Choose, Dialog
from kermis_client.widgets.form import Form
from kermis_client.widgets.keys import key
from kermis_client.widgets.listing import Listing
from kermis_client.widgets.title_bar import Skyline, TitleBar
from kermis_protocol import requests
from kermis_protocol.games import SPECS, game_title
from kermis_protocol.model import GameData
from kermis_protocol.playlist import MOST_ACTS, PRESETS, TEAMS, Act, Playlist, Preset, brisk_act


async def choose_playlist(page: Page, current: Playlist | None) -> None:
    choices = {"edit": "Change this playlist…", "end": "End this playlist"} if current else {}
    presets = {} if _is_first_release(page) else PRESETS
    choices |= {name: preset.title for name, preset in presets.items()} | {"own": "Line up your own games…"}
    warning = "A new or changed playlist starts again from 0 points." if current and current.played else ""
    match await page.app.push_screen_wait(Choose("A playlist", choices, warning)):
        case "end":
            await page.visit.request(requests.SetPlaylist())
        case "edit" if current:
            acts = [act for act in current.acts if act.game in SPECS]
            page.app.push_screen(PlaylistEditorPage(acts, current.teams, last_counts_double=current.last_counts_double))
        case str(name):
            preset = PRESETS.get(name, Preset("", [], last_counts_double=False))
            page.app.push_screen(PlaylistEditorPage(preset.acts, 0, last_counts_double=preset.last_counts_double))


def _is_first_release(page: Page) -> bool:
    """Such a server has no double game, and would refuse the presets' settings."""
    return page.visit.state.revision == 1


class PlaylistEditorPage(Page):
    HELP = "Enter opens a game's options. Nothing changes in the room until you press S."
    BINDINGS = [
        key("s", "use", "Use it"),
        key("a", "add", "Add"),
        key("x", "remove", "Remove"),
        key("u", "raise", "Move up"),
        key("t", "teams", "Teams"),
        key("d", "double", "The last game counts double", show=False),
    ]

    def __init__(self, acts: list[Act], teams: int, *, last_counts_double: bool) -> None:
        super().__init__()
        self._acts = {str(index): act for index, act in enumerate(acts)}
        self._teams = teams
        empty = "No games yet. Add one with A."
        self._listing = Listing({" #": 2, "Game": 14, "Options": 0}, empty=empty, classes="sheet")
        self._teams_button = ActionButton("", "teams", classes="quiet")
        self._last_counts_double = last_counts_double
        self._double_button = ActionButton("", "double", classes="link")

    def body(self) -> ComposeResult:
        yield from (TitleBar("Line up the evening"), self._listing)
        add = ActionButton("A  Add a game", "add", classes="quiet")
        yield Horizontal(ActionButton("S  Use this playlist", "use"), add, self._teams_button, classes="buttons")
        yield from (Horizontal(self._double_button, classes="buttons"), Skyline())

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "double" or not _is_first_release(self)

    def show_state(self) -> None:
        self._teams_button.relabel(f"T  Teams: {self._teams or 'none'}")
        self._double_button.relabel(f"D [{'✓' if self._last_counts_double else ' '}] The last game counts double")
        self._double_button.display = not _is_first_release(self)
        acts = enumerate(self._acts.items(), 1)
        self._listing.show({row: [f"{number:>2}", game_title(act.game), _options(act)] for number, (row, act) in acts})

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        self.kermis.attempt(partial(self._edit, event.row))

    def action_use(self) -> None:
        self.kermis.attempt(self._use)

    def action_add(self) -> None:
        self.kermis.attempt(self._add)

    def action_remove(self) -> None:
        self._acts.pop(self._listing.current or "", None)
        self.show_state()

    def action_raise(self) -> None:
        rows = list(self._acts)
        if self._listing.current in rows and (index := rows.index(self._listing.current)):
            rows.insert(index - 1, rows.pop(index))
            self._acts = {row: self._acts[row] for row in rows}
            self.show_state()

    def action_teams(self) -> None:
        self._teams = 0 if self._teams >= len(TEAMS) else max(2, self._teams + 1)
        self.show_state()

    def action_double(self) -> None:
        self._last_counts_double = not self._last_counts_double
        self.show_state()

    async def _use(self) -> None:
        fields = {"acts": [*self._acts.values()], "teams": self._teams, "last_counts_double": self._last_counts_double}
        await self.visit.request(requests.SetPlaylist.model_validate(fields))
        self.action_back()

    async def _add(self) -> None:
        if len(self._acts) >= MOST_ACTS:
            self.kermis.flash(f"A playlist has {MOST_ACTS} games at most.")
        elif game := await choose_game(self):
            row = str(1 + max(map(int, self._acts), default=0))
            self._acts[row] = Act(game=game) if _is_first_release(self) else brisk_act(game)
            self.show_state()

    async def _edit(self, row: str) -> None:
        await self.app.push_screen_wait(dialog := _Options(self, self._acts[row]))
        self._acts[row] = dialog.act
        self.show_state()


class _Options(Dialog[None]):
    def __init__(self, page: Page, act: Act) -> None:
        super().__init__(f"{game_title(act.game)} options")
        self.act = act
        self._page = page
        self._spec = SPECS[act.game]
        self._form = Form(self._spec.settings, one_line=self._spec.one_line, classes="short")

    def body(self) -> ComposeResult:
        yield self._form

    def on_mount(self) -> None:
        self._page.kermis.attempt(partial(self._apply, {}))

    def on_form_changed(self, event: Form.Changed) -> None:
        self._page.kermis.attempt(partial(self._apply, event.changes))

    def on_form_choices_wanted(self, event: Form.ChoicesWanted) -> None:
        async def offer() -> None:
            if value := await uploading.choose(
                self._page, self.act.game, event.field.name, event.field.schema["title"]
            ):
                self._form.change(event.field, value)

        self._page.kermis.attempt(offer)

    async def _apply(self, changes: GameData) -> None:
        """A value that does not fit is refused with its reason, and the form goes back."""
        try:
            self._spec.parse_settings(settings := self.act.settings | changes)
            self.act = Act(game=self.act.game, settings=settings)
        finally:
            self._form.show(self._spec.parse_settings(self.act.settings).model_dump())


def _options(act: Act) -> str:
    fields = SPECS[act.game].settings.model_fields
    changed = [(fields[name], value) for name, value in act.settings.items() if name in fields]
    words = [f"{field.title} {'on' if value is True else value}" for field, value in changed if value != field.default]
    return ", ".join(words).replace("_", " ") or "as usual"
