"""Holds back everything that is sent until the store has committed what caused it."""

import asyncio
from collections.abc import Callable
from typing import Protocol

from kermis_server.store.database import Database, StoreError


class Sender(Protocol):
    def flush(self) -> None: ...


class Outbox:
    """One commit for each turn of the event loop, and then one write for each socket."""

    def __init__(self, database: Database, on_failure: Callable[[StoreError], None]) -> None:
        self._database = database
        self._on_failure = on_failure
        self._loop = asyncio.get_running_loop()
        self._senders: list[Sender] = []
        self.is_waiting = False
        """Whether anything is uncommitted or unsent. It stays so once the outbox is shut."""
        self._shut = False
        database.on_write = self._plan

    def add(self, sender: Sender) -> None:
        self._senders.append(sender)
        if not self.is_waiting:
            self._plan()

    def flush(self) -> None:
        if self._shut:
            return
        try:
            self._database.commit()
        except StoreError as error:
            # Memory is now ahead of the disk, so nothing more may be stored or shown.
            self._shut = True
            self._on_failure(error)
            return
        self.is_waiting = False
        senders, self._senders = self._senders, []
        for sender in senders:
            sender.flush()

    def shut(self) -> None:
        self.flush()
        self._shut = self.is_waiting = True

    def _plan(self) -> None:
        if not self.is_waiting:
            self.is_waiting = True
            self._loop.call_soon(self.flush)
