from collections import Counter
from random import Random

import pytest

from kermis_content.pack import Question
from kermis_protocol.codec import encode
from kermis_protocol.errors import Refusal
from kermis_protocol.games.bridges import BRIDGES, OUTCOME_MS, BridgesSettings, Sign
from kermis_server.games.bridges.bots import LEVELS, BridgesBot
from kermis_server.games.bridges.rules import ENDING_MS, RETURN_MS
from kermis_server.games.contract import NEVER, Audience, Notice
from tests.support.emphasis import sign
from tests.support.races import choose, command, drive, question, race, wake


def test_an_answer_counts_only_once_answering_has_opened_and_only_once():
    game = race()
    opens_at = game.view("A").opens_at
    with pytest.raises(Refusal, match="Wait until"):
        choose(game, "A", True, opens_at - 1)
    choose(game, "A", True, opens_at)
    with pytest.raises(Refusal, match="not open any more"):
        choose(game, "A", False, opens_at + 1)
    assert (game.view("A").car.rivers, game.view("A").car.wrong) == (1, 0)


def test_a_wrong_answer_brings_a_different_question_at_the_same_river():
    game = race()
    first = game.view("A").question
    car = drive(game, "W")
    assert (car.step, car.rivers, car.wrong) == (1, 0, 1)
    assert game.view("A").question != first


@pytest.mark.parametrize("boat_speed", [1, 5])
def test_from_one_choice_to_the_next_takes_under_6_seconds_plus_the_card_time(boat_speed):
    game = race(boat_speed=boat_speed, card_seconds=2)
    choose(game, "A", True, chosen_at := game.view("A").opens_at)
    wake(game, chosen_at + OUTCOME_MS)
    assert 2000 < game.view("A").opens_at - chosen_at < 6000 + 2000


def test_the_clock_runs_only_while_a_player_can_answer_and_stops_at_the_believed_time():
    game = race(card_seconds=30)
    assert drive(game, "RWR", thinking_ms=1200).used_ms == 3600
    opens_at = game.view("A").opens_at
    choose(game, "A", True, opens_at + 700, claimed=opens_at + 500)
    assert game.view("A").car.used_at(10**7) == 4100


@pytest.mark.parametrize(
    ("wrong", "weather"), [(2, "fine"), (3, "cloudy"), (4, "cloudy"), (5, "very cloudy"), (6, "rain")]
)
def test_the_weather_turns_after_more_than_2_4_and_5_wrong_answers(wrong, weather):
    assert BridgesSettings().weather(wrong) == weather


@pytest.mark.parametrize(
    ("answers", "thinking_ms", "ending"),
    [
        ("WW" + "R" * 10, 1000, "fine"),
        ("WWW" + "R" * 10, 1000, "bad"),
        ("R" * 10, 19_199, "fine"),
        ("R" * 10, 19_200, "night"),
        ("W" * 6 + "R" * 10, 13_000, "night"),
        ("W" * 7 + "R" * 9, 1000, "stranded"),
    ],
)
def test_the_four_endings(answers, thinking_ms, ending):
    assert drive(race(), answers, thinking_ms).ending == ending


def test_the_tank_is_empty_after_the_seconds_times_the_questions():
    game = race(questions=12, seconds_per_question=5)
    drive(game, "R", thinking_ms=20_000)
    assert game.due == game.view("A").opens_at + 40_000
    wake(game, stranded_at := game.due)
    assert (game.view("A").car.ending, game.view("A").car.used_ms, game.due) == (
        "stranded",
        60_000,
        stranded_at + ENDING_MS,
    )


def test_an_untimed_race_has_no_deadline_no_night_and_no_time_to_add():
    game = race(seconds_per_question=0, rivers=1)
    assert game.due == NEVER
    with pytest.raises(Refusal, match="untimed"):
        command(game, 0, kind="add_time")
    assert drive(game, "R", thinking_ms=10**7).ending == "fine"


