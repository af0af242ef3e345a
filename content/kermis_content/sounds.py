"""Any sound as an mp3 without tags, which every client can play, and whose title cannot give an answer away."""

from collections.abc import Iterator
from io import BytesIO
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from av import AudioFrame

MOST_SOUND_BYTES = 5 * 2**20
MOST_SECONDS = 600
"""Of one that is converted. At `_BITS_A_SECOND` that is within `MOST_SOUND_BYTES`."""
SOUND_ENDINGS = "mp3|wav|og[ag]|opus|flac|m4a|aac|webm"
_RATE = 32_000
_BITS_A_SECOND = 64_000
_CONTAINERS = "wav,ogg,flac,mov,aac,matroska,mp3"
"""FFmpeg also knows playlists, which would make it open other files."""
_TAG_HEAD_BYTES = 10
_OLD_TAG_BYTES = 128


def as_mp3(data: bytes) -> bytes:
    """Raises `ValueError`, which ends "the sound … "."""
    bare = _without_tags(data)
    if len(bare) < 4 or bare[0] != 0xFF or bare[1] & 0xE6 != 0xE2:  # the sync bits, and layer III
        return _converted(data)
    if len(bare) > MOST_SOUND_BYTES:
        raise ValueError(f"is larger than {MOST_SOUND_BYTES // 2**20} MiB")
    return bare


def _without_tags(data: bytes) -> bytes:
    start = 0
    while data.startswith(b"ID3", start):
        head = data[start : start + _TAG_HEAD_BYTES].ljust(_TAG_HEAD_BYTES)
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:])))
        start += size + _TAG_HEAD_BYTES * (2 if head[5] & 0x10 else 1)  # the flag for a footer
    data = data[start:]
    if data[-_OLD_TAG_BYTES:].startswith(b"TAG"):
        data = data[:-_OLD_TAG_BYTES]
    return data.lstrip(b"\0")


def _converted(data: bytes) -> bytes:
    import av

    encoder, mp3 = av.AudioCodecContext.create("libmp3lame", "w"), bytearray()
    encoder.sample_rate, encoder.bit_rate, encoder.layout, encoder.format = _RATE, _BITS_A_SECOND, "mono", "s16p"
    try:
        for frame in _frames(data):
            mp3 += b"".join(map(bytes, encoder.encode(frame)))
            if 8 * len(mp3) > MOST_SECONDS * _BITS_A_SECOND:
                break
        else:
            mp3 += b"".join(map(bytes, encoder.encode(None)))
    except (av.FFmpegError, LookupError, ValueError, OSError):
        mp3.clear()
    if not mp3:
        raise ValueError("is not an mp3, WAV, OGG, FLAC or M4A that can be played: export it as mp3, as with Audacity")
    if 8 * len(mp3) > MOST_SECONDS * _BITS_A_SECOND:
        raise ValueError(f"is longer than {MOST_SECONDS // 60} minutes")
    return bytes(mp3)


def _frames(data: bytes) -> Iterator["AudioFrame"]:
    import av

    with av.open(BytesIO(data), "r", options={"format_whitelist": _CONTAINERS}, metadata_errors="ignore") as file:
        for frame in file.decode(audio=0):
            frame.pts = None  # a recorder's own times may have gaps, which the encoder refuses
            yield frame
