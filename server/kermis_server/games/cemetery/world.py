"""One attempt at one level: the physics, and what the balls run into."""

import math

import pymunk

from kermis_protocol.games.cemetery import NUDGE, TICK_MS, Mover, turned
from kermis_protocol.games.cemetery_level import (
    BALL_RADIUS,
    BAR_RADIUS,
    BLADE_RADIUS,
    BUTTON_RADIUS,
    GHOST_RADIUS,
    PORTAL_RADIUS,
    Bar,
    Laser,
    Level,
    Platform,
    Point,
    distance_to_bar,
)

TOP_SPEED = 150
"""In a tick a ball goes less than its own width, so it can skip neither a bar nor a laser."""
_STEP_MS = 8
_GRAVITY = 130
_SPEED_KEPT_A_SECOND = 0.8
_SPIN_KEPT_A_TICK = 0.93
_BOUNCE = 1.1
_BOUNCE_SPEED = 15
_SPIKE_REACH = BALL_RADIUS + 1.5
_MARGIN = 2 * BALL_RADIUS
_SKY = 40
"""A ball may bounce this far above the level."""
_BACKLOG = 4 * NUDGE
"""Nudges that arrive together all count, up to this, so that the platforms stop soon after the keys do."""
_MUZZLE = 2
"""A beam begins this far out, so that a laser can be mounted on a wall."""
_BALLS = pymunk.ShapeFilter(categories=1)
_SOLIDS = pymunk.ShapeFilter(mask=pymunk.ShapeFilter.ALL_MASKS() ^ 1)
_BOUNCY = 1


