"""The secrets that a hello may hold: the server's password, and its owner key."""

import hmac

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.requests import Hello
from kermis_server.net.guess_limits import GuessLimits
from kermis_server.rooms.services import Services


def check_secrets(hello: Hello, address: str, services: Services, guesses: GuessLimits, *, is_known: bool) -> None:
    """Raises `Refusal`. The key does for the password too."""
    if hello.owner_key is not None:
        guesses.of_owner_key.require_left(address)
        if not services.store.owner_key.fits(hello.owner_key):
            guesses.of_owner_key.count_wrong(address)
            raise Refusal(ErrorCode.OWNER_KEY, "That is not this server's owner key. It may have been replaced.")
    elif secret := services.config.password:
        if not is_known:  # someone who has been in before is not kept out by a neighbour's guessing
            guesses.by_address.require_left(address)
        if not hello.password:
            raise Refusal(ErrorCode.SERVER_PASSWORD, "This server has a password. Ask its host for it.")
        if not hmac.compare_digest(hello.password.encode(), secret.get_secret_value().encode()):
            guesses.by_address.count_wrong(address)
            raise Refusal(ErrorCode.SERVER_PASSWORD, "That is not this server's password.")
