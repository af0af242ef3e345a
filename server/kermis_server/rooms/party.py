"""A room's playlist: which game is next, who sits it out, and the points."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from kermis_content.library import StillReading
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.playlist import Act, Playlist, TableRow, TeamRow, points_for
from kermis_protocol.updates import Standing
from kermis_server.store.open_rooms import Entrant, MemberRecord, PlaylistRecord

if TYPE_CHECKING:
    from kermis_server.rooms.room import Room


class Party:
    def __init__(self, room: "Room") -> None:
        self._room = room

    @property
    def is_on(self) -> bool:
        playlist = self._room.record.playlist
        return playlist is not None and len(playlist.points) < len(playlist.acts)

    @property
    def awaits_next(self) -> bool:
        """A game has been scored, and the room still shows its result."""
        playlist = self._room.record.playlist
        return playlist is not None and playlist.on_stage < len(playlist.points)

    def begin(self, acts: list[Act], teams: int) -> None:
        """Without acts, the playlist and its points are dropped."""
        room = self._room
        for number, act in enumerate(acts, 1):
            if (refusal := self._objection(act)) and refusal.offer is None:
                raise Refusal(refusal.code, f"Game {number} of the playlist: {refusal.message}")
        room.record.playlist = PlaylistRecord(acts=acts, teams=teams) if acts else None
        if acts:
            self._put_on(0)
        else:
            room.stage.reset()

    def advance(self) -> None:
        """To the lobby of the next game, or to the final table."""
        if not (self.awaits_next and (playlist := self._room.record.playlist)):
            raise Refusal(ErrorCode.WRONG_PHASE, "There is no finished game of a playlist to go on from.")
        if self.is_on:
            self._put_on(len(playlist.points))
        else:
            playlist.on_stage = len(playlist.points)
            self._room.stage.reset()

    def amend(self, act: Act) -> None:
        """The host has changed the options of the game that is next."""
        if self.is_on and (playlist := self._room.record.playlist):
            playlist.acts[playlist.on_stage] = act

    def enrol(self) -> None:
        """Puts newcomers in the table, each in the smallest team, and drops those who left without playing."""
        if not (self.is_on and (playlist := self._room.record.playlist)):
            return
        members, entrants = self._room.roster.seated + self._room.roster.waiting, playlist.entrants
        before = playlist.model_dump(include={"entrants"})
        for player in entrants.keys() - {member.player for member in members}:
            if not any(player in points for points in playlist.points):
                del entrants[player]
        for member in members:
            if member.player not in entrants:
                sizes = Counter(entrant.team for entrant in entrants.values())
                team = min(range(playlist.teams), key=sizes.__getitem__, default=None)
                entrants[member.player] = Entrant(name=member.name, team=team)
            entrants[member.player].name = member.name
        if playlist.model_dump(include={"entrants"}) != before:
            self._room.save()

    def move_to_team(self, player: str, team: int) -> None:
        playlist = self._room.record.playlist
        if playlist is None or team >= playlist.teams or player not in playlist.entrants:
            raise Refusal(ErrorCode.NO_SUCH_MEMBER, "The playlist has no such team or player.")
        playlist.entrants[player].team = team
        self._room.save()
        self._room.crier.announce()

    def score(self, standings: Sequence[Standing]) -> None:
        """Whoever had to sit the game out for want of a seat gets its average."""
        if self.is_on and (playlist := self._room.record.playlist):
            points = {standing.player: points_for(standing.place, len(standings)) for standing in standings}
            benched = dict.fromkeys(playlist.benched, round(fmean(points.values())))
            playlist.points.append(benched | points)
            for standing in standings:
                playlist.entrants.setdefault(standing.player, Entrant(name=standing.name))

    def describe(self, *, for_host: bool) -> Playlist | None:
        if (playlist := self._room.record.playlist) is None:
            return None
        summary = Playlist(acts=playlist.acts, played=len(playlist.points), teams=playlist.teams)
        if self._room.record.standings_hidden and self.is_on and playlist.points and not for_host:
            return summary
        return summary.model_copy(update={"table": _table(playlist), "team_table": _team_table(playlist)})

    def _objection(self, act: Act) -> Refusal | None:
        services = self._room.services
        try:
            kind = services.game(act.game)
            kind.check(kind.spec.parse_settings(act.settings), services.library(self._room.code))
        except StillReading:
            raise
        except Refusal as refusal:
            return refusal
        return None

    def _put_on(self, index: int) -> None:
        """Also if the game has become unplayable meanwhile: its lobby then says why, and the host can mend it."""
        room, playlist = self._room, self._room.record.playlist
        assert playlist
        objection, kind = self._objection(act := playlist.acts[index]), room.services.game(act.game)
        settings = kind.spec.parse_settings(act.settings)

        def claim(member: MemberRecord) -> tuple[bool, int, int]:
            """People go before bots, and then those who have sat out most."""
            return member.is_person, playlist.entrants[member.player].sat_out, -member.rank

        playlist.on_stage = index
        self.enrol()
        hopefuls = [member for member in room.roster.seated + room.queue if member.is_person or member.bot]
        hopefuls.sort(key=claim, reverse=True)
        playlist.benched = [member.player for member in hopefuls[settings.seats :]]
        for member in hopefuls:
            is_benched = member.player in playlist.benched
            room.roster.update(member, role="spectator" if is_benched else "player", waiting=is_benched)
            playlist.entrants[member.player].sat_out += is_benched
        room.set_game(kind, settings, objection.message if objection else "")


def _table(playlist: PlaylistRecord) -> list[TableRow]:
    totals = {player: sum(points.get(player, 0) for points in playlist.points) for player in playlist.entrants}
    ranked, last = sorted(totals.values(), reverse=True), playlist.points[-1] if playlist.points else {}
    rows = (
        TableRow(
            player=player,
            name=entrant.name,
            place=1 + ranked.index(totals[player]),
            points=totals[player],
            gained=last.get(player, 0),
            team=entrant.team,
        )
        for player, entrant in playlist.entrants.items()
    )
    return sorted(rows, key=lambda row: row.place)


def _team_table(playlist: PlaylistRecord) -> list[TeamRow]:
    """Averaged game by game, so that a latecomer does not drag a team down."""
    totals = []
    for team in range(playlist.teams):
        members = [player for player, entrant in playlist.entrants.items() if entrant.team == team]
        games = ([points[player] for player in members if player in points] for points in playlist.points)
        totals.append(round(sum((fmean(game) for game in games if game), 0.0), 1))
    rows = (TeamRow(team=i, place=1 + sum(other > own for other in totals), points=own) for i, own in enumerate(totals))
    return sorted(rows, key=lambda row: row.place)
