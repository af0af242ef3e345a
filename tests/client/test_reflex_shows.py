"""Lights and Cubes with their livelier settings, for players and on the projector."""

from itertools import product

import pytest
from PIL import Image

from kermis_client.art.picture import Picture
from kermis_client.art.score_race import Racer, draw_score_race
from kermis_client.games.cubes import words as cubes_words
from kermis_client.games.cubes.aim import Aim
from kermis_client.games.cubes.field import Field
from kermis_client.games.cubes.viewport import Viewport
from kermis_client.games.game_screen import Moment
from kermis_client.games.lights import words as lights_words
from kermis_client.games.lights.projector import headline, round_to_review
from kermis_client.games.lights.timeline import WINDOW, place_of, timeline_picture
from kermis_client.launch import Join
from kermis_protocol.address import Address
from kermis_protocol.games.cubes import CubesSettings, CubesSetup
from kermis_protocol.games.lights import LightsSettings
from kermis_protocol.looks import look_of_seat
from tests.server.games.test_cubes import click, gallery
from tests.server.games.test_cubes_twists import TWISTS, hit_until, special_of
from tests.server.games.test_lights import press, table
from tests.server.games.test_lights_elimination import LIVELY, play
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


def aim_for(game):
    return Aim(CubesSetup.model_validate(game.setup), game.settings)


def test_how_to_play_explains_what_is_on_and_still_fits():
    lights = lights_words.how_to_play(LightsSettings(**LIVELY, lives=3))
    cubes = cubes_words.how_to_play(CubesSettings(**TWISTS, mode="duel"))
    told = " ".join(line.text for line in lights + cubes)
    assert all(word in told for word in ("faster", "pattern", "Miss 3", "sudden", "golden", "bomb", "row", "for all"))
    assert len(lights) == len(cubes) == 5
    assert max(len(line.text) for line in lights + cubes) <= 61


def test_the_projector_calls_out_what_changes_and_who_is_out():
    game = table("ABC", **LIVELY)
    ended, view = play(game, "AB", "C"), game.view(None)
    calls = [headline(view, game.settings, {}, view.starts_at - ahead)[0] for ahead in (1500, 500, 0)]
    assert calls == ["Faster!", "New pattern!", "Round 2/16"]
    assert headline(ended, game.settings, {"C": "Cat"}, ended.revealed_at)[0] == "Cat out!"


def test_the_timeline_comes_once_a_round_has_ended_and_goes_before_the_next_begins():
    game = table()
    assert round_to_review(game.view(None), None, 3000) is None
    ended, view = play(game, "AB"), game.view(None)
    assert round_to_review(ended, ended, ended.revealed_at + 1000) is ended
    assert [round_to_review(view, ended, view.starts_at - ahead) for ahead in (1500, 500)] == [ended, None]


def test_on_the_timeline_only_catches_lie_within_the_window_and_later_is_further_right():
    view = table().view(None)
    presses = [view.judge(view.starts_at + after_ms) for after_ms in (0, 999, 1000, 1250, 1499, 1500, 3000)]
    places = [place_of(each, view.window_ms) for each in presses]
    assert places == sorted(set(places))
    assert [abs(place) <= WINDOW for place in places] == [each.verdict == "win" for each in presses]


@pytest.mark.parametrize(("count", "size"), list(product((3, 32), ((48, 36), (96, 74)))))
def test_everyone_is_on_the_timeline_and_among_the_scores(count, size):
    names = {f"p{n}": chr(0x4E00 + n) for n in range(count)}  # large type lacks these, so all are captions
    game, looks = table(list(names)), {seat: look_of_seat(n) for n, seat in enumerate(names)}
    for n, seat in enumerate(names):
        press(game, seat, 900 + 20 * n)
    race = Picture(Image.new("RGB", size))
    draw_score_race(race, [Racer(name, looks[seat], 1) for seat, name in names.items()], 0, 0)
    for picture in (timeline_picture(*size, game.view(None), looks, names), race):
        shown = "".join(caption.text for caption in picture.captions if 0 <= caption.row < size[1] // 2)
        assert all(name in shown for name in names.values())


async def test_whoever_is_knocked_out_is_offered_pressing_on_and_cheering(fair):
    ann, bea = [await fair.guest(name, revision=2) for name in ("Ann", "Bea")]
    settings = {"pattern": "5", "delay_ms": 2000, "laps": 1, "knock_out": True, "rounds": 100}
    await ann.do("create_room", game="lights", settings=settings)
    await bea.do("join_room", code=ann.room["code"])
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Lights options")
        await begin(ann, bea)
        await me.shows("♥")
        await until(lambda: me.state.now > me.state.view.starts_at + 50)
        for rival in (ann, bea):
            await rival.move("press", at=0)
        await me.shows("Out! Press on for Fastest finger, or cheer with 1 to 4.", "Space Press")


@pytest.mark.parametrize("settings", [{}, {"mode": "duel"}, {"animation": "colour_shift"}], ids=str)
def test_a_players_cube_has_their_own_colour(settings):
    game, colours = gallery("AB", **settings), {"A": "#ff0000", "B": "#00ff00"}
    field = Field(game.settings, aim_for(game), colours, {"A": "Ann"}, [], has_labels=False)
    picture = field.picture(Moment(game.view(None), 1000, "A"), Viewport(160, 80))
    reds = sum(count for count, (red, green, blue) in picture.image.getcolors(10_000) if red > 100 + max(green, blue))
    assert reds > 150


def test_own_hits_show_with_their_worth_before_the_server_has_them():
    game = gallery(**TWISTS)
    at, aim = hit_until(game, "golden"), aim_for(game)
    before = game.view(None)
    for n in range(7):
        aim.hit(before, "A", at + n, is_golden=not n)
        click(game, "A", at + n, None if n else special_of(game))
        assert aim.score(before, "A", at + n) == game.view(None).clickers["A"].score


def test_a_bomb_that_has_gone_off_is_no_longer_drawn_and_is_called_out_long_enough_to_read():
    game = gallery(bombs=True)
    at, aim = hit_until(game, "bomb"), aim_for(game)
    assert list(aim.targets(game.view(None), "A", at)) == ["cube", "bomb"]
    click(game, "A", at, special_of(game))
    view = game.view(None)
    assert list(aim.targets(view, "A", at)) == ["cube"]
    said = cubes_words.call_out(view, None, at + 500)
    assert said.words == "hits a bomb!"
    assert [cubes_words.call_out(view, said, at + later) for later in (2400, 2600)] == [said, None]


async def test_hiding_cubes_interface_hides_the_rooms_too_until_the_match_ends(fair):
    ann = await fair.host(game="cubes", settings={"seconds": 120, "size": "large"})
    async with client(joining(fair.port, ann)) as me:
        await me.shows("Cubes options")
        await begin(ann)
        await me.shows("Score", "Ann's room", "Leave")
        await me.press("h")
        await until(lambda: "".join(filter(str.isalpha, me.text)) == "HHideshow", lambda: me.text)
        await me.press("t")
        await me.type("hello")
        await ann.sees("chat", text="hello")
        await ann.do("stop")
        await me.shows("Cubes options", "Ann's room", "Leave")


async def test_the_projector_shows_cubes_without_coordinates_or_buttons(fair):
    ann = await fair.host("安", game="cubes", settings={"seconds": 120, "size": "large"})
    await begin(ann)
    async with client(Join(Address("127.0.0.1", fair.port), ann.room["code"], "spectator", projector=True)) as me:
        await me.shows("安")
        await until(lambda: me.app.screen.query("CubesScreen.projected"))
        await me.hides("Hide")
        assert "x -" not in me.text