class World:
    """Never copy one: a copied pymunk space goes its own way."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.clock_ms = self.turn = self.goal = self.bounces = self.lost_ball = 0
        self.pressed: list[int] = []
        self.death = ""
        self._space = pymunk.Space()
        self._space.gravity, self._space.damping = (0, _GRAVITY), _SPEED_KEPT_A_SECOND
        self._space.on_collision(_BOUNCY, None, begin=self._count_bounce)
        self._platforms = [self._add_platform(platform) for platform in level.platforms]
        self._walls = [self._solid(self._space.static_body, wall.bar, wall.bouncy) for wall in level.walls]
        self._turning = 0
        self.bodies = {index: self._add_ball((ball.x, ball.y)) for index, ball in enumerate(level.balls)}
        """The balls that are not in the portal yet."""
        self._dragged: tuple[int, Point] | None = None
        self._ghosts: list[Point] = [(ghost.x, ghost.y) for ghost in level.ghosts]
        self.balls: list[Mover | None] = [_mover(None, (ball.x, ball.y)) for ball in level.balls]
        self.ghosts = [_mover(None, ghost) for ghost in self._ghosts]
        self._raise_walls()
        self.beams = self._beams()

    @property
    def is_won(self) -> bool:
        return not self.bodies and not self.death

    def tick(self) -> None:
        for _ in range(TICK_MS // _STEP_MS):
            self._step()
        self.clock_ms += TICK_MS
        self._chase()
        self.beams = self._beams()
        for index, body in list(self.bodies.items()):
            body.angular_velocity *= _SPIN_KEPT_A_TICK
            self.balls[index] = _mover(self.balls[index], body.position, body.angle)
            self._meet(index, body.position)

    def nudge(self, direction: int) -> None:
        self.goal = self.turn + max(-_BACKLOG, min(_BACKLOG, self.goal - self.turn + direction * NUDGE))

    def drag(self, to: Point) -> None:
        if self._dragged:
            self._dragged = self._dragged[0], to
        else:
            self._dragged = min(self.bodies, key=lambda index: math.dist(self.bodies[index].position, to)), to

    def drop(self) -> None:
        self._pin_dragged()
        self._dragged = None

    def _pin_dragged(self) -> None:
        if self._dragged:
            body = self.bodies[self._dragged[0]]
            body.position, body.velocity, body.angular_velocity = self._dragged[1], (0, 0), 0

    def _step(self) -> None:
        turning = turned(self.turn, self.goal, _STEP_MS) - self.turn
        if turning != self._turning:
            # By speed and never by angle, or a platform would jump through the ball.
            for body, platform in zip(self._platforms, self.level.platforms, strict=True):
                body.angular_velocity = math.radians(platform.degrees(turning) - platform.tilt) * 1000 / _STEP_MS
        self.turn, self._turning = self.turn + turning, turning
        for body in self.bodies.values():
            if self.level.mists and any(mist.holds(*body.position) for mist in self.level.mists):
                body.force = 0, -2 * _GRAVITY
            if (speed := abs(velocity := body.velocity)) > TOP_SPEED:
                body.velocity = velocity * (TOP_SPEED / speed)
        self._space.step(_STEP_MS / 1000)
        self._pin_dragged()

    def _chase(self) -> None:
        for index, (ghost, (x, y)) in enumerate(zip(self.level.ghosts, self._ghosts, strict=True)):
            gap, (to_x, to_y) = min((math.dist((x, y), body.position), body.position) for body in self.bodies.values())
            share = min(1, ghost.speed * TICK_MS / 1000 / (gap or 1))
            self._ghosts[index] = x + (to_x - x) * share, y + (to_y - y) * share
            self.ghosts[index] = _mover(self.ghosts[index], self._ghosts[index])

    def _beams(self) -> list[int]:
        return [0 if laser.until in self.pressed else round(10 * self._beam(laser)) for laser in self.level.lasers]

    def _beam(self, laser: Laser) -> float:
        longest = self.level.width + self.level.height
        hit = self._space.segment_query_first(laser.reach(_MUZZLE), laser.reach(longest), 0, _SOLIDS)
        return _MUZZLE + (longest - _MUZZLE) * hit.alpha if hit else longest

    def _meet(self, index: int, ball: Point) -> None:
        level = self.level
        for number, button in enumerate(level.buttons, 1):
            if number not in self.pressed and math.dist(ball, (button.x, button.y)) < BALL_RADIUS + BUTTON_RADIUS:
                self.pressed.append(number)
                self._raise_walls()
        if math.dist(ball, (level.portal.x, level.portal.y)) < PORTAL_RADIUS + BALL_RADIUS / 2:
            body = self.bodies.pop(index)
            self._space.remove(body, *body.shapes)
            self.balls[index] = None
            if self._dragged and self._dragged[0] == index:
                self._dragged = None
        elif death := self._danger(ball):
            self.death, self.lost_ball = death, index

    def _danger(self, ball: Point) -> str:
        level, (x, y) = self.level, ball
        if not (-_MARGIN < x < level.width + _MARGIN and -_SKY < y < level.height + _MARGIN):
            return "fall"
        if any(distance_to_bar(ball, spikes.bar) < _SPIKE_REACH for spikes in level.spikes):
            return "spikes"
        # A graze is forgiven by a unit, since a small window cannot show it.
        if any(math.dist(ball, blade.at(self.clock_ms)) < BALL_RADIUS + BLADE_RADIUS - 1 for blade in level.blades):
            return "blade"
        if any(math.dist(ball, ghost) < BALL_RADIUS + GHOST_RADIUS - 1 for ghost in self._ghosts):
            return "ghost"
        for laser, tenths in zip(level.lasers, self.beams, strict=True):
            if tenths and distance_to_bar(ball, ((laser.x, laser.y), laser.reach(tenths / 10))) < BALL_RADIUS - 0.3:
                return "laser"
        return ""

    def _raise_walls(self) -> None:
        for wall, shape in zip(self.level.walls, self._walls, strict=True):
            if wall.stands(self.pressed) != (shape.space is not None):
                (self._space.remove if shape.space else self._space.add)(shape)

    def _count_bounce(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        self.bounces += abs(arbiter.bodies[1].velocity) > _BOUNCE_SPEED

    def _add_platform(self, platform: Platform) -> pymunk.Body:
        body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        body.position, body.angle = (platform.x, platform.y), math.radians(platform.tilt)
        self._space.add(body, *(self._solid(body, bar, platform.bouncy) for bar in platform.bars))
        return body

    def _add_ball(self, position: Point) -> pymunk.Body:
        body = pymunk.Body(1, pymunk.moment_for_circle(1, 0, BALL_RADIUS))
        body.position = position
        shape = pymunk.Circle(body, BALL_RADIUS)
        shape.friction, shape.elasticity, shape.filter = 1, 1, _BALLS
        self._space.add(body, shape)
        return body

    @staticmethod
    def _solid(body: pymunk.Body, bar: Bar, is_bouncy: bool) -> pymunk.Segment:
        shape = pymunk.Segment(body, *bar, BAR_RADIUS)
        shape.friction, shape.elasticity = (0.1, _BOUNCE) if is_bouncy else (1, 0.15)
        shape.collision_type = _BOUNCY if is_bouncy else 0
        return shape


def _mover(before: Mover | None, position: Point, radians: float = 0) -> Mover:
    x, y = round(10 * position[0]), round(10 * position[1])
    dx, dy = (x - before.x, y - before.y) if before else (0, 0)
    return Mover(x, y, dx, dy, round(math.degrees(radians)) % 360)
