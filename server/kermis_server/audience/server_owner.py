"""What only the holder of the server's owner key may see and do. In a classroom, that is more."""

from typing import Literal

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_server.store.reports import EVERYBODY

Reach = Literal["all", "public", "own"]
"""Which finished matches someone may know of: all, the public ones and their own, or only their own."""


def require_key(*, holds_key: bool, what: str = "do that") -> None:
    if not holds_key:
        raise Refusal(ErrorCode.NOT_OWNER, f"Only this server's owner can {what}.")


def require_may_open_room(*, holds_key: bool, classroom: bool, has_class: bool) -> None:
    if classroom or has_class:
        require_key(holds_key=holds_key, what="open a class's room" if has_class else "open a room here")


def sees_packs(*, holds_key: bool, classroom: bool) -> bool:
    return holds_key or not classroom


def reach(*, holds_key: bool, classroom: bool) -> Reach:
    return "all" if holds_key else "own" if classroom else "public"


def report_reader(identity: str | None, *, holds_key: bool, classroom: bool) -> str | None:
    """Whose reports they may read: `EVERYBODY`'s, their own, or with None nobody's."""
    if holds_key:
        return EVERYBODY
    return None if classroom else identity
