"""A room's playlist: who is in its table, who sits a game out, and the points.

It lives in the room's record, so a result and its points are one commit.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean

from kermis_protocol.playlist import Playlist, TableRow, TeamRow, points_for
from kermis_protocol.updates import Result, Standing
from kermis_server.audience.visibility import has_public_scores
from kermis_server.games.contract import Feat
from kermis_server.rooms import awards, hall_of_fame
from kermis_server.rooms.state import RoomState
from kermis_server.store.hall_of_fame import HallOfFame
from kermis_server.store.open_rooms import Entrant, PlaylistRecord


def running(state: RoomState) -> PlaylistRecord | None:
    """The playlist, if it has a game still to be played."""
    return state.record.playlist if state.is_in_playlist else None


def enrol(state: RoomState) -> None:
    """Puts newcomers in the table, each in the smallest team, and drops those who left without playing."""
    if (playlist := running(state)) is None:
        return
    members, entrants = state.roster.seated + state.roster.waiting, playlist.entrants
    for player in entrants.keys() - {member.player for member in members}:
        if not any(player in points for points in playlist.points):
            del entrants[player]
    for member in members:
        if member.player not in entrants:
            sizes = Counter(entrant.team for entrant in entrants.values())
            team = min(range(playlist.teams), key=sizes.__getitem__, default=None)
            entrants[member.player] = Entrant(name=member.name, team=team)
        entrant = entrants[member.player]
        entrant.name, entrant.typed_name = member.name, member.typed_name
        entrant.look, entrant.is_bot = member.look, member.bot is not None


def share_seats(state: RoomState) -> None:
    """Before a game: people go before bots, and then those who have sat out most."""
    if (playlist := running(state)) is None:
        return
    enrol(state)
    roster = state.roster
    hopefuls = [member for member in roster.seated + state.queue if member.is_person or member.bot]
    hopefuls.sort(key=lambda member: (not member.is_person, -playlist.entrants[member.player].sat_out, member.rank))
    seats = state.settings.seats - sum(not (member.is_person or member.bot) for member in roster.seated)
    playlist.benched = [member.player for member in hopefuls[max(1, seats) :]]
    for member in hopefuls:
        if (is_benched := member.player in playlist.benched) != member.waiting:
            roster.update(member, role="spectator" if is_benched else "player", waiting=is_benched)


def conclude(state: RoomState, result: Result, feats: Iterable[Feat], hall: HallOfFame, *, is_private: bool) -> None:
    """A game of the playlist, if there is one, and with its last game the evening."""
    if (playlist := running(state)) is None:
        return
    score(playlist, result.standings, as_a_tie=is_private)
    playlist.had_private_marks |= is_private
    awards.note_feats(playlist, () if is_private else feats)
    if not state.is_in_playlist and has_public_scores(state):
        final = describe(playlist, with_points=True, with_typed_names=False)
        hall_of_fame.enter(playlist, final, result.match, hall)


def score(playlist: PlaylistRecord, standings: Sequence[Standing], *, as_a_tie: bool = False) -> None:
    """Whoever had to sit it out for want of a seat gets what its last got. A tie keeps a private ranking private."""
    if as_a_tie:
        standings = [standing.model_copy(update={"place": 1}) for standing in sorted(standings, key=lambda s: s.player)]
    places = [standing.place for standing in standings]
    factor = 2 if playlist.last_counts_double and len(playlist.points) == len(playlist.acts) - 1 else 1
    points = {standing.player: factor * points_for(standing.place, places) for standing in standings}
    points = dict.fromkeys(playlist.benched, min(points.values())) | points
    for standing in standings:
        playlist.entrants.setdefault(
            standing.player, Entrant(name=standing.name, look=standing.look, is_bot=standing.bot)
        )
    scored = {player: entrant for player, entrant in playlist.entrants.items() if player in points}
    for player, entrant in scored.items():
        entrant.sat_out += player in playlist.benched
    teams = ([points[p] for p, entrant in scored.items() if entrant.team == i] for i in range(playlist.teams))
    playlist.points.append(points)
    playlist.team_points.append([fmean(team) if team else 0 for team in teams])


def describe(playlist: PlaylistRecord, *, with_points: bool, with_typed_names: bool) -> Playlist:
    return Playlist(
        acts=playlist.acts,
        played=len(playlist.points),
        teams=playlist.teams,
        table=_table(playlist.entrants, playlist.points if with_points else [], with_typed_names=with_typed_names),
        is_secret=not with_points,
        team_table=_team_table(playlist) if with_points else [],
        last_counts_double=playlist.last_counts_double,
        awards=awards.best_of(playlist) if len(playlist.points) == len(playlist.acts) else [],
    )


def _table(entrants: dict[str, Entrant], games: list[dict[str, int]], *, with_typed_names: bool) -> list[TableRow]:
    totals = {player: sum(points.get(player, 0) for points in games) for player in entrants}
    ranked, last = sorted(totals.values(), reverse=True), games[-1] if games else {}
    rows = (
        TableRow(
            player=player,
            name=entrant.name,
            place=1 + ranked.index(totals[player]) if games else 0,
            points=totals[player],
            gained=last.get(player, 0),
            team=entrant.team,
            typed_name=entrant.typed_name if with_typed_names else None,
            look=entrant.look,
        )
        for player, entrant in entrants.items()
    )
    return sorted(rows, key=lambda row: row.place)


def _team_table(playlist: PlaylistRecord) -> list[TeamRow]:
    totals = [round(sum((game[team] for game in playlist.team_points), 0.0), 1) for team in range(playlist.teams)]
    rows = (TeamRow(team=i, place=1 + sum(other > own for other in totals), points=own) for i, own in enumerate(totals))
    return sorted(rows, key=lambda row: row.place)
