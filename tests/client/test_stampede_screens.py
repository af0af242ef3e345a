from dataclasses import replace
from itertools import combinations

import pytest

from kermis_client.art.bulletin import Bulletin, BulletinScore, bulletin_picture
from kermis_client.art.palette import GOLD
from kermis_client.art.sprites import sheet
from kermis_client.games.stampede.packing import Area, spots_for
from kermis_client.games.stampede.paddock import Figure, Paddock, paddock_picture
from kermis_client.games.stampede.timeline import GETTING_UP_MS, herd_of, shown_at
from kermis_client.games.stampede.words import score_table
from kermis_client.profile import Profile
from kermis_content.library import Library
from kermis_protocol.games.stampede import LANDING_MS
from kermis_protocol.looks import CHARACTERS, look_of_seat
from tests.server.games.test_stampede import herd, move, play
from tests.support.chance import remove_chance
from tests.support.clocks import ManualClock
from tests.support.fair import begin
from tests.support.pilot import client, joining
from tests.support.waiting import until


def seen(game, age_ms):
    view = game.view(None)
    shown = shown_at(view, game.settings.rounds, view.since + age_ms, animated=True)
    return shown, herd_of(view, list(view.scores), shown)


def figures(runners, me=None):
    return tuple(Figure(each, each.player, look_of_seat(n), each.player == me) for n, each in enumerate(runners))


def test_while_the_die_is_in_the_air_the_pig_looks_like_any_other_roll():
    pig, five = (play(herd([4, 2, last], "ABC"), "bbs ons") for last in (1, 5))
    assert seen(pig, LANDING_MS - 1) == seen(five, LANDING_MS - 1)
    shown, runners = seen(pig, LANDING_MS)
    assert (shown.stage, shown.pot) == ("pig", 6)
    assert [(each.call, each.verdict, each.is_trampled) for each in runners] == [
        ("pig", "right", False),
        ("safe", "wrong", False),
        (None, None, True),
    ]


@pytest.mark.parametrize(("rounds", "stage", "number"), [(2, "next", 2), (1, "pig", 1)])
def test_the_herd_gets_up_at_the_end_of_a_pause_unless_that_was_the_last_round(rounds, stage, number):
    game = play(herd([4, 1], rounds=rounds), "bs")
    shown, runners = seen(game, game.due - game.since - GETTING_UP_MS)
    assert (shown.stage, shown.round, runners[0].is_standing) == (stage, number, stage == "next")


@pytest.mark.parametrize("area", [Area(0, 18, 80, 14), Area(0, 32, 160, 48), Area(72, 0, 88, 30)], ids=str)
@pytest.mark.parametrize("count", [1, 6, 7, 12, 30, 64])
def test_a_group_of_any_size_fits_without_anybody_covering_another(area, count):
    spots = spots_for(count, area)
    assert len(spots) == count
    assert all(area.left <= s.x - s.size // 2 <= area.left + area.width - s.size for s in spots)
    assert all(area.top <= s.y - s.size <= area.top + area.height - s.size for s in spots)
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) >= a.size for a, b in combinations(spots, 2))


def test_each_character_has_a_small_sprite_of_its_own():
    assert len({sheet("stampede")["sprites"][name] for name in CHARACTERS}) == len(CHARACTERS)


@pytest.mark.parametrize("size", [(4, 8), (30, 12), (80, 32), (160, 80), (400, 60)], ids=str)
def test_every_moment_of_a_full_herd_can_be_painted_at_any_size(size):
    seats = [f"p{number}" for number in range(64)]
    game = herd([4, 1], seats)
    for number, seat in enumerate(seats):
        move(game, seat, "sb"[number % 2])
    for phase in ("reveal", "pig"):
        for age_ms in (0, 200, 700, 1200, 2000, 3000):
            shown, runners = seen(game, age_ms)
            assert paddock_picture(*size, Paddock(shown, figures(runners, "p0"), 1, 1, 1, False)).image.size == size
        if phase == "reveal":
            game.wake(game.due)


def test_ones_own_score_is_shown_with_its_place_however_far_behind():
    game = herd([4], "ABCDEFGHIJ")
    table = score_table(figures(seen(game, 0)[1], "J"), dict(zip(game.scores, range(10, 0, -1), strict=True)), 40, 2)
    assert [line.split() for line in table.plain.split("\n")] == [
        ["1", "A", "10", "3", "C", "8"],
        ["2", "B", "9", "10", "J", "1"],
    ]


@pytest.mark.parametrize("game", ["pig", "stampede"])
def test_every_joke_is_set_in_large_type_on_a_projector(game):
    for line in (line for lines in Library().commentary(game).values() for line in lines):
        joke = line.format(player="Annabel", points=24, count=12)
        assert bulletin_picture(160, 32, Bulletin("Bank or stay?", GOLD, 4, joke, ())).captions == []


def test_a_name_that_the_large_type_cannot_spell_is_ordinary_text():
    scores = (BulletinScore("李小龍", GOLD, 12), BulletinScore("Wolfeschlegelsteinhausen", GOLD, 9))
    captions = bulletin_picture(160, 32, Bulletin("", GOLD, None, "", scores)).captions
    assert [caption.text for caption in captions] == ["李小龍 12"]


async def test_a_player_banks_in_secret_with_their_own_key_and_then_calls_the_pig(open_fair, monkeypatch):
    remove_chance(monkeypatch)
    Profile().change(animations=False, keys={"stampede": {"b": "x"}})
    fair = await open_fair(clock=ManualClock)
    ann = await fair.host(game="stampede", settings={"choice_seconds": 120})
    async with client(joining(fair.port, ann)) as me:
        await until(lambda: me.app.visit.is_connected and me.state.room)
        await ann.do("start")
        fair.clock.skip(0)
        await me.shows("or stay?", "X Bank")
        await me.press("x")
        await me.shows("Banking. Shh!")
        await ann.until(lambda: ann.view and ann.view["chosen"])
        await ann.move("stay")
        await me.shows(f"You bank {ann.view['pot']}!", "1 to 4 cheer")
        await me.click("D Pig!")
        await ann.until(lambda: ann.view["pig_calls"] == ann.view["banked"] != [])


@pytest.mark.parametrize("game", ["pig", "stampede"])
@pytest.mark.parametrize(("size", "is_large"), [((80, 24), False), ((160, 48), True)], ids=str)
async def test_a_roomy_projector_has_the_news_in_large_type(fair, game, size, is_large):
    ann = await fair.host(game=game)
    await fair.join(ann, "Bob")
    await begin(ann)
    async with client(replace(joining(fair.port, ann, "spectator"), projector=True), size=size) as screen:
        await screen.shows("Bob")
        await until(lambda: screen.app.screen.query_one(".bulletin").display == is_large)
        await (screen.hides if is_large else screen.shows)("Round 1/5" if game == "stampede" else "has the dice")
