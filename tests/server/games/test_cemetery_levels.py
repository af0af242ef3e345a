"""The ten levels can be played with taps alone, and the physics holds."""

import math
from itertools import product

import pytest

from kermis_content.levels import Nudge, load_levels
from kermis_content.library import Library
from kermis_protocol.games.cemetery_level import Level
from kermis_server.games.cemetery.trial import attempt, jittered_wins
from kermis_server.games.cemetery.world import TOP_SPEED, World

LEVELS = dict(enumerate(load_levels(Library()), 1))


def without(level, mechanic):
    if mechanic == "bounce":
        platforms = [platform.model_copy(update={"bouncy": False}) for platform in level.platforms]
        return level.model_copy(update={"platforms": platforms})
    return level.model_copy(update={mechanic: []})


def careless(solution):
    """The solution begun later, hurried or dawdled over, and with more or less tilt."""
    for late_ms, pace, tilt in product((0, 700, 1400, 2100, 6000), (1, 0.7, 1.3, 2), range(-3, 4)):
        extra = [Nudge(solution[0].at_ms + 40 * i, int(math.copysign(1, tilt))) for i in range(abs(tilt))]
        yield [Nudge(round(at_ms * pace) + late_ms, direction) for at_ms, direction in solution + extra]


@pytest.mark.parametrize("number", range(1, 11))
def test_the_solution_wins_within_30_seconds_also_with_jitter_and_idling_never_does(number):
    solved = LEVELS[number]
    world = attempt(solved.level, solved.solution)
    assert world.is_won
    assert world.clock_ms <= 30_000
    assert jittered_wins(solved, 20) >= 16
    assert not attempt(solved.level, []).is_won


@pytest.mark.parametrize(
    ("number", "help_"), [(3, "bounce"), (7, "buttons"), (9, "mists"), (10, "buttons"), (10, "mists")]
)
def test_the_solution_fails_without_what_the_level_offers(number, help_):
    assert not attempt(without(LEVELS[number].level, help_), LEVELS[number].solution).is_won


@pytest.mark.parametrize(
    ("number", "danger", "death"),
    [(2, "spikes", "spikes"), (4, "blades", "blade"), (6, "lasers", "laser"), (8, "ghosts", "ghost")],
)
def test_a_levels_danger_stops_a_careless_run_that_would_win_without_it(number, danger, death):
    level = LEVELS[number].level
    assert any(
        attempt(level, script).death == death and attempt(without(level, danger), script).is_won
        for script in careless(LEVELS[number].solution)
    )


@pytest.mark.parametrize("number", range(2, 11))
def test_leaning_on_one_key_wins_no_level_after_the_first(number):
    for direction, start_ms in product((-1, 1), (0, 1000)):
        assert not attempt(LEVELS[number].level, [Nudge(start_ms + 40 * i, direction) for i in range(250)]).is_won


def test_a_laser_can_be_mounted_on_a_wall():
    parts = {"walls": [{"x": 2, "y": 0, "to_x": 2, "to_y": 70}], "lasers": [{"x": 2, "y": 5, "angle": 0}]}
    assert World(Level.model_validate(LEVELS[1].level.model_dump() | parts)).beams[0] > 1600


def test_one_ball_in_the_portal_does_not_win_for_three():
    first_half = [nudge for nudge in LEVELS[5].solution if nudge.direction == LEVELS[5].solution[0].direction]
    world = attempt(LEVELS[5].level, first_half)
    assert None in world.balls
    assert not world.is_won


def test_a_platform_blocks_a_laser_only_while_it_is_in_the_way():
    world = World(LEVELS[6].level)
    level_beam, world.goal = world.beams[0], 300
    for _ in range(10):
        world.tick()
    assert world.beams[0] < 200 < level_beam


@pytest.mark.parametrize("swing", [0, 3600, -3600])
def test_no_ball_at_top_speed_gets_through_a_platform_still_or_swinging(swing):
    for height, x, sideways in product(range(20, 27), (50, 80, 110), (-0.5, 0, 0.5)):
        parts = {"balls": [{"x": x, "y": height}], "platforms": [{"x": 80, "y": 40, "length": 100}]}
        world = World(Level.model_validate({"name": "Wall", "portal": {"x": 0, "y": 0}} | parts))
        world.goal, world.bodies[0].velocity = swing, (10 * TOP_SPEED * sideways, 10 * TOP_SPEED)
        for _ in range(8):
            world.tick()
            along, below = (world.bodies[0].position - (80, 40)).rotated_degrees(-world.turn / 10)
            if abs(along) > 50:
                break
            assert below < 0
