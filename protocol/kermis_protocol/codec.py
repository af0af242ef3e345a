"""Messages to bytes and back: one msgpack map a frame."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import msgpack
from pydantic import BaseModel, TypeAdapter, ValidationError

from kermis_protocol import PROTOCOL
from kermis_protocol.errors import ErrorCode, Refusal, explain, faulty_field
from kermis_protocol.model import MOST
from kermis_protocol.requests import Request
from kermis_protocol.text import clean_text
from kermis_protocol.updates import Update

REQUEST_DEPTH = 8
_REQUEST_ITEMS = 256
_UPDATE_DEPTH = 16
_LONGEST_TEXT = 2000
_VIEW_HEAD = b"\x83" + b"".join(msgpack.packb(word) for word in ("type", "view", "now"))
_ROOMS_HEAD = b"\x82" + b"".join(msgpack.packb(word) for word in ("type", "rooms", "rooms"))
_VIEW_KEY = msgpack.packb("view")

pack = msgpack.Packer().pack
"""For the server's event loop alone. `msgpack.packb` makes a packer for each call, which costs more than a move's."""


class Unreadable(ValueError):
    """Bytes from a server or a file that are not what they should be."""


class BadRequest(Refusal):
    """A request that does not fit its schema. It keeps the `ref`, so that its sender is not left waiting."""

    def __init__(self, code: str, message: str, fields: dict[str, Any], *, field: str | None = None) -> None:
        super().__init__(code, message, field=field)
        ref = fields.get("ref")
        self.ref = ref if type(ref) is int and 0 <= ref <= MOST else None


@cache
def request_adapter() -> TypeAdapter[Request]:
    return TypeAdapter(Request)


@cache
def update_adapter() -> TypeAdapter[Update]:
    return TypeAdapter(Update)


def encode(message: BaseModel) -> bytes:
    return msgpack.packb(message.model_dump())


def encode_view(now: int, encoded_view: bytes) -> bytes:
    """A `view` message around a view that is encoded already, so that each is encoded only once."""
    return _VIEW_HEAD + pack(now) + _VIEW_KEY + encoded_view


def encode_room_list(encoded_summaries: Sequence[bytes]) -> bytes:
    """A `rooms` message around summaries that are encoded already, so that a change costs one room's worth."""
    return _ROOMS_HEAD + msgpack.Packer().pack_array_header(len(encoded_summaries)) + b"".join(encoded_summaries)


def decode_request(frame: bytes, max_depth: int = REQUEST_DEPTH) -> Request:
    """Strict, for the server. Raises `Refusal`, and nothing else, whatever the bytes."""
    try:
        fields = msgpack.unpackb(frame, max_array_len=_REQUEST_ITEMS, max_map_len=_REQUEST_ITEMS, max_ext_len=0)
    except (ValueError, TypeError) as error:
        raise Refusal(ErrorCode.BAD_MESSAGE, "That frame is not one small msgpack map.") from error
    if not isinstance(fields, dict):
        raise Refusal(ErrorCode.BAD_MESSAGE, "A message must be a msgpack map with a 'type'.")
    if _is_deeper(fields, max_depth):
        raise BadRequest(ErrorCode.BAD_MESSAGE, f"A message may be nested {max_depth} levels deep at most.", fields)
    # Before validation, since another version's hello may have fields that this one would refuse.
    theirs = fields.get("protocol")
    if fields.get("type") == "hello" and isinstance(theirs, int) and theirs != PROTOCOL:
        raise BadRequest(ErrorCode.WRONG_PROTOCOL, protocol_mismatch(server=PROTOCOL, client=theirs), fields)
    try:
        return request_adapter().validate_python(fields)
    except ValidationError as error:
        raise BadRequest(ErrorCode.BAD_MESSAGE, explain(error), fields, field=faulty_field(error)) from None


def decode_update(frame: bytes) -> Update | None:
    """Lenient, for a client: unknown fields are dropped, and an unknown type gives None.

    All text comes out cleaned, because the server may be a stranger's. Raises `Unreadable`.
    """
    try:
        fields = msgpack.unpackb(frame, max_ext_len=0)
    except (ValueError, TypeError) as error:
        raise Unreadable("it is not msgpack") from error
    try:
        return update_adapter().validate_python(clean_tree(fields), extra="ignore")
    except ValidationError as error:
        if error.errors()[0]["type"] == "union_tag_invalid":
            return None
        raise Unreadable(explain(error)) from None


def protocol_mismatch(*, server: int, client: int) -> str:
    older = "server" if server < client else "client"
    return f"The server speaks protocol {server} and this client {client}: update Kermis on the {older}."


def clean_tree(value: Any, depth: int = _UPDATE_DEPTH) -> Any:
    """Decoded msgpack with every text in it cleaned and cut to a length that a screen can handle."""
    if isinstance(value, str):
        return clean_text(value[:_LONGEST_TEXT])
    if not isinstance(value, dict | list):
        return value
    if depth == 0:
        raise Unreadable("it is nested too deeply")
    if isinstance(value, list):
        return [clean_tree(item, depth - 1) for item in value]
    return {clean_tree(key): clean_tree(item, depth - 1) for key, item in value.items()}


def _is_deeper(container: dict[Any, Any] | list[Any], depth: int) -> bool:
    if depth == 0:
        return True
    for item in container.values() if isinstance(container, dict) else container:
        if type(item) in (dict, list) and _is_deeper(item, depth - 1):
            return True
    return False
