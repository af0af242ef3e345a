"""Pig's screen, put together."""

import math
from contextlib import suppress
from typing import Literal

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen

from kermis_client.art.bulletin import Bulletin, BulletinScore, bulletin_picture, bulletin_rows
from kermis_client.art.palette import CREAM
from kermis_client.art.picture import Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.game_screen import GameScreen, Moment
from kermis_client.games.pig.booth import Booth, booth_for, booth_picture
from kermis_client.games.pig.log import deed, log_lines, merged
from kermis_client.games.pig.meter import meter
from kermis_client.games.pig.race import MOST_ROWS, Lane, race
from kermis_client.games.pig.review import PigReview
from kermis_client.games.pig.timeline import Shown, shown_at
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.button import ActionButton
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_client.widgets.scene import Scene
from kermis_protocol.codec import Unreadable
from kermis_protocol.games.pig import PigChances, PigEvent, PigMove, PigSettings, PigView
from kermis_protocol.model import GameData
from kermis_protocol.updates import Match, Result

_CLOCK_CELLS = 8
_HURRY_SECONDS = 5
_LEAST_LOG_ROWS = 2


class PigScreen(GameScreen):
    INSTRUCTIONS = (
        "On your turn, roll (<r>) as often as you dare. Each roll adds to your turn total, but the pig number "
        "(the pink face) loses that total and ends your turn. Hold (<h>) to bank the total and pass the dice. "
        "The first to bank the goal wins.\n\n"
        "With two dice, one pig loses the turn total, and two pigs also wipe out your banked score. "
        "In Big Pig, two pigs add 25 and you go on, and other doubles count twice.\n\n"
        "In the race bars, solid is banked and hatched is at risk. When the clock runs out, it holds for you. "
        "While you wait, cheer with <room:1> to <room:4>.\n\n"
        "With two players and one die, spectators see who is likely to win, and the mover's chance after a roll "
        "and after a hold. Afterwards, Review shows everyone how much was luck."
    )
    CONTROLS = {"roll": "<r,space>", "hold": "<h,enter>"}
    KEY_SCOPE = "pig"
    BINDINGS = [key("r,space", "roll", "Roll"), key("h,enter", "hold", "Hold")]
    DEFAULT_CSS = """
    PigScreen {
        .meter { display: none; margin-bottom: 1; }
        Scene.bulletin { display: none; }
        &.large-type Scene.bulletin { display: block; }
        &.large-type .banner, &.large-type .log { display: none; }
    }
    """

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(PigSettings, match.settings)
        self._call = Line(classes="call")
        self._clock = Line(classes="clock")
        self._banner = Horizontal(
            self._call,
            ActionButton("<r>  Roll", "roll"),
            ActionButton("<h>  Hold", "hold"),
            self._clock,
            classes="banner",
        )
        self._race = Line(classes="race")
        self._meter = Line(classes="meter")
        self._log = Line(classes="log")
        self._large_type = Scene(self._paint_bulletin, classes="bulletin")
        self._bulletin: Bulletin | None = None
        self._told: GameData | None = None
        self._chances: PigChances | None = None
        self._booth: Booth | None = None
        self._events: list[PigEvent] = []
        self._drawn: object = None
        self._spaced = False

    @staticmethod
    def mover(view: PigView) -> str | None:
        return view.turn

    @staticmethod
    def review(result: Result) -> Screen[None] | None:
        return PigReview(result)

    def compose(self) -> ComposeResult:
        yield from (self.scene, self._banner, self._large_type, self._race, self._meter, self._log)

    def on_resize(self) -> None:
        seats, height = len(self.match.seats), self.size.height
        rows = seats if seats <= MOST_ROWS else (seats + 1) // 2
        large_rows = bulletin_rows(*self.size) if self.moment and self.moment.is_projected else 0
        self.set_class(large_rows > 0, "large-type")
        if large_rows:
            self._spaced, self._large_type.styles.height, self.scene.styles.height = False, large_rows, "1fr"
            self._race.styles.height, self._race.styles.padding = rows, 0
            return
        self._spaced = height >= 30 + 2 * rows
        margin = int(height >= 17 + rows)
        race_rows = (2 * rows - 1 if self._spaced else rows) + 2 * margin
        self._race.styles.height, self._race.styles.padding = race_rows, (margin, 0)
        self.scene.styles.height = max(9, min(height * 11 // 20, height - 1 - race_rows - _LEAST_LOG_ROWS))

    def draw(self, moment: Moment, before: Moment | None) -> None:
        self.set_class(moment.can_move, "live")
        if moment.is_projected and not before:
            self.on_resize()
        view: PigView = moment.view
        shown = shown_at(view, moment.now, animated=moment.animated)
        is_mine = shown.turn == moment.me and not view.over
        if is_mine and not self._banner.has_class("mine"):
            self.post_message(self.YourTurn())
        self._banner.set_class(is_mine, "mine")
        self._show_clock(view, moment.now)
        if self.has_class("large-type"):
            self._show_bulletin(moment, shown)
        look = self.looks.get(shown.reaction.player if shown.reaction else shown.turn)
        booth = booth_for(
            view, shown, self._settings, look, is_mine=is_mine, now=moment.now if moment.animated else None
        )
        if booth != self._booth:
            self._booth = booth
            self.scene.repaint()
        if moment.aside is not self._told:
            self._told, self._chances = moment.aside, None
            with suppress(Unreadable):
                self._chances = read_game_data(PigChances, moment.aside or {})
        drawn = (view, shown.tumble is None, moment.me, moment.members, self._race.size, self._log.size, self._chances)
        if drawn != self._drawn:
            self._drawn = drawn
            self._show_text(moment, shown, is_mine=is_mine)

    def offers(self, moment: Moment) -> dict[str, bool]:
        return dict.fromkeys(("roll", "hold"), moment.can_move and moment.view.turn == moment.me)

    def action_roll(self) -> None:
        self._move("roll")

    def action_hold(self) -> None:
        self._move("hold")

    def _move(self, kind: Literal["roll", "hold"]) -> None:
        if self.moment:
            self.post_message(self.Moved(PigMove(kind=kind, step=self.moment.view.step)))

    def paint(self, moment: Moment, width: int, height: int) -> Picture | None:
        return booth_picture(width, height, self._booth) if self._booth else None

    def _paint_bulletin(self, width: int, height: int) -> Picture | None:
        return bulletin_picture(width, height, self._bulletin) if self._bulletin else None

    def _show_bulletin(self, moment: Moment, shown: Shown) -> None:
        names, colours, deadline = self.names(moment), self.colours, moment.view.deadline
        remarked = next((event for event in reversed([*self._events, *shown.events]) if event.remark), None)
        leaders = sorted(names, key=lambda player: -shown.scores.get(player, 0))
        mover = shown.reaction.player if shown.reaction else shown.turn
        bulletin = Bulletin(
            headline=f"{names.get(mover, '?')} {deed(shown, self._settings.goal)}",
            ink=colours.get(mover, CREAM),
            seconds=None if deadline is None else _seconds_until(deadline, moment.now),
            joke=remarked.remark.replace("{player}", names.get(remarked.player, "?")) if remarked else "",
            scores=tuple(BulletinScore(names[each], colours[each], shown.scores.get(each, 0)) for each in leaders),
        )
        if bulletin != self._bulletin:
            self._bulletin = bulletin
            self._large_type.repaint()

    def _show_clock(self, view: PigView, now: int) -> None:
        if view.deadline is None:
            self._clock.set("")
            self._clock.remove_class("hurry")
            return
        seconds = _seconds_until(view.deadline, now)
        full = min(_CLOCK_CELLS, math.ceil(_CLOCK_CELLS * seconds / (self._settings.turn_seconds or 10)))
        self._clock.set(f"{'●' * full}{'○' * (_CLOCK_CELLS - full)} {seconds:>2} s")
        self._clock.set_class(seconds <= _HURRY_SECONDS, "hurry")

    def _show_text(self, moment: Moment, shown: Shown, *, is_mine: bool) -> None:
        view: PigView = moment.view
        names, colours = self.names(moment), self.colours
        lanes = {
            player: Lane(
                name=name,
                colour=colours[player],
                banked=shown.scores.get(player, 0),
                at_risk=shown.turn_total if player == shown.turn else 0,
                is_up=player == shown.turn,
                is_me=player == moment.me,
                aside="left" if player in view.gone else self.aside(moment, player),
            )
            for player, name in names.items()
        }
        call = self._announcement(view, shown, names, is_mine=is_mine, is_shared=bool(moment.shared))
        is_waiting = moment.can_move and not is_mine and not view.over
        self._call.set(call + self.name_keys(" · <room:1> to <room:4> cheer") if is_waiting else call)
        self._race.set(race(list(lanes.values()), self._settings.goal, self.size.width, spaced=self._spaced))
        self._show_chances(view, shown, list(lanes.values()))
        self._events = merged(self._events, shown.events)
        coloured = {player: Content.styled(lane.name, f"bold {lane.colour}") for player, lane in lanes.items()}
        self._log.set(
            Content("\n").join(log_lines(self._events, coloured, self.size.width, self._log.size.height or 1))
        )

    def _show_chances(self, view: PigView, shown: Shown, lanes: list[Lane]) -> None:
        """The last ones stay while the dice are in the air, or they would give the roll away."""
        if self._chances is None or len(lanes) != 2 or view.over:
            self._meter.display = False
        elif self._chances.step == view.step and shown.tumble is None:
            self._meter.set(meter(self._chances, lanes, self.size.width))
            self._meter.display = True

    def _announcement(
        self, view: PigView, shown: Shown, names: dict[str, str], *, is_mine: bool, is_shared: bool
    ) -> str:
        name, goal = names.get(shown.turn, "?"), self._settings.goal
        score = shown.scores.get(shown.turn, 0)
        if view.over:
            return f"{name} wins!" if score >= goal else "The match is over."
        if is_mine:
            whose = f"{name.upper()}'S" if is_shared else "YOUR"
            return f"▶ {whose} TURN · " + ("hold to win!" if score + shown.turn_total >= goal else f"first to {goal}")
        return f"{name} has the dice · first to {goal}"


def _seconds_until(deadline: int, now: int) -> int:
    return min(999, max(0, math.ceil((deadline - now) / 1000)))
