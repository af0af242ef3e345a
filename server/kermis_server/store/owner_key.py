"""The key by which a server knows its owner. It is a file, so that a command can replace it while the server runs."""

import hmac
import secrets
from contextlib import suppress
from pathlib import Path

from kermis_server.store.database import diagnose


class OwnerKey:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "owner.key"
        self._given: dict[str, str] = {}
        """What each holder gave in their latest hello."""

    def read(self) -> str:
        """Makes it, if there is none. Raises `StoreError`."""
        return self.current() or self.replace()

    def replace(self) -> str:
        draft, key = self._path.with_suffix(".draft"), secrets.token_urlsafe(24)
        try:
            draft.touch(mode=0o600)
            draft.write_text(f"{key}\n", encoding="ascii")
            draft.replace(self._path)
        except OSError as error:
            raise diagnose(error, self._path) from error
        return key

    def fits(self, key: str | None) -> bool:
        return bool(key and hmac.compare_digest(key.encode(), self.current().encode()))

    def note(self, identity: str, key: str | None) -> None:
        """`key` has been found to fit."""
        if key:
            self._given[identity] = key
        else:
            self._given.pop(identity, None)

    def is_held_by(self, identity: str | None) -> bool:
        return identity in self._given and self.fits(self._given[identity])

    def current(self) -> str:
        """Empty if there is none."""
        with suppress(OSError, ValueError):
            return self._path.read_text(encoding="utf-8-sig").strip()
        return ""
