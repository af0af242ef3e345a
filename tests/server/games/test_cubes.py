from itertools import pairwise, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from kermis_client.games.cubes.aim import Aim
from kermis_client.games.cubes.drawing import draw_cube
from kermis_client.games.cubes.viewport import Viewport
from kermis_protocol.dice import Dice
from kermis_protocol.errors import Refusal
from kermis_protocol.games.cube_geometry import shape_at
from kermis_protocol.games.cubes import FIELD_HEIGHT, FIELD_WIDTH, CubesMove, CubesSettings, CubesSetup
from kermis_server.games.contract import Audience, Notice, When
from kermis_server.games.cubes.bots import LEVELS, CubesBot
from kermis_server.games.cubes.rules import Cubes, check_chosen
from kermis_server.matches.live_match import believed_time
from tests.support.fair import begin
from tests.support.proxy import Proxy
from tests.support.waiting import until
from tests.support.wire import Wire

OPTIONS = st.fixed_dictionaries(
    {
        "size": st.sampled_from(["small", "medium", "large"]),
        "movement": st.sampled_from(["none", "up_down", "right_left"]),
        "speed": st.integers(0, 5),
        "animation": st.sampled_from(["spin", "pulse", "colour_shift", "tumble"]),
        "animation_speed": st.integers(2, 5),
        "reverse": st.booleans(),
        "all_animations": st.booleans(),
    }
)


def gallery(seats="A", seed=0, **settings):
    return Cubes(
        CubesSettings(**{"seconds": 120, "size": "large"} | settings), list(seats), Dice(Random(seed).randbytes(32)), {}
    )


def click(game, seat, at, point=None, arrival=None, **fields):
    """On the middle of the cube, unless `point` says otherwise."""
    while game.due is not None and game.due <= (arrival or at):
        game.wake(game.due)
    shape = shape_at(game.cube_of(seat), game.settings, at)
    x, y = point or (round(shape.x), round(shape.y))
    move = CubesMove(kind="click", step=fields.pop("step", game.hands[seat].shown.step), at=at, x=x, y=y, **fields)
    game.play(seat, move, When(arrival or at, at))
    return game.view(None).clickers[seat]


@pytest.mark.parametrize(
    ("settings", "reason"),
    [({}, "a time limit and a size"), ({"size": "small"}, "a time limit first"), ({"seconds": 15}, "Choose a size")],
)
def test_the_time_limit_and_the_size_must_be_chosen(settings, reason):
    with pytest.raises(Refusal, match=reason):
        check_chosen(CubesSettings(**settings))


def test_alternating_sizes_need_no_size_and_give_all_three():
    check_chosen(CubesSettings(seconds=15, alternating_sizes=True))
    assert {cube[0] for cube in gallery(size=None, alternating_sizes=True).setup["cubes"]} == {
        "small",
        "medium",
        "large",
    }


