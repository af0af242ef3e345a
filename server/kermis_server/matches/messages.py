"""A match as messages: how it opens and how it ended."""

from collections.abc import Mapping

from kermis_protocol import updates
from kermis_protocol.dice import seed_hash
from kermis_protocol.playlist import Award
from kermis_server.games.contract import Audience, Feat
from kermis_server.matches.runner import Runner


def opening(runner: Runner) -> updates.Match:
    header = runner.header
    return updates.Match(
        match=header.match,
        game=header.game,
        settings=header.settings,
        seats=list(runner.seats.values()),
        setup=runner.game.setup,
        dice_hash=seed_hash(header.seed),
    )


def with_names(opening: updates.Match, renamed: Mapping[str, str]) -> updates.Match:
    """`renamed` has the seats that go by another name than they began with."""
    seats = [seat.model_copy(update={"name": renamed.get(seat.player, seat.name)}) for seat in opening.seats]
    return opening.model_copy(update={"seats": seats})


def result(runner: Runner) -> updates.Result:
    """The public's. Those who were absent have no place, and the others move up."""
    outcome, seats = runner.game.result(Audience()), runner.seats
    vacated = [placing.place for placing in outcome.placings if placing.seat in runner.absent]
    standings = [
        updates.Standing(
            player=seat,
            name=seats[seat].name,
            place=place - sum(other < place for other in vacated),
            score=score,
            bot=bool(seats[seat].bot),
            note=note,
            look=seats[seat].look,
        )
        for seat, place, score, note in outcome.placings
        if seat not in runner.absent
    ]
    awards = [Award(title=feat.title, player=feat.seat, reason=feat.reason) for feat in feats(runner)]
    return updates.Result(
        match=runner.header.match, standings=standings, dice=runner.dice.proof(), details=outcome.details, awards=awards
    )


def feats(runner: Runner) -> list[Feat]:
    """The best for each award. A person's goes before a bot's."""
    claims = [feat for feat in runner.game.result(Audience()).feats if feat.seat not in runner.absent]
    return [
        max((feat for feat in claims if feat.title == title), key=lambda f: (not runner.seats[f.seat].bot, f.merit))
        for title in dict.fromkeys(feat.title for feat in claims)
    ]
