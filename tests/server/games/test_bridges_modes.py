"""More answers, a test, held mistakes, asking again, extra time, and playing together."""

from collections import Counter
from random import Random

import pytest

from kermis_content.pack import Question
from kermis_protocol.codec import encode
from kermis_protocol.errors import Refusal
from kermis_protocol.games.bridges import BRIDGES, OUTCOME_MS, BridgesMove, Sign
from kermis_server.games.bridges.bots import BridgesBot
from kermis_server.games.bridges.rules import TEST_RETURN_MS
from kermis_server.games.contract import DESERTED_MS, MOST_CREDIT_MS, NEVER, Audience, Notice, When
from tests.support.races import choose, command, drive, question, race, wake

WHY = Sign(text="Because")


def scores(game):
    return [(placing.seat, placing.place, placing.score) for placing in game.result(Audience()).placings]


def play(game, now, seat="A", **move):
    game.play(seat, BridgesMove(step=game.view(seat).step, **move), When(now, now))


def together(seats="AB", **settings):
    drawn = [question(n, wrong_answers=3, explanation=WHY) for n in range(2)]
    return race(seats, drawn=drawn, **{"mode": "together", "questions": 2, "answers": 4, "card_seconds": 1} | settings)


@pytest.mark.parametrize(("answers", "wrong", "bridges"), [(2, 5, 2), (3, 5, 3), (4, 5, 4), (4, 2, 3), (4, 1, 2)])
def test_there_are_as_many_bridges_as_asked_for_or_as_the_question_has(answers, wrong, bridges):
    view = race(drawn=[question(0, wrong)], questions=1, answers=answers).view("A")
    assert len({sign.text for sign in view.options}) == len(view.options) == bridges
    assert [view.left, view.right] == (view.options if bridges == 2 else [Sign(), Sign()])


def test_of_four_the_right_one_is_on_each_bridge_as_often_and_no_order_gives_it_away():
    game = race([f"p{n}" for n in range(2400)], drawn=[question(0, 3)], questions=1, answers=4, same_order=True)
    orders = Counter(tuple(driver.showing.offered) for driver in game.drivers.values())
    assert (len(orders), min(orders.values()) > 65, max(orders.values()) < 135) == (24, True, True)


@pytest.mark.parametrize("move", [{"option": 3}, {"side": "left"}])
def test_a_bridge_that_is_not_there_is_refused(move):
    game = race(drawn=[question(0, 2)], questions=1, answers=4)
    with pytest.raises(Refusal, match="option from 0 to 2"):
        play(game, 10_000, kind="answer", **move)
    assert game.view("A").car.side is None


@pytest.mark.parametrize("move", [{"kind": "answer"}, {"kind": "answer", "side": "left", "option": 0}])
def test_an_answer_names_one_bridge(move):
    with pytest.raises(Refusal, match="either an option or a side"):
        BRIDGES.parse_move(move | {"step": 0})


def test_a_test_asks_each_question_once_whatever_the_rivers_and_marks_a_percentage():
    game = race("ABC", mode="test", questions=8, rivers=2)
    for seat, answers in (("A", "RWWWWWWW"), ("B", "RRRRRRRR"), ("C", "RRR")):
        drive(game, answers, seat=seat)
    command(game, 10**5, kind="finish")
    assert scores(game) == [("B", 1, 100), ("C", 2, 38), ("A", 3, 13)]
    assert sorted(answer.question for answer in game.marks().seats["A"].answers) == list(range(8))
    assert game.result(Audience()).records == []
    assert BRIDGES.parse_settings({"mode": "test", "questions": 3, "rivers": 50}).goal == 3


@pytest.mark.parametrize("verdicts", [True, False])
def test_in_a_test_others_never_see_a_verdict_and_without_verdicts_nor_does_the_pupil(verdicts):
    seen = []
    for is_right in (True, False):
        game = race(mode="test", questions=4, verdicts=verdicts, hold_mistakes=not verdicts, ask_again=not verdicts)
        drive(game, "RRR" if is_right else "WWW")
        choose(game, "A", is_right, now := game.view("A").opens_at)
        own = game.view("A").model_copy(update={"car": game.view("A").car._replace(side=None)})
        wake(game, now + OUTCOME_MS)
        seen.append((encode(own), game.view(None).cars[0]._replace(side=None)))
    (own, public), (others_own, others_public) = seen
    assert (own == others_own, public == others_public) == (not verdicts, True)


def test_a_test_waits_for_a_pupil_who_dropped_out_halfway_and_not_for_one_who_never_began():
    game = race("ABC", mode="test", questions=2, seconds_per_question=0)
    game.notice(Notice("dropped", "C"), 0)
    drive(game, "R", seat="B")
    game.notice(Notice("dropped", "B"), 10_000)
    drive(game, "RR")
    assert game.due == 10_000 + TEST_RETURN_MS
    game.notice(Notice("left", "B"), 40_000)
    assert game.due < 50_000


