"""The screen of a race or a test, put together."""

from dataclasses import replace

from PIL import Image
from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Region

from kermis_client.art.palette import GOLD
from kermis_client.art.picture import Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.bridges.cards import hold_card, layout_for, write_answers
from kermis_client.games.bridges.crossing import crossing_picture
from kermis_client.games.bridges.dashboard import gauges, last_call
from kermis_client.games.bridges.endings import ending_picture
from kermis_client.games.bridges.face import Face, Faces
from kermis_client.games.bridges.field import Racer, announce_leader, field_picture, road_strip, standings
from kermis_client.games.bridges.guide import RACE_INSTRUCTIONS, guide_for
from kermis_client.games.bridges.landscape import landscape_number
from kermis_client.games.bridges.layout import Layout
from kermis_client.games.bridges.lesson import hold_mistake, tell_verdict
from kermis_client.games.bridges.quiz_screen import QuizScreen
from kermis_client.games.bridges.review import ReviewPage
from kermis_client.games.bridges.timeline import LOWERED_MS, VERDICT_MS, Pose, pose_at
from kermis_client.games.bridges.together import TogetherScreen
from kermis_client.games.game_screen import GameScreen, Guide, Moment
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.line import Line
from kermis_protocol.games.bridges import SIDES, BridgesMove, BridgesSettings, BridgesView, Car
from kermis_protocol.games.spec import GameSpec
from kermis_protocol.model import GameData
from kermis_protocol.text import counted
from kermis_protocol.updates import Match, Result

_OWN_ENDING_MS = 6500


