import pytest

from kermis_client.games.cemetery.camera import Camera
from kermis_client.games.cemetery.steering import Steering
from kermis_client.key_release import KeyReleased
from kermis_content.levels import load_levels
from kermis_content.library import Library
from kermis_protocol.games.cemetery import Mover
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


def mine(me):
    return me.state.view.racers[me.state.player]


async def rolling(fair, me):
    await me.shows("A Left", "Evening Stroll")
    fair.clock.skip(3)
    await until(lambda: mine(me).phase == "rolling")
    await me.hides("Level 1: Evening Stroll")


def test_a_held_key_is_renewed_and_the_latest_of_two_decides():
    moves = []
    steering = Steering(moves.append)
    steering.press("a", -1)
    steering.press("a", -1)
    steering.keep_up(0, 100)
    steering.press("d", 1)
    steering.release("d")
    steering.release("x")
    steering.release()
    assert [(move.step, move.kind, move.direction) for move in moves] == [
        *((1, "hold", -1), (2, "hold", -1), (3, "hold", 1), (4, "hold", -1), (5, "release", 1))
    ]


@pytest.mark.parametrize(
    ("x", "dx", "left"), [(1700, 0, 90), (1700, 20, 125), (1700, -20, 55), (100, 0, 0), (3390, 0, 180)]
)
def test_the_camera_looks_ahead_of_the_ball_and_stays_in_the_level(x, dx, left):
    camera = Camera()
    camera.follow("ann", [Mover(x, 800, dx, 0), Mover(9000, 800, 0, 0)], 0)
    assert camera.lens(load_levels(Library())[6].level, 160, 76).left == left


async def test_taps_held_keys_and_the_mouse_all_turn_and_stop(fair):
    ann = await fair.host(game="cemetery")
    async with client(joining(fair.port, ann)) as me:
        await me.click("U  Music: on")
        await me.shows("U  Music: off", "Difficulty", "Cheat mode")
        await begin(ann)
        await rolling(fair, me)
        await me.press("a")
        await until(lambda: mine(me).turn == -40)
        await me.press("D")
        await until(lambda: mine(me).turn == 0)
        steering = me.app.focused._steering
        me.app.hears_releases = True
        await me.press("left")
        assert list(steering._held) == ["left"]
        await until(lambda: mine(me).turn < -40)
        me.app.focused.post_message(KeyReleased("left"))
        await until(lambda: not steering._held and mine(me).turn == mine(me).goal)
        await me.pilot.mouse_down(offset=(70, 10))
        await until(lambda: mine(me).goal > mine(me).turn)
        await me.pilot.mouse_up(offset=(70, 10))
        await until(lambda: not steering._held and mine(me).turn == mine(me).goal)


async def test_a_lone_player_jumps_drags_and_returns_to_the_title(fair):
    ann = await fair.host(game="cemetery", role="spectator", settings={"cheats": True, "difficulty": "hard"})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Dark Cemetery options")
        await begin(ann)
        await rolling(fair, me)
        await me.pilot.mouse_down(offset=(22, 7))
        await me.pilot.hover(offset=(69, 18))
        await until(lambda: mine(me).cleared == 1)
        await me.pilot.mouse_up(offset=(69, 18))
        await me.press("0")
        await me.shows("Level 10 The Witching Hour", "♥", "unranked")
        await me.press("escape")
        await me.shows("Dark Cemetery options")


async def test_a_spectator_follows_any_racer(fair):
    ann, _ = await fair.match(game="cemetery")
    async with client(joining(fair.port, ann, "spectator")) as me:
        await me.shows(": Level 1 ", "F Follow")
        first = "Ann" if "Ann: Level" in me.text else "Guest 1"
        await me.press("f")
        await me.shows(f"{'Guest 1' if first == 'Ann' else 'Ann'}: Level")