def test_a_mistake_is_held_with_its_explanation_off_the_clock_until_the_player_goes_on():
    game = race(drawn=[question(n, explanation=WHY) for n in range(2)], questions=2, hold_mistakes=True)
    assert b"Because" not in encode(game.view("A"))
    choose(game, "A", False, game.view("A").opens_at + 500)
    view = game.view("A")
    assert (game.due, view.solution.is_held, view.solution.explanation) == (NEVER, True, WHY)
    assert view.options[view.solution.option].text.startswith("Good")
    play(game, 10**6, kind="go_on")
    assert (game.view("A").step, game.view("A").car.used_at(10**6), game.view("A").solution) == (1, 500, None)
    with pytest.raises(Refusal, match="No mistake"):
        play(game, 10**6, kind="go_on")


@pytest.mark.parametrize("mode", ["race", "test"])
def test_a_missed_question_comes_again_later_and_only_its_first_answer_is_marked(mode):
    game = race(mode=mode, questions=3, ask_again=True)
    assert drive(game, "WRRWR").ending == "fine"
    percent, answers = game.marks().seats["A"]
    first, second, third, *again = (answer.question for answer in answers)
    assert (percent, len({first, second, third}), again) == (67, 3, [first, first])
    assert len(game.result(Audience("A")).details["mistakes"]) == 1


@pytest.mark.parametrize("mode", ["test", "together"])
def test_without_captions_none_is_sent(mode):
    heard = Question(sign=(sign := Sign(sound="a" * 64, caption="secret")), right=sign, wrong=[sign])
    views = [race(drawn=[heard], questions=1, mode=mode, captions=captions).view("A") for captions in (True, False)]
    assert [b"secret" in encode(view) for view in views] == [True, False]


def test_extra_time_fills_the_tank_and_is_ranked_as_a_slower_clock():
    game = race("AB", questions=1, seconds_per_question=10)
    game.notice(Notice("extra_time", "A", {"time_percent": 200}), 0)
    drive(game, "R", thinking_ms=15_000)
    drive(game, "R", thinking_ms=7800, seat="B")
    assert [(car.player, car.used_ms, car.budget_ms) for car in game.view(None).cars] == [
        ("A", 7500, 10_000),
        ("B", 7800, 10_000),
    ]


def test_together_shows_how_many_have_answered_and_then_the_spread_and_the_right_one():
    game = together("ABC")
    choose(game, "A", True, 1000)
    choose(game, "B", False, 1500)
    public = game.view(None)
    assert (public.options, public.poll.answered, public.poll.expected) == (game.view("C").options, 2, 3)
    assert (public.poll.spread, public.solution, public.road, game.view("A").solution) == ([], None, [0, 0, 0], None)
    assert (game.view("C").poll.chosen, public.poll.chosen) == (None, None)
    choose(game, "C", True, 2000)
    public = game.view(None)
    assert (public.poll.spread[public.solution.option], sum(public.poll.spread)) == (2, 3)
    assert (public.solution.explanation, game.due) == (WHY, NEVER)
    assert (public.road, game.view("A").road) == ([0, 0, 0], [1, 0, 0])


def test_together_goes_at_the_hosts_pace_and_a_late_press_skips_nothing():
    game = together(seconds_per_question=0)
    with pytest.raises(Refusal, match="Read the question"):
        choose(game, "A", True, 999)
    with pytest.raises(Refusal, match="Show the answer first"):
        command(game, 1000, kind="next")
    choose(game, "A", True, 1000)
    for _ in range(2):
        command(game, 5000, kind="reveal")
    with pytest.raises(Refusal, match="not open any more"):
        choose(game, "B", True, 5000)
    command(game, 6000, kind="next")
    game.notice(Notice("joined", "C"), 6000)
    choose(game, "C", True, 7000)
    command(game, 8000, kind="reveal")
    command(game, 9000, kind="next")
    assert (game.due, scores(game)) == (None, [("A", 1, 50), ("C", 1, 50), ("B", 3, 0)])
    assert [[answer.chosen for answer in own.answers] for own in game.marks().seats.values()] == [
        [0, None],
        [None, None],
        [0],
    ]


def test_together_waits_for_a_pupil_with_extra_time_and_tells_only_them():
    game = together(seconds_per_question=10)
    game.notice(Notice("extra_time", "A", {"time_percent": 150}), 0)
    assert [game.view(seat).poll.closes_at for seat in ("A", "B", None)] == [16_000, 11_000, 11_000]
    assert game.due == 16_000 + MOST_CREDIT_MS
    with pytest.raises(Refusal, match="not open any more"):
        choose(game, "B", True, 11_001)
    choose(game, "A", True, 15_000)
    assert game.due == 15_000


@pytest.mark.parametrize("seconds", [0, 10])
def test_together_counts_no_question_that_nobody_was_there_for_and_ends_when_all_have_gone(seconds):
    game = together("A", seconds_per_question=seconds)
    game.play("A", BridgesBot("hard", Random(1)).plan(game, "A", 0).move, When(1000, 1000))
    command(game, 2000, kind="next")
    game.notice(Notice("dropped", "A"), 3000)
    wake(game, 3000 + DESERTED_MS)
    assert (game.due, scores(game)) == (None, [("A", 1, 100)])