class BridgesScreen(QuizScreen):
    INSTRUCTIONS = RACE_INSTRUCTIONS
    CONTROLS = {"point": "<left> <right> or mouse", "answer": "<enter> or click", "pace": "<g>"}

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._strip = Line(classes="strip")
        self._standings = Line(classes="standings")
        self._racers: dict[str, Racer] = {}
        self._car: Car | None = None
        """The one whose scene is shown; None for the whole field."""
        self._followed: str | None = None
        self._followed_bridges = self._settings.answers
        """A followed car tells how many it has only by its choices."""
        self._wants_field = False
        self._go_on_button = Region()
        self._text: object = None

    @classmethod
    def for_match(cls, match: Match, speaker: Speaker | None) -> GameScreen:
        return (TogetherScreen if match.settings.get("mode") == "together" else cls)(match, speaker)

    @classmethod
    def guide(cls, spec: GameSpec, settings: GameData) -> Guide:
        return guide_for(read_game_data(BridgesSettings, settings))

    @staticmethod
    def review(result: Result) -> ReviewPage:
        return ReviewPage(result)

    def compose(self) -> ComposeResult:
        yield from (self._dashboard, self.scene, self._strip, self._standings)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: BridgesView = moment.view
        car = self._car = self._choose_car(moment)
        if car and car.option is not None and car is not view.car:
            self._followed_bridges = len(SIDES) if car.side in SIDES else max(self._settings.answers, car.option + 1)
        self.enter((view.opens_at, view.car and view.car.ending, self._is_held(moment)), moment)
        self._cues.follow(view, moment.now)
        text = (view, car, moment.members, moment.now // 250, self.size)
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
        return super().offers(moment) | {
            "go_on": _is_driving(moment) and self._is_held(moment) and not self._enlarged,
            "repeat": _is_driving(moment) and self.spoken(view).sound is not None,
            "follow": has_field,
            "field": has_field and self._car is not None,
        }

    def is_answering(self, moment: Moment) -> bool:
        return _is_driving(moment) and not self._is_held(moment)

    def is_open(self, moment: Moment) -> bool:
        return _is_driving(moment) and not moment.view.car.side and moment.now >= moment.view.opens_at

    def is_readable(self, moment: Moment) -> bool:
        car = moment.view.car
        return bool(car and (pose_at(car, self._settings, moment.now).card_in or self._is_held(moment)))

    def option_at(self, column: int, row: int) -> int | None:
        return None if self.moment and self._is_held(self.moment) else self._layout().bridge_at(column, row)

    def click_elsewhere(self, column: int, row: int) -> None:
        is_on_picture = column < self._layout().easel_width or self.check_action("go_on", ())
        if self.check_action("go_on", ()) and self._go_on_button.contains(column, row):
            self.action_go_on()
        elif is_on_picture and self.check_action("enlarge", ()):
            self.action_enlarge()
        elif self.moment and _is_driving(self.moment):
            self.action_repeat()
            self.action_turn_page()
        elif self.check_action("follow", ()):
            self.action_follow(1)

    def action_go_on(self) -> None:
        if self.moment:
            self.post_message(self.Moved(BridgesMove(kind="go_on", step=self.moment.view.step)))

    def action_follow(self, step: int) -> None:
        players = list(self._racers)
        index = players.index(self._car.player) + step if self._car and self._car.player in players else 0
        self._followed = players[index % len(players)] if players else None

    def action_field(self) -> None:
        self._followed, self._wants_field = None, True

    def _is_held(self, moment: Moment) -> bool:
        """From when the bridges are down."""
        car, solution = moment.view.car, moment.view.solution
        return bool(car and car.side and solution and solution.is_held and moment.now >= car.changed_at + LOWERED_MS)

    def _layout(self) -> Layout:
        width, rows = self.scene.size
        return layout_for(width, 2 * rows, self._shown_faces())

    def _shown_faces(self) -> Faces:
        is_own = self.moment and self._car is self.moment.view.car
        return self._faces if is_own else Faces(options=(Face(),) * self._followed_bridges)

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
            picture = field_picture(width, height, view.cars, self._racers, self._settings, moment.now)
            if moment.is_projected and self._settings.mode == "race":
                announce_leader(picture, view, self._racers, self._settings, moment.now)
            return picture
        if enlarged := self.paint_enlarged(moment, width, height):
            return enlarged
        right = view.solution.option if view.solution and car is view.car else None
        pose = pose_at(car, self._settings, moment.now, right)
        if not moment.animated:
            pose = replace(pose, fade=0, flare=0)
        number, scenery_ms = landscape_number(pose.rivers, self._settings.goal), moment.now * moment.animated
        if pose.ending:
            is_test = self._settings.mode == "test"
            picture = ending_picture(Layout(width, height), pose, number, scenery_ms, is_test=is_test)
        else:
            layout, faces = self._layout(), self._shown_faces()
            selected = car.option if car.side or car is not view.car else self._selected
            picture = crossing_picture(layout, pose, number, selected, scenery_ms)
            reading = self.reading(moment, car.opens_at if pose.is_open else car.changed_at + self._settings.card_at_ms)
            write_answers(picture, layout, pose, faces, selected, reading)
            hold_card(picture, layout, pose, faces.question, reading)
            if car is view.car:
                self._tell_outcome(picture, moment, pose, right)
        if pose.fade:
            veil = Image.new("RGB", picture.image.size, self._settings.fade_colour)
            return Picture(Image.blend(picture.image, veil, pose.fade))
        return picture

    def _tell_outcome(self, picture: Picture, moment: Moment, pose: Pose, right: int | None) -> None:
        car, options = moment.view.car, dict(enumerate(self._faces.options))
        if pose.chosen is None:
            return
        if self._is_held(moment) and right is not None and options.keys() >= {pose.chosen, right}:
            reading, is_mine = self.reading(moment), moment.can_move
            self._go_on_button = hold_mistake(picture, self._faces, pose.chosen, right, reading, is_mine=is_mine)
        elif self._settings.every_answer_crosses and (
            car.was_right is None or moment.now >= car.changed_at + VERDICT_MS
        ):
            tell_verdict(picture, car.was_right, None if right is None else options.get(right))

    def _show_text(self, moment: Moment) -> None:
        view: BridgesView = moment.view
        colours = self.colours
        self._racers = {
            player: Racer(name, colours[player], lane, self.aside(moment, player))
            for lane, (player, name) in enumerate(self.names(moment).items())
        }
        car, goal, (width, height) = self._car, self._settings.goal, self.size
        self._strip.display, self._standings.display = car is not None, car is None
        if car is None:
            columns = -(-len(view.cars) // max(1, height // 2 - 1))
            rows = max(1, min(height - 5, -(-len(view.cars) // max(1, min(columns, width // 20)))))
            self._standings.styles.height = rows
            self._standings.set(standings(view.cars, self._racers, self._settings, (width, rows), moment.now))
            racing = sum(not car.ending for car in view.cars)
            state = f"{goal} rivers to Scheveningen · {racing} still on the road"
            if self._settings.mode == "test":
                state = f"a test of {counted(goal, 'question')} · {racing} still at work"
            elif moment.me:
                state += self.name_keys(" · <room:c> cheers")
            self._dashboard.set(
                Content.assemble(last_call(view, moment.now), (f" {self._setup.title}", f"bold {GOLD}"), f" · {state}")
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
            last_call(view, moment.now)
            + gauges(car, pose, self._settings, moment.now, "" if car is view.car or not racer else racer.name)
        )


def _is_driving(moment: Moment) -> bool:
    return bool(moment.can_move and moment.view.car and not moment.view.car.ending)
