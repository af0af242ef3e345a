"""A connection, as the rooms know it."""

from typing import Protocol

from kermis_server.delivery.frames import Framed


class Peer(Protocol):
    """A connection that has said hello."""

    player: str
    identity: str
    """Whose token it gave. That is `player`, unless it holds a lent seat."""
    name: str
    address: str
    device_hash: str | None
    audio: bool | None
    revision: int

    @property
    def round_trip_ms(self) -> int | None: ...

    @property
    def is_awake(self) -> bool:
        """False once it has left a ping unanswered for a few seconds, which is long before it is dropped."""

    def spend_chat(self) -> None:
        """Counts a line of chat or a cheer against the connection's limit. Raises `Refusal` past it."""

    def start_over(self) -> None:
        """Closes it without an error, so that the client dials again and is welcomed under its new player id."""

    def send(self, frames: Framed) -> None:
        """Never waits. The frames leave once all that was written to the store has been committed."""

    def send_at_once(self, frames: Framed) -> None:
        """The same, but cheaper, for frames whose cause has been written already."""