@given(
    OPTIONS, st.integers(0, 119_000), st.sampled_from([(80, 38), (81, 60), (120, 50), (160, 82), (237, 100)]), st.data()
)
def test_a_click_on_a_drawn_cell_hits_and_one_beside_it_misses(options, now, size, data):
    game, viewport, image = gallery(seed=now % 7, **options), Viewport(*size), Image.new("RGB", size)
    shape = shape_at(game.cube_of("A"), game.settings, now)
    draw_cube(image, viewport, shape, "#ff9030")
    left, top, right, bottom = image.getbbox()
    cells = list(
        product(
            range(max(0, left - 2), min(size[0], right + 2)),
            range(max(0, top // 2 - 1), min(size[1] // 2, bottom // 2 + 2)),
        )
    )
    drawn = {(x, row) for x, row in cells if any(image.getpixel((x, 2 * row + half)) != (0, 0, 0) for half in (0, 1))}
    assert {cell for cell in cells if shape.covers(*viewport.aim(*cell, shape))} == drawn
    cell = data.draw(st.sampled_from(cells))
    assert click(game, "A", now + 30, viewport.aim(*cell, shape), frame_age_ms=30).was_hit == (cell in drawn)


@given(OPTIONS, st.integers(0, 120_000), st.integers(0, 20))
def test_a_cube_stays_in_the_field(options, now, seed):
    game = gallery(seed=seed, **options)
    shape = shape_at(game.cube_of("A"), game.settings, now)
    assert all(
        0 <= x <= FIELD_WIDTH and 0 <= y <= FIELD_HEIGHT
        for x, y in (shape.corner(*s) for s in product((-1, 1), repeat=3))
    )


def test_each_option_changes_how_a_cube_moves():
    def after_a_second(**options):
        game = gallery(**options)
        return shape_at(game.cube_of("A"), game.settings, 1000)

    still, down, across = (after_a_second(movement=way) for way in ("none", "up_down", "right_left"))
    assert (down.x, across.y) == (still.x, still.y) != (across.x, down.y)
    assert after_a_second(movement="up_down", speed=0) == still
    variants = [
        {},
        {"reverse": True},
        {"animation_speed": 5},
        {"all_animations": True},
        {"animation": "pulse"},
        {"animation": "tumble"},
        {"animation": "colour_shift"},
    ]
    assert len({after_a_second(**options).axes for options in variants}) == len(variants)


def test_in_a_sprint_each_player_gets_the_same_cubes_and_no_fast_click_is_dropped():
    game, taken = gallery("AB"), []
    for at in range(1, 601):
        taken.append(game.cube_of("A"))
        click(game, "A", at)
    assert (game.view(None).clickers["A"].score, game.cube_of("B")) == (600, taken[0])
    assert [tuple(cube) for cube in taken[:500]] == [tuple(cube) for cube in game.setup["cubes"]]
    assert all(abs(a.x - b.x) > 500 for a, b in pairwise(taken[:500]))


def test_a_click_made_in_time_counts_although_it_arrives_after_the_end():
    game = gallery(seconds=10)
    assert click(game, "A", 9999, arrival=10_250).score == 1
    with pytest.raises(Refusal):
        click(game, "A", 10_000, arrival=10_260)


@pytest.mark.parametrize("where", ["anywhere", "the middle", "a sweep"])
def test_spraying_clicks_scores_less_than_slow_aiming(where):
    game, random = gallery("AS", seconds=30, movement="up_down", speed=5), Random(1)
    for at in range(20, 30_000, 20):
        spot = (random.randrange(FIELD_WIDTH), random.randrange(FIELD_HEIGHT))
        click(
            game,
            "S",
            at,
            {"anywhere": spot, "the middle": (1000, 500), "a sweep": (400 + at // 20 % 4 * 400, 500)}[where],
        )
        if at % 3000 == 0:
            click(game, "A", at)
    assert [(p.seat, p.score) for p in game.result(Audience()).placings] == [("A", 9), ("S", 0)]


def test_the_result_gives_hits_accuracy_and_best_and_median_reaction():
    game = gallery(seconds=15)
    for at, point in ((400, None), (500, (0, 0)), (1000, None), (1300, None)):
        click(game, "A", at, point)
    outcome = game.result(Audience())
    assert tuple(outcome.placings[0]) == ("A", 1, 3, "3 hits, 75%, best 300, median 400 ms")
    assert outcome.records[0].rules == "15 s, large"


def test_in_a_duel_a_far_player_who_is_30_ms_sooner_takes_the_cube_and_sees_each_in_time():
    game, random = gallery("NF", mode="duel"), Random(1)
    assert game.setup["cubes"] == []
    game.notice(Notice("timed", "F", {"round_trip_ms": 200}), 0)
    for step in range(100):
        at = game.view(None).appears_at + 250
        far_arrival = at + random.randint(90, 110)
        click(game, "N", at + 30, step=step)
        click(game, "F", believed_time(at, far_arrival, 200), arrival=far_arrival, step=step)
        game.wake(announced_at := game.due)
        assert 110 <= game.view(None).appears_at - announced_at <= 150
    assert [(c.score, c.misses) for c in game.view(None).clickers.values()] == [(0, 0), (100, 0)]


def test_a_duels_cube_cannot_be_hit_before_it_appears():
    game = gallery(mode="duel")
    with pytest.raises(Refusal, match="not appeared"):
        click(game, "A", game.view(None).appears_at - 1)


def test_a_better_bot_is_quicker_and_more_accurate():
    outcomes = []
    for level in LEVELS:
        game, bot, now = gallery(size="small"), CubesBot(level, Random(1)), 0
        while plan := bot.plan(game, "A", now):
            now += plan.delay_ms
            game.play("A", plan.move, When(now, now))
        outcomes.append(game.view(None).clickers["A"])
    assert outcomes[0].hits < outcomes[1].hits < outcomes[2].hits
    assert outcomes[0].misses > outcomes[1].misses > outcomes[2].misses


def test_a_hit_that_the_server_calls_a_miss_is_taken_back_at_once_so_later_clicks_count():
    game = gallery()
    aim = Aim(CubesSetup.model_validate(game.setup), game.settings)
    aim.hit(game.view(None), "A", 500)
    aim.hit(game.view(None), "A", 700)
    assert aim.step(game.view(None), "A", 800) == 2
    click(game, "A", 850, (0, 0))
    assert aim.step(game.view(None), "A", 860) == 0


async def test_a_duel_is_told_the_round_trip_that_the_server_measures(fair):
    ann = await fair.host(game="cubes", settings={"seconds": 120, "size": "large", "mode": "duel"})
    async with Proxy(fair.port, delay_ms=60) as proxy:
        far = await (await Wire.open(proxy.port)).hello("Far")
        await far.do("join_room", code=ann.room["code"])
        await begin(ann, far)
        hand = fair.rooms[ann.room["code"]].phases.match.runner.game.hands[far.player]
        assert await until(lambda: hand.round_trip_ms) >= 115
