"""A room as plain state. It has no socket, clock or store, and changing it tells nobody."""

import logging
from dataclasses import dataclass, field

from kermis_protocol.desk_updates import SchoolClass
from kermis_protocol.games.spec import GameSettings
from kermis_protocol.text import counted
from kermis_server.games.contract import GameKind
from kermis_server.rooms.roster import Roster
from kermis_server.store.open_rooms import MemberRecord, RoomRecord

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class RoomState:
    """`record` and `roster` are stored. The rest follows from them, or lasts only as long as the process."""

    record: RoomRecord
    roster: Roster
    kind: GameKind
    settings: GameSettings
    has_own_pack: bool = False
    """Whether its game, or one in its playlist, plays a pack that does not ship."""
    is_in_classroom: bool = False
    school_class: SchoolClass | None = None
    key_holders: set[str] = field(default_factory=set)
    """The members who gave the owner key when they last connected."""
    away_since_ms: dict[str, int] = field(default_factory=dict)
    """The people who have no connection."""
    ready_boards: set[int] = field(default_factory=set)
    countdown_ends_ms: int = 0
    finale_began_ms: int | None = None
    was_left_mid_match: bool = False
    """Whether a match was running when the last link dropped."""

    @property
    def is_taught(self) -> bool:
        return self.is_in_classroom or self.record.class_id is not None

    @property
    def revision(self) -> int:
        """The earliest whose clients can take part. The first cannot pick a name, nor count a game double."""
        counts_double = self.is_in_playlist and self.record.playlist and self.record.playlist.last_counts_double
        return max(self.record.revision, 2 if self.record.class_id or counts_double else 1)

    @property
    def revision_to_stay(self) -> int:
        """Less in the lobby, where the host may only be looking through the options."""
        is_choosing = self.record.phase == "lobby" and not self.school_class
        return self.kind.revision_to_read(self.settings) if is_choosing else self.revision

    @property
    def is_under_way(self) -> bool:
        return self.record.phase not in ("lobby", "finished")

    @property
    def has_running_match(self) -> bool:
        """Unlike `is_under_way`, false during the first countdown, when the seats can still change."""
        return self.record.has_journal and self.is_under_way

    @property
    def is_in_playlist(self) -> bool:
        """Whether it has a playlist with a game still to be played."""
        playlist = self.record.playlist
        return playlist is not None and len(playlist.points) < len(playlist.acts)

    @property
    def awaits_next_game(self) -> bool:
        """Whether a playlist's game has been scored, and the room still shows its result."""
        playlist = self.record.playlist
        return playlist is not None and playlist.on_stage < len(playlist.points)

    @property
    def listed(self) -> list[MemberRecord]:
        """The seats, and the host if the host only watches."""
        host = self.roster.get(self.record.host)
        return self.roster.seated + ([host] if host and host.role == "spectator" else [])

    @property
    def queue(self) -> list[MemberRecord]:
        """Who gets a seat next."""
        return [m for m in self.roster.waiting if m.player not in self.away_since_ms and not self.needs_name(m)]

    @property
    def absent_seats(self) -> list[MemberRecord]:
        """Of people, so no guest's or board's."""
        return [member for member in self.roster.seated if member.player in self.away_since_ms]

    @property
    def has_enough_players(self) -> bool:
        return len(self.roster.seated) >= self.kind.spec.min_seats

    @property
    def has_free_seat(self) -> bool:
        return self._seats_taken < self.settings.seats

    @property
    def room_full_message(self) -> str:
        return f"Room {self.record.code} is full ({self._seats_taken} of {self.settings.seats})."

    @property
    def too_few_players_message(self) -> str:
        spec = self.kind.spec
        return f"{spec.title} needs at least {counted(spec.min_seats, 'player')}. Add a bot, or wait for a friend."

    @property
    def has_its_owner(self) -> bool:
        """Connected or not. An owner who has come back as a projector only watches."""
        owner = self.roster.get(self.record.owner)
        return owner is not None and not owner.projector

    @property
    def host_name(self) -> str:
        return self.roster[self.record.host].name

    def needs_name(self, member: MemberRecord) -> bool:
        """Whether they have yet to say who they are on the class's list."""
        if self.record.class_id is None or member.pupil or member.player == self.record.owner:
            return False
        return member.is_person and member.wants_to_play

    def guests_of(self, player: str) -> list[MemberRecord]:
        return [member for member in self.roster.seated if member.keyboard == player]

    def is_away(self, member: MemberRecord) -> bool:
        if member.board:
            return member.board not in self.ready_boards
        return (member.keyboard or member.player) in self.away_since_ms

    def is_dispensable(self, member: MemberRecord) -> bool:
        """An absent spectator holds nothing that a newcomer should be turned away for."""
        is_absent = member.player in self.away_since_ms
        return is_absent and member.role == "spectator" and member.player not in (self.record.host, self.record.owner)

    def log(self, event: str) -> None:
        """A class's names and marks stay out of the log, from which nothing can be deleted."""
        if self.record.class_id is None:
            _log.info("Room %s: %s", self.record.code, event)

    @property
    def _seats_taken(self) -> int:
        return len(self.roster.seated) + len(self.queue)
