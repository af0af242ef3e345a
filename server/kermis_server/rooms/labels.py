"""Room codes, and the texts that people give to themselves and their rooms."""

import secrets
from collections.abc import Container
from itertools import count

from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.text import clean_text, name_key
from kermis_server.config import Config

CODE_ALPHABET = "CDFHJKMNPQRTVWXY3479"
"""No two of these look alike, none looks like one that is left out, and without vowels they spell nothing."""
_CODE_LENGTH = 4
_TRIES_A_LENGTH = 8


def new_code(taken: Container[str]) -> str:
    codes = (
        "".join(secrets.choice(CODE_ALPHABET) for _ in range(_CODE_LENGTH + tries // _TRIES_A_LENGTH))
        for tries in count()
    )
    return next(code for code in codes if code not in taken)


def checked_name(name: str, longest: int) -> str:
    return _checked(name, longest, "A name", ErrorCode.BAD_NAME, "name")


def checked_own_name(name: str, config: Config) -> str:
    """One that somebody gives to themselves."""
    name = checked_name(name, config.max_name_length)
    if not config.classroom:
        return name
    from kermis_content.rude_names import is_rude

    if is_rude(name):
        raise Refusal(ErrorCode.BAD_NAME, "That name is not for a classroom. Choose another.", field="name")
    return name


def checked_title(title: str, longest_name: int) -> str:
    return _checked(title, 2 * longest_name, "A room's title", ErrorCode.BAD_TEXT, "title")


def checked_chat(text: str, longest: int) -> str:
    return _checked(text, longest, "A line of chat", ErrorCode.BAD_TEXT, "text")


def _checked(text: str, longest: int, what: str, code: ErrorCode, field: str) -> str:
    text = clean_text(text)
    if not name_key(text):
        raise Refusal(code, f"{what} needs at least one visible character.", field=field)
    if len(text) > longest:
        raise Refusal(code, f"{what} can be {longest} characters long at most, and this has {len(text)}.", field=field)
    return text
