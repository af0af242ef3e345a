"""Between a playlist's games: the table and the next game's how-to, and at the end the podium."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message

from kermis_client.art.crowd import crowd_picture
from kermis_client.art.palette import GOLD, HAZE, MINT, NIGHT, PINK
from kermis_client.art.picture import Picture
from kermis_client.art.podium import CONFETTI_MS, podium_picture
from kermis_client.connection.clock import local_ms
from kermis_client.screens.room import host_menu
from kermis_client.screens.room.finale import finale_is_on
from kermis_client.screens.room.how_to import how_to
from kermis_client.screens.room.inviting import QR_BUTTON
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.party_keys import PartyKeys
from kermis_client.screens.room.people import figures, in_colour, leaders, prizes
from kermis_client.widgets.awards import Awards
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.dialogs import Choose
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.games import game_title
from kermis_protocol.playlist import TEAMS, Playlist, TableRow
from kermis_protocol.updates import Room

_PODIUM_ROWS = 11
_OTHER_ROWS = 5
_HOW_TO_ROWS = 8
_MOST_NAMED = 4


class PlaylistTable(Panel, can_focus=False):
    HELP = (
        "A win is 10 points, and the other places get less in even steps; ×2 marks a game that counts double. "
        "Whoever comes late plays from the next game on. "
        "A team scores its members' average in each game; the host moves someone to another team with Enter."
    )
    KEY_SCOPE = "playlist"
    BINDINGS = [
        key("s", "start", "Start"),
        key("y", "practise", "Practice"),
        key("r", "ready", "Ready"),
        key("w", "sit_down", "Take a seat"),
        key("l", "lobby", "Lobby"),
        key("n", "call_vote", "Vote"),
        key("o", "again", "Once more"),
        key("e", "end", "End the playlist"),
    ]

    class LobbyWanted(Message):
        pass

    def __init__(self, room: Room, playlist: Playlist) -> None:
        super().__init__(classes="finale" if playlist.is_over else None)
        self._room, self._playlist = room, playlist
        self._began = local_ms()
        self._scene = Scene(self._paint)
        self._headline, self._teams = Line(classes="headline"), Line(classes="teams")
        self._advice = Line(classes="advice")
        self._awards, self._party_keys = Awards(), PartyKeys()
        columns = {"  #": 3, "Player": 0, "Team" if playlist.teams else "   ": 7, "Points": 6, " ": 4, "  ": 10}
        self._table = Listing(columns, classes="standings")
        self._buttons = {
            "start": ActionButton("<s>  Start!", "start"),
            "ready": ActionButton("<r>  Ready", "ready"),
            "sit_down": ActionButton("<w>  Take a seat", "sit_down"),
            "call_vote": ActionButton("<n>  Vote for the next game", "call_vote"),
            "again": ActionButton("<o>  Once more", "again", classes="quiet"),
            "practise": ActionButton("<y>  Practice round", "practise", classes="quiet"),
            "lobby": ActionButton("<l>  Lobby", "lobby", classes="quiet"),
            "invite": ActionButton(QR_BUTTON, "invite", classes="quiet"),
            "end": ActionButton("<e>  End the playlist", "end", classes="quiet"),
        }

    def compose(self) -> ComposeResult:
        if self._playlist.is_over:
            yield from (self._scene, self._headline)
        else:
            yield from (self._headline, Line(how_to(self._room), classes="how-to"))
        yield from (self._teams, self._table, self._awards if self._playlist.is_over else self._scene, self._advice)
        yield from (Horizontal(*self._buttons.values(), classes="buttons"), self._party_keys)

    def on_resize(self) -> None:
        """In a small window the picture gives way to the table and the awards."""
        needed = _PODIUM_ROWS + _OTHER_ROWS + min(8, len(self._playlist.table)) + len(self._playlist.awards)
        self._scene.display = self.size.height >= needed + (0 if self._playlist.is_over else _HOW_TO_ROWS)

    def on_mount(self) -> None:
        if self._playlist.is_over and self.page.visit.profile.preferences.animations:
            self.set_interval(0.1, self._scene.repaint)

    def take_focus(self) -> None:
        self.screen.set_focus(self._table.options)

    def show(self, room: Room) -> None:
        before, playlist = self._playlist, room.playlist or self._playlist
        self._room, self._playlist = room, playlist
        if playlist.table != before.table:
            self.on_resize()
            self._scene.repaint()
        self._headline.set(verdict(playlist) if playlist.is_over else programme(playlist))
        self._teams.display = bool(playlist.team_table)
        self._teams.set("     ".join(f"{r.place}. {TEAMS[r.team]} {r.points:g}" for r in playlist.team_table))
        self._table.options.is_choosable = self.state.may(requests.SetTeam) and not playlist.is_over
        self._table.show({row.player: self._row(row) for row in playlist.table})
        what_to_check = self.page.visit.invitation.what_to_check if self.state.is_host else ""
        note = "\n".join(filter(None, [room.note, what_to_check]))
        self._advice.set(Content.styled(note, PINK) if note else self._next_step())
        self._awards.show(prizes(playlist.awards, playlist.table))
        self._party_keys.show(room)
        self._party_keys.display = not playlist.is_over
        self.show_offered(self._buttons)

    def offers(self) -> dict[str, bool]:
        state, is_over = self.state, self._playlist.is_over
        wants_to_play = state.is_seated or state.player in self._room.waiting
        before_a_game = {
            "start": state.may(requests.Start),
            "practise": state.may(requests.Start),
            "lobby": True,
            "invite": self.page.visit.invitation.address is not None,
            "ready": state.may(requests.Ready) and not state.is_host,
            "sit_down": state.may(requests.SetRole) and not wants_to_play,
        }
        at_the_end = dict.fromkeys(("again", "end"), is_over and state.may(requests.SetPlaylist))
        at_the_end["call_vote"] = is_over and state.may(requests.CallVote)
        return {action: is_offered and not is_over for action, is_offered in before_a_game.items()} | at_the_end

    def action_start(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page))

    def action_practise(self) -> None:
        self.page.kermis.attempt(partial(host_menu.start, self.page, practice=True))

    def action_ready(self) -> None:
        me = self._room.member(self.state.player)
        self.page.send(requests.Ready(ready=not (me and me.ready)))

    def action_sit_down(self) -> None:
        self.page.send(requests.SetRole(role="player"))

    def action_lobby(self) -> None:
        self.post_message(self.LobbyWanted())

    def action_again(self) -> None:
        same = self._playlist.model_dump(include={"acts", "teams", "last_counts_double"})
        self._wipe(requests.SetPlaylist.model_validate(same))

    def action_call_vote(self) -> None:
        self._wipe(requests.CallVote())

    def action_end(self) -> None:
        self._wipe(requests.SetPlaylist())

    def _wipe(self, request: requests.SetPlaylist | requests.CallVote) -> None:
        async def ask() -> None:
            text = "The finale is still running on the other screens." if finale_is_on(self.state) else ""
            question = Choose("Put the table away?", {"no": "Not yet", "yes": "Yes"}, text or "New games start from 0.")
            if await self.app.push_screen_wait(question) == "yes":
                await self.page.visit.request(request)

        self.page.kermis.attempt(ask)

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        row = next((row for row in self._playlist.table if row.player == event.row), None)
        if row and row.team is not None and self._table.options.is_choosable:
            self.page.send(requests.SetTeam(player=row.player, team=(row.team + 1) % self._playlist.teams))

    def _next_step(self) -> str:
        if self._playlist.is_over or self.state.may(requests.Start):
            return stakes(self._playlist)
        if self.state.is_host:
            return "This game needs more players. Invite a friend, or add a bot in the lobby."
        return f"{stakes(self._playlist)} Waiting for the host to start.".strip()

    def _row(self, row: TableRow) -> Cells:
        member = self._room.member(row.player)
        if member is None:
            mark = Content.styled("sits out" if row.player in self._room.waiting else "not seated", HAZE)
        elif member.bot or not member.connected:
            mark = Content.styled("bot", HAZE) if member.bot else Content.styled("away", PINK)
        else:
            mark = Content.styled("✓ ready" if member.ready else "", MINT)
        typed = f" ({row.typed_name})" if row.typed_name else ""
        name = row.name + typed + " (you)" * (row.player == self.state.player)
        return [
            f"{row.place:>3}" if row.place else "",
            in_colour(name, row.look),
            "" if row.team is None else TEAMS[row.team],
            f"{'?' if self._playlist.is_secret else row.points:>6}",
            Content.styled(f"+{row.gained}" if row.gained else "", MINT),
            mark,
        ]

    def _paint(self, width: int, height: int) -> Picture:
        if not self._playlist.is_over:
            return crowd_picture(width, height, figures(self._playlist.table))
        is_animated = self.page.visit.profile.preferences.animations
        age_ms = round(local_ms() - self._began) % CONFETTI_MS if is_animated else CONFETTI_MS + 100
        return podium_picture(width, height, leaders(self._playlist), age_ms)


def programme(playlist: Playlist) -> Content:
    """What has been played, what is next, and what is to come, as far as a line of 78 cells holds it."""
    first = max(0, min(playlist.played - 2, len(playlist.acts) - 5))
    titles = [
        game_title(act.game) + (" ×2" if playlist.counts_double(i) else "") for i, act in enumerate(playlist.acts)
    ]
    names = [
        Content.styled(f" ▶ {title} ", f"{GOLD} on {NIGHT}")
        if index == playlist.played
        else Content(f" {'✓ ' * (index < playlist.played)}{title} ")
        for index, title in list(enumerate(titles))[first : first + 5]
    ]
    return Content.assemble(f"Game {playlist.played + 1} of {len(playlist.acts)}:  ", *names)


def stakes(playlist: Playlist) -> str:
    if playlist.is_over or not playlist.last_counts_double:
        return ""
    return "This game counts double!" if playlist.counts_double(playlist.played) else "The last game counts double."


def verdict(playlist: Playlist) -> str:
    winners = [leader.name for leader in leaders(playlist) if leader.place == 1]
    if not winners:
        return "That was the evening."
    if len(winners) != 1:
        *others, last = winners
        names = f"{', '.join(others)} and {last}" if len(winners) <= _MOST_NAMED else f"{len(winners)} players"
        return f"The evening is shared by {names}!"
    return f"The {winners[0]} win the evening!" if playlist.teams else f"{winners[0]} wins the evening!"
