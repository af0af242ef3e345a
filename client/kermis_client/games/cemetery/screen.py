"""Dark Cemetery's screen, put together."""

import math
from collections import deque

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from kermis_client.art.palette import MINT, NIGHT
from kermis_client.art.picture import Caption, Picture
from kermis_client.connection.state import read_game_data
from kermis_client.games.cemetery import words
from kermis_client.games.cemetery.director import Call, Director, is_over
from kermis_client.games.cemetery.graveyard import title_picture
from kermis_client.games.cemetery.projection import Projection, most_panes
from kermis_client.games.cemetery.steering import Steering
from kermis_client.games.cemetery.window import Window, level_of
from kermis_client.games.game_screen import GameScreen, HostCommand, Moment
from kermis_client.key_release import KeyReleased
from kermis_client.pacer import SMOOTH_FRAME_SECONDS
from kermis_client.sound.speaker import Speaker
from kermis_client.widgets.keys import key
from kermis_client.widgets.line import Line
from kermis_protocol.games.cemetery import TICK_MS, CemeterySettings, CemeterySetup, CemeteryView, Direction, Racer
from kermis_protocol.updates import Match

_GRAB_UNITS = 10
_ROWS_TO_SPARE = 36


class CemeteryScreen(GameScreen):
    INSTRUCTIONS = (
        "Turn the slabs to roll the ball into the portal. <a> and <d>, or <left> and <right>, turn them all at once: "
        "tap for a small step, or hold. Holding the mouse button in the left or right half of the picture turns them "
        "too.\n\nWhatever is red, and leaving the level, costs a life. So does <r>, which starts the level again. "
        "<1> to <9> and <0> jump to a level, which keeps the run off the high scores. In cheat mode you can drag the "
        "ball.\n\n"
        "In a race the hollow balls are rivals, each in a world of their own. Most levels wins, and then time. "
        "Once your run is over, <f> follows the next racer and <b> haunts them, which does no harm."
    )
    HOST_COMMANDS = (HostCommand("End the race now, with its results", {"kind": "finish"}, is_final=True),)
    MUSIC = "cemetery"
    CONTROLS = {"tilt": "<a> <d>  or  <left> <right>", "restart": "<r>"}
    KEY_SCOPE = "cemetery"
    FRAME_SECONDS = SMOOTH_FRAME_SECONDS
    BINDINGS = [
        key("a,left", "steer(-1)", "Left"),
        key("d,right", "steer(1)", "Right"),
        key("r", "restart", "Restart"),
        key("b,space", "haunt", "Boo!"),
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
        self._gauges = Horizontal(self._heading, self._clocks, classes="bar")
        self._field.display = len(match.seats) > 1
        self._steering = Steering(lambda move: self.post_message(self.Moved(move)))
        self._director = Director()
        self._window = Window(self._course, self.colours)
        self._projection = Projection(self._course, self.looks, self._director)
        self._delays_ms: deque[int] = deque([0], maxlen=25)
        self._chosen = self._followed = ""
        self._is_playing = self._is_dragging = False
        self._dragged_to: tuple[int, int] | None = None

    @staticmethod
    def title(width: int, height: int, now: int) -> Picture:
        return title_picture(width, height, now)

    @staticmethod
    def ends_on_title(view: CemeteryView) -> bool:
        return [racer.phase for racer in view.racers.values()] == ["out"]

    def compose(self) -> ComposeResult:
        yield from (self._gauges, self.scene, self._field)

    def draw(self, moment: Moment, before: Moment | None) -> None:
        view: CemeteryView = moment.view
        if before and before.view.at != view.at:
            self._delays_ms.append(moment.now - view.at)
        call, (width, rows) = self._director.call, self.scene.size
        self._director.see(view, most_panes(width, 2 * rows) if moment.is_projected else 1)
        self._choose_racer(moment)
        racer, names = view.racers[self._followed], self.names(moment)
        self._mind_controls(moment)
        if before:
            self._announce(moment, before, call)
        if before and not moment.is_projected and (earlier := before.view.racers.get(self._followed)):
            self._sound(earlier, racer)
        self.scene.repaint()
        self._gauges.display = not moment.is_projected
        watched = "" if self._followed == moment.me else names.get(self._followed, "")
        self._heading.set(words.heading(racer, level_of(self._course, racer), watched))
        self._clocks.set(words.clocks(racer, view))
        if self._field.display:
            self._show_field(moment, names)

    def _show_field(self, moment: Moment, names: dict[str, str]) -> None:
        """A projector has everybody, and marks those in its panes."""
        marked, colours = self._director.panes if moment.is_projected else [moment.me or self._followed], self.colours
        entrants = [
            words.Entrant(moment.view.racers[seat], names[seat], colours[seat], seat in marked)
            for seat in self._director.order
            if seat in names and not moment.hides_standings
        ]
        most_rows = 4 if moment.is_projected else 2 if self.size.height >= _ROWS_TO_SPARE else 1
        rows = min(most_rows, words.rows_needed(len(entrants), self.size.width))
        self._field.styles.height = rows
        self._field.set(words.field(entrants, self.size.width, rows))

    def offers(self, moment: Moment) -> dict[str, bool]:
        is_alone = len(self.match.seats) == 1
        return dict.fromkeys(("steer", "restart", "jump"), self._is_playing) | {
            "give_up": self._is_playing and is_alone,
            "follow": not (self._is_playing or is_alone or moment.hides_standings or moment.is_projected),
            "haunt": self._may_haunt(moment),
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
        if going := self._director.going:
            self._chosen = going[(going.index(self._followed) + 1) % len(going) if self._followed in going else 0]

    def action_haunt(self) -> None:
        self._steering.move("haunt", target=self._followed)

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
        x, y = self._window.lens.place(column + 0.5, 2 * row + 1)
        return max(0, min(1000, round(x))), max(0, min(1000, round(y)))

    def _send_drag(self) -> None:
        if self._dragged_to:
            self._steering.move("drag", x=self._dragged_to[0], y=self._dragged_to[1])
            self._dragged_to = None

    def _mind_controls(self, moment: Moment) -> None:
        mine = moment.view.racers.get(moment.me)
        is_playing = moment.can_move and mine is not None and not is_over(mine)
        if is_playing != self._is_playing:
            self._is_playing = is_playing
            self._steering.forget()
        if mine:
            self._steering.keep_up(mine.step, moment.now)
        if is_playing:
            self._is_dragging &= mine.phase == "rolling"
            if self._is_dragging:
                self._send_drag()

    def _choose_racer(self, moment: Moment) -> None:
        """One's own run while it lasts, then the racer that was chosen while theirs does, or else whoever leads."""
        going = self._director.going
        if moment.me and moment.me in (moment.view.racers if moment.hides_standings else going):
            self._followed = moment.me
        else:
            self._followed = self._chosen if self._chosen in going else self._director.panes[0]

    def _announce(self, moment: Moment, before: Moment, call_before: Call | None) -> None:
        view, call = moment.view, self._director.call
        cues = {
            "drum_roll": view.last_call_at is not None and before.view.last_call_at is None,
            "stranded": any(h.target == self._followed and h not in before.view.haunts for h in view.haunts),
            "fanfare" if call and call.is_finish else "death": moment.is_projected and call not in (None, call_before),
        }
        self._play(cues)

    def _sound(self, before: Racer, racer: Racer) -> None:
        cues = {
            "death": racer.phase == "died" != before.phase,
            "portal": racer.balls.count(None) > before.balls.count(None),
            "button": len(racer.pressed) > len(before.pressed),
            "bounce": racer.bounces > before.bounces,
        }
        self._play(cues)

    def _play(self, cues: dict[str, bool]) -> None:
        if self.speaker and (cue := next((name for name, is_due in cues.items() if is_due), None)):
            self.speaker.effect(cue)

    def paint(self, moment: Moment, width: int, height: int) -> Picture:
        view: CemeteryView = moment.view
        age_ms, names = max(0, min(TICK_MS, moment.now - view.at - max(0, min(self._delays_ms)))), self.names(moment)
        if moment.is_projected:
            return self._projection.paint(moment, age_ms, (width, height), names)
        racer = view.racers[self._followed]
        self._window.is_held = self._is_dragging
        picture = self._window.paint(moment, self._followed, age_ms, (width, height), names)
        picture.captions += words.card(racer, level_of(self._course, racer), width, height // 2)
        if hint := self._hint(moment):
            picture.captions.append(Caption(width // 2, height // 2 - 1, hint, NIGHT, MINT, width))
        return picture

    def _hint(self, moment: Moment) -> str:
        """What there is to do for a racer whose run is over."""
        if not (moment.can_move and self._has_time_to_spare(moment)):
            return ""
        rest = self.name_keys("" if moment.hides_standings else " <f> watches the next. ") + self.name_keys(
            " <room:c> cheers. "
        )
        name = self.names(moment).get(self._followed, "")[:12]
        return (f"{self.name_keys(' <b> haunts')} {name}! " if self._may_haunt(moment) else "") + rest

    def _has_time_to_spare(self, moment: Moment) -> bool:
        mine = moment.view.racers.get(moment.me)
        return mine is not None and is_over(mine) and len(moment.view.racers) > 1

    def _may_haunt(self, moment: Moment) -> bool:
        is_possible = self._course.has_haunting and moment.can_move and self._has_time_to_spare(moment)
        return is_possible and not is_over(moment.view.racers[self._followed])
