"""Room passwords, which are stored salted and hashed."""

import hashlib
import hmac
import secrets

# Few rounds, because this runs on the event loop and a whole class may join at once. A room's password is
# a door code that is deleted with the room, and the docs tell people not to reuse a real one.
_ROUNDS = 1000


def hash_password(password: str | None) -> str | None:
    """None for no password, which an empty one is too."""
    if not password:
        return None
    salt = secrets.token_hex(16)
    return f"{_ROUNDS}${salt}${_derive(password, salt, _ROUNDS)}"


def password_fits(password: str, stored: str) -> bool:
    rounds, salt, expected = stored.split("$")
    return hmac.compare_digest(_derive(password, salt, int(rounds)), expected)


def _derive(password: str, salt: str, rounds: int) -> str:
    return hashlib.pbkdf2_hmac("sha256", password.encode(), salt.encode(), rounds).hex()
