import json
from functools import cache
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner

from kermis_protocol.codec import encode
from kermis_protocol.games.pig import LARGEST_SOLVED_GOAL, PIG, PigDetails, PigSettings
from kermis_server.cli import main
from kermis_server.games.contract import Audience, Notice, When
from kermis_server.games.pig import tables
from kermis_server.games.pig.bots import PigBot
from kermis_server.games.pig.chances import live_chances
from kermis_server.games.pig.solver import Table
from kermis_server.games.pig.tables import TABLES
from kermis_server.jobs import Jobs
from tests.server.games.test_pig import play, table
from tests.support.fair import begin, play_out, whose_turn
from tests.support.waiting import until


@cache
def solved_to_100():
    return Table(1).grow(100)


@pytest.fixture
def solved(monkeypatch):
    monkeypatch.setitem(TABLES, 1, solved_to_100())


@pytest.fixture
def asked(monkeypatch):
    """The jobs asked for, of a table that stays empty until the test grows it."""
    jobs = []
    monkeypatch.setitem(TABLES, 1, Table(1))
    monkeypatch.setattr(Jobs, "start", lambda _, needed_job: jobs.append(needed_job()))
    return jobs


def bot_match(levels, seed, **settings):
    random = Random(seed)
    game = table(iter(lambda: random.randint(1, 6), None), **settings)
    bots = {seat: PigBot(level, random) for seat, level in zip("AB", levels, strict=True)}
    while game.due is not None:
        game.play(game.turn, bots[game.turn].plan(game, game.turn, 0).move, When(0, 0))
    return game


def details_of(game):
    return PigDetails.model_validate(game.result(Audience()).details)


def test_with_both_perfect_the_first_player_wins_0_530593():
    assert round(solved_to_100().odds(100, 100, 0).best, 6) == 0.530593


def test_at_41_to_49_it_is_right_to_hold_22_but_to_roll_on_27():
    at_22, at_27 = (solved_to_100().odds(100 - 41, 100 - 49, total) for total in (22, 27))
    assert (round(at_22.roll, 6), round(at_22.hold, 6)) == (0.601274, 0.602305)
    assert at_27.roll > at_27.hold


@pytest.mark.parametrize("pig_number", range(1, 7))
def test_the_table_agrees_with_plain_value_iteration_over_every_position(pig_number):
    goal = 9
    chances = {(i, j, k): 0.5 for i, j, k in product(range(goal), repeat=3) if i + k < goal}

    def choices(i, j, k):
        faces = (1 - chances[j, i, 0] if f == pig_number else chances.get((i, j, k + f), 1) for f in range(1, 7))
        return sum(faces) / 6, 1 - chances[j, i + k, 0]

    for _ in range(40):
        for position in reversed(chances):
            chances[position] = max(choices(*position))
    solution = Table(pig_number).grow(goal)
    for i, j, k in chances:
        assert solution.odds(goal - i, goal - j, k) == pytest.approx(choices(i, j, k), abs=1e-9)


def test_going_first_against_hold_at_20_the_perfect_bot_wins_57_15_percent():
    settings, perfect = PigSettings(), solved_to_100()
    to_move, to_wait = {}, {}  # the bot's chance at the start of its own turn, and of the other's

    def turn(banked, holds):
        """The chance of each score that a turn can bank, and of a pig."""
        reached, ends = {0: 1.0}, {}
        while reached:
            chance = reached.pop(total := min(reached))
            if banked + total >= settings.goal or (total and holds(total)):
                ends[banked + total] = chance
            else:
                for face in range(2, 7):
                    reached[total + face] = reached.get(total + face, 0) + chance / 6
        return ends, 1 - sum(ends.values())

    def bot_holds(mine, theirs, total):
        odds = perfect.odds(100 - mine, 100 - theirs, total)
        return odds.hold >= odds.roll

    at_20 = [turn(banked, lambda total: total >= 20) for banked in range(100)]
    for mine, theirs in product(reversed(range(100)), repeat=2):
        my_ends, my_pig = turn(mine, lambda total, mine=mine, theirs=theirs: bot_holds(mine, theirs, total))
        their_ends, their_pig = at_20[theirs]
        if_i_bank = sum(chance * to_wait.get((score, theirs), 1) for score, chance in my_ends.items())
        if_they_bank = sum(chance * to_move.get((mine, score), 0) for score, chance in their_ends.items())
        to_move[mine, theirs] = (if_i_bank + my_pig * if_they_bank) / (1 - my_pig * their_pig)
        to_wait[mine, theirs] = if_they_bank + their_pig * to_move[mine, theirs]
    assert round(100 * to_move[0, 0], 2) == 57.15


