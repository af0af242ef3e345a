"""The lobby: who is here, the game's options, and the way to start."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.message import Message

from kermis_client.art.crowd import Figure, crowd_picture, gate_picture
from kermis_client.art.palette import GOLD, HAZE, MINT, PINK
from kermis_client.art.picture import Picture
from kermis_client.connection.clock import local_ms
from kermis_client.connection.state import read_game_data
from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.games.game_screen import GameScreen
from kermis_client.screens.room import host_menu, uploading
from kermis_client.screens.room.guests import share_keyboard
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.inviting import InvitationCard, InvitationLine, show_way_in
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.party_keys import PartyKeys
from kermis_client.screens.room.people import figures, in_colour
from kermis_client.screens.room.playlist_editor import choose_playlist
from kermis_client.screens.room.roll import attendance, missing
from kermis_client.screens.room.sound_check import sound_check
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Report
from kermis_client.widgets.form import Form
from kermis_client.widgets.form_fields import FormField
from kermis_client.widgets.keys import key, name_keys
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.address import Address
from kermis_protocol.games import SPECS, game_title
from kermis_protocol.text import counted
from kermis_protocol.updates import Member, Room, Suggestion

_LEAST_PREVIEW_ROWS = 4
_CROWD_ROWS = 7


class PeopleColumn(Vertical):
    class Resized(Message):
        pass

    def on_resize(self) -> None:
        self.post_message(self.Resized())


class Lobby(Panel, can_focus=False):
    HELP = (
        "Friends with a phone scan the QR code, and those with Kermis type the line at the top of the screen. "
        "The host sets the options with the arrow keys or the mouse, and may start before everyone is ready. "
        "Tab goes between the options and the players."
    )
    KEY_SCOPE = "lobby"
    BINDINGS = [
        key("s", "start", "Start", show=False),
        key("h", "how_to", "How to"),
        key("l", "playlist", "Playlist"),
        key("g", "guest", "Share the keyboard", show=False),
        key("r", "ready", "Ready"),
        key("b", "add_bot", "Add bot", show=False),
        key("x", "remove_bot", "Remove bot", show=False),
        key("e", "boards", "LED board", show=False),
        key("c", "sound_check", "Sound check", show=False),
        key("w", "sit_out", "Watch"),
        key("w", "sit_down", "Take a seat"),
        key("y", "practise", "Practice"),
        key("a", "accept", "Take the suggested game", show=False),
    ]

    class TableWanted(Message):
        pass

    def __init__(self, room: Room) -> None:
        super().__init__()
        self._room = room
        self._spec = SPECS[room.game]
        self._shows_ping = room.class_id is None  # a class's full names need the space
        columns = {"Players": 0, " ": 11} | ({"  Ping": 6} if self._shows_ping else {})
        self._members = Listing(columns | ({"Audio": 5} if self._spec.uses_sound else {}), classes="members")
        self._form = Form(self._spec.settings, one_line=self._spec.one_line)
        self._has_preview = GAME_SCREENS[room.game].preview is not GameScreen.preview
        self._aside = Scene(self._paint_aside, classes="aside")
        self._people_column = PeopleColumn(self._members, self._aside, classes="people")
        self._people: list[Figure] = []
        self._title = Scene(self._paint_title, classes="title")
        self._marquee = Scene(self._paint, classes="tall-only")
        self._invited_to: Address | None = None
        self.set_class(GAME_SCREENS[room.game].title is not GameScreen.title, "titled")
        self._advice = Line(classes="advice")
        self._reason, self._accept = Line(), ActionButton("", "accept")
        self._suggestion = Horizontal(self._reason, self._accept, classes="suggestion")
        self._party_keys = PartyKeys()
        self._buttons = {
            "start": ActionButton("<s>  Start!", "start"),
            "ready": ActionButton("<r>  Ready", "ready"),
            "add_bot": ActionButton("<b>  Add bot", "add_bot", classes="quiet"),
            "remove_bot": ActionButton("<x>  Remove bot", "remove_bot", classes="quiet"),
            "sound_check": ActionButton("<c>  Sound check", "sound_check", classes="quiet"),
            "guest": ActionButton("<g>  Share keyboard", "guest", classes="quiet"),
            "music": ActionButton("", "music", classes="quiet"),
            "boards": ActionButton("<e>  LED board", "boards", classes="quiet"),
            "sit_down": ActionButton("<w>  Take a seat", "sit_down"),
        }

    def compose(self) -> ComposeResult:
        yield InvitationCard()
        if self.has_class("titled"):
            yield self._title
        elif not self._has_preview:
            yield self._marquee
        yield InvitationLine()
        with Horizontal(classes="columns"):
            yield self._people_column
            with Vertical(classes="options"):
                yield Line(f" {self._spec.title} options", classes="heading")
                yield self._form
        yield from (self._suggestion, self._advice)
        yield from (Horizontal(*self._buttons.values(), classes="buttons"), self._party_keys)

    def on_mount(self) -> None:
        if self._has_preview:
            self.set_interval(1 / 15, self._aside.repaint)
        if self.has_class("titled") and self.page.visit.profile.preferences.animations:
            self.set_interval(0.2, self._title.repaint)

    def on_resize(self) -> None:
        self._lay_out()

    def on_people_column_resized(self) -> None:
        self._lay_out()

    def take_focus(self) -> None:
        self.screen.set_focus(self._form)

    def show(self, room: Room) -> None:
        self._room = room
        self._members.show({member.player: self._row(member) for member in room.members})
        self._members.options.is_choosable = self.state.may(requests.Rename)
        self._form.show(room.settings, editable=self.state.may(requests.Configure))
        self._lay_out()
        if (shown := (figures(room.seated), self.page.visit.invitation.address)) != (self._people, self._invited_to):
            self._people, self._invited_to = shown
            self._marquee.repaint()
            self._aside.repaint()
        self._suggestion.display = self._suggested is not None
        if suggestion := self._suggested:
            self._reason.set(suggestion.reason)
            self._accept.relabel(f"<a>  Play {game_title(suggestion.game)}")
        self._party_keys.show(room)
        what_to_check = self.page.visit.invitation.what_to_check if self.state.is_host else ""
        note = "\n".join(filter(None, [room.note or self._bot_caveat(), what_to_check]))
        self._advice.set(Content.styled(note, PINK) if note else self._next_step())
        self._buttons["music"].relabel(f"<u>  Music: {'on' if self.page.visit.profile.preferences.music else 'off'}")
        self._buttons["sit_down"].set_class(room.class_id is not None and self.state.is_host, "quiet")
        self.show_offered(self._buttons | {"accept": self._accept})

    def offers(self) -> dict[str, bool]:
        may, is_seated = self.state.may, self.state.is_seated
        return {
            "start": may(requests.Start),
            "practise": may(requests.Start),
            "playlist": may(requests.SetPlaylist) or self._room.playlist is not None,
            "guest": may(requests.AddGuest) or may(requests.RemoveGuest),
            "add_bot": may(requests.AddBot),
            "remove_bot": may(requests.Kick) and any(member.bot for member in self._room.members),
            "ready": may(requests.Ready) and not self.state.is_host,
            "accept": may(requests.Configure) and self._suggested is not None,
            "sound_check": self._spec.uses_sound,
            "music": GAME_SCREENS[self._room.game].MUSIC is not None and not self._room.has_big_screen,
            "boards": may(requests.SetDisplay) and self._spec.takes_boards,
            "sit_out": may(requests.SetRole) and is_seated,
            "sit_down": may(requests.SetRole) and not is_seated,
        }

    def action_start(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page))

    def action_practise(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page, practice=True))

    def action_accept(self) -> None:
        if suggestion := self._suggested:
            self.page.kermis.attempt(partial(host_menu.set_game, self.page, suggestion.game))

    def action_how_to(self) -> None:
        self.app.push_screen(
            Report(
                name_keys("In the lobby, the host can start a practice round with <y>.", self.KEY_SCOPE),
                [how_to(self._room)],
                heading=guide_to(self._room).summary,
            )
        )

    def action_playlist(self) -> None:
        if self._room.playlist:
            self.post_message(self.TableWanted())
        else:
            self.page.kermis.attempt(partial(choose_playlist, self.page, None))

    def action_guest(self) -> None:
        self.page.kermis.attempt(partial(share_keyboard, self.page, self._room))

    def action_ready(self) -> None:
        me = self._room.member(self.state.player)
        self.page.send(requests.Ready(ready=not (me and me.ready)))

    def action_add_bot(self) -> None:
        self.page.kermis.attempt(partial(host_menu.add_bot, self.page, self._spec))

    def action_remove_bot(self) -> None:
        self.page.send(requests.Kick(player=[member.player for member in self._room.members if member.bot][-1]))

    def action_sound_check(self) -> None:
        self.page.kermis.attempt(partial(sound_check, self.page))

    def action_boards(self) -> None:
        self.page.kermis.attempt(partial(host_menu.use_board, self.page, self._room))

    def action_sit_out(self) -> None:
        self.page.send(requests.SetRole(role="spectator"))

    def action_sit_down(self) -> None:
        self.page.send(requests.SetRole(role="player"))

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if self._members.options.is_choosable and (member := self._room.member(event.row)):
            self.page.kermis.attempt(partial(host_menu.deal_with, self.page, self._room, member))

    def on_form_choices_wanted(self, event: Form.ChoicesWanted) -> None:
        self.page.kermis.attempt(partial(self._offer_choices, event.field))

    async def _offer_choices(self, field: FormField) -> None:
        if value := await uploading.choose(self.page, self._room.game, field.name, field.schema["title"]):
            self._form.change(field, value)

    def on_form_changed(self, event: Form.Changed) -> None:
        # Defaults are left out, so that one setting can bring another along, as Big Pig does its second die.
        fields = self._spec.settings.model_fields
        changed = {name: value for name, value in self._form.values.items() if value != fields[name].default}
        self.page.send(requests.Configure(settings=changed | event.changes))

    @property
    def _suggested(self) -> Suggestion | None:
        suggestion = self._room.suggestion
        return suggestion if suggestion and suggestion.game in SPECS else None

    def _lay_out(self) -> None:
        """The list of players comes first, and a picture gets what that leaves."""
        show_way_in(self, self._room.code)
        rows = len(self._room.members) + 1
        has_room = self._people_column.size.height - rows >= (_LEAST_PREVIEW_ROWS if self._has_preview else _CROWD_ROWS)
        self._aside.display = has_room and (self._has_preview or not self._marquee.region.area)
        self._members.styles.height = rows if self._aside.display else "1fr"

    def _paint(self, width: int, height: int) -> Picture:
        code = self._room.code
        return gate_picture(width, height, code, f"kermis join {self.page.visit.shared_address} {code}", self._people)

    def _paint_title(self, width: int, height: int) -> Picture | None:
        return GAME_SCREENS[self._room.game].title(width, height, round(local_ms()))

    def _paint_aside(self, width: int, height: int) -> Picture | None:
        if not self._has_preview:
            return crowd_picture(width, height, self._people)
        settings = read_game_data(self._spec.settings, self._room.settings)
        return GAME_SCREENS[self._room.game].preview(settings, width, height, round(local_ms()))

    def _row(self, member: Member) -> Cells:
        is_host = member.player == self._room.host
        name = Content.assemble(
            ("★ " if is_host else "  ", GOLD),
            in_colour(member.typed_name or member.name, member.look),  # first, as a narrow list cuts off the rest
            (f" ({member.name})" if member.typed_name else "", HAZE),
            (" (you)" if member.player == self.state.player else "", HAZE),
        )
        if not member.connected:
            mark = Content.styled("unplugged" if member.board else "away", PINK)
        elif member.board:
            mark = Content.styled(f"board {member.board}", MINT)
        elif member.keyboard:
            mark = Content.styled("shares", MINT)
        elif member.bot:
            mark = Content.styled(f"{member.bot} bot", HAZE)
        elif is_host:
            mark = Content.styled("host" if member.role == "player" else "host only", GOLD)
        else:
            mark = Content.styled("✓ ready", MINT) if member.ready else Content.styled("not ready", HAZE)
        cells: list[str | Content] = [name, mark]
        if self._shows_ping:
            cells.append("" if member.ping_ms is None else f"{member.ping_ms:>3} ms")
        if self._spec.uses_sound:
            cells.append(Content.styled("none", f"bold {PINK}") if member.audio is False else "♪" * bool(member.audio))
        return cells

    def _bot_caveat(self) -> str:
        settings, seated = read_game_data(self._spec.settings, self._room.settings), self._room.seated
        return max((self._spec.bot_caveat(settings, m.bot, len(seated)) for m in seated if m.bot), default="")

    def _next_step(self) -> str:
        room, seated = self._room, self._room.seated
        if not self.state.is_host:
            host = room.member(room.host)
            is_full = not self.state.may(requests.SetRole)
            role = "" if self.state.is_seated else f"You are watching{', and no seat is free' if is_full else ''}. "
            return f"{role}Waiting for {host.name if host else 'the host'} to start."
        if not self.state.may(requests.Configure) and room.stand_in:
            return "Until the host is back you can start and pause, but change nothing."
        if room.class_id and room.roll and room.owner == self.state.player and missing(room):
            return attendance(room, most_names=5)
        if len(seated) < self._spec.min_seats:
            least = counted(self._spec.min_seats, "player")
            return f"{self._spec.title} needs {least}. Invite a friend, or add a bot."
        waiting = sum(not member.ready and member.player != room.host for member in seated)
        return f"{waiting} not ready yet, but you may start." if waiting else "Everyone is ready."
