"""A room's playlist: which game is next, who sits it out, and the points."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from kermis_content.library import StillReading
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.playlist import Act, Playlist, TableRow, TeamRow, points_for
from kermis_protocol.updates import Standing
from kermis_server.store.open_rooms import Entrant, PlaylistRecord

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
            self._close()

    def advance(self) -> None:
        """To the lobby of the next game, or to the final table."""
        if not (self.awaits_next and (playlist := self._room.record.playlist)):
            raise Refusal(ErrorCode.WRONG_PHASE, "There is no finished game of a playlist to go on from.")
        if self.is_on:
            self._put_on(len(playlist.points))
        else:
            playlist.on_stage = len(playlist.points)
            self._close()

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
            entrants[member.player].name, entrants[member.player].typed_name = member.name, member.typed_name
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
            places = [standing.place for standing in standings]
            points = {standing.player: points_for(standing.place, places) for standing in standings}
            points = dict.fromkeys(playlist.benched, round(fmean(points.values()))) | points
            for standing in standings:
                playlist.entrants.setdefault(standing.player, Entrant(name=standing.name))
            scored = {player: entrant for player, entrant in playlist.entrants.items() if player in points}
            for player, entrant in scored.items():
                entrant.sat_out += player in playlist.benched
            teams = ([points[p] for p, entrant in scored.items() if entrant.team == i] for i in range(playlist.teams))
            playlist.points.append(points)
            playlist.team_points.append([fmean(team) if team else 0 for team in teams])

    def share_seats(self, seats: int) -> None:
        """Before a game: people go before bots, and then those who have sat out most."""
        if not (self.is_on and (playlist := self._room.record.playlist)):
            return
        self.enrol()
        roster = self._room.roster
        hopefuls = [member for member in roster.seated + self._room.queue if member.is_person or member.bot]
        hopefuls.sort(key=lambda member: (not member.is_person, -playlist.entrants[member.player].sat_out, member.rank))
        seats -= sum(not (member.is_person or member.bot) for member in roster.seated)
        playlist.benched = [member.player for member in hopefuls[max(1, seats) :]]
        for member in hopefuls:
            if (is_benched := member.player in playlist.benched) != member.waiting:
                roster.update(member, role="spectator" if is_benched else "player", waiting=is_benched)

    def describe(self, *, for_host: bool) -> Playlist | None:
        if (playlist := self._room.record.playlist) is None:
            return None
        is_secret = self._room.record.standings_hidden and self.is_on and not for_host
        shown = playlist.model_copy(update={"points": [], "team_points": []}) if is_secret else playlist
        return Playlist(
            acts=playlist.acts,
            played=len(playlist.points),
            teams=playlist.teams,
            table=_table(shown, with_typed_names=for_host),
            is_secret=is_secret,
            team_table=[] if is_secret else _team_table(playlist),
        )

    def _close(self) -> None:
        for member in self._room.roster.waiting:
            if member.bot:  # nobody could see it, or remove it
                self._room.roster.remove(member)
        self._room.stage.reset()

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
        playlist.on_stage = index
        room.unseat_unfit(kind.spec)
        self.share_seats(settings.seats)
        room.set_game(kind, settings, objection.message if objection else "")


def _table(playlist: PlaylistRecord, *, with_typed_names: bool) -> list[TableRow]:
    totals = {player: sum(points.get(player, 0) for points in playlist.points) for player in playlist.entrants}
    ranked, last = sorted(totals.values(), reverse=True), playlist.points[-1] if playlist.points else {}
    rows = (
        TableRow(
            player=player,
            name=entrant.name,
            place=1 + ranked.index(totals[player]) if playlist.points else 0,
            points=totals[player],
            gained=last.get(player, 0),
            team=entrant.team,
            typed_name=entrant.typed_name if with_typed_names else None,
        )
        for player, entrant in playlist.entrants.items()
    )
    return sorted(rows, key=lambda row: row.place)


def _team_table(playlist: PlaylistRecord) -> list[TeamRow]:
    totals = [round(sum((game[team] for game in playlist.team_points), 0.0), 1) for team in range(playlist.teams)]
    rows = (TeamRow(team=i, place=1 + sum(other > own for other in totals), points=own) for i, own in enumerate(totals))
    return sorted(rows, key=lambda row: row.place)
