"""Why something was refused: a stable code for programs, and a sentence for people."""

from enum import StrEnum, auto

from pydantic import ValidationError

from kermis_protocol.model import GameData
from kermis_protocol.text import clean_text

_MOST_PROBLEMS = 3
_LONGEST_MESSAGE = 400


class ErrorCode(StrEnum):
    BAD_MESSAGE = auto()
    WRONG_PROTOCOL = auto()
    HELLO_FIRST = auto()
    BAD_NAME = auto()
    BAD_TEXT = auto()
    CHAT_OFF = auto()
    SERVER_PASSWORD = auto()
    REPLACED = auto()
    TOO_FAST = auto()
    TOO_MANY_ATTEMPTS = auto()
    SERVER_FULL = auto()
    SERVER_STOPPING = auto()
    SERVER_FAULT = auto()
    UNKNOWN_GAME = auto()
    BAD_SETTINGS = auto()
    SETTINGS_MISSING = auto()
    PACK_TOO_SMALL = auto()
    PACK_NOT_READY = auto()
    BAD_UPLOAD = auto()
    NO_SUCH_ROOM = auto()
    ROOM_PASSWORD = auto()
    ROOM_LOCKED = auto()
    ROOM_FULL = auto()
    NAME_TAKEN = auto()
    LOOK_TAKEN = auto()
    BANNED = auto()
    IN_A_ROOM = auto()
    NOT_IN_A_ROOM = auto()
    NOT_HOST = auto()
    NO_SUCH_MEMBER = auto()
    NO_SUCH_BOARD = auto()
    BOARD_TAKEN = auto()
    WRONG_PHASE = auto()
    TOO_FEW_PLAYERS = auto()
    NOT_SEATED = auto()
    NOT_YOUR_TURN = auto()
    STALE_STEP = auto()
    TOO_EARLY = auto()
    BAD_MOVE = auto()
    OLD_CLIENT = auto()
    OWNER_KEY = auto()
    NOT_OWNER = auto()
    NOT_FOUND = auto()
    IN_USE = auto()


class Refusal(Exception):
    """Raised before anything has changed. The sender gets it as an `error` message.

    `message` is for any client to show, so it names no key or flag. What a client can act on is in the other fields.
    """

    def __init__(
        self,
        code: str,
        message: str,
        *,
        offer: GameData | None = None,
        field: str | None = None,
        asks_for: str | None = None,
        seat_is_away: bool = False,
    ) -> None:
        self.code = str(code)
        # A refusal may quote what was sent, and that is somebody's text.
        self.message = clean_text(message[:_LONGEST_MESSAGE])
        self.offer = offer
        """Settings with which it would work."""
        self.field = field and clean_text(field[:_LONGEST_MESSAGE])
        """The setting, or else the field of the request, that is at fault."""
        self.asks_for = asks_for
        """The field of `upload` that would make a file clear."""
        self.seat_is_away = seat_is_away
        """Whether a name that is taken is that of a seat which the host could give."""
        super().__init__(self.message)


def faulty_field(error: ValidationError) -> str | None:
    """The first, unless the fault lies between several."""
    return _field_name(error.errors(include_url=False, include_input=False)[0]["loc"]) or None


def explain(error: ValidationError, noun: str = "field") -> str:
    """A validation error as sentences that name each field at fault, without repeating its value."""
    sentences = []
    for problem in error.errors(include_url=False, include_input=False)[:_MOST_PROBLEMS]:
        name = _field_name(problem["loc"])
        reason = problem["msg"].removeprefix("Value error, ").rstrip(".")
        if problem["type"] == "extra_forbidden":
            sentences.append(f"There is no {noun} called '{name}'.")
        elif problem["type"] == "missing":
            sentences.append(f"The {noun} '{name}' is missing.")
        elif problem["type"] == "union_tag_not_found":
            sentences.append(f"The {noun} {problem['ctx']['discriminator']} is missing.")
        elif problem["type"] == "union_tag_invalid":
            context = problem["ctx"]
            sentences.append(f"The {noun} {context['discriminator']} cannot be '{context['tag'][:40]}'.")
        elif problem["type"] == "string_pattern_mismatch":
            sentences.append(f"The {noun} '{name}' is not written in the form that it needs.")
        elif name and reason.startswith("Input "):
            sentences.append(f"The {noun} '{name}' {reason.removeprefix('Input ')}.")
        else:
            sentences.append(f"The {noun} '{name}' is wrong: {reason}." if name else f"{reason}.")
    return " ".join(sentences)


def _field_name(location: tuple[int | str, ...]) -> str:
    return next((part for part in reversed(location) if isinstance(part, str)), "")
