"""The replay format: gzip around a msgpack header, followed by `[match time, seat or nil, view]` frames.

A replay holds the views that were shown, not the moves, so it plays the same after the rules have changed.
"""

import gzip
import io
import zlib
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, NamedTuple

import msgpack
from pydantic import ValidationError

from kermis_protocol.codec import Unreadable, clean_tree, encode, pack
from kermis_protocol.errors import explain
from kermis_protocol.model import GameData, Milliseconds, Model, Timestamp
from kermis_protocol.updates import Match, Result

VERSION = 1
SUFFIX = ".kermis"
MAX_BYTES = 16 * 2**20
MAX_UNPACKED_BYTES = 128 * 2**20
MAX_FRAMES = 500_000
_MAX_ITEM_BYTES = 2**20
_CHUNK_BYTES = 32 * 2**10
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


class ReplayHeader(Model):
    format: Literal["kermis-replay"] = "kermis-replay"
    version: int = VERSION
    title: str
    finished_at: Timestamp
    duration_ms: Milliseconds
    match: Match
    result: Result


class Frame(NamedTuple):
    at: int
    encoded: bytes
    """Left encoded until it is shown: decoded, a long match would take twenty times the memory."""

    @property
    def view(self) -> GameData:
        """Raises `Unreadable`."""
        try:
            view: GameData = clean_tree(msgpack.unpackb(self.encoded, max_ext_len=0))
        except (ValueError, TypeError) as error:
            raise Unreadable("a view in it is damaged") from error
        return view


@dataclass(frozen=True)
class Replay:
    header: ReplayHeader
    tracks: dict[str | None, list[Frame]]
    """The public's frames under None, and each seat's where seats saw different things. In time order."""


class Recorder:
    """Compresses a match as it goes, so that its end costs little. Gzip members may simply be joined."""

    def __init__(self) -> None:
        self._compressed = bytearray()
        self._recent = bytearray()
        self._frames = 0
        self._unpacked_bytes = 0

    @property
    def _too_long(self) -> bool:
        return (
            self._frames > MAX_FRAMES
            or self._unpacked_bytes > MAX_UNPACKED_BYTES - _MAX_ITEM_BYTES
            or len(self._compressed) > MAX_BYTES - _MAX_ITEM_BYTES
        )

    def add(self, at: int, seat: str | None, encoded_view: bytes) -> None:
        if self._too_long:
            return
        frame = b"\x93" + pack(at) + pack(seat) + encoded_view
        self._frames += 1
        self._unpacked_bytes += len(frame)
        self._recent += frame
        if len(self._recent) > 8 * _CHUNK_BYTES:
            self.tidy()

    def tidy(self) -> None:
        """Call it at a quiet moment, and `add` seldom has to compress while a player waits."""
        if len(self._recent) > _CHUNK_BYTES:
            self._compressed += _compress(self._recent)
            self._recent.clear()

    def finish(self, header: ReplayHeader) -> bytes | None:
        """The replay file, or None if the match was longer than a reader would accept."""
        if self._too_long:
            return None
        return _compress(encode(header)) + self._compressed + _compress(self._recent)


def read_replay(data: bytes) -> Replay:
    """Raises `Unreadable`, and nothing else, whatever the bytes."""
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            unpacked = file.read(MAX_UNPACKED_BYTES + 1)
    except gzip.BadGzipFile as error:
        raise Unreadable("it is not a Kermis replay, or it is damaged") from error
    except (EOFError, zlib.error) as error:
        raise Unreadable("it is cut short or damaged") from error
    if len(unpacked) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"it unpacks to more than {MAX_UNPACKED_BYTES // 2**20} MiB")
    unpacker = msgpack.Unpacker(io.BytesIO(unpacked), max_buffer_size=_MAX_ITEM_BYTES, max_ext_len=0)
    header = _read_header(unpacker)
    tracks: dict[str | None, list[Frame]] = {}
    for seat, frame in _read_frames(unpacker, unpacked):
        track = tracks.setdefault(seat, [])
        if not (track[-1].at if track else 0) <= frame.at <= header.duration_ms:
            raise Unreadable("its views are out of order")
        track.append(frame)
    if None not in tracks:
        raise Unreadable("it holds no views")
    return Replay(header, tracks)


def with_only_seats(replay: bytes, seats: Container[str]) -> Iterator[bytes]:
    """A replay of our own with the public's views and those seats', in pieces that each take about a millisecond."""
    packer, pending, is_at_header = zlib.compressobj(1, wbits=_GZIP_WINDOW), b"", True
    with gzip.GzipFile(fileobj=io.BytesIO(replay)) as file:
        while chunk := file.read(_CHUNK_BYTES):
            pending += chunk
            unpacker, kept, done = msgpack.Unpacker(io.BytesIO(pending), read_size=_CHUNK_BYTES), bytearray(), 0
            with suppress(msgpack.OutOfData):  # the rest of that item is in the next chunk
                while True:
                    seat = None if is_at_header else _read_up_to_view(unpacker)
                    unpacker.skip()
                    if seat is None or seat in seats:
                        kept += pending[done : unpacker.tell()]
                    done, is_at_header = unpacker.tell(), False
            pending = pending[done:]
            yield packer.compress(kept)
    yield packer.flush()


def _read_up_to_view(unpacker: msgpack.Unpacker) -> object:
    """Gives the frame's seat."""
    unpacker.read_array_header()
    unpacker.skip()
    return unpacker.unpack()


def _read_header(unpacker: msgpack.Unpacker) -> ReplayHeader:
    try:
        fields = clean_tree(unpacker.unpack())
    except (ValueError, TypeError, msgpack.UnpackException):
        fields = None
    if not isinstance(fields, dict) or fields.get("format") != "kermis-replay":
        raise Unreadable("it is not a Kermis replay")
    if isinstance(version := fields.get("version"), int) and version > VERSION:
        raise Unreadable("it was made by a newer Kermis, so update this one")
    try:
        return ReplayHeader.model_validate(fields, extra="ignore")
    except ValidationError as error:
        raise Unreadable(f"its header is damaged ({explain(error).rstrip('.')})") from None


def _read_frames(unpacker: msgpack.Unpacker, unpacked: bytes) -> Iterator[tuple[str | None, Frame]]:
    for _ in range(MAX_FRAMES + 1):
        if unpacker.tell() == len(unpacked):
            return
        try:
            length, at, seat = unpacker.read_array_header(), unpacker.unpack(), unpacker.unpack()
            start = unpacker.tell()
            unpacker.skip()
        except (ValueError, TypeError, msgpack.UnpackException) as error:
            raise Unreadable("a view in it is damaged") from error
        view = unpacked[start : unpacker.tell()]
        if length != 3 or type(at) is not int or not isinstance(seat, str | None) or len(view) > _MAX_ITEM_BYTES:
            raise Unreadable("a view in it is damaged")
        yield seat, Frame(at, view)
    raise Unreadable(f"it holds more than {MAX_FRAMES:,} views")


def _compress(data: bytes | bytearray) -> bytes:
    return gzip.compress(data, compresslevel=1, mtime=0)