def test_extra_time_is_for_one_or_all_and_brings_back_a_car_that_ran_dry():
    game = race("AB", questions=10, seconds_per_question=1)
    asked = game.view("A").question
    command(game, 0, kind="add_time", seconds=30, player="B")
    wake(game, 20_000)
    assert [game.view(seat).car.ending for seat in "AB"] == ["stranded", None]
    command(game, 20_000, kind="add_time", seconds=5)
    game.notice(Notice("joined", "C"), 20_000)
    assert [game.view(seat).car.budget_ms for seat in "ABC"] == [15_000, 45_000, 15_000]
    assert (game.view("A").question, game.view("A").car.used_at(20_000)) == (asked, 10_000)


def test_a_questions_own_sound_delay_goes_before_the_setting():
    settings = {"questions": 1, "sound_delay_seconds": 2}
    usual, own = (race(drawn=[question(0, delay_ms=delay)], **settings).view("A") for delay in (None, 0))
    assert (usual.sound_at - own.sound_at, own.sound_at) == (2000, BridgesSettings().card_at_ms)


def test_everyone_gets_the_same_questions_in_their_own_order_and_on_their_own_sides():
    for same_order in (False, True):
        a, b = (driver.showings for driver in race("AB", same_order=same_order).drivers.values())
        assert sorted(s.number for s in a) == sorted(s.number for s in b) == list(range(16))
        assert ([s.number for s in a] == [s.number for s in b]) == same_order
        assert {s.number: s.right_option for s in a} != {s.number: s.right_option for s in b}


def test_sides_are_even_and_each_wrong_answer_gets_its_turn():
    game = race([f"p{n}" for n in range(600)], drawn=[question(0, wrong_answers=3)], questions=1)
    showings = [driver.showing for driver in game.drivers.values()]
    assert 260 < Counter(s.right_option for s in showings)[0] < 340
    assert sorted(count > 160 for count in Counter(max(s.offered) for s in showings).values()) == [True] * 3


def test_a_players_view_is_the_same_whichever_answer_is_right():
    game = race(questions=1)
    driver, before = game.drivers["A"], encode(game.view("A"))
    showing = driver.showing
    right, wrong = showing.question.answers
    swapped = showing.question.model_copy(update={"right": wrong, "wrong": [right]})
    driver.showings[0] = showing._replace(question=swapped, offered=showing.offered[::-1])
    assert encode(game.view("A")) == before


def test_the_public_and_finishers_get_no_word_or_sound_of_any_question():
    heard = [
        Question(
            sign=Sign(text="Ask", sound="a" * 64), right=Sign(text="Good", caption="c" * 9), wrong=[Sign(text="Bad")]
        )
    ]
    game = race("AB", drawn=heard, questions=1)
    drive(game, "R")
    for view in (game.view(None), game.view("A")):
        assert [car.player for car in view.cars] == ["A", "B"]
        assert not any(secret in encode(view) for secret in (b"Ask", b"Good", b"Bad", b"aaaa", b"cccc"))
    assert game.view("B").cars == []


@pytest.mark.parametrize(("ranking", "order"), [("mistakes", "BCAD"), ("time", "ABCD")])
def test_arrivals_rank_by_fewest_wrong_answers_and_then_time_or_by_time_alone(ranking, order):
    game = race("ABCD", rivers=2, questions=3, ranking=ranking)
    for seat, answers, thinking_ms in [("A", "WRR", 100), ("B", "RR", 2000), ("C", "RR", 3000), ("D", "RWW", 1)]:
        drive(game, answers, thinking_ms, seat)
    outcome = game.result(Audience())
    assert [(p.seat, p.place, p.score) for p in outcome.placings] == list(
        zip(order, (1, 2, 3, 4), (2, 2, 2, 1), strict=True)
    )
    assert [record.seat for record in sorted(outcome.records, key=lambda r: (-r.merit, r.tiebreak))] == list(order[:3])


def test_someone_90_percent_right_in_5_seconds_beats_an_instant_guesser_in_95_percent_of_races():
    random, races, wins = Random(4), 500, 0
    for seed in range(races):
        game = race("AG", seed)
        for seat, accuracy, thinking_ms in (("A", 0.9, 5000), ("G", 0.5, 0)):
            while not drive(game, "R" if random.random() < accuracy else "W", thinking_ms, seat).ending:
                pass
        wins += game.result(Audience()).placings[0].seat == "A"
    assert wins / races >= 0.95


