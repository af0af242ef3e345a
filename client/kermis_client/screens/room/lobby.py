"""The lobby: who is here, the game's options, and the way to start."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.message import Message

from kermis_client.art.fairground import marquee_picture
from kermis_client.art.palette import GOLD, HAZE, MINT, PINK
from kermis_client.art.picture import Picture
from kermis_client.connection.clock import local_ms
from kermis_client.connection.state import read_game_data
from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.games.game_screen import FRAME_SECONDS, GameScreen
from kermis_client.screens.room import host_menu, uploading
from kermis_client.screens.room.guests import share_keyboard
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.inviting import InvitationCard, InvitationLine
from kermis_client.screens.room.panel import Panel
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
from kermis_protocol.games import SPECS
from kermis_protocol.text import counted
from kermis_protocol.updates import Member, Room

_ROOM_FOR_A_CARD = Size(120, 23)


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
        self._preview = Scene(self._paint_preview, classes="preview")
        self._title = Scene(self._paint_title, classes="title")
        self._marquee = Scene(self._paint, classes="tall-only")
        self._invited_to: Address | None = None
        self.set_class(GAME_SCREENS[room.game].title is not GameScreen.title, "titled")
        self._advice = Line(classes="advice")
        self._invitation_line, self._invitation_card = InvitationLine(), InvitationCard()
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
        yield self._invitation_card
        if self.has_class("titled"):
            yield self._title
        elif not self._has_preview:
            yield self._marquee
        yield self._invitation_line
        with Horizontal(classes="columns"):
            yield Vertical(self._members, *[self._preview] * self._has_preview, classes="people")
            with Vertical(classes="options"):
                yield Line(f" {self._spec.title} options", classes="heading")
                yield self._form
        yield self._advice
        yield Horizontal(*self._buttons.values(), classes="buttons")

    def on_mount(self) -> None:
        if self._has_preview:
            self.set_interval(2 * FRAME_SECONDS, self._preview.repaint)
        if self.has_class("titled") and self.page.visit.profile.preferences.animations:
            self.set_interval(0.2, self._title.repaint)

    def on_resize(self) -> None:
        self._show_invitation()

    def take_focus(self) -> None:
        self.screen.set_focus(self._form)

    def show(self, room: Room) -> None:
        self._room = room
        self._members.show({member.player: self._row(member) for member in room.members})
        self._members.options.is_choosable = self.state.may(requests.Rename)
        self._form.show(room.settings, editable=self.state.may(requests.Configure))
        self._show_invitation()
        what_to_check = self.page.visit.invitation.what_to_check if self.state.is_host else ""
        note = "\n".join(filter(None, [room.note or self._bot_caveat(), what_to_check]))
        self._advice.set(Content.styled(note, PINK) if note else self._next_step())
        self._buttons["music"].relabel(f"<u>  Music: {'on' if self.page.visit.profile.preferences.music else 'off'}")
        self._buttons["sit_down"].set_class(room.class_id is not None and self.state.is_host, "quiet")
        self.show_offered(self._buttons)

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
            "sound_check": self._spec.uses_sound,
            "music": GAME_SCREENS[self._room.game].MUSIC is not None,
            "boards": may(requests.SetDisplay) and self._spec.takes_boards,
            "sit_out": may(requests.SetRole) and is_seated,
            "sit_down": may(requests.SetRole) and not is_seated,
        }

    def action_start(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page))

    def action_practise(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page, practice=True))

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

    def _show_invitation(self) -> None:
        visit, code = self.page.visit, self._room.code
        address = visit.invitation.address
        has_room = self.size.width >= _ROOM_FOR_A_CARD.width and self.size.height >= _ROOM_FOR_A_CARD.height
        self.set_class(address is not None and has_room, "with-card")
        self.set_class(address is not None and not has_room, "with-line")
        if address:
            self._invitation_line.show(address, code)
            self._invitation_card.show(visit, address, code)
        if address != self._invited_to:
            self._invited_to = address
            self._marquee.repaint()

    def _paint(self, width: int, height: int) -> Picture:
        code = self._room.code
        return marquee_picture(width, height, 0, code, f"kermis join {self.page.visit.shared_address} {code}")

    def _paint_title(self, width: int, height: int) -> Picture | None:
        return GAME_SCREENS[self._room.game].title(width, height, round(local_ms()))

    def _paint_preview(self, width: int, height: int) -> Picture | None:
        settings = read_game_data(self._spec.settings, self._room.settings)
        return GAME_SCREENS[self._room.game].preview(settings, width, height, round(local_ms()))

    def _row(self, member: Member) -> Cells:
        is_host = member.player == self._room.host
        name = Content.assemble(
            ("★ " if is_host else "  ", GOLD),
            (member.typed_name or member.name, "bold"),  # first, since a narrow list cuts off what follows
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
