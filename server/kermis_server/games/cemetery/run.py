"""One racer's way through the course: levels, lives and times."""

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.cemetery import (
    HOLD_MS,
    STEP_WINDOW,
    TURN_PER_MS,
    CemeteryMove,
    CemeterySettings,
    Racer,
    RacerPhase,
    turned,
)
from kermis_server.games.cemetery.course import Course
from kermis_server.games.cemetery.world import World

_LIVES = {"easy": None, "normal": 4, "hard": 3}
_PHASE_MS = {"intro": 2400, "died": 880, "cleared": 1400}
_LONGEST_GAP_MS = 3000
IDLE_MS = 20_000
"""Longer than any wait in a level's solution."""


class Run:
    def __init__(self, settings: CemeterySettings, course: Course, *, is_alone: bool) -> None:
        self.step = self.attempts = self.last_clear_at = self.deaths = 0
        self.steered_at: int | None = None
        self.steered_ms = 0
        """From the first steering to the last, without the long gaps."""
        self.lives = _LIVES[settings.difficulty]
        self.best_ms: dict[int, int] = {}
        """For each level that was cleared."""
        self.is_ranked = not settings.cheats
        self._settings = settings
        self._course = course
        self._is_alone = is_alone
        self._open(settings.first_level, 0)

    @property
    def is_over(self) -> bool:
        return self.phase in ("out", "done")

    def is_idle(self, now: int) -> bool:
        return not self.is_over and now - (self.steered_at or 0) >= IDLE_MS

    def tick(self, now: int) -> None:
        if self.phase == "rolling":
            self.world.tick()
            if self.world.death:
                self.deaths += 1
                self._die(now)
            elif self.world.is_won:
                self._clear(now)
        elif not self.is_over and now >= self.since + _PHASE_MS[self.phase]:
            self._go_on(now)

    def play(self, move: CemeteryMove, physics_at: int, now: int) -> None:
        self._vet(move)
        self.step, world = move.step, self.world
        if move.kind in ("nudge", "hold", "drag"):
            self.steered_ms += min(_LONGEST_GAP_MS, now - (self.steered_at or now))
            self.steered_at = now
        if move.kind == "quit":
            self.retire(now)
        elif move.kind == "jump":
            self.is_ranked = False
            self._open(move.level, now)
        elif self.phase != "rolling":
            return  # a haunting, or a key that was still down when the ball died
        elif move.kind == "nudge":
            world.nudge(move.direction)
        elif move.kind == "hold":
            world.goal = world.turn + move.direction * HOLD_MS * TURN_PER_MS
        elif move.kind == "release":
            world.goal = turned(world.turn, world.goal, now - physics_at)
        elif move.kind == "restart":
            world.death = "restart"
            self._die(now)
        elif move.kind == "drag":
            world.drag((move.x, move.y))
        else:
            world.drop()

    def let_go(self) -> None:
        self.world.goal = self.world.turn
        self.world.drop()

    def retire(self, now: int) -> None:
        if not self.is_over:
            self._enter("out", now)

    def view(self) -> Racer:
        world = self.world
        return Racer(
            step=self.step,
            level=self.level,
            phase=self.phase,
            since=self.since,
            lives=self.lives,
            cleared=len(self.best_ms),
            clock_ms=world.clock_ms,
            turn=world.turn,
            goal=world.goal,
            balls=world.balls,
            ghosts=world.ghosts,
            beams=world.beams,
            pressed=world.pressed,
            bounces=world.bounces,
            death=world.death,
            lost_ball=world.lost_ball,
            is_ranked=self.is_ranked,
        )

    def _vet(self, move: CemeteryMove) -> None:
        settings = self._settings
        if move.kind == "haunt":
            if not self.is_over:
                raise Refusal(ErrorCode.BAD_MOVE, "Only those whose run is over can haunt.")
        elif self.is_over or self.lives == 0:
            raise Refusal(ErrorCode.STALE_STEP, "Your run is over.")
        if not self.step < move.step <= self.step + STEP_WINDOW:
            raise Refusal(ErrorCode.STALE_STEP, "That move has been made already.")
        if move.kind in ("drag", "drop") and not settings.cheats:
            raise Refusal(ErrorCode.BAD_MOVE, "Dragging the ball needs cheat mode, which is off.")
        if move.kind == "jump" and not (settings.cheats or self._is_alone):
            raise Refusal(ErrorCode.BAD_MOVE, "In a race, jumping to a level needs cheat mode, which is off.")
        if move.kind == "jump" and not settings.first_level <= move.level <= settings.last_level:
            raise Refusal(ErrorCode.BAD_MOVE, f"This course is levels {settings.first_level} to {settings.last_level}.")

    def _open(self, level: int, now: int) -> None:
        self.level = level
        if self._settings.difficulty == "normal":
            self.lives = _LIVES["normal"]
        self._reset()
        self._enter("intro", now)

    def _reset(self) -> None:
        self.world = World(self._course[self.level].level)
        self.attempts += 1

    def _die(self, now: int) -> None:
        if self.lives is not None:
            self.lives -= 1
        self._enter("died", now)

    def _clear(self, now: int) -> None:
        clock_ms = self.world.clock_ms
        if self.level not in self.best_ms:
            self.last_clear_at = now
        self.best_ms[self.level] = min(clock_ms, self.best_ms.get(self.level, clock_ms))
        self._enter("cleared", now)

    def _go_on(self, now: int) -> None:
        if self.phase == "intro":
            self._enter("rolling", now)
        elif self.lives == 0:
            self._enter("out", now)
        elif self.phase == "died":
            self._reset()
            self._enter("rolling", now)
        elif self.level == self._settings.last_level:
            self._enter("done", now)
        else:
            self._open(self.level + 1, now)

    def _enter(self, phase: RacerPhase, now: int) -> None:
        self.phase, self.since = phase, now
        self.let_go()
