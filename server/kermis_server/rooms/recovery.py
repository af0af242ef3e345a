"""Bringing a room's match back from the store after a restart, once somebody needs it."""

from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import NamedTuple

import msgpack

from kermis_server.chores import Waiters
from kermis_server.clock import Timer
from kermis_server.matches.ending import Ending
from kermis_server.matches.runner import CannotRebuild, Header, Runner
from kermis_server.rooms.services import Services
from kermis_server.rooms.state import RoomState
from kermis_server.store.database import StoreError

_DOOR_MS = 2000
"""How long someone who arrives is kept waiting for the match. After that they get the room, and the match follows."""


class Rebuilt(NamedTuple):
    runner: Runner
    at_ms: int


Recovered = Rebuilt | Ending | CannotRebuild


class Recovery:
    """It costs nothing until it is begun or waited for."""

    def __init__(self, state: RoomState, services: Services, on_done: Callable[[Recovered], None]) -> None:
        self.has_begun = False
        self._is_done = False
        self._state = state
        self._services = services
        self._on_done = on_done
        self._waiters = Waiters()
        self._door: Timer | None = None

    def begin(self) -> None:
        if not self.has_begun:
            self.has_begun = True
            self._door = self._services.clock.call_later(_DOOR_MS, self._open_the_door)
            self._services.chores.add(self._recover())

    def wait(self, *, is_arrival: bool) -> None:
        """Raises `NotYet`, unless it is done at once, or is taking too long for an arrival."""
        self.begin()
        if not self._is_done and (self._door or not is_arrival):
            raise self._waiters.not_yet()

    def _open_the_door(self) -> None:
        if self._door:
            self._door.cancel()
            self._door = None
        self._waiters.release()

    def _recover(self) -> Iterator[None]:
        outcome: Recovered
        try:
            outcome = (yield from self._rebuild()) if self._state.record.has_journal else self._read_ending()
        except CannotRebuild as reason:
            outcome = reason
        except StoreError:  # the disk's fault, and not the journal's
            raise
        except Exception:
            outcome = CannotRebuild("its journal is damaged")
        self._is_done = True
        try:
            self._on_done(outcome)
        finally:
            self._open_the_door()

    def _read_ending(self) -> Ending:
        ending = Ending.decode(self._services.store.journals.ending(self._state.record.code) or b"")
        if ending.rules_version != self._state.kind.rules_version:
            raise CannotRebuild("the rules of the game have changed")
        return ending

    def _rebuild(self) -> Generator[None, None, Rebuilt | Ending]:
        state, journals = self._state, self._services.store.journals
        code = state.record.code
        if (journal := journals.journal(code)) is None:
            raise CannotRebuild("its journal is missing")
        header = Header.model_validate(msgpack.unpackb(journal.header))
        runner = Runner.at_the_start(state.kind, header, partial(journals.append, code))
        for entry, digest in journal.entries:
            yield
            runner.repeat(entry, digest)
        if runner.is_over == state.is_under_way:
            raise CannotRebuild("its journal does not give the same match")
        at_ms = max(journal.clock_ms, runner.journalled_until)
        # Version 0.1.0 kept the journal of a finished match, and not its ending.
        return Ending.of(runner, at_ms, self._state) if runner.is_over else Rebuilt(runner, at_ms)
