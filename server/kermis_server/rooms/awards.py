"""The awards of a playlist, from the feats of its games."""

from collections import Counter
from collections.abc import Iterable, Iterator

from kermis_protocol.playlist import Award
from kermis_server.games.contract import Feat
from kermis_server.store.open_rooms import BestFeat, PlaylistRecord

_MOST_AWARDS = 6
_SHORTEST_COMEBACK = 2


def note_feats(playlist: PlaylistRecord, feats: Iterable[Feat]) -> None:
    """Of a game that has been scored. A person's goes before a bot's, and of two equal ones the earlier stays."""

    def rank(player: str, merit: int) -> tuple[bool, int]:
        return not playlist.entrants[player].is_bot, merit

    for title, player, merit, reason in feats:
        best = playlist.feats.get(title)
        if best is None or rank(player, merit) > rank(best.award.player, best.merit):
            playlist.feats[title] = BestFeat(award=Award(title=title, player=player, reason=reason), merit=merit)


def best_of(playlist: PlaylistRecord) -> list[Award]:
    """If there are too many, nobody gets a second before everyone has their first."""
    held: Counter[str] = Counter()

    def turn(award: Award) -> tuple[bool, int]:
        held[award.player] += 1
        return playlist.entrants[award.player].is_bot, held[award.player]

    earned = [*_best_comeback(playlist), *(best.award for best in playlist.feats.values())]
    return sorted(earned, key=turn)[:_MOST_AWARDS]


def _best_comeback(playlist: PlaylistRecord) -> Iterator[Award]:
    """Its reason names no place, since the awards come before the podium. Coming late is not being behind."""
    totals: Counter[str] = Counter()
    places = []
    for points in playlist.points:
        totals.update({player: gained for player, gained in points.items() if player in playlist.entrants})
        ranked = sorted(totals.values(), reverse=True)
        places.append({player: 1 + ranked.index(total) for player, total in totals.items()})
    climbs = [
        (not playlist.entrants[player].is_bot, climb, game, player)
        for game, then in enumerate(places[:-1], 1)
        for player, place in then.items()
        if player in playlist.points[0] and (climb := place - places[-1][player]) >= _SHORTEST_COMEBACK
    ]
    if climbs:
        _, climb, game, player = max(climbs)
        yield Award(title="Best comeback", player=player, reason=f"Climbed {climb} places after game {game}.")
