"""The places where a pack's sounds and pictures are looked for."""

import posixpath
from pathlib import Path, PureWindowsPath
from typing import Protocol
from zipfile import ZipFile

MOST_MEDIA_BYTES = 64 * 2**20
"""Of one file, before it is converted."""


class Missing(ValueError):
    """Only that: the file may yet be made."""


class Media(Protocol):
    def read(self, name: str) -> bytes:
        """No more than is needed to see that it is too large. Raises `ValueError`, which ends "the sound … "."""


class FolderMedia:
    """Never reaches out of its folder, also not by a link. Either kind of slash works."""

    def __init__(self, folder: Path, *others: str) -> None:
        """`others` are folders inside it that are tried as well."""
        self.touched: dict[Path, None] = {}
        """Every file or folder whose change could change the outcome."""
        self._home = folder.resolve()
        self._others = others

    def read(self, name: str) -> bytes:
        for inner in ("", *self._others):
            path = self.inside(PureWindowsPath(inner, name))
            try:
                self.touched[path if path.parent.is_dir() else path.parent] = None
                if path.is_file():
                    with path.open("rb") as file:
                        return file.read(MOST_MEDIA_BYTES + 1)
            except OSError as error:
                raise ValueError(f"cannot be read: {error.strerror}") from error
        raise Missing("is missing")

    def inside(self, relative: PureWindowsPath) -> Path:
        """Raises `ValueError`."""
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
            raise Missing("is missing from the zip")
        with self._archive.open(members[0]) as file:
            return file.read(MOST_MEDIA_BYTES + 1)


def folder_media(pack_file: Path) -> FolderMedia:
    own = (pack_file.stem, sound_folder(pack_file).name)
    return FolderMedia(pack_file.parent, *own, "sounds", "audio", "pictures", "images", "media", "collection.media")


def sound_folder(pack_file: Path) -> Path:
    """Where Kermis itself puts a pack's sounds."""
    return pack_file.with_name(f"{pack_file.stem}-sounds")
