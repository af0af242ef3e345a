"""The base of every schema, and the small types that many share."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Role = Literal["player", "spectator"]
Phase = Literal["lobby", "countdown", "playing", "paused", "finished"]
MOST = 2**31
Count = Annotated[int, Field(ge=0, le=MOST)]
Coordinate = Annotated[int, Field(ge=0, le=10_000)]
Milliseconds = Annotated[int, Field(ge=0, le=2**48)]
Timestamp = Annotated[int, Field(ge=0, le=2**34, description="Seconds since 1970, UTC.")]
Identifier = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")]
"""A player id, match id, room code or game name. Safe to put in a file name or a URL."""

GameData = dict[str, Any]
"""Settings, a move or a view inside a message. The game's own schema validates it in a second step."""


class Model(BaseModel):
    """Strict and frozen. A client relaxes `extra` when it reads, so that a newer server can add fields."""

    model_config = ConfigDict(
        strict=True,
        frozen=True,
        extra="forbid",
        allow_inf_nan=False,
        hide_input_in_errors=True,
        defer_build=True,
    )


class BaseRequest(Model):
    ref: Count | None = Field(None, description="If given, `done` or `error` comes back with the same `ref`.")

    @classmethod
    def type_name(cls) -> str:
        """Its `type`, which is also what a room's `allowed` calls it."""
        return str(cls.model_fields["type"].default)
