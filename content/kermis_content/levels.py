"""Dark Cemetery's level files: one thing a line, such as `platform 40 25 60 tilt=8 bouncy`."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from kermis_content.decoding import decode
from kermis_content.library import Library
from kermis_content.pack import BadFile, BrokenPack, Fault
from kermis_content.pack_cache import stamp
from kermis_protocol.errors import explain
from kermis_protocol.games.cemetery import CEMETERY, MOST_LEVELS
from kermis_protocol.games.cemetery_level import Blade, Ghost, Laser, Level, Mist, Platform, Span, Spot, Wall
from kermis_protocol.model import Model
from kermis_protocol.text import clean_text

LEVEL_SUFFIX = ".level"
_MOST_BYTES = 64 * 2**10
_NUDGE_APART_MS = 40
_LONGEST_SOLUTION_SECONDS = 300
_MOST_NUDGES = 90


class Nudge(NamedTuple):
    at_ms: int
    direction: int


class SolvedLevel(BaseModel):
    """A journal keeps the course, so new fields need defaults."""

    level: Level
    solution: list[Nudge] = []


class _Size(Model):
    width: int
    height: int


class _Taps(Model):
    seconds: float
    times: int


_PARTS: dict[str, tuple[str, type[Model]]] = {
    "ball": ("balls", Spot),
    "platform": ("platforms", Platform),
    "wall": ("walls", Wall),
    "spikes": ("spikes", Span),
    "blade": ("blades", Blade),
    "laser": ("lasers", Laser),
    "button": ("buttons", Spot),
    "ghost": ("ghosts", Ghost),
    "mist": ("mists", Mist),
}
_WORDS = ("name", "about", "size", "portal", *_PARTS, "left", "right")


def load_levels(library: Library) -> list[SolvedLevel | BrokenPack]:
    """Those that ship, and then the host's own. A file is read again when it has changed."""
    paths = library.game_files(CEMETERY.name, LEVEL_SUFFIX)[:MOST_LEVELS]
    return [_read_once(path, str(stamp(path))) for path in paths]


@lru_cache(maxsize=2 * MOST_LEVELS)
def _read_once(path: Path, version: str) -> SolvedLevel | BrokenPack:
    try:
        return read_level(path)
    except BrokenPack as broken:
        return broken


def read_level(path: Path) -> SolvedLevel:
    """Raises `BrokenPack`, with every fault."""
    try:
        with path.open("rb") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise BrokenPack(path.name, [Fault(1, f"the file cannot be read: {error.strerror}")]) from error
    if len(data) > _MOST_BYTES:
        raise BrokenPack(path.name, [Fault(1, f"the file is larger than {_MOST_BYTES // 2**10} KiB")])
    try:
        return _Reader(path.name).read(decode(data)[0])
    except BadFile as error:
        raise BrokenPack(path.name, [error.fault]) from error


