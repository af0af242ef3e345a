"""Dark Cemetery's screen, put together."""

import math
from collections import deque
from collections.abc import Iterator

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.art.palette import seat_colour
from kermis_client.art.picture import Caption, Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.cemetery import words
from kermis_client.games.cemetery.camera import Camera, Lens
from kermis_client.games.cemetery.drawing import Instant, draw_map, draw_world
from kermis_client.games.cemetery.graveyard import graveyard, title_picture
from kermis_client.games.cemetery.steering import Steering
from kermis_client.games.game_screen import GameScreen, HostCommand, Moment
from kermis_client.key_release import KeyReleased
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.cemetery import (
    TICK_MS,
    CemeterySettings,
    CemeterySetup,
    CemeteryView,
    Direction,
    Racer,
    turned,
)
from kermis_protocol.games.cemetery_level import SCREEN_HEIGHT, SCREEN_WIDTH, Level
from kermis_protocol.updates import Match

_GRAB_UNITS = 10


class CemeteryScreen(GameScreen):
    INSTRUCTIONS = (
        "Turn the slabs to roll the ball into the portal. A and D or the arrows turn them all at once: tap for a "
        "small step, or hold. Holding the mouse button in the left or right half of the picture turns them too.\n\n"
        "Whatever is red, and leaving the level, costs a life. So does R, which starts the level again. "
        "1 to 9 and 0 jump to a level, which keeps the run off the high scores. In cheat mode you can drag the ball."
        "\n\nIn a race the hollow balls are your rivals, each in a world of their own. Most levels wins, and then time."
    )
    HOST_COMMANDS = (HostCommand("End the race now, with its results", {"kind": "finish"}, is_final=True),)
    MUSIC = "cemetery"
    CONTROLS = {"tilt": "A D  or  ← →", "restart": "R"}
    KEY_SCOPE = "cemetery"
    BINDINGS = [
        key("a,left", "steer(-1)", "Left"),
        key("d,right", "steer(1)", "Right"),
        key("r", "restart", "Restart"),
        key("f,tab", "follow", "Follow the next"),
        *(
            key(str(level % 10), f"jump({level})", "Jump (1 to 9, 0)" * (level == 1), show=False)
            for level in range(1, 11)
        ),
        key("escape", "give_up", "Menu"),
    ]

    def __init__(self, match: Match, speaker: Speaker | None) -> None:
        super().__init__(match, speaker)
        self._settings = read_game_data(CemeterySettings, match.settings)
        self._course = read_game_data(CemeterySetup, match.setup)
        self._heading, self._clocks, self._field = Line(classes="level"), Line(classes="clocks"), Line(classes="bar")
        self._field.display = len(match.seats) > 1
        self._steering = Steering(lambda move: self.post_message(self.Moved(move)))
        self._camera = Camera()
        self._lens = Lens(1, 0, 0)
        self._delays_ms: deque[int] = deque([0], maxlen=25)
        self._chosen: str | None = None
        self._followed = ""
        self._is_playing = self._is_dragging = False
        self._dragged_to: tuple[int, int] | None = None

    @staticmethod
    def title(width: int, height: int, now: int) -> Picture:
        return title_picture(width, height, now)

    @staticmethod
    def ends_on_title(view: CemeteryView) -> bool:
        return [racer.phase for racer in view.racers.values()] == ["out"]

    def compose(self) -> ComposeResult:
        yield from (Horizontal(self._heading, self._clocks, classes="bar"), self.scene, self._field)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: CemeteryView = moment.view
        if before and before.view.at != view.at:
            self._delays_ms.append(moment.now - view.at)
        self._choose_racer(moment)
        racer, names = view.racers[self._followed], self.names(moment)
        self._mind_controls(moment)
        if before and (earlier := before.view.racers.get(self._followed)):
            self._sound(earlier, racer)
        self.scene.repaint()
        watched = "" if self._followed == moment.me else names.get(self._followed, "")
        self._heading.set(words.heading(racer, self._level(racer), watched))
        self._clocks.set(words.clocks(racer, view))
        if self._field.display and names.keys() <= view.racers.keys():
            self._field.set("" if moment.hides_standings else words.field(view, names, self.size.width))

    def offers(self, moment: Moment) -> dict[str, bool]:
        is_alone = len(self.match.seats) == 1
        return dict.fromkeys(("steer", "restart", "jump"), self._is_playing) | {
            "give_up": self._is_playing and is_alone,
            "follow": not (self._is_playing or is_alone or moment.hides_standings),
        }

    def action_steer(self, direction: Direction) -> None:
        if getattr(self.app, "hears_releases", False):
            self._steering.press(self.last_key.key.lower(), direction)
        else:
            self._steering.move("nudge", direction=direction)

    def action_restart(self) -> None:
        self._steering.move("restart")

    def action_jump(self, level: int) -> None:
        self._steering.move("jump", level=level)

    def action_give_up(self) -> None:
        self._steering.move("quit")

    def action_follow(self) -> None:
        if self.moment:
            seats = list(self.moment.view.racers)
            self._chosen = seats[(seats.index(self._followed) + 1) % len(seats)]

    def on_key_released(self, event: KeyReleased) -> None:
        self._steering.release(event.key)

    def on_mount(self) -> None:
        self.watch(self.app, "app_focus", self.on_blur, init=False)

    def on_blur(self) -> None:
        """A release would go elsewhere."""
        self._steering.release()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not (self._is_playing and self.moment and self.scene.region.contains(event.screen_x, event.screen_y)):
            return
        self.capture_mouse()
        place = self._place(event)
        balls = filter(None, self.moment.view.racers[self._followed].balls)
        if self._settings.cheats and any(math.dist(place, (b.x / 10, b.y / 10)) < _GRAB_UNITS for b in balls):
            self._is_dragging, self._dragged_to = True, place
        else:
            self._steering.press("mouse", 1 if event.screen_x >= self.scene.region.center[0] else -1)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._is_dragging:
            self._dragged_to = self._place(event)

    def on_mouse_up(self) -> None:
        self.release_mouse()
        self._steering.release("mouse")
        if self._is_dragging and self._is_playing:
            self._send_drag()
            self._steering.move("drop")
        self._is_dragging = False

    def _place(self, event: events.MouseEvent) -> tuple[int, int]:
        column, row = self.cell_at(event)
        x, y = self._lens.place(column + 0.5, 2 * row + 1)
        return max(0, min(1000, round(x))), max(0, min(1000, round(y)))

    def _send_drag(self) -> None:
        if self._dragged_to:
            self._steering.move("drag", x=self._dragged_to[0], y=self._dragged_to[1])
            self._dragged_to = None

    def _mind_controls(self, moment: Moment) -> None:
        mine = moment.view.racers.get(moment.me)
        is_playing = moment.can_move and mine is not None and mine.phase not in ("out", "done")
        if is_playing != self._is_playing:
            self._is_playing = is_playing
            self._steering.forget()
        if is_playing:
            self._steering.keep_up(mine.step, moment.now)
            self._is_dragging &= mine.phase == "rolling"
            if self._is_dragging:
                self._send_drag()

    def _choose_racer(self, moment: Moment) -> None:
        """One's own run while it lasts, then the racer that was chosen, or else whoever leads."""
        racers: dict[str, Racer] = moment.view.racers
        going = [seat for seat, r in racers.items() if r.phase not in ("out", "done") or moment.now < r.since + 2000]
        if moment.me and moment.me in (racers if moment.hides_standings else going):
            self._followed = moment.me
        elif self._chosen in racers and self._chosen:
            self._followed = self._chosen
        else:
            self._followed = max(going or racers, key=lambda seat: (racers[seat].cleared, seat == self._followed))

    def _sound(self, before: Racer, racer: Racer) -> None:
        cues = {
            "death": racer.phase == "died" != before.phase,
            "portal": racer.balls.count(None) > before.balls.count(None),
            "button": len(racer.pressed) > len(before.pressed),
            "bounce": racer.bounces > before.bounces,
        }
        if self.speaker and (cue := next((name for name, is_due in cues.items() if is_due), None)):
            self.speaker.effect(cue)

    def _level(self, racer: Racer) -> Level:
        levels = self._course.levels
        return levels[(racer.level - self._course.first_level) % len(levels)]

    def _instant(self, moment: Moment) -> Instant:
        """Balls are drawn within the view's last tick. The platforms run ahead, so that a key shows at once."""
        view: CemeteryView = moment.view
        racer = view.racers[self._followed]
        age_ms = max(0, min(TICK_MS, moment.now - view.at - max(0, min(self._delays_ms))))
        rivals = [
            (seat_colour(index), rival)
            for index, (seat, rival) in enumerate(view.racers.items())
            if seat != self._followed and (rival.level, rival.phase) == (racer.level, "rolling")
        ]
        turn, now = turned(racer.turn, racer.goal, age_ms), moment.now * moment.animated
        phase_ms = moment.now - racer.since if moment.animated else -1
        return Instant(racer, turn, 1 - age_ms / TICK_MS, now, phase_ms, rivals)

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        instant = self._instant(moment)
        racer, level = instant.racer, self._level(instant.racer)
        if not self._is_dragging:
            self._camera.follow((self._followed, racer.level), [ball for ball in racer.balls if ball], moment.now)
        self._lens = lens = self._camera.lens(level, width, height)
        is_large = level.width > SCREEN_WIDTH or level.height > SCREEN_HEIGHT
        pan = lens.left if is_large else self._camera.centre[0] * lens.scale / 4
        image = graveyard(width, height, 97 * racer.level + pan * moment.animated, instant.now)
        draw_world(image, lens, level, instant)
        if is_large:
            draw_map(image, lens, level, instant)
        return Picture(image, [*self._tags(moment, instant, lens), *words.card(racer, level, width, height // 2)])

    def _tags(self, moment: Moment, instant: Instant, lens: Lens) -> Iterator[Caption]:
        """An initial over each rival, so that colour is not all that tells them apart."""
        initials = {seat_colour(index): name[:1] for index, name in enumerate(self.names(moment).values())}
        for colour, rival in instant.rivals:
            if ball := next(filter(None, rival.balls), None):
                x, y = lens.pixel(ball.x / 10, ball.y / 10 - 7)
                if 0 <= x < self.scene.size.width:
                    yield Caption(round(x), int(y) // 2, initials.get(colour, ""), colour)