@pytest.mark.parametrize(("turn_total", "kind"), [(0, "roll"), (22, "hold"), (27, "roll"), (59, "hold")])
def test_the_perfect_bot_takes_the_better_choice(solved, turn_total, kind):
    game = table()
    game.scores, game.turn_total = {"A": 41, "B": 49}, turn_total
    assert PigBot("perfect", Random()).plan(game, "A", 0).move.kind == kind


@pytest.mark.parametrize(
    ("settings", "seats", "reason"),
    [({}, "ABC", "two players"), ({"dice": 2}, "AB", "two dice"), ({"goal": LARGEST_SOLVED_GOAL + 1}, "AB", "goal")],
)
def test_rules_that_are_not_solved_start_no_work_and_get_a_hard_bot_and_a_caveat(asked, settings, seats, reason):
    game = table([6] * 9, seats, **settings)
    assert tables.foresee(game.settings, len(seats)) is None
    for _ in range(4):
        play(game, "r")
        perfect, hard = (PigBot(level, Random(1)).plan(game, "A", 0) for level in ("perfect", "hard"))
        assert perfect == hard
    assert (live_chances(game), game.result(Audience()).details) == (None, {})
    assert reason in PIG.bot_caveat(game.settings, "perfect", len(seats))
    assert PIG.bot_caveat(game.settings, "hard", len(seats)) == PIG.bot_caveat(PigSettings(), "perfect", 2) == ""


@pytest.mark.parametrize("seed", range(10))
def test_luck_and_costs_add_up_to_the_outcome_and_perfect_play_costs_nothing(solved, seed):
    game = bot_match(("easy", "perfect"), seed)
    details = details_of(game)
    first, second = details.accounts
    assert details.curve[-1] == (game.turn == "A")
    rise = (first.luck - first.cost) - (second.luck - second.cost)
    assert details.curve[0] + rise == pytest.approx(details.curve[-1])
    assert (second.cost, second.slips) == (0, 0)
    assert [slip.cost for slip in first.costliest] == sorted((slip.cost for slip in first.costliest), reverse=True)


def test_a_timeout_is_a_slip_and_leaving_ends_the_curve_where_it_stood(solved):
    game = play(table([4]), "r")
    game.wake(game.due)
    game.notice(Notice("left", "B"), 40_000)
    details, odds = details_of(game), solved_to_100().odds(100, 100, 4)
    (slip,) = details.accounts[0].costliest
    assert (slip.move, slip.kind, slip.turn_total, slip.cost) == (1, "timeout", 4, odds.roll - odds.hold)
    assert details.curve[1:] == [odds.roll, odds.hold]


@pytest.mark.parametrize("moves", [255, 256, 257, 511, 512, 3001])
def test_details_stay_small_however_long_the_match(solved, moves):
    details = details_of(play(table(), "h" * moves))
    assert details.moves == moves
    assert len(details.curve) == len(range(0, moves, details.stride)) + 1
    assert len(encode(details)) < 3500


