"""One player's tokens, and which of them may be tried on whatever answers at an address."""

from collections.abc import Callable, Iterable

from pydantic import BaseModel, ConfigDict

from kermis_protocol.address import Address
from kermis_protocol.challenge import MOST_PROOFS, Challenge
from kermis_protocol.errors import Refusal
from kermis_protocol.model import Identifier

FORWARDED = "forwarded"


class Key(BaseModel):
    """A token whose server is known. It is only ever proved, never sent. A stored format."""

    model_config = ConfigDict(extra="allow")

    token: Identifier
    server: str
    forwarders: list[str] = []
    """Addresses that are known to pass connections on to that server, as Docker or a proxy does."""


class Keyring:
    def __init__(
        self,
        address: Address,
        keys: Iterable[Key] = (),
        *,
        loose_tokens: Iterable[str] = (),
        save: Callable[[Key], None] = lambda key: None,
    ) -> None:
        """`keys` come oldest first. `loose_tokens` were given at other addresses, by servers that had no id yet."""
        self.trusts_forwarder: bool | None = None
        """The player's answer to the refusal `forwarded`."""
        self._address = address
        self._keys = {key.token: key for key in keys}
        self._loose_tokens = list(loose_tokens)
        self._save = save

    def key_of(self, token: str | None) -> Key | None:
        return self._keys.get(token or "")

    def tokens_to_prove(self, latest: str | None, challenge: Challenge, *, is_direct: bool) -> list[str]:
        """`latest` is the token last used at this address. Raises `Refusal` if the player has to be asked.

        A stranger who passes the connection on to the real server learns no token, but could act as the player.
        The oldest key comes first, since an impostor may have handed out an identity of its own since.
        """
        keys = [key for key in self._keys.values() if key.server == challenge.server]
        is_trusted = is_direct or self.trusts_forwarder
        tokens = [key.token for key in keys if is_trusted or str(self._address) in key.forwarders]
        if latest and latest not in self._keys:
            tokens.append(latest)
        loose_tokens = [token for token in self._loose_tokens if token not in self._keys]
        if (keys or loose_tokens) and not tokens and not is_direct and self.trusts_forwarder is None:
            message = f"{self._address} is not the server itself, but passes the connection on to it."
            raise Refusal(FORWARDED, message)
        tokens = list(dict.fromkeys(tokens + loose_tokens if is_trusted else tokens))
        del tokens[MOST_PROOFS // 2 : -MOST_PROOFS // 2]  # an impostor can add keys, but cannot crowd the first out
        return tokens

    def keep(self, token: str, challenge: Challenge, *, is_direct: bool) -> None:
        known = self._keys.get(token)
        key = known or Key(token=token, server=challenge.server)
        if not is_direct and str(self._address) not in key.forwarders:
            key = key.model_copy(update={"forwarders": [*key.forwarders, str(self._address)]})
        if key is not known:
            self._keys[token] = key
            self._save(key)
