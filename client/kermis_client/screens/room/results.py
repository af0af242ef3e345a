"""The end of a match: the podium, the standings, and what next."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message

from kermis_client.art.palette import HAZE, MINT, PINK
from kermis_client.art.picture import Picture
from kermis_client.art.podium import CONFETTI_MS, podium_picture
from kermis_client.connection.clock import local_ms
from kermis_client.games import GAME_SCREENS, guide_to
from kermis_client.screens.replay import dice_verdict, watch_replay
from kermis_client.screens.room import host_menu
from kermis_client.screens.room.panel import Panel
from kermis_client.screens.room.party_keys import PartyKeys
from kermis_client.screens.room.people import in_colour, prizes, ranking_of
from kermis_client.widgets.awards import Awards
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.listing import Cells, Listing
from kermis_client.widgets.scene import Scene
from kermis_protocol import requests
from kermis_protocol.playlist import points_for
from kermis_protocol.text import counted
from kermis_protocol.updates import Result, Room, Standing


class Results(Panel, can_focus=False):
    HELP = (
        "The host starts a rematch with one key, and the next player goes first. Anyone else can ask for one "
        "with that key. In the lobby the host can change the options or the game.\n\n"
        "Before the match, the server promised its dice by publishing a fingerprint of their seed. Now that it "
        "has shown the seed, your client has checked every roll against it."
    )
    # None of these is a key of a game, so that a player who is still tapping one sets nothing off.
    KEY_SCOPE = "results"
    BINDINGS = [
        key("n", "rematch", "Rematch"),
        key("n", "go_on", "Go on"),
        key("w", "sit_down", "Take a seat"),
        key("l", "lobby", "Lobby"),
        key("i", "review", "Review"),
        key("v", "replay", "Replay"),
    ]

    class Dismissed(Message):
        pass

    def __init__(self, result: Result, game: str) -> None:
        super().__init__()
        self._review = GAME_SCREENS[game].review
        self._result = result
        self._began = local_ms()
        self._scene = Scene(self._paint)
        notes = min(44, max([2, *(len(standing.note) for standing in result.standings)]))
        self._mark_width = 17 if notes <= 22 else 10 if notes <= 32 else 4
        columns = {"  #": 3, "Player": 0, "Score": 6, "  ": notes, " ": self._mark_width}
        self._standings = Listing(columns, choosable=False, classes="standings")
        self._verdict = Line(classes="verdict")
        self._awards, self._party_keys = Awards(), PartyKeys()
        self._buttons = {
            "rematch": ActionButton("<n>  Rematch", "rematch"),
            "go_on": ActionButton("<n>  Go on", "go_on"),
            "sit_down": ActionButton("<w>  Take a seat", "sit_down"),
            "review": ActionButton("<i>  Review", "review", classes="quiet"),
            "lobby": ActionButton("<l>  Lobby", "lobby", classes="quiet"),
            "replay": ActionButton("<v>  Replay", "replay", classes="quiet"),
        }

    def compose(self) -> ComposeResult:
        yield from (self._scene, Line(self._headline(), classes="headline"), self._standings, self._awards)
        yield from (self._verdict, Horizontal(*self._buttons.values(), classes="buttons"), self._party_keys)

    def on_mount(self) -> None:
        if self.page.visit.profile.preferences.animations:
            self.set_interval(0.1, self._scene.repaint, repeat=CONFETTI_MS // 100 + 5)
        else:
            self._began -= CONFETTI_MS

    def take_focus(self) -> None:
        self.screen.set_focus(self._standings.options)

    def show(self, room: Room) -> None:
        self._standings.show({str(i): self._row(s, room) for i, s in enumerate(self._result.standings)})
        waits = "The host goes on to the table." if room.playlist and not self.state.is_host else ""
        self._verdict.set(dice_verdict(self._result, self.state.dice_fault) or waits)
        self._awards.show(prizes(self._result.awards, self._result.standings))
        self._party_keys.show(room)
        self._party_keys.display = room.playlist is None
        self.show_offered(self._buttons)

    def offers(self) -> dict[str, bool]:
        state, room = self.state, self.state.room
        is_practice = room is not None and room.practice
        is_act = room is not None and room.playlist is not None
        goes_on = is_act and state.may(requests.Configure if is_practice else requests.NextGame)
        asks_for_rematch = state.may(requests.Ready) and not (state.is_host or is_act)
        return {
            "rematch": (state.may(requests.Start) and not goes_on) or asks_for_rematch,
            "go_on": goes_on,
            "lobby": not is_act,
            "replay": not is_practice,
            "sit_down": state.may(requests.SetRole) and not state.is_seated,
            "review": any(v is not None for v in self._result.details.values()),
        }

    def action_rematch(self) -> None:
        if self.state.may(requests.Start):
            self.page.kermis.attempt(partial(host_menu.start, self.page))
        else:
            self.page.send(requests.Ready())

    def action_go_on(self) -> None:
        """After practice, back to the same game."""
        if room := self.state.room:
            self.page.send(requests.Configure(settings=room.settings) if room.practice else requests.NextGame())

    def action_sit_down(self) -> None:
        self.page.send(requests.SetRole(role="player"))
        if self.check_action("lobby", ()):
            self.action_lobby()

    def action_lobby(self) -> None:
        self.post_message(self.Dismissed())

    def action_review(self) -> None:
        async def show() -> None:
            if screen := self._review(self.state.result or self._result):
                self.app.push_screen(screen)

        self.page.kermis.attempt(show)

    def action_replay(self) -> None:
        self.page.kermis.attempt(partial(watch_replay, self.page, self._result.match))

    def _headline(self) -> str:
        winners = [standing for standing in self._result.standings if standing.place == 1]
        if self.state.room and self.state.room.practice:
            return "That was practice: it counts for nothing."
        if (played := self.state.match or self.state.room) and guide_to(played).is_marked:
            mine = next((each for each in self._result.standings if each.player == self.state.player), None)
            return f"Your mark is {mine.score}%: {mine.note}." if mine else "The marks are in."
        if len(self._result.standings) == 1:
            return "That was the match."
        if len(winners) != 1:
            return "It is a tie."
        return "You win!" if winners[0].player == self.state.player else f"{winners[0].name} wins!"

    def _paint(self, width: int, height: int) -> Picture:
        age_ms = min(CONFETTI_MS + 100, round(local_ms() - self._began))
        return podium_picture(
            width, height, [] if self._result.withheld else ranking_of(self._result.standings), age_ms
        )

    def _mark(self, words: str, in_short: str, ink: str) -> Content:
        return Content.styled(words if len(words) <= self._mark_width else in_short, ink)

    def _row(self, standing: Standing, room: Room) -> Cells:
        member = room.member(standing.player)
        if room.playlist and not (room.practice or room.playlist.is_secret or self._result.withheld):
            points = points_for(standing.place, [each.place for each in self._result.standings])
            points *= 2 if room.playlist.counts_double(room.playlist.played - 1) else 1
            mark = self._mark(f"+{counted(points, 'point')}", f"+{points}", MINT)
        elif standing.bot:
            mark = Content.styled("bot", HAZE)
        elif member is None or not member.connected:
            mark = self._mark("away" if member else "not seated", "away", PINK)
        else:
            wants_rematch = member.ready and not (member.keyboard or member.board)
            mark = self._mark("✓ wants a rematch", "✓", MINT) if wants_rematch else Content()
        name = (
            standing.name
            + f" ({standing.typed_name})" * bool(standing.typed_name)
            + " (you)" * (standing.player == self.state.player)
        )
        score = guide_to(self.state.match or room).score(standing.score)
        return [f"{standing.place or '':>3}", in_colour(name, standing.look), f"{score:>5}", standing.note, mark]
