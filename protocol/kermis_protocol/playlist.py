"""An evening's games in a row, and its table."""

from collections.abc import Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from kermis_protocol.looks import Look
from kermis_protocol.model import Count, GameData, Identifier, Model

MOST_ACTS = 12
TEAMS = ("Foxes", "Owls", "Otters", "Hares")
Team = Annotated[int, Field(ge=0, lt=len(TEAMS))]


class Act(Model):
    game: Identifier
    settings: GameData = {}


class Award(Model):
    title: str
    player: Identifier
    reason: str = Field(description="What they did, such as: Lost 31 points to one pig.")


class TableRow(Model):
    player: Identifier
    name: str
    place: Count
    points: Count
    gained: Count = Field(0, description="In the last game.")
    team: Team | None = None
    typed_name: str | None = Field(None, description="Behind a generated name. For the room's owner alone.")
    look: Look | None = None


class TeamRow(Model):
    team: Team
    place: Count
    points: float = Field(description="Its members' average in each game, added up.")


class Playlist(Model):
    acts: list[Act] = Field(min_length=1, max_length=MOST_ACTS)
    played: Count = Field(description="How many of them have been played to a result.")
    teams: Count = 0
    table: list[TableRow] = Field([], description="Best first.")
    is_secret: bool = Field(False, description="The table then has names and teams, and 0 for places and points.")
    team_table: list[TeamRow] = []
    last_counts_double: bool = False
    awards: list[Award] = Field([], description="Once it is over.")

    @property
    def is_over(self) -> bool:
        return self.played >= len(self.acts)

    def counts_double(self, act: int) -> bool:
        return self.last_counts_double and act == len(self.acts) - 1


class Preset(NamedTuple):
    title: str
    acts: list[Act]
    last_counts_double: bool = True


def points_for(place: int, places: Sequence[int]) -> int:
    """10 for a win, and down in even steps to at least 1, however many play. A tie shares its places' points."""
    seats, spanned = len(places), range(place, place + places.count(place))
    earned = [10 if each == 1 else max(1, min(9, 10 * (seats - each + 1) / seats)) for each in spanned]
    return int(sum(earned) / len(earned) + 0.5)


def _acts(*acts: tuple[str, GameData]) -> list[Act]:
    return [Act(game=game, settings=settings) for game, settings in acts]


PRESETS = {
    "tour": Preset(
        "The grand tour: all five games in about 15 minutes",
        _acts(
            ("lights", {"rounds": 8, "speed_up_percent": 10}),
            ("bridges", {"questions": 14, "rivers": 9}),
            ("cubes", {"seconds": 60, "size": "medium"}),
            ("pig", {"goal": 60, "turn_seconds": 15}),
            ("cemetery", {"last_level": 6, "minutes": 4}),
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
