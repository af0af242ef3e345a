"""A match as messages: how it opens and how it ended."""

from collections.abc import Mapping

from kermis_protocol import updates
from kermis_protocol.dice import seed_hash
from kermis_server.games.contract import Audience
from kermis_server.matches.runner import Runner


def opening(runner: Runner, renamed: Mapping[str, str]) -> updates.Match:
    """`renamed` has the seats that go by another name than they began with."""
    header = runner.header
    return updates.Match(
        match=header.match,
        game=header.game,
        settings=header.settings,
        seats=[seat.model_copy(update={"name": renamed.get(seat.player, seat.name)}) for seat in runner.seats.values()],
        setup=runner.game.setup,
        dice_hash=seed_hash(header.seed),
    )


def result(
    runner: Runner, audience: Audience, renamed: Mapping[str, str], typed_names: Mapping[str, str]
) -> updates.Result:
    outcome = runner.game.result(audience)
    standings = [
        updates.Standing(
            player=seat,
            name=renamed.get(seat, runner.seats[seat].name),
            place=place,
            score=score,
            bot=bool(runner.seats[seat].bot),
            note=note,
            typed_name=typed_names.get(seat),
        )
        for seat, place, score, note in outcome.placings
    ]
    return updates.Result(
        match=runner.header.match, standings=standings, dice=runner.dice.proof(), details=outcome.details
    )
