from random import Random

import msgpack
import pytest

from kermis_content.library import Library
from kermis_protocol.codec import encode
from kermis_protocol.games.cube_geometry import struck, targets_at
from kermis_protocol.games.cubes import CubesSettings, CubesSetup, CubesView
from kermis_server.games import GAMES
from kermis_server.games.contract import Audience, Notice
from tests.server.games.test_contract import BotMatch, rebuild
from tests.server.games.test_cubes import click, gallery

TWISTS = {"golden_cubes": True, "bombs": True, "streaks": True}
BESIDE = (0, 0)


def special_of(game, seat="A"):
    return game.special_of(seat).cube[1:3]


def hit_until(game, kind, after=0):
    """A's clicks, a second apart, up to a cube that comes with that. Gives the time for the next click."""
    at = after + 1000
    while not ((special := game.special_of("A")) and special.kind == kind):
        click(game, "A", at)
        if game.claims:
            game.wake(game.due)
        at += 1000
    return at


def test_a_golden_cube_is_worth_three_and_takes_the_plain_one_with_it():
    game = gallery(golden_cubes=True)
    at, before = hit_until(game, "golden"), game.hands["A"].shown
    after = click(game, "A", at, special_of(game))
    assert (after.score - before.score, after.step - before.step) == (3, 1)
    assert game.view(None).runs["A"][1:3] == ("golden", at)


def test_a_bomb_costs_three_and_the_streak_and_goes_off_once():
    game = gallery(bombs=True)
    for at in range(1, 5):
        click(game, "A", at)
    at, before, bomb = hit_until(game, "bomb"), game.hands["A"].shown, special_of(game)
    after = click(game, "A", at, bomb)
    assert (before.score - after.score, after.step, game.view(None).runs["A"].streak) == (3, before.step, 0)
    assert click(game, "A", at + 50, bomb)[1:4] == (after.score, after.hits, 1)


def test_a_bomb_leaves_no_debt():
    game = next(game for seed in range(50) if (game := gallery(seed=seed, bombs=True)).setup["specials"][1])
    click(game, "A", 100)
    assert click(game, "A", 200, special_of(game)).score == 0
    assert click(game, "A", 300).score == 1


def test_after_five_in_a_row_hits_count_double_until_a_miss():
    game = gallery(streaks=True)
    assert [click(game, "A", at).score for at in range(1, 8)] == [1, 2, 3, 4, 5, 7, 9]
    click(game, "A", 10, BESIDE)
    assert click(game, "A", 11).score == 10


@pytest.mark.parametrize("size", ["small", "medium", "large"])
def test_specials_come_often_and_lie_clear_of_the_cube_and_of_the_last_click(size):
    game = gallery(size=size, **TWISTS)
    setup = CubesSetup.model_validate(game.setup)
    kinds = [special.kind for special in setup.specials if special]
    assert kinds.count("golden") >= 70
    assert kinds.count("bomb") >= 130
    for last, cube, special in zip(setup.cubes, setup.cubes[1:], setup.specials[1:], strict=False):
        if special:
            targets = targets_at(cube, special, game.settings, 0)
            assert struck(targets, special.cube.x, special.cube.y) == special.kind
            assert struck(targets, last.x, last.y) is None


def test_in_a_duel_the_earlier_click_decides_between_gold_and_plain_at_any_ping():
    game = gallery("AF", mode="duel", **TWISTS)
    game.notice(Notice("timed", "F", {"round_trip_ms": 200}), 0)
    at, before = hit_until(game, "golden"), game.hands["A"].shown.score
    assert game.view(None).special.kind == "golden"
    click(game, "A", at + 30)
    click(game, "F", at, special_of(game, "F"), arrival=at + 110)
    game.wake(game.due)
    assert [clicker.score for clicker in game.view(None).clickers.values()] == [before, 3]


def test_in_a_duel_a_bomb_that_one_has_set_off_is_still_there_for_the_others():
    game = gallery("AB", mode="duel", bombs=True)
    at, bomb = hit_until(game, "bomb"), special_of(game)
    for seat in "AB":
        click(game, seat, at, bomb)
    assert [run.event for run in game.view(None).runs.values()] == ["bomb", "bomb"]
    assert game.view_without_standings("A").runs["B"].event == "none"


def test_spraying_clicks_does_not_pay_with_twists_either():
    game = gallery("S", seconds=30, **TWISTS)
    for at in range(20, 30_000, 20):
        clicker = click(game, "S", at, (400 + at // 20 % 4 * 400, 500))
    assert clicker.score == 0


def test_feats_tell_of_the_longest_streak_and_of_bombs():
    game, at = gallery(bombs=True), 0
    for at in range(1, 9):
        click(game, "A", at)
    click(game, "A", 10, BESIDE)
    for _ in range(2):
        at = hit_until(game, "bomb", at + 10)
        click(game, "A", at, special_of(game))
        click(game, "A", at + 1)
    assert [(feat.title, feat.reason) for feat in game.result(Audience()).feats] == [
        ("Sharpest shooter", "Hit 8 cubes in a row."),
        ("Bomb magnet", "Set off 2 bombs."),
    ]


def test_twists_have_tables_of_their_own_need_a_newer_client_and_are_otherwise_not_sent():
    plain, lively = gallery(), gallery(golden_cubes=True, streaks=True)
    click(lively, "A", 100)
    assert lively.result(Audience()).records[0].rules == "120 s, large, golden cubes, streaks"
    assert [
        GAMES["cubes"].revision_needed(CubesSettings(**{name: True}), Library()) for name in ("reverse", *TWISTS)
    ] == [1, 2, 2, 2]
    assert {"specials", "special", "runs"}.isdisjoint(plain.setup | plain.view(None).model_dump())


@pytest.mark.parametrize("mode", ["sprint", "duel"])
def test_bots_take_golden_cubes_and_set_off_bombs_and_the_match_is_rebuilt(mode):
    match = BotMatch(GAMES["cubes"], seats=6, settings={"seconds": 60, "size": "medium", "mode": mode} | TWISTS)
    match.bots = {seat: GAMES["cubes"].bot("normal", Random(seat)) for seat in match.bots}
    views = [CubesView.model_validate(msgpack.unpackb(views[None])) for views in match.finish().seen]
    assert {run.event for view in views for run in view.runs.values()} >= {"golden", "bomb", "hot"}
    assert encode(views[-1]) == rebuild(GAMES["cubes"], match.header, match.journal).views[None]
