"""An evening's games in a row, and its table."""

from typing import Annotated, NamedTuple

from pydantic import Field

from kermis_protocol.model import Count, GameData, Identifier, Model

MOST_ACTS = 12
TEAMS = ("Foxes", "Owls", "Otters", "Hares")
Team = Annotated[int, Field(ge=0, lt=len(TEAMS))]


class Act(Model):
    game: Identifier
    settings: GameData = {}


class TableRow(Model):
    player: Identifier
    name: str
    place: Count
    points: Count
    gained: Count = Field(0, description="In the last game.")
    team: Team | None = None


class TeamRow(Model):
    team: Team
    place: Count
    points: float = Field(description="Its members' average in each game, added up.")


class Playlist(Model):
    acts: list[Act] = Field(min_length=1, max_length=MOST_ACTS)
    played: Count = Field(description="How many of them have been played to a result.")
    teams: Count = 0
    table: list[TableRow] = Field([], description="Best first. Empty while the standings are hidden.")
    team_table: list[TeamRow] = []

    @property
    def is_over(self) -> bool:
        return self.played >= len(self.acts)


class Preset(NamedTuple):
    title: str
    acts: list[Act]


def points_for(place: int, seats: int) -> int:
    """10 for a win, and down in even steps to at least 1, however many play."""
    return 10 if place == 1 else max(1, min(9, (20 * (seats - place + 1) + seats) // (2 * seats)))


def _acts(*acts: tuple[str, GameData]) -> list[Act]:
    return [Act(game=game, settings=settings) for game, settings in acts]


PRESETS = {
    "tour": Preset(
        "The grand tour: all five games in about 15 minutes",
        _acts(
            ("lights", {"rounds": 5, "speed_up_percent": 15}),
            ("bridges", {"questions": 10, "rivers": 6}),
            ("cubes", {"seconds": 30, "size": "medium"}),
            ("pig", {"goal": 50, "turn_seconds": 15}),
            ("cemetery", {"last_level": 4, "minutes": 3}),
        ),
    ),
    "reflexes": Preset(
        "Quick hands: lights and cubes in about 5 minutes",
        _acts(
            ("lights", {"rounds": 4, "delay_ms": 350}),
            ("cubes", {"seconds": 30, "size": "large", "movement": "right_left"}),
            ("lights", {"rounds": 4, "delay_ms": 250, "random_patterns": True}),
            ("cubes", {"seconds": 30, "alternating_sizes": True, "mode": "duel"}),
        ),
    ),
    "quiz": Preset(
        "Quiz night: two races and a breather in about 10 minutes",
        _acts(("bridges", {}), ("lights", {"rounds": 3}), ("bridges", {"pack": "netherlands"})),
    ),
}
