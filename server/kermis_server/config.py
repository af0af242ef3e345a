"""Everything that a server's owner can set. Flags, variables, TOML keys and the docs all come from here."""

import tomllib
from pathlib import Path
from typing import Any, Self

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, SecretStr, ValidationError, field_validator, model_validator

from kermis_protocol import DEFAULT_PORT
from kermis_protocol.address import Address
from kermis_protocol.codec import REQUEST_DEPTH
from kermis_protocol.command_line import at_home
from kermis_protocol.errors import explain


class CannotStart(Exception):
    """One sentence on why the server cannot run as it was asked to."""


def _limit(default: int, description: str, least: int = 1, most: int = 10**9) -> Any:
    return Field(default, ge=least, le=most, description=description)


def _seconds(default: float, description: str, least: float = 0) -> Any:
    return Field(default, ge=least, le=10**6, description=description)


class Config(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", hide_input_in_errors=True)

    host: str = Field("0.0.0.0", description="The address to listen on. 127.0.0.1 is this machine only.")
    port: int = _limit(DEFAULT_PORT, "The TCP port. 0 picks a free one.", least=0, most=65535)
    data: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("kermis", appauthor=False) / "server",
        description="The folder for the database.",
    )
    packs: Path | None = Field(None, description="A folder with your own question packs and commentary.")
    pack: Path | None = Field(None, description="One more question file, from anywhere on this machine.")
    columns: str | None = Field(None, description="What the question file's columns hold: question,right,wrong.")
    separator: str | None = Field(None, description="What separates its columns, such as ; or tab.")
    encoding: str | None = Field(None, description="Its encoding, such as cp1250.")
    board: list[str] = Field(
        [], description="An LED board's port: a device, COM3 or socket://HOST:PORT. May be repeated."
    )
    discovery: bool = Field(True, description="Announce the server on the LAN. --no-discovery turns that off.")
    password: SecretStr | None = Field(None, description="A password that every client must give.")
    classroom: bool = Field(
        False, description="For a school: only the owner key's holder opens rooms, and sees packs and reports."
    )
    tls_cert: Path | None = Field(None, description="A certificate in PEM format, to serve wss://.")
    tls_key: Path | None = Field(None, description="Its private key, if that is in a file of its own.")
    allow_origin: list[str] = Field([], description="A web origin whose pages may connect. May be repeated.")
    allow_host: list[str] = Field([], description="A DNS name under which browsers may play here. May be repeated.")

    countdown_seconds: float = _seconds(3, "The countdown before play starts or resumes.")
    restart_seconds: float = _seconds(5, "The countdown after a restart, from when the first member is back.")
    host_grace_seconds: float = _seconds(20, "How long a host may be away before the role moves.")
    absence_seconds: float = _seconds(300, "Between matches, how long an absent seat or empty room is kept.")
    abandon_seconds: float = _seconds(600, "How long an unfinished match is kept with nobody there.")

    hello_seconds: float = _seconds(10, "The time that a new connection has to say hello.", least=0.01)
    silence_seconds: float = _seconds(20, "How long a connection may leave a ping unanswered.", least=0.01)
    max_frame_bytes: int = _limit(4096, "The largest message from a client.", least=512)
    max_depth: int = _limit(REQUEST_DEPTH, "How deeply a client's message may be nested.", least=3, most=100)
    max_messages_per_second: int = _limit(200, "For each connection. More wait their turn; a flood is cut off.")
    max_chats_per_minute: int = _limit(60, "For each connection, in bursts of a third of that.", least=3)
    max_queries_per_second: int = _limit(10, "Requests for scores, matches, packs or spectators, for each connection.")
    max_chat_length: int = _limit(300, "Characters in a line of chat.", most=2000)
    max_name_length: int = _limit(24, "Characters in a name. A room's title may have twice as many.", most=100)
    max_rooms: int = _limit(5000, "Rooms on the server.")
    max_rooms_per_address: int = _limit(2500, "Open rooms that were created from one IP address.")
    max_members: int = _limit(2000, "Members of one room, spectators included.")
    max_match_events: int = _limit(200_000, "Moves and other events in one match. A longer match is voided.")
    max_connections: int = _limit(12_000, "Open connections.")
    max_connections_per_address: int = _limit(6000, "Open connections from one IP address.")
    max_wrong_attempts: int = _limit(10, "Wrong codes or passwords a minute, for each player.")
    max_wrong_attempts_per_address: int = _limit(1000, "The same for each IP address.")
    max_unsent_bytes: int = _limit(256 * 1024, "How far a reader may fall behind before it is dropped.")
    max_downloads: int = _limit(64, "Downloads that wait for a slow reader at once.")
    max_upload_megabytes: int = _limit(8, "A question file that a room's host sends. 0 allows none.", least=0, most=64)
    max_all_uploads_megabytes: int = _limit(256, "The uploads of all open rooms together.")
    max_replay_megabytes: int = _limit(500, "Replay storage. The oldest go first; results stay.", least=0)

    @property
    def own_host(self) -> str:
        """Where a program on the same machine reaches the server."""
        return {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)

    @field_validator("data", "packs", "pack", "tls_cert", "tls_key")
    @classmethod
    def _at_home(cls, path: Path | None) -> Path | None:
        """A shell leaves the ~ of --data=~/kermis as it is."""
        return path and at_home(path)

    @field_validator("allow_host")
    @classmethod
    def _as_browsers_send_them(cls, names: list[str]) -> list[str]:
        return [Address.parse(name).host.encode("idna").decode().removesuffix(".") for name in names]

    @model_validator(mode="after")
    def _key_needs_certificate(self) -> Self:
        if self.tls_key and not self.tls_cert:
            raise ValueError("A TLS key needs its certificate: add --tls-cert")
        return self


def load_config(given: dict[str, Any], file: Path | None) -> Config:
    """`given` wins over the file. With no file named, server.toml in the user's config folder is read."""
    usual = platformdirs.user_config_path("kermis", appauthor=False) / "server.toml"
    file = file or (usual if usual.is_file() else None)
    try:
        return Config.model_validate((_read_toml(file) if file else {}) | given)
    except ValidationError as error:
        raise CannotStart(explain(error, "option")) from None


def _read_toml(file: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from error
    except ValueError as error:
        raise CannotStart(f"{file} is not valid TOML: {error}.") from error
    values = {key.replace("-", "_"): value for key, value in table.items()}
    for key, field in Config.model_fields.items():
        if field.annotation in (Path, Path | None) and isinstance(values.get(key), str):
            values[key] = file.parent / at_home(values[key])
    return values