class _Reader:
    def __init__(self, file_name: str) -> None:
        self._file_name = file_name
        self._fields: dict[str, Any] = {}
        self._lines: dict[str, list[int]] = {}
        self._solution: list[Nudge] = []
        self._faults: list[Fault] = []

    def read(self, text: str) -> SolvedLevel:
        for number, line in enumerate(text.split("\n"), 1):
            word, _, rest = clean_text(line).partition(" ")
            if word and not word.startswith("#"):
                try:
                    self._take(number, word.lower(), rest)
                except ValidationError as error:
                    self._faults.append(Fault(number, explain(error, "value").rstrip(".")))
                except ValueError as error:
                    self._faults.append(Fault(number, str(error)))
        level = None if self._faults else self._assemble()
        if level is None or self._faults:
            raise BrokenPack(self._file_name, self._faults)
        return SolvedLevel(level=level, solution=sorted(self._solution))

    def _take(self, line: int, word: str, rest: str) -> None:
        if word in _PARTS:
            field, model = _PARTS[word]
            self._fields.setdefault(field, []).append(_fill(model, word, rest))
            self._lines.setdefault(field, []).append(line)
        elif word in ("name", "about"):
            self._set(line, word, **{word: rest.partition(" # ")[0]})
        elif word == "size":
            self._set(line, word, **_fill(_Size, word, rest).model_dump())
        elif word == "portal":
            self._set(line, word, portal=_fill(Spot, word, rest))
        elif word in ("left", "right"):
            self._add_taps(_fill(_Taps, word, rest), 1 if word == "right" else -1)
        else:
            raise ValueError(f"a line cannot begin with '{word[:20]}' (use one of: {', '.join(_WORDS)})")

    def _set(self, line: int, word: str, **fields: object) -> None:
        for field, value in fields.items():
            if field in self._fields:
                raise ValueError(f"there is a {word} on line {self._lines[field][0]} already")
            self._fields[field], self._lines[field] = value, [line]

    def _add_taps(self, taps: _Taps, direction: int) -> None:
        if not (0 <= taps.seconds <= _LONGEST_SOLUTION_SECONDS and 1 <= taps.times <= _MOST_NUDGES):
            raise ValueError(f"use 0 to {_LONGEST_SOLUTION_SECONDS} seconds, and 1 to {_MOST_NUDGES} times")
        start_ms = round(1000 * taps.seconds)
        self._solution += [Nudge(start_ms + i * _NUDGE_APART_MS, direction) for i in range(taps.times)]

    def _assemble(self) -> Level | None:
        words = {field: word for word, (field, _) in _PARTS.items()}
        try:
            level = Level.model_validate(self._fields)
        except ValidationError as error:
            for problem in error.errors():
                field = str(problem["loc"][0])
                word = words.get(field, field)
                cause = {
                    "missing": f"the level has no {word}",
                    "too_long": f"a level may have {problem.get('ctx', {}).get('max_length')} {field} at most",
                }.get(problem["type"], f"{word}: {problem['msg']}")
                self._faults.append(Fault(self._lines.get(field, [1])[-1], cause))
            return None
        self._check_places(level)
        return level

    def _check_places(self, level: Level) -> None:
        for field, spots in (("portal", [level.portal]), ("balls", level.balls), ("buttons", level.buttons)):
            for spot, line in zip(spots, self._lines.get(field, []), strict=True):
                if not (0 <= spot.x <= level.width and 0 <= spot.y <= level.height):
                    self._faults.append(Fault(line, f"that is outside the level, {level.width} by {level.height}"))
        wanted = {
            "walls": [max(wall.until, wall.after) for wall in level.walls],
            "lasers": [laser.until for laser in level.lasers],
        }
        for field, numbers in wanted.items():
            for number, line in zip(numbers, self._lines.get(field, []), strict=True):
                if number > len(level.buttons):
                    self._faults.append(Fault(line, f"there is no button {number}"))


def _fill(model: type[Model], word: str, text: str) -> Any:
    """The required fields come in order. The others are `name=value`, or a bare name to switch one on."""
    required = [name for name, field in model.model_fields.items() if field.is_required()]
    items = text.partition("#")[0].split()
    numbers = [item for item in items if not item[0].isalpha()]
    if len(numbers) != len(required):
        raise ValueError(f"{word} takes {len(required)} numbers ({' '.join(required)}), not {len(numbers)}")
    values: dict[str, object] = dict(zip(required, (number.replace(",", ".") for number in numbers), strict=True))
    for name, has_value, value in (item.lower().partition("=") for item in items if item[0].isalpha()):
        if name not in model.model_fields or name in required:
            others = ", ".join(name for name in model.model_fields if name not in required) or "none"
            raise ValueError(f"{word} has no option '{name[:20]}' (it has: {others})")
        if not has_value and model.model_fields[name].annotation is not bool:
            raise ValueError(f"{name} needs a number, as in {name}=1")
        values[name] = value if has_value else True
    return model.model_validate(values, strict=False)
