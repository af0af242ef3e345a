"""What every game declares about itself to both sides."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import Field, ValidationError

from kermis_protocol.errors import ErrorCode, Refusal, explain, faulty_field
from kermis_protocol.model import Count, GameData, Model


class GameSettings(Model):
    """Give each field a title, a description and a range: the options form and the docs are made of them."""

    if TYPE_CHECKING:  # each game declares it, with its own range and its own place in the form
        seats: int


class GameMove(Model):
    kind: str
    step: int


class TimedMove(GameMove):
    """A move that is judged at `at`, the match time of the input event, if the server believes that."""

    at: int


class GameCommand(Model):
    """Something that the host can do in a running match."""

    kind: str


class GameView(Model):
    step: Count

    def dice_shown(self) -> dict[int, int]:
        """The faces in this view by draw number, for checking against the seed afterwards."""
        return {}


class HowTo(Model):
    """A short line of how to play. It names no key, since each client has its own controls."""

    text: str
    control: str | None = Field(None, description="What the line tells the player to do, such as `roll`.")


class ForACrowd(NamedTuple):
    """The game that a lobby suggests when more than `above` seats are taken."""

    game: str
    above: int
    reason: str


@dataclass(frozen=True)
class GameSpec:
    name: str
    title: str
    summary: str
    score_order: str
    """How its high scores are ranked, in a line."""
    min_seats: int
    settings: type[GameSettings]
    move: type[GameMove]
    view: type[GameView]
    how_to_play: tuple[HowTo, ...] = ()
    """Up to five lines."""
    bot_levels: tuple[str, ...] = ("easy", "normal", "hard")
    """The weakest first."""
    bot_caveat: Callable[[Any, str, int], str] = lambda settings, level, seats: ""
    """What the lobby should say of a bot of that level, with these settings and so many seats taken."""
    for_a_crowd: ForACrowd | None = None
    command: type[GameCommand] | None = None
    extras: tuple[type[Model], ...] = ()
    """The models of its `setup` and of its result's `details`, for the JSON Schema."""
    uses_sound: bool = False
    takes_boards: bool = False
    shares_keyboard: bool = False
    """Whether several people can take turns at one keyboard."""
    shares_cursors: bool = False
    one_line: tuple[str, ...] = ()
    """Settings that the options form also takes together, in this order with spaces between."""

    @property
    def is_timed(self) -> bool:
        """Whether a player's round trip counts in judging moves."""
        return issubclass(self.move, TimedMove)

    @cached_property
    def most_seats(self) -> int:
        return int(self.settings.model_json_schema()["properties"]["seats"]["maximum"])

    def parse_settings(self, settings: GameData | None) -> GameSettings:
        try:
            return self.settings.model_validate(settings or {})
        except ValidationError as error:
            message = explain(error, "setting")
            if any(problem["type"] == "extra_forbidden" for problem in error.errors()):
                message += f" {self.title} has: {', '.join(self.settings.model_fields)}."
            raise Refusal(ErrorCode.BAD_SETTINGS, message, field=faulty_field(error)) from None

    def parse_move(self, move: GameData) -> GameMove:
        try:
            return self.move.model_validate(move)
        except ValidationError as error:
            raise Refusal(ErrorCode.BAD_MOVE, f"That is not a move in {self.title}. {explain(error)}") from None

    def parse_command(self, command: GameData) -> GameCommand:
        if self.command is None:
            raise Refusal(ErrorCode.BAD_MOVE, f"{self.title} has no commands.")
        try:
            return self.command.model_validate(command)
        except ValidationError as error:
            raise Refusal(ErrorCode.BAD_MOVE, f"That is not a command in {self.title}. {explain(error)}") from None
