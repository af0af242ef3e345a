"""How a scripted player plays each game, and how a move that counted shows in a replay."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from kermis_protocol.games.bridges import Car
from kermis_protocol.games.cemetery import NUDGE
from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import Clicker, Cube, CubesSettings
from tests.support.packs import side_of

_PIG_HOLDS_AT = 12
_STROLL_TILT = 5 * NUDGE
"""What rolls the ball of Dark Cemetery's first level into the portal, however late it comes."""
_STUCK_MS = 12_000


class Script(NamedTuple):
    choose: Callable
    """From a client's `State` and a `Random`, the move to make now or None."""
    pause_seconds: float
    """After a move, on average."""
    marked_by: tuple[str, ...]
    """The fields of a move that, after its seat, make its mark."""
    marks: Callable
    """From a replay's views by audience, the mark of each move that they show."""


def _pig_move(state, random):
    view = state.view
    if view.turn != state.player:
        return None
    return {"kind": "hold" if view.turn_total >= _PIG_HOLDS_AT else "roll", "step": view.step}


def _pig_marks(views):
    for before, after in pairwise(views[None]):
        if after["step"] > before["step"]:
            event = after["events"][-1]
            yield event["player"], before["step"], "roll" if event["dice"] else "hold"


def _bridges_move(state, random):
    """Not all at the first instant, so that a crash can come between two players' answers."""
    view = state.view
    if view.car.side or view.car.ending or state.now < view.opens_at or random.random() < 0.8:
        return None
    word = "Bad" if view.step and random.random() < 0.3 else "Good"
    return {"kind": "answer", "step": view.step, "at": state.now, "side": side_of(view.model_dump(), word)}


def _bridges_marks(views):
    cars = (Car(*car) for view in views[None] for car in view["cars"])
    return {(car.player, car.step, car.side) for car in cars}


def _lights_move(state, random):
    view, now = state.view, state.now
    if view.mine or view.revealed_at is not None or now < view.starts_at or random.random() < 0.7:
        return None
    return {"kind": "press", "step": view.step, "at": now} if view.light_at(now) == view.target else None


def _lights_marks(views):
    return {(seat, view["step"]) for seat, own in views.items() for view in own if view["mine"]}


def _cubes_move(state, random):
    view, now = state.view, state.now
    if not view.appears_at <= now < view.ends_at:
        return None
    step = view.clickers[state.player].step
    if (cube := view.cube) is None:
        cubes = state.match.setup["cubes"]
        cube = Cube(*cubes[step % len(cubes)])
    shape = shape_at(cube, CubesSettings.model_validate(state.match.settings), now)
    x, y = (round(middle) + random.randint(-170, 170) for middle in (shape.x, shape.y))  # now and then a miss
    return {"kind": "click", "step": step, "at": now, "x": x, "y": y}


def _cubes_marks(views):
    for before, after in pairwise(views[None]):
        for seat, fields in after["clickers"].items():
            old, new = Clicker(*before["clickers"][seat]), Clicker(*fields)
            if (old.x, old.y, old.clicked_at) != (new.x, new.y, new.clicked_at):
                yield seat, old.step, new.x, new.y


def _cemetery_move(state, random):
    racer = state.view.racers[state.player]
    if racer.phase != "rolling":
        return None
    if racer.clock_ms > _STUCK_MS:
        return {"kind": "restart", "step": racer.step + 1}
    # A release changes nothing once the tilt is reached, and keeps moves under way for a crash to hit.
    return {"kind": "nudge" if racer.goal < _STROLL_TILT else "release", "step": racer.step + 1}


def _cemetery_marks(views):
    return {(seat, racer["step"]) for view in views[None] for seat, racer in view["racers"].items()}


def _stampede_move(state, random):
    """Not all at the first instant, so that a crash can come between two players' secret choices."""
    view, seat = state.view, [each.player for each in state.match.seats].index(state.player)
    if state.player not in view.standing or seat in view.chosen or random.random() < 0.8:
        return None
    return {"kind": "stay" if view.round > 1 and random.random() < 0.5 else "bank", "step": view.step}


def _stampede_marks(views):
    """When all have banked, the round ends in a step of its own."""
    marks = set()
    for view in views[None]:
        seats, step = list(view["scores"]), view["step"] - (view["phase"] == "safe")
        marks |= {(seats[number], step, "bank") for number in view["banked"]}
        marks |= {(seat, step, "stay") for seat in view["standing"] if view["phase"] == "reveal"}
    return marks


SCRIPTS = {
    "pig": Script(_pig_move, 0, ("step", "kind"), _pig_marks),
    "bridges": Script(_bridges_move, 0, ("step", "side"), _bridges_marks),
    "lights": Script(_lights_move, 0, ("step",), _lights_marks),
    "cubes": Script(_cubes_move, 0.1, ("step", "x", "y"), _cubes_marks),
    "cemetery": Script(_cemetery_move, 0.1, ("step",), _cemetery_marks),
    "stampede": Script(_stampede_move, 0, ("step", "kind"), _stampede_marks),
}
