"""A pack's mp3 files, and the places where they are looked for."""

import hashlib
import posixpath
from pathlib import Path, PureWindowsPath
from typing import Protocol
from zipfile import ZipFile

MAX_SOUND_BYTES = 5 * 2**20
_TAG_HEAD_BYTES = 10
_OLD_TAG_BYTES = 128


class Media(Protocol):
    def read(self, name: str) -> bytes:
        """No more than is needed to see that it is too large. Raises `ValueError`, which ends "the sound … "."""


class FolderMedia:
    """Never reaches out of its folder, also not by a link. Either kind of slash works."""

    def __init__(self, folder: Path, *others: str) -> None:
        """`others` are folders inside it that are tried as well."""
        self.touched: list[Path] = []
        """Every file whose change could change the outcome."""
        self._home = folder.resolve()
        self._others = others

    def read(self, name: str) -> bytes:
        for inner in ("", *self._others):
            self.touched.append(path := self._inside(PureWindowsPath(inner, name)))
            try:
                if path.is_file():
                    with path.open("rb") as file:
                        return file.read(MAX_SOUND_BYTES + 1)
            except OSError as error:
                raise ValueError(f"cannot be read: {error.strerror}") from error
        raise ValueError("is missing")

    def _inside(self, relative: PureWindowsPath) -> Path:
        try:
            path = self._home.joinpath(*relative.parts).resolve()
        except (OSError, RuntimeError, ValueError):  # such as links that go round in a circle
            path = None
        if path is None or relative.anchor or not path.is_relative_to(self._home):
            raise ValueError("leads out of the pack's folder")
        return path


class ZipMedia:
    """Read into memory and never unpacked, so no name in a zip can write anywhere."""

    def __init__(self, archive: ZipFile, folder: str) -> None:
        self._archive = archive
        self._folder = folder
        self._members = {name.replace("\\", "/").casefold(): name for name in archive.namelist()}
        self._by_file_name: dict[str, list[str]] = {}
        for key, name in self._members.items():
            self._by_file_name.setdefault(posixpath.basename(key), []).append(name)

    def read(self, name: str) -> bytes:
        key = posixpath.normpath(posixpath.join(self._folder, name.replace("\\", "/"))).casefold()
        members = [self._members[key]] if key in self._members else self._by_file_name.get(posixpath.basename(key), [])
        if len(members) != 1:
            raise ValueError("is missing from the zip")
        with self._archive.open(members[0]) as file:
            return file.read(MAX_SOUND_BYTES + 1)


def bare_sound(data: bytes) -> bytes:
    """The audio without its ID3 tags, since a title could give the answer away. Raises `ValueError`."""
    if len(data) > MAX_SOUND_BYTES:
        raise ValueError(f"is larger than {MAX_SOUND_BYTES // 2**20} MiB")
    start = 0
    while data.startswith(b"ID3", start):
        head = data[start : start + _TAG_HEAD_BYTES].ljust(_TAG_HEAD_BYTES)
        size = sum(byte << 7 * place for place, byte in enumerate(reversed(head[6:])))
        start += size + _TAG_HEAD_BYTES * (2 if head[5] & 0x10 else 1)  # the flag for a footer
    data = data[start:]
    if data[-_OLD_TAG_BYTES:].startswith(b"TAG"):
        data = data[:-_OLD_TAG_BYTES]
    data = data.lstrip(b"\0")
    if len(data) < 4 or data[0] != 0xFF or data[1] & 0xE6 != 0xE2:  # the sync bits, and layer III
        raise ValueError("is not an mp3")
    return data


def sound_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
