"""Bridges without a server: its rules, with the time passed in."""

from random import Random

from kermis_content.pack import Question
from kermis_protocol.dice import Dice
from kermis_protocol.games.bridges import OUTCOME_MS, BridgesSettings, BridgesSetup, Sign
from kermis_server.games.bridges import KIND
from kermis_server.games.bridges.packs import Drawn
from kermis_server.games.contract import Notice, When


def question(number, wrong_answers=1, **fields):
    wrong = [Sign(text=f"Bad {number}.{i}") for i in range(wrong_answers)]
    return Question(sign=Sign(text=f"Ask {number}?"), right=Sign(text=f"Good {number}"), wrong=wrong, **fields)


def race(seats="A", seed=0, drawn=None, **settings):
    parsed = BridgesSettings(**settings)
    questions = drawn or [question(n) for n in range(parsed.questions)]
    content = Drawn(setup=BridgesSetup(), questions=questions, revision=2)
    return KIND.build(parsed, list(seats), Dice(Random(seed).randbytes(32)), content.model_dump())


def wake(game, now):
    while game.due is not None and game.due <= now:
        game.wake(game.due)


def choose(game, seat, is_right, now, claimed=None):
    view = game.view(seat)
    option = next(at for at, sign in enumerate(view.options) if sign.text.startswith("Good") == is_right)
    game.play(seat, view.answer(option), When(now, claimed or now))


def drive(game, answers, thinking_ms=1000, seat="A"):
    """Such as "RWR": right, wrong, right. For one car at a time."""
    for letter in answers:
        now = game.view(seat).opens_at + thinking_ms
        choose(game, seat, letter == "R", now)
        game.drivers[seat].wake(now + OUTCOME_MS)
        game.notice(Notice("paused"), now + OUTCOME_MS)
    return game.view(seat).car


def command(game, now, **details):
    game.notice(Notice("command", details=details), now)
