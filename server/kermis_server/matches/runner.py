"""Drives one game, and journals whatever changes it. Rebuilding from the journal is the same code as play."""

import zlib
from collections.abc import Callable

import msgpack
from pydantic import BaseModel, Field

from kermis_protocol.codec import encode, pack
from kermis_protocol.dice import Dice
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.spec import GameView
from kermis_protocol.model import GameData
from kermis_protocol.replay import Recorder
from kermis_protocol.updates import Seat
from kermis_server.games.contract import GameKind, Notice, When

Journal = Callable[[bytes, int], None]
"""Takes an entry, and the digest of the match after it."""


class Header(BaseModel):
    """All that a game is built from. A stored format: new fields need defaults."""

    match: str
    game: str
    rules_version: int
    settings: GameData
    seats: list[Seat]
    seed: bytes = Field(repr=False)
    content: GameData = Field(repr=False)
    away: list[str] = []
    """The seats that had no connection when it was dealt."""


class CannotRebuild(Exception):
    """Why a journal does not give the match that its players saw."""


def encoded(view: GameView | GameData) -> bytes:
    return pack(view) if isinstance(view, dict) else encode(view)


class Runner:
    def __init__(self, kind: GameKind, header: Header, journal: Journal) -> None:
        self.kind = kind
        self.header = header
        self.dice = Dice(header.seed)
        self.recorder = Recorder()
        self.seats = {seat.player: seat for seat in header.seats}
        """In playing order, with any latecomers at the end."""
        self.away: set[str] = set()
        self.gone: set[str] = set()
        self.absent = set(header.away)
        """The seats that have not been connected at any time."""
        self.time_percents: dict[str, int] = {}
        self.journalled_until = 0
        self.views: dict[str | None, bytes] = {}
        """The latest encoded view of the public (None), and of each seat if seats have their own."""
        self.settings = kind.spec.parse_settings(header.settings)
        self.game = kind.build(self.settings, list(self.seats), self.dice, header.content)
        self._journal = journal
        self._changed: set[str | None] = set()
        self._digest = zlib.crc32(
            msgpack.packb((header.match, header.settings, list(self.seats), header.seed, header.content))
        )
        self._look(0)

    @classmethod
    def at_the_start(cls, kind: GameKind, header: Header, journal: Journal) -> "Runner":
        """For a stored match, which `repeat` then brings to where it was."""
        if header.rules_version != kind.rules_version:
            raise CannotRebuild("the rules of the game have changed")
        return cls(kind, header, journal)

    def repeat(self, entry: bytes, digest: int) -> None:
        """Plays an entry of its journal again, without writing it."""
        journal, self._journal = self._journal, lambda entry, digest: None
        self._repeat(*msgpack.unpackb(entry))
        self._journal = journal
        if self._digest != digest:
            raise CannotRebuild("its journal does not give the same match")

    @property
    def is_over(self) -> bool:
        return self.game.due is None

    def take_changed(self) -> set[str | None]:
        """The audiences whose view has changed since the last call."""
        changed, self._changed = self._changed, set()
        return changed

    def advance(self, now: int) -> None:
        """Wakes the game at exactly the times it asked for, so that a late timer changes nothing."""
        woken = False
        while (due := self.game.due) is not None and due <= now:
            self.game.wake(due)
            woken = True
            if self.game.due == due:
                raise RuntimeError(f"waking the game at {due} did not move its due time on")
        if woken and (self._look(now) or self.is_over):
            self._write(now, "mark")

    def play(self, seat: str, move: GameData, when: When) -> None:
        parsed = self.kind.spec.parse_move(move)
        self.advance(when.arrival)
        if self.is_over:
            raise Refusal(ErrorCode.WRONG_PHASE, "The match is over.")
        self.game.play(seat, parsed, when)
        self._look(when.arrival)
        self._write(when.arrival, "move", seat, move, when.claimed)

    def notice(self, event: Notice, now: int) -> None:
        self.advance(now)
        if self.is_over:
            return
        self.game.notice(event, now)
        match event:
            case ("dropped", str(seat), _):
                self.away.add(seat)
            case ("returned", str(seat), _):
                self.away.discard(seat)
                self.absent.discard(seat)
            case ("extra_time", str(seat), {"time_percent": int(percent)}):
                self.time_percents[seat] = percent
            case ("left", str(seat), _):
                self.gone.add(seat)
            case ("joined", str(seat), {"name": str(name), **more}):
                self.seats[seat] = Seat.model_validate({"player": seat, "name": name, **more})
        self._look(now)
        self._write(now, "notice", *event)

    def _repeat(self, at: int, kind: str, *details: object) -> None:
        match kind, details:
            case "mark", ():
                self.advance(at)
            case "move", (str(seat), dict(move), int(claimed)):
                self.play(seat, move, When(at, claimed))
            case "notice", _:
                self.notice(Notice._make(details), at)

    def _look(self, now: int) -> bool:
        """Builds and records the views. True if any has changed."""
        changed = False
        for audience in (None, *self.seats) if self.kind.private_views else (None,):
            view = encoded(self.game.view(audience))
            if view != self.views.get(audience):
                self.views[audience] = view
                self._changed.add(audience)
                self._digest = zlib.crc32(view, self._digest)
                self.recorder.add(now, audience, view)
                changed = True
        return changed

    def _write(self, at: int, *fields: object) -> None:
        entry = pack((at, *fields))
        self._digest = zlib.crc32(entry, self._digest)
        self.journalled_until = at
        self._journal(entry, self._digest)
