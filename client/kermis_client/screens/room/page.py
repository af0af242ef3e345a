"""A room's screen: the panel for its phase, with the chat below."""

from functools import partial
from typing import Any

from textual.app import ComposeResult
from textual.containers import Vertical

from kermis_client.connection.clock import local_ms
from kermis_client.page import Page
from kermis_client.screens.room import host_menu
from kermis_client.screens.room.cheers import CHEERS, GameDigits, cheer_line
from kermis_client.screens.room.heading import heading
from kermis_client.screens.room.inviting import InvitationPage, open_big_screen
from kermis_client.screens.room.look_picker import LookPage
from kermis_client.screens.room.panel import Panel, PanelKind
from kermis_client.screens.room.people import looks_in
from kermis_client.screens.room.soundtrack import tune_for
from kermis_client.screens.room.stage import Notice, PanelKey, Stage, Wanted
from kermis_client.screens.room.voting import ask_for_vote
from kermis_client.widgets.chat import ChatBox
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.keys import key
from kermis_client.widgets.title_bar import TitleBar
from kermis_protocol import requests
from kermis_protocol.address import Address
from kermis_protocol.codec import Unreadable
from kermis_protocol.games import SPECS
from kermis_protocol.updates import Room

_CHEER_MS = 3000
_QUIET_START_MS = 1000
"""Making a tune takes the processor for a moment, in which the first screen is being drawn."""
_TIMER_SLACK_MS = 50
_ADDRESS_SECONDS = 5
_UNANSWERED_SECONDS = 60


class _Holder(Vertical):
    BLANK = True  # a panel covers it


