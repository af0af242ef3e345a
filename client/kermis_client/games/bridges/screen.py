"""The race's screen, put together."""

from dataclasses import replace

from PIL import Image
from textual import events
from textual.app import ComposeResult
from textual.content import Content

from kermis_client.art.palette import GOLD, seat_colour
from kermis_client.art.picture import Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.bridges.cards import Reading, Words, hold_card, write_answers
from kermis_client.games.bridges.crossing import crossing_picture
from kermis_client.games.bridges.cues import Cues
from kermis_client.games.bridges.dashboard import gauges
from kermis_client.games.bridges.endings import ending_picture
from kermis_client.games.bridges.field import Racer, field_picture, road_strip, standings
from kermis_client.games.bridges.landscape import landscape_number
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.review import ReviewPage
from kermis_client.games.bridges.timeline import pose_at
from kermis_client.games.game_screen import GameScreen, HostCommand, Moment
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.bridges import BridgesMove, BridgesSettings, BridgesSetup, BridgesView, Car, Side
from kermis_protocol.updates import Match, Result

_OWN_ENDING_MS = 6500


class BridgesScreen(GameScreen):
    INSTRUCTIONS = (
        "Drive to the beach at Scheveningen. Each river has two bridges, each with an answer. When the card "
        "has been put down, point at a bridge with the arrows or the mouse, and take it with Enter or a click. "
        "A ♪ is a sound: pointing at a bridge plays it, and Space plays the question again.\n\n"
        "A right answer gets you across. A wrong one brings clouds, and another question at the same river. "
        "Your clock runs only while you can answer; the sun and the fuel go down with it. Fewest wrong answers "
        "wins, and then the quickest, so guessing does not pay.\n\n"
        "If you are watching or have finished, the arrows follow one car, and F shows the whole field."
    )
    HIDDEN_IN_PAUSE = True
    HOST_COMMANDS = (
        HostCommand("Give everyone a minute more", {"kind": "add_time", "seconds": 60}),
        HostCommand("Give one player a minute more…", {"kind": "add_time", "seconds": 60}, needs_player=True),
        HostCommand("End the race now, with its results", {"kind": "finish"}, is_final=True),
    )
    CONTROLS = {"point": "← → or mouse", "answer": "Enter or click"}
    KEY_SCOPE = "bridges"
    BINDINGS = [
        key("left,a", "point('left')", "Left"),
        key("right,d", "point('right')", "Right"),
        key("enter", "choose", "Go"),
        key("space", "repeat", "♪ Again"),
        key("down", "turn_page", "Next page of a long text", show=False),
        key("left,a", "follow(-1)", "Previous"),
        key("right,d", "follow(1)", "Follow a car"),
        key("f", "field", "Field"),
    ]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(BridgesSettings, match.settings)
        self._setup = read_game_data(BridgesSetup, match.setup)
        self._dashboard = Line(classes="dashboard")
        self._strip = Line(classes="strip")
        self._standings = Line(classes="standings")
        self._racers: dict[str, Racer] = {}
        self._car: Car | None = None
        """The one whose scene is shown; None for the whole field."""
        self._followed: str | None = None
        self._wants_field = False
        self._selected: Side | None = None
        self._hovered: Side | None = None
        self._cues = Cues(speaker)
        self._asked_at = -1
        self._pages_turned = self._turned_at = 0
        self._text: object = None

    @staticmethod
    def review(result: Result) -> ReviewPage:
        return ReviewPage(result)

    def compose(self) -> ComposeResult:
        yield from (self._dashboard, self.scene, self._strip, self._standings)

    def on_mount(self) -> None:
        if self.speaker:
            self.speaker.fetch_ahead("pack", self._setup.sounds)

    def on_unmount(self) -> None:
        if self.speaker:
            self.speaker.hush()

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: BridgesView = moment.view
        self._car = self._choose_car(moment)
        if view.car and view.opens_at != self._asked_at:
            self._asked_at, self._selected, self._hovered = view.opens_at, None, None
            self._pages_turned = self._turned_at = 0
        self._cues.follow(view, moment.now)
        text = (view, self._car, moment.members, moment.now // 250, self.size)
        if text != self._text:
            self._text = text
            self._show_text(moment)
        self.scene.repaint()

    def aside(self, moment: Moment, player: str) -> str:
        member = moment.members.get(player)
        return "no audio" if member and member.audio is False and self._setup.sounds else super().aside(moment, player)

    def offers(self, moment: Moment) -> dict[str, bool]:
        view: BridgesView = moment.view
        has_field = len(view.cars) > 1 and not moment.hides_standings
        return {
            "point": self._is_racing,
            "choose": self._is_racing,
            "repeat": self._is_racing and view.question.sound is not None,
            "follow": has_field,
            "field": has_field and self._car is not None,
        }

    def action_point(self, side: Side) -> None:
        if self.moment and self._is_open:
            self._selected = side
            self._cues.say(getattr(self.moment.view, side))
            self.scene.repaint()

    def action_choose(self) -> None:
        self._choose(self.last_key.time)

    def action_repeat(self) -> None:
        if self.moment and (car := self.moment.view.car) and pose_at(car, self._settings, self.moment.now).card_in:
            self._cues.say(self.moment.view.question)

    def action_turn_page(self) -> None:
        self._pages_turned, self._turned_at = self._pages_turned + 1, self.moment.now if self.moment else 0

    def action_follow(self, step: int) -> None:
        players = list(self._racers)
        index = players.index(self._car.player) + step if self._car and self._car.player in players else 0
        self._followed = players[index % len(players)] if players else None

    def action_field(self) -> None:
        self._followed, self._wants_field = None, True

    def on_mouse_move(self, event: events.MouseMove) -> None:
        side = self._side_at(event) if self._is_open else None
        if side != self._hovered:
            self._hovered, self._selected = side, None
            if side:
                self.action_point(side)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button != 1:
            return
        if self._is_open and (side := self._side_at(event)):
            self._selected = side
            self._choose(event.time)
        elif self._is_racing:
            self.action_repeat()
            self.action_turn_page()
        elif self.check_action("follow", ()):
            self.action_follow(1)

    @property
    def _is_racing(self) -> bool:
        moment = self.moment
        return bool(moment and moment.can_move and moment.view.car and not moment.view.car.ending)

    @property
    def _is_open(self) -> bool:
        moment = self.moment
        return bool(moment and self._is_racing and not moment.view.car.side and moment.now >= moment.view.opens_at)

    def _side_at(self, event: events.MouseEvent) -> Side | None:
        width, rows = self.scene.size
        return Layout(width, 2 * rows).side_at(*self.cell_at(event))

    def _choose(self, event_seconds: float) -> None:
        if (moment := self.moment) and self._is_open and self._selected:
            at = max(moment.view.opens_at, moment.time_of(event_seconds))
            self.post_message(self.Moved(BridgesMove(kind="answer", step=moment.view.step, side=self._selected, at=at)))

    def _choose_car(self, moment: Moment) -> Car | None:
        view: BridgesView = moment.view
        own, now = view.car, moment.now
        if own and (not own.ending or moment.hides_standings):
            self._followed, self._wants_field = None, False
            return own
        if self._followed:
            return next((car for car in view.cars if car.player == self._followed), None)
        has_company = any(not car.ending for car in view.cars)
        if own and not self._wants_field and (now - own.changed_at < _OWN_ENDING_MS or len(view.cars) == 1):
            return own
        return None if has_company or len(view.cars) != 1 else view.cars[0]

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        view: BridgesView = moment.view
        if (car := self._car) is None:
            return field_picture(width, height, view.cars, self._racers, self._settings.rivers, moment.now)
        layout, pose = Layout(width, height), pose_at(car, self._settings, moment.now)
        if not moment.animated:
            pose = replace(pose, fade=0, flare=0)
        number, scenery_ms = landscape_number(pose.rivers, self._settings.rivers), moment.now * moment.animated
        if pose.ending:
            picture = ending_picture(layout, pose, number, scenery_ms)
        else:
            selected = car.side or (self._selected if car is view.car else None)
            picture = crossing_picture(layout, pose, number, selected, scenery_ms)
            words = self._cues.words(view) if car is view.car else Words()
            since = car.opens_at if pose.is_open else car.changed_at + self._settings.card_at_ms
            reading = Reading(moment.now - max(since, self._turned_at), self._pages_turned)
            write_answers(picture, layout, pose, words, selected, reading)
            hold_card(picture, layout, pose, words.question, reading)
        if pose.fade:
            veil = Image.new("RGB", picture.image.size, self._settings.fade_colour)
            return Picture(Image.blend(picture.image, veil, pose.fade))
        return picture

    def _show_text(self, moment: Moment) -> None:
        view: BridgesView = moment.view
        self._racers = {
            player: Racer(name, seat_colour(lane), lane, self.aside(moment, player))
            for lane, (player, name) in enumerate(self.names(moment).items())
        }
        car, goal, (width, height) = self._car, self._settings.rivers, self.size
        self._strip.display, self._standings.display = car is not None, car is None
        if car is None:
            columns = -(-len(view.cars) // max(1, height // 2 - 1))
            rows = max(1, min(height - 5, -(-len(view.cars) // max(1, min(columns, width // 20)))))
            self._standings.styles.height = rows
            self._standings.set(standings(view.cars, self._racers, goal, (width, rows), moment.now))
            racing = sum(not car.ending for car in view.cars)
            self._dashboard.set(
                Content.assemble(
                    (f" {self._setup.title}", f"bold {GOLD}"),
                    f" · {goal} rivers to Scheveningen · {racing} still on the road",
                )
            )
            return
        pose, racer = pose_at(car, self._settings, moment.now), self._racers.get(car.player)
        self._strip.set(
            road_strip(
                [] if moment.hides_standings else view.road,
                list(self._racers.values()),
                racer and (racer.lane, pose.rivers),
                goal,
                width,
            )
        )
        self._dashboard.set(
            gauges(car, pose, self._settings, moment.now, "" if car is view.car or not racer else racer.name)
        )
