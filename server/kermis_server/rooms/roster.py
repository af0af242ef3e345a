"""Who belongs to a room, connected or not."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from kermis_protocol.text import name_key
from kermis_server.store.open_rooms import MemberRecord


class Departure(NamedTuple):
    player: str
    reason: str
    message: str


class RosterChanges(NamedTuple):
    updated: dict[str, MemberRecord]
    departures: list[Departure]


class Roster:
    """It notes what has changed, so that a room with a thousand members stores only those who have."""

    def __init__(self, members: Iterable[MemberRecord] = ()) -> None:
        self._changes = RosterChanges({}, [])
        self._members: dict[str, MemberRecord] = {}
        self._by_name: dict[str, MemberRecord] = {}
        # Kept apart so that a thousand spectators cost nothing when the seats are listed.
        self._players: dict[str, MemberRecord] = {}
        self.projectors: set[str] = set()
        self._last_rank = 0
        for member in sorted(members, key=lambda member: member.rank):
            self._index(member)

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[MemberRecord]:
        return iter(self._members.values())

    def __getitem__(self, player: str) -> MemberRecord:
        return self._members[player]

    def get(self, player: str) -> MemberRecord | None:
        return self._members.get(player)

    def named(self, name: str) -> MemberRecord | None:
        return self._by_name.get(name_key(name))

    @property
    def seated(self) -> list[MemberRecord]:
        return [member for member in self._players.values() if member.role == "player"]

    @property
    def waiting(self) -> list[MemberRecord]:
        return [member for member in self._players.values() if member.waiting]

    def next_rank(self) -> int:
        return self._last_rank + 1

    def add(self, member: MemberRecord) -> None:
        self._index(member)
        self._changes.updated[member.player] = member

    def update(self, member: MemberRecord, **changes: Any) -> None:
        self._unindex(member)
        for field, value in changes.items():
            setattr(member, field, value)
        self.add(member)

    def remove(self, member: MemberRecord, reason: str, message: str) -> None:
        self._unindex(member)
        del self._members[member.player]
        self._changes.updated.pop(member.player, None)
        self._changes.departures.append(Departure(member.player, reason, message))

    def take_changes(self) -> RosterChanges:
        """Those since the last call."""
        changes, self._changes = self._changes, RosterChanges({}, [])
        return changes

    def _index(self, member: MemberRecord) -> None:
        self._members[member.player] = self._by_name[name_key(member.name)] = member
        self._last_rank = max(self._last_rank, member.rank)
        if member.projector:
            self.projectors.add(member.player)
        if member.wants_to_play:
            self._players[member.player] = member
            self._players = dict(sorted(self._players.items(), key=lambda item: item[1].rank))

    def _unindex(self, member: MemberRecord) -> None:
        del self._by_name[name_key(member.name)]
        self._players.pop(member.player, None)
        self.projectors.discard(member.player)