def test_each_player_gets_their_own_mistakes_and_only_the_host_the_report():
    game = race("AB", rivers=1, questions=3, same_order=True)
    drive(game, "WR")
    command(game, 60_000, kind="finish")
    assert game.due is None
    assert game.result(Audience()).details == {"mistakes": None, "report": None}
    mistake = {"question": "Ask 0?", "chosen": "Bad 0.0", "right": "Good 0"}
    assert game.result(Audience("A")).details == {"mistakes": [mistake], "report": None}
    assert game.result(Audience(host=True)).details["report"] == {
        "questions": ["Ask 0?", "Ask 1?", "Ask 2?"],
        "marks": {"A": ["wrong", "right", "unanswered"], "B": ["unanswered"] * 3},
    }


def test_mistakes_and_the_report_carry_emphasis_where_there_is_some():
    asked = Question(sign=sign("<u>Ask</u>", sound="0" * 64), right=sign("Good"), wrong=[sign("B<b>ad</b>")])
    game = race(drawn=[asked], questions=1)
    drive(game, "W")
    details = game.result(Audience("A", host=True)).details
    underline, bold = {"start": 0, "end": 3, "style": "underline"}, {"start": 1, "end": 3, "style": "bold"}
    texts = {"question": "Ask ♪", "chosen": "Bad", "right": "Good"}
    assert details["mistakes"] == [texts | {"question_emphasis": [underline], "chosen_emphasis": [bold]}]
    assert details["report"]["emphasis"] == [[underline]]


def test_finishers_wait_only_so_long_for_someone_who_dropped():
    game = race("AB", rivers=1, seconds_per_question=0)
    game.notice(Notice("dropped", "B"), 1000)
    drive(game, "R")
    assert game.due == 1000 + RETURN_MS


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_has_the_accuracy_and_pace_of_its_level(level):
    game, bot = race(), BridgesBot(level, Random(1))
    view = game.view("A")
    plans = [bot.plan(game, "A", view.opens_at) for _ in range(2000)]
    right = sum(view.options[plan.move.option].text.startswith("Good") for plan in plans)
    assert right / 2000 == pytest.approx(LEVELS[level].accuracy, abs=0.03)
    assert sum(plan.delay_ms for plan in plans) / 2000 == pytest.approx(LEVELS[level].thinking_ms, rel=0.05)


def test_rivers_follow_fewer_questions_but_cannot_outnumber_them():
    assert BRIDGES.parse_settings({"questions": 4}).rivers == 4
    with pytest.raises(Refusal, match="5 rivers need at least as many questions"):
        BRIDGES.parse_settings({"questions": 4, "rivers": 5})


def test_neighbours_in_the_same_order_cannot_find_the_right_answer_by_comparing_screens():
    game = race([f"p{n}" for n in range(20)], drawn=[question(0, wrong_answers=3)], questions=1, same_order=True)
    assert len({max(driver.showing.offered) for driver in game.drivers.values()}) == 1


def test_the_host_has_time_to_refuel_the_last_car_and_is_told_when_time_cannot_help():
    game = race("AB", questions=1, seconds_per_question=5)
    drive(game, "R")
    wake(game, dry_at := game.drivers["B"].due)
    assert game.due >= dry_at + 10_000
    with pytest.raises(Refusal, match="helps only"):
        command(game, dry_at, kind="add_time", player="A")


def test_the_first_at_the_beach_leaves_the_rest_a_last_call_which_more_time_lengthens():
    game = race("AB", rivers=1, last_call_seconds=15)
    assert game.view("B").ends_at is None
    arrived_at = drive(game, "R").changed_at
    assert game.view("B").ends_at == game.view(None).ends_at == game.due == arrived_at + 15_000
    command(game, arrived_at, kind="add_time", seconds=5)
    wake(game, arrived_at + 19_999)
    assert game.due == arrived_at + 20_000
    wake(game, game.due)
    assert (game.due, [car.ending for car in game.view(None).cars]) == (None, ["fine", "stranded"])


@pytest.mark.parametrize(("settings", "answers"), [({"rivers": 1}, "W"), ({"mode": "test"}, "R")])
def test_neither_being_stranded_nor_handing_in_a_test_begins_a_last_call(settings, answers):
    game = race("AB", questions=1, last_call_seconds=15, **settings)
    assert drive(game, answers).ending
    assert game.view("B").ends_at is None
