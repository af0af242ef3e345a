"""The rooms that are open and who is in them, as they must come back after a restart."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, TypeAdapter

from kermis_protocol.looks import Look
from kermis_protocol.model import GameData, Phase, Role
from kermis_protocol.playlist import Act, Award
from kermis_server.store.database import Database


class Entrant(BaseModel):
    name: str
    typed_name: str | None = None
    team: int | None = None
    sat_out: int = 0
    look: Look | None = None
    is_bot: bool = False


class BestFeat(BaseModel):
    award: Award
    merit: int


class PlaylistRecord(BaseModel):
    acts: list[Act]
    teams: int = 0
    on_stage: int = 0
    """The index of the act that the room is set to."""
    points: list[dict[str, int]] = []
    """For each act that has been played."""
    team_points: list[list[float]] = []
    """The same for each team, as the teams were then."""
    entrants: dict[str, Entrant] = {}
    benched: list[str] = []
    """Those for whom the room's present act has no seat."""
    last_counts_double: bool = False
    had_private_marks: bool = False
    feats: dict[str, BestFeat] = {}
    """So far, by the title of their award."""


class RoomRecord(BaseModel):
    """A stored format: new fields need defaults."""

    code: str
    game: str
    settings: GameData
    title: str
    host: str
    owner: str
    """Who gets the host's role back on return: the creator, or whoever it was handed over to."""
    phase: Phase = "lobby"
    interrupted: bool = False
    """Paused by a restart, a sleep or everybody's absence, and not by the host, so play resumes by itself."""
    has_journal: bool = False
    note: str = ""
    locked: bool = False
    unlisted: bool = False
    password_hash: str | None = None
    bans: list[str] = []
    renamed: dict[str, str] = {}
    """Seats that the host has renamed in this match. A rude name must not return when its owner leaves."""
    generated_names: bool = False
    typed_names: dict[str, str] = {}
    """Of this match's seats, so that the host's report also names those who have left."""
    chat_off: bool = False
    standings_hidden: bool = False
    practice: bool = False
    playlist: PlaylistRecord | None = None
    display: int | None = None
    opener: str | None = None
    """Who went first in the last match."""
    starting_heir: str | None = None
    """Who started it, if that was an heir."""
    chooser: str | None = None
    """The host who last chose the game or the playlist."""
    was_guarded: bool = False
    """Whether the room had a class switch on or a host's own pack at any time in it."""
    uploaders: dict[str, str] = {}
    """Who sent each of the room's uploads, by its name as a pack."""
    borrowers: list[str] = []
    """All who have played this match in a lent seat."""
    last_match: str | None = None
    revision: int = 1
    """The earliest whose clients can show its game, with its settings."""
    is_teachers: bool = False
    """Whether its owner held the owner key."""
    class_id: str | None = None
    pupils: dict[str, str] = {}
    """Which pupil each of this match's seats is."""
    voting: bool = False


class Loan(BaseModel):
    """Who holds a seat that is not theirs, as they were before they took it."""

    player: str
    name: str
    device_hash: str | None = None


@dataclass(slots=True, kw_only=True)
class MemberRecord:
    """A stored format: new fields need defaults. As a pydantic model it would take a kilobyte more for each member."""

    player: str
    name: str
    role: Role
    rank: int
    """Seats and the queue for them are in this order."""
    bot: str | None = None
    ready: bool = False
    waiting: bool = False
    device_hash: str | None = None
    board: int | None = None
    keyboard: str | None = None
    """The player whose connection this seat shares."""
    projector: bool = False
    typed_name: str | None = None
    loan: Loan | None = None
    pupil: str | None = None
    look: Look | None = None
    vote: str | None = None

    @property
    def wants_to_play(self) -> bool:
        """Seated, or in the queue for a seat."""
        return self.role == "player" or self.waiting

    @property
    def is_person(self) -> bool:
        """Someone with a connection, unlike a bot, a board or a guest at another's keyboard."""
        return self.bot is None and self.board is None and self.keyboard is None


MEMBER_JSON = TypeAdapter(MemberRecord)


class StoredRoom(NamedTuple):
    """Not yet parsed, so that one damaged room cannot keep the others from loading."""

    code: str
    record: str
    members: list[str]


class OpenRooms:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._saved_hashes: dict[str, int] = {}

    def save(self, room: RoomRecord) -> None:
        """Writes nothing if the record is as it was last saved."""
        if hash(record := room.model_dump_json()) != self._saved_hashes.get(room.code):
            self._saved_hashes[room.code] = hash(record)
            upsert = "INSERT INTO rooms VALUES (?, ?) ON CONFLICT (code) DO UPDATE SET record = excluded.record"
            self._database.write(upsert, room.code, record)

    def delete(self, code: str) -> None:
        self._saved_hashes.pop(code, None)
        self._database.write("DELETE FROM rooms WHERE code = ?", code)

    def save_member(self, code: str, member: MemberRecord) -> None:
        record = MEMBER_JSON.dump_json(member).decode()
        self._database.write("REPLACE INTO members VALUES (?, ?, ?)", member.player, code, record)

    def delete_member(self, player: str) -> None:
        self._database.write("DELETE FROM members WHERE player = ?", player)

    def load(self) -> Iterator[StoredRoom]:
        """Each is read when it is asked for."""
        for code, record in list(self._database.read("SELECT code, record FROM rooms ORDER BY rowid")):
            members = self._database.read("SELECT record FROM members WHERE room = ?", code)
            yield StoredRoom(code, record, [member for (member,) in members])