def test_a_late_table_gives_the_same_views_and_in_the_end_the_same_details(asked):
    late = bot_match(("easy", "hard"), 1, goal=20)
    assert late.result(Audience()).details == {}
    TABLES[1].grow(20)
    punctual = bot_match(("easy", "hard"), 1, goal=20)
    assert (late.view(None), details_of(late)) == (punctual.view(None), details_of(punctual))


async def test_a_server_solves_a_table_that_it_lacks_and_never_asks_for_it_again(fair, monkeypatch, caplog):
    monkeypatch.setitem(TABLES, 3, Table(3).grow(12))
    await fair.match(goal=20, pig_number=3)
    await until(lambda: TABLES[3].reach >= 20)
    assert TABLES[3].odds(20, 17, 4) == Table(3).grow(20).odds(20, 17, 4)
    assert [tables.foresee(PigSettings(goal=goal, pig_number=3), 2) for goal in (15, 20, 30)] == [None] * 3
    assert "no process" not in caplog.text


async def test_only_spectators_are_told_the_chances_and_everyone_gets_the_details(fair, solved):
    ann, bob = await fair.match(goal=20)
    cat = await fair.join(ann, "Cat", role="spectator")
    odds = solved_to_100().odds(20, 20, 0)
    await cat.sees("aside", aside={"step": 0, "roll": odds.roll, "hold": odds.hold})
    result = await play_out(ann, bob)
    assert PigDetails.model_validate(result["details"]).curve[0] == odds.roll
    await cat.sees("result", details=result["details"])
    assert ann.all("aside") == bob.all("aside") == []


async def test_the_room_says_when_a_perfect_bot_cannot_be_perfect(fair):
    ann = await fair.host()
    await ann.do("add_bot", level="perfect")
    assert ann.room["bot_caveat"] == ""
    await ann.do("add_bot", level="easy")
    assert ann.room["bot_caveat"] == PIG.bot_caveat(PigSettings(), "perfect", 3) != ""


async def test_match_time_stands_still_until_a_perfect_bot_has_its_table(fair, asked):
    ann = await fair.host(role="spectator", settings={"goal": 10, "turn_seconds": 60})
    for _ in range(2):
        await ann.do("add_bot", level="perfect")
    await begin(ann)
    fair.clock.skip(61)
    await ann.do("sync", sent=0)
    assert ann.view["step"] == 0
    TABLES[1].grow(10)
    await until(lambda: fair.clock.skip(1) or ann.last("result"))
    assert [account["slips"] for account in ann.last("result")["details"]["accounts"]] == [0, 0]


async def test_a_restart_asks_for_the_table_again_and_the_review_has_the_whole_match(fair, asked):
    wires = await fair.match(goal=10)
    await (await whose_turn(*wires)).move("hold")
    await fair.crash()
    asked.clear()
    await fair.start()
    wires = [await fair.resume(wire) for wire in wires]
    [job] = asked
    job.keep(job.work())
    await until(lambda: fair.clock.skip(0.1) or all(wire.room and wire.room["phase"] == "playing" for wire in wires))
    assert (await play_out(*wires))["details"]["moves"] == wires[0].view["step"]


def odds_command(arguments):
    return CliRunner().invoke(main, ["odds", *arguments.split()])


def test_the_odds_command_prints_the_chance_after_each_choice():
    position = "--goal 100 --pig-number 1 --score 41 --opponent 49 --turn-total 22"
    chances = json.loads(odds_command(f"{position} --json").output)
    assert chances == pytest.approx({"roll": 0.601274, "hold": 0.602305}, abs=1e-6)
    assert odds_command(position).output == "roll   60.1274%\nhold   60.2305%  best\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("--score 100", "100 has won already"), ("--goal 9 --opponent 9", "--opponent"), ("--goal 10000", "--goal")],
)
def test_the_odds_command_names_what_is_wrong(arguments, cause):
    outcome = odds_command(arguments)
    assert outcome.exit_code == 2
    assert cause in outcome.output
