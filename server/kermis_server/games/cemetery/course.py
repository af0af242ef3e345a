"""From the library's levels to the course of one match."""

from importlib.util import find_spec
from random import Random

from pydantic import BaseModel

from kermis_content.levels import SolvedLevel, load_levels
from kermis_content.library import Library
from kermis_content.pack import BrokenPack
from kermis_protocol.errors import ErrorCode, Refusal
from kermis_protocol.games.cemetery import CemeterySettings
from kermis_protocol.model import GameData


class Course(BaseModel):
    first_level: int
    levels: list[SolvedLevel]

    def __getitem__(self, number: int) -> SolvedLevel:
        return self.levels[number - self.first_level]


def check_course(settings: CemeterySettings, library: Library) -> Course:
    if not find_spec("pymunk"):
        raise Refusal(ErrorCode.BAD_SETTINGS, "Dark Cemetery needs pymunk, which this server's machine does not have.")
    first, last, levels = settings.first_level, settings.last_level, load_levels(library)
    if last > len(levels):
        raise Refusal(
            ErrorCode.BAD_SETTINGS, f"There is no level {last}: this server has {len(levels)}.", field="last_level"
        )
    if first > last:
        raise Refusal(
            ErrorCode.BAD_SETTINGS, f"The first level, {first}, lies beyond the last, {last}.", field="first_level"
        )
    course = Course(first_level=first, levels=[])
    for number, level in enumerate(levels[first - 1 : last], first):
        if isinstance(level, BrokenPack):
            raise Refusal(ErrorCode.BAD_SETTINGS, f"Level {number} cannot be played. {level}.")
        course.levels.append(level)
    return course


def draw_course(settings: CemeterySettings, library: Library, random: Random) -> GameData:
    return check_course(settings, library).model_dump(mode="json")