class RoomPage(Page):
    BLANK = True  # its widgets cover it, yet Textual would style each of its lines for every frame
    AUTO_FOCUS = ""
    KEY_SCOPE = "room"
    IS_PROJECTOR = False
    BINDINGS = [
        key("q", "invite", "QR code"),
        key("t", "chat", "Chat"),
        key("p", "pause", "Pause"),
        key("p", "resume", "Resume"),
        key("m", "host_menu", "Host menu"),
        key("m", "people", "Who is here"),
        key("w", "queue", "Take a seat"),
        key("k", "look", "Your character", show=False),
        key("o", "vote", "Vote for a game", show=False),
        key("o", "change_game", "Another game", show=False),
        key("j", "big_screen", "Big screen", show=False),
        key("0", "mute", "Mute"),
        key("u", "music", "Music"),
        *(
            key(str(number), f"cheer('{cheer}')", wording, show=number <= 2)
            for number, (cheer, wording) in enumerate(CHEERS.items(), 1)
        ),
        key("c", "choose_cheer", "Cheer"),
        key("minus", "volume(-1)", "Softer", show=False),
        key("plus,equals_sign", "volume(1)", "Louder", show=False),
        key("escape", "back", "Leave"),
    ]

    def __init__(self, code: str) -> None:
        super().__init__()
        self.code = code
        self._title_bar = TitleBar("")
        self._holder = _Holder(classes="holder")
        self._chat = ChatBox()
        self._panel: Panel | None = None
        self._panel_key = PanelKey("unknown")
        self._shown_room: Room | None = None
        self._shown_address: Address | None = None
        self._reported_audio: bool | None = None
        self._stage = Stage(self._lasts, is_projected=self.IS_PROJECTOR)
        self._awaits_first_guest = True
        self._digits = GameDigits()
        self._opened_at = local_ms()

    def body(self) -> ComposeResult:
        yield from (self._title_bar, self._holder, self._chat)

    def on_mount(self) -> None:
        self.visit.invitation.is_unanswered = False
        self.kermis.attempt(self.visit.ask_for_addresses)
        self.set_interval(_ADDRESS_SECONDS, self._follow_network)
        self.set_timer(_UNANSWERED_SECONDS, self._note_unanswered)

    @property
    def help_text(self) -> str:
        return self._panel.help_text if self._panel else ""

    def show_state(self) -> None:
        state = self.visit.state
        if (room := state.room) is None:
            return
        if self._awaits_first_guest and (room.phase != "lobby" or self.visit.has_company(room)):
            self._awaits_first_guest = self.visit.invitation.is_unanswered = False
        panel_key, make_panel = self._wanted_panel(room)
        if panel_key != self._panel_key:
            self._panel_key, self._panel = panel_key, None
            try:
                panel = make_panel()
            except Unreadable:
                panel = Notice("The server has set this match up in a way that Kermis cannot read.")
            self.call_later(self._swap, panel, panel_key)
        elif self._panel and self._panel.is_attached:
            self._panel.show(room)
        if room is not self._shown_room or self.visit.invitation.address != self._shown_address:
            self._tell_of_new_role(room)
            self._shown_room, self._shown_address = room, self.visit.invitation.address
            self.refresh_bindings()
        if self._digits.follow(state, self._lasts):
            self.refresh_bindings()
        self._title_bar.set(
            self._cheers() or heading(room, state), f"kermis join {self.visit.shared_address} {room.code}"
        )
        self._report_audio(room)
        self.kermis.speaker.music(None if self._lasts(self._opened_at + _QUIET_START_MS) else self._tune())
        self._chat.show(state.chat, looks_in(room), is_off=room.needs_name or not state.may(requests.Say))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        state = self.visit.state
        if (room := state.room) is None:
            return False
        if room.needs_name and action not in ("back", "help"):
            return False  # the letters spell a name
        under_way = room.phase not in ("lobby", "finished")
        wants_to_play = state.is_seated or state.player in room.waiting
        is_waiting = self._panel_key.kind in ("lobby", "playlist", "vote")
        may_pick_game = self._panel_key.kind == "lobby" or (self._panel_key.kind == "results" and not room.playlist)
        return {
            "look": state.may(requests.SetLook) and (is_waiting or may_pick_game),
            "vote": may_pick_game and state.may(requests.Vote) and not state.may(requests.Configure),
            "change_game": may_pick_game and state.may(requests.Configure),
            "big_screen": is_waiting and state.is_host and self.visit.invitation.address is not None,
            "invite": self.visit.invitation.address is not None and not under_way,
            "chat": state.may(requests.Say),
            "cheer": state.may(requests.Cheer) and not self._digits.are_taken,
            "choose_cheer": state.may(requests.Cheer) and self._digits.are_taken,
            "pause": state.may(requests.Pause) and room.phase != "paused",
            "resume": state.may(requests.Resume),
            "host_menu": state.may(requests.EditRoom),
            "mute": self._uses_sound(room),
            "music": self._tune() is not None,
            "volume": self._uses_sound(room) or self._tune() is not None,
            "people": not state.may(requests.EditRoom),
            "queue": state.may(requests.SetRole) and under_way and not wants_to_play,
        }.get(action, True)

    def action_invite(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(InvitationPage(self.code))

    def action_look(self) -> None:
        if self.app.screen is self and (room := self.visit.state.room):
            self.app.push_screen(LookPage(room, self.visit.state.player))

    def action_vote(self) -> None:
        self.kermis.attempt(partial(ask_for_vote, self))

    def action_change_game(self) -> None:
        self.kermis.attempt(partial(host_menu.change_game, self))

    def action_big_screen(self) -> None:
        if self.app.screen is self and (address := self.visit.invitation.address):
            open_big_screen(self, address, self.code)

    def action_chat(self) -> None:
        self._chat.open()

    def action_cheer(self, cheer: Any) -> None:
        self.send(requests.Cheer(cheer=cheer))

    def action_choose_cheer(self) -> None:
        async def choose() -> None:
            if cheer := await self.app.push_screen_wait(Choose("Cheer", CHEERS)):
                self.action_cheer(cheer)

        self.kermis.attempt(choose)

    def action_mute(self) -> None:
        muted = not self.visit.profile.preferences.muted
        self.kermis.set_sound(muted=muted)
        self.kermis.flash("Muted: sounds are shown as captions." if muted else "Sound is on.")

    def action_music(self) -> None:
        self.kermis.set_sound(music=not self.visit.profile.preferences.music)

    def action_volume(self, step: int) -> None:
        volume = max(0, min(10, self.visit.profile.preferences.volume + step))
        self.kermis.set_sound(volume=volume, muted=False)
        self.kermis.flash(f"Volume {volume} of 10")

    def action_pause(self) -> None:
        self.send(requests.Pause())

    def action_resume(self) -> None:
        self.send(requests.Resume())

    def action_queue(self) -> None:
        self.send(requests.SetRole(role="player"))

    def action_host_menu(self) -> None:
        if room := self.visit.state.room:
            self.kermis.attempt(partial(host_menu.run_room, self, room))

    def action_people(self) -> None:
        if room := self.visit.state.room:
            self.kermis.attempt(partial(host_menu.show_people, self, room))

    def action_back(self) -> None:
        self.kermis.attempt(self.visit.leave)

    def on_chat_box_said(self, event: ChatBox.Said) -> None:
        self.send(requests.Say(text=event.text))

    def on_chat_box_closed(self) -> None:
        if self._panel:
            self._panel.take_focus()

    def show_lobby(self) -> None:
        """In place of the last match's results, if they are up."""
        if result := self.visit.state.result:
            self._stage.dismissed_result = result.match
            self.kermis.refresh_state()

    def on_results_dismissed(self) -> None:
        self._stage.dismissed_result = self._panel_key.subject
        self.show_state()

    def on_playlist_table_lobby_wanted(self) -> None:
        room = self.visit.state.room
        self._stage.lobby_wanted_for = room.playlist.played if room and room.playlist else None
        self.show_state()

    def on_finale_skipped(self) -> None:
        self._stage.has_skipped_finale = True
        self.show_state()

    def on_lobby_table_wanted(self) -> None:
        self._stage.lobby_wanted_for = None
        self.show_state()

    def on_unmount(self) -> None:
        self.kermis.speaker.music(None)

    def _follow_network(self) -> None:
        """The server's machine may move to another Wi-Fi, such as the hotspot that the lobby advises."""
        if (room := self.visit.state.room) and room.phase in ("lobby", "finished"):
            self.kermis.attempt(self.visit.ask_for_addresses)

    def _note_unanswered(self) -> None:
        self.visit.invitation.is_unanswered = self._awaits_first_guest
        self.kermis.refresh_state()

    def _tell_of_new_role(self, room: Room) -> None:
        state = self.visit.state
        if self._shown_room and state.is_host and self._shown_room.host != room.host != self._shown_room.owner:
            limits = "" if state.may(requests.EditRoom) else " You keep the matches going."
            self.kermis.flash(
                f"The host's link is down, so you stand in.{limits}" if room.stand_in else "You are the host now."
            )

    def _cheers(self) -> str:
        return cheer_line([cheers for at, cheers in self.visit.state.cheers if self._lasts(at + _CHEER_MS)])

    def _lasts(self, until_ms: float) -> bool:
        """Whether that local time is still to come. If so, the page is shown anew when it does."""
        if (left_ms := until_ms - local_ms()) > 0:
            self.kermis.refresh_within(left_ms + _TIMER_SLACK_MS)
        return left_ms > 0

    def _tune(self) -> str | None:
        return tune_for(self.visit.state, self._panel_key.kind, is_projector=self.IS_PROJECTOR)

    def _uses_sound(self, room: Room) -> bool:
        return room.game in SPECS and SPECS[room.game].uses_sound

    def _report_audio(self, room: Room) -> None:
        """Again after a change, and after a reconnect, when the server has forgotten."""
        me, audible = room.member(self.visit.state.player), self.kermis.speaker.is_audible
        if me and me.audio == audible:
            self._reported_audio = None
        elif me and self._uses_sound(room) and self.visit.is_connected and self._reported_audio != audible:
            self._reported_audio = audible
            self.send(requests.ReportAudio(audible=audible))

    def _wanted_panel(self, room: Room) -> Wanted:
        return self._stage.wanted(self.visit.state, room, self.kermis.speaker, self._panel_key.kind)

    async def _swap(self, panel: Panel, panel_key: PanelKey) -> None:
        if panel_key != self._panel_key:
            return
        is_typing = self._chat.input.has_focus and self._chat.input.value
        with self.app.batch_update():
            if not is_typing:
                self._chat.input.display = False
                self.set_focus(None)
            await self._holder.remove_children()
            if not self._holder.is_attached:  # the room was left, or the client is closing
                return
            self.set_class(panel_key.kind != "lobby" or panel.has_class("titled"), "compact")
            await self._holder.mount(panel)
        if panel_key == self._panel_key and panel.is_attached:
            self._panel = panel
            if not self._chat.input.display:
                panel.take_focus()
            self.show_state()
            self.refresh_bindings()
            self._bring_forward(panel_key.kind)

    def _bring_forward(self, kind: PanelKind) -> None:
        """A player who was watching the last match again must not miss the next, or the finale."""
        if kind in ("countdown", "finale") and isinstance(top := self.app.screen, Page) and top is not self:
            top.action_back()
