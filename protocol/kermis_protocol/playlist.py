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


_LIVELY_LIGHTS: GameData = {"laps": 2, "random_patterns": True, "sudden_death": True}
_LIVELY_CUBES: GameData = {"golden_cubes": True, "bombs": True, "streaks": True}
_BRISK_BRIDGES: GameData = {"card_seconds": 2, "boat_speed": 4, "seconds_per_question": 8}

PRESETS = {
    "tour": Preset(
        "The grand tour: five games in 10 to 15 minutes",
        _acts(
            ("lights", _LIVELY_LIGHTS | {"rounds": 16, "speed_up_percent": 10, "knock_out": True, "lives": 3}),
            ("bridges", _BRISK_BRIDGES | {"questions": 12, "rivers": 8, "last_call_seconds": 15}),
            ("cubes", _LIVELY_CUBES | {"seconds": 60, "size": "medium"}),
            ("cemetery", {"last_level": 4, "minutes": 3, "last_call_seconds": 30, "seats": 16}),
            ("stampede", {}),
        ),
    ),
    "reflexes": Preset(
        "Quick hands: lights and cubes in about 5 minutes",
        _acts(
            ("lights", _LIVELY_LIGHTS | {"rounds": 6, "delay_ms": 450, "speed_up_percent": 20}),
            ("cubes", _LIVELY_CUBES | {"seconds": 30, "size": "large", "movement": "right_left", "bombs": False}),
            (
                "lights",
                _LIVELY_LIGHTS | {"rounds": 10, "delay_ms": 400, "speed_up_percent": 12, "knock_out": True, "lives": 2},
            ),
            ("cubes", _LIVELY_CUBES | {"seconds": 30, "alternating_sizes": True, "mode": "duel"}),
        ),
    ),
    "quiz": Preset(
        "Quiz night: two races and a breather in about 10 minutes",
        _acts(
            ("bridges", {"last_call_seconds": 30}),
            ("lights", _LIVELY_LIGHTS | {"rounds": 4, "delay_ms": 450, "speed_up_percent": 25}),
            ("bridges", {"pack": "netherlands", "last_call_seconds": 30}),
        ),
    ),
}
_BRISK_ACTS = [*PRESETS["tour"].acts, Act(game="pig", settings={"goal": 60, "turn_seconds": 15})]


def brisk_act(game: str) -> Act:
    """What a game starts from when a host adds it to a playlist."""
    return next((act for act in _BRISK_ACTS if act.game == game), Act(game=game))
