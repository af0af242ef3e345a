"""What the client remembers between runs. It plays on without, if its folder cannot be written."""

import getpass
import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import platformdirs
from pydantic import BaseModel, ConfigDict, Field

from kermis_client.connection.keyring import Key, Keyring
from kermis_protocol.address import Address
from kermis_protocol.text import clean_text, name_key

_RECENT_SERVERS = 6


class Preferences(BaseModel):
    """A stored format: new fields need defaults, and those of a newer version are kept."""

    model_config = ConfigDict(extra="allow")

    name: str = Field("", title="Your name", description="How others see you. On a server, each name is a player.")
    animations: bool = Field(
        True, title="Motion and flashes", description="Off stills the scenery, and drops fades, flares and blinking."
    )
    bell: bool = Field(False, title="Bell on your turn", description="Rings the terminal's bell when you are up.")
    volume: int = Field(7, ge=0, le=10, title="Volume", description="In a room, - and + change it too.")
    muted: bool = Field(False, title="Mute", description="Sounds are then shown as captions. In a room, 0 mutes.")
    music: bool = Field(True, title="Music", description="A tune in the lobby, and in games that have one.")
    keys: dict[str, dict[str, str]] = {}
    recent: list[str] = []


class Profile:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or platformdirs.user_data_path("kermis", appauthor=False) / "profile"
        self.trouble: str | None = None
        """The latest reason why something could not be read or kept."""
        self._file = self.folder / "preferences.json"
        self.preferences = self._load() or Preferences()
        self._secret = self._read(self.folder / "device") or self._new_secret()

    @property
    def name(self) -> str:
        with suppress(KeyError, OSError, ImportError):
            return self.preferences.name or clean_text(getpass.getuser())[:20].title() or "Player"
        return "Player"

    @property
    def replay_folder(self) -> Path:
        return self.folder / "replays"

    def change(self, **changes: Any) -> None:
        """On top of what is on disk, since another terminal may have changed that."""
        self.preferences = (self._load() or self.preferences).model_copy(update=changes)
        self._write(self._file, self.preferences.model_dump_json(indent=2))

    def remember_server(self, address: Address) -> None:
        others = [known for known in self.preferences.recent if known != str(address)]
        self.change(recent=[str(address), *others][:_RECENT_SERVERS])

    def keyring(self, address: Address, name: str) -> Keyring:
        loose = [self._read(self._first_token_file(address, name))]
        for recent in self.preferences.recent:
            with suppress(ValueError):
                known = Address.parse(recent)
                loose += [self._read(self._first_token_file(known, name)), self.token(known, name)]
        return Keyring(address, self.keys(name), loose_tokens=filter(None, loose), save=partial(self.keep_key, name))

    def keys(self, name: str) -> list[Key]:
        """The oldest first."""
        keys = []
        for path in sorted(self._key_folder(name).glob("*.json")):
            with suppress(ValueError):
                keys.append(Key.model_validate_json(self._read(path) or ""))
        return keys

    def keep_key(self, name: str, key: Key) -> None:
        """A file each, so that no server can have the key of another overwritten."""
        folder, ending = self._key_folder(name), f"{_file_name(key.token)}.json"
        files = list(folder.glob("*.json"))
        known = next((path for path in files if path.name.endswith(ending)), None)
        self._write(known or folder / f"{len(files):06}-{ending}", key.model_dump_json())

    def token(self, address: Address, name: str) -> str | None:
        """From a server of the first release, which can only be told by its address."""
        return self._read(self._token_file(address, name))

    def keep_token(self, address: Address, name: str, token: str) -> None:
        if token == (former := self.token(address, name)):
            return
        if former and not self._read(first := self._first_token_file(address, name)):
            self._write(first, former)
        self._write(self._token_file(address, name), token)

    def device(self, address: Address) -> str:
        """Different for each server, so that two servers cannot tell that they have met the same machine."""
        return hmac.digest(self._secret.encode(), _server_key(address).encode(), "sha256").hex()[:32]

    def _token_file(self, address: Address, name: str) -> Path:
        """A file each, so that two terminals never overwrite each other's."""
        return self.folder / "tokens" / _file_name(f"{_server_key(address)} {name_key(name)}")

    def _first_token_file(self, address: Address, name: str) -> Path:
        """For a token that another server at that address has displaced. Its own may come back."""
        return self._token_file(address, name).with_suffix(".first")

    def _key_folder(self, name: str) -> Path:
        return self.folder / "keys" / _file_name(name_key(name))

    def _new_secret(self) -> str:
        secret = secrets.token_hex(16)
        self._write(self.folder / "device", secret)
        return secret

    def _load(self) -> Preferences | None:
        if (text := self._read(self._file)) is None:
            return None
        try:
            return Preferences.model_validate_json(text)
        except ValueError:
            kept = self._file.with_suffix(".damaged")
            self.trouble = f"Your options could not be read, so they are back to normal. The old file is {kept}."
            with suppress(OSError):
                self._file.replace(kept)
            return None

    def _read(self, path: Path) -> str | None:
        try:
            return path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError:
            return None

    def _write(self, path: Path, text: str) -> None:
        draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            draft.touch(mode=0o600)
            draft.write_text(text, encoding="utf-8")
            draft.replace(path)
        except OSError as error:
            self.trouble = f"Cannot save to {self.folder} ({error.strerror}), so a restart would cost your seat."


def _file_name(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _server_key(address: Address) -> str:
    return f"{'127.0.0.1' if address.host == 'localhost' else address.host} {address.port}"
