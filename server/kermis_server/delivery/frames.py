"""Messages as the bytes that go on a socket. A server's frames are unmasked, so one serves every reader."""

from collections.abc import Sequence
from typing import NewType

from pydantic import BaseModel
from websockets import frames

from kermis_protocol.codec import encode, encode_room_list, encode_view

Framed = NewType("Framed", bytes)
"""One or more whole WebSocket frames."""


def frame(message: BaseModel) -> Framed:
    return _framed(encode(message))


def frame_view(now: int, encoded_view: bytes) -> Framed:
    return _framed(encode_view(now, encoded_view))


def frame_room_list(encoded_summaries: Sequence[bytes]) -> Framed:
    return _framed(encode_room_list(encoded_summaries))


def _framed(payload: bytes) -> Framed:
    return Framed(frames.Frame(frames.BINARY, payload).serialize(mask=False))
