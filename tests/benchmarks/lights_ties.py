"""How often the tie-break decides a match of Lights between bots, by default and with livelier settings."""

from random import Random
from statistics import mean, median

from kermis_protocol.dice import Dice
from kermis_protocol.games.lights import LightsSettings
from kermis_protocol.playlist import PRESETS
from kermis_server.games.contract import Audience, When
from kermis_server.games.lights.bots import LightsBot
from kermis_server.games.lights.rules import Lights

MATCHES = 200
TOUR = next(act.settings for act in PRESETS["tour"].acts if act.game == "lights")
ALIKE, MIXED = ["normal"] * 8, ["easy", "normal", "normal", "hard"] * 3


def play(settings, levels, seed):
    """How many never missed before any sudden death, whether the first two have one score, and the seconds it took."""
    random, now, missed = Random(seed), 0, set()
    bots = {f"p{number}": LightsBot(level, random) for number, level in enumerate(levels)}
    game = Lights(LightsSettings(**settings), list(bots), Dice(random.randbytes(32)), {})
    while game.due is not None:
        moves = {seat: plan.move for seat, bot in bots.items() if (plan := bot.plan(game, seat, now))}
        for seat, move in sorted(moves.items(), key=lambda entry: entry[1].at):
            if move.at < game.due and game.view(None).revealed_at is None:
                game.play(seat, move, When(move.at, move.at))
        if game.view(None).revealed_at is None:
            game.wake(game.due)
        if (ended := game.view(None)).round <= game.settings.rounds:
            missed |= {seat for seat, press in ended.presses.items() if press.verdict != "win"}
        game.wake(now := game.due)
    first, second, *_ = game.result(Audience()).placings
    return len(bots) - len(missed), first.score == second.score, now / 1000


if __name__ == "__main__":
    cases = {"defaults": ({}, ALIKE), "sudden death": ({"sudden_death": True}, ALIKE), "tour": (TOUR, ALIKE)}
    for name, (settings, levels) in (cases | {"tour, mixed": (TOUR, MIXED)}).items():
        perfect, tied, seconds = zip(*(play(settings, levels, seed) for seed in range(MATCHES)), strict=True)
        print(f"{name}: {mean(perfect):.1f} never missed, {mean(tied):.0%} by the tie-break, {median(seconds):.0f} s")
