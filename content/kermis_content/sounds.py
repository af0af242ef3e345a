"""A pack's mp3 files."""

import hashlib
from pathlib import Path

MAX_SOUND_BYTES = 5 * 2**20
_TAG_HEAD_BYTES = 10
_OLD_TAG_BYTES = 128


def read_sound(path: Path) -> bytes:
    """The audio without its ID3 tags, since a title could give the answer away. Raises `ValueError` or `OSError`."""
    with path.open("rb") as file:
        data = file.read(MAX_SOUND_BYTES + 1)
    if len(data) > MAX_SOUND_BYTES:
        raise ValueError(f"is larger than {MAX_SOUND_BYTES // 2**20} MiB")
    while data.startswith(b"ID3"):
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(data[6:_TAG_HEAD_BYTES])))
        has_footer = len(data) > _TAG_HEAD_BYTES and data[5] & 0x10
        data = data[size + _TAG_HEAD_BYTES * (2 if has_footer else 1) :]
    if data[-_OLD_TAG_BYTES:].startswith(b"TAG"):
        data = data[:-_OLD_TAG_BYTES]
    data = data.lstrip(b"\0")
    if len(data) < 4 or data[0] != 0xFF or data[1] & 0xE6 != 0xE2:  # the sync bits, and layer III
        raise ValueError("is not an mp3")
    return data


def sound_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
