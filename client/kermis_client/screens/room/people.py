"""A room's people as lists and pictures show them: each in their colour, and as their character."""

from collections.abc import Iterable, Sequence

from textual.content import Content

from kermis_client.art.ceremony import Ceremony, Prize
from kermis_client.art.crowd import Figure
from kermis_client.art.palette import colour_of
from kermis_client.art.podium import Ranked
from kermis_protocol.looks import Look, look_of_seat
from kermis_protocol.playlist import TEAMS, Award, Playlist, TableRow
from kermis_protocol.updates import Member, Room, Standing


def in_colour(name: str, look: Look | None) -> Content:
    return Content.styled(name, f"bold {colour_of(look)}")


def looks_in(room: Room) -> dict[str, Look]:
    """Also of those who sit out a playlist's game."""
    people: list[Member | TableRow] = [*(room.playlist.table if room.playlist else ()), *room.members]
    return {person.player: person.look for person in people if person.look}


def figures(people: Iterable[Member | TableRow]) -> list[Figure]:
    return [Figure(person.name, person.look or look_of_seat(index)) for index, person in enumerate(people)]


def ranking_of(standings: Iterable[Standing], unit: str = "") -> list[Ranked]:
    return [Ranked(each.place, each.name, f"{each.score}{unit}", _alone(each.look)) for each in standings]


def leaders(playlist: Playlist) -> list[Ranked]:
    """The teams if there are any, and otherwise the players."""
    teams = [
        Ranked(row.place, TEAMS[row.team], f"{row.points:g}", _team_looks(playlist, row.team), is_team=True)
        for row in playlist.team_table
    ]
    return teams or [Ranked(row.place, row.name, str(row.points), _alone(row.look)) for row in playlist.table]


def prizes(awards: Iterable[Award], people: Sequence[Standing] | Sequence[TableRow]) -> list[Prize]:
    """One whose winner is not among `people` goes to "Someone", so that every screen counts the same awards."""
    known = {person.player: (person.name, person.look) for person in people}
    return [Prize(award.title, *known.get(award.player, ("Someone", None)), award.reason) for award in awards]


def ceremony_of(playlist: Playlist) -> Ceremony:
    guests = figures(sorted(playlist.table, key=lambda row: row.name))
    return Ceremony(guests, prizes(playlist.awards, playlist.table), leaders(playlist))


def _alone(look: Look | None) -> tuple[Look, ...]:
    return (look,) if look else ()


def _team_looks(playlist: Playlist, team: int) -> tuple[Look, ...]:
    return tuple(row.look for row in playlist.table if row.team == team and row.look)
