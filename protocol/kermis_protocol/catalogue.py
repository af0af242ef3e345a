"""What a server can play, as `GET /catalogue` gives it: all that a client needs to offer a game that it can draw."""

from collections.abc import Iterable
from typing import Any

from pydantic import Field

from kermis_protocol import PROTOCOL, REVISION
from kermis_protocol.games.spec import GameSpec, HowTo
from kermis_protocol.model import Count, GameData, Identifier, Model
from kermis_protocol.playlist import PRESETS, Act, brisk_act


class CatalogueGame(Model):
    name: Identifier
    title: str
    summary: str
    how_to_play: list[HowTo]
    settings_schema: dict[str, Any] = Field(description="A JSON Schema, with a title and a default for each setting.")
    bot_levels: list[str] = Field(description="The weakest first.")
    min_seats: Count
    score_order: str = Field(description="How its high scores are ranked.")
    uses_sound: bool
    takes_boards: bool = Field(description="Whether an LED board can take a seat, or mirror the rounds.")
    playlist_settings: GameData = Field({}, description="Brisk ones, for when a host adds it to a playlist.")


class CataloguePreset(Model):
    name: Identifier
    title: str
    acts: list[Act] = Field(description="For `set_playlist`.")
    last_counts_double: bool = False


class Catalogue(Model):
    protocol: Count
    revision: Count
    games: list[CatalogueGame]
    presets: list[CataloguePreset]


def catalogue_of(specs: Iterable[GameSpec]) -> Catalogue:
    """With the presets that need no other games."""
    games = {spec.name: _describe(spec) for spec in specs}
    presets = [
        CataloguePreset(name=name, **preset._asdict())
        for name, preset in PRESETS.items()
        if all(act.game in games for act in preset.acts)
    ]
    return Catalogue(protocol=PROTOCOL, revision=REVISION, games=list(games.values()), presets=presets)


def _describe(spec: GameSpec) -> CatalogueGame:
    return CatalogueGame(
        name=spec.name,
        title=spec.title,
        summary=spec.summary,
        how_to_play=list(spec.how_to_play),
        settings_schema=spec.settings.model_json_schema(),
        bot_levels=list(spec.bot_levels),
        min_seats=spec.min_seats,
        score_order=spec.score_order,
        uses_sound=spec.uses_sound,
        takes_boards=spec.takes_boards,
        playlist_settings=brisk_act(spec.name).settings,
    )
