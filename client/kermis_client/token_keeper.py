"""Writes down who a connection has been welcomed as, so that the player can come back."""

from kermis_client.connection import Connection
from kermis_client.connection.keyring import Keyring
from kermis_client.profile import Profile
from kermis_protocol import updates

_MOST_NAMES = 10


class TokenKeeper:
    """A listener of the connection. The keyring saves its own keys; this adds other names, and keyless tokens."""

    def __init__(self, profile: Profile, connection: Connection, keyring: Keyring, name: str) -> None:
        self._profile = profile
        self._connection = connection
        self._keyring = keyring
        self._name = name
        self._names = {name}
        self._keep_keyless()

    def __call__(self, update: updates.Update | None) -> None:
        if isinstance(update, updates.Welcome):
            self._keep_keyless()
        elif isinstance(update, updates.Room) and (given := self._connection.state.name) not in self._names:
            self._names.add(given)
            if len(self._names) < _MOST_NAMES:
                self._keep_under(given)

    def _keep_keyless(self) -> None:
        if (token := self._connection.token) and not self._keyring.key_of(token):
            self._profile.keep_token(self._connection.address, self._name, token)

    def _keep_under(self, given: str) -> None:
        """The host has renamed us, and we may come back under either name, unless another player here has that."""
        profile, address, token = self._profile, self._connection.address, self._connection.token
        if not token or profile.token(address, given):
            return
        if (key := self._keyring.key_of(token)) is None:
            profile.keep_token(address, given, token)
        elif all(other.server != key.server for other in profile.keys(given)):
            profile.keep_key(given, key)
